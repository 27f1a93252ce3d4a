/* Attached behaviors, and the ring of those that are awake. */
#ifndef OCTO_INTERACTION_BEHAVIORS_H
#define OCTO_INTERACTION_BEHAVIORS_H

#include <octopick/behavior.h>

/* The head or a member of a circular list. Alone, it points to itself. */
typedef struct octo_ring {
    struct octo_ring *previous;
    struct octo_ring *next;
} octo_ring;

static inline void octo_ring_init(octo_ring *ring)
{
    *ring = (octo_ring){ring, ring};
}

/* Runs those that are awake now. */
void octo_behaviors_update(octo_manager *manager, float seconds);

/* The buttons that drag an object, by its own flag or by a behavior. */
uint32_t octo_drag_buttons(const octo_manager *manager, octo_object object);

#endif
