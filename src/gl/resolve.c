/* Fills in a batch's hits: one for each position, or one for each object that shows in a rectangle. */
#include "gl/resolve_sample.h"

#include <stdlib.h>

static void resolve_samples(octo_gl_batch *batch, const uint32_t *texels)
{
    const octo_gl_sample *samples = batch->samples.items;
    octo_hit *hits = batch->hits.items;
    batch->hits.count = batch->samples.count;
    for (size_t i = 0; i < batch->samples.count; i++) {
        if (texels && samples[i].region != OCTO_NO_INDEX) {
            octo_gl_resolve_sample(&(octo_gl_image){batch, &batch->regions.items[samples[i].region], texels},
                                   &samples[i], &hits[i]);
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
