#include "gl/image.h"

#include <octopick/id_buffer.h>

/* Gives the ray through a pixel's centre, and the t at which `measure` takes a value. False if it never does. */
static bool cast(const octo_gl_batch *batch, int32_t x, int32_t y, const octo_half_space *measure, double value,
                 octo_dray *ray, double *t)
{
    if (!octo_unproject(&batch->projection, x + 0.5, y + 0.5, ray) ||
        octo_dot(measure->gradient, ray->direction) == 0) {
        return false;
    }
    *t = (value - octo_half_space_at(measure, ray->origin)) / octo_dot(measure->gradient, ray->direction);
    return true;
}

octo_dvec3 octo_gl_point_at(const octo_gl_image *image, int32_t x, int32_t y, double depth)
{
    octo_dray ray;
    double t = 0;
    return cast(image->batch, x, y, &image->region->depth, depth, &ray, &t) ? octo_dray_at(&ray, t) : (octo_dvec3){0};
}

/* False also for what no object of this batch could have written: a drawer may err. */
static bool read_layer(const octo_gl_image *image, octo_gl_layer layer, int32_t x, int32_t y,
                       octo_gl_fragment *fragment)
{
    const size_t place =
        octo_gl_first_texel(image->batch, image->region, layer) + octo_gl_texel_at(image->region, x, y);
    octo_texel texel;
    if (octo_texel_decode(image->texels + 4 * place, &texel) != OCTO_OK || texel.id >= image->batch->objects.count) {
        return false;
    }
    *fragment = (octo_gl_fragment){.pixel = {x, y}, .id = texel.id, .index = texel.index, .depth = texel.depth};
    return true;
}

/* An app's program writes the depth of texel.h, and knows nothing of `max_distance`. */
static bool read_app_layer(const octo_gl_image *image, int32_t x, int32_t y, octo_gl_fragment *fragment)
{
    const float *view = image->batch->camera.view;
    const octo_half_space view_depth = {{-view[2], -view[6], -view[10]}, -view[14], 0};
    octo_dray ray;
    double t = 0;
    if (!read_layer(image, OCTO_GL_APP_LAYER, x, y, fragment) ||
        !cast(image->batch, x, y, &view_depth, fragment->depth, &ray, &t)) {
        return false;
    }
    fragment->depth = octo_half_space_at(&image->region->depth, octo_dray_at(&ray, t));
    return t - ray.start <= image->batch->max_distance;
}

static bool read_cast_layer(const octo_gl_image *image, int32_t x, int32_t y, octo_gl_fragment *fragment)
{
    const octo_gl_cast_texel *texel =
        &image->batch->cast_layer.items[image->region->first_texel + octo_gl_texel_at(image->region, x, y)];
    *fragment = (octo_gl_fragment){{x, y}, texel->id, texel->index, texel->depth, texel->is_back_face, texel->is_cap};
    return texel->is_set;
}

static bool covers(const octo_gl_image *image, const octo_gl_fragment *a, const octo_gl_fragment *b)
{
    const int order = OCTO_GL_COMPARE(octo_gl_object_of(image, a)->priority, octo_gl_object_of(image, b)->priority);
    return order != 0 ? order > 0 : octo_gl_ranked_depth(image, a) < octo_gl_ranked_depth(image, b);
}

bool octo_gl_read_fragment(const octo_gl_image *image, int32_t x, int32_t y, octo_gl_fragment *fragment)
{
    const octo_gl_window *window = &image->region->window;
    if (x < window->low[0] || x >= window->high[0] || y < window->low[1] || y >= window->high[1]) {
        return false;
    }
    const octo_gl_batch *batch = image->batch;
    bool is_shown = read_layer(image, OCTO_GL_OWN_LAYER, x, y, fragment);
    octo_gl_fragment others[2];
    const bool has_other[2] = {batch->has_app_layer && read_app_layer(image, x, y, &others[0]),
                               batch->cast_layer.count > 0 && read_cast_layer(image, x, y, &others[1])};
    for (size_t i = 0; i < 2; i++) {
        if (has_other[i] && (!is_shown || covers(image, &others[i], fragment))) {
            *fragment = others[i];
            is_shown = true;
        }
    }
    return is_shown;
}

/* The step to the neighbour along an axis that most likely lies on the same face. Zero if neither shows the object. */
static octo_dvec3 tangent(const octo_gl_image *image, const octo_gl_fragment *centre, size_t axis, octo_dvec3 point)
{
    octo_dvec3 best = {0};
    double least_gap = INFINITY;
    bool has_same_index = false;
    for (int32_t step = -1; step <= 1; step += 2) {
        const int32_t x = centre->pixel[0] + (axis == 0 ? step : 0);
        const int32_t y = centre->pixel[1] + (axis == 1 ? step : 0);
        octo_gl_fragment neighbour = {0};
        if (!octo_gl_read_fragment(image, x, y, &neighbour) || neighbour.id != centre->id) {
            continue;
        }
        const bool is_same_index = neighbour.index == centre->index;
        const double gap = fabs(neighbour.depth - centre->depth);
        if (is_same_index == has_same_index ? gap < least_gap : is_same_index) {
            best = octo_sub(octo_gl_point_at(image, x, y, neighbour.depth), point);
            least_gap = gap;
            has_same_index = is_same_index;
        }
    }
    return best;
}

static void store_point(octo_dvec3 point, float stored[3])
{
    octo_to_float(octo_box_clamp(&(octo_box){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}}, point),
                  stored);
}

/* The core has no primitive for what a drawer drew, so the depth buffer gives the point and the normal. */
static void complete_drawer_hit(const octo_gl_image *image, const octo_gl_fragment *fragment, const octo_dray *ray,
                                double t, octo_hit *hit)
{
    const octo_dvec3 point = octo_dray_at(ray, t);
    octo_dvec3 normal = octo_cross(tangent(image, fragment, 0, point), tangent(image, fragment, 1, point));
    normal = octo_length(normal) > 0 ? octo_normalize(normal) : ray->direction;
    octo_to_float(octo_scale(normal, -copysign(1, octo_dot(normal, ray->direction))), hit->normal);
    store_point(point, hit->point);
    const octo_affine *world = &octo_gl_object_of(image, fragment)->world;
    octo_inverse inverse;
    if (octo_affine_invert(world, &inverse)) {
        store_point(octo_inverse_point(&inverse, world, point), hit->local_point);
    } else if (octo_affine_invert_flat(world, &(octo_box){.max = {1, 1, 1}}, &inverse)) {
        /* Off a flattened object's plane the inverse is huge, so rounding errors are taken out along the ray first. */
        const octo_dvec3 local = octo_inverse_point(&inverse, world, point);
        const octo_dvec3 along = octo_normalize(octo_inverse_direction(&inverse, ray->direction));
        store_point(octo_add_scaled(local, along, -octo_dot(local, along)), hit->local_point);
    }
}

octo_hit octo_gl_fragment_hit(const octo_gl_image *image, const octo_gl_fragment *fragment)
{
    const octo_gl_batch *batch = image->batch;
    const octo_gl_drawn_object *drawn = octo_gl_object_of(image, fragment);
    octo_dray ray;
    double t = 0;
    if (!cast(batch, fragment->pixel[0], fragment->pixel[1], &image->region->depth, fragment->depth, &ray, &t)) {
        return octo_miss();
    }
    octo_hit hit = {
        .outcome = drawn->outcome,
        .object = drawn->object,
        .distance = octo_gl_saturate(octo_max(t - ray.start, 0)),
        .triangle = fragment->index,
        .instance = drawn->instance,
        .precision = drawn->precision,
        .is_back_face = fragment->is_back_face,
        .is_cap = fragment->is_cap,
        .asset_id = drawn->asset_id,
        .part = fragment->is_cap ? fragment->index : OCTO_NO_INDEX,
    };
    float world[16];
    octo_affine_to_matrix(&drawn->world, world);
    if (!drawn->mesh) {
        complete_drawer_hit(image, fragment, &ray, t, &hit);
    } else if (octo_complete_hit(drawn->mesh, world, &batch->camera, (float)fragment->pixel[0] + 0.5f,
                                 (float)fragment->pixel[1] + 0.5f, batch->section_planes.items,
                                 drawn->is_cut ? batch->section_planes.count : 0, &hit) != OCTO_OK) {
        return octo_miss(); /* A drawer wrote another object's id. */
    }
    return hit.distance <= batch->max_distance ? hit : octo_miss();
}
