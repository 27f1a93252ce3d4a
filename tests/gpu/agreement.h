/* Holds the GPU's picks to those of rays. */
#ifndef TESTS_GPU_AGREEMENT_H
#define TESTS_GPU_AGREEMENT_H

#include "rig.h"

/*
 * Picks every `step`th pixel of the rig's viewport in one batch. Each hit must equal a ray's through the pixel's
 * centre, field by field, unless an edge passes within 0.02 pixels or two surfaces coincide there. Such pixels must
 * be under 1% of those hit. Returns the number hit.
 */
size_t assert_agrees_with_rays(const rig *on, const octo_pick_options *options, int step);

#endif
