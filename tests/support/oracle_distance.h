/* Distances from a point by brute force, for the proximity queries. What is hidden or cut away is infinitely far. */
#ifndef TESTS_SUPPORT_ORACLE_DISTANCE_H
#define TESTS_SUPPORT_ORACLE_DISTANCE_H

#include "support/oracle_object.h"

/* As oracle_read, but a custom shape becomes its box. */
bool oracle_read_nearby(octo_scene *scene, octo_object handle, const octo_pick_options *options, oracle_object *object);

double oracle_primitive_distance(const oracle_object *object, size_t index, const octo_pick_options *options,
                                 dvec point);

/* To the surface or the solid box, without caps. For a collider it comes from samples, so it may be too large. */
double oracle_object_distance(const oracle_object *object, const octo_pick_options *options, dvec point);

#endif
