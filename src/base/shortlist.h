/* Keeps the first few of many items, in the caller's buffer, as a heap with the last of them on top. */
#ifndef OCTO_BASE_SHORTLIST_H
#define OCTO_BASE_SHORTLIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct octo_shortlist {
    void *items;
    size_t item_size;
    size_t capacity; /* at least 1 */
    size_t count;
    bool (*precedes)(const void *a, const void *b, const void *context);
    const void *context;
} octo_shortlist;

/* The item that a newcomer has to precede, or NULL while there is room. */
const void *octo_shortlist_last(const octo_shortlist *list);

/* Copies the item in if it is among the first. */
void octo_shortlist_offer(octo_shortlist *list, const void *item);

/* Overwrites an item if the new one precedes it. */
void octo_shortlist_improve(octo_shortlist *list, size_t position, const void *item);

/* Puts the items in order. Nothing may be offered afterwards. */
void octo_shortlist_sort(octo_shortlist *list);

#endif
