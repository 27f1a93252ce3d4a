/* What a manager remembers of each pointer between inputs. */
#ifndef OCTO_INTERACTION_POINTER_H
#define OCTO_INTERACTION_POINTER_H

#include "interaction/path.h"

#include <octopick/event.h>

enum {
    OCTO_POINTER_KIND_COUNT = OCTO_POINTER_RAY + 1,
    OCTO_BUTTON_COUNT = OCTO_BUTTON_FORWARD + 1,
    OCTO_ALL_BUTTONS = (1 << OCTO_BUTTON_COUNT) - 1
};

/* Where a pointer points, and what is there. */
typedef struct octo_aim {
    octo_pointer_kind kind;
    uint64_t pointer;
    float x, y;
    uint32_t view;
    float pixels_per_point;
    octo_ray ray;     /* all 0 if there is none */
    bool can_pick;    /* it has a ray, and is inside its view */
    bool is_decisive; /* as in octo_pick_request */
    octo_hit hit;
} octo_aim;

/* A hold on an object. It breaks when the object dies, or stops being visible or pickable if it was. */
typedef struct octo_grip {
    octo_object object;
    bool was_visible;
    bool was_pickable;
} octo_grip;

typedef struct octo_press {
    octo_path path;
    octo_grip grip;
    octo_aim aim;
    double seconds_held;
    bool has_moved; /* past the threshold, ever */
    bool may_click;
    bool may_long_press;
    bool is_handled;
} octo_press;

typedef struct octo_drag_state {
    octo_grip grip; /* on OCTO_NONE unless a drag is under way */
    octo_button button;
    octo_path path;
    octo_path drop_path;
    octo_hit drop_hit;
    bool is_released; /* and intact then, until its drag end has been heard */
} octo_drag_state;

typedef struct octo_pointer {
    octo_input input; /* the latest with a position; its ray is of unit length */
    octo_aim aim;
    uint64_t revision; /* the scene's, when `aim` was picked */
    bool is_stale;     /* something other than the scene calls for a new pick */
    bool is_gone;      /* it has left the window or been cancelled, and has had no input since */
    bool must_cancel;  /* its presses are to be cancelled as soon as no event is in flight */

    octo_path hover;
    uint64_t hover_revision; /* the scene's, when `hover` was traced */
    bool is_over;            /* the target of `hover` has had its over, and not its out */
    octo_object shed;        /* the outermost object that it last left with an effect scale */
    float shed_swelling;     /* how far from rest that was at the last look */

    uint32_t buttons;
    uint32_t press_view; /* while it holds a button */
    octo_grip capture;
    octo_drag_state drag;
    octo_press presses[OCTO_BUTTON_COUNT];
} octo_pointer;

/* Pointers that go idle stay allocated behind the active ones, so a stream of taps allocates nothing. */
typedef struct octo_pointer_table {
    octo_pointer **items;
    size_t active_count;
    size_t allocated_count;
    size_t capacity;
} octo_pointer_table;

static inline bool octo_pointer_holds(const octo_pointer *pointer, octo_button button)
{
    return (pointer->buttons >> button & 1u) != 0;
}

/* Whether it has a position: a finger has one only while it is down. */
static inline bool octo_pointer_is_present(const octo_pointer *pointer)
{
    return !pointer->is_gone && (pointer->input.kind != OCTO_POINTER_TOUCH || pointer->buttons != 0);
}

/* NULL if it is not active. */
octo_pointer *octo_pointer_find(const octo_manager *manager, octo_pointer_kind kind, uint64_t id);

/* The new pointer is gone until an input places it. */
octo_status octo_pointer_add(octo_manager *manager, octo_pointer_kind kind, uint64_t id, octo_pointer **added);

/* Forgets the pointers that neither hover nor hold anything. */
void octo_pointers_retire_idle(octo_manager *manager);

/* Has the next update pick for every pointer. */
void octo_pointers_mark_stale(octo_manager *manager);

void octo_pointers_free(octo_manager *manager);

octo_grip octo_grip_take(octo_scene *scene, octo_object object);

/* A grip on OCTO_NONE always holds. */
bool octo_grip_holds(octo_scene *scene, const octo_grip *grip);

#endif
