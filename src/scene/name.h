/* Objects' names. */
#ifndef OCTO_SCENE_NAME_H
#define OCTO_SCENE_NAME_H

#include "base/memory.h"

#include <string.h>

/* NULL stays NULL. */
static inline octo_status octo_copy_name(octo_heap *heap, const char *name, char **copy)
{
    *copy = name ? octo_allocate_copy(heap, name, strlen(name) + 1, 1) : NULL;
    return name && !*copy ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_OK;
}

static inline void octo_free_name(octo_heap *heap, char *name)
{
    octo_free(heap, name, name ? strlen(name) + 1 : 0, 1);
}

#endif
