/* Attached behaviors, and the list of those that are awake. */
#ifndef OCTO_INTERACTION_BEHAVIORS_H
#define OCTO_INTERACTION_BEHAVIORS_H

#include "interaction/listener_list.h"

#include <octopick/behavior.h>

#include <stdalign.h>

/* The head or a member of a circular doubly linked list. An unlinked node points to itself. */
typedef struct octo_list_node {
    struct octo_list_node *previous;
    struct octo_list_node *next;
} octo_list_node;

static inline void octo_list_init(octo_list_node *node)
{
    *node = (octo_list_node){node, node};
}

/* One behavior on one object. The `user` of its subscriber points back to it. */
typedef struct octo_attachment {
    octo_subscriber subscriber; /* first, so that freeing it frees the whole */
    octo_list_node awake;
    octo_list_node picking; /* linked if it has an on_pick */
    const octo_behavior_type *type;
    octo_behavior behavior;
    uint32_t drag_buttons;
    float drag_threshold;
    bool takes_pinch;
    bool is_in_on_destroy;
    octo_object drag_moves;
    double woken_at; /* the time of the input that woke it since its last update, or 0 */
    alignas(16) unsigned char state[];
} octo_attachment;

/* Calls on_update for each behavior that is awake now. */
void octo_behaviors_update(octo_manager *manager, float seconds);

/* Ends an interrupted update, and calls on_recover for each behavior whose hook has unwound. */
void octo_behaviors_recover(octo_manager *manager);

#endif
