/* Batches that wait their turn, in a list from oldest to newest. */
#include "query/batch.h"
#include "query/context.h"

/* One allocation, in which the rays and the section planes follow the hits. */
typedef struct batch {
    struct batch *next;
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
    batch *oldest;
    size_t batch_count;
    octo_ticket last_ticket;
    bool is_processing, is_doomed;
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

/* The link to the batch with this ticket, or to where it would stand. */
static batch **link_to(octo_batch_queue *queue, octo_ticket ticket)
{
    batch **link = &queue->oldest;
    while (*link && (*link)->ticket < ticket) {
        link = &(*link)->next;
    }
    return link;
}

static batch *find(octo_batch_queue *queue, octo_ticket ticket)
{
    batch *found = *link_to(queue, ticket);
    return found && found->ticket == ticket ? found : NULL;
}

static void unlink_batch(octo_batch_queue *queue, const batch *leaving)
{
    *link_to(queue, leaving->ticket) = leaving->next;
    queue->batch_count--;
}

static void drop(octo_batch_queue *queue, batch *leaving)
{
    unlink_batch(queue, leaving);
    octo_free(&queue->heap, leaving, leaving->size, 1);
}

void octo_batch_queue_destroy(octo_batch_queue *queue)
{
    if (!queue) {
        return;
    }
    while (queue->oldest) {
        drop(queue, queue->oldest);
    }
    queue->is_doomed = true;
    if (!queue->is_processing) {
        octo_free(&queue->heap, queue, 1, sizeof *queue);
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
    if (queue->batch_count == OCTO_MAX_BATCHES) {
        return OCTO_ERROR_TOO_MANY_BATCHES;
    }
    batch *copy = copy_batch(&queue->heap, desc, &pick);
    if (!copy) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    copy->ticket = ++queue->last_ticket;
    *link_to(queue, copy->ticket) = copy;
    queue->batch_count++;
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
    if (job->is_finished && job->desc.callback) {
        OCTO_TRY(recast_dead_hits(queue->scene, job));
        unlink_batch(queue, job);
        job->desc.callback(job->ticket, job->hits, job->desc.count, job->desc.user);
        octo_free(&queue->heap, job, job->size, 1);
    }
    return OCTO_OK;
}

/* Callbacks may cancel anything, so each batch is found afresh by its ticket. */
static octo_status advance_all(octo_batch_queue *queue, size_t budget)
{
    const octo_ticket newest = queue->last_ticket;
    for (batch *job = queue->oldest; job && job->ticket <= newest && budget > 0;) {
        const octo_ticket ticket = job->ticket;
        if (job->is_finished && !job->desc.callback) {
            job = job->next;
            continue;
        }
        OCTO_TRY(advance(queue, job, &budget));
        job = *link_to(queue, ticket + 1);
    }
    return OCTO_OK;
}

octo_status octo_batch_queue_process(octo_batch_queue *queue, size_t ray_budget)
{
    if (!queue) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (queue->is_processing) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_scene *scene = queue->scene;
    octo_scene_hold(scene);
    queue->is_processing = true;
    const octo_status status = advance_all(queue, ray_budget == 0 ? SIZE_MAX : ray_budget);
    queue->is_processing = false;
    if (queue->is_doomed) {
        octo_batch_queue_destroy(queue);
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
    batch *job = find(queue, ticket);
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
    batch *job = find(queue, ticket);
    if (job) {
        drop(queue, job);
    }
    return job ? OCTO_OK : OCTO_ERROR_UNKNOWN_TICKET;
}
