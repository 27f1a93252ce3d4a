/** @file
 * The draggable behavior: an object follows the pointer that drags it.
 */
#ifndef OCTOPICK_DRAGGABLE_H
#define OCTOPICK_DRAGGABLE_H

#include <octopick/behavior.h>
#include <octopick/undo.h>

OCTO_BEGIN_DECLARATIONS

/**
 * Where a dragged object can go. Where the pointer's ray misses or grazes that constraint, the object holds still. One
 * that a ray pointer grabbed by touch follows the ray's origin instead: freely, in its plane, or along its axis.
 */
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
    octo_object object;     /**< What moves: the source, or `moves`, or its outermost selected ancestor. */
    octo_transform start;   /**< The local transform of `object` when the drag began. For undo. */
    octo_transform current; /**< The local transform that the drag gives it, or at the end the final one. For redo. */
    float offset[3];        /**< From `start` to `current`, in world space. */
    float x;                /**< The pointer's latest position, in framebuffer pixels. */
    float y;                /**< As `x`, but downwards. */
    uint32_t view;          /**< The view that the drag began in, or #OCTO_NO_INDEX. */
    uint32_t modifiers;     /**< A mask of #octo_modifier. */
    bool cancelled;         /**< Set at the end if the drag was cancelled, so that `current` is `start`. */
    float turn[4];          /**< The rotation since `start`, as a quaternion in world space. */
    float scale;            /**< The factor by which it has grown since `start`. */
    bool is_from_code;      /**< octo_manager_start_drag() began it, so the object may be a new one. */
    /** In #OCTO_DRAG_SURFACE, what is under the pointer; otherwise a miss. It lasts until the callback returns. */
    const octo_hit *surface;
    /** In `on_end` alone: the transforms before and after, of each living object that the drag was to move. For undo.
     */
    const octo_transform_change *changes;
    size_t change_count;  /**< The length of `changes`. 0 with `report_only`. */
    uint64_t reserved[2]; /**< Always zero. */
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
     * Called after each change of the transform, including the return on a cancel. What is moved here is no surface or
     * drop target for this drag.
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
    bool ignores_camera;           /**< Only the pointer's own motion moves the object, so a camera may follow it. */
    /**
     * Two fingers turn it: in their plane, or about its axis or its surface's normal. So does a ray pointer that
     * reports its orientation, freely. The grabbed point stays under the first pointer.
     */
    bool turns;
    bool scales; /**< Two fingers scale it, by a factor from 0.001 to 1,000 in one drag. */
    float
        scale_limits[2]; /**< The least and greatest that they make the largest part of its scale. Each 0: no limit. */
    /** In #OCTO_DRAG_SURFACE, the object's own axis that turns to the surface's normal. All 0: none. */
    float align_axis[3];
    /** Called before anything moves: the place to set the selection, or to hand the drag to a copy. */
    void (*on_start)(const octo_drag *drag, void *user);
    uint64_t reserved[11]; /**< Leave it zero. */
} octo_draggable_desc;

/** Attaches the behavior, which makes the object a drag source. A cancelled drag restores the exact transform. */
OCTO_API octo_status octo_draggable_attach(octo_manager *manager, octo_object object, const octo_draggable_desc *desc);

/** Detaches the behavior. A drag in progress is cancelled, but from a drop listener the drop still takes effect. */
OCTO_API octo_status octo_draggable_detach(octo_manager *manager, octo_object object);

/**
 * From `on_start`, makes this drag carry a copy of a list of objects along with its own. They move, turn and scale as
 * one body, under any parents, and return with it. One that is inside another moves only with that one, and one that is
 * destroyed drops out. Once the drag has moved, or when there is none, it returns #OCTO_ERROR_WRONG_ORDER; with
 * `report_only`, #OCTO_ERROR_CONFLICTING_FIELDS.
 */
OCTO_API octo_status octo_drag_set_selection(const octo_drag *drag, const octo_object *objects, size_t count);

/**
 * Replaces `mode` and `direction`, which may be NULL for +y. A drag in progress goes on from where the object is, with
 * no jump, except that #OCTO_DRAG_SURFACE puts it on the surface at the next move. Setting the same again does nothing.
 */
OCTO_API octo_status octo_draggable_set_mode(octo_manager *manager, octo_object object, octo_drag_mode mode,
                                             const float direction[3]);

/**
 * Refuses a drop: over the next updates the object glides back to where its latest drag began, and settles exactly.
 * Called from a drop listener, it makes the drag end as cancelled. It may also be called from `on_end`, or later.
 * Returns #OCTO_ERROR_NOT_DRAGGED if the object was never dragged.
 */
OCTO_API octo_status octo_draggable_spring_back(octo_manager *manager, octo_object object);

OCTO_END_DECLARATIONS

#endif
