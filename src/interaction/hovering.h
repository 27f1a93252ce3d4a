/* Enter, leave, over and out, and part enter and part leave. */
#ifndef OCTO_INTERACTION_HOVERING_H
#define OCTO_INTERACTION_HOVERING_H

#include "interaction/state.h"

/*
 * Makes a living object, or OCTO_NONE, the pointer's hover target, and sends the events for the change. A change of
 * ancestors counts too. If memory runs out, it returns false and the pointer hovers nothing until its next pick.
 */
bool octo_hover_move_to(octo_manager *manager, octo_pointer *pointer, octo_object target);

#endif
