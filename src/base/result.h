/* Passing a failure up to the caller. */
#ifndef OCTO_BASE_RESULT_H
#define OCTO_BASE_RESULT_H

#include "base/strict_math.h"
#include <octopick/status.h>

/* Returns from the calling function if `call` fails. Use it only where nothing has to be undone. */
#define OCTO_TRY(call)                                                                                                 \
    do {                                                                                                               \
        const octo_status tried_status = (call);                                                                       \
        if (tried_status != OCTO_OK) {                                                                                 \
            return tried_status;                                                                                       \
        }                                                                                                              \
    } while (0)

/* For steps that must all be taken, whichever fails. */
static inline octo_status octo_first_failure(octo_status earlier, octo_status later)
{
    return earlier != OCTO_OK ? earlier : later;
}

#endif
