/* The closest point for a pointer that touches objects, such as a hand in VR. */
#ifndef OCTO_QUERY_CLOSEST_POINT_H
#define OCTO_QUERY_CLOSEST_POINT_H

#include <octopick/hit.h>

/*
 * As octo_closest_point within `radius`, but hits rank as along a ray: by priority, and then by distance less the depth
 * bias. `fills_solids` is as in octo_sphere_query.
 */
octo_status octo_find_touched(octo_scene *scene, const float point[3], float radius, bool fills_solids,
                              const octo_pick_options *options, octo_hit *hit);

#endif
