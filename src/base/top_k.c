#include "base/top_k.h"

#include <string.h>

static unsigned char *item_at(const octo_top_k *list, size_t position)
{
    return (unsigned char *)list->items + position * list->item_size;
}

static bool precedes(const octo_top_k *list, size_t a, size_t b)
{
    return list->precedes(item_at(list, a), item_at(list, b), list->context);
}

static void swap(const octo_top_k *list, size_t a, size_t b)
{
    unsigned char spare[128];
    for (size_t done = 0; done < list->item_size; done += sizeof spare) {
        const size_t size = list->item_size - done < sizeof spare ? list->item_size - done : sizeof spare;
        memcpy(spare, item_at(list, a) + done, size);
        memcpy(item_at(list, a) + done, item_at(list, b) + done, size);
        memcpy(item_at(list, b) + done, spare, size);
    }
}

static void sink(const octo_top_k *list, size_t position, size_t end)
{
    for (size_t child = 2 * position + 1; child < end; child = 2 * position + 1) {
        if (child + 1 < end && precedes(list, child, child + 1)) {
            child++;
        }
        if (!precedes(list, position, child)) {
            return;
        }
        swap(list, position, child);
        position = child;
    }
}

const void *octo_top_k_worst(const octo_top_k *list)
{
    return list->count == list->capacity ? list->items : NULL;
}

void octo_top_k_push(octo_top_k *list, const void *item)
{
    if (list->count == list->capacity) {
        octo_top_k_improve(list, 0, item);
        return;
    }
    size_t position = list->count++;
    memcpy(item_at(list, position), item, list->item_size);
    while (position > 0 && precedes(list, (position - 1) / 2, position)) {
        swap(list, (position - 1) / 2, position);
        position = (position - 1) / 2;
    }
}

void octo_top_k_improve(octo_top_k *list, size_t position, const void *item)
{
    if (list->precedes(item, item_at(list, position), list->context)) {
        memcpy(item_at(list, position), item, list->item_size);
        sink(list, position, list->count);
    }
}

void octo_top_k_sort(octo_top_k *list)
{
    for (size_t end = list->count; end > 1; end--) {
        swap(list, 0, end - 1);
        sink(list, 0, end - 1);
    }
}
