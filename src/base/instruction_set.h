/* The choice of vector instructions at run time. */
#ifndef OCTO_BASE_INSTRUCTION_SET_H
#define OCTO_BASE_INSTRUCTION_SET_H

#include <octopick/scene.h>

/* Turns a request into a set that can be used, never OCTO_INSTRUCTIONS_BEST. */
octo_status octo_choose_instruction_set(octo_instruction_set wanted, octo_instruction_set *chosen);

#endif
