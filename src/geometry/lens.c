#include "geometry/lens.h"

#include "base/result.h"
#include "geometry/checks.h"

#define PIXELS_PER_RADIAN 1000.0

/* One row of projection * view. */
static octo_half_space clip_coordinate(const octo_camera *camera, int row)
{
    double sums[4];
    for (size_t column = 0; column < 4; column++) {
        const float *view = &camera->view[4 * column];
        const float *projection = &camera->projection[row];
        sums[column] = (double)projection[0] * view[0] + (double)projection[4] * view[1] +
                       (double)projection[8] * view[2] + (double)projection[12] * view[3];
    }
    return (octo_half_space){{sums[0], sums[1], sums[2]}, sums[3], 0};
}

octo_status octo_lens_from_camera(const octo_camera *camera, double centre_x, double centre_y, octo_lens *lens)
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)camera->depth_range > OCTO_DEPTH_ONE_TO_ZERO) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const octo_half_space x = clip_coordinate(camera, 0);
    const octo_half_space y = clip_coordinate(camera, 1);
    const octo_half_space z = clip_coordinate(camera, 2);
    const octo_half_space w = clip_coordinate(camera, 3);
    const octo_vector ones = {1, 1, 1};
    const double all = octo_half_space_at(&x, ones) + octo_half_space_at(&y, ones) + octo_half_space_at(&z, ones) +
                       octo_half_space_at(&w, ones);
    if (!octo_rect_has_area(&camera->viewport) || !isfinite(all)) {
        return OCTO_ERROR_NO_RAY;
    }

    const double half_width = 0.5 * camera->viewport.width;
    const double half_height = 0.5 * camera->viewport.height;
    lens->x = octo_half_space_mix(&x, half_width, &w, camera->viewport.x + half_width - centre_x);
    lens->y = octo_half_space_mix(&y, camera->clip_y_down ? half_height : -half_height, &w,
                                  camera->viewport.y + half_height - centre_y);
    lens->w = w;
    lens->is_perspective = octo_largest(w.gradient) > 0;

    const octo_half_space below_one = octo_half_space_mix(&w, 1, &z, -1);
    const octo_half_space above_least =
        camera->depth_range == OCTO_DEPTH_MINUS_ONE_TO_ONE ? octo_half_space_mix(&w, 1, &z, 1) : z;
    const bool is_reversed = camera->depth_range == OCTO_DEPTH_ONE_TO_ZERO;
    lens->near_plane = is_reversed ? below_one : above_least;
    lens->far_plane = is_reversed ? above_least : below_one;
    return OCTO_OK;
}

static octo_half_space through(octo_vector point, octo_vector gradient)
{
    return (octo_half_space){gradient, -octo_dot(gradient, point), 0};
}

octo_lens octo_lens_along_ray(const octo_ray *ray)
{
    const octo_vector origin = octo_widen(ray->origin);
    const octo_vector forward = octo_widen(ray->direction);
    const octo_vector right = octo_scale(octo_perpendicular(forward), PIXELS_PER_RADIAN);
    const octo_half_space depth = through(origin, forward);
    const octo_half_space one = {.offset = 1};
    return (octo_lens){
        .x = through(origin, right),
        .y = through(origin, octo_cross(forward, right)),
        .w = depth,
        .near_plane = octo_half_space_mix(&depth, 1, &one, -ray->min_distance),
        .far_plane = isinf(ray->max_distance) ? one : octo_half_space_mix(&depth, -1, &one, ray->max_distance),
        .is_perspective = true,
    };
}

octo_lens octo_lens_before(const octo_lens *lens, const octo_affine *transform)
{
    return (octo_lens){
        .x = octo_half_space_before(&lens->x, transform),
        .y = octo_half_space_before(&lens->y, transform),
        .w = octo_half_space_before(&lens->w, transform),
        .near_plane = octo_half_space_before(&lens->near_plane, transform),
        .far_plane = octo_half_space_before(&lens->far_plane, transform),
        .is_perspective = lens->is_perspective,
    };
}

/* The ray is where two planes meet, so it owes nothing to the far plane, which may be at infinity. */
bool octo_lens_ray(const octo_lens *lens, double x, double y, octo_ray *ray)
{
    const octo_half_space column = octo_half_space_mix(&lens->x, 1, &lens->w, -x);
    const octo_half_space row = octo_half_space_mix(&lens->y, 1, &lens->w, -y);
    const octo_half_space *start = lens->is_perspective ? &lens->w : &lens->near_plane;
    const octo_vector line = octo_cross(column.gradient, row.gradient);
    const double rate = octo_dot(line, start->gradient);

    octo_vector origin = octo_scale(line, start->offset);
    origin = octo_advance(origin, octo_cross(row.gradient, start->gradient), column.offset);
    origin = octo_advance(origin, octo_cross(start->gradient, column.gradient), row.offset);
    origin = octo_scale(origin, -1 / rate);
    const octo_vector direction = octo_scale(line, copysign(1, rate) / octo_length(line));

    octo_interval span = {0, INFINITY};
    if (lens->is_perspective) {
        octo_half_space_clip(&lens->near_plane, origin, direction, &span);
    }
    octo_half_space_clip(&lens->far_plane, origin, direction, &span);

    octo_ray found = {.min_distance = (float)span.low, .max_distance = (float)span.high};
    /* Adding zero turns -0 into 0. */
    octo_narrow(octo_add(origin, (octo_vector){0}), found.origin);
    octo_narrow(octo_add(direction, (octo_vector){0}), found.direction);
    if (!(found.min_distance < found.max_distance) || !(octo_largest(origin) <= OCTO_MAX_COORDINATE) ||
        !octo_all_finite(found.origin, 3) || !octo_is_unit(found.direction)) {
        return false;
    }
    *ray = found;
    return true;
}

octo_status octo_project_point(const octo_camera *camera, const float point[3], double pixel[2])
{
    OCTO_TRY(octo_check_floats(point, 3));
    octo_lens lens;
    OCTO_TRY(octo_lens_from_camera(camera, 0, 0, &lens));
    octo_ray ray;
    const octo_rect *viewport = &camera->viewport;
    if (!octo_lens_ray(&lens, viewport->x + 0.5 * viewport->width, viewport->y + 0.5 * viewport->height, &ray)) {
        return OCTO_ERROR_NO_RAY;
    }
    const bool is_in_front = lens.is_perspective || octo_half_space_at(&lens.near_plane, octo_widen(point)) >= 0;
    const bool has_pixel = octo_lens_project(&lens, octo_widen(point), pixel);
    return is_in_front && has_pixel && isfinite((float)pixel[0]) && isfinite((float)pixel[1])
               ? OCTO_OK
               : OCTO_ERROR_BEHIND_CAMERA;
}
