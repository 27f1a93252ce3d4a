/* The raycaster's second step: one ray against one triangle, with the answer that exact arithmetic gives. */
#ifndef OCTO_NARROWPHASE_TRIANGLE_H
#define OCTO_NARROWPHASE_TRIANGLE_H

#include "geometry/vector.h"
#include "narrowphase/block.h"

typedef struct octo_crossing {
    double along;       /* in lengths of the direction; negative behind the origin */
    double weights[3];  /* barycentric */
    octo_vector normal; /* out of the front face, of any length */
    bool is_back_face;
} octo_crossing;

/* Edges and corners count. A triangle of no area, or one seen exactly edge-on, is missed. */
bool octo_cross_triangle(const float origin[3], const float direction[3], const octo_corners *corners,
                         octo_crossing *crossing);

#endif
