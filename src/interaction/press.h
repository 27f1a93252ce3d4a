/* Down, up, cancel and long press. */
#ifndef OCTO_INTERACTION_PRESS_H
#define OCTO_INTERACTION_PRESS_H

#include "interaction/state.h"

/* Presses the pointer's target, unless a callback has just destroyed it. */
void octo_press_begin(octo_manager *manager, octo_pointer *pointer, octo_button button);

/* Sends the up, and then the click or the end of the drag. */
void octo_press_end(octo_manager *manager, octo_pointer *pointer, octo_button button);

/* Cancels the held ones among `buttons`, and their drag. */
void octo_presses_cancel(octo_manager *manager, octo_pointer *pointer, uint32_t buttons);

/* Whether the object of every press, and of the drag, is still valid. */
bool octo_presses_are_valid(const octo_manager *manager, const octo_pointer *pointer);

/* Cancels all presses if one is invalid or a callback asked for it, and ends a capture whose object is invalid. */
void octo_presses_cancel_if_invalid(octo_manager *manager, octo_pointer *pointer);

/* Returns the buttons whose presses pass the threshold now, for the first time. */
uint32_t octo_presses_check_threshold(const octo_manager *manager, octo_pointer *pointer);

/* These send the long presses that are due: after an update, and before the input that is being processed. */
void octo_presses_advance_time(octo_manager *manager, octo_pointer *pointer, float seconds);
void octo_presses_advance_to_input(octo_manager *manager, octo_pointer *pointer);

bool octo_presses_are_handled(const octo_pointer *pointer);

#endif
