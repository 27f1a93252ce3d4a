#include "base/top_k.h"

#include "base/hash.h"

#include <string.h>

#define END_OF_CHAIN UINT32_MAX

/* Items stay in their places until they are sorted. The spare bytes of place i hold element i of four arrays. */
typedef enum link_array {
    HEAP,           /* the places, as a heap with the worst item first; only once the list is full */
    INDEX_IN_HEAP,  /* its inverse */
    FIRST_IN_CHAIN, /* by bucket */
    NEXT_IN_CHAIN
} link_array;

static unsigned char *item_at(const octo_top_k *list, size_t place)
{
    return (unsigned char *)list->items + place * list->ops->item_size;
}

static unsigned char *link_at(const octo_top_k *list, link_array array, size_t index)
{
    return item_at(list, index + 1) - OCTO_TOP_K_SPARE_BYTES + array * sizeof(uint32_t);
}

static size_t read_link(const unsigned char *link)
{
    uint32_t value = 0;
    memcpy(&value, link, sizeof value);
    return value;
}

static void write_link(unsigned char *link, size_t value)
{
    const uint32_t narrow = (uint32_t)value;
    memcpy(link, &narrow, sizeof narrow);
}

static void copy_in(const octo_top_k *list, size_t place, const void *item)
{
    memcpy(item_at(list, place), item, list->ops->item_size - OCTO_TOP_K_SPARE_BYTES);
}

static bool precedes(const octo_top_k *list, size_t a, size_t b)
{
    return list->ops->precedes(item_at(list, a), item_at(list, b), list->context);
}

static size_t place_in_heap(const octo_top_k *list, size_t index)
{
    return read_link(link_at(list, HEAP, index));
}

static void put_in_heap(const octo_top_k *list, size_t index, size_t place)
{
    write_link(link_at(list, HEAP, index), place);
    write_link(link_at(list, INDEX_IN_HEAP, place), index);
}

/* Puts a place into the heap, at an index or below it. */
static void sift_down(const octo_top_k *list, size_t index, size_t place)
{
    for (size_t child = 2 * index + 1; child < list->count; child = 2 * index + 1) {
        if (child + 1 < list->count && precedes(list, place_in_heap(list, child), place_in_heap(list, child + 1))) {
            child++;
        }
        if (!precedes(list, place, place_in_heap(list, child))) {
            break;
        }
        put_in_heap(list, index, place_in_heap(list, child));
        index = child;
    }
    put_in_heap(list, index, place);
}

static unsigned char *chain_of(const octo_top_k *list, const void *item)
{
    const uint64_t hash = list->bucket_count > 1 ? list->ops->hash(item, list->context) : 0;
    return link_at(list, FIRST_IN_CHAIN, (size_t)(hash & (list->bucket_count - 1)));
}

static void add_to_chain(const octo_top_k *list, size_t place)
{
    unsigned char *first = chain_of(list, item_at(list, place));
    write_link(link_at(list, NEXT_IN_CHAIN, place), read_link(first));
    write_link(first, place);
}

static void remove_from_chain(const octo_top_k *list, size_t place)
{
    unsigned char *link = chain_of(list, item_at(list, place));
    while (read_link(link) != place) {
        link = link_at(list, NEXT_IN_CHAIN, read_link(link));
    }
    write_link(link, read_link(link_at(list, NEXT_IN_CHAIN, place)));
}

static void rehash(octo_top_k *list)
{
    list->bucket_count = list->count;
    for (size_t bucket = 0; bucket < list->bucket_count; bucket++) {
        write_link(link_at(list, FIRST_IN_CHAIN, bucket), END_OF_CHAIN);
    }
    for (size_t place = 0; place < list->count; place++) {
        add_to_chain(list, place);
    }
}

octo_top_k octo_top_k_make(const octo_top_k_ops *ops, const void *context, void *items, size_t capacity)
{
    return (octo_top_k){ops, context, items, capacity < END_OF_CHAIN ? capacity : END_OF_CHAIN, 0, 0};
}

const void *octo_top_k_worst(const octo_top_k *list)
{
    return list->count == list->capacity ? item_at(list, place_in_heap(list, 0)) : NULL;
}

bool octo_top_k_merge(octo_top_k *list, const void *item)
{
    size_t place = list->count > 0 ? read_link(chain_of(list, item)) : END_OF_CHAIN;
    while (place != END_OF_CHAIN && !list->ops->is_duplicate(item_at(list, place), item, list->context)) {
        place = read_link(link_at(list, NEXT_IN_CHAIN, place));
    }
    if (place != END_OF_CHAIN && list->ops->precedes(item, item_at(list, place), list->context)) {
        copy_in(list, place, item);
        if (list->count == list->capacity) {
            sift_down(list, read_link(link_at(list, INDEX_IN_HEAP, place)), place);
        }
    }
    return place != END_OF_CHAIN;
}

static void append(octo_top_k *list, const void *item)
{
    copy_in(list, list->count++, item);
    if (list->count >= 2 * list->bucket_count) {
        rehash(list);
    } else {
        add_to_chain(list, list->count - 1);
    }
    for (size_t place = list->count == list->capacity ? list->count : 0; place-- > 0;) {
        sift_down(list, place, place);
    }
}

void octo_top_k_push(octo_top_k *list, const void *item)
{
    const void *worst = octo_top_k_worst(list);
    if (!worst) {
        append(list, item);
    } else if (list->ops->precedes(item, worst, list->context)) {
        const size_t place = place_in_heap(list, 0);
        remove_from_chain(list, place);
        copy_in(list, place, item);
        add_to_chain(list, place);
        sift_down(list, 0, place);
    }
}

static void swap(const octo_top_k *list, size_t a, size_t b)
{
    unsigned char *first = item_at(list, a);
    unsigned char *second = item_at(list, b);
    const size_t size = a == b ? 0 : list->ops->item_size - OCTO_TOP_K_SPARE_BYTES;
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, first + done, sizeof word);
        memcpy(first + done, second + done, sizeof word);
        memcpy(second + done, &word, sizeof word);
    }
}

typedef struct range {
    size_t begin, end;
} range;

/* Hoare's partition, about a pseudorandom pivot so that no usual order is slow. Returns where the pivot ends up. */
static size_t partition(const octo_top_k *list, range part)
{
    swap(list, part.begin,
         part.begin + (size_t)(octo_hash(octo_hash(0, part.begin), part.end) % (part.end - part.begin)));
    size_t low = part.begin + 1;
    size_t high = part.end - 1;
    for (;;) {
        while (low <= high && precedes(list, low, part.begin)) {
            low++;
        }
        while (low <= high && precedes(list, part.begin, high)) {
            high--;
        }
        if (low >= high) {
            swap(list, part.begin, high);
            return high;
        }
        swap(list, low++, high--);
    }
}

/* Quicksort. The larger part waits, so no more than 32 ever do. */
void octo_top_k_sort(octo_top_k *list)
{
    range waiting[33];
    waiting[0] = (range){0, list->count};
    for (size_t count = 1; count > 0;) {
        for (range part = waiting[--count]; part.end - part.begin > 1;) {
            const size_t pivot = partition(list, part);
            const range sides[2] = {{part.begin, pivot}, {pivot + 1, part.end}};
            const bool is_second_smaller = part.end - pivot <= pivot - part.begin;
            waiting[count++] = sides[!is_second_smaller];
            part = sides[is_second_smaller];
        }
    }
    for (size_t place = 0; place < list->count; place++) {
        memset(link_at(list, HEAP, place), 0, OCTO_TOP_K_SPARE_BYTES);
    }
}
