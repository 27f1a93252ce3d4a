/* Making events, and carrying them to their listeners. */
#ifndef OCTO_INTERACTION_DISPATCH_H
#define OCTO_INTERACTION_DISPATCH_H

#include "interaction/state.h"

/* Sets the position, ray, hit and view. */
void octo_event_set_aim(octo_event *event, const octo_aim *aim);

/* An event where the pointer is now, with no target yet. */
void octo_event_init(octo_event *event, octo_manager *manager, const octo_pointer *pointer, octo_event_type type);

/* Sends an event to the target of a path, the rest of it, and the scene. */
void octo_bubble(octo_manager *manager, octo_event *event, const octo_path *path);

/* The same, for an event that has nothing to add but its button. */
void octo_bubble_button(octo_manager *manager, const octo_pointer *pointer, octo_event_type type, octo_button button,
                        const octo_path *path);

/* Sends an event to one object alone. */
void octo_send(octo_manager *manager, octo_event *event, octo_object object);

/* These two bracket a call to a subscriber, so that its owner hears of a removal only once it has returned. */
static inline bool octo_subscriber_begin(octo_manager *manager, octo_subscriber *subscriber)
{
    /* From a scene's own hook, an object can be dead before the manager has been told. */
    if (subscriber->serial == 0 || (subscriber->object != OCTO_NONE && !octo_lives(manager, subscriber->object))) {
        return false;
    }
    manager->subscriptions.running = subscriber;
    return true;
}

static inline void octo_subscriber_end(octo_manager *manager, octo_subscriber *subscriber)
{
    manager->subscriptions.running = NULL;
    if (subscriber->serial == 0) {
        subscriber->on_removed(manager, subscriber);
    }
}

/* Whether making an event of this type could be worth while. */
static inline bool octo_is_heard(const octo_manager *manager, octo_event_type type)
{
    return (manager->subscriptions.types >> type & 1u) != 0;
}

/* An event that closes something goes out whatever became of its target. Any other needs this. */
static inline bool octo_target_lives(const octo_manager *manager, const octo_path *path)
{
    return path->count == 0 || octo_lives(manager, octo_path_target(path));
}

#endif
