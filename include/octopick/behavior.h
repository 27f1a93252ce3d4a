/** @file
 * Behaviors: reusable responses to events, each with its own state on each object.
 */
#ifndef OCTOPICK_BEHAVIOR_H
#define OCTOPICK_BEHAVIOR_H

#include <octopick/picker.h>

OCTO_BEGIN_DECLARATIONS

/** The most bytes of state that a behavior may have. */
#define OCTO_MAX_BEHAVIOR_STATE ((size_t)1 << 24)

/** The most behaviors on one object. One more gives #OCTO_ERROR_TOO_MANY_LISTENERS. */
#define OCTO_MAX_BEHAVIORS 1024

/** A drag threshold that any motion passes, so that a handle responds from the first pixel. */
#define OCTO_NO_THRESHOLD 1e-6f

/** One behavior on one object, as its hooks see it. */
typedef struct octo_behavior {
    octo_manager *manager; /**< The manager that it is attached through. */
    octo_scene *scene;     /**< The manager's scene. */
    octo_object object;    /**< The object that it is attached to. */
    void *state;           /**< Aligned to 16 bytes. It stays in place until `on_destroy` returns. */
    uint64_t reserved[4];  /**< Always zero. */
} octo_behavior;

/**
 * A kind of behavior, identified by its address, so make it a static constant. Any hook may be NULL, and each may do
 * all that a listener may, and may unwind: see octo_manager_recover().
 */
typedef struct octo_behavior_type {
    size_t state_size; /**< Bytes that the manager keeps for each object, from the scene's allocator. */
    /** Receives each event that reaches the object, before the object's listeners do. */
    void (*on_event)(const octo_behavior *behavior, const octo_event *event);
    /**
     * Runs in each update while the behavior is awake. Return false to sleep, which costs nothing in later updates.
     * When an input with a `time` has just woken it, `seconds` leaves out the part of the frame before that input.
     */
    bool (*on_update)(const octo_behavior *behavior, float seconds);
    /**
     * Undoes the effect when the behavior is detached, or its object or manager is destroyed; the object may be dead
     * by then. If another of this behavior's hooks is running, this waits until that returns.
     */
    void (*on_destroy)(const octo_behavior *behavior);
    /** Runs in octo_manager_recover() if one of these hooks has unwound, `on_destroy` included, to finish its work. */
    void (*on_recover)(const octo_behavior *behavior);
    /**
     * For handles that are drawn over the scene and have no mesh in it. It runs after the picker, except in a pick that
     * looks behind an object, and may replace `hit` with one on a living object. Unlike the other hooks, it must change
     * neither the scene nor the manager, and must not unwind.
     */
    void (*on_pick)(const octo_behavior *behavior, const octo_pick_request *request, octo_hit *hit);
    uint64_t reserved[6]; /**< Leave it zero. */
} octo_behavior_type;

/** How a behavior starts. */
typedef struct octo_behavior_desc {
    const void *state; /**< `state_size` bytes to copy. NULL: zeros. */
    /** While attached, it makes the object a drag source for these buttons, each as `1 << button`. */
    uint32_t drag_buttons;
    bool is_awake; /**< It runs in the next update without being woken. */
    /**
     * What the behavior moves in those drags, which may be its own object. It is no drop target for them, and detaching
     * the behavior cancels them even if the object is still a drag source.
     */
    octo_object drag_moves;
    /**
     * How far a press goes before it is such a drag, and no click: in points, or for ray pointers in thousandths of a
     * radian. It may be #OCTO_NO_THRESHOLD. 0: the manager's threshold. Among an object's behaviors, the least counts.
     */
    float drag_threshold;
    /**
     * While one finger presses the object for such a drag, a second finger makes a pinch that goes to the object, as
     * part of that drag. The behavior then hears pinch events in any edition.
     */
    bool takes_pinch;
    uint64_t reserved[6]; /**< Leave it zero. */
} octo_behavior_desc;

/**
 * Attaches a behavior, which keeps the object and its descendants pickable, including those added later. An object has
 * at most one behavior of each type.
 */
OCTO_API octo_status octo_behavior_attach(octo_manager *manager, octo_object object, const octo_behavior_type *type,
                                          const octo_behavior_desc *desc);

/** Detaches a behavior. It never allocates. */
OCTO_API octo_status octo_behavior_detach(octo_manager *manager, octo_object object, const octo_behavior_type *type);

/** Makes `on_update` run from the next update on, even if it is running now and returns false. It never allocates. */
OCTO_API octo_status octo_behavior_wake(octo_manager *manager, octo_object object, const octo_behavior_type *type);

/** Returns a behavior's state, or NULL if the object has no such behavior. */
OCTO_API void *octo_behavior_state(const octo_manager *manager, octo_object object, const octo_behavior_type *type);

OCTO_END_DECLARATIONS

#endif
