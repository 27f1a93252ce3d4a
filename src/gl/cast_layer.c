/*
 * A shape without primitives, like a section cap, gives the GPU nothing to draw, and the shader of lines and points has
 * no UVs for an alpha mask. For a rectangle, the core casts a ray at each pixel that such an object may cover, into a
 * layer in main memory. That is merged with those that are read back.
 */
#include "gl/picker.h"

#include "geometry/box.h"

#include <octopick/pick.h>

#include <string.h>

/* The part of a window that an object's bounds may cover. */
static octo_gl_window window_around(const octo_gl_batch *batch, const octo_gl_drawn_object *drawn,
                                    const octo_gl_window *whole)
{
    const octo_box world_box = octo_affine_box(&drawn->world, &drawn->bounds);
    octo_interval spans[2] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (unsigned corner = 0; corner < 8; corner++) {
        const octo_dvec3 point = drawn->precision == OCTO_PRECISION_WORLD_BOX
                                     ? octo_box_corner(&world_box, corner)
                                     : octo_affine_point(&drawn->world, octo_box_corner(&drawn->bounds, corner));
        double pixel[2];
        if (!octo_project(&batch->projection, point, pixel)) {
            return *whole;
        }
        for (size_t axis = 0; axis < 2; axis++) {
            spans[axis].low = octo_min(spans[axis].low, pixel[axis]);
            spans[axis].high = octo_max(spans[axis].high, pixel[axis]);
        }
    }
    octo_gl_window window;
    for (size_t axis = 0; axis < 2; axis++) {
        window.low[axis] =
            (int32_t)octo_clamp(floor(spans[axis].low - drawn->half_width), whole->low[axis], whole->high[axis]);
        window.high[axis] =
            (int32_t)octo_clamp(ceil(spans[axis].high + drawn->half_width), whole->low[axis], whole->high[axis]);
    }
    return window;
}

static octo_status reserve_layer(octo_gl_batch *batch, octo_heap *heap)
{
    if (batch->cast_layer.count == 0) {
        OCTO_TRY(OCTO_ARRAY_RESERVE(heap, &batch->cast_layer, batch->texel_count));
        batch->cast_layer.count = batch->texel_count;
        memset(batch->cast_layer.items, 0, batch->texel_count * sizeof(octo_gl_cast_texel));
    }
    return OCTO_OK;
}

static bool covers(const octo_gl_batch *batch, const int32_t pixel[2], const octo_gl_cast_texel *texel,
                   const octo_gl_cast_texel *old)
{
    if (!old->is_set) {
        return true;
    }
    const octo_gl_drawn_object *a = &batch->objects.items[texel->id];
    const octo_gl_drawn_object *b = &batch->objects.items[old->id];
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    const double depth = octo_gl_biased_depth(batch, pixel, texel->depth, a->appearance.depth_bias);
    const double old_depth = octo_gl_biased_depth(batch, pixel, old->depth, b->appearance.depth_bias);
    return depth != old_depth ? depth < old_depth : a->order < b->order;
}

static octo_status cast_object(const octo_gl_picker *picker, octo_gl_batch *batch, const octo_gl_pick_region *region,
                               const octo_gl_window *part, uint32_t id, octo_pick_options options)
{
    options.root = batch->objects.items[id].object;
    options.root_only = true;
    options.object_filter = NULL; /* It has passed it. */
    options.any_hit = false;
    options.radius = 0;
    const octo_gl_window window = window_around(batch, &batch->objects.items[id], part);
    for (int32_t y = window.low[1]; y < window.high[1]; y++) {
        for (int32_t x = window.low[0]; x < window.high[0]; x++) {
            octo_hit hit;
            OCTO_TRY(octo_pick_screen(picker->scene, &batch->camera, (float)x + 0.5f, (float)y + 0.5f, &options, &hit));
            const double depth = octo_half_space_at(&region->depth, octo_to_double(hit.point));
            const uint32_t index = hit.is_cap ? hit.part : hit.triangle;
            const bool shows = hit.outcome != OCTO_MISS && hit.pixel_distance <= batch->objects.items[id].half_width;
            const octo_gl_cast_texel texel = {depth, id, index, shows, hit.is_back_face, hit.is_cap};
            octo_gl_cast_texel *old = &batch->cast_layer.items[region->first_texel + octo_gl_texel_at(region, x, y)];
            if (texel.is_set && covers(batch, (const int32_t[]){x, y}, &texel, old)) {
                *old = texel;
            }
        }
    }
    return OCTO_OK;
}

octo_status octo_gl_cast_layer(octo_gl_picker *picker, octo_gl_batch *batch, const octo_gl_pick_region *region,
                               const octo_gl_window *part, size_t first_id, const octo_pick_options *options)
{
    for (size_t id = first_id; id < batch->objects.count; id++) {
        if (batch->objects.items[id].is_cast) {
            OCTO_TRY(reserve_layer(batch, &picker->heap));
            OCTO_TRY(cast_object(picker, batch, region, part, (uint32_t)id, *options));
        }
    }
    return OCTO_OK;
}
