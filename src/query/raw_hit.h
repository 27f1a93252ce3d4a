/* A hit in the making: enough to rank it. The details are worked out only for those that are reported. */
#ifndef OCTO_QUERY_RAW_HIT_H
#define OCTO_QUERY_RAW_HIT_H

#include "query/context.h"

#include <string.h>

/* What decides between two hits, in this order. */
typedef struct octo_rank {
    int32_t priority;
    float distance;
    octo_slot slot; /* by order of creation; OCTO_ROOT_SLOT: there is no hit */
    uint32_t primitive;
} octo_rank;

typedef struct octo_raw_hit {
    octo_rank rank;
    bool is_back_face;
    float pixel_distance;
    float weights[3];
    float point[3];       /* in the world */
    float local_point[3]; /* unset for a box */
    octo_dvec3 normal;    /* any length; zero where there is no face; in the world only for a world box */
} octo_raw_hit;

static inline void octo_set_miss(octo_hit *hit)
{
    static const octo_hit miss = {.distance = INFINITY, .triangle = OCTO_NO_INDEX, .instance = OCTO_NO_INDEX};
    memcpy(hit, &miss, sizeof miss); /* gcc turns an assignment this large into a slow `rep stos`. */
}

bool octo_rank_precedes(const octo_scene *scene, const octo_rank *a, const octo_rank *b);

/* Rounding to 40 bits first gives two triangles the same float for one point, even midway between two floats. */
static inline float octo_round_distance(double distance)
{
    const double shifted = distance * (0x1p13 + 1);
    return (float)(shifted - (shifted - distance));
}

void octo_describe(const octo_candidate *candidate, const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit);

/* The same for a triangle of a plain target, without reading more than the target. */
void octo_describe_plain(const octo_scene *scene, const octo_raw_hit *raw, octo_hit *hit);

/* The one step that every contact passes: faces, empty tiles, alpha and the user's filter. */
bool octo_accept(const octo_query_context *context, const octo_candidate *candidate, const octo_ray *ray,
                 const octo_raw_hit *raw);

#endif
