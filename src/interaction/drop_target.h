/* Drag enter, drag over, drag leave and drop, which go to the object behind the dragged one. */
#ifndef OCTO_INTERACTION_DROP_TARGET_H
#define OCTO_INTERACTION_DROP_TARGET_H

#include "interaction/state.h"

/* Picks the drop target again, and sends the events for the change. Returns false on failure. */
bool octo_follow_drop_target(octo_manager *manager, octo_pointer *pointer, bool has_moved);

/* These two do nothing if there is no drop target. */
void octo_leave_drop_target(octo_manager *manager, octo_pointer *pointer);
void octo_send_drop(octo_manager *manager, const octo_pointer *pointer);

#endif
