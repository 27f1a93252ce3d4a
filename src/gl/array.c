#include "array.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_from_libc(size_t size, size_t alignment, void *context)
{
    (void)alignment; /* Nothing here needs more than malloc gives. */
    (void)context;
    return malloc(size);
}

static void release_to_libc(void *block, size_t size, void *context)
{
    (void)size;
    (void)context;
    free(block);
}

octo_status octo_gl_choose_allocator(const octo_allocator *given, octo_allocator *chosen)
{
    const bool is_given = given && (given->allocate || given->release);
    *chosen = is_given ? *given : (octo_allocator){.allocate = allocate_from_libc, .release = release_to_libc};
    return chosen->allocate && chosen->release ? OCTO_OK : OCTO_ERROR_NULL_ARGUMENT;
}

static char *item_at(const octo_gl_array *array, size_t index)
{
    return (char *)array->items + index * array->item_size;
}

static void release_items(const octo_gl_array *array)
{
    if (array->items) {
        array->allocator->release(array->items, array->capacity * array->item_size, array->allocator->context);
    }
}

octo_status octo_gl_array_reserve(octo_gl_array *array, size_t count)
{
    if (count <= array->capacity) {
        return OCTO_OK;
    }
    const size_t capacity = count > array->capacity * 2 ? count : array->capacity * 2;
    const octo_allocator *allocator = array->allocator;
    void *items = capacity <= SIZE_MAX / 2 / array->item_size
                      ? allocator->allocate(capacity * array->item_size, _Alignof(uint64_t), allocator->context)
                      : NULL;
    if (!items) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    if (array->count > 0) {
        memcpy(items, array->items, array->count * array->item_size);
    }
    release_items(array);
    array->items = items;
    array->capacity = capacity;
    return OCTO_OK;
}

void *octo_gl_array_add(octo_gl_array *array, size_t count)
{
    if (octo_gl_array_reserve(array, array->count + count) != OCTO_OK) {
        return NULL;
    }
    array->count += count;
    return memset(item_at(array, array->count - count), 0, count * array->item_size);
}

void octo_gl_array_remove(octo_gl_array *array, const void *item)
{
    const size_t index = (size_t)((const char *)item - item_at(array, 0)) / array->item_size;
    array->count--;
    memmove(item_at(array, index), item_at(array, index + 1), (array->count - index) * array->item_size);
}

void octo_gl_array_free(octo_gl_array *array)
{
    release_items(array);
    *array = (octo_gl_array){.allocator = array->allocator, .item_size = array->item_size};
}

static uint64_t key_at(const octo_gl_array *table, size_t index)
{
    uint64_t key = 0;
    memcpy(&key, item_at(table, index), sizeof key);
    return key;
}

/* The place of the first item whose key is not less. */
static size_t place_of(const octo_gl_array *table, uint64_t key)
{
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (key_at(table, middle) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void *octo_gl_table_find(const octo_gl_array *table, uint64_t key)
{
    const size_t place = place_of(table, key);
    return place < table->count && key_at(table, place) == key ? item_at(table, place) : NULL;
}

void *octo_gl_table_put(octo_gl_array *table, uint64_t key)
{
    void *found = octo_gl_table_find(table, key);
    const size_t place = place_of(table, key);
    if (found || !octo_gl_array_add(table, 1)) {
        return found;
    }
    char *item = item_at(table, place);
    memmove(item + table->item_size, item, (table->count - 1 - place) * table->item_size);
    memset(item, 0, table->item_size);
    return memcpy(item, &key, sizeof key);
}
