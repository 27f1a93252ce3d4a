/* The settings that few objects have. They live outside the object's data, which stays small. */
#ifndef OCTO_SCENE_EXTRAS_H
#define OCTO_SCENE_EXTRAS_H

#include "base/memory.h"
#include "scene/hidden_parts.h"
#include "scene/object_data.h"

#include <octopick/appearance.h>

/* Zero is the default of each. An object whose extras are all zero has none, so it takes the fast path again. */
struct octo_extras {
    octo_hidden_parts *hidden_parts; /* Owned. */
    octo_facing facing;
    float points_per_unit;
    float drawn_size, pick_margin, depth_bias;
    octo_mesh *posed_mesh; /* Owned. */
};

/* Never NULL. */
static inline const octo_extras *octo_extras_of(const octo_object_data *data)
{
    static const octo_extras defaults = {0};
    return data->settings.extras ? data->settings.extras : &defaults;
}

/* The mesh that queries test, which is the object's mesh in its pose. May be NULL. */
static inline octo_mesh *octo_picked_mesh(const octo_object_data *data)
{
    const octo_extras *extras = data->settings.extras;
    return extras && extras->posed_mesh ? extras->posed_mesh : data->mesh;
}

static inline bool octo_is_billboard(const octo_object_data *data)
{
    const octo_extras *extras = data->settings.extras;
    return extras && (extras->facing != OCTO_FACING_FIXED || extras->points_per_unit > 0);
}

void octo_drop_hidden_parts(octo_heap *heap, octo_object_data *data);

/* Replaces an object's extras with a copy of `extras`. It cannot fail if the object has some already. */
octo_status octo_store_extras(octo_heap *heap, octo_object_data *data, const octo_extras *extras);

void octo_free_extras(octo_heap *heap, octo_object_data *data);

void octo_drop_pose(octo_heap *heap, octo_object_data *data);

static inline bool octo_extras_equal(const octo_extras *a, const octo_extras *b)
{
    return a->hidden_parts == b->hidden_parts && a->facing == b->facing && a->points_per_unit == b->points_per_unit &&
           a->drawn_size == b->drawn_size && a->pick_margin == b->pick_margin && a->depth_bias == b->depth_bias &&
           a->posed_mesh == b->posed_mesh;
}

#endif
