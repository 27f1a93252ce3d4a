/* An allocator that keeps accounts, and fails on demand. */
#ifndef TESTS_SUPPORT_COUNTING_ALLOCATOR_H
#define TESTS_SUPPORT_COUNTING_ALLOCATOR_H

#include <octopick/allocator.h>

typedef struct allocation_counts {
    size_t requests;   /* so far, refused ones included */
    size_t refused;    /* so far */
    size_t live_bytes; /* allocated and not yet released */
    size_t fail_at;    /* the request, counted from 1, that is refused; 0: none */
    size_t byte_limit; /* requests that would take live_bytes past this are refused; 0: none */
} allocation_counts;

octo_allocator counting_allocator(allocation_counts *counts);

#endif
