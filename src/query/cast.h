/* One ray against one object. */
#ifndef OCTO_QUERY_CAST_H
#define OCTO_QUERY_CAST_H

#include "query/trace.h"
#include "scene/mesh.h"

/* A plain cast sets only the first four fields, and takes its limits from the trace. */
typedef struct octo_cast {
    octo_line line; /* the ray in the mesh's space */
    octo_trace *trace;
    const octo_mesh *mesh;
    octo_slot slot;

    const octo_subject *subject;
    float min_distance, max_distance; /* in the world */
    double offset, scale;             /* at t along the line, the world distance is offset + scale * t */
    float local_min, local_limit;
    octo_contact *first; /* if set, only the object's first hit is kept, here */
} octo_cast;

static inline void octo_cast_begin(octo_cast *cast, octo_trace *trace, octo_slot slot, const octo_target *target)
{
    octo_target_localize(target, &trace->ray, &cast->line);
    cast->trace = trace;
    cast->mesh = target->mesh;
    cast->slot = slot;
}

static inline bool octo_cast_reaches(const octo_cast *cast, float distance)
{
    return distance >= cast->min_distance && distance <= cast->max_distance;
}

/* Sets a contact's point in the world, from its distance before that was rounded. */
static inline void octo_cast_place(const octo_cast *cast, double distance, octo_contact *contact)
{
    const octo_ray *ray = &cast->trace->ray;
    octo_narrow(octo_advance(octo_widen(ray->origin), octo_widen(ray->direction), distance), contact->point);
}

/* Casts at an object of any kind, if the scope admits it. */
void octo_cast_at(octo_trace *trace, octo_slot slot);

/* Passes a contact through the accept step to the trace, and narrows the cast's limit to suit. */
void octo_cast_take(octo_cast *cast, const octo_contact *contact);

#endif
