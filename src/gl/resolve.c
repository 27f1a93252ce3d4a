/* Chooses the fragment or the ray hit that answers each position, or the objects that answer a rectangle. */
#include "gl/image.h"

#include <stdlib.h>

/*
 * The plane of a drawer's surface is only estimated. It hides a line that lies behind it by this many times the line's
 * distance from the pixel's ray, as the surface under the pointer does in a ray pick.
 */
#define CLEARLY_BEHIND 4

static int32_t priority_of(const octo_gl_image *image, const octo_gl_fragment *fragment)
{
    return octo_gl_object_of(image, fragment)->priority;
}

static int32_t squared_offset(const int32_t a[2], const int32_t b[2])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

static bool is_better_near_miss(const octo_gl_image *image, const int32_t asked[2], const octo_gl_fragment *a,
                                const octo_gl_fragment *b)
{
    if (priority_of(image, a) != priority_of(image, b)) {
        return priority_of(image, a) > priority_of(image, b);
    }
    const int order = OCTO_GL_COMPARE(squared_offset(a->pixel, asked), squared_offset(b->pixel, asked));
    return order != 0 ? order < 0 : a->depth < b->depth;
}

/* The pixel itself, or else the best within the radius that shows something. */
static bool find_fragment(const octo_gl_image *image, const int32_t asked[2], octo_gl_fragment *best)
{
    const octo_gl_batch *batch = image->batch;
    bool is_found = octo_gl_read_fragment(image, asked[0], asked[1], best);
    const int32_t reach = is_found ? -1 : (int32_t)batch->radius;
    for (int32_t y = asked[1] - reach; y <= asked[1] + reach; y++) {
        for (int32_t x = asked[0] - reach; x <= asked[0] + reach; x++) {
            octo_gl_fragment fragment;
            if ((float)squared_offset((const int32_t[]){x, y}, asked) <= batch->radius * batch->radius &&
                octo_gl_read_fragment(image, x, y, &fragment) &&
                octo_gl_is_in_viewport(&batch->camera, (float)x + 0.5f, (float)y + 0.5f) &&
                (!is_found || is_better_near_miss(image, asked, &fragment, best))) {
                *best = fragment;
                is_found = true;
            }
        }
    }
    return is_found;
}

/* `offset` is how many pixels the line lies from this one. */
static bool drawer_hides(const octo_gl_image *image, const int32_t pixel[2], double offset, const octo_hit *line,
                         int32_t priority)
{
    octo_gl_fragment fragment;
    if (!octo_gl_read_fragment(image, pixel[0], pixel[1], &fragment) || octo_gl_object_of(image, &fragment)->mesh) {
        return false;
    }
    if (priority_of(image, &fragment) != priority) {
        return priority_of(image, &fragment) > priority;
    }
    const octo_dvec3 point = octo_to_double(line->point);
    const double depth = octo_half_space_at(&image->region->depth, point);
    const double pixel_size = octo_length(octo_sub(octo_gl_point_at(image, pixel[0] + 1, pixel[1], depth),
                                                   octo_gl_point_at(image, pixel[0], pixel[1], depth)));
    const double margin = CLEARLY_BEHIND * octo_max(offset, 0.5) * pixel_size;
    const octo_hit surface = octo_gl_fragment_hit(image, &fragment);
    return depth - fragment.depth > margin &&
           octo_dot(octo_to_double(surface.normal), octo_sub(octo_to_double(surface.point), point)) > margin;
}

static bool is_line_shown(const octo_gl_image *image, const octo_gl_sample *sample, const octo_hit *line)
{
    const int32_t priority = sample->ray_priority;
    double shown[2] = {0};
    (void)octo_project(&image->batch->projection, octo_to_double(line->point), shown);
    const int32_t own_pixel[2] = {(int32_t)floor(octo_clamp(shown[0], INT32_MIN, INT32_MAX)),
                                  (int32_t)floor(octo_clamp(shown[1], INT32_MIN, INT32_MAX))};
    return !drawer_hides(image, sample->pixel, line->pixel_distance, line, priority) &&
           !drawer_hides(image, own_pixel, 0, line, priority);
}

/* The core has held a ray's hit against everything but the drawers. `rival` is what the texels answer, or NULL. */
static bool ray_hit_wins(const octo_gl_image *image, const octo_gl_sample *sample, const octo_hit *hit,
                         const octo_gl_fragment *rival)
{
    const bool is_near_miss = hit->pixel_distance > (sample->is_line ? image->batch->tolerance : 0);
    if (!rival || octo_gl_object_of(image, rival)->mesh || (sample->is_line && !is_near_miss)) {
        return !sample->is_line || is_line_shown(image, sample, hit);
    }
    const double offset = sqrt(squared_offset(rival->pixel, sample->pixel));
    const int order = OCTO_GL_COMPARE(sample->ray_priority, priority_of(image, rival));
    if (is_near_miss) {
        return offset > 0 && (order != 0 ? order > 0 : hit->pixel_distance < offset);
    }
    const double depth = octo_half_space_at(&image->region->depth, octo_to_double(hit->point));
    return offset > 0 || (order != 0 ? order > 0 : depth <= rival->depth);
}

/* `hit` holds the sample's ray hit, if it has one. */
static void resolve_sample(const octo_gl_image *image, const octo_gl_sample *sample, octo_hit *hit)
{
    octo_gl_fragment fragment;
    const bool is_found = find_fragment(image, sample->pixel, &fragment);
    if (sample->has_ray_hit && ray_hit_wins(image, sample, hit, is_found ? &fragment : NULL)) {
        return;
    }
    *hit = is_found ? octo_gl_fragment_hit(image, &fragment) : octo_miss();
    if (is_found && hit->outcome != OCTO_MISS) {
        hit->pixel_distance = sqrtf((float)squared_offset(fragment.pixel, sample->pixel));
    }
}

static void resolve_samples(octo_gl_batch *batch, const uint32_t *texels)
{
    const octo_gl_sample *samples = batch->samples.items;
    octo_hit *hits = batch->hits.items;
    batch->hits.count = batch->samples.count;
    for (size_t i = 0; i < batch->samples.count; i++) {
        if (texels && samples[i].region != OCTO_NO_INDEX) {
            resolve_sample(&(octo_gl_image){batch, &batch->regions.items[samples[i].region], texels}, &samples[i],
                           &hits[i]);
        } else {
            hits[i] = octo_miss();
        }
    }
}

/* Finds the fragment of least depth of each object. The margin is no part of the rectangle. */
static void find_nearest_fragments(const octo_gl_image *image)
{
    const octo_gl_window *window = &image->region->window;
    octo_gl_drawn_object *objects = image->batch->objects.items;
    for (int32_t y = window->low[1] + 1; y < window->high[1] - 1; y++) {
        for (int32_t x = window->low[0] + 1; x < window->high[0] - 1; x++) {
            octo_gl_fragment fragment;
            if (octo_gl_read_fragment(image, x, y, &fragment) &&
                (!objects[fragment.id].shown_in || fragment.depth < objects[fragment.id].nearest.depth)) {
                objects[fragment.id].nearest = fragment;
                objects[fragment.id].shown_in = image->region;
            }
        }
    }
}

/* Distances from a far-off near plane round to the same float, so the depth decides between equals. */
static int by_distance(const void *first, const void *second)
{
    const octo_gl_selected *a = first;
    const octo_gl_selected *b = second;
    if (a->hit.distance != b->hit.distance) {
        return OCTO_GL_COMPARE(a->hit.distance, b->hit.distance);
    }
    return a->depth != b->depth ? OCTO_GL_COMPARE(a->depth, b->depth) : OCTO_GL_COMPARE(a->hit.object, b->hit.object);
}

static int by_object(const void *first, const void *second)
{
    const octo_gl_selected *a = first;
    const octo_gl_selected *b = second;
    return a->hit.object != b->hit.object ? OCTO_GL_COMPARE(a->hit.object, b->hit.object) : by_distance(first, second);
}

/* An object that spans several regions has an id in each. */
static void keep_nearest_of_each(octo_gl_batch *batch, size_t count)
{
    octo_gl_selected *selected = batch->selected.items;
    qsort(selected, count, sizeof *selected, by_object);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (selected[i].hit.outcome != OCTO_MISS &&
            (kept == 0 || selected[i].hit.object != selected[kept - 1].hit.object)) {
            selected[kept++] = selected[i];
        }
    }
    qsort(selected, kept, sizeof *selected, by_distance);
    for (size_t i = 0; i < kept; i++) {
        batch->hits.items[batch->hits.count++] = selected[i].hit;
    }
}

static void resolve_rectangle(octo_gl_batch *batch, const uint32_t *texels)
{
    for (size_t i = 0; i < batch->regions.count; i++) {
        find_nearest_fragments(&(octo_gl_image){batch, &batch->regions.items[i], texels});
    }
    size_t count = 0;
    for (size_t i = 0; i < batch->objects.count; i++) {
        const octo_gl_drawn_object *drawn = &batch->objects.items[i];
        if (drawn->shown_in) {
            octo_gl_selected *selected = &batch->selected.items[count++];
            selected->hit = octo_gl_fragment_hit(&(octo_gl_image){batch, drawn->shown_in, texels}, &drawn->nearest);
            selected->depth = octo_half_space_at(&batch->depth, octo_to_double(selected->hit.point));
        }
    }
    keep_nearest_of_each(batch, count);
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
