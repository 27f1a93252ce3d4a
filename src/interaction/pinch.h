/* Two fingers that are down together. A pinch is made of their left buttons' presses. */
#ifndef OCTO_INTERACTION_PINCH_H
#define OCTO_INTERACTION_PINCH_H

#include "interaction/state.h"

/* If other fingers are down beside this one, none of them clicks or long-presses. */
void octo_pinch_void_clicks(octo_manager *manager, octo_pointer *finger);

/* Pairs a finger that has just gone down with an earlier one, if the two can pinch. It sends no event. */
void octo_pinch_pair(octo_manager *manager, octo_pointer *second);

/* Whether a pair has moved enough to pinch its object, which its first finger does not drag yet. */
bool octo_pinch_awaits_drag(const octo_pointer *first);

/* Starts a pair's pinch when that is due, and reports what has changed. */
void octo_pinch_follow(octo_manager *manager, octo_pointer *first);

/* Ends the pair that a pointer is in, if any, when the presses of `buttons` end. */
void octo_pinch_end(octo_manager *manager, octo_pointer *pointer, uint32_t buttons, bool cancelled);

#endif
