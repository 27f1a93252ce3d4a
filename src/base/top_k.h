/* A top-k heap: it keeps the best `capacity` items in the caller's buffer, with the worst of them at the root. */
#ifndef OCTO_BASE_TOP_K_H
#define OCTO_BASE_TOP_K_H

#include <stdbool.h>
#include <stddef.h>

typedef struct octo_top_k {
    void *items;
    size_t item_size;
    size_t capacity; /* At least 1. */
    size_t count;
    bool (*precedes)(const void *a, const void *b, const void *context);
    const void *context;
} octo_top_k;

/* Returns the item that a new one must precede to be kept, or NULL while there is room. */
const void *octo_top_k_worst(const octo_top_k *heap);

/* Copies the item in if it is among the best, and drops the worst if the heap is full. */
void octo_top_k_push(octo_top_k *heap, const void *item);

/* Overwrites an item if the new one precedes it. */
void octo_top_k_improve(octo_top_k *heap, size_t position, const void *item);

/* Sorts the items, best first. Nothing may be pushed afterwards. */
void octo_top_k_sort(octo_top_k *heap);

#endif
