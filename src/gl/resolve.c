/* Turns a frame's texels into hits. */
#include "cache.h"
#include "frame.h"
#include "maths.h"

#include <stdlib.h>

/* One window's texels. */
typedef struct image {
    const octo_gl_frame *frame;
    const octo_gl_window *window;
    const uint32_t *texels;
} image;

static image image_of(const octo_gl_frame *frame, size_t window_number, const uint32_t *texels)
{
    const octo_gl_window *window = (const octo_gl_window *)frame->windows.items + window_number;
    return (image){.frame = frame, .window = window, .texels = texels + 4 * window->first_texel};
}

/* False where nothing was drawn, and for what no object of this frame could have written: a drawer may err. */
static bool read_texel(const image *source, int32_t x, int32_t y, octo_texel *texel)
{
    const octo_gl_window *window = source->window;
    const size_t row = (size_t)(window->high[1] - 1 - y);
    const size_t place = row * (size_t)octo_gl_window_size(window, 0) + (size_t)(x - window->low[0]);
    return octo_texel_decode(source->texels + 4 * place, texel) == OCTO_OK && texel->id < source->frame->records.count;
}

/* Gives the ray through a pixel's centre, and returns the distance along it at which it reaches a depth. */
static float cast(const octo_gl_frame *frame, int32_t x, int32_t y, float depth, octo_ray *ray)
{
    *ray = (octo_ray){0};
    (void)octo_camera_ray(&frame->camera, (float)x + 0.5f, (float)y + 0.5f, ray);
    const float *view = frame->camera.view;
    double start = view[14];
    double slope = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        start += (double)view[4 * axis + 2] * ray->origin[axis];
        slope += (double)view[4 * axis + 2] * ray->direction[axis];
    }
    return (float)((-depth - start) / slope);
}

static vec3s point_along(const octo_ray *ray, float distance)
{
    return glms_vec3_muladds(octo_gl_vector(ray->direction), distance, octo_gl_vector(ray->origin));
}

/* The step to the neighbour along an axis that most likely lies on the same face. Zero if neither shows the object. */
static vec3s tangent(const image *source, const int32_t pixel[2], size_t axis, const octo_texel *centre, vec3s point)
{
    vec3s best = glms_vec3_zero();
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
            const float distance = cast(source->frame, x, y, texel.depth, &ray);
            best = glms_vec3_sub(point_along(&ray, distance), point);
            least_gap = gap;
            has_same_index = is_same_index;
        }
    }
    return best;
}

static void estimate_normal(const image *source, const int32_t pixel[2], const octo_texel *texel, octo_hit *hit)
{
    const vec3s against_ray = octo_gl_vector(hit->normal);
    const vec3s across = tangent(source, pixel, 0, texel, octo_gl_vector(hit->point));
    const vec3s down = tangent(source, pixel, 1, texel, octo_gl_vector(hit->point));
    octo_gl_plane_normal(across.raw, down.raw, hit->normal);
    if (glms_vec3_dot(octo_gl_vector(hit->normal), against_ray) < 0) {
        glm_vec3_negate(hit->normal);
    }
}

static bool is_band(const octo_gl_record *record)
{
    octo_mesh_info info;
    return record->mesh && octo_mesh_get_info(record->mesh, &info) == OCTO_OK && octo_gl_is_bands(&info);
}

/* `asked` is the pixel that the caller named, and `pixel` the one that answers for it. */
static octo_hit hit_at(const image *source, const int32_t asked[2], const int32_t pixel[2], const octo_texel *texel)
{
    const octo_gl_frame *frame = source->frame;
    const octo_gl_record *record = (const octo_gl_record *)frame->records.items + texel->id;
    octo_ray ray;
    octo_hit hit = {
        .outcome = record->outcome,
        .object = record->object,
        .distance = cast(frame, pixel[0], pixel[1], texel->depth, &ray),
        .triangle = texel->index,
        .instance = record->instance,
        .precision = record->precision,
        .asset_id = record->asset_id,
    };
    octo_gl_store_vector(point_along(&ray, hit.distance), hit.point);
    octo_gl_store_vector(glms_vec3_negate(octo_gl_vector(ray.direction)), hit.normal);
    if (!record->mesh) {
        estimate_normal(source, pixel, texel, &hit);
    }
    octo_gl_describe_hit(record, &ray, &hit);
    float shown[2] = {(float)pixel[0] + 0.5f, (float)pixel[1] + 0.5f};
    if (is_band(record)) {
        (void)octo_camera_world_to_screen(&frame->camera, hit.point, shown);
    }
    hit.pixel_distance = hypotf(shown[0] - 0.5f - (float)asked[0], shown[1] - 0.5f - (float)asked[1]);
    return hit.distance <= frame->max_distance ? hit : octo_miss();
}

/* The pixel itself, or else the nearest within the radius that shows something. */
static octo_hit answer_query(const image *source, const int32_t asked[2])
{
    const octo_gl_frame *frame = source->frame;
    octo_texel texel;
    octo_hit best = read_texel(source, asked[0], asked[1], &texel) ? hit_at(source, asked, asked, &texel) : octo_miss();
    const int32_t reach = best.outcome == OCTO_MISS ? (int32_t)frame->radius : -1;
    float limit = frame->radius * frame->radius;
    for (int32_t y = asked[1] - reach; y <= asked[1] + reach; y++) {
        for (int32_t x = asked[0] - reach; x <= asked[0] + reach; x++) {
            const int32_t squared = (x - asked[0]) * (x - asked[0]) + (y - asked[1]) * (y - asked[1]);
            if ((float)squared > limit || !read_texel(source, x, y, &texel) ||
                !octo_gl_is_in_viewport(&frame->camera, (float)x + 0.5f, (float)y + 0.5f)) {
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

static void answer_queries(octo_gl_frame *frame, const uint32_t *texels)
{
    const octo_gl_query *queries = frame->queries.items;
    octo_hit *hits = frame->hits.items;
    frame->hits.count = frame->queries.count;
    for (size_t i = 0; i < frame->queries.count; i++) {
        hits[i] = octo_miss();
        if (texels && queries[i].window != OCTO_NO_INDEX) {
            const image source = image_of(frame, queries[i].window, texels);
            hits[i] = answer_query(&source, queries[i].pixel);
        }
    }
}

/* Notes in each record the pixel of least depth that shows it. The margin is no part of the rectangle. */
static void survey(const image *source, uint32_t window_number)
{
    const octo_gl_window *window = source->window;
    octo_gl_record *records = source->frame->records.items;
    for (int32_t y = window->low[1] + 1; y < window->high[1] - 1; y++) {
        for (int32_t x = window->low[0] + 1; x < window->high[0] - 1; x++) {
            octo_texel texel;
            if (read_texel(source, x, y, &texel) &&
                texel.depth * source->frame->depth_sign < records[texel.id].least_depth) {
                records[texel.id].least_depth = texel.depth * source->frame->depth_sign;
                records[texel.id].nearest = (octo_gl_query){.pixel = {x, y}, .window = window_number};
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

/* An object that spans several windows has a record in each. */
static void keep_nearest_of_each(octo_gl_array *array)
{
    octo_hit *hits = array->items;
    qsort(hits, array->count, sizeof *hits, by_object);
    size_t kept = 0;
    for (size_t i = 0; i < array->count; i++) {
        if (hits[i].outcome != OCTO_MISS && (kept == 0 || hits[i].object != hits[kept - 1].object)) {
            hits[kept++] = hits[i];
        }
    }
    qsort(hits, kept, sizeof *hits, by_distance);
    array->count = kept;
}

static void answer_rectangle(octo_gl_frame *frame, const uint32_t *texels)
{
    for (uint32_t i = 0; i < frame->windows.count; i++) {
        const image source = image_of(frame, i, texels);
        survey(&source, i);
    }
    const octo_gl_record *records = frame->records.items;
    octo_hit *hits = frame->hits.items;
    for (size_t i = 0; i < frame->records.count; i++) {
        if (records[i].least_depth < INFINITY) {
            const image source = image_of(frame, records[i].nearest.window, texels);
            hits[frame->hits.count++] = answer_query(&source, records[i].nearest.pixel);
        }
    }
    keep_nearest_of_each(&frame->hits);
}

void octo_gl_resolve(octo_gl_frame *frame, const uint32_t *texels)
{
    frame->hits.count = 0;
    if (!frame->is_rectangle) {
        answer_queries(frame, texels);
    } else if (texels) {
        answer_rectangle(frame, texels);
    }
}
