/* Building events, and dispatching them to their listeners. */
#ifndef OCTO_INTERACTION_DISPATCH_H
#define OCTO_INTERACTION_DISPATCH_H

#include "interaction/state.h"

/* Sets the position, ray, hit and view. */
void octo_event_set_pick(octo_event *event, const octo_pointer_pick *pick);

/* Initialises the next event at the pointer's current position, with no target yet. */
octo_event *octo_next_event(octo_manager *manager, const octo_pointer *pointer, octo_event_type type);

/* Sends that event to the target of a path, then to its ancestors, and then to the scene's listeners. */
void octo_bubble(octo_manager *manager, const octo_path *path);

/* Builds and bubbles an event whose only extra field is its button. */
void octo_bubble_button(octo_manager *manager, const octo_pointer *pointer, octo_event_type type, octo_button button,
                        const octo_path *path);

/* Sends that event to one object alone, or with OCTO_NONE to the scene. */
void octo_send(octo_manager *manager, octo_object object);

/* If a callback unwound from an event that is half of a pair, delivers it to those that have not heard it. */
void octo_dispatch_recover(octo_manager *manager);

/*
 * These two bracket a call to a subscriber, so that its removal hook waits until the callback has returned. If the
 * first returns false, the subscriber must be skipped.
 */
static inline bool octo_subscriber_begin(octo_manager *manager, octo_subscriber *subscriber)
{
    /* Inside a scene's destruction hook, an object can be dead before the manager has been notified. */
    if (subscriber->serial == 0 ||
        (subscriber->object != OCTO_NONE && !octo_object_is_alive(manager, subscriber->object))) {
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

/* False if nothing has ever listened for this type, so that building the event can be skipped. */
static inline bool octo_has_listener_for(const octo_manager *manager, octo_event_type type)
{
    return (manager->subscriptions.types >> type & 1u) != 0;
}

/* True for empty space too. Events that end something (up, cancel, drag end) are sent without this check. */
static inline bool octo_target_is_alive(const octo_manager *manager, const octo_path *path)
{
    return path->count == 0 || octo_object_is_alive(manager, octo_path_target(path));
}

static inline void octo_event_set_hit(octo_event *event, const octo_pointer_pick *pick, const octo_hit *hit)
{
    event->hit = *hit;
    event->is_touching = octo_is_touching(pick, hit);
}

#endif
