/* Wheel events. In edition 2, a run of them keeps its first target. */
#ifndef OCTO_INTERACTION_WHEEL_H
#define OCTO_INTERACTION_WHEEL_H

#include "interaction/threshold.h"

/* Sends the event for the pointer's latest input, which is a wheel. */
void octo_wheel_send(octo_manager *manager, octo_pointer *pointer);

/* Ends the run if the pointer has passed the threshold since it began. */
static inline void octo_wheel_check_threshold(const octo_manager *manager, octo_pointer *pointer)
{
    if (pointer->wheel.is_set) {
        const float threshold = manager->kinds[pointer->pick.kind].threshold;
        pointer->wheel.is_set = octo_pick_is_within(manager, &pointer->wheel.pick, &pointer->pick, threshold);
    }
}

#endif
