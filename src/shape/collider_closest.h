/* The closest point of a sphere, capsule or cylinder under any affine transform. */
#ifndef OCTO_SHAPE_COLLIDER_CLOSEST_H
#define OCTO_SHAPE_COLLIDER_CLOSEST_H

#include "narrowphase/round_solid.h"
#include "shape/shape.h"

/* Reports the exact point. If a section plane cuts that away, it reports those of fine facets instead. */
void octo_find_closest_on_round_solid(const octo_round_solid *solid, octo_sphere_search *sphere);

#endif
