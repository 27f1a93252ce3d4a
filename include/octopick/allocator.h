/** @file
 * Where the library's memory comes from.
 */
#ifndef OCTOPICK_ALLOCATOR_H
#define OCTOPICK_ALLOCATOR_H

#include <octopick/api.h>

OCTO_BEGIN_DECLARATIONS

/** A source of memory. Set both functions, or neither to use the C library's allocator. They must not unwind. */
typedef struct octo_allocator {
    /** Returns `size` bytes (never 0) at a multiple of `alignment` (a power of two up to 64), or NULL. */
    void *(*allocate)(size_t size, size_t alignment, void *context);
    /** Frees a block (never NULL). `size` is the size that it was allocated with. */
    void (*release)(void *block, size_t size, void *context);
    void *context; /**< Passed to both. It must outlive everything made with the allocator. */
} octo_allocator;

OCTO_END_DECLARATIONS

#endif
