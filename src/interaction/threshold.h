/* How far a pointer has moved: in points on a screen, and for a ray pointer in radians. */
#ifndef OCTO_INTERACTION_THRESHOLD_H
#define OCTO_INTERACTION_THRESHOLD_H

#include "interaction/state.h"

/* Whether a pointer has gone no farther than `distance`. */
bool octo_pick_is_within(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to,
                         float distance);

/* Whether the press of a held button has moved too far to click, and far enough to drag. */
bool octo_has_passed_threshold(const octo_manager *manager, const octo_pointer *pointer, octo_button button);

#endif
