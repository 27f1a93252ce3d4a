/* Where a ray meets a triangle or a box, in double precision, and how surely. */
#ifndef TESTS_SUPPORT_ORACLE_CROSSING_H
#define TESTS_SUPPORT_ORACLE_CROSSING_H

#include "support/oracle_object.h"

typedef enum certainty { NEVER, POSSIBLE, SURE } certainty;

typedef struct crossing {
    certainty certainty;
    double nearest, farthest; /* between these lies the distance */
    uint32_t triangle;
    dvec normal;  /* zero where rounding could change it or its side */
    bool is_exit; /* of a solid, whose two crossings have no triangle to tell them apart */
} crossing;

typedef struct oracle_ray {
    const octo_pick_options *options;
    dvec origin, direction, across, up;
    double min_distance, max_distance;
    double margin; /* how far rounding may move the ray, at the object in hand */
} oracle_ray;

/* The options may be NULL. The margin is the caller's to set. */
oracle_ray oracle_aim(const octo_ray *given, const octo_pick_options *options);

/* Weakens a crossing by the ray's limits, the faces and the section planes. */
void oracle_apply_options(const oracle_ray *ray, const oracle_object *object, dvec normal, crossing *found);

crossing oracle_cross_primitive(const oracle_ray *ray, const oracle_object *object, size_t index);

/* A box is hit at the first point of the ray that is in it. */
crossing oracle_cross_box(const oracle_ray *ray, const oracle_object *object);

#endif
