/* Clicks and double clicks. */
#ifndef OCTO_INTERACTION_CLICK_H
#define OCTO_INTERACTION_CLICK_H

#include "interaction/state.h"

/* The relative tolerance of a time limit. Fifty floats of 0.01 add up to less than 0.5, and five of 0.1 to more. */
#define OCTO_TIMER_SLACK 1e-6

bool octo_is_within_threshold(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to);

/* Sends the click, and any double click, for a press that has just been released within the threshold. */
void octo_click(octo_manager *manager, octo_pointer *pointer, octo_button button);

#endif
