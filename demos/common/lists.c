#include "common/lists.h"

#include <stdlib.h>
#include <string.h>

void *allocate(size_t count, size_t size)
{
    void *items = calloc(count > 0 ? count : 1, size);
    if (!items) {
        die("out of memory");
    }
    return items;
}

void *with_room(void *items, size_t *capacity, size_t room, size_t size)
{
    if (items && room <= *capacity) {
        return items;
    }
    const size_t grown_capacity = room > 2 * *capacity ? room : 2 * *capacity;
    void *grown = allocate(grown_capacity, size);
    if (items) {
        memcpy(grown, items, *capacity * size);
    }
    free(items);
    *capacity = grown_capacity;
    return grown;
}
