/* A hash set of fixed size, which forgets all its keys when it is full. */
#ifndef OCTO_BASE_RECENT_KEYS_H
#define OCTO_BASE_RECENT_KEYS_H

#include "base/hash.h"

#include <stdbool.h>

enum { OCTO_RECENT_KEYS = 1000, OCTO_RECENT_KEY_CELLS = 1280 };

/* Only `count` need be zeroed, so a set that is never used costs nothing. */
typedef struct octo_recent_keys {
    size_t count;
    uint64_t cells[OCTO_RECENT_KEY_CELLS];
} octo_recent_keys;

/* Adds a key that is not zero. Returns false if the set holds it already. */
static inline bool octo_remember_key(octo_recent_keys *keys, uint64_t key)
{
    const size_t home = octo_hash(0, key) % OCTO_RECENT_KEY_CELLS;
    size_t cell = home;
    for (; keys->count > 0 && keys->cells[cell] != 0; cell = (cell + 1) % OCTO_RECENT_KEY_CELLS) {
        if (keys->cells[cell] == key) {
            return false;
        }
    }
    if (keys->count == 0 || keys->count == OCTO_RECENT_KEYS) {
        memset(keys->cells, 0, sizeof keys->cells);
        keys->count = 0;
        cell = home;
    }
    keys->cells[cell] = key;
    keys->count++;
    return true;
}

#endif
