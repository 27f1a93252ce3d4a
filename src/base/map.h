/* A hash map from keys that are not zero, such as handles and addresses, to numbers. It starts zeroed. */
#ifndef OCTO_BASE_MAP_H
#define OCTO_BASE_MAP_H

#include "base/memory.h"

typedef struct octo_map_entry {
    uint64_t key; /* 0: unused */
    uint32_t value;
} octo_map_entry;

typedef struct octo_map {
    octo_map_entry *entries;
    size_t capacity; /* a power of two */
    size_t count;
} octo_map;

/* Makes room for one more key. */
octo_status octo_map_reserve(octo_map *map, octo_heap *heap);

/* Gives the map the least room that holds `count` entries, which is at least as many as it has. */
octo_status octo_map_resize(octo_map *map, octo_heap *heap, size_t count);

/* The key must be new, and have room reserved. */
void octo_map_add(octo_map *map, uint64_t key, uint32_t value);

/* NULL if the key is absent. The address holds until the map next changes. */
uint32_t *octo_map_find(const octo_map *map, uint64_t key);

/* The key must be present. */
void octo_map_remove(octo_map *map, uint64_t key);

void octo_map_free(octo_map *map, octo_heap *heap);

#endif
