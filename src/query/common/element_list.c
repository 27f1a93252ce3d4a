#include "query/common/element_list.h"

#include "query/common/results.h"

octo_status octo_element_list_begin(octo_element_list *list, octo_element_kind kind, octo_element_id *elements,
                                    size_t capacity, size_t *count)
{
    list->kind = kind;
    list->elements = elements;
    list->capacity = capacity;
    list->count = list->first_hashed = list->overflow.count = 0;
    list->hashed_count = list->bucket_count = 0;
    list->has_cache = false;
    OCTO_TRY(octo_start_results(elements, capacity, count));
    return (unsigned)kind <= OCTO_ELEMENT_VERTEX ? OCTO_OK : OCTO_ERROR_UNKNOWN_ENUM;
}

/*
 * The table numbers its elements from 1. The low half of an element's `reserved` is the next in its chain, and the high
 * half is the first in the bucket that it holds.
 */
static octo_element_id *hashed_element(const octo_element_list *list, uint32_t number)
{
    return &list->elements[list->first_hashed + number - 1];
}

static uint64_t *element_bucket(const octo_element_list *list, uint64_t key)
{
    /* Neighbouring numbers get neighbouring buckets, which saves most of the cache misses. */
    const uint32_t hash = (uint32_t)(octo_hash(0, key / 32) + key % 32);
    return hashed_element(list, 1 + (hash & (list->bucket_count - 1)))->reserved;
}

static void link_element(const octo_element_list *list, uint32_t number)
{
    octo_element_id *element = hashed_element(list, number);
    uint64_t *bucket = element_bucket(list, octo_element_key(element));
    element->reserved[0] |= *bucket >> 32;
    *bucket = (uint64_t)number << 32 | (uint32_t)*bucket;
}

static void unlink_elements(const octo_element_list *list)
{
    for (uint32_t number = 1; number <= list->hashed_count; number++) {
        hashed_element(list, number)->reserved[0] = 0;
    }
}

static bool is_element_listed(const octo_element_list *list, uint64_t key)
{
    uint32_t number = list->hashed_count > 0 ? (uint32_t)(*element_bucket(list, key) >> 32) : 0;
    while (number != 0 && octo_element_key(hashed_element(list, number)) != key) {
        number = (uint32_t)hashed_element(list, number)->reserved[0];
    }
    return number != 0;
}

/* Returns whether it was there already. */
static bool cache_element_key(octo_element_list *list, uint64_t key)
{
    if (!list->has_cache) {
        memset(list->cache, 0, sizeof list->cache);
        list->has_cache = true;
    }
    uint64_t *entry = &list->cache[key * 0x9e3779b97f4a7c15u >> 56];
    const bool was_there = *entry == key;
    *entry = key;
    return was_there;
}

void octo_list_distinct(octo_element_list *list, octo_element_id element)
{
    const uint64_t key = octo_element_key(&element);
    if (cache_element_key(list, key) || is_element_listed(list, key)) {
        return;
    }
    if (list->count >= list->capacity) {
        list->count += octo_remember_key(&list->overflow, key);
        return;
    }
    list->first_hashed = list->count - list->hashed_count;
    octo_list_element(list, element);
    uint32_t first_to_link = ++list->hashed_count;
    if (list->hashed_count >= 2 * list->bucket_count) {
        list->bucket_count = list->hashed_count;
        unlink_elements(list);
        first_to_link = 1;
    }
    for (uint32_t number = first_to_link; number <= list->hashed_count; number++) {
        link_element(list, number);
    }
}

void octo_end_distinct(octo_element_list *list)
{
    unlink_elements(list);
    list->hashed_count = list->bucket_count = 0;
    list->has_cache = false;
}
