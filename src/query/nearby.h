/* What snaps and near misses share: looking for things by their distance from the pointer in pixels. */
#ifndef OCTO_QUERY_NEARBY_H
#define OCTO_QUERY_NEARBY_H

#include "query/sight.h"
#include "query/survey.h"

/* A sight, for boxes in some object's space or the world's. */
typedef struct octo_vantage {
    const octo_sight *sight;
    octo_lens lens;
} octo_vantage;

/* An octo_rate_box whose context is an octo_vantage. */
float octo_rate_by_pixels(const octo_box *box, const void *vantage);

static inline bool octo_is_near_enough(const octo_scope *scope, const octo_glimpse *glimpse)
{
    return scope->options->max_distance == 0 || glimpse->distance <= scope->options->max_distance;
}

/* Whether triangles that `blockers` admits, of at least this priority, stand between the eye and a point. */
bool octo_is_occluded(octo_scope *blockers, const octo_sight *sight, octo_vector point, int32_t priority);

/* The options with which the triangles of a query's objects block the view. */
octo_pick_options octo_blocker_options(const octo_pick_options *options);

#endif
