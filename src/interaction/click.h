/* Clicks and double clicks. */
#ifndef OCTO_INTERACTION_CLICK_H
#define OCTO_INTERACTION_CLICK_H

#include "interaction/state.h"

/*
 * Sends the click, and any double click, for a press that has just been released within the threshold.
 * `capturer` may be OCTO_NONE.
 */
void octo_click(octo_manager *manager, octo_pointer *pointer, octo_button button, octo_object capturer);

#endif
