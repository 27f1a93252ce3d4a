/* Holds the GPU's picks to those of rays. */
#ifndef TESTS_GPU_AGREEMENT_H
#define TESTS_GPU_AGREEMENT_H

#include "rig.h"

typedef struct agreement {
    size_t pixels, hits, lines_and_points, excused;
} agreement;

/*
 * Picks every `step`th pixel of the rig's viewport in one batch. Each hit must equal a ray's through the pixel's
 * centre, field by field, unless two surfaces coincide there or an edge passes within 0.02 pixels, and as much again
 * for each 1,000 units from the origin. Adds to `total`.
 */
void compare_with_rays(const rig *on, const octo_pick_options *options, int step, agreement *total);

/* The excused pixels must be under 1% of those hit. */
void assert_few_excused(const agreement *total);

/* Both of the above. Returns the number of pixels hit. */
size_t assert_agrees_with_rays(const rig *on, const octo_pick_options *options, int step);

#endif
