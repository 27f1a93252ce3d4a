/* Keeps the first few of many items, in the caller's buffer, as a heap with the last of them on top. */
#ifndef OCTO_BASE_TOP_K_H
#define OCTO_BASE_TOP_K_H

#include <stdbool.h>
#include <stddef.h>

typedef struct octo_top_k {
    void *items;
    size_t item_size;
    size_t capacity; /* at least 1 */
    size_t count;
    bool (*precedes)(const void *a, const void *b, const void *context);
    const void *context;
} octo_top_k;

/* The item that a newcomer has to precede, or NULL while there is room. */
const void *octo_top_k_worst(const octo_top_k *list);

/* Copies the item in if it is among the first. */
void octo_top_k_push(octo_top_k *list, const void *item);

/* Overwrites an item if the new one precedes it. */
void octo_top_k_improve(octo_top_k *list, size_t position, const void *item);

/* Puts the items in order. Nothing may be offered afterwards. */
void octo_top_k_sort(octo_top_k *list);

#endif
