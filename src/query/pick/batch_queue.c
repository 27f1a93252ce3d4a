/* Batches of rays that are cast later, oldest first. */
#include "base/destroy_guard.h"
#include "base/ticket_queue.h"
#include "query/common/context.h"
#include "query/pick/batch.h"

/* One allocation, in which the rays and the section planes follow the hits. */
typedef struct batch {
    size_t size;
    octo_ticket ticket;
    octo_batch_desc desc; /* points at the copies */
    octo_pick_options pick;
    size_t cast_count;
    bool is_finished;
    octo_hit hits[];
} batch;

struct octo_batch_queue {
    octo_scene *scene;
    octo_heap heap;
    octo_ticket_queue batches;
    octo_ticket work_cursor;  /* every older batch is finished, and only waits to be polled */
    octo_destroy_guard guard; /* held while processing */
};

octo_status octo_batch_queue_create(octo_scene *scene, octo_batch_queue **queue)
{
    if (!scene || !queue) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_heap heap = {.allocator = *octo_scene_allocator(scene)};
    octo_batch_queue *made = octo_allocate(&heap, 1, sizeof *made);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = (octo_batch_queue){.scene = scene, .heap = heap};
    *queue = made;
    return OCTO_OK;
}

static void drop(octo_batch_queue *queue, batch *job)
{
    octo_ticket_queue_remove(&queue->batches, job->ticket);
    octo_free(&queue->heap, job, job->size, 1);
}

static void drop_all(octo_batch_queue *queue)
{
    for (octo_ticket cursor = 0; queue->batches.item_count > 0;) {
        drop(queue, octo_ticket_queue_seek(&queue->batches, &cursor, queue->batches.last_ticket));
    }
}

static void free_queue(octo_batch_queue *queue)
{
    drop_all(queue);
    octo_ticket_queue_free(&queue->batches, &queue->heap);
    octo_free(&queue->heap, queue, 1, sizeof *queue);
}

void octo_batch_queue_destroy(octo_batch_queue *queue)
{
    if (!queue) {
        return;
    }
    if (octo_guard_request_destroy(&queue->guard)) {
        free_queue(queue);
    } else {
        drop_all(queue);
    }
}

static batch *copy_batch(octo_heap *heap, const octo_batch_desc *desc, const octo_pick_options *pick)
{
    const uint64_t size = sizeof(batch) + (uint64_t)desc->count * (sizeof(octo_hit) + sizeof(octo_ray)) +
                          pick->section_plane_count * sizeof(octo_plane);
    batch *copy = size == (size_t)size ? octo_allocate(heap, (size_t)size, 1) : NULL;
    if (!copy) {
        return NULL;
    }
    *copy = (batch){.size = (size_t)size, .desc = *desc, .pick = *pick};
    octo_ray *rays = (octo_ray *)&copy->hits[desc->count];
    octo_plane *planes = (octo_plane *)&rays[desc->count];
    for (size_t i = 0; i < desc->count; i++) {
        rays[i] = desc->rays[i];
    }
    for (size_t i = 0; i < pick->section_plane_count; i++) {
        planes[i] = pick->section_planes[i];
    }
    copy->desc.rays = rays;
    copy->desc.options.pick = &copy->pick;
    copy->pick.section_planes = planes;
    return copy;
}

octo_status octo_batch_queue_submit(octo_batch_queue *queue, const octo_batch_desc *desc, octo_ticket *ticket)
{
    if (!queue || !desc || (!ticket && !desc->callback)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_pick_options pick = desc->options.pick ? *desc->options.pick : (octo_pick_options){0};
    OCTO_TRY(octo_check_rays(desc->rays, desc->count));
    OCTO_TRY(octo_check_options(queue->scene, &pick));
    OCTO_TRY(octo_ticket_queue_reserve(&queue->batches, &queue->heap));
    batch *copy = copy_batch(&queue->heap, desc, &pick);
    if (!copy) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    copy->ticket = octo_ticket_queue_push(&queue->batches, copy);
    if (ticket) {
        *ticket = copy->ticket;
    }
    return OCTO_OK;
}

static octo_status cast(octo_scene *scene, batch *job, size_t first, size_t count)
{
    if (job->pick.root == OCTO_NONE || octo_object_exists(scene, job->pick.root)) {
        return octo_pick_batch(scene, job->desc.rays + first, count, &job->desc.options, job->hits + first);
    }
    for (size_t i = first; i < first + count; i++) {
        job->hits[i] = octo_miss();
    }
    return OCTO_OK;
}

static octo_status recast_dead_hits(octo_scene *scene, batch *job)
{
    for (size_t i = 0; i < job->desc.count; i++) {
        if (job->hits[i].object != OCTO_NONE && !octo_object_exists(scene, job->hits[i].object)) {
            OCTO_TRY(cast(scene, job, i, 1));
        }
    }
    return OCTO_OK;
}

static octo_status advance(octo_batch_queue *queue, batch *job, size_t *budget)
{
    const size_t left = job->desc.count - job->cast_count;
    const size_t count = left < *budget ? left : *budget;
    OCTO_TRY(cast(queue->scene, job, job->cast_count, count));
    job->cast_count += count;
    *budget -= count;
    job->is_finished = job->cast_count == job->desc.count;
    if (job->is_finished && !job->desc.callback) {
        queue->work_cursor++;
    } else if (job->is_finished) {
        OCTO_TRY(recast_dead_hits(queue->scene, job));
        octo_ticket_queue_remove(&queue->batches, job->ticket);
        job->desc.callback(job->ticket, job->hits, job->desc.count, job->desc.user);
        octo_free(&queue->heap, job, job->size, 1);
    }
    return OCTO_OK;
}

/* Callbacks may cancel anything, so each batch is found afresh by its ticket. */
static octo_status advance_all(octo_batch_queue *queue, size_t budget)
{
    const octo_ticket newest = queue->batches.last_ticket;
    while (budget > 0) {
        batch *job = octo_ticket_queue_seek(&queue->batches, &queue->work_cursor, newest);
        if (!job) {
            break;
        }
        OCTO_TRY(advance(queue, job, &budget));
    }
    return OCTO_OK;
}

octo_status octo_batch_queue_process(octo_batch_queue *queue, size_t ray_budget)
{
    if (!queue) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (queue->guard.holds > 0) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_scene *scene = queue->scene;
    octo_scene_hold(scene);
    octo_guard_hold(&queue->guard);
    const octo_status status = advance_all(queue, ray_budget == 0 ? SIZE_MAX : ray_budget);
    if (octo_guard_release(&queue->guard)) {
        free_queue(queue);
    }
    octo_scene_release(scene);
    return status;
}

octo_status octo_batch_queue_poll(octo_batch_queue *queue, octo_ticket ticket, octo_hit *hits, size_t capacity,
                                  bool *ready)
{
    if (!queue || !ready || (!hits && capacity > 0)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *ready = false;
    batch *job = octo_ticket_queue_find(&queue->batches, ticket);
    if (!job) {
        return OCTO_ERROR_UNKNOWN_TICKET;
    }
    if (capacity < job->desc.count) {
        return OCTO_ERROR_BUFFER_TOO_SMALL;
    }
    if (job->is_finished) {
        OCTO_TRY(recast_dead_hits(queue->scene, job));
        for (size_t i = 0; i < job->desc.count; i++) {
            hits[i] = job->hits[i];
        }
        drop(queue, job);
        *ready = true;
    }
    return OCTO_OK;
}

octo_status octo_batch_queue_cancel(octo_batch_queue *queue, octo_ticket ticket)
{
    if (!queue) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    batch *job = octo_ticket_queue_find(&queue->batches, ticket);
    if (job) {
        drop(queue, job);
    }
    return job ? OCTO_OK : OCTO_ERROR_UNKNOWN_TICKET;
}
