#include "base/top_k.h"

#include "base/strict_math.h"

#include <string.h>

static unsigned char *item_at(const octo_top_k *heap, size_t position)
{
    return (unsigned char *)heap->items + position * heap->item_size;
}

static bool precedes(const octo_top_k *heap, size_t a, size_t b)
{
    return heap->precedes(item_at(heap, a), item_at(heap, b), heap->context);
}

static void swap(const octo_top_k *heap, size_t a, size_t b)
{
    unsigned char scratch[128];
    for (size_t done = 0; done < heap->item_size; done += sizeof scratch) {
        const size_t size = heap->item_size - done < sizeof scratch ? heap->item_size - done : sizeof scratch;
        memcpy(scratch, item_at(heap, a) + done, size);
        memcpy(item_at(heap, a) + done, item_at(heap, b) + done, size);
        memcpy(item_at(heap, b) + done, scratch, size);
    }
}

static void sift_down(const octo_top_k *heap, size_t position, size_t end)
{
    for (size_t child = 2 * position + 1; child < end; child = 2 * position + 1) {
        if (child + 1 < end && precedes(heap, child, child + 1)) {
            child++;
        }
        if (!precedes(heap, position, child)) {
            return;
        }
        swap(heap, position, child);
        position = child;
    }
}

const void *octo_top_k_worst(const octo_top_k *heap)
{
    return heap->count == heap->capacity ? heap->items : NULL;
}

void octo_top_k_push(octo_top_k *heap, const void *item)
{
    if (heap->count == heap->capacity) {
        octo_top_k_improve(heap, 0, item);
        return;
    }
    size_t position = heap->count++;
    memcpy(item_at(heap, position), item, heap->item_size);
    while (position > 0 && precedes(heap, (position - 1) / 2, position)) {
        swap(heap, (position - 1) / 2, position);
        position = (position - 1) / 2;
    }
}

void octo_top_k_improve(octo_top_k *heap, size_t position, const void *item)
{
    if (heap->precedes(item, item_at(heap, position), heap->context)) {
        memcpy(item_at(heap, position), item, heap->item_size);
        sift_down(heap, position, heap->count);
    }
}

void octo_top_k_sort(octo_top_k *heap)
{
    for (size_t end = heap->count; end > 1; end--) {
        swap(heap, 0, end - 1);
        sift_down(heap, 0, end - 1);
    }
}
