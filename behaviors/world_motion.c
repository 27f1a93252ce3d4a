#include "world_motion.h"

#include <octopick/manager.h>
#include <octopick/transform.h>

#include <string.h>

octo_world_frame octo_world_frame_of(const octo_manager *manager, octo_object object, uint32_t view)
{
    const octo_scene *scene = octo_manager_scene(manager);
    octo_world_frame frame = {.parent = octo_object_parent(scene, object), .axes = glms_mat3_identity()};
    float local[16];
    for (octo_object above = frame.parent; octo_object_get_matrix(scene, above, local) == OCTO_OK;
         above = octo_object_parent(scene, above)) {
        const mat3s axes = {.col = {octo_vec3(&local[0]), octo_vec3(&local[4]), octo_vec3(&local[8])}};
        frame.axes = glms_mat3_mul(axes, frame.axes);
        frame.origin = glms_vec3_add(octo_vec3(&local[12]), glms_mat3_mulv(axes, frame.origin));
    }
    octo_view found;
    if (octo_manager_get_view(manager, view, &found) == OCTO_OK) {
        memcpy(frame.camera, found.camera.view, sizeof frame.camera);
    }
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
