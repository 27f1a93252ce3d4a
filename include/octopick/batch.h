/** @file
 * Many rays at once: now, or later for a ticket.
 */
#ifndef OCTOPICK_BATCH_H
#define OCTOPICK_BATCH_H

#include <octopick/hit.h>
#include <octopick/parallel.h>

OCTO_BEGIN_DECLARATIONS

/** The most rays in one batch. */
#define OCTO_MAX_BATCH_RAYS ((size_t)1 << 26)

/** The most batches that a queue holds, waiting or uncollected. */
#define OCTO_MAX_BATCHES 4096

/** How to cast a batch. */
typedef struct octo_batch_options {
    const octo_pick_options *pick; /**< Used for every ray. May be NULL. Filters run on the hook's threads. */
    /** Spreads the work over the app's threads. NULL: the calling thread does it all. */
    octo_parallel_for parallel_for;
    void *parallel_user;  /**< Passed to the hook. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_batch_options;

/**
 * Picks along each ray, and writes one hit for each, in order, misses included. If any ray is invalid, the whole batch
 * is refused.
 */
OCTO_API octo_status octo_pick_batch(octo_scene *scene, const octo_ray *rays, size_t count,
                                     const octo_batch_options *options, octo_hit *hits);

/** Names a batch whose results come later. Never 0, and never issued twice by one queue or picker. */
typedef uint64_t octo_ticket;

/**
 * Receives a batch's hits, one for each ray or position, in order. They are valid until it returns. It must not unwind.
 */
typedef void (*octo_batch_callback)(octo_ticket ticket, const octo_hit *hits, size_t count, void *user);

/**
 * A queue of batches that are cast later. It starts no thread: octo_batch_queue_process() does the work. Each ray sees
 * the scene as it is when that ray is cast. A hit on an object that was destroyed before delivery has its ray cast
 * again, so delivered hits name living objects.
 */
typedef struct octo_batch_queue octo_batch_queue;

/** A batch for a queue. */
typedef struct octo_batch_desc {
    const octo_ray *rays;         /**< Copied. */
    size_t count;                 /**< Up to #OCTO_MAX_BATCH_RAYS. */
    octo_batch_options options;   /**< Copied with its section planes. If its `root` is destroyed, every ray misses. */
    octo_batch_callback callback; /**< NULL: collect the hits with octo_batch_queue_poll(). */
    void *user;                   /**< Passed to the callback. */
    uint64_t reserved[8];         /**< Leave it zero. */
} octo_batch_desc;

/** Makes an empty queue, with the scene's allocator. Destroy it before the scene. */
OCTO_API octo_status octo_batch_queue_create(octo_scene *scene, octo_batch_queue **queue);

/**
 * Cancels every batch and destroys the queue. From a callback, this is deferred until the callback returns. NULL is
 * allowed.
 */
OCTO_API void octo_batch_queue_destroy(octo_batch_queue *queue);

/** Checks a batch and queues it. It casts nothing. `ticket` may be NULL if there is a callback. */
OCTO_API octo_status octo_batch_queue_submit(octo_batch_queue *queue, const octo_batch_desc *desc, octo_ticket *ticket);

/**
 * Call this once a frame. It casts up to `ray_budget` waiting rays (0: all), oldest first, and calls the callbacks of
 * the batches that this finishes. A callback may change the scene, submit, poll and cancel; what it submits waits for
 * the next call. From a callback, this returns #OCTO_ERROR_IN_CALLBACK.
 */
OCTO_API octo_status octo_batch_queue_process(octo_batch_queue *queue, size_t ray_budget);

/**
 * Checks whether a batch is finished. If so, `ready` becomes true, the hits are written and the ticket becomes invalid.
 * `capacity` must be at least the number of its rays.
 */
OCTO_API octo_status octo_batch_queue_poll(octo_batch_queue *queue, octo_ticket ticket, octo_hit *hits, size_t capacity,
                                           bool *ready);

/** Drops a batch, finished or not. Its callback is never called. */
OCTO_API octo_status octo_batch_queue_cancel(octo_batch_queue *queue, octo_ticket ticket);

OCTO_END_DECLARATIONS

#endif
