/* Clicks and double clicks. */
#ifndef OCTO_INTERACTION_CLICK_H
#define OCTO_INTERACTION_CLICK_H

#include "interaction/state.h"

/* Whether a pointer has gone no farther than `distance`, in the threshold's units. */
bool octo_pick_is_within(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to,
                         float distance);

bool octo_is_within_threshold(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to);

/*
 * Sends the click, and any double click, for a press that has just been released within the threshold.
 * `capturer` may be OCTO_NONE.
 */
void octo_click(octo_manager *manager, octo_pointer *pointer, octo_button button, octo_object capturer);

#endif
