/* One ray against one object. */
#ifndef OCTO_QUERY_OBJECT_RAY_H
#define OCTO_QUERY_OBJECT_RAY_H

#include "query/ray_query.h"
#include "shape/mesh.h"

/* A plain cast sets only the first four fields, and takes its limits from the trace. */
typedef struct octo_object_ray {
    octo_line line; /* the ray in the mesh's space */
    octo_ray_query *query;
    const octo_mesh *mesh;
    octo_slot slot;

    const octo_candidate *candidate;
    float min_distance, max_distance; /* in the world */
    double offset, scale;             /* at t along the line, the world distance is offset + scale * t */
    float local_min, local_limit;
    octo_raw_hit *first; /* if set, only the object's first hit is kept, here */
} octo_object_ray;

static inline void octo_cast_begin(octo_object_ray *cast, octo_ray_query *query, octo_slot slot,
                                   const octo_pick_proxy *proxy)
{
    octo_proxy_ray_to_local(proxy, &query->ray, &cast->line);
    cast->query = query;
    cast->mesh = proxy->mesh;
    cast->slot = slot;
}

static inline bool octo_cast_reaches(const octo_object_ray *cast, float distance)
{
    return distance >= cast->min_distance && distance <= cast->max_distance;
}

/* Sets a contact's point in the world, from its distance before that was rounded. */
static inline void octo_cast_place(const octo_object_ray *cast, double distance, octo_raw_hit *raw)
{
    const octo_ray *ray = &cast->query->ray;
    octo_to_float(octo_add_scaled(octo_to_double(ray->origin), octo_to_double(ray->direction), distance), raw->point);
}

/* Casts at an object of any kind, if the scope admits it. */
void octo_cast_at_object(octo_ray_query *query, octo_slot slot);

/* Passes a contact through the accept step to the trace, and narrows the cast's limit to suit. */
void octo_cast_take(octo_object_ray *cast, const octo_raw_hit *raw);

#endif
