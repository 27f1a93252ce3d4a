/* The queue of frames: submit, and later deliver. */
#include "maths.h"
#include "picker.h"
#include "state.h"

#include <octopick/pick.h>

/* Wide enough that a line leaves no gaps between pixels. A rectangle asks what shows, not what is near. */
#define THINNEST_BAND 0.75f
#define DEFAULT_TOLERANCE 5.0f

static void free_read_back(const octo_gl_functions *gl, octo_gl_frame *frame)
{
    const octo_gl_record *records = frame->records.items;
    for (size_t i = 0; i < frame->records.count; i++) {
        octo_mesh_release(records[i].mesh);
    }
    octo_gl_array_free(&frame->records);
    octo_gl_array_free(&frame->windows);
    octo_gl_array_free(&frame->queries);
    gl->DeleteBuffers(1, &frame->buffer);
    gl->DeleteSync(frame->fence);
    frame->buffer = 0;
    frame->fence = NULL;
}

static void free_frame(const octo_gl_functions *gl, octo_gl_frame *frame)
{
    free_read_back(gl, frame);
    octo_gl_array_free(&frame->hits);
}

static void drop_frame(octo_gl_picker *picker, octo_gl_frame *frame)
{
    free_frame(&picker->gl, frame);
    octo_gl_array_remove(&picker->frames, frame);
}

void octo_gl_drop_frames(octo_gl_picker *picker)
{
    octo_gl_frame *frames = picker->frames.items;
    for (size_t i = 0; i < picker->frames.count; i++) {
        free_frame(&picker->gl, &frames[i]);
    }
    octo_gl_array_free(&picker->frames);
}

static bool is_finite_rect(const octo_rect *area)
{
    return octo_gl_all_finite((const float[]){area->x, area->y, area->width, area->height}, 4);
}

static octo_status check_positions(const octo_gl_batch_desc *desc)
{
    const octo_rect *area = desc->rectangle;
    if (area && (desc->pixels || desc->count > 0)) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    if (desc->count > OCTO_MAX_BATCH_RAYS) {
        return OCTO_ERROR_TOO_MANY_RAYS;
    }
    if (desc->count > 0 && !desc->pixels) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const bool is_finite = area ? is_finite_rect(area) : octo_gl_all_finite(desc->pixels, 2 * desc->count);
    return is_finite ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

/* A raycast over no objects has the core check the options, so that both pickers refuse the same ones. */
static octo_status check_options(octo_scene *scene, octo_pick_options options)
{
    if (options.hit_filter || options.at_rest) {
        return OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    const octo_object none = OCTO_NONE;
    octo_hit hit;
    options.stats = NULL;
    const octo_status status = octo_raycast(scene, &(octo_ray){.direction = {0, 0, 1}}, &none, 0, &options, &hit);
    const bool is_too_wide = options.radius > OCTO_GL_MAX_RADIUS || options.tolerance > OCTO_GL_MAX_RADIUS;
    return status == OCTO_OK && is_too_wide ? OCTO_ERROR_OUT_OF_RANGE : status;
}

/* Leaves `depth_sign` 0 if the viewport is empty or not finite, as a minimised window's is. */
static octo_status take_camera(octo_gl_frame *frame, const octo_camera *camera)
{
    const octo_rect *view = &camera->viewport;
    if (!is_finite_rect(view) || view->width <= 0 || view->height <= 0) {
        return OCTO_OK;
    }
    float forward[3];
    OCTO_GL_TRY(octo_camera_forward(camera, forward));
    if (fmaxf(fmaxf(fabsf(view->x), fabsf(view->y)), fmaxf(view->width, view->height)) > OCTO_GL_MAX_VIEWPORT) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    frame->camera = *camera;
    frame->depth_sign = glms_mat4_mulv3(octo_gl_matrix(camera->view), octo_gl_vector(forward), 0).z < 0 ? 1 : -1;
    return OCTO_OK;
}

static float band_reach(const octo_gl_batch_desc *desc, float tolerance)
{
    const float pixels_per_point = desc->camera->pixels_per_point > 0 ? desc->camera->pixels_per_point : 1;
    if (desc->rectangle) {
        return THINNEST_BAND;
    }
    return tolerance > 0 ? tolerance : DEFAULT_TOLERANCE * pixels_per_point;
}

static void forget_dead_drawers(octo_gl_picker *picker)
{
    octo_gl_drawer_entry *entries = picker->drawers.items;
    size_t kept = 0;
    for (size_t i = 0; i < picker->drawers.count; i++) {
        if (octo_object_exists(picker->scene, entries[i].object)) {
            entries[kept++] = entries[i];
        }
    }
    picker->drawers.count = kept;
}

static octo_status start_frame(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_gl_frame *frame)
{
    octo_pick_options options = desc->options ? *desc->options : (octo_pick_options){0};
    *frame = (octo_gl_frame){
        .callback = desc->callback,
        .user = desc->user,
        .radius = desc->rectangle ? 0 : options.radius,
        .max_distance = options.max_distance > 0 ? options.max_distance : INFINITY,
        .is_rectangle = desc->rectangle != NULL,
        .windows = OCTO_GL_ARRAY(&picker->allocator, octo_gl_window),
        .queries = OCTO_GL_ARRAY(&picker->allocator, octo_gl_query),
        .records = OCTO_GL_ARRAY(&picker->allocator, octo_gl_record),
        .hits = OCTO_GL_ARRAY(&picker->allocator, octo_hit),
    };
    OCTO_GL_TRY(check_positions(desc));
    OCTO_GL_TRY(check_options(picker->scene, options));
    OCTO_GL_TRY(take_camera(frame, desc->camera));
    OCTO_GL_TRY(octo_gl_array_reserve(&picker->frames, picker->frames.count + 1));
    OCTO_GL_TRY(octo_gl_lay_out(frame, desc));
    if (frame->windows.count > 0) {
        options.tolerance = band_reach(desc, options.tolerance);
        forget_dead_drawers(picker);
        OCTO_GL_TRY(octo_gl_draw_frame(picker, frame, &options));
    }
    /* One more, so that even a callback with no hits gets an array. */
    return octo_gl_array_reserve(&frame->hits, (desc->rectangle ? frame->records.count : desc->count) + 1);
}

octo_status octo_gl_picker_submit(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_ticket *ticket)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    if (!desc || !desc->camera || (!ticket && !desc->callback)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (picker->frames.count >= OCTO_MAX_BATCHES) {
        return OCTO_ERROR_TOO_MANY_BATCHES;
    }
    octo_gl_begin_call(picker);
    octo_gl_frame frame;
    const octo_status status = start_frame(picker, desc, &frame);
    if (status == OCTO_OK) {
        frame.ticket = ++picker->last_ticket;
        ((octo_gl_frame *)picker->frames.items)[picker->frames.count++] = frame;
        if (ticket) {
            *ticket = frame.ticket;
        }
    } else {
        free_frame(&picker->gl, &frame);
    }
    octo_gl_end_call(picker);
    return status;
}

/* Mapping the buffer waits for the GPU, if it has not finished. */
static void read_back(const octo_gl_functions *gl, octo_gl_frame *frame)
{
    const GLuint bound = octo_gl_get_unsigned(gl, GL_PIXEL_PACK_BUFFER_BINDING);
    const GLsizeiptr size = (GLsizeiptr)(frame->texel_count * sizeof(uint32_t[4]));
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, frame->buffer);
    const uint32_t *texels = gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, size, GL_MAP_READ_BIT);
    if (texels) {
        octo_gl_resolve(frame, texels);
    }
    if (!texels || !gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER)) {
        frame->status = OCTO_ERROR_GL_FAILED;
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, bound);
}

/* Says whether a frame has its hits. If its read-back failed, they are misses. */
static bool finish(octo_gl_picker *picker, octo_gl_frame *frame, bool may_wait)
{
    const octo_gl_functions *gl = &picker->gl;
    if (frame->is_finished) {
        return true;
    }
    const GLenum fence = frame->fence ? gl->ClientWaitSync(frame->fence, 0, 0) : GL_ALREADY_SIGNALED;
    if (fence == GL_TIMEOUT_EXPIRED && !may_wait) {
        return false;
    }
    picker->stats.waits += fence == GL_TIMEOUT_EXPIRED;
    if (fence == GL_WAIT_FAILED) {
        frame->status = OCTO_ERROR_GL_FAILED;
    } else if (frame->fence) {
        read_back(gl, frame);
    }
    if (!frame->fence || frame->status != OCTO_OK) {
        octo_gl_resolve(frame, NULL);
    }
    free_read_back(gl, frame);
    frame->is_finished = true;
    return true;
}

bool octo_gl_is_ready(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_frame *frame = octo_gl_table_find(&picker->frames, ticket);
    return !frame || finish(picker, frame, false);
}

static octo_status find_frame(octo_gl_picker *picker, octo_ticket ticket, octo_gl_frame **frame)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    *frame = octo_gl_table_find(&picker->frames, ticket);
    return *frame ? OCTO_OK : OCTO_ERROR_UNKNOWN_TICKET;
}

octo_status octo_gl_picker_wait(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_frame *wanted = NULL;
    OCTO_GL_TRY(find_frame(picker, ticket, &wanted));
    for (octo_gl_frame *frame = picker->frames.items; frame <= wanted; frame++) {
        finish(picker, frame, true);
    }
    return OCTO_OK;
}

octo_status octo_gl_picker_poll(octo_gl_picker *picker, octo_ticket ticket, octo_hit *hits, size_t capacity,
                                size_t *count, bool *ready)
{
    octo_gl_frame *frame = NULL;
    if (!ready || (!hits && capacity > 0)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *ready = false;
    OCTO_GL_TRY(find_frame(picker, ticket, &frame));
    const bool is_finished = finish(picker, frame, false);
    if (count) {
        *count = frame->hits.count;
    }
    if (!is_finished || frame->hits.count > capacity) {
        return is_finished ? OCTO_ERROR_BUFFER_TOO_SMALL : OCTO_OK;
    }
    if (frame->hits.count > 0) {
        memcpy(hits, frame->hits.items, frame->hits.count * sizeof *hits);
    }
    const octo_status status = frame->status;
    drop_frame(picker, frame);
    *ready = true;
    return status;
}

octo_status octo_gl_picker_cancel(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_frame *frame = NULL;
    OCTO_GL_TRY(find_frame(picker, ticket, &frame));
    drop_frame(picker, frame);
    return OCTO_OK;
}

/* The oldest frame with a callback, if it was submitted by `last` and has finished. */
static octo_gl_frame *next_delivery(octo_gl_picker *picker, octo_ticket last)
{
    octo_gl_frame *frames = picker->frames.items;
    for (size_t i = 0; i < picker->frames.count && frames[i].ticket <= last && !picker->is_destroyed; i++) {
        if (frames[i].callback) {
            return finish(picker, &frames[i], false) ? &frames[i] : NULL;
        }
    }
    return NULL;
}

/* A frame leaves the queue before its callback runs, since that may change the queue. */
static octo_status deliver(octo_gl_picker *picker)
{
    const octo_ticket last = picker->last_ticket;
    octo_status status = OCTO_OK;
    for (octo_gl_frame *next = next_delivery(picker, last); next; next = next_delivery(picker, last)) {
        octo_gl_frame frame = *next;
        octo_gl_array_remove(&picker->frames, next);
        frame.callback(frame.ticket, frame.hits.items, frame.hits.count, frame.user);
        status = frame.status != OCTO_OK ? frame.status : status;
        free_frame(&picker->gl, &frame);
    }
    return status;
}

octo_status octo_gl_picker_process(octo_gl_picker *picker)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    if (picker->is_delivering) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_gl_begin_call(picker);
    picker->is_delivering = true;
    const octo_status delivered = deliver(picker);
    picker->is_delivering = false;
    forget_dead_drawers(picker);
    const octo_status served = picker->manager ? octo_gl_serve_manager(picker) : OCTO_OK;
    octo_gl_end_call(picker);
    return delivered != OCTO_OK ? delivered : served;
}
