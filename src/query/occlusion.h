/* What snaps and near misses share: looking for things by their distance from the pointer in pixels. */
#ifndef OCTO_QUERY_OCCLUSION_H
#define OCTO_QUERY_OCCLUSION_H

#include "query/iterators.h"
#include "query/screen_query.h"

/* A sight, for boxes in some object's space or the world's. */
typedef struct octo_vantage {
    const octo_screen_query *screen;
    octo_projection projection;
} octo_vantage;

/* An octo_box_score whose context is an octo_vantage. */
float octo_score_by_pixels(const octo_box *box, const void *vantage);

static inline bool octo_is_near_enough(const octo_query_context *context, const octo_projected_point *projected)
{
    return context->options->max_distance == 0 || projected->distance <= context->options->max_distance;
}

/* Whether triangles that `blockers` admits, of at least this priority, stand between the eye and a point. */
bool octo_is_occluded(octo_query_context *occluders, const octo_screen_query *screen, octo_dvec3 point,
                      int32_t priority);

/* The options with which the triangles of a query's objects block the view. */
octo_pick_options octo_occluder_options(const octo_pick_options *options);

#endif
