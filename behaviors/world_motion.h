/*
 * Notices when the world moves under a drag, as with a floating origin, so that what the drag remembers in world space
 * can move with it.
 */
#ifndef OCTO_BEHAVIORS_WORLD_MOTION_H
#define OCTO_BEHAVIORS_WORLD_MOTION_H

#include "vectors.h"

#include <octopick/view.h>

/*
 * Where an object's parent and the viewer were at some time. Effect scales are left out. A root has no parent to show
 * that the world has shifted, so its own position is the origin.
 */
typedef struct octo_world_frame {
    octo_object parent;
    mat3s axes;
    vec3s origin;
    bool has_camera; /* if not, the viewer is the pointer's ray */
    vec3s eye;
    vec3s heading; /* a unit vector that turns with the viewer */
} octo_world_frame;

/* It takes a point p to `to + linear * (p - from)`, which keeps its precision after a long shift. */
typedef struct octo_world_motion {
    vec3s from, to;
    mat3s linear;
    bool is_shift; /* `linear` is exactly the identity */
} octo_world_motion;

octo_world_frame octo_world_frame_of(const octo_manager *manager, octo_object object, uint32_t view,
                                     const octo_ray *ray);

/* Gives the parent's motion between two frames. False if it has not moved, is flat, or is another object. */
bool octo_world_motion_between(const octo_world_frame *before, const octo_world_frame *after,
                               octo_world_motion *motion);

/*
 * Whether the viewer has made the same motion, give or take half of it. That tells a motion of the world from that of a
 * platform or a turntable. A turn counts as the arc that it makes at `distance`.
 */
bool octo_viewer_shares_motion(const octo_world_frame *before, const octo_world_frame *after,
                               const octo_world_motion *motion, float distance);

static inline vec3s octo_move_vector(const octo_world_motion *motion, vec3s vector)
{
    return glms_mat3_mulv(motion->linear, vector);
}

static inline vec3s octo_move_point(const octo_world_motion *motion, vec3s point)
{
    return glms_vec3_add(motion->to, octo_move_vector(motion, glms_vec3_sub(point, motion->from)));
}

#endif
