/* Turning one input into the events of its pointer. */
#ifndef OCTO_INTERACTION_INPUT_H
#define OCTO_INTERACTION_INPUT_H

#include <octopick/manager.h>

static inline bool octo_input_has_position(const octo_input *input)
{
    return input->type != OCTO_INPUT_LEAVE && input->type != OCTO_INPUT_CANCEL;
}

/* The input must be valid, and no event may be in flight. Returns whether the input was handled. */
bool octo_input_process(octo_manager *manager, const octo_input *input);

/* Starts the drag that code has asked for, after pressing its object if the GUI had the press. */
void octo_input_serve_drag_request(octo_manager *manager);

#endif
