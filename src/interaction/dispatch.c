#include "interaction/dispatch.h"

#include <string.h>

void octo_event_set_pick(octo_event *event, const octo_pointer_pick *pick)
{
    event->x = pick->x;
    event->y = pick->y;
    event->ray = pick->ray;
    memcpy(event->orientation, pick->orientation, sizeof event->orientation);
    octo_event_set_hit(event, pick, &pick->hit);
    event->view = pick->view;
}

octo_event *octo_next_event(octo_manager *manager, const octo_pointer *pointer, octo_event_type type)
{
    octo_event *event = &manager->dispatch.event;
    manager->dispatch.pointer = pointer;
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
    event->cancelled = event->is_from_code = false;
    event->pinch = (octo_pinch){0};
    event->modifiers = pointer->input.modifiers;
    event->pressure = pointer->input.pressure;
    memset(event->reserved, 0, sizeof event->reserved);
    octo_event_set_pick(event, &pointer->pick);
    return event;
}

static void notify_each(octo_manager *manager, octo_subscriber *first)
{
    octo_dispatch *dispatch = &manager->dispatch;
    for (octo_subscriber *subscriber = first; subscriber; subscriber = subscriber->next) {
        const bool is_wanted = (subscriber->types & dispatch->type_bit) != 0 && subscriber->serial < dispatch->serial;
        if (is_wanted && octo_subscriber_begin(manager, subscriber)) {
            subscriber->serial = dispatch->serial;
            dispatch->event.current = subscriber->object;
            subscriber->callback(&dispatch->event, subscriber->user);
            octo_subscriber_end(manager, subscriber);
        }
    }
}

static inline void notify_list(octo_manager *manager, const octo_listener_list *list)
{
    if ((list->types & manager->dispatch.type_bit) != 0) {
        notify_each(manager, list->first);
    }
}

static inline void notify_object(octo_manager *manager, octo_object object)
{
    const octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    if (entry) {
        notify_list(manager, &entry->behaviors);
        notify_list(manager, &entry->listeners);
    }
}

static inline void deliver(octo_manager *manager)
{
    octo_dispatch *dispatch = &manager->dispatch;
    notify_list(manager, &manager->watchers);
    manager->is_stopped = false;
    if (dispatch->lone_target != OCTO_NONE) {
        notify_object(manager, dispatch->lone_target);
    } else {
        for (size_t i = 0; i < dispatch->path.count && !manager->is_stopped; i++) {
            notify_object(manager, dispatch->path.steps[i].object);
        }
        if (!manager->is_stopped) {
            notify_list(manager, &manager->scene_listeners);
        }
    }
    dispatch->type_bit = 0;
}

static inline void dispatch_to(octo_manager *manager, octo_object target, bool bubbles)
{
    octo_dispatch *dispatch = &manager->dispatch;
    dispatch->type_bit = 1u << dispatch->event.type;
    dispatch->serial = ++manager->subscriptions.serial;
    dispatch->lone_target = bubbles ? OCTO_NONE : target;
    dispatch->event.target = target;
    deliver(manager);
}

void octo_bubble(octo_manager *manager, const octo_path *path)
{
    manager->dispatch.path = *path;
    dispatch_to(manager, octo_path_target(path), true);
}

void octo_bubble_button(octo_manager *manager, const octo_pointer *pointer, octo_event_type type, octo_button button,
                        const octo_path *path)
{
    if (octo_has_listener_for(manager, type)) {
        octo_next_event(manager, pointer, type)->button = button;
        octo_bubble(manager, path);
    }
}

void octo_send(octo_manager *manager, octo_object object)
{
    manager->dispatch.path.count = 0;
    dispatch_to(manager, object, false);
}

void octo_dispatch_recover(octo_manager *manager)
{
    const uint32_t unpaired = 1u << OCTO_EVENT_MOVE | 1u << OCTO_EVENT_CLICK | 1u << OCTO_EVENT_DOUBLE_CLICK |
                              1u << OCTO_EVENT_LONG_PRESS | 1u << OCTO_EVENT_WHEEL | 1u << OCTO_EVENT_DRAG |
                              1u << OCTO_EVENT_DRAG_OVER | 1u << OCTO_EVENT_DROP | 1u << OCTO_EVENT_PINCH;
    manager->dispatch.type_bit &= ~unpaired;
    if (manager->dispatch.type_bit != 0) {
        deliver(manager);
    }
}
