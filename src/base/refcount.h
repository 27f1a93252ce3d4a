/* A reference count that threads may share, since meshes and masks are shared between scenes. */
#ifndef OCTO_BASE_REFCOUNT_H
#define OCTO_BASE_REFCOUNT_H

#include <stdbool.h>

#if defined(_MSC_VER) && !defined(__clang__)
/* MSVC's C has no stdatomic.h without an experimental switch. */
#include <intrin.h>
typedef volatile long octo_refcount;
#define OCTO_FETCH_ADD(count, change) _InterlockedExchangeAdd(count, change)
#else
#include <stdatomic.h>
typedef atomic_long octo_refcount;
#define OCTO_FETCH_ADD(count, change) atomic_fetch_add(count, change)
#endif

static inline void octo_add_reference(octo_refcount *count)
{
    OCTO_FETCH_ADD(count, 1);
}

/* Returns whether that was the last one. */
static inline bool octo_drop_reference(octo_refcount *count)
{
    return OCTO_FETCH_ADD(count, -1) == 1;
}

#endif
