/* The part of a pick that is measured in pixels. It follows octo_trace_run. A bare ray has no sight. */
#ifndef OCTO_QUERY_NEAR_MISS_H
#define OCTO_QUERY_NEAR_MISS_H

#include "query/sight.h"
#include "query/trace.h"

/* Adds the lines and points within the options' tolerance and then, if there is no hit, anything within their radius.
 */
void octo_trace_near_misses(octo_trace *trace, const octo_sight *sight);

static inline bool octo_may_have_near_misses(const octo_scope *scope)
{
    return (scope->scene->indexes_in_use & 1u << OCTO_INDEX_THIN) != 0 || scope->options->radius > 0 ||
           scope->options->at_rest;
}

#endif
