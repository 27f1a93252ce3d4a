/* What a manager remembers of a mouse that is polled. */
#ifndef OCTO_INTERACTION_POLLING_H
#define OCTO_INTERACTION_POLLING_H

#include <octopick/input.h>

/* The manager's own pointer will not do: it forgets a button that is still held when its press is cancelled. */
typedef struct octo_polled_mouse {
    float x, y;
    uint32_t window;
    uint32_t buttons; /* that were down */
    uint32_t pressed; /* those of them whose down was fed, and no cancel since */
    bool is_present;  /* its position was fed, and no leave since */
    bool is_unfocused;
    bool is_handled; /* its last move, down or up was */
} octo_polled_mouse;

#endif
