#include "drag_placement.h"

vec3s octo_position_to_world(octo_scene *scene, octo_object object, const float position[3])
{
    float parent[16];
    octo_parent_matrix(scene, object, parent);
    return octo_transform_point(parent, octo_vec3(position));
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
