/* Keeping a pointer's pick, hover, drag threshold and drag up to date. The caller sends the move event. */
#ifndef OCTO_INTERACTION_TRACKING_H
#define OCTO_INTERACTION_TRACKING_H

#include "interaction/state.h"

/* Moves the pointer to an input's position. Returns false on failure; if the pick failed, the pointer has not moved. */
bool octo_track_input(octo_manager *manager, octo_pointer *pointer, const octo_input *input);

/* Brings a stationary pointer up to date. It picks only if something has changed. */
void octo_track_scene(octo_manager *manager, octo_pointer *pointer);

#endif
