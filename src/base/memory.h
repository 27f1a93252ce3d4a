/* Allocation through the user's allocator, with sizes checked for overflow and a count of the bytes held. */
#ifndef OCTO_BASE_MEMORY_H
#define OCTO_BASE_MEMORY_H

#include "base/strict_math.h"
#include <octopick/allocator.h>
#include <octopick/status.h>

typedef struct octo_heap {
    octo_allocator allocator;
    size_t bytes_held;
} octo_heap;

/* `allocator` may be NULL or zeroed, for the default. One function without the other is refused. */
octo_status octo_heap_init(octo_heap *heap, const octo_allocator *allocator);

/* Allocates `count` items, not zeroed, or returns NULL. Items whose size is a multiple of 64 start on a cache line. */
void *octo_allocate(octo_heap *heap, size_t count, size_t item_size);

/* Allocates a copy of `count` items, or returns NULL. */
void *octo_allocate_copy(octo_heap *heap, const void *items, size_t count, size_t item_size);

/* `count` and `item_size` are those that `block` was allocated with. `block` may be NULL, and may hold `heap`. */
void octo_free(octo_heap *heap, void *block, size_t count, size_t item_size);

/*
 * Grows an array to hold at least `needed` items, keeping its contents. `array` is the address of the array's
 * pointer, which starts as NULL with a capacity of 0. On failure nothing changes.
 */
octo_status octo_reserve(octo_heap *heap, void *array, size_t *capacity, size_t needed, size_t item_size);

/* Cuts such an array down to `needed` items, if it is larger. On failure nothing changes. */
octo_status octo_shrink(octo_heap *heap, void *array, size_t *capacity, size_t needed, size_t item_size);

#endif
