/* The queries' own rules and hit builder, for pickers that rasterise. */
#include <octopick/id_buffer.h>

#include "geometry/checks.h"
#include "query/common/screen_query.h"
#include "query/common/section_cap.h"
#include "query/ray/object_ray.h"

octo_status octo_object_get_pick_rules(octo_scene *scene, octo_object object, const octo_pick_options *options,
                                       octo_pick_rules *rules)
{
    octo_object_data *data = NULL;
    octo_query_context context;
    OCTO_TRY(rules ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_context_open(&context, scene, options));
    if (context.options->at_rest) {
        return OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    const octo_slot slot = octo_slot_of(object);
    octo_candidate candidate;
    octo_make_candidate(&context, slot, &candidate);
    const octo_hidden_parts *hidden = octo_extras_of(data)->hidden_parts;
    *rules = (octo_pick_rules){
        .hidden_parts = hidden ? hidden->words : NULL,
        .takes_part =
            !octo_hides_all_parts(hidden) && octo_options_admit(&context, slot) && octo_filter_admits(&context, slot),
        .is_cut = candidate.section_plane_count > 0,
        .outcome = candidate.is_unavailable ? OCTO_UNAVAILABLE : OCTO_HIT,
        .precision = candidate.precision,
        .faces = candidate.faces,
        .order = candidate.data->serial,
    };
    return OCTO_OK;
}

float octo_pick_tolerance(const octo_pick_options *options, const octo_camera *camera)
{
    return octo_tolerance_in_pixels(options, camera ? octo_pixels_per_point(camera) : 1);
}

octo_status octo_scene_get_pick_reach(octo_scene *scene, float *points)
{
    octo_query_context context;
    OCTO_TRY(points ? octo_context_open(&context, scene, NULL) : OCTO_ERROR_NULL_ARGUMENT);
    *points = octo_maxf(scene->largest.drawn_size / 2, scene->largest.pick_margin);
    return OCTO_OK;
}

static void set_point(const octo_dray *ray, double t, octo_raw_hit *raw)
{
    raw->distance = octo_round_distance(t - ray->start);
    octo_to_float(octo_dray_at(ray, t), raw->point);
}

/* Gives the normal of the face nearest to the point, turned against the ray. */
static void find_box_normal(const octo_candidate *candidate, const octo_ray *ray, octo_raw_hit *raw)
{
    octo_affine to_world;
    const octo_box box = octo_candidate_box(candidate, &to_world);
    octo_inverse inverse;
    if (!octo_affine_invert_flat(&to_world, &box, &inverse)) {
        return;
    }
    const octo_dvec3 local = octo_inverse_point(&inverse, &to_world, octo_to_double(raw->point));
    const double point[3] = {local.x, local.y, local.z};
    double least_gap = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double local_gap = octo_min(fabs(point[axis] - box.min[axis]), fabs(point[axis] - box.max[axis]));
        const double gap = local_gap / octo_length(inverse.rows[axis]);
        if (gap < least_gap) {
            const double sign = octo_dot(inverse.rows[axis], octo_to_double(ray->direction)) > 0 ? -1 : 1;
            raw->surface.normal = (octo_dvec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
            least_gap = gap;
        }
    }
}

static void find_local_point(const octo_candidate *candidate, octo_raw_hit *raw)
{
    const octo_box *bounds = &candidate->proxy.mesh->bounds;
    octo_inverse inverse;
    if (octo_affine_invert_flat(&candidate->world, bounds, &inverse)) {
        const octo_dvec3 local = octo_inverse_point(&inverse, &candidate->world, octo_to_double(raw->point));
        octo_to_float(octo_box_clamp(bounds, local), raw->surface.position);
    }
}

/* The ray may just miss, since the rasteriser rounds vertices. The point from the depth buffer then stays. */
static void locate_by_ray(const octo_candidate *candidate, const octo_screen_query *screen, octo_raw_hit *raw)
{
    static const octo_pick_options defaults = {0};
    octo_query_context context = {.options = &defaults};
    octo_ray_query query;
    octo_ray_query_begin(&query, &context, &screen->ray, octo_orthographic_ray(screen), OCTO_FIND_NEAREST);
    octo_cast_at_candidate(&query, candidate);
    if (query.best.rank.slot != OCTO_ROOT_SLOT) {
        *raw = query.best;
    } else if (candidate->precision != OCTO_PRECISION_TRIANGLES) {
        find_box_normal(candidate, &screen->ray, raw);
    } else {
        find_local_point(candidate, raw);
    }
}

static octo_status locate_on_cap(const octo_candidate *candidate, bool is_back_face, const octo_dray *ray,
                                 octo_raw_hit *raw)
{
    octo_section_crossing crossings[2];
    octo_find_section_crossings(candidate, ray, crossings);
    const octo_section_crossing *crossing = &crossings[is_back_face ? 1 : 0];
    if (!crossing->plane) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    set_point(ray, crossing->t, raw);
    raw->surface.is_cap = true;
    raw->surface.is_back_face = is_back_face;
    raw->surface.normal = octo_to_double(crossing->plane->normal);
    find_local_point(candidate, raw);
    return OCTO_OK;
}

/* The ray may pass just outside the triangle that was rasterised, so the weights are clamped. */
static void locate_on_triangle(const octo_candidate *candidate, const octo_shape_primitive *triangle,
                               const octo_dray *ray, octo_raw_hit *raw)
{
    octo_dvec3 corners[3];
    octo_corners_in_world(candidate, triangle, corners);
    const octo_dvec3 origin = ray->origin;
    const octo_dvec3 direction = ray->direction;
    const octo_dvec3 normal = octo_cross(octo_sub(corners[1], corners[0]), octo_sub(corners[2], corners[0]));
    const double side = copysign(1, octo_dot(normal, direction));
    double weights[3];
    for (int i = 0; i < 3; i++) {
        const octo_dvec3 from = corners[(i + 1) % 3];
        const octo_dvec3 across = octo_cross(octo_sub(from, origin), octo_sub(corners[(i + 2) % 3], from));
        weights[i] = octo_max(side * octo_dot(across, direction), 0);
    }
    const double total = weights[0] + weights[1] + weights[2];
    const octo_dvec3 shares = total > 0 ? (octo_dvec3){weights[0] / total, weights[1] / total, weights[2] / total}
                                        : (octo_dvec3){1.0 / 3, 1.0 / 3, 1.0 / 3};
    raw->surface = octo_point_on_primitive(triangle, shares);
    raw->surface.is_back_face = octo_is_back_face(candidate, raw->surface.normal, direction);
    set_point(ray, octo_dot(octo_sub(octo_blend(corners, shares), origin), direction), raw);
}

static void locate_on_segment(const octo_candidate *candidate, const octo_shape_primitive *segment,
                              const octo_screen_query *screen, octo_raw_hit *raw)
{
    octo_dvec3 corners[3];
    octo_corners_in_world(candidate, segment, corners);
    octo_projected_point nearest = {.along = 0};
    const octo_interval kept = octo_kept_span(candidate, corners[0], corners[1]);
    if (octo_nearest_on_segment(screen, corners[0], corners[1], kept, &nearest)) {
        raw->distance = nearest.distance;
        raw->pixel_distance = nearest.pixel_distance;
        octo_to_float(nearest.point, raw->point);
    }
    const double along = segment->corner_count == 2 ? nearest.along : 0;
    raw->surface = octo_point_on_primitive(segment, (octo_dvec3){1 - along, along, 0});
}

static octo_status locate_on_primitive(const octo_candidate *candidate, uint32_t number,
                                       const octo_screen_query *screen, octo_raw_hit *raw)
{
    OCTO_TRY(number < candidate->proxy.mesh->primitive_count ? OCTO_OK : OCTO_ERROR_BAD_INDEX);
    const octo_shape_primitive drawn = octo_primitive_at(candidate->proxy.mesh, number);
    if (drawn.corner_count == 3) {
        locate_on_triangle(candidate, &drawn, &screen->exact, raw);
    } else {
        locate_on_segment(candidate, &drawn, screen, raw);
    }
    return OCTO_OK;
}

octo_status octo_complete_hit(const octo_mesh *mesh, const float world_matrix[16], const octo_camera *camera, float x,
                              float y, const octo_plane *section_planes, size_t section_plane_count, octo_hit *hit)
{
    if (!mesh || !hit || (!section_planes && section_plane_count > 0)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (hit->precision == OCTO_PRECISION_BEST || (unsigned)hit->precision > OCTO_PRECISION_TRIANGLES) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    for (size_t i = 0; i < section_plane_count; i++) {
        OCTO_TRY(octo_check_plane(&section_planes[i]));
    }
    /* It stands alone, in no scene. There is no float inverse to hand, so the one in doubles is used. */
    static const octo_object_data plain_object = {0};
    octo_candidate candidate = {
        .proxy = {.mesh = mesh, .is_ill_conditioned = true},
        .data = &plain_object,
        .section_planes = section_planes,
        .section_plane_count = section_plane_count,
        .slot = OCTO_ROOT_SLOT + 1,
        .precision = hit->precision,
        .faces = hit->is_back_face ? OCTO_FACES_BACK : OCTO_FACES_FRONT,
    };
    octo_screen_query screen;
    OCTO_TRY(octo_check_floats(&hit->distance, 1));
    OCTO_TRY(octo_affine_from_matrix(world_matrix, &candidate.world));
    /* The centre of a pixel on the border of a fractional viewport may lie outside it. */
    OCTO_TRY(octo_screen_query_unbounded(&screen, camera, x, y));
    if (!screen.is_on_screen) {
        return OCTO_ERROR_NO_RAY;
    }
    octo_raw_hit raw = {.surface.primitive = OCTO_NO_INDEX};
    set_point(&screen.exact, screen.exact.start + hit->distance, &raw);
    const bool is_found_by_ray = mesh->ops->method == OCTO_PICK_SURFACE && mesh->corner_count == 0;
    if (hit->is_cap) {
        OCTO_TRY(locate_on_cap(&candidate, hit->is_back_face, &screen.exact, &raw));
    } else if (hit->precision == OCTO_PRECISION_TRIANGLES && !is_found_by_ray) {
        OCTO_TRY(locate_on_primitive(&candidate, hit->triangle, &screen, &raw));
    } else {
        locate_by_ray(&candidate, &screen, &raw);
    }
    const octo_hit given = *hit;
    octo_build_hit(&candidate.proxy, &candidate.world, given.precision, &screen.ray, &raw, hit);
    hit->outcome = given.outcome;
    hit->object = given.object;
    hit->instance = given.instance;
    hit->part = given.is_cap ? given.part : hit->part;
    return OCTO_OK;
}
