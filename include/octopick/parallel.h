/** @file
 * Lending the app's threads to the library, which starts none of its own.
 */
#ifndef OCTOPICK_PARALLEL_H
#define OCTOPICK_PARALLEL_H

#include <octopick/api.h>

OCTO_BEGIN_DECLARATIONS

/** Does part number `index` of the work of a batch or a build. */
typedef void (*octo_task)(size_t index, void *context);

/** Calls `task(index, context)` once for each index below `count`, on any threads, and returns when all have. */
typedef void (*octo_parallel_for)(size_t count, octo_task task, void *context, void *user);

OCTO_END_DECLARATIONS

#endif
