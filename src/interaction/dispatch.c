#include "interaction/dispatch.h"

#include <string.h>

/* An event on its way. Listeners can write to the event, so nothing is read back from it. */
typedef struct delivery {
    octo_manager *manager;
    octo_event *event;
    uint32_t type_bit;
    uint64_t newest_serial;
} delivery;

void octo_event_set_aim(octo_event *event, const octo_aim *aim)
{
    event->x = aim->x;
    event->y = aim->y;
    event->ray = aim->ray;
    event->hit = aim->hit;
    event->view = aim->view;
}

void octo_event_init(octo_event *event, octo_manager *manager, const octo_pointer *pointer, octo_event_type type)
{
    /* Field by field, since zeroing the whole first costs more than all of this. */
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
    octo_event_set_aim(event, &pointer->aim);
}

static void tell_each(const delivery *post, octo_subscriber *first)
{
    for (octo_subscriber *subscriber = first; subscriber; subscriber = subscriber->next) {
        const bool hears = (subscriber->types & post->type_bit) != 0 && subscriber->serial <= post->newest_serial;
        if (hears && octo_subscriber_begin(post->manager, subscriber)) {
            post->event->current = subscriber->object;
            subscriber->callback(post->event, subscriber->user);
            octo_subscriber_end(post->manager, subscriber);
        }
    }
}

static inline void tell_chain(const delivery *post, const octo_chain *chain)
{
    if ((chain->types & post->type_bit) != 0) {
        tell_each(post, chain->first);
    }
}

static inline void tell_object(const delivery *post, octo_object object)
{
    const octo_roster *roster = octo_roster_find(&post->manager->rosters, object);
    if (roster) {
        tell_chain(post, &roster->behaviors);
        tell_chain(post, &roster->listeners);
    }
}

static inline delivery delivery_of(octo_manager *manager, octo_event *event)
{
    return (delivery){manager, event, 1u << event->type, manager->subscriptions.serial};
}

static inline void tell_watchers(const delivery *post, octo_object target)
{
    post->event->target = target;
    tell_chain(post, &post->manager->watchers);
    post->manager->is_stopped = false;
}

void octo_bubble(octo_manager *manager, octo_event *event, const octo_path *path)
{
    const delivery post = delivery_of(manager, event);
    tell_watchers(&post, octo_path_target(path));
    for (size_t i = 0; i < path->count && !manager->is_stopped; i++) {
        tell_object(&post, path->steps[i].object);
    }
    if (!manager->is_stopped) {
        tell_chain(&post, &manager->scene_listeners);
    }
}

void octo_bubble_button(octo_manager *manager, const octo_pointer *pointer, octo_event_type type, octo_button button,
                        const octo_path *path)
{
    if (octo_is_heard(manager, type)) {
        octo_event event;
        octo_event_init(&event, manager, pointer, type);
        event.button = button;
        octo_bubble(manager, &event, path);
    }
}

void octo_send(octo_manager *manager, octo_event *event, octo_object object)
{
    const delivery post = delivery_of(manager, event);
    tell_watchers(&post, object);
    tell_object(&post, object);
}
