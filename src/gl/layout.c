/* Chooses the windows that cover a batch's pixels. */
#include "frame.h"

#include <math.h>

/* Up to this many positions get a window each. More share one in each tile that they fall in. */
enum { MOST_LONE_PIXELS = 16, TILES_A_SIDE = OCTO_GL_MAX_VIEWPORT / OCTO_GL_TILE + 1 };

bool octo_gl_is_in_viewport(const octo_camera *camera, float x, float y)
{
    const octo_rect *area = &camera->viewport;
    return x >= area->x && x < area->x + area->width && y >= area->y && y < area->y + area->height;
}

static size_t tile_of(const octo_gl_frame *frame, const int32_t pixel[2])
{
    const int32_t column = (pixel[0] - (int32_t)floorf(frame->camera.viewport.x)) / OCTO_GL_TILE;
    const int32_t row = (pixel[1] - (int32_t)floorf(frame->camera.viewport.y)) / OCTO_GL_TILE;
    return (size_t)row * TILES_A_SIDE + (size_t)column;
}

static int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/* `number` is a window's, counted from 1, or 0 to have one added. */
static bool cover_pixel(octo_gl_frame *frame, uint32_t *number, octo_gl_query *query)
{
    if (*number == 0) {
        octo_gl_window *added = octo_gl_array_add(&frame->windows, 1);
        if (!added) {
            return false;
        }
        *added = (octo_gl_window){.low = {INT32_MAX, INT32_MAX}, .high = {INT32_MIN, INT32_MIN}};
        *number = (uint32_t)frame->windows.count;
    }
    query->window = *number - 1;
    octo_gl_window *window = (octo_gl_window *)frame->windows.items + query->window;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t pixel = query->pixel[axis];
        window->low[axis] = least(window->low[axis], pixel);
        window->high[axis] = pixel < window->high[axis] ? window->high[axis] : pixel + 1;
    }
    return true;
}

static bool cover_pixels(octo_gl_frame *frame, const float *pixels, size_t count)
{
    if (count > 0 && !octo_gl_array_add(&frame->queries, count)) {
        return false;
    }
    octo_gl_query *queries = frame->queries.items;
    uint32_t numbers[TILES_A_SIDE * TILES_A_SIDE] = {0};
    for (size_t i = 0; i < count; i++, pixels += 2) {
        queries[i].window = OCTO_NO_INDEX;
        if (frame->depth_sign == 0 || !octo_gl_is_in_viewport(&frame->camera, pixels[0], pixels[1])) {
            continue;
        }
        queries[i].pixel[0] = (int32_t)floorf(pixels[0]);
        queries[i].pixel[1] = (int32_t)floorf(pixels[1]);
        const size_t group = count <= MOST_LONE_PIXELS ? i : tile_of(frame, queries[i].pixel);
        if (!cover_pixel(frame, &numbers[group], &queries[i])) {
            return false;
        }
    }
    return true;
}

/* The pixels that a span touches inside the viewport's. Its length may be negative, as a marquee's is. */
static bool clip_span(float start, float length, float view_start, float view_length, int32_t span[2])
{
    const float low = fmaxf(fminf(start, start + length), view_start);
    const float high = fminf(fmaxf(start, start + length), view_start + view_length);
    if (low >= high) {
        return false;
    }
    span[0] = (int32_t)floorf(low);
    span[1] = (int32_t)ceilf(high);
    return true;
}

static bool cover_rectangle(octo_gl_frame *frame, const octo_rect *rectangle)
{
    const octo_rect *view = &frame->camera.viewport;
    int32_t across[2];
    int32_t down[2];
    if (frame->depth_sign == 0 || !clip_span(rectangle->x, rectangle->width, view->x, view->width, across) ||
        !clip_span(rectangle->y, rectangle->height, view->y, view->height, down)) {
        return true;
    }
    for (int32_t y = down[0]; y < down[1]; y += OCTO_GL_TILE) {
        for (int32_t x = across[0]; x < across[1]; x += OCTO_GL_TILE) {
            octo_gl_window *window = octo_gl_array_add(&frame->windows, 1);
            if (!window) {
                return false;
            }
            *window = (octo_gl_window){.low = {x, y},
                                       .high = {least(x + OCTO_GL_TILE, across[1]), least(y + OCTO_GL_TILE, down[1])}};
        }
    }
    return true;
}

/* The margin holds the radius, and one pixel more from which normals are found. */
static void add_margins(octo_gl_frame *frame)
{
    const int32_t margin = (int32_t)frame->radius + 1;
    octo_gl_window *windows = frame->windows.items;
    for (size_t i = 0; i < frame->windows.count; i++) {
        for (size_t axis = 0; axis < 2; axis++) {
            windows[i].low[axis] -= margin;
            windows[i].high[axis] += margin;
        }
        windows[i].first_texel = frame->texel_count;
        frame->texel_count += (size_t)octo_gl_window_size(&windows[i], 0) * (size_t)octo_gl_window_size(&windows[i], 1);
    }
}

octo_status octo_gl_lay_out(octo_gl_frame *frame, const octo_gl_batch_desc *desc)
{
    if (!(desc->rectangle ? cover_rectangle(frame, desc->rectangle) : cover_pixels(frame, desc->pixels, desc->count))) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    add_margins(frame);
    return OCTO_OK;
}
