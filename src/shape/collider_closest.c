/*
 * In the world, the surface is made of an elliptic tube, and of two half ellipsoids or two elliptic discs. The closest
 * point is a local minimum on the whole figure that one of those is part of, or else on a rim. Each such minimum is
 * moved onto the surface, which leaves the right one where it is, and the nearest wins.
 */
#include "shape/collider_closest.h"

#include "geometry/nearest.h"
#include "shape/collider_facets.h"
#include "shape/sphere_search.h"

/* In radii. From near the centre every facet has to be tested, so finer ones would cost too much. */
#define CUT_COLLIDER_TOLERANCE 4e-5

typedef struct round_solid_search {
    const octo_round_solid *solid;
    const octo_sphere_search *sphere;
    octo_dvec3 axis; /* the y axis, in the world */
    octo_dvec3 position;
    octo_closest closest;
} round_solid_search;

static void keep_closer_position(round_solid_search *search, octo_dvec3 position, octo_dvec3 normal)
{
    const octo_dvec3 offset = octo_offset_from_centre(search->sphere, position);
    const double distance = octo_length(offset);
    if (distance < search->closest.distance) {
        search->position = position;
        search->closest = (octo_closest){offset, distance, {.primitive = OCTO_NO_INDEX, .normal = normal}};
    }
}

/* The image of the solid's circle, or with three axes of its sphere. */
static octo_ellipsoid ellipsoid_in_world(const round_solid_search *search, unsigned axis_count)
{
    octo_ellipsoid ellipsoid = {.axis_count = axis_count, .sources = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}};
    for (unsigned i = 0; i < axis_count; i++) {
        ellipsoid.axes[i] =
            octo_affine_direction(search->sphere->to_world, octo_scale(ellipsoid.sources[i], search->solid->radius));
    }
    return ellipsoid;
}

/* How many times `axis` goes into `v`, by least squares. */
static double multiple_of_axis(octo_dvec3 v, octo_dvec3 axis)
{
    const double square = octo_dot(axis, axis);
    return square > DBL_MIN ? octo_dot(v, axis) / square : 0;
}

/* Seen along its axis, the tube is an ellipse. */
static void search_tube(round_solid_search *search)
{
    octo_ellipsoid section = ellipsoid_in_world(search, 2);
    for (int i = 0; i < 2; i++) {
        section.axes[i] =
            octo_add_scaled(section.axes[i], search->axis, -multiple_of_axis(section.axes[i], search->axis));
    }
    octo_find_principal_axes(&section);
    octo_dvec3 normals[2];
    octo_nearest_on_ellipsoid(&section, search->sphere->origin, normals);
    for (int i = 0; i < 2; i++) {
        octo_dvec3 position = octo_scale(normals[i], search->solid->radius);
        const double height = -multiple_of_axis(octo_offset_from_centre(search->sphere, position), search->axis);
        position.y = octo_clamp(height, -search->solid->half_length, search->solid->half_length);
        keep_closer_position(search, position, normals[i]);
    }
}

static void search_disc(round_solid_search *search, const octo_ellipsoid *rim, octo_dvec3 centre, double side)
{
    octo_dvec3 foot = {0};
    for (int i = 0; i < 2; i++) {
        foot = octo_add_scaled(foot, rim->sources[i], octo_clamp(-multiple_of_axis(centre, rim->axes[i]), -2, 2));
    }
    if (octo_dot(foot, foot) <= 1) {
        foot = octo_scale(foot, search->solid->radius);
        foot.y = side * search->solid->half_length;
        keep_closer_position(search, foot, (octo_dvec3){0, side, 0});
    }
}

/* `side` is 1 for the top and -1 for the bottom. `figure` is a cylinder's rim, or else the whole ellipsoid. */
static void search_end(round_solid_search *search, const octo_ellipsoid *figure, double side)
{
    const octo_round_solid *solid = search->solid;
    const octo_dvec3 middle = {0, side * solid->half_length, 0};
    const octo_dvec3 centre = octo_offset_from_centre(search->sphere, middle);
    octo_dvec3 directions[2];
    octo_nearest_on_ellipsoid(figure, centre, directions);
    for (int i = 0; i < 2; i++) {
        octo_dvec3 normal = directions[i];
        normal.y = copysign(normal.y, side);
        const octo_dvec3 position = octo_add_scaled(middle, normal, solid->radius);
        /* A rim is nearest only from outside, and a normal between those of its two faces still says so. */
        if (solid->has_flat_ends) {
            const octo_dvec3 outwards = octo_scale(octo_offset_from_centre(search->sphere, position), -1);
            const octo_half_space local =
                octo_half_space_to_local(&(octo_half_space){outwards, 0, 0}, search->sphere->to_world);
            normal = octo_max_abs(outwards) > 0 ? local.gradient : normal;
        }
        keep_closer_position(search, position, normal);
    }
    if (solid->has_flat_ends) {
        search_disc(search, figure, centre, side);
    }
}

static bool is_position_kept(const octo_sphere_search *sphere, octo_dvec3 position)
{
    bool is_kept = true;
    for (size_t plane = 0; plane < sphere->section_plane_count; plane++) {
        const octo_half_space kept = octo_kept_half_space(sphere, plane);
        is_kept &= octo_half_space_at(&kept, position) >= 0;
    }
    return is_kept;
}

void octo_find_closest_on_round_solid(const octo_round_solid *solid, octo_sphere_search *sphere)
{
    round_solid_search search = {.solid = solid,
                                 .sphere = sphere,
                                 .axis = octo_to_double(sphere->to_world->axes[1]),
                                 .closest.distance = INFINITY};
    octo_ellipsoid end = ellipsoid_in_world(&search, solid->has_flat_ends ? 2 : 3);
    octo_find_principal_axes(&end);
    search_end(&search, &end, 1);
    search_end(&search, &end, -1);
    if (solid->half_length > 0) {
        search_tube(&search);
    }
    if (!is_position_kept(sphere, search.position)) {
        octo_primitive_visitor visitor = octo_sphere_visitor(sphere);
        visitor.tolerance = CUT_COLLIDER_TOLERANCE * solid->radius;
        octo_visit_facets(solid, sphere->search, &visitor);
    } else if (search.closest.distance <= sphere->radius) {
        octo_to_float(search.position, search.closest.surface.position);
        sphere->on_point(sphere, &search.closest);
    }
}
