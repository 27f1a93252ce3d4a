/* The way in for input, time and cancels. */
#ifndef OCTO_INTERACTION_INPUT_H
#define OCTO_INTERACTION_INPUT_H

#include <octopick/event.h>

/* Carries out the cancels and inputs that callbacks left waiting, and any that those lead to. */
void octo_input_drain(octo_manager *manager);

#endif
