/*
 * Items in order of submission, each named by a ticket. It is an array sorted by ticket, in which a removed item
 * leaves a tombstone until the array fills up. Every operation takes amortised logarithmic time. It starts zeroed.
 */
#ifndef OCTO_BASE_TICKET_QUEUE_H
#define OCTO_BASE_TICKET_QUEUE_H

#include "base/memory.h"

#include <octopick/batch.h>

typedef struct octo_ticket_entry {
    octo_ticket ticket;
    void *item; /* NULL: a tombstone */
} octo_ticket_entry;

typedef struct octo_ticket_queue {
    octo_ticket_entry *entries;
    size_t entry_count, capacity;
    size_t item_count;
    octo_ticket last_ticket;
    uint64_t entries_visited; /* the work done so far, so that a test can check the cost */
} octo_ticket_queue;

/* Makes room for one more item. It refuses to hold more than OCTO_MAX_BATCHES. */
octo_status octo_ticket_queue_reserve(octo_ticket_queue *queue, octo_heap *heap);

/* Room must have been reserved, and `item` must not be NULL. */
octo_ticket octo_ticket_queue_push(octo_ticket_queue *queue, void *item);

/* NULL if no item has this ticket. */
void *octo_ticket_queue_find(octo_ticket_queue *queue, octo_ticket ticket);

/* The ticket must be present. */
void octo_ticket_queue_remove(octo_ticket_queue *queue, octo_ticket ticket);

/*
 * Gives the oldest item whose ticket is from `*cursor` to `last`, or NULL. It moves the cursor over the tickets that
 * are gone, up to that item's. A cursor starts as 0, and stays valid however the queue changes.
 */
void *octo_ticket_queue_seek(octo_ticket_queue *queue, octo_ticket *cursor, octo_ticket last);

/* The items are the caller's to free. */
void octo_ticket_queue_free(octo_ticket_queue *queue, octo_heap *heap);

#endif
