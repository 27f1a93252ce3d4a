/*
 * The manager's state.
 *
 * Callbacks may change the scene and the subscribers at any time. They never start or end a hover, press or drag
 * directly: their input is queued, and their cancels only set a flag. So events never nest, and a pointer's paths do
 * not change while an event bubbles along them.
 */
#ifndef OCTO_INTERACTION_STATE_H
#define OCTO_INTERACTION_STATE_H

#include "base/destroy_guard.h"
#include "interaction/behaviors.h"
#include "interaction/clock.h"
#include "interaction/object_listeners.h"
#include "interaction/pointer.h"
#include "interaction/polling.h"
#include "interaction/views.h"
#include "scene/observer.h"

#include <octopick/manager.h>
#include <octopick/picker.h>

/* The latest click, which a second one may turn into a double click. */
typedef struct octo_last_click {
    bool can_be_doubled;
    octo_button button;
    octo_object target;
    octo_moment moment;
    octo_pointer_pick pick;
} octo_last_click;

typedef struct octo_kind_state {
    float threshold;
    float double_click_distance; /* negative: the threshold */
    float radius;
    bool is_for_gui;
    octo_last_click click;
} octo_kind_state;

/* The event in flight. It is not kept on the stack, so that its dispatch can go on after a callback has unwound. */
typedef struct octo_dispatch {
    uint32_t type_bit; /* 0 between events. Listeners can write to the event, so nothing is read back from it. */
    uint64_t serial;
    const octo_pointer *pointer;
    octo_object lone_target; /* set if the event does not bubble */
    octo_path path;          /* borrowed */
    octo_event event;
} octo_dispatch;

/* The latest down. If the GUI has it, the manager follows its pointer until the up, so that it can still become a drag.
 */
typedef struct octo_latest_down {
    octo_input input;
    bool is_held_by_gui;
} octo_latest_down;

/* What octo_manager_start_drag has asked for. It is served before the outermost call ends. */
typedef struct octo_drag_request {
    octo_object object; /* OCTO_NONE if there is none */
    octo_button button;
    octo_pointer_pick pick; /* where the drag starts; for the GUI's press, only its kind and id */
    bool is_for_gui_press;
    bool is_being_served; /* No other is accepted meanwhile, so listeners cannot trade a drag for ever. */
} octo_drag_request;

struct octo_manager {
    octo_scene *scene;
    octo_heap heap;
    octo_scene_observer observer;
    octo_manager_desc desc; /* with the defaults filled in */
    octo_clock clock;

    octo_subscriptions subscriptions;
    octo_listener_table object_listeners;
    octo_listener_list scene_listeners;
    octo_listener_list watchers;
    octo_list_node awake_behaviors;
    octo_list_node picking_behaviors;
    octo_list_node update_marker; /* a sentinel in `awake_behaviors` during an update */
    octo_pointer_table pointers;
    octo_kind_state kinds[OCTO_POINTER_KIND_COUNT];
    octo_path scratch;
    octo_dispatch dispatch;
    octo_drag_state *dragging; /* the drag that the scene's move observer reports to */
    octo_latest_down latest_down;
    octo_drag_request drag_request;
    octo_polled_mouse polled_mouse;

    octo_picker picker; /* NULL: the default */
    void *picker_user;
    octo_pick_options options;
    const octo_map *skipped; /* by the latest pick behind a drag; a picker may keep its filters for later */
    bool has_options;        /* they were set, and may differ from the defaults */
    bool has_blockers;       /* some object is or has been a blocker */

    unsigned call_depth; /* the nesting of calls that may run callbacks; see call.h */
    octo_status failure; /* the first failure within the outermost call */
    octo_input *queue;   /* input that callbacks fed during that call */
    size_t queue_count;
    size_t queue_capacity;
    bool has_cancels;      /* some pointer has `must_cancel` set */
    bool has_lost_release; /* there was no memory to queue an up, a leave or a cancel */
    bool is_stopped;       /* a listener stopped the event in flight */
    bool is_claimed;       /* a listener claimed the input in flight */

    octo_destroy_guard guard;    /* held by each call that may run callbacks, and across a driver's gesture */
    void (*cleanup)(void *user); /* of the outermost call */
    void *cleanup_user;
    bool is_being_freed; /* the removal hooks of the teardown cannot add listeners */

    octo_view_table views;
    octo_plane section_planes[OCTO_MAX_SECTION_PLANES];
};

static inline bool octo_object_is_alive(const octo_manager *manager, octo_object object)
{
    return octo_living_data(manager->scene, object) != NULL;
}

static inline bool octo_follows_edition_2(const octo_manager *manager)
{
    return manager->desc.edition >= 2;
}

/* The event types that watchers, behaviors and logs hear, each as 1 << type. */
static inline uint32_t octo_edition_types(const octo_manager *manager)
{
    return (1u << (octo_follows_edition_2(manager) ? OCTO_EVENT_TYPE_COUNT : OCTO_EVENT_DROP + 1)) - 1;
}

static inline bool octo_has_picking_behaviors(const octo_manager *manager)
{
    return manager->picking_behaviors.next != &manager->picking_behaviors;
}

static inline bool octo_gui_has(const octo_manager *manager, octo_pointer_kind kind)
{
    return manager->kinds[kind].is_for_gui;
}

/* Records a failure for octo_call_end to return, where the caller must carry on. Returns whether it is OCTO_OK. */
static inline bool octo_record_status(octo_manager *manager, octo_status status)
{
    if (status != OCTO_OK && manager->failure == OCTO_OK) {
        manager->failure = status;
    }
    return status == OCTO_OK;
}

#endif
