/* One ray against one solid box, for picks at box precision. */
#ifndef OCTO_NARROWPHASE_SOLID_BOX_H
#define OCTO_NARROWPHASE_SOLID_BOX_H

#include "geometry/box.h"

typedef struct octo_box_hit {
    double entry, exit; /* Ray parameters, in lengths of the direction. Negative behind the origin. */
    octo_dvec3 normal;  /* It points out of the face that is entered. */
} octo_box_hit;

/* Touching a face, an edge or a corner counts as a hit. */
bool octo_intersect_box(octo_dvec3 origin, octo_dvec3 direction, const octo_box *box, octo_box_hit *hit);

#endif
