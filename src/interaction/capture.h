/* Got capture and lost capture. A capture takes effect at once, and is announced when no event is in flight. */
#ifndef OCTO_INTERACTION_CAPTURE_H
#define OCTO_INTERACTION_CAPTURE_H

#include "interaction/state.h"

/* Ends the capture that was announced, and announces the present one. Ending one needs no memory. */
void octo_capture_send_change(octo_manager *manager, octo_pointer *pointer);

static inline void octo_capture_announce(octo_manager *manager, octo_pointer *pointer)
{
    if (pointer->capture.object != octo_path_target(&pointer->capture_path)) {
        octo_capture_send_change(manager, pointer);
    }
}

#endif
