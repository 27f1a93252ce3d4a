#include "geometry/barrel.h"

#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/projection.h"

static double zoom_of(const octo_distortion *distortion)
{
    return distortion->zoom == 0 ? 1 : distortion->zoom;
}

/* Returns the distance from the centre, in half diagonals, of a point whose axes each run from -1 to 1. */
static double radius_of(const octo_distortion *distortion, double x, double y)
{
    const double width = distortion->width;
    const double height = distortion->height;
    return hypot(x * width, y * height) / hypot(width, height);
}

static bool is_in_image(double x, double y)
{
    return x >= -1 && x < 1 && y >= -1 && y < 1;
}

octo_status octo_barrel_check(const octo_distortion *distortion)
{
    if (!distortion) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_length(distortion->strength));
    OCTO_TRY(octo_check_length(distortion->zoom));
    const octo_rect image = {.width = distortion->width, .height = distortion->height};
    return octo_rect_has_area(&image) && octo_rect_has_area(&distortion->camera.viewport) ? OCTO_OK : OCTO_ERROR_NO_RAY;
}

bool octo_barrel_undistort(const octo_distortion *distortion, const double displayed[2], double rendered[2])
{
    const double x = 2 * displayed[0] / distortion->width - 1;
    const double y = 2 * displayed[1] / distortion->height - 1;
    const double radius = radius_of(distortion, x, y);
    const double factor = (1 + distortion->strength * radius * radius) / zoom_of(distortion);
    const octo_rect *viewport = &distortion->camera.viewport;
    rendered[0] = viewport->x + (x * factor + 1) * 0.5 * viewport->width;
    rendered[1] = viewport->y + (y * factor + 1) * 0.5 * viewport->height;
    return is_in_image(x, y) && is_in_image(x * factor, y * factor);
}

bool octo_barrel_distort(const octo_distortion *distortion, const double rendered[2], double displayed[2])
{
    const octo_rect *viewport = &distortion->camera.viewport;
    const double x = 2 * (rendered[0] - viewport->x) / viewport->width - 1;
    const double y = 2 * (rendered[1] - viewport->y) / viewport->height - 1;
    /* The one real root of r + strength * r^3 = zoom * radius, as a multiple of the radius. */
    const double bend = sqrt(3.0 * distortion->strength) * zoom_of(distortion) * radius_of(distortion, x, y);
    const double factor = zoom_of(distortion) * (bend > 0 ? 2 * sinh(asinh(1.5 * bend) / 3) / bend : 1);
    displayed[0] = (x * factor + 1) * 0.5 * distortion->width;
    displayed[1] = (y * factor + 1) * 0.5 * distortion->height;
    return is_in_image(x, y) && is_in_image(x * factor, y * factor);
}

double octo_barrel_stretch(const octo_distortion *distortion)
{
    const octo_rect *viewport = &distortion->camera.viewport;
    const double resolution =
        octo_max((double)viewport->width / distortion->width, (double)viewport->height / distortion->height);
    return resolution * (1 + 3.0 * distortion->strength) / zoom_of(distortion);
}

typedef bool (*warp)(const octo_distortion *distortion, const double from[2], double to[2]);

static octo_status warp_pixel(const octo_distortion *distortion, warp map, const double from[2], float to[2])
{
    if (!to) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_barrel_check(distortion));
    OCTO_TRY(octo_check_pixel((float)from[0], (float)from[1]));
    double warped[2];
    if (!map(distortion, from, warped)) {
        return OCTO_ERROR_CROPPED;
    }
    to[0] = (float)warped[0];
    to[1] = (float)warped[1];
    return OCTO_OK;
}

octo_status octo_distortion_undistort(const octo_distortion *distortion, float x, float y, float rendered[2])
{
    return warp_pixel(distortion, octo_barrel_undistort, (const double[]){x, y}, rendered);
}

octo_status octo_distortion_distort(const octo_distortion *distortion, float x, float y, float displayed[2])
{
    return warp_pixel(distortion, octo_barrel_distort, (const double[]){x, y}, displayed);
}

octo_status octo_distortion_ray(const octo_distortion *distortion, float x, float y, octo_ray *ray)
{
    if (!ray) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_barrel_check(distortion));
    OCTO_TRY(octo_check_pixel(x, y));
    double rendered[2];
    (void)octo_barrel_undistort(distortion, (const double[]){x, y}, rendered);
    return octo_pixel_float_ray(&distortion->camera, rendered[0], rendered[1], ray);
}

octo_status octo_distortion_world_to_screen(const octo_distortion *distortion, const float point[3], float displayed[2])
{
    OCTO_TRY(octo_barrel_check(distortion));
    double rendered[2];
    OCTO_TRY(octo_world_to_pixel(&distortion->camera, point, rendered));
    return warp_pixel(distortion, octo_barrel_distort, rendered, displayed);
}
