/** @file
 * How an object appears on screen, where that decides what is picked: billboards, the drawn size of points and lines,
 * pick margins and depth bias. None is inherited. Sizes on screen are in window points; for a ray without a camera, a
 * point is a thousandth of a radian.
 */
#ifndef OCTOPICK_APPEARANCE_H
#define OCTOPICK_APPEARANCE_H

#include <octopick/camera.h>
#include <octopick/scene.h>

OCTO_BEGIN_DECLARATIONS

/** The largest drawn size, pick margin or billboard size, in points. */
#define OCTO_MAX_SCREEN_SIZE 16384.0f

/** How a billboard turns. */
typedef enum octo_facing {
    OCTO_FACING_FIXED,  /**< It keeps its own rotation, as a gizmo does. */
    OCTO_FACING_SCREEN, /**< Its x runs right on the screen, its y up, and its z towards the camera, as for a label. */
    OCTO_FACING_UPRIGHT /**< It turns about its own y axis until its z points most nearly at the eye, as for a tree. */
} octo_facing;

/**
 * An object that turns to the camera, or keeps its size on screen, or both. It keeps its position and the lengths of
 * its axes. Each query works this out for its own camera, so it is right in several views at once. For a ray without a
 * camera, the eye is the ray's origin, and the object's own y axis says which way is up.
 */
typedef struct octo_billboard {
    octo_facing facing;    /**< How it turns. */
    float points_per_unit; /**< A world unit at its position is drawn this many points long. 0: its size is its own. */
    uint64_t reserved[8];  /**< Leave it zero. */
} octo_billboard;

/** An object's appearance, as the calls below set it. Each starts as zero. */
typedef struct octo_appearance {
    octo_billboard billboard; /**< From octo_object_set_billboard(). */
    float drawn_size;         /**< From octo_object_set_drawn_size(). */
    float pick_margin;        /**< From octo_object_set_pick_margin(). */
    float depth_bias;         /**< From octo_object_set_depth_bias(). */
    uint64_t reserved[8];     /**< Always zero. */
} octo_appearance;

/** Makes an object a billboard, or with NULL an ordinary object again. Its children do not turn with it. */
OCTO_API octo_status octo_object_set_billboard(octo_scene *scene, octo_object object, const octo_billboard *billboard);

/**
 * Gives the matrix to draw an object with in one camera's view: a billboard's, or else the world matrix. A billboard of
 * constant size that is behind the eye has no size. Like octo_object_get_world_matrix(), it does no index work.
 */
OCTO_API octo_status octo_object_get_drawn_matrix(octo_scene *scene, octo_object object, const octo_camera *camera,
                                                  float matrix[16]);

/**
 * Sets the diameter with which an object's points are drawn, or the width of its lines. Those that cover the pointer
 * then rank by depth, as surfaces do, and hide what is clearly behind them from picks and snaps. Where none covers it,
 * the options' tolerance applies. Other shapes have no use for it.
 */
OCTO_API octo_status octo_object_set_drawn_size(octo_scene *scene, octo_object object, float points);

/**
 * Lets an object be picked from this far outside its outline, or from the middle of a point or line. Within that it
 * beats an exact hit on an object that has no margin and no higher priority, unless its nearest point is hidden. A list
 * of all hits gains one entry for it.
 */
OCTO_API octo_status octo_object_set_pick_margin(octo_scene *scene, octo_object object, float points);

/**
 * Has an object's hits rank as if they were nearer by `distance`, in world units, so that a decal beats its wall and
 * still loses to a pillar. A negative one pushes them back. Hits report their true distance.
 */
OCTO_API octo_status octo_object_set_depth_bias(octo_scene *scene, octo_object object, float distance);

/** Reads an object's appearance. */
OCTO_API octo_status octo_object_get_appearance(const octo_scene *scene, octo_object object,
                                                octo_appearance *appearance);

OCTO_END_DECLARATIONS

#endif
