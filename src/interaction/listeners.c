#include "interaction/listeners.h"

#include "base/result.h"
#include "interaction/call.h"

static void report_removal(octo_manager *manager, octo_subscriber *listener)
{
    if (manager->desc.on_listener_removed) {
        manager->desc.on_listener_removed(listener->object, listener->callback, listener->user, manager->desc.context);
    }
}

static octo_subscriber listener_of(octo_object object, uint32_t types, octo_callback callback, void *user)
{
    return (octo_subscriber){.object = object,
                             .callback = callback,
                             .user = user,
                             .on_removed = report_removal,
                             .size = sizeof(octo_subscriber),
                             .types = types};
}

static octo_status add(octo_manager *manager, octo_listener_list *list, octo_subscriber listener)
{
    if (list->count >= OCTO_MAX_LISTENERS) {
        return OCTO_ERROR_TOO_MANY_LISTENERS;
    }
    return octo_listener_list_append(manager, list, &listener, NULL);
}

void octo_unsubscribe(octo_manager *manager, octo_listener_list *list, octo_subscriber *subscriber)
{
    octo_call_begin(manager);
    octo_listener_list_remove(manager, list, subscriber);
    (void)octo_call_end(manager);
}

static octo_status remove_first(octo_manager *manager, octo_listener_list *list, octo_subscriber wanted)
{
    for (octo_subscriber *listener = list->first; listener; listener = listener->next) {
        if (listener->types == wanted.types && listener->callback == wanted.callback && listener->user == wanted.user) {
            octo_unsubscribe(manager, list, listener);
            return OCTO_OK;
        }
    }
    return OCTO_ERROR_UNKNOWN_LISTENER;
}

static octo_status check_listener(const octo_manager *manager, octo_object object, octo_event_type type,
                                  octo_callback callback)
{
    if (!manager || !callback) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)type >= OCTO_EVENT_TYPE_COUNT) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    return object == OCTO_NONE || octo_object_is_alive(manager, object) ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT;
}

octo_status octo_manager_on(octo_manager *manager, octo_object object, octo_event_type type, octo_callback callback,
                            void *user)
{
    OCTO_TRY(check_listener(manager, object, type, callback));
    octo_object_listeners *entry = NULL;
    if (object != OCTO_NONE) {
        OCTO_TRY(octo_listener_table_ensure(manager, object, &entry));
    }
    octo_listener_list *list = entry ? &entry->listeners : &manager->scene_listeners;
    return add(manager, list, listener_of(object, 1u << type, callback, user));
}

octo_status octo_manager_off(octo_manager *manager, octo_object object, octo_event_type type, octo_callback callback,
                             void *user)
{
    OCTO_TRY(check_listener(manager, object, type, callback));
    octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    if (!entry && object != OCTO_NONE) {
        return OCTO_ERROR_UNKNOWN_LISTENER;
    }
    octo_listener_list *list = entry ? &entry->listeners : &manager->scene_listeners;
    return remove_first(manager, list, listener_of(object, 1u << type, callback, user));
}

octo_status octo_manager_watch(octo_manager *manager, octo_callback callback, void *user)
{
    if (!manager || !callback) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return add(manager, &manager->watchers, listener_of(OCTO_NONE, octo_edition_types(manager), callback, user));
}

octo_status octo_manager_unwatch(octo_manager *manager, octo_callback callback, void *user)
{
    if (!manager || !callback) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_subscriber wanted = listener_of(OCTO_NONE, octo_edition_types(manager), callback, user);
    return remove_first(manager, &manager->watchers, wanted);
}
