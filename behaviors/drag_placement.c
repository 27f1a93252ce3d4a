#include "drag_placement.h"

#include <string.h>

bool octo_pose_read(const octo_scene *scene, octo_object object, octo_pose *pose)
{
    return octo_object_get_transform(scene, object, &pose->parts) == OCTO_OK &&
           octo_object_get_matrix(scene, object, pose->matrix) == OCTO_OK;
}

static bool has_pose(const octo_scene *scene, octo_object object, const octo_pose *pose)
{
    float matrix[16];
    return octo_object_get_matrix(scene, object, matrix) == OCTO_OK && octo_floats_equal(matrix, pose->matrix, 16);
}

void octo_pose_restore(octo_scene *scene, octo_object object, const octo_pose *pose)
{
    /* The position is enough unless a callback turned or scaled the object, and the parts unless it had shear. */
    (void)octo_object_set_position(scene, object, pose->parts.position);
    if (!has_pose(scene, object, pose)) {
        (void)octo_object_set_transform(scene, object, &pose->parts);
    }
    if (!has_pose(scene, object, pose)) {
        (void)octo_object_set_matrix(scene, object, pose->matrix);
    }
}

void octo_parent_matrix(octo_scene *scene, octo_object object, float matrix[16])
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    if (octo_object_get_world_matrix(scene, octo_object_parent(scene, object), matrix) != OCTO_OK) {
        memcpy(matrix, identity, sizeof identity);
    }
}

vec3s octo_world_of(octo_scene *scene, octo_object object, const float position[3])
{
    float parent[16];
    octo_parent_matrix(scene, object, parent);
    vec3s world = octo_vec3(&parent[12]);
    for (size_t axis = 0; axis < 3; axis++) {
        world = octo_vec3_along(world, octo_vec3(&parent[4 * axis]), position[axis]);
    }
    return world;
}

static bool convert(octo_scene *scene, octo_object parent, vec3s world, vec3s *local)
{
    *local = world;
    return parent == OCTO_NONE || octo_object_world_to_local(scene, parent, world.raw, local->raw) == OCTO_OK;
}

octo_landmark octo_landmark_at(octo_scene *scene, octo_object object, const float position[3])
{
    octo_landmark landmark = {.parent = octo_object_parent(scene, object), .position = octo_vec3(position)};
    if (!convert(scene, landmark.parent, octo_world_of(scene, object, position), &landmark.converted)) {
        landmark.converted = landmark.position;
    }
    return landmark;
}

bool octo_position_for(octo_scene *scene, octo_object object, const octo_landmark *landmark, vec3s world,
                       float position[3])
{
    const octo_object parent = octo_object_parent(scene, object);
    vec3s local;
    if (!convert(scene, parent, world, &local)) {
        return false;
    }
    if (parent == landmark->parent && parent != OCTO_NONE) {
        local = glms_vec3_add(landmark->position, glms_vec3_sub(local, landmark->converted));
    }
    octo_vec3_store(local, position);
    return true;
}

void octo_constrain(const octo_draggable_desc *desc, const octo_box *limits, float position[3])
{
    for (size_t axis = 0; axis < 3; axis++) {
        const float step = desc->grid[axis];
        const float origin = desc->grid_origin[axis];
        if (step > 0) {
            position[axis] = origin + step * roundf((position[axis] - origin) / step);
        }
        position[axis] = glm_clamp(position[axis], limits->min[axis], limits->max[axis]);
    }
}
