#include "base/ticket_queue.h"

static void remove_tombstones(octo_ticket_queue *queue)
{
    size_t kept = 0;
    for (size_t i = 0; i < queue->entry_count; i++) {
        queue->entries_visited++;
        if (queue->entries[i].item) {
            queue->entries[kept++] = queue->entries[i];
        }
    }
    queue->entry_count = kept;
}

octo_status octo_ticket_queue_reserve(octo_ticket_queue *queue, octo_heap *heap)
{
    if (queue->item_count == OCTO_MAX_BATCHES) {
        return OCTO_ERROR_TOO_MANY_BATCHES;
    }
    if (queue->entry_count < queue->capacity) {
        return OCTO_OK;
    }
    /* Leaving half of the array free spreads the cost of this pass over as many pushes. */
    remove_tombstones(queue);
    return octo_reserve(heap, &queue->entries, &queue->capacity, 2 * queue->item_count + 1, sizeof *queue->entries);
}

octo_ticket octo_ticket_queue_push(octo_ticket_queue *queue, void *item)
{
    queue->entries[queue->entry_count++] = (octo_ticket_entry){++queue->last_ticket, item};
    queue->item_count++;
    return queue->last_ticket;
}

/* The position of the first entry whose ticket is not less than `ticket`. */
static size_t lower_bound(octo_ticket_queue *queue, octo_ticket ticket)
{
    size_t low = 0;
    size_t high = queue->entry_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        queue->entries_visited++;
        if (queue->entries[middle].ticket < ticket) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void *octo_ticket_queue_seek(octo_ticket_queue *queue, octo_ticket *cursor, octo_ticket last)
{
    for (size_t i = lower_bound(queue, *cursor); i < queue->entry_count && queue->entries[i].ticket <= last; i++) {
        queue->entries_visited++;
        *cursor = queue->entries[i].ticket;
        if (queue->entries[i].item) {
            return queue->entries[i].item;
        }
    }
    return NULL;
}

void *octo_ticket_queue_find(octo_ticket_queue *queue, octo_ticket ticket)
{
    octo_ticket cursor = ticket;
    return octo_ticket_queue_seek(queue, &cursor, ticket);
}

void octo_ticket_queue_remove(octo_ticket_queue *queue, octo_ticket ticket)
{
    queue->entries[lower_bound(queue, ticket)].item = NULL;
    queue->item_count--;
}

void octo_ticket_queue_free(octo_ticket_queue *queue, octo_heap *heap)
{
    octo_free(heap, queue->entries, queue->capacity, sizeof *queue->entries);
    *queue = (octo_ticket_queue){0};
}
