/*
 * Hover hysteresis. An effect scale can move a hovered object out from under the pointer, which would make the hover
 * flicker. These rules prevent that by also picking the object at rest, without its effect scale.
 */
#ifndef OCTO_INTERACTION_HYSTERESIS_H
#define OCTO_INTERACTION_HYSTERESIS_H

#include "interaction/state.h"

/* Corrects a new pick for the pointer's hover. `is_still` says that its ray is the same as at the last pick. */
octo_status octo_hysteresis_apply(octo_manager *manager, octo_pointer *pointer, octo_pointer_pick *pick, bool is_still);

/* Call this for each object that the pointer leaves, innermost first. */
void octo_hysteresis_note_leave(const octo_scene *scene, octo_pointer *pointer, octo_object object);

#endif
