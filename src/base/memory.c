#if defined(__linux__)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): the C library's switch for madvise */
#include <sys/mman.h>
#elif defined(_WIN32)
#include <malloc.h>
#endif

#include "base/memory.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_ALIGNMENT = 16, HUGE_PAGE = 2 << 20, SMALLEST_CAPACITY = 4 };

static size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

static void *allocate_from_libc(size_t size, size_t alignment, void *context)
{
    (void)context;
#if defined(_WIN32)
    return _aligned_malloc(round_up(size, alignment), alignment);
#else
#if defined(MADV_HUGEPAGE)
    /* A pick reads the large arrays at random, so with small pages it mostly waits for TLB misses. */
    if (size >= HUGE_PAGE) {
        void *block = aligned_alloc(HUGE_PAGE, round_up(size, HUGE_PAGE));
        if (block) {
            (void)madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
        }
        return block;
    }
#endif
    return aligned_alloc(alignment, round_up(size, alignment));
#endif
}

static void release_to_libc(void *block, size_t size, void *context)
{
    (void)size;
    (void)context;
#if defined(_WIN32)
    _aligned_free(block);
#else
    free(block);
#endif
}

octo_status octo_heap_init(octo_heap *heap, const octo_allocator *allocator)
{
    if (!allocator || (!allocator->allocate && !allocator->release)) {
        *heap = (octo_heap){.allocator = {.allocate = allocate_from_libc, .release = release_to_libc}};
        return OCTO_OK;
    }
    if (!allocator->allocate || !allocator->release) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *heap = (octo_heap){.allocator = *allocator};
    return OCTO_OK;
}

/* Allocators are never asked for zero bytes, so NULL always means failure. */
static size_t block_size(size_t count, size_t item_size)
{
    return count == 0 ? item_size : count * item_size;
}

void *octo_allocate(octo_heap *heap, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    const size_t size = block_size(count, item_size);
    const size_t alignment = item_size % OCTO_CACHE_LINE == 0 ? OCTO_CACHE_LINE : SMALLEST_ALIGNMENT;
    void *block = heap->allocator.allocate(size, alignment, heap->allocator.context);
    heap->bytes_held += block ? size : 0;
    return block;
}

void *octo_allocate_copy(octo_heap *heap, const void *items, size_t count, size_t item_size)
{
    void *copy = octo_allocate(heap, count, item_size);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

void octo_free(octo_heap *heap, void *block, size_t count, size_t item_size)
{
    if (block) {
        const size_t size = block_size(count, item_size);
        heap->bytes_held -= size;
        heap->allocator.release(block, size, heap->allocator.context);
    }
}

static octo_status resize(octo_heap *heap, void *array, size_t *capacity, size_t new_capacity, size_t item_size)
{
    void *resized = octo_allocate(heap, new_capacity, item_size);
    if (!resized) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    void *old = NULL;
    memcpy(&old, array, sizeof old);
    if (old) {
        memcpy(resized, old, (*capacity < new_capacity ? *capacity : new_capacity) * item_size);
    }
    octo_free(heap, old, *capacity, item_size);
    memcpy(array, &resized, sizeof resized);
    *capacity = new_capacity;
    return OCTO_OK;
}

octo_status octo_reserve(octo_heap *heap, void *array, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity) {
        return OCTO_OK;
    }
    const size_t grown_capacity = *capacity + *capacity / 4 + SMALLEST_CAPACITY;
    const size_t new_capacity = needed > grown_capacity ? needed : grown_capacity;
    return resize(heap, array, capacity, new_capacity, item_size);
}

octo_status octo_shrink(octo_heap *heap, void *array, size_t *capacity, size_t needed, size_t item_size)
{
    return needed < *capacity ? resize(heap, array, capacity, needed, item_size) : OCTO_OK;
}
