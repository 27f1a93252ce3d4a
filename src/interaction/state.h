/*
 * The manager's state.
 *
 * Callbacks may change the scene and the subscribers at any time. They never start or end a hover, press or drag
 * themselves: input waits in the queue and a cancel is a flag. So events never nest, and a pointer's paths stay put
 * while an event travels along them.
 */
#ifndef OCTO_INTERACTION_STATE_H
#define OCTO_INTERACTION_STATE_H

#include "interaction/behaviors.h"
#include "interaction/pointer.h"
#include "interaction/roster.h"
#include "interaction/views.h"
#include "scene/observer.h"

#include <octopick/manager.h>
#include <octopick/picker.h>

/* A click that a second one could double. */
typedef struct octo_first_click {
    bool is_waiting;
    octo_button button;
    octo_object target;
    double time;
    octo_aim aim;
} octo_first_click;

typedef struct octo_kind_state {
    float threshold;
    float radius;
    octo_first_click click;
} octo_kind_state;

struct octo_manager {
    octo_scene *scene;
    octo_heap heap;
    octo_scene_observer observer;
    octo_manager_desc desc; /* with the defaults filled in */
    double clock;
    bool gui_has_pointer;

    octo_subscriptions subscriptions;
    octo_roster_table rosters;
    octo_chain scene_listeners;
    octo_chain watchers;
    octo_ring awake_behaviors;
    octo_ring update_marker; /* among them during an update */
    octo_pointer_table pointers;
    octo_kind_state kinds[OCTO_POINTER_KIND_COUNT];
    octo_path scratch;

    octo_picker picker; /* NULL: the default */
    void *picker_user;
    octo_pick_options options;
    bool has_options;  /* they were set, and may differ from the defaults */
    bool has_blockers; /* now or ever */

    unsigned call_depth; /* of calls that may run callbacks */
    octo_status failure; /* the first of the outermost call */
    octo_input *queue;   /* fed from callbacks during that call */
    size_t queue_count;
    size_t queue_capacity;
    bool has_cancels;     /* some pointer must cancel */
    bool has_lost_an_end; /* there was no memory to queue an up, a leave or a cancel */
    bool is_stopped;      /* the event in flight */
    bool is_claimed;      /* the input in flight */
    bool is_doomed;       /* to be destroyed when the outermost call ends */
    unsigned pins;        /* while there are any, it outlives that call too */
    bool is_closing;      /* being destroyed */

    octo_view_table views;
    octo_plane section_planes[OCTO_MAX_SECTION_PLANES];
};

static inline bool octo_lives(const octo_manager *manager, octo_object object)
{
    return octo_living_data(manager->scene, object) != NULL;
}

/* These two bracket anything that may run a callback. */
static inline void octo_call_begin(octo_manager *manager)
{
    manager->call_depth++;
}

/* The outermost does what callbacks put off, which may destroy the manager, and returns the first failure. */
octo_status octo_call_end(octo_manager *manager);

/* These two keep the manager from being destroyed between several outermost calls. */
static inline void octo_manager_pin(octo_manager *manager)
{
    manager->pins++;
}

static inline void octo_manager_unpin(octo_manager *manager)
{
    octo_call_begin(manager);
    manager->pins--;
    (void)octo_call_end(manager);
}

/* Notes a failure for octo_call_end to return, where the caller has to carry on. */
static inline bool octo_succeeds(octo_manager *manager, octo_status status)
{
    if (status != OCTO_OK && manager->failure == OCTO_OK) {
        manager->failure = status;
    }
    return status == OCTO_OK;
}

#endif
