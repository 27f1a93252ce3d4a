/* Keeping hover steady on objects that an effect scale moves out from under the pointer, or through it. */
#ifndef OCTO_INTERACTION_RESTING_H
#define OCTO_INTERACTION_RESTING_H

#include "interaction/state.h"

/* Corrects a fresh pick for the pointer's hover. `is_still` says that its ray is the same as at the last pick. */
octo_status octo_resting_correct(octo_manager *manager, octo_pointer *pointer, octo_aim *aim, bool is_still);

/* Call this for each object that the pointer leaves, innermost first. */
void octo_resting_note_leave(const octo_scene *scene, octo_pointer *pointer, octo_object object);

#endif
