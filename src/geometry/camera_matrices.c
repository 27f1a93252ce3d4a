/* View and projection matrices, for programs that have none. cglm's helpers fix the depth range at compile time. */
#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/dvec3.h"

#include <string.h>

#define PI_ROUNDED_DOWN 3.1415926f

/* Stores a matrix unless it has overflowed. */
static octo_status store(const double doubles[16], float matrix[16])
{
    float floats[16];
    for (int i = 0; i < 16; i++) {
        floats[i] = (float)doubles[i];
    }
    if (!octo_all_finite(floats, 16)) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    memcpy(matrix, floats, sizeof floats);
    return OCTO_OK;
}

octo_status octo_camera_look_at(octo_camera *camera, const float eye[3], const float target[3], const float up[3])
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(eye, 3));
    OCTO_TRY(octo_check_floats(target, 3));
    OCTO_TRY(octo_check_floats(up, 3));
    const octo_dvec3 back = octo_sub(octo_to_double(eye), octo_to_double(target));
    const octo_dvec3 right = octo_cross(octo_to_double(up), back);
    if (octo_length(right) == 0) {
        return OCTO_ERROR_ZERO_DIRECTION;
    }
    const octo_dvec3 axes[3] = {octo_normalize(right), octo_normalize(octo_cross(back, right)), octo_normalize(back)};
    double view[16] = {[15] = 1};
    for (int row = 0; row < 3; row++) {
        view[row] = axes[row].x;
        view[4 + row] = axes[row].y;
        view[8 + row] = axes[row].z;
        view[12 + row] = -octo_dot(axes[row], octo_to_double(eye));
    }
    return store(view, camera->view);
}

static octo_status check_volume(const octo_camera *camera, const octo_view_volume *volume)
{
    if (!camera || !volume) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)camera->depth_range > OCTO_DEPTH_ONE_TO_ZERO) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const float finite[] = {volume->left, volume->right, volume->bottom, volume->top, volume->near_distance};
    if (!octo_all_finite(finite, 5) || isnan(volume->far_distance)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    const bool is_empty =
        volume->left == volume->right || volume->bottom == volume->top || volume->far_distance <= volume->near_distance;
    return is_empty ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

/* The terms that perspective and orthographic projections share. */
typedef struct clip_mapping {
    double scale[2], shift[2]; /* They map the volume's sides to -1 and 1. */
    double near_depth, far_depth;
} clip_mapping;

static clip_mapping clip_mapping_of(const octo_camera *camera, const octo_view_volume *volume)
{
    static const double depths[][2] = {
        [OCTO_DEPTH_MINUS_ONE_TO_ONE] = {-1, 1}, [OCTO_DEPTH_ZERO_TO_ONE] = {0, 1}, [OCTO_DEPTH_ONE_TO_ZERO] = {1, 0}};
    const double width = (double)volume->right - volume->left;
    const double height = ((double)volume->top - volume->bottom) * (camera->clip_y_down ? -1 : 1);
    return (clip_mapping){
        .scale = {2 / width, 2 / height},
        .shift = {-((double)volume->right + volume->left) / width, -((double)volume->top + volume->bottom) / height},
        .near_depth = depths[camera->depth_range][0],
        .far_depth = depths[camera->depth_range][1],
    };
}

octo_status octo_camera_frustum(octo_camera *camera, const octo_view_volume *volume)
{
    OCTO_TRY(check_volume(camera, volume));
    const double near_distance = volume->near_distance;
    if (near_distance <= 0) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    /* depth = at_infinity + falloff / distance */
    const clip_mapping to = clip_mapping_of(camera, volume);
    const double falloff = (to.near_depth - to.far_depth) / (1 / near_distance - 1.0 / volume->far_distance);
    const double at_infinity = to.far_depth - falloff / volume->far_distance;
    const double projection[16] = {[0] = to.scale[0] * near_distance,
                                   [5] = to.scale[1] * near_distance,
                                   [8] = -to.shift[0],
                                   [9] = -to.shift[1],
                                   [10] = -at_infinity,
                                   [11] = -1,
                                   [14] = falloff};
    return store(projection, camera->projection);
}

octo_status octo_camera_perspective(octo_camera *camera, float vertical_angle, float near_distance, float far_distance)
{
    if (!camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_length(vertical_angle));
    if (vertical_angle >= PI_ROUNDED_DOWN) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    if (!octo_rect_has_area(&camera->viewport)) {
        return OCTO_ERROR_NO_RAY;
    }
    const float top = (float)(near_distance * tan(0.5 * vertical_angle));
    const float right = top * camera->viewport.width / camera->viewport.height;
    return octo_camera_frustum(camera, &(octo_view_volume){-right, right, -top, top, near_distance, far_distance});
}

octo_status octo_camera_orthographic(octo_camera *camera, const octo_view_volume *volume)
{
    OCTO_TRY(check_volume(camera, volume));
    if (isinf(volume->far_distance)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    const clip_mapping to = clip_mapping_of(camera, volume);
    const double slope = (to.far_depth - to.near_depth) / ((double)volume->far_distance - volume->near_distance);
    const double projection[16] = {[0] = to.scale[0],
                                   [5] = to.scale[1],
                                   [10] = -slope,
                                   [12] = to.shift[0],
                                   [13] = to.shift[1],
                                   [14] = to.near_depth - slope * volume->near_distance,
                                   [15] = 1};
    return store(projection, camera->projection);
}
