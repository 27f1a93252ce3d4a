#include "drag_placement.h"

#include "base/scalar_cglm.h"

#include <string.h>

bool octo_matrices_equal(const float a[16], const float b[16])
{
    for (size_t i = 0; i < 16; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

bool octo_saved_transform_read(const octo_scene *scene, octo_object object, octo_saved_transform *saved)
{
    return octo_object_get_transform(scene, object, &saved->parts) == OCTO_OK &&
           octo_object_get_matrix(scene, object, saved->matrix) == OCTO_OK;
}

static bool has_transform(const octo_scene *scene, octo_object object, const octo_saved_transform *saved)
{
    float matrix[16];
    return octo_object_get_matrix(scene, object, matrix) == OCTO_OK && octo_matrices_equal(matrix, saved->matrix);
}

void octo_saved_transform_restore(octo_scene *scene, octo_object object, const octo_saved_transform *saved)
{
    /* Restoring the position is enough unless a callback turned or scaled the object. Only shear needs the matrix. */
    (void)octo_object_set_position(scene, object, saved->parts.position);
    if (!has_transform(scene, object, saved)) {
        (void)octo_object_set_transform(scene, object, &saved->parts);
    }
    if (!has_transform(scene, object, saved)) {
        (void)octo_object_set_matrix(scene, object, saved->matrix);
    }
}

void octo_parent_matrix(octo_scene *scene, octo_object object, float matrix[16])
{
    static const mat4 identity = GLM_MAT4_IDENTITY_INIT;
    if (octo_object_get_world_matrix(scene, octo_object_parent(scene, object), matrix) != OCTO_OK) {
        memcpy(matrix, identity, sizeof identity);
    }
}

vec3s octo_position_to_world(octo_scene *scene, octo_object object, const float position[3])
{
    float parent[16];
    octo_parent_matrix(scene, object, parent);
    vec3s world = octo_vec3(&parent[12]);
    for (size_t axis = 0; axis < 3; axis++) {
        world = glms_vec3_muladds(octo_vec3(&parent[4 * axis]), position[axis], world);
    }
    return world;
}

static bool world_to_parent(octo_scene *scene, octo_object parent, vec3s world, vec3s *local)
{
    *local = world;
    return parent == OCTO_NONE || octo_object_world_to_local(scene, parent, world.raw, local->raw) == OCTO_OK;
}

octo_drag_anchor octo_drag_anchor_at(octo_scene *scene, octo_object object, const float position[3])
{
    octo_drag_anchor anchor = {.parent = octo_object_parent(scene, object), .position = octo_vec3(position)};
    if (!world_to_parent(scene, anchor.parent, octo_position_to_world(scene, object, position), &anchor.round_trip)) {
        anchor.round_trip = anchor.position;
    }
    return anchor;
}

bool octo_position_from_world(octo_scene *scene, octo_object object, const octo_drag_anchor *anchor, vec3s world,
                              float position[3])
{
    const octo_object parent = octo_object_parent(scene, object);
    vec3s local;
    if (!world_to_parent(scene, parent, world, &local)) {
        return false;
    }
    if (parent == anchor->parent && parent != OCTO_NONE) {
        local = glms_vec3_add(anchor->position, glms_vec3_sub(local, anchor->round_trip));
    }
    glm_vec3_copy(local.raw, position);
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
