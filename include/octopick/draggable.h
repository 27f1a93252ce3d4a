/** @file
 * The draggable behavior: an object follows the pointer that drags it.
 */
#ifndef OCTOPICK_DRAGGABLE_H
#define OCTOPICK_DRAGGABLE_H

#include <octopick/behavior.h>
#include <octopick/transform.h>

OCTO_BEGIN_DECLARATIONS

/** Where a dragged object can go. Where the pointer's ray misses or grazes that constraint, the object holds still. */
typedef enum octo_drag_mode {
    /** In the plane through the grabbed point that faces the camera. A ray pointer keeps the grabbed distance. */
    OCTO_DRAG_CAMERA_PLANE,
    OCTO_DRAG_PLANE,  /**< In the plane through the grabbed point whose normal is `direction`. */
    OCTO_DRAG_AXIS,   /**< Along `direction`. */
    OCTO_DRAG_SURFACE /**< With its origin on whatever else is under the pointer, raised by `lift`. */
} octo_drag_mode;

/** A drag in progress, or just ended. */
typedef struct octo_drag {
    octo_manager *manager;  /**< The manager that the behavior is attached through. */
    octo_object source;     /**< The object that has the behavior. */
    octo_object object;     /**< What moves: the source, unless `moves` names another. */
    octo_transform start;   /**< The local transform of `object` when the drag began. For undo. */
    octo_transform current; /**< The local transform that the drag gives it, or at the end the final one. For redo. */
    float offset[3];        /**< From `start` to `current`, in world space. */
    float x;                /**< The pointer's latest position, in framebuffer pixels. */
    float y;                /**< As `x`, but downwards. */
    uint32_t view;          /**< The view that the drag began in, or #OCTO_NO_INDEX. */
    uint32_t modifiers;     /**< A mask of #octo_modifier. */
    bool cancelled;         /**< Set at the end if the drag was cancelled, so that `current` is `start`. */
    uint64_t reserved[8];   /**< Always zero. */
} octo_drag;

/**
 * How an object is dragged. Each position is snapped to the grid, then kept within the limits, then adjusted. The
 * callbacks may do all that a listener may, and may unwind: see octo_manager_recover().
 */
typedef struct octo_draggable_desc {
    octo_drag_mode mode;  /**< The constraint on its movement. */
    float direction[3];   /**< The plane's normal or the axis, in world space. All 0: +y. */
    float lift;           /**< World units from the surface to the origin, along the surface's normal. */
    float grid[3];        /**< The step of each coordinate of the position, in the parent's space. 0: free. */
    float grid_origin[3]; /**< A point of the grid. */
    /** Bounds on the position, in the parent's space; sides may be infinite. Copied. May be NULL. */
    const octo_box *limits;
    uint32_t buttons; /**< The buttons that drag it, each as `1 << button`. 0: the left. */
    /** If set, this object moves instead of the source, as a gizmo does when its handle is dragged. */
    octo_object moves;
    bool report_only; /**< The callbacks run, but nothing is moved. */
    /** May change `drag->current.position`, or return false to veto it. May be NULL, as may those below. */
    bool (*adjust)(octo_drag *drag, void *user);
    /**
     * Called after each change of position, including the return on a cancel. A selection can be moved by `offset`
     * here, and is then no surface or drop target for this drag.
     */
    void (*on_move)(const octo_drag *drag, void *user);
    /**
     * Called at the end of each drag, including one that is cut short by detaching the behavior or destroying its
     * object.
     */
    void (*on_end)(const octo_drag *drag, void *user);
    void (*on_detach)(void *user); /**< Called when the behavior is gone, so that `user` can be freed. */
    void *user;                    /**< Passed to the callbacks. */
    float threshold;               /**< As `drag_threshold` in #octo_behavior_desc. */
    uint64_t reserved[15];         /**< Leave it zero. */
} octo_draggable_desc;

/** Attaches the behavior, which makes the object a drag source. A cancelled drag restores the exact position. */
OCTO_API octo_status octo_draggable_attach(octo_manager *manager, octo_object object, const octo_draggable_desc *desc);

/** Detaches the behavior. A drag in progress is cancelled, but from a drop listener the drop still takes effect. */
OCTO_API octo_status octo_draggable_detach(octo_manager *manager, octo_object object);

/**
 * Refuses a drop: over the next updates the object glides back to where its latest drag began, and settles exactly.
 * Called from a drop listener, it makes the drag end as cancelled. It may also be called from `on_end`, or later.
 * Returns #OCTO_ERROR_NOT_DRAGGED if the object was never dragged.
 */
OCTO_API octo_status octo_draggable_spring_back(octo_manager *manager, octo_object object);

OCTO_END_DECLARATIONS

#endif
