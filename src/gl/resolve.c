/* Turns a batch's texels into hits. */
#include "geometry/checks.h"
#include "gl/batch.h"
#include "gl/matrix.h"

#include <octopick/id_buffer.h>

#include <stdlib.h>

/* One region's texels. */
typedef struct image {
    const octo_gl_batch *batch;
    const octo_gl_pick_region *region;
    const uint32_t *texels;
} image;

static image image_of(const octo_gl_batch *batch, size_t region_number, const uint32_t *texels)
{
    const octo_gl_pick_region *region = &batch->regions.items[region_number];
    return (image){.batch = batch, .region = region, .texels = texels + 4 * region->first_texel};
}

/* False where nothing was drawn, and for what no object of this batch could have written: a drawer may err. */
static bool read_texel(const image *source, int32_t x, int32_t y, octo_texel *texel)
{
    const octo_gl_pick_region *region = source->region;
    const size_t row = (size_t)(region->high[1] - 1 - y);
    const size_t place = row * (size_t)octo_gl_region_size(region, 0) + (size_t)(x - region->low[0]);
    return octo_texel_decode(source->texels + 4 * place, texel) == OCTO_OK && texel->id < source->batch->objects.count;
}

/* Gives the ray through a pixel's centre, and returns the distance along it at which it reaches a depth. */
static float cast(const octo_gl_batch *batch, int32_t x, int32_t y, float depth, octo_ray *ray)
{
    *ray = (octo_ray){0};
    (void)octo_camera_ray(&batch->camera, (float)x + 0.5f, (float)y + 0.5f, ray);
    const float *view = batch->camera.view;
    double start = view[14];
    double slope = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        start += (double)view[4 * axis + 2] * ray->origin[axis];
        slope += (double)view[4 * axis + 2] * ray->direction[axis];
    }
    return (float)((-depth - start) / slope);
}

static octo_dvec3 point_along(const octo_ray *ray, float distance)
{
    return octo_add_scaled(octo_to_double(ray->origin), octo_to_double(ray->direction), distance);
}

/* The step to the neighbour along an axis that most likely lies on the same face. Zero if neither shows the object. */
static octo_dvec3 tangent(const image *source, const int32_t pixel[2], size_t axis, const octo_texel *centre,
                          octo_dvec3 point)
{
    octo_dvec3 best = {0};
    float least_gap = INFINITY;
    bool has_same_index = false;
    for (int32_t step = -1; step <= 1; step += 2) {
        const int32_t x = pixel[0] + (axis == 0 ? step : 0);
        const int32_t y = pixel[1] + (axis == 1 ? step : 0);
        octo_texel texel;
        if (!read_texel(source, x, y, &texel) || texel.id != centre->id) {
            continue;
        }
        const bool is_same_index = texel.index == centre->index;
        const float gap = fabsf(texel.depth - centre->depth);
        if (is_same_index == has_same_index ? gap < least_gap : is_same_index) {
            octo_ray ray;
            const float distance = cast(source->batch, x, y, texel.depth, &ray);
            best = octo_sub(point_along(&ray, distance), point);
            least_gap = gap;
            has_same_index = is_same_index;
        }
    }
    return best;
}

/* Keeps the hit's normal, which points against the ray, where the neighbours span no plane. */
static void estimate_normal(const image *source, const int32_t pixel[2], const octo_texel *texel, octo_dvec3 point,
                            octo_hit *hit)
{
    const octo_dvec3 normal =
        octo_cross(tangent(source, pixel, 0, texel, point), tangent(source, pixel, 1, texel, point));
    const double length = octo_length(normal);
    if (length > 0 && isfinite(length)) {
        octo_to_float(octo_scale(normal, copysign(1 / length, octo_dot(normal, octo_to_double(hit->normal)))),
                      hit->normal);
    }
}

/* The core has no primitive for what a drawer drew, so the depth buffer gives the point and the normal. */
static void complete_drawer_hit(const image *source, const int32_t pixel[2], const octo_texel *texel,
                                const octo_ray *ray, octo_hit *hit)
{
    const octo_dvec3 point = point_along(ray, hit->distance);
    octo_to_float(point, hit->point);
    octo_to_float(octo_scale(octo_to_double(ray->direction), -1), hit->normal);
    estimate_normal(source, pixel, texel, point, hit);
    mat4s to_local = glms_mat4_inv(octo_gl_matrix(source->batch->objects.items[texel->id].world));
    glm_mat4_mulv3(to_local.raw, hit->point, 1, hit->local_point);
    if (!octo_all_finite(hit->local_point, 3)) {
        glm_vec3_zero(hit->local_point); /* A flattened object has no inverse. */
    }
}

/* `asked` is the pixel that the caller named, and `pixel` the one that answers for it. */
static octo_hit hit_at(const image *source, const int32_t asked[2], const int32_t pixel[2], const octo_texel *texel)
{
    const octo_gl_batch *batch = source->batch;
    const octo_gl_drawn_object *drawn = &batch->objects.items[texel->id];
    octo_ray ray;
    octo_hit hit = {
        .outcome = drawn->outcome,
        .object = drawn->object,
        .distance = cast(batch, pixel[0], pixel[1], texel->depth, &ray),
        .triangle = texel->index,
        .instance = drawn->instance,
        .precision = drawn->precision,
        .asset_id = drawn->asset_id,
    };
    float shown[2] = {(float)pixel[0] + 0.5f, (float)pixel[1] + 0.5f};
    if (!drawn->mesh) {
        complete_drawer_hit(source, pixel, texel, &ray, &hit);
    } else if (octo_complete_hit(drawn->mesh, drawn->world, &batch->camera, shown[0], shown[1], &hit) != OCTO_OK) {
        return octo_miss(); /* A drawer wrote another object's id. */
    }
    if (drawn->is_wide_lines) {
        (void)octo_camera_world_to_screen(&batch->camera, hit.point, shown);
    }
    hit.pixel_distance = hypotf(shown[0] - 0.5f - (float)asked[0], shown[1] - 0.5f - (float)asked[1]);
    return hit.distance <= batch->max_distance ? hit : octo_miss();
}

/* The pixel itself, or else the nearest within the radius that shows something. */
static octo_hit resolve_sample(const image *source, const int32_t asked[2])
{
    const octo_gl_batch *batch = source->batch;
    octo_texel texel;
    octo_hit best = read_texel(source, asked[0], asked[1], &texel) ? hit_at(source, asked, asked, &texel) : octo_miss();
    const int32_t reach = best.outcome == OCTO_MISS ? (int32_t)batch->radius : -1;
    float limit = batch->radius * batch->radius;
    for (int32_t y = asked[1] - reach; y <= asked[1] + reach; y++) {
        for (int32_t x = asked[0] - reach; x <= asked[0] + reach; x++) {
            const int32_t squared = (x - asked[0]) * (x - asked[0]) + (y - asked[1]) * (y - asked[1]);
            if ((float)squared > limit || !read_texel(source, x, y, &texel) ||
                !octo_gl_is_in_viewport(&batch->camera, (float)x + 0.5f, (float)y + 0.5f)) {
                continue;
            }
            const octo_hit hit = hit_at(source, asked, (const int32_t[2]){x, y}, &texel);
            if (hit.outcome != OCTO_MISS && ((float)squared < limit || hit.distance < best.distance)) {
                best = hit;
                limit = (float)squared;
            }
        }
    }
    return best;
}

static void resolve_samples(octo_gl_batch *batch, const uint32_t *texels)
{
    const octo_gl_sample *samples = batch->samples.items;
    octo_hit *hits = batch->hits.items;
    batch->hits.count = batch->samples.count;
    for (size_t i = 0; i < batch->samples.count; i++) {
        hits[i] = octo_miss();
        if (texels && samples[i].region != OCTO_NO_INDEX) {
            const image source = image_of(batch, samples[i].region, texels);
            hits[i] = resolve_sample(&source, samples[i].pixel);
        }
    }
}

/* Finds the pixel of least depth that shows each object. The margin is no part of the rectangle. */
static void find_nearest_pixels(const image *source, uint32_t region_number)
{
    const octo_gl_pick_region *region = source->region;
    octo_gl_drawn_object *objects = source->batch->objects.items;
    for (int32_t y = region->low[1] + 1; y < region->high[1] - 1; y++) {
        for (int32_t x = region->low[0] + 1; x < region->high[0] - 1; x++) {
            octo_texel texel;
            if (read_texel(source, x, y, &texel) &&
                texel.depth * source->batch->depth_sign < objects[texel.id].least_depth) {
                objects[texel.id].least_depth = texel.depth * source->batch->depth_sign;
                objects[texel.id].nearest = (octo_gl_sample){.pixel = {x, y}, .region = region_number};
            }
        }
    }
}

static int by_object(const void *first, const void *second)
{
    const octo_hit *a = first;
    const octo_hit *b = second;
    return a->object != b->object ? OCTO_GL_COMPARE(a->object, b->object) : OCTO_GL_COMPARE(a->distance, b->distance);
}

static int by_distance(const void *first, const void *second)
{
    const octo_hit *a = first;
    const octo_hit *b = second;
    return a->distance != b->distance ? OCTO_GL_COMPARE(a->distance, b->distance) : by_object(first, second);
}

/* An object that spans several regions has an id in each. */
static void keep_nearest_of_each(octo_gl_batch *batch)
{
    octo_hit *hits = batch->hits.items;
    qsort(hits, batch->hits.count, sizeof *hits, by_object);
    size_t kept = 0;
    for (size_t i = 0; i < batch->hits.count; i++) {
        if (hits[i].outcome != OCTO_MISS && (kept == 0 || hits[i].object != hits[kept - 1].object)) {
            hits[kept++] = hits[i];
        }
    }
    qsort(hits, kept, sizeof *hits, by_distance);
    batch->hits.count = kept;
}

static void resolve_rectangle(octo_gl_batch *batch, const uint32_t *texels)
{
    for (uint32_t i = 0; i < batch->regions.count; i++) {
        const image source = image_of(batch, i, texels);
        find_nearest_pixels(&source, i);
    }
    const octo_gl_drawn_object *objects = batch->objects.items;
    octo_hit *hits = batch->hits.items;
    for (size_t i = 0; i < batch->objects.count; i++) {
        if (objects[i].least_depth < INFINITY) {
            const image source = image_of(batch, objects[i].nearest.region, texels);
            hits[batch->hits.count++] = resolve_sample(&source, objects[i].nearest.pixel);
        }
    }
    keep_nearest_of_each(batch);
}

void octo_gl_resolve(octo_gl_batch *batch, const uint32_t *texels)
{
    batch->hits.count = 0;
    if (!batch->is_rectangle) {
        resolve_samples(batch, texels);
    } else if (texels) {
        resolve_rectangle(batch, texels);
    }
}
