#include "query/proximity/proximity.h"

#include "geometry/nearest.h"
#include "query/common/raw_hit.h"
#include "query/common/section_cap.h"

static float score_nearby_box(const octo_box *box, const void *user)
{
    const octo_proximity *proximity = user;
    const octo_pick_options *options = proximity->context.options;
    if (options->section_plane_count > 0 &&
        octo_section_overlap(options->section_planes, octo_sections_in_box(&proximity->objects), NULL, box) ==
            OCTO_OUTSIDE) {
        return INFINITY;
    }
    const octo_dvec3 centre = octo_to_double(proximity->centre);
    return octo_distance_to_score(octo_length(octo_sub(octo_box_clamp(box, centre), centre)));
}

double octo_facing_cosine(const octo_candidate *candidate, const octo_closest *point)
{
    octo_inverse inverse = octo_proxy_inverse(&candidate->proxy);
    if (candidate->precision != OCTO_PRECISION_TRIANGLES ||
        (candidate->proxy.is_ill_conditioned &&
         !octo_affine_invert_flat(&candidate->world, &candidate->proxy.mesh->bounds, &inverse))) {
        return 0;
    }
    const octo_surface_point *surface = &point->surface;
    const octo_dvec3 normal = surface->is_cap ? surface->normal : octo_inverse_normal(&inverse, surface->normal);
    const double lengths = octo_length(normal) * point->distance;
    return lengths > DBL_MIN ? -octo_dot(normal, point->offset) / lengths : 0;
}

void octo_describe_closest(const octo_proximity *proximity, const octo_candidate *candidate, const octo_closest *point,
                           octo_hit *hit)
{
    octo_ray ray = {.direction = {0, -1, 0}};
    if (point->distance > DBL_MIN) {
        octo_to_float(octo_scale(point->offset, 1 / point->distance), ray.direction);
    }
    const octo_raw_hit raw =
        octo_make_raw_hit(candidate, NULL, octo_add(octo_to_double(proximity->centre), point->offset),
                          octo_round_distance(point->distance), &point->surface);
    octo_describe_hit(candidate, &ray, &raw, hit);
    /* A point inside a solid is found as a cap is, but lies on no plane. */
    hit->is_cap &= octo_max_abs(point->surface.normal) > 0;
}

static void offer_nearby_point(octo_sphere_search *sphere, const octo_closest *found)
{
    octo_proximity *proximity = (octo_proximity *)sphere;
    const octo_pick_options *options = proximity->context.options;
    const octo_candidate *candidate = &proximity->candidate;
    if (found->distance > sphere->radius || octo_round_distance(found->distance) > proximity->max_distance) {
        return;
    }
    octo_closest point = *found;
    point.surface.is_back_face |= octo_facing_cosine(candidate, found) < 0;
    const bool has_faces =
        candidate->precision == OCTO_PRECISION_TRIANGLES && candidate->proxy.mesh->ops->method == OCTO_PICK_SURFACE;
    if (has_faces && candidate->proxy.mesh->corner_count == 0 && point.surface.is_back_face &&
        octo_affine_is_flat(&candidate->world)) {
        /* Both sides of a flattened collider are equally near, and nothing is inside it. */
        point.surface.normal = octo_scale(point.surface.normal, -1);
        point.surface.is_back_face = false;
    }
    if (has_faces && options->faces == (point.surface.is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK)) {
        return;
    }
    if (options->hit_filter) {
        octo_hit hit;
        octo_describe_closest(proximity, candidate, &point, &hit);
        if (!options->hit_filter(&hit, options->filter_user)) {
            return;
        }
    }
    proximity->on_point(proximity, &point);
}

octo_status octo_proximity_open(octo_proximity *proximity, octo_scene *scene, const float centre[3], float radius,
                                const octo_pick_options *options)
{
    OCTO_TRY(octo_check_floats(centre, 3));
    OCTO_TRY(octo_max_abs(octo_to_double(centre)) <= OCTO_MAX_COORDINATE ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE);
    OCTO_TRY(octo_context_open(&proximity->context, scene, options));
    options = proximity->context.options;
    if (options->tolerance > 0 || options->radius > 0) {
        return OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    memcpy(proximity->centre, centre, sizeof proximity->centre);
    proximity->context.eye = proximity->centre;
    proximity->max_distance = options->max_distance > 0 ? octo_minf(radius, options->max_distance) : radius;
    proximity->fills_solids = false;
    proximity->may_repeat = true;
    proximity->sphere.search = &proximity->context.search;
    proximity->sphere.on_point = offer_nearby_point;
    octo_object_iterator_begin(&proximity->objects, &proximity->context, OCTO_ALL_OBJECTS, score_nearby_box, proximity);
    return OCTO_OK;
}

void octo_proximity_close(octo_proximity *proximity)
{
    proximity->context.search.stats.queries++;
    octo_context_close(&proximity->context);
}

bool octo_next_nearby(octo_proximity *proximity, double radius, double prioritised_radius)
{
    octo_candidate *candidate = &proximity->candidate;
    if (!octo_next_candidate(&proximity->objects, octo_distance_to_limit(radius),
                             octo_distance_to_limit(prioritised_radius), candidate)) {
        return false;
    }
    if (candidate->precision == OCTO_PRECISION_TRIANGLES && !candidate->proxy.mesh->ops->find_closest) {
        candidate->precision = OCTO_PRECISION_ORIENTED_BOX;
    }
    return true;
}

/* Whether the point at `offset` from the centre is inside the candidate. If so, it is described as on a cap. */
static bool is_inside_nearby(octo_proximity *proximity, const octo_plane *plane, octo_dvec3 offset, octo_closest *point)
{
    const octo_dray ray = {.origin = octo_add(octo_to_double(proximity->centre), offset),
                           .direction = {0.48, 0.6, 0.64}};
    point->offset = offset;
    point->distance = octo_length(offset);
    if (point->distance > proximity->sphere.radius ||
        !octo_find_cap(&proximity->context.search, &proximity->candidate, &ray, &(octo_section_crossing){0, plane},
                       &point->surface)) {
        return false;
    }
    point->surface.is_back_face = false;
    return true;
}

/* A room whose faces look inwards is closed too, but is no solid. Nothing lies between `inside` and its primitive. */
static bool faces_outwards(const octo_mesh *mesh, const octo_surface_point *inside)
{
    if (inside->primitive == OCTO_NO_INDEX) {
        return true;
    }
    const octo_shape_primitive triangle = octo_primitive_at(mesh, inside->primitive);
    octo_dvec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = octo_sub(octo_to_double(triangle.corners.at[i]), octo_to_double(inside->position));
    }
    return octo_dot(corners[0], octo_cross(octo_sub(corners[1], corners[0]), octo_sub(corners[2], corners[0]))) > 0;
}

static void search_interior(octo_proximity *proximity)
{
    static const octo_plane no_plane = {{0}, {0}};
    const octo_candidate *candidate = &proximity->candidate;
    octo_closest point;
    if (octo_is_point_kept(candidate, octo_to_double(proximity->centre)) &&
        is_inside_nearby(proximity, &no_plane, (octo_dvec3){0}, &point) &&
        faces_outwards(candidate->proxy.mesh, &point.surface)) {
        point.surface.is_back_face = true;
        offer_nearby_point(&proximity->sphere, &point);
    }
}

/* The nearest point, from the centre, of what the other planes keep of one. False if none is within `reach`. */
static bool find_nearest_on_section(const octo_proximity *proximity, size_t number, double reach, octo_dvec3 *offset)
{
    const octo_candidate *candidate = &proximity->candidate;
    const octo_dvec3 centre = octo_to_double(proximity->centre);
    const octo_plane *plane = &candidate->section_planes[number];
    const octo_dvec3 normal = octo_normalize(octo_to_double(plane->normal));
    const octo_dvec3 foot = octo_scale(normal, octo_dot(octo_sub(octo_to_double(plane->point), centre), normal));
    /* A corner's weights here are its coordinates on these. */
    const octo_dvec3 basis[3] = {octo_perpendicular(normal), octo_cross(normal, octo_perpendicular(normal)), foot};
    octo_polygon square = {4, {{-reach, -reach, 1}, {reach, -reach, 1}, {reach, reach, 1}, {-reach, reach, 1}}};
    bool is_foot_kept = true;
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        const double height = octo_half_space_at(&kept, octo_add(centre, foot));
        /* The plane itself, and any copy of it, would keep what rounding decides. */
        if (height < -0x1p-44 * (fabs(kept.offset) + octo_length(kept.gradient) * (octo_length(centre) + reach))) {
            is_foot_kept = false;
        } else if (octo_length(octo_cross(kept.gradient, normal)) <= 0x1p-44 * octo_length(kept.gradient)) {
            continue;
        }
        (void)octo_polygon_clip(&square, &(octo_half_space){.gradient = {octo_dot(kept.gradient, basis[0]),
                                                                         octo_dot(kept.gradient, basis[1]), height}});
    }
    *offset = is_foot_kept || square.count == 0 ? foot : octo_blend(basis, octo_nearest_on_outline(basis, &square));
    return is_foot_kept || square.count > 0;
}

/* A cap's outline is on the surface, which has been searched. Otherwise its nearest point is that of its plane. */
static void search_caps(octo_proximity *proximity, const octo_box *box)
{
    const octo_sphere_search *sphere = &proximity->sphere;
    const double reach = octo_length(octo_offset_from_centre(sphere, octo_box_centre(box))) +
                         octo_length(octo_affine_extent(sphere->to_world, octo_box_half_size(box)));
    for (size_t i = 0; i < sphere->section_plane_count; i++) {
        octo_dvec3 offset;
        octo_closest point;
        if (find_nearest_on_section(proximity, i, reach, &offset) &&
            is_inside_nearby(proximity, &sphere->section_planes[i], offset, &point)) {
            if (!proximity->context.options->section_caps) {
                point.surface = (octo_surface_point){.primitive = OCTO_NO_INDEX};
            }
            offer_nearby_point(&proximity->sphere, &point);
        }
    }
}

static void search_box_faces(octo_proximity *proximity, const octo_box *box)
{
    for (unsigned number = 0; number < 2 * OCTO_BOX_FACES && proximity->sphere.radius >= 0; number++) {
        const unsigned axis = number / 4;
        const bool is_high = (number & 2) != 0;
        const unsigned first = (unsigned)is_high << axis;
        const unsigned corners[3] = {first, first | 1u << (axis + 1 + number % 2) % 3, first | (7 ^ 1u << axis)};
        octo_shape_primitive half = {.number = OCTO_NO_INDEX, .corner_count = 3};
        for (int i = 0; i < 3; i++) {
            octo_to_float(octo_box_corner(box, corners[i]), half.corners.at[i]);
        }
        octo_closest point;
        if (octo_closest_on_primitive(&proximity->sphere, &half, NULL, 0, &point)) {
            point.surface.normal = octo_scale((octo_dvec3){axis == 0, axis == 1, axis == 2}, is_high ? 1 : -1);
            offer_nearby_point(&proximity->sphere, &point);
        }
    }
}

void octo_search_nearby(octo_proximity *proximity, double radius)
{
    const octo_candidate *candidate = &proximity->candidate;
    const octo_mesh *mesh = candidate->proxy.mesh;
    octo_sphere_search *sphere = &proximity->sphere;
    const octo_box box = octo_candidate_box(candidate, &proximity->box_to_world);
    sphere->radius = radius;
    sphere->section_planes = candidate->section_planes;
    sphere->section_plane_count = candidate->section_plane_count;
    octo_place_sphere_search(sphere, &proximity->box_to_world, octo_to_double(proximity->centre));
    if (radius < INFINITY && octo_score_box_by_distance(&box, sphere) > octo_distance_to_limit(radius)) {
        return;
    }
    const bool is_box = candidate->precision != OCTO_PRECISION_TRIANGLES;
    const bool may_be_closed = mesh->ops->method == OCTO_PICK_SURFACE;
    if (is_box || (may_be_closed && proximity->fills_solids)) {
        search_interior(proximity);
    }
    if (is_box) {
        search_box_faces(proximity, &box);
    } else if (octo_extras_of(candidate->data)->hidden_parts) {
        const octo_primitive_visitor visitor = octo_sphere_visitor(sphere);
        octo_search_primitives(&proximity->context, candidate, &visitor, proximity->may_repeat);
    } else {
        mesh->ops->find_closest(mesh, sphere);
    }
    if (sphere->section_plane_count > 0 && (is_box || (may_be_closed && proximity->context.options->section_caps))) {
        search_caps(proximity, &box);
    }
}
