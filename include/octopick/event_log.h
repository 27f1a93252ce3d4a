/** @file
 * Events as lines of text, so that an assertion is one string comparison.
 */
#ifndef OCTOPICK_EVENT_LOG_H
#define OCTOPICK_EVENT_LOG_H

#include <octopick/event.h>

OCTO_BEGIN_DECLARATIONS

/**
 * A record of a manager's events, one a line. A line is the type and the target's name, as in "click Door". Then
 * come, where they apply: what is dragged ("with Key"), the part entered or left ("part 3"), a button other than the
 * left, "cancelled", and a pointer other than mouse 0 ("touch 2"). Empty space is "scene", a dead object "(destroyed)",
 * and a nameless one "#" and its handle.
 */
typedef struct octo_event_log octo_event_log;

/** What to record. */
typedef struct octo_event_log_desc {
    uint32_t only;        /**< Record only these types, each as `1 << type`. 0: all of the edition's. */
    uint32_t except;      /**< Leave out these types, in the same form. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_event_log_desc;

/** Starts recording. */
OCTO_API octo_status octo_event_log_create(octo_manager *manager, const octo_event_log_desc *desc,
                                           octo_event_log **log);

/** Destroys a log, before or after its manager. NULL is allowed. */
OCTO_API void octo_event_log_destroy(octo_event_log *log);

/**
 * Returns the lines since the last call, each ending in a newline, and clears the log. The text is never NULL, and
 * lasts until the next event. If memory ran out meanwhile, it is "(out of memory)" and a newline.
 */
OCTO_API const char *octo_event_log_take(octo_event_log *log);

OCTO_END_DECLARATIONS

#endif
