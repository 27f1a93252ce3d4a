/* Deferred destruction, for anything that runs user callbacks: a callback may destroy the thing that called it. */
#ifndef OCTO_BASE_DESTROY_GUARD_H
#define OCTO_BASE_DESTROY_GUARD_H

#include <stdbool.h>
#include <stddef.h>

/* It starts zeroed. */
typedef struct octo_destroy_guard {
    size_t holds;
    bool is_destroy_pending;
} octo_destroy_guard;

/* Keeps the owner alive until the matching octo_guard_release. Holds nest. */
static inline void octo_guard_hold(octo_destroy_guard *guard)
{
    guard->holds++;
}

/*
 * Returns true if the caller must now free the owner. The guard then stays held for ever, so hooks that run during
 * the teardown cannot start a second one.
 */
static inline bool octo_guard_release(octo_destroy_guard *guard)
{
    const bool must_free = guard->holds == 1 && guard->is_destroy_pending;
    guard->holds -= !must_free;
    return must_free;
}

/* For after a callback has unwound past every holder. The caller takes over their holds, as a single one. */
static inline void octo_guard_take_over(octo_destroy_guard *guard)
{
    guard->holds = 1;
}

/* Returns true if the caller must now free the owner. Otherwise the last octo_guard_release says so. */
static inline bool octo_guard_request_destroy(octo_destroy_guard *guard)
{
    guard->is_destroy_pending = true;
    octo_guard_hold(guard);
    return octo_guard_release(guard);
}

#endif
