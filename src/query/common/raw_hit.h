/* A raw hit holds enough to rank and accept it. Only those that are reported are built into an octo_hit. */
#ifndef OCTO_QUERY_RAW_HIT_H
#define OCTO_QUERY_RAW_HIT_H

#include "geometry/dray.h"
#include "query/common/candidate.h"

#include <string.h>

/* What decides between two hits, in this order. */
typedef struct octo_rank {
    int32_t priority;
    float distance; /* less the depth bias */
    double depth;   /* from octo_tie_depth */
    octo_slot slot; /* compared by order of creation; OCTO_ROOT_SLOT: there is no hit */
    uint32_t primitive;
} octo_rank;

typedef struct octo_raw_hit {
    octo_rank rank;
    float distance, pixel_distance;
    float point[3]; /* in the world */
    /* On a box there is only a normal, and that of a world box is in the world. */
    octo_surface_point surface;
} octo_raw_hit;

static inline void octo_set_miss(octo_hit *hit)
{
    static const octo_hit miss = {
        .distance = INFINITY, .triangle = OCTO_NO_INDEX, .instance = OCTO_NO_INDEX, .part = OCTO_NO_INDEX};
    memcpy(hit, &miss, sizeof miss); /* gcc turns an assignment this large into a slow `rep stos`. */
}

bool octo_rank_precedes(const octo_scene *scene, const octo_rank *a, const octo_rank *b);

/*
 * An orthographic camera measures distances from its near plane, which may be so far off that floats cannot tell them
 * apart. The points themselves then decide. `orthographic` is NULL for any other ray.
 */
static inline double octo_tie_depth(const octo_dray *orthographic, const float point[3])
{
    return orthographic ? octo_dot(octo_to_double(point), orthographic->direction) : 0;
}

/* Rounds to 40 bits, so that two triangles give the same value for one point. */
static inline double octo_drop_noise(double value)
{
    const double shifted = value * (0x1p13 + 1);
    return shifted - (shifted - value);
}

/* Without the noise, equal distances round to the same float even midway between two. */
static inline float octo_round_distance(double distance)
{
    return (float)octo_min(octo_drop_noise(distance), FLT_MAX);
}

/* The rank of a hit with this true distance, but for its slot and primitive. */
octo_rank octo_rank_hit(const octo_object_data *data, const octo_dray *orthographic, const float point[3],
                        float distance);

/* An exact hit. `orthographic` is as for octo_tie_depth. */
octo_raw_hit octo_make_raw_hit(const octo_candidate *candidate, const octo_dray *orthographic, octo_dvec3 point,
                               float distance, const octo_surface_point *surface);

/*
 * The only builder of hits. It leaves `instance` to its callers, and takes the object from the rank and the proxy.
 * `world` may be NULL for a hit on the triangles of a well-conditioned object.
 */
void octo_build_hit(const octo_pick_proxy *proxy, const octo_affine *world, octo_precision precision,
                    const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit);

/* The same, for a candidate. */
void octo_describe_hit(const octo_candidate *candidate, const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit);

/* The test that every hit off the fast path must pass: faces, holes, alpha and the user's filter. */
bool octo_accept_hit(const octo_query_context *context, const octo_candidate *candidate, const octo_ray *ray,
                     const octo_raw_hit *raw);

#endif
