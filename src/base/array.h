/* A typed growing array over octo_reserve. It starts zeroed. The macros evaluate `array` more than once. */
#ifndef OCTO_BASE_ARRAY_H
#define OCTO_BASE_ARRAY_H

#include "base/memory.h"

#define OCTO_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                                            \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `needed` items in all, and returns a status. */
#define OCTO_ARRAY_RESERVE(heap, array, needed)                                                                        \
    octo_reserve(heap, &(array)->items, &(array)->capacity, needed, sizeof *(array)->items)

/* Appends an item that is not initialised, and returns its address, or NULL if there is no memory. */
#define OCTO_ARRAY_PUSH(heap, array)                                                                                   \
    (OCTO_ARRAY_RESERVE(heap, array, (array)->count + 1) == OCTO_OK ? &(array)->items[(array)->count++] : NULL)

/* Leaves the array empty and usable. */
#define OCTO_ARRAY_FREE(heap, array)                                                                                   \
    (octo_free(heap, (array)->items, (array)->capacity, sizeof *(array)->items), (array)->items = NULL,                \
     (array)->count = (array)->capacity = 0)

#endif
