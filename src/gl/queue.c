/* The queue of batches in flight, and the delivery of their hits. */
#include "gl/picker.h"

#include <string.h>

static void drop_batch(octo_gl_picker *picker, octo_gl_batch *batch)
{
    octo_ticket_queue_remove(&picker->batches, batch->ticket);
    octo_gl_free_batch(&picker->gl, &picker->heap, batch);
}

/* Says whether a batch has its hits. */
static bool finish(octo_gl_picker *picker, octo_gl_batch *batch, bool may_wait)
{
    picker->stats.waits += octo_gl_finish_batch(&picker->gl, &picker->heap, batch, may_wait);
    return batch->is_finished;
}

bool octo_gl_is_ready(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_batch *batch = octo_ticket_queue_find(&picker->batches, ticket);
    return !batch || finish(picker, batch, false);
}

static octo_status find_batch(octo_gl_picker *picker, octo_ticket ticket, octo_gl_batch **batch)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    *batch = octo_ticket_queue_find(&picker->batches, ticket);
    return *batch ? OCTO_OK : OCTO_ERROR_UNKNOWN_TICKET;
}

octo_status octo_gl_picker_wait(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_batch *batch = NULL;
    OCTO_TRY(find_batch(picker, ticket, &batch));
    /* Older batches are finished too, since callbacks are called in order. */
    for (; picker->wait_cursor <= ticket; picker->wait_cursor++) {
        finish(picker, octo_ticket_queue_seek(&picker->batches, &picker->wait_cursor, ticket), true);
    }
    return OCTO_OK;
}

octo_status octo_gl_picker_poll(octo_gl_picker *picker, octo_ticket ticket, octo_hit *hits, size_t capacity,
                                size_t *count, bool *ready)
{
    octo_gl_batch *batch = NULL;
    if (!ready || (!hits && capacity > 0)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *ready = false;
    OCTO_TRY(find_batch(picker, ticket, &batch));
    const bool is_finished = finish(picker, batch, false);
    if (count) {
        *count = batch->hits.count;
    }
    if (!is_finished || batch->hits.count > capacity) {
        return is_finished ? OCTO_ERROR_BUFFER_TOO_SMALL : OCTO_OK;
    }
    if (batch->hits.count > 0) {
        memcpy(hits, batch->hits.items, batch->hits.count * sizeof *hits);
    }
    const octo_status status = batch->status;
    drop_batch(picker, batch);
    *ready = true;
    return status;
}

octo_status octo_gl_picker_cancel(octo_gl_picker *picker, octo_ticket ticket)
{
    octo_gl_batch *batch = NULL;
    OCTO_TRY(find_batch(picker, ticket, &batch));
    drop_batch(picker, batch);
    return OCTO_OK;
}

/* The oldest batch with a callback, if it was submitted by `last` and has finished. */
static octo_gl_batch *next_delivery(octo_gl_picker *picker, octo_ticket last)
{
    for (; !picker->guard.is_destroy_pending; picker->callback_cursor++) {
        octo_gl_batch *batch = octo_ticket_queue_seek(&picker->batches, &picker->callback_cursor, last);
        if (!batch || batch->callback) {
            return batch && finish(picker, batch, false) ? batch : NULL;
        }
    }
    return NULL;
}

/* A batch leaves the queue before its callback runs, since that may change the queue. */
octo_status octo_gl_deliver(octo_gl_picker *picker)
{
    const octo_ticket last = picker->batches.last_ticket;
    octo_status status = OCTO_OK;
    for (octo_gl_batch *batch = next_delivery(picker, last); batch; batch = next_delivery(picker, last)) {
        octo_ticket_queue_remove(&picker->batches, batch->ticket);
        batch->callback(batch->ticket, batch->hits.items, batch->hits.count, batch->user);
        status = batch->status != OCTO_OK ? batch->status : status;
        octo_gl_free_batch(&picker->gl, &picker->heap, batch);
    }
    return status;
}
