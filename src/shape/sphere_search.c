#include "shape/sphere_search.h"

#include "geometry/nearest.h"

/* Orthonormal vectors, each as near to its own axis as the longer axes allow. */
static void find_aligned_basis(const octo_affine *transform, octo_dvec3 basis[3])
{
    octo_dvec3 axes[3];
    int first = 0;
    for (int i = 0; i < 3; i++) {
        axes[i] = octo_to_double(transform->axes[i]);
        first = octo_dot(axes[i], axes[i]) > octo_dot(axes[first], axes[first]) ? i : first;
    }
    int second = (first + 1) % 3;
    int third = (first + 2) % 3;
    if (octo_dot(axes[third], axes[third]) > octo_dot(axes[second], axes[second])) {
        second = third;
        third = (first + 1) % 3;
    }
    basis[first] = octo_max_abs(axes[first]) > 0 ? octo_normalize(axes[first]) : (octo_dvec3){1, 0, 0};
    const octo_dvec3 across = octo_cross(octo_cross(basis[first], axes[second]), basis[first]);
    basis[second] = octo_max_abs(across) > 0x1p-20 * octo_max_abs(axes[second]) ? octo_normalize(across)
                                                                                : octo_perpendicular(basis[first]);
    basis[third] = octo_cross(basis[first], basis[second]);
}

void octo_place_sphere_search(octo_sphere_search *sphere, const octo_affine *to_world, octo_dvec3 centre)
{
    sphere->to_world = to_world;
    sphere->origin = octo_sub(octo_to_double(to_world->origin), centre);
    const float(*axes)[3] = to_world->axes;
    octo_dvec3 basis[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (axes[0][1] != 0 || axes[0][2] != 0 || axes[1][0] != 0 || axes[1][2] != 0 || axes[2][0] != 0 ||
        axes[2][1] != 0) {
        find_aligned_basis(to_world, basis);
    }
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            sphere->aligned[row][column] = octo_dot(basis[row], octo_to_double(axes[column]));
        }
        sphere->aligned[row][3] = octo_dot(basis[row], sphere->origin);
    }
}

float octo_score_box_by_distance(const octo_box *box, const void *search)
{
    const octo_sphere_search *sphere = search;
    for (size_t plane = 0; plane < sphere->section_plane_count; plane++) {
        const octo_half_space kept = octo_kept_half_space(sphere, plane);
        if (octo_half_space_range(&kept, box).high < 0) {
            return INFINITY;
        }
    }
    /* A primitive's distance is rounded in the world, where every axis adds to every coordinate. */
    const double magnitude =
        octo_max_abs(sphere->origin) + octo_max_abs(octo_affine_extent(sphere->to_world, octo_box_max_abs(box)));
    double sum = 0;
    for (int row = 0; row < 3; row++) {
        const double *terms = sphere->aligned[row];
        const octo_half_space coordinate = {{terms[0], terms[1], terms[2]}, terms[3], magnitude};
        const double gap = octo_distance_from_zero(octo_half_space_range(&coordinate, box));
        sum += gap * gap;
    }
    return octo_distance_to_score(sqrt(sum));
}

/* Clips a piece of a triangle, whose corners are weights. Returns whether the point with `weights` is cut away. */
static bool clip_weights(const octo_shape_primitive *primitive, const octo_half_space *kept, octo_dvec3 weights,
                         octo_polygon *piece)
{
    const float(*at)[3] = primitive->corners.at;
    const octo_half_space by_weights = {.gradient = {octo_half_space_at(kept, octo_to_double(at[0])),
                                                     octo_half_space_at(kept, octo_to_double(at[1])),
                                                     octo_half_space_at(kept, octo_to_double(at[2]))}};
    (void)octo_polygon_clip(piece, &by_weights);
    return octo_half_space_at(&by_weights, weights) < 0;
}

/* If the closest point is cut away, this moves it to the outline of what is left. False if nothing is. */
static bool move_to_kept_piece(const octo_sphere_search *sphere, const octo_shape_primitive *primitive,
                               const octo_half_space *bounds, size_t bound_count, const octo_dvec3 corners[3],
                               octo_dvec3 *weights)
{
    octo_polygon piece;
    piece.count = primitive->corner_count;
    for (int i = 0; i < 3; i++) {
        piece.corners[i] = (octo_dvec3){i == 0, i == 1, i == 2};
    }
    bool is_cut_away = false;
    for (size_t i = 0; i < bound_count + sphere->section_plane_count; i++) {
        const octo_half_space kept = i < bound_count ? bounds[i] : octo_kept_half_space(sphere, i - bound_count);
        is_cut_away |= clip_weights(primitive, &kept, *weights, &piece);
    }
    if (is_cut_away && piece.count > 0) {
        *weights = octo_nearest_on_outline(corners, &piece);
    }
    return piece.count > 0;
}

bool octo_closest_on_primitive(const octo_sphere_search *sphere, const octo_shape_primitive *primitive,
                               const octo_half_space *bounds, size_t bound_count, octo_closest *closest)
{
    octo_dvec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = octo_offset_from_centre(sphere, octo_to_double(primitive->corners.at[i]));
    }
    octo_dvec3 weights = octo_nearest_on_triangle(corners, primitive->corner_count);
    if (bound_count + sphere->section_plane_count > 0 &&
        !move_to_kept_piece(sphere, primitive, bounds, bound_count, corners, &weights)) {
        return false;
    }
    closest->offset = octo_blend(corners, weights);
    closest->distance = octo_length(closest->offset);
    if (closest->distance > sphere->radius) {
        return false;
    }
    closest->surface = octo_point_on_primitive(primitive, weights);
    return true;
}

void octo_report_closest(octo_sphere_search *sphere, const octo_shape_primitive *primitive)
{
    octo_closest closest;
    if (octo_closest_on_primitive(sphere, primitive, NULL, 0, &closest)) {
        sphere->on_point(sphere, &closest);
    }
}

static float visit_for_closest(const octo_shape_primitive *primitive, void *user)
{
    octo_sphere_search *sphere = user;
    octo_report_closest(sphere, primitive);
    return octo_distance_to_limit(sphere->radius);
}

octo_primitive_visitor octo_sphere_visitor(octo_sphere_search *sphere)
{
    return (octo_primitive_visitor){.score = octo_score_box_by_distance,
                                    .visit = visit_for_closest,
                                    .user = sphere,
                                    .limit = octo_distance_to_limit(sphere->radius)};
}
