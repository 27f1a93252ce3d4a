/* Listens on every object and on the scene, and fails the test when an event breaks a rule that is always true. */
#ifndef TESTS_INTERACTION_REFEREE_H
#define TESTS_INTERACTION_REFEREE_H

#include "support/check.h"

/* Each pointer's id is its number here, whatever its kind. */
enum { REFEREE_POINTERS = 6, REFEREE_BUTTONS = 3 };

typedef struct open_pair {
    bool is_open;
    octo_object target;
} open_pair;

/* What one listener has seen begin and not end. */
typedef struct referee {
    uint64_t seed;
    octo_object object; /* OCTO_NONE for the scene */
    bool wheel_keeps_target;
    open_pair hover[REFEREE_POINTERS];
    open_pair part[REFEREE_POINTERS];
    uint32_t part_number[REFEREE_POINTERS];
    open_pair presses[REFEREE_POINTERS][REFEREE_BUTTONS];
    open_pair capture[REFEREE_POINTERS];
    open_pair drag[REFEREE_POINTERS];
    open_pair drop[REFEREE_POINTERS];
    open_pair pinch[REFEREE_POINTERS];
    octo_event last[REFEREE_POINTERS];
} referee;

void referee_hear(referee *judge, const octo_event *event);

/* Between calls into the manager, its queries must agree with the events. */
void referee_check_queries(const referee *judge, const octo_manager *manager);

void referee_check_all_ended(const referee *judge);

#endif
