/* The queue of frames that are with the GPU, and the delivery of their hits. */
#include "picker.h"
#include "state.h"

#include <string.h>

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

void octo_gl_free_frame(const octo_gl_functions *gl, octo_gl_frame *frame)
{
    free_read_back(gl, frame);
    octo_gl_array_free(&frame->hits);
}

static void drop_frame(octo_gl_picker *picker, octo_gl_frame *frame)
{
    octo_gl_free_frame(&picker->gl, frame);
    octo_gl_array_remove(&picker->frames, frame);
}

void octo_gl_drop_frames(octo_gl_picker *picker)
{
    octo_gl_frame *frames = picker->frames.items;
    for (size_t i = 0; i < picker->frames.count; i++) {
        octo_gl_free_frame(&picker->gl, &frames[i]);
    }
    octo_gl_array_free(&picker->frames);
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
        octo_gl_free_frame(&picker->gl, &frame);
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
    octo_gl_forget_dead_drawers(picker);
    const octo_status served = picker->manager ? octo_gl_serve_manager(picker) : OCTO_OK;
    octo_gl_end_call(picker);
    return delivered != OCTO_OK ? delivered : served;
}
