/* The part of a pick that is measured in pixels. It runs after octo_ray_query_run. */
#ifndef OCTO_QUERY_NEAR_MISS_H
#define OCTO_QUERY_NEAR_MISS_H

#include "query/ray_query.h"
#include "query/screen_query.h"

/*
 * Adds the lines and points within the options' tolerance and then, if there is no hit, anything within their radius.
 * `screen` is NULL for a bare ray.
 */
void octo_find_near_misses(octo_ray_query *query, const octo_screen_query *screen);

static inline bool octo_may_have_near_misses(const octo_query_context *context)
{
    const octo_spaces *spaces = &context->scene->spaces;
    return ((spaces->world.indexes_in_use | spaces->group_indexes_in_use) & OCTO_LINE_AND_POINT_KINDS) != 0 ||
           context->options->radius > 0 || context->options->at_rest;
}

#endif
