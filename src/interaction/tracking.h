/* All that a move does but the move event: the pick, hover, the threshold, and the drag. */
#ifndef OCTO_INTERACTION_TRACKING_H
#define OCTO_INTERACTION_TRACKING_H

#include "interaction/state.h"

/* Takes the pointer to an input's position. False if something failed; if the pick did, the pointer stays put. */
bool octo_track_input(octo_manager *manager, octo_pointer *pointer, const octo_input *input);

/* Brings a pointer that lies still up to date. It picks only if something has changed. */
void octo_track_scene(octo_manager *manager, octo_pointer *pointer);

#endif
