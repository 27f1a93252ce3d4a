/* What a manager remembers of each pointer between inputs. */
#ifndef OCTO_INTERACTION_POINTER_H
#define OCTO_INTERACTION_POINTER_H

#include "base/map.h"
#include "geometry/dvec3.h"
#include "interaction/clock.h"
#include "interaction/path.h"

#include <octopick/event.h>

enum {
    OCTO_POINTER_KIND_COUNT = OCTO_POINTER_RAY + 1,
    OCTO_BUTTON_COUNT = OCTO_BUTTON_FORWARD + 1,
    OCTO_ALL_BUTTONS = (1 << OCTO_BUTTON_COUNT) - 1
};

/* A pointer's position and ray, and what the ray hit. */
typedef struct octo_pointer_pick {
    octo_pointer_kind kind;
    uint64_t pointer;
    float x, y;
    uint32_t view;
    float pixels_per_point;
    octo_ray ray; /* all 0 if there is none */
    float orientation[4];
    float touch_radius; /* 0 for all but a ray pointer */
    octo_dvec3 anchor;  /* a point of the ray that, unlike its origin, does not depend on the near plane */
    bool can_pick;      /* it has a ray, and is inside its view */
    bool is_decisive;   /* as in octo_pick_request */
    octo_hit hit;
} octo_pointer_pick;

/* A reference that becomes invalid when the object is destroyed, or loses the visibility or pickability that it had. */
typedef struct octo_weak_ref {
    octo_object object;
    bool was_visible;
    bool was_pickable;
} octo_weak_ref;

typedef struct octo_press {
    octo_path path;
    octo_weak_ref target;
    octo_pointer_pick pick;
    double time; /* of its down, or 0 */
    double seconds_held;
    bool has_moved; /* it has passed the drag threshold at some time */
    bool may_click;
    bool may_long_press;
    bool is_handled;
    bool may_drag;
    bool has_pinched;
} octo_press;

typedef struct octo_drag_state {
    octo_weak_ref source; /* to OCTO_NONE unless a drag is under way */
    octo_button button;
    octo_path path;
    octo_path drop_path;
    octo_hit drop_hit;
    octo_map moved; /* the set of objects other than its source that it has moved */
    bool is_from_code;
    bool is_aborted;  /* a behavior that allowed it has been detached */
    bool is_released; /* it was valid when its button came up; cleared after the drag end event */
} octo_drag_state;

/* The target that a run of wheel events keeps. */
typedef struct octo_wheel_latch {
    bool is_set;
    octo_weak_ref target;
    octo_moment moment;     /* of the latest event */
    octo_pointer_pick pick; /* of the first */
} octo_wheel_latch;

/* A pair of fingers. Each has the other as its partner, and the first keeps the rest. */
typedef struct octo_pinch_state {
    struct octo_pointer *partner; /* NULL unless it is one of a pair */
    bool is_first;
    bool is_started;
    octo_object target;       /* OCTO_NONE for the scene */
    float middle[2], span[2]; /* as of the latest event */
} octo_pinch_state;

typedef struct octo_pointer {
    octo_input input; /* the latest with a position; its ray is of unit length */
    octo_pointer_pick pick;
    uint64_t revision; /* the scene's, when `pick` was made */
    bool needs_pick;   /* even if the scene's revision has not changed */
    bool is_gone;      /* it has left the window or been cancelled, and has had no input since */
    bool must_cancel;  /* its presses are to be cancelled as soon as no event is in flight */

    octo_path hover;
    uint64_t hover_revision;   /* the scene's, when `hover` was built */
    bool is_over;              /* the target of `hover` has had its over, and not its out */
    bool is_in_part;           /* a part of that target has had its part enter, and not its part leave */
    octo_hit part_hit;         /* of that part enter */
    octo_object last_left;     /* the outermost object with an effect scale that it last left */
    float last_left_deviation; /* how far that scale was from 1 at the last pick */

    uint32_t buttons;
    uint32_t press_view; /* while it holds a button */
    octo_weak_ref capture;
    octo_path capture_path; /* of the object that has had its got capture, and not its lost capture */
    octo_wheel_latch wheel;
    octo_drag_state drag;
    octo_pinch_state pinch;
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

/* A finger whose press has ended or been cancelled has no position until it touches down again. */
static inline bool octo_accepts_position(const octo_pointer *pointer)
{
    return pointer->input.kind != OCTO_POINTER_TOUCH || pointer->buttons != 0;
}

static inline bool octo_pointer_is_present(const octo_pointer *pointer)
{
    return !pointer->is_gone && octo_accepts_position(pointer);
}

static inline bool octo_is_touching(const octo_pointer_pick *pick, const octo_hit *hit)
{
    return pick->touch_radius > 0 && hit->object != OCTO_NONE && hit->distance <= pick->touch_radius;
}

static inline bool octo_is_same_orientation(const octo_pointer_pick *a, const octo_pointer_pick *b)
{
    const float *p = a->orientation;
    const float *q = b->orientation;
    return p[0] == q[0] && p[1] == q[1] && p[2] == q[2] && p[3] == q[3];
}

/* NULL if it is not active. */
octo_pointer *octo_pointer_find(const octo_manager *manager, octo_pointer_kind kind, uint64_t id);

/* The new pointer has `is_gone` set until an input gives it a position. */
octo_status octo_pointer_add(octo_manager *manager, octo_pointer_kind kind, uint64_t id, octo_pointer **added);

/* Deactivates the pointers that have no position, no hover and no pressed button. */
void octo_pointers_retire_idle(octo_manager *manager);

/* Makes the next update pick again for every pointer. */
void octo_pointers_request_pick(octo_manager *manager);

/* Marks every pointer to be cancelled when the outermost call ends. It sends no event itself. */
void octo_pointers_request_cancel(octo_manager *manager);

void octo_pointers_free(octo_manager *manager);

octo_weak_ref octo_weak_ref_to(octo_scene *scene, octo_object object);

/* A reference to OCTO_NONE is always valid. */
bool octo_weak_ref_is_valid(octo_scene *scene, const octo_weak_ref *ref);

#endif
