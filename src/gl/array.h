/* Growing arrays on the user's allocator, and tables: arrays of items that start with a uint64_t key, kept sorted. */
#ifndef OCTO_GL_ARRAY_H
#define OCTO_GL_ARRAY_H

#include <octopick/allocator.h>
#include <octopick/status.h>

typedef struct octo_gl_array {
    const octo_allocator *allocator;
    size_t item_size;
    void *items;
    size_t count;
    size_t capacity;
} octo_gl_array;

#define OCTO_GL_ARRAY(source, type) ((octo_gl_array){.allocator = (source), .item_size = sizeof(type)})

/* Copies `given`, or gives the C library's. One function without the other is refused. */
octo_status octo_gl_choose_allocator(const octo_allocator *given, octo_allocator *chosen);

/* Makes room for `count` items in all. */
octo_status octo_gl_array_reserve(octo_gl_array *array, size_t count);

/* Adds `count` zeroed items, at least one, and returns the first, or NULL. */
void *octo_gl_array_add(octo_gl_array *array, size_t count);

/* Closes the gap, so the order is kept. */
void octo_gl_array_remove(octo_gl_array *array, const void *item);

void octo_gl_array_free(octo_gl_array *array);

/* NULL if there is no such item. */
void *octo_gl_table_find(const octo_gl_array *table, uint64_t key);

/* The item with this key, added with the rest zeroed if there was none. NULL if there is no memory. */
void *octo_gl_table_put(octo_gl_array *table, uint64_t key);

/* -1, 0 or 1, as qsort() wants. */
#define OCTO_GL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
