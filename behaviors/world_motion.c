#include "world_motion.h"

#include <octopick/manager.h>
#include <octopick/transform.h>

static void find_viewer(const octo_manager *manager, uint32_t view, const octo_ray *ray, octo_world_frame *frame)
{
    octo_view found;
    frame->has_camera = octo_manager_get_view(manager, view, &found) == OCTO_OK && !found.display &&
                        isnormal(glms_mat3_det(octo_axes_of(found.camera.view)));
    frame->eye = octo_vec3(ray->origin);
    frame->heading = octo_vec3(ray->direction);
    if (frame->has_camera) {
        const mat3s to_world = glms_mat3_inv(octo_axes_of(found.camera.view));
        frame->eye = glms_vec3_negate(glms_mat3_mulv(to_world, octo_vec3(&found.camera.view[12])));
        /* Unlike the forward axis, the diagonal shows a roll too. */
        frame->heading = glms_vec3_normalize(glms_mat3_mulv(to_world, glms_vec3_one()));
    }
}

octo_world_frame octo_world_frame_of(const octo_manager *manager, octo_object object, uint32_t view,
                                     const octo_ray *ray)
{
    const octo_scene *scene = octo_manager_scene(manager);
    octo_world_frame frame = {.parent = octo_object_parent(scene, object), .axes = glms_mat3_identity()};
    float local[16];
    if (frame.parent == OCTO_NONE && octo_object_get_matrix(scene, object, local) == OCTO_OK) {
        frame.origin = octo_vec3(&local[12]);
    }
    for (octo_object above = frame.parent; octo_object_get_matrix(scene, above, local) == OCTO_OK;
         above = octo_object_parent(scene, above)) {
        const mat3s axes = octo_axes_of(local);
        frame.axes = glms_mat3_mul(axes, frame.axes);
        frame.origin = glms_vec3_add(octo_vec3(&local[12]), glms_mat3_mulv(axes, frame.origin));
    }
    find_viewer(manager, view, ray, &frame);
    return frame;
}

bool octo_world_motion_between(const octo_world_frame *before, const octo_world_frame *after, octo_world_motion *motion)
{
    *motion = (octo_world_motion){before->origin, after->origin, glms_mat3_identity(), .is_shift = true};
    for (size_t axis = 0; axis < 3; axis++) {
        motion->is_shift &= glms_vec3_eqv(before->axes.col[axis], after->axes.col[axis]);
    }
    if (before->parent != after->parent) {
        return false;
    }
    if (motion->is_shift) {
        return !glms_vec3_eqv(before->origin, after->origin);
    }
    if (!isnormal(glms_mat3_det(before->axes)) || !isnormal(glms_mat3_det(after->axes))) {
        return false;
    }
    motion->linear = glms_mat3_mul(after->axes, glms_mat3_inv(before->axes));
    return true;
}

static float viewer_distance(const octo_world_frame *frame, vec3s eye, vec3s heading, float distance)
{
    const vec3s turn = glms_vec3_scale(glms_vec3_sub(frame->heading, heading), distance);
    return glm_max(octo_vec3_max_abs(glms_vec3_sub(frame->eye, eye)), octo_vec3_max_abs(turn));
}

bool octo_viewer_shares_motion(const octo_world_frame *before, const octo_world_frame *after,
                               const octo_world_motion *motion, float distance)
{
    const vec3s eye = octo_move_point(motion, before->eye);
    const vec3s heading = glms_vec3_normalize(octo_move_vector(motion, before->heading));
    return viewer_distance(after, eye, heading, distance) < viewer_distance(before, eye, heading, distance) / 2;
}
