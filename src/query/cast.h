/* One ray against one object. */
#ifndef OCTO_QUERY_CAST_H
#define OCTO_QUERY_CAST_H

#include "query/trace.h"
#include "scene/mesh.h"

typedef struct octo_cast {
    octo_trace *trace;
    const octo_subject *subject; /* NULL for a plain target in a plain trace */
    const octo_mesh *mesh;
    octo_slot slot;
    float min_distance, max_distance; /* in the world */

    /* The ray in the mesh's space. At t along it, the world distance is offset + scale * t. */
    float origin[3], direction[3];
    double offset, scale;
    float local_min, local_limit;

    octo_contact *first; /* if set, only the object's first hit is kept, here */
} octo_cast;

/* The part of a pick that is compiled once for each instruction set. */
typedef struct octo_kernels {
    /* Casts at each object of an index that the ray may reach within `*limit`, which may shrink meanwhile. */
    void (*walk_objects)(octo_trace *trace, const octo_octree *index, const float *limit);
    /* Hands the raycaster the runs of triangles that the mesh's index finds, or all of them if the scope is linear. */
    void (*cast_mesh)(octo_cast *cast);
} octo_kernels;

const octo_kernels *octo_kernels_for(const octo_scene *scene);

/* The translation comes off first, so that an object far from the world's origin loses no precision. */
static inline void octo_cast_begin(octo_cast *cast, octo_trace *trace, octo_slot slot, const octo_target *target)
{
    const octo_ray *ray = &trace->ray;
    const float x = ray->origin[0] - target->origin[0];
    const float y = ray->origin[1] - target->origin[1];
    const float z = ray->origin[2] - target->origin[2];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = target->inverse[axis];
        cast->origin[axis] = row[0] * x + row[1] * y + row[2] * z;
        cast->direction[axis] = row[0] * ray->direction[0] + row[1] * ray->direction[1] + row[2] * ray->direction[2];
    }
    cast->trace = trace;
    cast->subject = NULL;
    cast->mesh = target->mesh;
    cast->slot = slot;
    cast->offset = 0;
    cast->scale = 1;
    cast->min_distance = cast->local_min = ray->min_distance;
    cast->max_distance = cast->local_limit = trace->limit;
    cast->first = NULL;
}

/* Casts at an object of any kind, if the scope admits it. */
void octo_cast_at(octo_trace *trace, octo_slot slot);

/* Settles the lanes of a block that got through the sieve, and narrows the cast's limit to what it has hit. */
void octo_cast_settle(octo_cast *cast, const octo_block *block, unsigned lanes);

#endif
