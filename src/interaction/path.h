/*
 * An event path: a snapshot of an object and its ancestors. An up or a leave follows the stored path, so it reaches the
 * listeners that got the down or the enter even if the hierarchy has changed since.
 */
#ifndef OCTO_INTERACTION_PATH_H
#define OCTO_INTERACTION_PATH_H

#include "base/memory.h"

#include <octopick/object.h>

typedef struct octo_path_step {
    octo_object object;
    bool is_entered; /* in a hover or drop path: it has had its enter, and not its leave */
    bool is_shared;  /* in a hover path that is being replaced: the new one holds it too */
} octo_path_step;

/* It starts zeroed, and keeps its memory from one use to the next. An empty path stands for empty space. */
typedef struct octo_path {
    octo_path_step *steps; /* innermost first */
    size_t count;
    size_t capacity;
} octo_path;

static inline octo_object octo_path_target(const octo_path *path)
{
    return path->count > 0 ? path->steps[0].object : OCTO_NONE;
}

static inline void octo_path_swap(octo_path *a, octo_path *b)
{
    const octo_path temporary = *a;
    *a = *b;
    *b = temporary;
}

/* `target` is alive, or OCTO_NONE, which cannot fail. On failure the path is empty. */
octo_status octo_path_build(octo_path *path, octo_heap *heap, const octo_scene *scene, octo_object target);

/* The step that holds an object, or NULL. */
const octo_path_step *octo_path_find(const octo_path *path, octo_object object);

/* As octo_path_find, in constant time. The hierarchy must not have changed since the path was built. */
octo_path_step *octo_path_find_by_depth(const octo_path *path, const octo_scene *scene, octo_object object);

/* How many of their outermost steps two paths have in common. */
size_t octo_path_common_count(const octo_path *a, const octo_path *b);

void octo_path_free(octo_path *path, octo_heap *heap);

#endif
