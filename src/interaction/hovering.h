/* Enter, leave, over and out. */
#ifndef OCTO_INTERACTION_HOVERING_H
#define OCTO_INTERACTION_HOVERING_H

#include "interaction/state.h"

/*
 * Makes a living object, or OCTO_NONE, the pointer's target, and sends the events of the change. A change of
 * ancestors counts too. Without memory the pointer hovers nothing for now, and the result is false.
 */
bool octo_hover_move_to(octo_manager *manager, octo_pointer *pointer, octo_object target);

#endif
