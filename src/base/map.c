/* Linear probing with a load factor of at most a half. Removal shifts entries back, so there are no tombstones. */
#include "base/map.h"

#include <string.h>

enum { FIRST_CAPACITY = 16 };

static size_t hash_position(const octo_map *map, uint64_t key)
{
    return (size_t)(((key ^ key >> 32) * 0x9e3779b97f4a7c15u) >> 32) & (map->capacity - 1);
}

/* Returns the position of the key, or of the empty entry where it would go. */
static size_t position_of(const octo_map *map, uint64_t key)
{
    size_t position = hash_position(map, key);
    while (map->entries[position].key != 0 && map->entries[position].key != key) {
        position = (position + 1) & (map->capacity - 1);
    }
    return position;
}

octo_status octo_map_reserve(octo_map *map, octo_heap *heap)
{
    return 2 * (map->count + 1) <= map->capacity ? OCTO_OK : octo_map_resize(map, heap, map->count + 1);
}

octo_status octo_map_resize(octo_map *map, octo_heap *heap, size_t count)
{
    octo_map resized = {.capacity = FIRST_CAPACITY};
    while (resized.capacity < 2 * count) {
        resized.capacity *= 2;
    }
    resized.entries = octo_allocate(heap, resized.capacity, sizeof *resized.entries);
    if (!resized.entries) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(resized.entries, 0, resized.capacity * sizeof *resized.entries);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key != 0) {
            octo_map_add(&resized, map->entries[i].key, map->entries[i].value);
        }
    }
    octo_map_free(map, heap);
    *map = resized;
    return OCTO_OK;
}

void octo_map_add(octo_map *map, uint64_t key, uint32_t value)
{
    map->entries[position_of(map, key)] = (octo_map_entry){key, value};
    map->count++;
}

uint32_t *octo_map_find(const octo_map *map, uint64_t key)
{
    if (map->count == 0) {
        return NULL;
    }
    octo_map_entry *entry = &map->entries[position_of(map, key)];
    return entry->key != 0 ? &entry->value : NULL;
}

void octo_map_remove(octo_map *map, uint64_t key)
{
    const size_t mask = map->capacity - 1;
    size_t gap = position_of(map, key);
    for (size_t next = (gap + 1) & mask; map->entries[next].key != 0; next = (next + 1) & mask) {
        const size_t probes = (next - hash_position(map, map->entries[next].key)) & mask;
        if (probes >= ((next - gap) & mask)) {
            map->entries[gap] = map->entries[next];
            gap = next;
        }
    }
    map->entries[gap].key = 0;
    map->count--;
}

void octo_map_free(octo_map *map, octo_heap *heap)
{
    octo_free(heap, map->entries, map->capacity, sizeof *map->entries);
    *map = (octo_map){0};
}
