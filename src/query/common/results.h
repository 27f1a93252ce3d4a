/* Results that go into the caller's buffer. */
#ifndef OCTO_QUERY_RESULTS_H
#define OCTO_QUERY_RESULTS_H

#include <octopick/scene.h>

/* Checks a buffer, which may be NULL if it has no capacity, and sets its count to 0. */
static inline octo_status octo_start_results(const void *buffer, size_t capacity, size_t *count)
{
    if (count) {
        *count = 0;
    }
    return count && (buffer || capacity == 0) ? OCTO_OK : OCTO_ERROR_NULL_ARGUMENT;
}

/* A list of objects whose count goes on past its capacity. */
typedef struct octo_object_list {
    octo_object *objects;
    size_t capacity, count;
} octo_object_list;

static inline void octo_list_object(octo_object_list *list, octo_object object)
{
    if (list->count < list->capacity) {
        list->objects[list->count] = object;
    }
    list->count++;
}

#endif
