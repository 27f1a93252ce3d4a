/* The part of a pick that is measured in pixels. It runs after octo_ray_query_run. */
#ifndef OCTO_QUERY_NEAR_MISS_H
#define OCTO_QUERY_NEAR_MISS_H

#include "query/common/screen_query.h"
#include "query/ray/ray_query.h"

/*
 * Adds the lines and points that cover the pointer or are within the options' tolerance, and the objects within their
 * pick margin. Then, if there is no hit, it adds anything within the options' radius. `screen` is NULL for a bare ray.
 */
void octo_find_near_misses(octo_ray_query *query, const octo_screen_query *screen);

static inline bool octo_may_have_near_misses(const octo_query_context *context)
{
    return (octo_indexes_in_use(&context->scene->spaces) & OCTO_NEAR_MISS_KINDS) != 0 || context->options->radius > 0 ||
           context->options->at_rest;
}

#endif
