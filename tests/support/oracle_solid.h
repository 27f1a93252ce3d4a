/* Where a ray meets a collider, or the custom block of test_shapes.h. */
#ifndef TESTS_SUPPORT_ORACLE_SOLID_H
#define TESTS_SUPPORT_ORACLE_SOLID_H

#include "support/oracle_crossing.h"

/* The signed distance from a point in the mesh's space, negative inside. */
double solid_distance(const octo_mesh_info *mesh, dvec p);

/* Gives the entry and the exit. */
void oracle_cross_solid(const oracle_ray *ray, const oracle_object *object, crossing found[2]);

#endif
