/* One ray against one capsule or cylinder, centred on the origin with its axis along y. */
#ifndef OCTO_NARROWPHASE_ROUND_SOLID_H
#define OCTO_NARROWPHASE_ROUND_SOLID_H

#include "geometry/dvec3.h"
#include "geometry/line.h"

typedef struct octo_round_solid {
    double radius;
    double half_length; /* of the straight part; a sphere is a capsule without one */
    bool has_flat_ends; /* a cylinder, and not a capsule */
} octo_round_solid;

typedef struct octo_round_hit {
    double along; /* The ray parameter, in lengths of the direction. Negative behind the origin. */
    octo_dvec3 position;
    octo_dvec3 normal; /* It points outwards, and has any length. */
} octo_round_hit;

/* Gives the entry and then the exit. Touching counts as both. */
bool octo_intersect_round_solid(const octo_line *line, const octo_round_solid *solid, octo_round_hit hits[2]);

#endif
