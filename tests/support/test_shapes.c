#include "support/test_shapes.h"

#include <math.h>
#include <stdlib.h>

octo_box block_within(const octo_box *bounds)
{
    octo_box block = *bounds;
    block.max[1] = (bounds->min[1] + bounds->max[1]) / 2;
    return block;
}

static void report_nonsense(const octo_ray *ray, octo_hit_collector *collector)
{
    const octo_custom_hit hits[] = {
        {.distance = NAN},       {.distance = INFINITY},        {.distance = -ray->max_distance},
        {.normal = {0, NAN, 0}}, {.normal = {-INFINITY, 0, 0}}, {.distance = 2 * ray->max_distance},
    };
    for (size_t i = 0; i < sizeof hits / sizeof hits[0]; i++) {
        (void)octo_report_hit(collector, &hits[i]);
    }
}

static void cast_at_block(const octo_ray *ray, octo_hit_collector *collector, void *user)
{
    const octo_box *block = user;
    report_nonsense(ray, collector);
    double span[2] = {-INFINITY, INFINITY};
    int axes[2] = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const double to_min = (double)block->min[axis] - ray->origin[axis];
        const double to_max = (double)block->max[axis] - ray->origin[axis];
        const double step = ray->direction[axis];
        if (step == 0 && (to_min > 0 || to_max < 0)) {
            return;
        }
        for (int end = 0; end < 2 && step != 0; end++) {
            const double t = ((step > 0) == (end == 0) ? to_min : to_max) / step;
            axes[end] = (t > span[end]) == (end == 0) ? axis : axes[end];
            span[end] = axes[end] == axis ? t : span[end];
        }
    }
    float wanted = ray->max_distance;
    for (int end = 0; end < 2 && span[0] <= span[1]; end++) {
        if (span[end] >= 0 && span[end] <= ray->max_distance && (float)span[end] <= wanted) {
            octo_custom_hit hit = {.distance = (float)span[end], .primitive = OCTO_NO_INDEX};
            hit.normal[axes[end]] = copysignf(3, ray->direction[axes[end]]) * (end == 0 ? -1.0f : 1.0f);
            wanted = octo_report_hit(collector, &hit);
        }
    }
}

octo_status create_block(const octo_box *bounds, const octo_allocator *allocator, octo_mesh **mesh)
{
    octo_box *block = malloc(sizeof *block);
    if (!block) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *block = block_within(bounds);
    const octo_custom_shape_desc desc = {*bounds, cast_at_block, free, block, 303, .allocator = allocator};
    const octo_status status = octo_mesh_create_custom(&desc, mesh);
    if (status != OCTO_OK) {
        free(block);
    }
    return status;
}

octo_status create_solid(size_t kind, float size, const octo_allocator *allocator, octo_mesh **mesh)
{
    if (kind == SOLID_KINDS - 1) {
        return create_block(&(octo_box){{-size / 2, -size / 2, -size / 4}, {size, size, 0.75f * size}}, allocator,
                            mesh);
    }
    const octo_collider_desc desc = {(octo_shape)(OCTO_SHAPE_SPHERE + kind), kind == 0 ? 0.75f * size : size / 2,
                                     kind == 0 ? 0 : 1.75f * size, 300 + kind, .allocator = allocator};
    return octo_mesh_create_collider(&desc, mesh);
}
