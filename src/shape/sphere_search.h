/*
 * A search of one shape for its closest points. Distances are the world's, which a scale or a shear does not keep, so
 * unlike a ray it brings the object's transform along.
 */
#ifndef OCTO_SHAPE_SPHERE_SEARCH_H
#define OCTO_SHAPE_SPHERE_SEARCH_H

#include "geometry/half_space.h"
#include "shape/shape.h"

typedef struct octo_closest {
    octo_dvec3 offset; /* from the sphere's centre, in the world */
    double distance;
    octo_surface_point surface; /* `is_back_face` is not set */
} octo_closest;

struct octo_sphere_search {
    const octo_affine *to_world;
    octo_dvec3 origin; /* the mesh's, from the sphere's centre */
    double radius;
    const octo_plane *section_planes; /* What they cut away is not searched. */
    size_t section_plane_count;
    octo_search_settings *search;
    /* Receives points within the radius, in any order. It may lower the radius, and a negative one ends the search. */
    void (*on_point)(octo_sphere_search *sphere, const octo_closest *point);

    /*
     * The same transform, followed by the rotation about the centre that best lines the mesh's axes up with the
     * world's. A box then stays a box unless it is sheared, and is quick to measure. Indexed by row and column.
     */
    double aligned[3][4];
};

/* Sets the transform, which must outlive the search, and the centre. */
void octo_place_sphere_search(octo_sphere_search *sphere, const octo_affine *to_world, octo_dvec3 centre);

/* Where a point of the mesh's space is, from the sphere's centre. */
static inline octo_dvec3 octo_offset_from_centre(const octo_sphere_search *sphere, octo_dvec3 point)
{
    return octo_add(octo_affine_direction(sphere->to_world, point), sphere->origin);
}

/* The side that a section plane keeps, in the mesh's space. */
static inline octo_half_space octo_kept_half_space(const octo_sphere_search *sphere, size_t plane)
{
    const octo_half_space kept = octo_half_space_from_section(&sphere->section_planes[plane]);
    return octo_half_space_to_local(&kept, sphere->to_world);
}

/* A distance as a best-first traversal's score, which is rounded down, and as its limit, which is rounded up. */
static inline float octo_distance_to_score(double distance)
{
    return distance < FLT_MIN ? 0 : (float)octo_min(distance * (1 - 0x1p-22), FLT_MAX);
}

static inline float octo_distance_to_limit(double distance)
{
    return (float)octo_clamp(distance * (1 + 0x1p-22), -1, FLT_MAX);
}

/* An octo_box_score whose context is the search: the least distance to a box of the mesh's space. */
float octo_score_box_by_distance(const octo_box *box, const void *search);

/*
 * Finds the closest point of what the section planes, and `bound_count` more half-spaces of the mesh's space, keep of a
 * primitive. False if that is not within the radius.
 */
bool octo_closest_on_primitive(const octo_sphere_search *sphere, const octo_shape_primitive *primitive,
                               const octo_half_space *bounds, size_t bound_count, octo_closest *closest);

/* Reports a primitive's closest point, if it is within the radius. */
void octo_report_closest(octo_sphere_search *sphere, const octo_shape_primitive *primitive);

/* A visitor that does so for each primitive. */
octo_primitive_visitor octo_sphere_visitor(octo_sphere_search *sphere);

#endif
