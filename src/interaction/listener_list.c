#include "interaction/listener_list.h"

#include "interaction/state.h"

octo_status octo_listener_list_append(octo_manager *manager, octo_listener_list *list, const octo_subscriber *prototype,
                                      octo_subscriber **added)
{
    if (manager->is_being_freed) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_subscriber *subscriber = octo_allocate(&manager->heap, prototype->size, 1);
    if (!subscriber) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *subscriber = *prototype;
    subscriber->serial = ++manager->subscriptions.serial;
    manager->subscriptions.types |= subscriber->types;
    *(list->last ? &list->last->next : &list->first) = subscriber;
    list->last = subscriber;
    list->count++;
    list->types |= subscriber->types;
    if (added) {
        *added = subscriber;
    }
    return OCTO_OK;
}

void octo_listener_list_remove(octo_manager *manager, octo_listener_list *list, octo_subscriber *subscriber)
{
    octo_subscriber *previous = NULL;
    octo_subscriber **link = &list->first;
    while (*link != subscriber) {
        previous = *link;
        link = &previous->next;
    }
    *link = subscriber->next;
    if (list->last == subscriber) {
        list->last = previous;
    }
    list->count--;

    subscriber->serial = 0;
    subscriber->next_removed = manager->subscriptions.removed;
    manager->subscriptions.removed = subscriber;
    if (subscriber != manager->subscriptions.running) {
        subscriber->on_removed(manager, subscriber);
    }
}

void octo_listener_list_clear(octo_manager *manager, octo_listener_list *list)
{
    /* They go one at a time, so that a removal hook can still remove those that follow. */
    while (list->first) {
        octo_listener_list_remove(manager, list, list->first);
    }
}

void octo_subscribers_free_removed(octo_manager *manager)
{
    while (manager->subscriptions.removed) {
        octo_subscriber *subscriber = manager->subscriptions.removed;
        manager->subscriptions.removed = subscriber->next_removed;
        octo_free(&manager->heap, subscriber, subscriber->size, 1);
    }
}
