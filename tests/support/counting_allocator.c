#include "support/counting_allocator.h"

#include <stdlib.h>

static void *allocate(size_t size, size_t alignment, void *context)
{
    allocation_counts *counts = context;
    counts->requests++;
    const bool over_limit = counts->byte_limit != 0 && counts->live_bytes + size > counts->byte_limit;
    if (counts->requests == counts->fail_at || over_limit) {
        counts->refused++;
        return NULL;
    }
    void *block = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    counts->live_bytes += block ? size : 0;
    return block;
}

static void release(void *block, size_t size, void *context)
{
    allocation_counts *counts = context;
    counts->live_bytes -= size;
    free(block);
}

octo_allocator counting_allocator(allocation_counts *counts)
{
    return (octo_allocator){.allocate = allocate, .release = release, .context = counts};
}
