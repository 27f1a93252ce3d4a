#include "query/common/screen_query.h"

#include "base/result.h"
#include "geometry/barrel.h"
#include "geometry/checks.h"

#define DEFAULT_TOLERANCE_POINTS 5

/* An empty viewport, as in a minimised window, sees nothing, which is no error. */
OCTO_ALWAYS_INLINE octo_status look_through(octo_screen_query *screen, const octo_camera *camera, double x, double y,
                                            bool is_in_image)
{
    if (!octo_rect_has_area(&camera->viewport)) {
        return OCTO_OK;
    }
    if (!is_in_image) {
        return octo_projection_from_camera(camera, x, y, &screen->projection);
    }
    OCTO_TRY(octo_pixel_ray(camera, x, y, &screen->projection, &screen->exact));
    screen->is_on_screen = true;
    screen->camera = camera;
    screen->ray = octo_dray_to_float(&screen->exact);
    screen->pixels_per_point = octo_pixels_per_point(camera);
    screen->rendered[0] = x;
    screen->rendered[1] = y;
    return OCTO_OK;
}

static octo_status start_at(octo_screen_query *screen, const octo_display *display, float x, float y)
{
    screen->is_on_screen = false;
    screen->display = display;
    screen->pointer[0] = x;
    screen->pointer[1] = y;
    screen->stretch = 1;
    return octo_check_pixel(x, y);
}

octo_status octo_screen_query_from_camera(octo_screen_query *screen, const octo_camera *camera, float x, float y)
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(start_at(screen, NULL, x, y));
    return look_through(screen, camera, x, y, octo_rect_contains(&camera->viewport, x, y));
}

octo_status octo_screen_query_unbounded(octo_screen_query *screen, const octo_camera *camera, float x, float y)
{
    OCTO_TRY(camera ? start_at(screen, NULL, x, y) : OCTO_ERROR_NULL_ARGUMENT);
    return look_through(screen, camera, x, y, true);
}

octo_status octo_screen_query_from_display(octo_screen_query *screen, const octo_display *display, float x, float y)
{
    if (!display) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(start_at(screen, display, x, y));
    const octo_distortion *distortion = display->distortion;
    const octo_status status = distortion ? octo_barrel_check(distortion) : OCTO_ERROR_NO_RAY;
    if (status != OCTO_OK) {
        return status == OCTO_ERROR_NO_RAY ? OCTO_OK : status;
    }
    const bool fits = distortion->width == display->area.width && distortion->height == display->area.height;
    const double displayed[2] = {(double)x - display->area.x, (double)y - display->area.y};
    double rendered[2];
    const bool is_shown = octo_barrel_undistort(distortion, displayed, rendered);
    screen->stretch = octo_barrel_stretch(distortion);
    return look_through(screen, &distortion->camera, rendered[0], rendered[1], fits && is_shown);
}

void octo_screen_query_from_ray(octo_screen_query *screen, const octo_ray *ray)
{
    *screen = (octo_screen_query){.is_on_screen = true,
                                  .exact = octo_dray_from_float(ray),
                                  .ray = *ray,
                                  .projection = octo_projection_along_ray(ray),
                                  .pixels_per_point = 1,
                                  .stretch = 1};
}

bool octo_screen_query_at_point(const octo_screen_query *screen, octo_dvec3 point, octo_screen_query *moved)
{
    *moved = *screen;
    octo_projection *projection = &moved->projection;
    double pixel[2];
    if (!octo_project(projection, point, pixel) || !octo_unproject(projection, pixel[0], pixel[1], &moved->exact)) {
        return false;
    }
    projection->x = octo_half_space_mix(&projection->x, 1, &projection->w, -pixel[0]);
    projection->y = octo_half_space_mix(&projection->y, 1, &projection->w, -pixel[1]);
    moved->ray = octo_dray_to_float(&moved->exact);
    moved->display = NULL;
    moved->stretch = 1;
    return true;
}

/* The t in `span` at which a segment passes nearest to the pointer. */
static double nearest_on_screen(const octo_projection *projection, octo_dvec3 from, octo_dvec3 to, octo_interval span)
{
    const octo_dvec3 step = octo_sub(to, from);
    const double x = octo_half_space_at(&projection->x, from);
    const double y = octo_half_space_at(&projection->y, from);
    const double w = octo_half_space_at(&projection->w, from);
    const double dx = octo_dot(projection->x.gradient, step);
    const double dy = octo_dot(projection->y.gradient, step);
    const double dw = octo_dot(projection->w.gradient, step);
    /* The direction in which the segment runs on screen, and how far along it the pixel at t is, times w. */
    const double run_x = dx * w - x * dw;
    const double run_y = dy * w - y * dw;
    const double start = x * run_x + y * run_y;
    const double rate = dx * run_x + dy * run_y;
    if (run_x == 0 && run_y == 0) {
        return octo_dot(projection->near_plane.gradient, step) >= 0 ? span.low : span.high;
    }
    if (start + rate * span.low >= 0) {
        return span.low;
    }
    return start + rate * span.high <= 0 ? span.high : -start / rate;
}

double octo_distance_to(const octo_screen_query *screen, octo_dvec3 point)
{
    const octo_dray *ray = &screen->exact;
    return screen->projection.is_perspective ? octo_length(octo_sub(point, ray->origin))
                                             : octo_max(octo_dray_nearest(ray, point) - ray->start, 0);
}

bool octo_nearest_on_segment(const octo_screen_query *screen, octo_dvec3 from, octo_dvec3 to, octo_interval span,
                             octo_projected_point *projected)
{
    const octo_projection *projection = &screen->projection;
    octo_half_space_clip(&projection->near_plane, from, octo_sub(to, from), &span);
    octo_half_space_clip(&projection->far_plane, from, octo_sub(to, from), &span);
    if (span.low > span.high) {
        return false;
    }
    projected->along = nearest_on_screen(projection, from, to, span);
    projected->point = octo_lerp(from, to, projected->along);
    double offset[2];
    if (!octo_project(projection, projected->point, offset)) {
        return false;
    }
    if (screen->display) {
        const double rendered[2] = {screen->rendered[0] + offset[0], screen->rendered[1] + offset[1]};
        if (!octo_barrel_distort(screen->display->distortion, rendered, offset)) {
            return false;
        }
        offset[0] += screen->display->area.x - screen->pointer[0];
        offset[1] += screen->display->area.y - screen->pointer[1];
    }
    if (fabs(screen->pointer[0]) + fabs(screen->pointer[1]) + fabs(offset[0]) + fabs(offset[1]) > FLT_MAX) {
        return false;
    }
    projected->pixel[0] = (float)(screen->pointer[0] + offset[0]);
    projected->pixel[1] = (float)(screen->pointer[1] + offset[1]);
    projected->pixel_distance = (float)sqrt(offset[0] * offset[0] + offset[1] * offset[1]);
    projected->distance = (float)octo_distance_to(screen, projected->point);
    return true;
}

octo_dvec3 octo_view_direction(const octo_screen_query *screen, octo_dvec3 point)
{
    const octo_dvec3 offset = octo_sub(point, screen->exact.origin);
    return screen->projection.is_perspective && octo_max_abs(offset) > 0 ? octo_normalize(offset)
                                                                         : screen->exact.direction;
}

double octo_pixel_size_at_unit_w(const octo_screen_query *screen)
{
    const octo_dvec3 x = screen->projection.x.gradient;
    const octo_dvec3 y = screen->projection.y.gradient;
    return 1 / sqrt(octo_max(octo_dot(x, x), octo_dot(y, y)));
}

void octo_pixel_steps(const octo_screen_query *screen, octo_dvec3 steps[3])
{
    const octo_projection *projection = &screen->projection;
    const octo_dvec3 x = projection->x.gradient;
    const octo_dvec3 y = projection->y.gradient;
    const octo_dvec3 depth = projection->is_perspective ? projection->w.gradient : screen->exact.direction;
    const double scale = 1 / octo_dot(octo_cross(x, y), depth);
    steps[0] = octo_scale(octo_cross(y, depth), scale);
    steps[1] = octo_scale(octo_cross(depth, x), scale);
    steps[2] = octo_scale(octo_cross(x, y), scale);
}

float octo_tolerance_in_pixels(const octo_pick_options *options, float pixels_per_point)
{
    return options && options->tolerance > 0
               ? options->tolerance
               : (float)octo_min(DEFAULT_TOLERANCE_POINTS * (double)pixels_per_point, FLT_MAX);
}
