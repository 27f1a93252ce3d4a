/** @file
 * What every public header needs, and the conventions that they share.
 *
 * - A struct that the caller fills starts zeroed, and a field that is wholly zero means its default.
 *   A NULL desc or options means all defaults. Any other pointer is required unless its comment says so.
 * - A struct that may grow ends in `reserved`, from which later releases take their new fields. Leave it zero, and
 *   never name it, since its type and length change.
 * - A call that returns an error has changed nothing, unless it sends events. If memory or a picker fails part of the
 *   way through a feed, an update, a cancel or a driver's gesture, the events that were sent until then stand.
 * - The library never prints or aborts.
 * - To unwind is to leave a callback by longjmp or a C++ exception. Each callback's comment says whether it may.
 * - Matrices are column-major, quaternions are x, y, z, w, angles are radians and time is seconds.
 * - Screen positions are continuous framebuffer pixels from the top left corner, with y down.
 */
#ifndef OCTOPICK_API_H
#define OCTOPICK_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Marks a function that the libraries export. */
#if defined(_WIN32) && defined(OCTO_EXPORT_DLL)
#define OCTO_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define OCTO_API __attribute__((visibility("default")))
#else
#define OCTO_API
#endif

/** @cond */
#ifdef __cplusplus
#define OCTO_BEGIN_DECLARATIONS extern "C" {
#define OCTO_END_DECLARATIONS }
#else
#define OCTO_BEGIN_DECLARATIONS
#define OCTO_END_DECLARATIONS
#endif
/** @endcond */

#define OCTO_VERSION_MAJOR 1 /**< Changes only if a released program would break. */
#define OCTO_VERSION_MINOR 1 /**< Changes when something is added. */
#define OCTO_VERSION_PATCH 0 /**< Changes with fixes. */

/** Marks a triangle, vertex, instance or cell index that does not apply. */
#define OCTO_NO_INDEX UINT32_MAX

OCTO_BEGIN_DECLARATIONS

/**
 * Returns the version of the library that is running, as `major * 1000000 + minor * 1000 + patch`. With a shared
 * library, it may be later than that of the headers.
 */
OCTO_API uint32_t octo_version(void);

OCTO_END_DECLARATIONS

#endif
