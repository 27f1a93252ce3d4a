/* Chooses the regions that cover a batch's pixels. */
#include "gl/batch.h"

#include <math.h>

/* Up to this many positions get a region each. More share one in each tile that they fall in. */
enum { MOST_SINGLE_PIXEL_REGIONS = 16, TILES_A_SIDE = OCTO_GL_MAX_VIEWPORT / OCTO_GL_TILE + 1 };

static size_t tile_of(const octo_gl_batch *batch, const int32_t pixel[2])
{
    const int32_t column = (pixel[0] - (int32_t)floorf(batch->camera.viewport.x)) / OCTO_GL_TILE;
    const int32_t row = (pixel[1] - (int32_t)floorf(batch->camera.viewport.y)) / OCTO_GL_TILE;
    return (size_t)row * TILES_A_SIDE + (size_t)column;
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/* `number` is a region's, counted from 1, or 0 to have one added. */
static octo_status cover_pixel(octo_gl_batch *batch, octo_heap *heap, uint32_t *number, octo_gl_sample *sample)
{
    if (*number == 0) {
        octo_gl_pick_region *added = OCTO_ARRAY_PUSH(heap, &batch->regions);
        if (!added) {
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
        *added = (octo_gl_pick_region){.window = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}};
        *number = (uint32_t)batch->regions.count;
    }
    sample->region = *number - 1;
    octo_gl_window *window = &batch->regions.items[sample->region].window;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t pixel = sample->pixel[axis];
        window->low[axis] = least(window->low[axis], pixel);
        window->high[axis] = pixel < window->high[axis] ? window->high[axis] : pixel + 1;
    }
    return OCTO_OK;
}

static octo_status cover_pixels(octo_gl_batch *batch, octo_heap *heap, const float *pixels, size_t count)
{
    OCTO_TRY(OCTO_ARRAY_RESERVE(heap, &batch->samples, count));
    octo_gl_sample *samples = batch->samples.items;
    batch->samples.count = count;
    uint32_t numbers[TILES_A_SIDE * TILES_A_SIDE] = {0};
    for (size_t i = 0; i < count; i++, pixels += 2) {
        samples[i] = (octo_gl_sample){.region = OCTO_NO_INDEX};
        if (!octo_rect_contains(&batch->camera.viewport, pixels[0], pixels[1])) {
            continue;
        }
        samples[i].pixel[0] = (int32_t)floorf(pixels[0]);
        samples[i].pixel[1] = (int32_t)floorf(pixels[1]);
        const size_t group = count <= MOST_SINGLE_PIXEL_REGIONS ? i : tile_of(batch, samples[i].pixel);
        OCTO_TRY(cover_pixel(batch, heap, &numbers[group], &samples[i]));
    }
    return OCTO_OK;
}

/* The pixels that a span touches inside the viewport's. Its length may be negative, as a marquee's is. */
static bool clip_span(float start, float length, float view_start, float view_length, int32_t span[2])
{
    const double end = (double)start + length;
    const float low = (float)octo_clamp(octo_min(start, end), view_start, FLT_MAX);
    const float high = (float)octo_clamp(octo_max(start, end), -FLT_MAX, view_start + view_length);
    if (low >= high) {
        return false;
    }
    span[0] = (int32_t)floorf(low);
    span[1] = (int32_t)ceilf(high);
    return true;
}

static octo_status cover_rectangle(octo_gl_batch *batch, octo_heap *heap, const octo_rect *rectangle)
{
    const octo_rect *view = &batch->camera.viewport;
    int32_t across[2];
    int32_t down[2];
    if (!clip_span(rectangle->x, rectangle->width, view->x, view->width, across) ||
        !clip_span(rectangle->y, rectangle->height, view->y, view->height, down)) {
        return OCTO_OK;
    }
    for (int32_t y = down[0]; y < down[1]; y += OCTO_GL_TILE) {
        for (int32_t x = across[0]; x < across[1]; x += OCTO_GL_TILE) {
            octo_gl_pick_region *region = OCTO_ARRAY_PUSH(heap, &batch->regions);
            if (!region) {
                return OCTO_ERROR_OUT_OF_MEMORY;
            }
            *region = (octo_gl_pick_region){
                .window = {{x, y}, {least(x + OCTO_GL_TILE, across[1]), least(y + OCTO_GL_TILE, down[1])}}};
        }
    }
    return OCTO_OK;
}

static void add_margins(octo_gl_batch *batch, int32_t margin)
{
    for (size_t i = 0; i < batch->regions.count; i++) {
        octo_gl_window *window = &batch->regions.items[i].window;
        for (size_t axis = 0; axis < 2; axis++) {
            window->low[axis] -= margin;
            window->high[axis] += margin;
        }
        batch->regions.items[i].first_texel = batch->texel_count;
        batch->texel_count += (size_t)octo_gl_window_size(window, 0) * (size_t)octo_gl_window_size(window, 1);
    }
}

octo_status octo_gl_lay_out(octo_gl_batch *batch, octo_heap *heap, const octo_gl_batch_desc *desc, int32_t margin)
{
    OCTO_TRY(desc->rectangle ? cover_rectangle(batch, heap, desc->rectangle)
                             : cover_pixels(batch, heap, desc->pixels, desc->count));
    add_margins(batch, margin);
    return OCTO_OK;
}
