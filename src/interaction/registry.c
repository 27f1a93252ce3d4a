#include "interaction/registry.h"

#include "base/result.h"
#include "interaction/state.h"

octo_record *octo_record_find(const octo_manager *manager, octo_object object)
{
    const uint32_t *position = octo_map_find(&manager->registry.positions, object);
    return position ? &manager->registry.records[*position] : NULL;
}

octo_status octo_record_make(octo_manager *manager, octo_object object, octo_record **record)
{
    if (!octo_object_exists(manager->scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    *record = octo_record_find(manager, object);
    if (*record) {
        return OCTO_OK;
    }
    octo_registry *registry = &manager->registry;
    const size_t position = registry->positions.count;
    OCTO_TRY(octo_reserve(&manager->heap, &registry->records, &registry->record_capacity, position + 1,
                          sizeof *registry->records));
    OCTO_TRY(octo_map_reserve(&registry->positions, &manager->heap));
    octo_map_add(&registry->positions, object, (uint32_t)position);
    registry->records[position] = (octo_record){.object = object};
    *record = &registry->records[position];
    return OCTO_OK;
}

static void drop_record(octo_registry *registry, octo_record *record)
{
    octo_map_remove(&registry->positions, record->object);
    const octo_record *last = &registry->records[registry->positions.count];
    if (record != last) {
        *record = *last;
        *octo_map_find(&registry->positions, record->object) = (uint32_t)(record - registry->records);
    }
}

void octo_record_drop_if_empty(octo_manager *manager, octo_record *record)
{
    const bool is_used = record->behaviors.first || record->listeners.first || record->drag_buttons != 0 ||
                         record->is_blocker || record->object == OCTO_NONE;
    if (!is_used) {
        drop_record(&manager->registry, record);
    }
}

octo_status octo_subscribe(octo_manager *manager, octo_chain *chain, const octo_subscriber *model,
                           octo_subscriber **added)
{
    if (manager->is_closing) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_subscriber *subscriber = octo_allocate(&manager->heap, model->size, 1);
    if (!subscriber) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *subscriber = *model;
    subscriber->serial = ++manager->registry.serial;
    manager->registry.heard_types |= subscriber->types;
    *(chain->last ? &chain->last->next : &chain->first) = subscriber;
    chain->last = subscriber;
    chain->count++;
    if (added) {
        *added = subscriber;
    }
    return OCTO_OK;
}

static void retire(octo_manager *manager, octo_subscriber *subscriber)
{
    subscriber->is_removed = true;
    subscriber->next_removed = manager->registry.removed;
    manager->registry.removed = subscriber;
    if (subscriber != manager->registry.running) {
        subscriber->on_removed(manager, subscriber);
    }
}

static void retire_all(octo_manager *manager, octo_subscriber *first)
{
    for (octo_subscriber *subscriber = first; subscriber; subscriber = subscriber->next) {
        retire(manager, subscriber);
    }
}

void octo_unsubscribe(octo_manager *manager, octo_record *record, octo_chain *chain, octo_subscriber *subscriber)
{
    octo_subscriber *previous = NULL;
    octo_subscriber **link = &chain->first;
    while (*link != subscriber) {
        previous = *link;
        link = &previous->next;
    }
    *link = subscriber->next;
    if (chain->last == subscriber) {
        chain->last = previous;
    }
    chain->count--;
    if (record) {
        octo_record_drop_if_empty(manager, record);
    }
    octo_call_begin(manager);
    retire(manager, subscriber);
    (void)octo_call_end(manager);
}

bool octo_subscriber_begin(octo_manager *manager, octo_subscriber *subscriber)
{
    /* From a scene's own hook, an object can be dead before the manager has been told. */
    const bool is_alive = subscriber->object == OCTO_NONE || octo_object_exists(manager->scene, subscriber->object);
    if (subscriber->is_removed || !is_alive) {
        return false;
    }
    manager->registry.running = subscriber;
    return true;
}

void octo_subscriber_end(octo_manager *manager, octo_subscriber *subscriber)
{
    manager->registry.running = NULL;
    if (subscriber->is_removed) {
        subscriber->on_removed(manager, subscriber);
    }
}

void octo_registry_forget(octo_manager *manager, octo_object object)
{
    octo_record *record = octo_record_find(manager, object);
    if (record) {
        const octo_record forgotten = *record;
        drop_record(&manager->registry, record);
        retire_all(manager, forgotten.behaviors.first);
        retire_all(manager, forgotten.listeners.first);
    }
}

void octo_registry_sweep(octo_manager *manager)
{
    while (manager->registry.removed) {
        octo_subscriber *subscriber = manager->registry.removed;
        manager->registry.removed = subscriber->next_removed;
        octo_free(&manager->heap, subscriber, subscriber->size, 1);
    }
}

static void close_chain(octo_manager *manager, octo_chain *chain)
{
    /* One at a time, so that a hook can still remove those that follow. */
    while (chain->first) {
        octo_unsubscribe(manager, NULL, chain, chain->first);
    }
}

void octo_registry_close(octo_manager *manager)
{
    octo_registry *registry = &manager->registry;
    while (registry->positions.count > 0) {
        octo_registry_forget(manager, registry->records[registry->positions.count - 1].object);
    }
    close_chain(manager, &registry->scene.listeners);
    close_chain(manager, &registry->watchers);
    octo_registry_sweep(manager);
    octo_map_free(&registry->positions, &manager->heap);
    octo_free(&manager->heap, registry->records, registry->record_capacity, sizeof *registry->records);
}
