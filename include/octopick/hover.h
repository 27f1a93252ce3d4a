/** @file
 * The hover behavior: an object grows and glows while any pointer is on it or a descendant.
 */
#ifndef OCTOPICK_HOVER_H
#define OCTOPICK_HOVER_H

#include <octopick/event.h>

OCTO_BEGIN_DECLARATIONS

/** How an object responds to hover. */
typedef struct octo_hover_desc {
    float scale;          /**< The effect scale that it eases to. Not negative. 0: 1.5. */
    float glow[3];        /**< Red, green and blue. All 0: 0.2, 0.5, 1. */
    float glow_intensity; /**< Multiplies `glow`. 0: 2. */
    bool no_glow;         /**< It only changes size. */
    float rate;           /**< The easing rate: an update closes `1 - exp(-rate * seconds)` of the gap. 0: 15. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_hover_desc;

/** Attaches the behavior. It works at once if the object is under a pointer. */
OCTO_API octo_status octo_hover_attach(octo_manager *manager, octo_object object, const octo_hover_desc *desc);

/** Detaches the behavior, and resets the effect scale. */
OCTO_API octo_status octo_hover_detach(octo_manager *manager, octo_object object);

/**
 * Returns how far the object's own behavior has eased, from exactly 0 to exactly 1. It is 0 for an object without the
 * behavior.
 */
OCTO_API float octo_hover_amount(const octo_manager *manager, octo_object object);

/**
 * Gives the light for a renderer to add to an object: colour times intensity times amount. Each channel is the greatest
 * among the behaviors on the object and its ancestors. With no behavior among them it is black.
 */
OCTO_API octo_status octo_hover_get_glow(const octo_manager *manager, octo_object object, float glow[3]);

OCTO_END_DECLARATIONS

#endif
