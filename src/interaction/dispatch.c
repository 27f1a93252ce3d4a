#include "interaction/dispatch.h"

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
    octo_event_set_aim(event, &pointer->aim);
}

static void tell_chain(const delivery *post, octo_subscriber *first)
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

static void tell_object(const delivery *post, octo_object object)
{
    const octo_record *record = octo_record_find(post->manager, object);
    if (record) {
        /* A callback may move the record, but not the subscribers. */
        octo_subscriber *listeners = record->listeners.first;
        tell_chain(post, record->behaviors.first);
        tell_chain(post, listeners);
    }
}

static delivery tell_watchers(octo_manager *manager, octo_event *event, octo_object target)
{
    const delivery post = {manager, event, 1u << event->type, manager->registry.serial};
    event->target = target;
    tell_chain(&post, manager->registry.watchers.first);
    manager->is_stopped = false;
    return post;
}

void octo_bubble(octo_manager *manager, octo_event *event, const octo_path *path)
{
    const delivery post = tell_watchers(manager, event, octo_path_target(path));
    for (size_t i = 0; i < path->count && !manager->is_stopped; i++) {
        tell_object(&post, path->steps[i].object);
    }
    if (!manager->is_stopped) {
        tell_chain(&post, manager->registry.scene.listeners.first);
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
    const delivery post = tell_watchers(manager, event, object);
    tell_object(&post, object);
}
