/* Between pixels and the world. */
#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/projection.h"

octo_status octo_camera_ray(const octo_camera *camera, float x, float y, octo_ray *ray)
{
    if (!ray) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_pixel(x, y));
    return octo_pixel_float_ray(camera, x, y, ray);
}

octo_status octo_camera_forward(const octo_camera *camera, float forward[3])
{
    if (!camera || !forward) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_projection projection;
    octo_dray ray;
    OCTO_TRY(octo_pixel_ray(camera, 0, 0, &projection, &ray));
    const octo_dvec3 axis = projection.is_perspective ? octo_normalize(projection.w.gradient) : ray.direction;
    octo_to_float(octo_add(axis, (octo_dvec3){0}), forward); /* Adding zero turns -0 into 0. */
    return OCTO_OK;
}

octo_status octo_camera_pixel_to_clip(const octo_camera *camera, float x, float y, float clip[2])
{
    if (!camera || !clip) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_pixel(x, y));
    const octo_rect *viewport = &camera->viewport;
    if (!octo_rect_has_area(viewport)) {
        return OCTO_ERROR_NO_RAY;
    }
    const double down = 2 * ((double)y - viewport->y) / viewport->height;
    const float found[2] = {(float)(2 * ((double)x - viewport->x) / viewport->width - 1),
                            (float)(camera->clip_y_down ? down - 1 : 1 - down)};
    if (!octo_all_finite(found, 2)) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    clip[0] = found[0];
    clip[1] = found[1];
    return OCTO_OK;
}

octo_status octo_camera_world_to_screen(const octo_camera *camera, const float point[3], float pixel[2])
{
    if (!pixel) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    double exact[2];
    OCTO_TRY(octo_world_to_pixel(camera, point, exact));
    pixel[0] = (float)exact[0];
    pixel[1] = (float)exact[1];
    return OCTO_OK;
}
