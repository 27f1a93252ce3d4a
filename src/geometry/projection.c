#include "geometry/projection.h"

#include "base/result.h"
#include "geometry/checks.h"

/* One row of projection * view. `view` is in rows. Most entries of a projection are zero. */
OCTO_ALWAYS_INLINE octo_half_space clip_coordinate(const octo_camera *camera, const double view[16], size_t row)
{
    double sums[4] = {0};
    OCTO_UNROLLED
    for (size_t i = 0; i < 4; i++) {
        const float *entry = &camera->projection[4 * i + row];
        if (octo_float_bits(entry) != 0) {
            for (size_t column = 0; column < 4; column++) {
                sums[column] += *entry * view[4 * i + column];
            }
        }
    }
    return (octo_half_space){{sums[0], sums[1], sums[2]}, sums[3], 0};
}

octo_status octo_projection_from_camera(const octo_camera *camera, double centre_x, double centre_y,
                                        octo_projection *projection)
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)camera->depth_range > OCTO_DEPTH_ONE_TO_ZERO) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (!octo_rect_has_area(&camera->viewport) || !octo_all_finite(camera->view, 16) ||
        !octo_all_finite(camera->projection, 16)) {
        return OCTO_ERROR_NO_RAY;
    }
    double view[16];
    for (size_t row = 0; row < 4; row++) {
        for (size_t column = 0; column < 4; column++) {
            view[4 * row + column] = camera->view[4 * column + row];
        }
    }
    const octo_half_space x = clip_coordinate(camera, view, 0);
    const octo_half_space y = clip_coordinate(camera, view, 1);
    const octo_half_space z = clip_coordinate(camera, view, 2);
    const octo_half_space w = clip_coordinate(camera, view, 3);

    const double half_width = 0.5 * camera->viewport.width;
    const double half_height = 0.5 * camera->viewport.height;
    projection->x = octo_half_space_mix(&x, half_width, &w, camera->viewport.x + half_width - centre_x);
    projection->y = octo_half_space_mix(&y, camera->clip_y_down ? half_height : -half_height, &w,
                                        camera->viewport.y + half_height - centre_y);
    projection->w = w;
    projection->is_perspective = octo_max_abs(w.gradient) > 0;

    const octo_half_space below_one = octo_half_space_mix(&w, 1, &z, -1);
    const octo_half_space above_least =
        camera->depth_range == OCTO_DEPTH_MINUS_ONE_TO_ONE ? octo_half_space_mix(&w, 1, &z, 1) : z;
    const bool is_reversed = camera->depth_range == OCTO_DEPTH_ONE_TO_ZERO;
    projection->near_plane = is_reversed ? below_one : above_least;
    projection->far_plane = is_reversed ? above_least : below_one;
    return OCTO_OK;
}

octo_projection octo_projection_along_ray(const octo_ray *ray)
{
    const octo_dvec3 origin = octo_to_double(ray->origin);
    const octo_dvec3 forward = octo_to_double(ray->direction);
    const octo_dvec3 right = octo_scale(octo_perpendicular(forward), OCTO_PIXELS_PER_RADIAN);
    const octo_half_space depth = octo_half_space_through(origin, forward);
    const octo_half_space one = {.offset = 1};
    return (octo_projection){
        .x = octo_half_space_through(origin, right),
        .y = octo_half_space_through(origin, octo_cross(forward, right)),
        .w = depth,
        .near_plane = octo_half_space_mix(&depth, 1, &one, -ray->min_distance),
        .far_plane = isinf(ray->max_distance) ? one : octo_half_space_mix(&depth, -1, &one, ray->max_distance),
        .is_perspective = true,
    };
}

octo_projection octo_projection_to_local(const octo_projection *projection, const octo_affine *transform)
{
    return (octo_projection){
        .x = octo_half_space_to_local(&projection->x, transform),
        .y = octo_half_space_to_local(&projection->y, transform),
        .w = octo_half_space_to_local(&projection->w, transform),
        .near_plane = octo_half_space_to_local(&projection->near_plane, transform),
        .far_plane = octo_half_space_to_local(&projection->far_plane, transform),
        .is_perspective = projection->is_perspective,
    };
}

/* The ray is the intersection of the pixel's row and column planes, so the far plane may be at infinity. */
bool octo_unproject(const octo_projection *projection, double x, double y, octo_dray *ray)
{
    const octo_half_space column = octo_half_space_mix(&projection->x, 1, &projection->w, -x);
    const octo_half_space row = octo_half_space_mix(&projection->y, 1, &projection->w, -y);
    const octo_dvec3 line = octo_cross(column.gradient, row.gradient);
    const bool is_perspective = projection->is_perspective;
    const double forward = octo_dot(line, is_perspective ? projection->w.gradient : projection->near_plane.gradient);
    if (forward == 0 || octo_max_abs(line) > 0x1p500 || octo_max_abs(line) < 0x1p-500) {
        return false;
    }
    ray->direction = octo_scale(line, copysign(1, forward) / octo_length(line));

    const octo_half_space across = is_perspective ? projection->w : (octo_half_space){.gradient = ray->direction};
    octo_dvec3 origin = octo_scale(line, across.offset);
    origin = octo_add_scaled(origin, octo_cross(row.gradient, across.gradient), column.offset);
    origin = octo_add_scaled(origin, octo_cross(across.gradient, column.gradient), row.offset);
    ray->origin = octo_scale(origin, -1 / octo_dot(line, across.gradient));

    ray->span = (octo_interval){is_perspective ? 0 : -INFINITY, INFINITY};
    octo_half_space_clip(&projection->near_plane, ray->origin, ray->direction, &ray->span);
    ray->start = is_perspective ? 0 : ray->span.low;
    octo_half_space_clip(&projection->far_plane, ray->origin, ray->direction, &ray->span);
    return isfinite(ray->start) && octo_max_abs(octo_dray_at(ray, ray->start)) <= OCTO_MAX_COORDINATE;
}

/* Such a camera is sound even if no pixel shows anything, as when a reflection camera looks away from its mirror. */
static bool has_oblique_near_plane(const octo_projection *projection)
{
    const octo_dvec3 normal = projection->near_plane.gradient;
    const octo_dvec3 forward = projection->w.gradient;
    return octo_max_abs(octo_cross(normal, forward)) > FLT_EPSILON * octo_max_abs(normal) * octo_max_abs(forward);
}

octo_status octo_pixel_ray(const octo_camera *camera, double x, double y, octo_projection *projection, octo_dray *ray)
{
    OCTO_TRY(octo_projection_from_camera(camera, x, y, projection));
    const bool has_ray =
        octo_unproject(projection, 0, 0, ray) && (ray->span.low < ray->span.high || has_oblique_near_plane(projection));
    return has_ray ? OCTO_OK : OCTO_ERROR_NO_RAY;
}

octo_status octo_pixel_float_ray(const octo_camera *camera, double x, double y, octo_ray *ray)
{
    octo_projection projection;
    octo_dray exact;
    OCTO_TRY(octo_pixel_ray(camera, x, y, &projection, &exact));
    *ray = octo_dray_to_float(&exact);
    return OCTO_OK;
}

octo_status octo_world_to_pixel(const octo_camera *camera, const float point[3], double pixel[2])
{
    OCTO_TRY(octo_check_floats(point, 3));
    octo_projection projection;
    octo_dray unused;
    OCTO_TRY(octo_pixel_ray(camera, 0, 0, &projection, &unused));
    const bool is_in_front =
        projection.is_perspective || octo_half_space_at(&projection.near_plane, octo_to_double(point)) >= 0;
    const bool has_pixel = is_in_front && octo_project(&projection, octo_to_double(point), pixel) &&
                           fabs(pixel[0]) <= FLT_MAX && fabs(pixel[1]) <= FLT_MAX;
    return has_pixel ? OCTO_OK : OCTO_ERROR_BEHIND_CAMERA;
}

double octo_subpixel_length(const octo_projection *projection, const octo_box *box)
{
    const double rate = octo_length(projection->x.gradient) + octo_length(projection->y.gradient);
    const double least_w = octo_half_space_range(&projection->w, box).low;
    return rate > 0 ? octo_max(least_w / (16 * rate), DBL_MIN) : DBL_MIN;
}
