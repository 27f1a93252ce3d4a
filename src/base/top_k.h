/*
 * Keeps the best `capacity` items in the caller's buffer, and lists duplicates once. It has no memory of its own: a
 * heap that finds the worst item, and a hash table that finds duplicates, live in the spare bytes that end each item.
 */
#ifndef OCTO_BASE_TOP_K_H
#define OCTO_BASE_TOP_K_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OCTO_TOP_K_SPARE_BYTES = 16 };

typedef struct octo_top_k_ops {
    size_t item_size; /* a multiple of 8, with the spare bytes */
    bool (*precedes)(const void *a, const void *b, const void *context);
    bool (*is_duplicate)(const void *a, const void *b, const void *context);
    uint64_t (*hash)(const void *item, const void *context); /* equal for duplicates */
} octo_top_k_ops;

typedef struct octo_top_k {
    const octo_top_k_ops *ops;
    const void *context;
    void *items;
    size_t capacity;
    size_t count;
    size_t bucket_count; /* the largest power of two that is at most `count` */
} octo_top_k;

/* Nothing may be added to a list whose capacity is 0. */
octo_top_k octo_top_k_make(const octo_top_k_ops *ops, const void *context, void *items, size_t capacity);

/* Returns the item that a new one must precede to be kept, or NULL while there is room. */
const void *octo_top_k_worst(const octo_top_k *list);

/* Returns whether a duplicate of the item is listed, and if so keeps the better of the two. */
bool octo_top_k_merge(octo_top_k *list, const void *item);

/* Copies in an item that has no duplicate, if it is among the best. A full list drops its worst. */
void octo_top_k_push(octo_top_k *list, const void *item);

/* Sorts the items, best first, and zeroes their spare bytes. Nothing may be added afterwards. */
void octo_top_k_sort(octo_top_k *list);

#endif
