/* What the closest point and the sphere share: the objects near a point, and the closest points of each. */
#ifndef OCTO_QUERY_PROXIMITY_H
#define OCTO_QUERY_PROXIMITY_H

#include "query/common/object_iterator.h"
#include "shape/sphere_search.h"

/* It refers to itself, so it must not be copied. */
typedef struct octo_proximity {
    octo_sphere_search sphere; /* first, so that the shape's callback can find the rest */
    octo_query_context context;
    octo_object_iterator objects;
    octo_candidate candidate;
    octo_affine box_to_world; /* the candidate's transform, or the identity for a world box */
    float centre[3];
    float max_distance;
    bool fills_solids;
    bool may_repeat; /* as for octo_search_primitives */
    /* Receives the points that the options accept, with `is_back_face` set. It may lower the sphere's radius. */
    void (*on_point)(struct octo_proximity *proximity, const octo_closest *point);
} octo_proximity;

/* Checks the arguments, and sets all but the callback. `radius` may be infinite. */
octo_status octo_proximity_open(octo_proximity *proximity, octo_scene *scene, const float centre[3], float radius,
                                const octo_pick_options *options);
void octo_proximity_close(octo_proximity *proximity);

/* A radius that holds every point whose distance rounds to at most the query's own. */
static inline double octo_full_radius(const octo_proximity *proximity)
{
    return proximity->max_distance * (1 + 0x1p-23) + 0x1p-149;
}

/* Moves to the next candidate, roughly near to far. The radii are as the limits of octo_next_candidate. */
bool octo_next_nearby(octo_proximity *proximity, double radius, double prioritised_radius);

/* Passes the candidate's points within `radius` to the callback. */
void octo_search_nearby(octo_proximity *proximity, double radius);

/* The cosine between a point's normal and the way to the centre. 0 if either is missing. */
double octo_facing_cosine(const octo_candidate *candidate, const octo_closest *point);

void octo_describe_closest(const octo_proximity *proximity, const octo_candidate *candidate, const octo_closest *point,
                           octo_hit *hit);

#endif
