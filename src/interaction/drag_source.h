/* Which objects can be dragged, and by which buttons. */
#ifndef OCTO_INTERACTION_DRAG_SOURCE_H
#define OCTO_INTERACTION_DRAG_SOURCE_H

#include "interaction/state.h"

/* The buttons that drag an object, by its own flag or by a behavior. */
uint32_t octo_drag_buttons(const octo_manager *manager, octo_object object);

/* The innermost object of a path that one of `buttons` drags, or OCTO_NONE. */
octo_object octo_drag_source_in(const octo_manager *manager, const octo_path *path, uint32_t buttons);

/* Whether the dragged object is still there, and still a drag source. */
bool octo_drag_is_valid(const octo_manager *manager, const octo_pointer *pointer);

#endif
