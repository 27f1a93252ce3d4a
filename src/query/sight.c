#include "query/sight.h"

#include "base/result.h"
#include "geometry/barrel.h"
#include "geometry/checks.h"

/* The surface that a point lies on must not hide it, although a ray towards the point is rounded. */
#define OCCLUSION_SLACK 1e-4

/* An empty viewport, as in a minimised window, sees nothing, which is no error. */
static octo_status look_through(octo_sight *sight, const octo_camera *camera, double x, double y, bool is_in_image)
{
    if (!octo_rect_has_area(&camera->viewport)) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_lens_from_camera(camera, x, y, &sight->lens));
    sight->sees = is_in_image && octo_lens_ray(&sight->lens, 0, 0, &sight->ray);
    sight->pixels_per_point = camera->pixels_per_point > 0 ? camera->pixels_per_point : 1;
    sight->rendered[0] = x;
    sight->rendered[1] = y;
    return is_in_image && !sight->sees ? OCTO_ERROR_NO_RAY : OCTO_OK;
}

static octo_status start_at(octo_sight *sight, const octo_display *display, float x, float y)
{
    sight->sees = false;
    sight->display = display;
    sight->pointer[0] = x;
    sight->pointer[1] = y;
    sight->stretch = 1;
    return octo_check_pixel(x, y);
}

octo_status octo_sight_from_camera(octo_sight *sight, const octo_camera *camera, float x, float y)
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(start_at(sight, NULL, x, y));
    return look_through(sight, camera, x, y, octo_rect_contains(&camera->viewport, x, y));
}

octo_status octo_sight_from_display(octo_sight *sight, const octo_display *display, float x, float y)
{
    if (!display) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(start_at(sight, display, x, y));
    const octo_distortion *distortion = display->distortion;
    const octo_status status = distortion ? octo_barrel_check(distortion) : OCTO_ERROR_NO_RAY;
    if (status != OCTO_OK) {
        return status == OCTO_ERROR_NO_RAY ? OCTO_OK : status;
    }
    const bool fits = distortion->width == display->area.width && distortion->height == display->area.height;
    const double displayed[2] = {(double)x - display->area.x, (double)y - display->area.y};
    double rendered[2];
    const bool is_shown = octo_barrel_undistort(distortion, displayed, rendered);
    sight->stretch = octo_barrel_stretch(distortion);
    return look_through(sight, &distortion->camera, rendered[0], rendered[1], fits && is_shown);
}

void octo_sight_from_ray(octo_sight *sight, const octo_ray *ray)
{
    *sight =
        (octo_sight){.sees = true, .ray = *ray, .lens = octo_lens_along_ray(ray), .pixels_per_point = 1, .stretch = 1};
}

/* The t in `span` at which a segment passes nearest to the lens's centre. */
static double nearest_on_screen(const octo_lens *lens, octo_vector from, octo_vector to, octo_interval span)
{
    const octo_vector step = octo_sub(to, from);
    const double x = octo_half_space_at(&lens->x, from);
    const double y = octo_half_space_at(&lens->y, from);
    const double w = octo_half_space_at(&lens->w, from);
    const double dx = octo_dot(lens->x.gradient, step);
    const double dy = octo_dot(lens->y.gradient, step);
    const double dw = octo_dot(lens->w.gradient, step);
    /* The direction in which the segment runs on screen, and how far along it the pixel at t is, times w. */
    const double run_x = dx * w - x * dw;
    const double run_y = dy * w - y * dw;
    const double start = x * run_x + y * run_y;
    const double rate = dx * run_x + dy * run_y;
    if (run_x == 0 && run_y == 0) {
        return octo_dot(lens->near_plane.gradient, step) >= 0 ? span.low : span.high;
    }
    if (start + rate * span.low >= 0) {
        return span.low;
    }
    return start + rate * span.high <= 0 ? span.high : -start / rate;
}

static double distance_to(const octo_sight *sight, octo_vector point)
{
    const octo_vector offset = octo_sub(point, octo_widen(sight->ray.origin));
    return sight->lens.is_perspective ? octo_length(offset)
                                      : octo_max(octo_dot(offset, octo_widen(sight->ray.direction)), 0);
}

bool octo_sight_glimpse(const octo_sight *sight, octo_vector from, octo_vector to, octo_interval span,
                        octo_glimpse *glimpse)
{
    const octo_lens *lens = &sight->lens;
    octo_half_space_clip(&lens->near_plane, from, octo_sub(to, from), &span);
    octo_half_space_clip(&lens->far_plane, from, octo_sub(to, from), &span);
    if (span.low > span.high) {
        return false;
    }
    glimpse->along = nearest_on_screen(lens, from, to, span);
    glimpse->point = octo_lerp(from, to, glimpse->along);
    double offset[2];
    if (!octo_lens_project(lens, glimpse->point, offset)) {
        return false;
    }
    if (sight->display) {
        const double rendered[2] = {sight->rendered[0] + offset[0], sight->rendered[1] + offset[1]};
        if (!octo_barrel_distort(sight->display->distortion, rendered, offset)) {
            return false;
        }
        offset[0] += sight->display->area.x - sight->pointer[0];
        offset[1] += sight->display->area.y - sight->pointer[1];
    }
    glimpse->pixel[0] = (float)(sight->pointer[0] + offset[0]);
    glimpse->pixel[1] = (float)(sight->pointer[1] + offset[1]);
    glimpse->pixel_distance = (float)sqrt(offset[0] * offset[0] + offset[1] * offset[1]);
    glimpse->distance = (float)distance_to(sight, glimpse->point);
    return isfinite(glimpse->pixel_distance);
}

static double distance_from_zero(octo_interval values)
{
    return octo_max(octo_max(values.low, -values.high), 0);
}

float octo_sight_bound(const octo_sight *sight, const octo_lens *lens, const octo_box *box)
{
    const double largest_w = octo_half_space_over(&lens->w, box).high;
    if (largest_w <= 0 || octo_half_space_over(&lens->near_plane, box).high < 0 ||
        octo_half_space_over(&lens->far_plane, box).high < 0) {
        return INFINITY;
    }
    const double x = distance_from_zero(octo_half_space_over(&lens->x, box));
    const double y = distance_from_zero(octo_half_space_over(&lens->y, box));
    return (float)(sqrt(x * x + y * y) / (largest_w * sight->stretch) * (1 - 1e-6) - 1e-6);
}

bool octo_sight_ray_to(const octo_sight *sight, octo_vector point, octo_ray *ray)
{
    double pixel[2];
    if (!octo_lens_project(&sight->lens, point, pixel) || !octo_lens_ray(&sight->lens, pixel[0], pixel[1], ray)) {
        return false;
    }
    const octo_vector origin = octo_widen(ray->origin);
    const double distance = octo_dot(octo_sub(point, origin), octo_widen(ray->direction));
    ray->max_distance = (float)(distance * (1 - OCCLUSION_SLACK) - 0x1p-20 * octo_largest(origin));
    return ray->max_distance > ray->min_distance;
}
