#include "interaction/dispatch.h"

#include <string.h>

/* The state of one dispatch. Listeners can write to the event, so nothing is read back from it. */
typedef struct dispatch_state {
    octo_manager *manager;
    octo_event *event;
    uint32_t type_bit;
    uint64_t newest_serial;
} dispatch_state;

void octo_event_set_pick(octo_event *event, const octo_pointer_pick *pick)
{
    event->x = pick->x;
    event->y = pick->y;
    event->ray = pick->ray;
    event->hit = pick->hit;
    event->view = pick->view;
}

void octo_event_init(octo_event *event, octo_manager *manager, const octo_pointer *pointer, octo_event_type type)
{
    /* The fields are set one by one, since zeroing the whole event first costs more than all of this. */
    event->type = type;
    event->manager = manager;
    event->scene = manager->scene;
    event->target = event->current = event->related = OCTO_NONE;
    event->kind = pointer->input.kind;
    event->pointer = pointer->input.pointer;
    event->button = OCTO_BUTTON_LEFT;
    event->buttons = pointer->buttons;
    event->wheel[0] = event->wheel[1] = 0;
    event->cancelled = false;
    event->modifiers = pointer->input.modifiers;
    event->pressure = pointer->input.pressure;
    memset(event->reserved, 0, sizeof event->reserved);
    octo_event_set_pick(event, &pointer->pick);
}

static void notify_each(const dispatch_state *dispatch, octo_subscriber *first)
{
    for (octo_subscriber *subscriber = first; subscriber; subscriber = subscriber->next) {
        const bool is_wanted =
            (subscriber->types & dispatch->type_bit) != 0 && subscriber->serial <= dispatch->newest_serial;
        if (is_wanted && octo_subscriber_begin(dispatch->manager, subscriber)) {
            dispatch->event->current = subscriber->object;
            subscriber->callback(dispatch->event, subscriber->user);
            octo_subscriber_end(dispatch->manager, subscriber);
        }
    }
}

static inline void notify_list(const dispatch_state *dispatch, const octo_listener_list *list)
{
    if ((list->types & dispatch->type_bit) != 0) {
        notify_each(dispatch, list->first);
    }
}

static inline void notify_object(const dispatch_state *dispatch, octo_object object)
{
    const octo_object_listeners *entry = octo_listener_table_find(&dispatch->manager->object_listeners, object);
    if (entry) {
        notify_list(dispatch, &entry->behaviors);
        notify_list(dispatch, &entry->listeners);
    }
}

static inline dispatch_state begin_dispatch(octo_manager *manager, octo_event *event)
{
    return (dispatch_state){manager, event, 1u << event->type, manager->subscriptions.serial};
}

static inline void notify_watchers(const dispatch_state *dispatch, octo_object target)
{
    dispatch->event->target = target;
    notify_list(dispatch, &dispatch->manager->watchers);
    dispatch->manager->is_stopped = false;
}

void octo_bubble(octo_manager *manager, octo_event *event, const octo_path *path)
{
    const dispatch_state dispatch = begin_dispatch(manager, event);
    notify_watchers(&dispatch, octo_path_target(path));
    for (size_t i = 0; i < path->count && !manager->is_stopped; i++) {
        notify_object(&dispatch, path->steps[i].object);
    }
    if (!manager->is_stopped) {
        notify_list(&dispatch, &manager->scene_listeners);
    }
}

void octo_bubble_button(octo_manager *manager, const octo_pointer *pointer, octo_event_type type, octo_button button,
                        const octo_path *path)
{
    if (octo_has_listener_for(manager, type)) {
        octo_event event;
        octo_event_init(&event, manager, pointer, type);
        event.button = button;
        octo_bubble(manager, &event, path);
    }
}

void octo_send(octo_manager *manager, octo_event *event, octo_object object)
{
    const dispatch_state dispatch = begin_dispatch(manager, event);
    notify_watchers(&dispatch, object);
    notify_object(&dispatch, object);
}
