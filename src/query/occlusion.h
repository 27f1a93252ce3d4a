/* Whether a surface hides a line, a point or a snap from the camera. */
#ifndef OCTO_QUERY_OCCLUSION_H
#define OCTO_QUERY_OCCLUSION_H

#include "query/context.h"
#include "query/screen_query.h"

/* The options with which the triangles of a query's objects block the view. */
octo_pick_options octo_occluder_options(const octo_pick_options *options);

/* Whether triangles that `occluders` admits, of at least this priority, stand between the eye and a point. */
bool octo_is_occluded(octo_query_context *occluders, const octo_screen_query *screen, octo_dvec3 point,
                      int32_t priority);

#endif
