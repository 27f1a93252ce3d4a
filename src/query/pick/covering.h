/* Points and lines that have a drawn size, where they cover a pixel. */
#ifndef OCTO_QUERY_COVERING_H
#define OCTO_QUERY_COVERING_H

#include "query/occlusion/occlusion.h"
#include "query/ray/ray_query.h"

/* Gives a query for the nearest hit each object's nearest point or line that covers the pointer. */
void octo_add_covering_hits(octo_ray_query *query, const octo_screen_query *screen);

/*
 * Finds the first point or line, of at least this priority, that covers a world point's pixel and is clearly in front
 * of it. The cover's pixel distance is from that pixel.
 */
bool octo_find_cover(octo_query_context *context, const octo_screen_query *screen, octo_dvec3 point, int32_t priority,
                     octo_raw_hit *cover);

/*
 * Whether a surface or such a cover hides a point of a candidate, given its priority and any positive depth bias.
 * `radius` is as for octo_is_occluded.
 */
bool octo_is_occluded_or_covered(octo_occlusion_test *test, const octo_candidate *candidate, octo_dvec3 point,
                                 float radius);

#endif
