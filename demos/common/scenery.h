/* Lighting, shapes and textures that several demos use. */
#ifndef DEMOS_COMMON_SCENERY_H
#define DEMOS_COMMON_SCENERY_H

#include "common/renderer.h"

/* Soft light on a dark floor, scaled to what stands there. */
environment scenery_studio(const octo_box *subject);
environment scenery_upright_studio(const octo_box *subject, bool is_z_up);

/* Stands on y = 0 with radius 1 and height 1, and has no base. With a `top_radius` of 0 it is a cone. */
octo_mesh *scenery_prism(uint32_t sides, float top_radius);

/* Has a box from the builder drawn with the octopus on each face. */
void scenery_paint_crate(renderer *painter, octo_mesh *box);

#endif
