#include "gizmo_layout.h"

/* In viewports from the middle of the view. A gizmo that is farther out cannot reach into it. */
static const float farthest_pivot = 1024;

/* A row of the camera's projection times its view: the gradient in world space, and the value at a point. */
static vec3s clip_row(const octo_camera *camera, size_t row, vec3s point, double *value)
{
    vec3s gradient = {{0}};
    *value = 0;
    for (size_t column = 0; column < 4; column++) {
        double sum = 0;
        for (size_t k = 0; k < 4; k++) {
            sum += (double)camera->projection[4 * k + row] * camera->view[4 * column + k];
        }
        *value += column < 3 ? sum * point.raw[column] : sum;
        if (column < 3) {
            gradient.raw[column] = (float)fmax(fmin(sum, 0x1p100), -0x1p100);
        }
    }
    return gradient;
}

/* The direction in the plane of the screen that raises one pixel coordinate, and leaves the other as it is. */
static vec3s screen_direction(vec3s own_gradient, vec3s other_gradient, vec3s screen_normal)
{
    const vec3s direction = octo_unit(glms_vec3_cross(octo_unit(other_gradient), screen_normal));
    return glms_vec3_dot(direction, own_gradient) < 0 ? glms_vec3_negate(direction) : direction;
}

static bool set_unit(octo_gizmo_layout *layout, double unit)
{
    const bool is_usable = unit >= 0x1p-100 && unit <= OCTO_MAX_COORDINATE;
    layout->unit = is_usable ? (float)unit : 0;
    return is_usable;
}

bool octo_gizmo_layout_in_view(const octo_gizmo_frame *frame, float size, const octo_camera *camera,
                               octo_gizmo_layout *layout)
{
    vec3s forward;
    if (octo_camera_forward(camera, forward.raw) != OCTO_OK) {
        return false;
    }
    /* The row of depth is not read, so the depth range and the clip planes make no difference. */
    double x;
    double y;
    double w;
    const vec3s x_row = clip_row(camera, 0, frame->pivot, &x);
    const vec3s y_row = clip_row(camera, 1, frame->pivot, &y);
    const vec3s w_row = clip_row(camera, 3, frame->pivot, &w);
    if (!(fmax(fabs(x), fabs(y)) < farthest_pivot * w)) {
        return false;
    }
    const vec3s across = glms_vec3_muladds(w_row, (float)(-x / w), x_row);
    const vec3s along = glms_vec3_muladds(w_row, (float)(-y / w), y_row);
    const vec3s sight = octo_unit(glms_vec3_cross(octo_unit(across), octo_unit(along)));
    const vec3s right = screen_direction(across, along, forward);
    const vec3s up = screen_direction(along, across, forward);

    /* Pixels for each world unit, times w. */
    const octo_rect *viewport = &camera->viewport;
    const double x_rate = 0.5 * viewport->width * glms_vec3_dot(right, across);
    const double y_rate = 0.5 * viewport->height * glms_vec3_dot(up, along);
    const float pixels_per_point = camera->pixels_per_point > 0 ? camera->pixels_per_point : 1;
    const double pixels = (double)size * pixels_per_point;
    *layout = (octo_gizmo_layout){*frame, .point = 1 / size, .pixels_per_point = pixels_per_point};
    if (!(y_rate > 0 && x_rate > 0x1p-20 * y_rate && x_rate < 0x1p20 * y_rate && pixels > 0x1p-20 && pixels < 0x1p30 &&
          fmaxf(viewport->width, viewport->height) < 0x1p30f && set_unit(layout, pixels * w / y_rate))) {
        return false;
    }
    const float y_sign = camera->clip_y_down ? 1 : -1;
    layout->to_eye = glms_vec3_dot(sight, forward) > 0 ? glms_vec3_negate(sight) : sight;
    layout->screen_normal = glms_vec3_negate(forward);
    layout->right = glms_vec3_scale(right, (float)(y_rate / (x_rate * pixels)));
    layout->down = glms_vec3_scale(up, (float)(y_sign / pixels));
    layout->pivot_pixel[0] = viewport->x + 0.5f * viewport->width * (float)(1 + x / w);
    layout->pivot_pixel[1] = viewport->y + 0.5f * viewport->height * (float)(1 + y_sign * y / w);
    const double scale = layout->unit / w;
    for (size_t i = 0; i < 3; i++) {
        layout->clip_rows[0].raw[i] = (float)(scale * 0.5 * viewport->width * across.raw[i]);
        layout->clip_rows[1].raw[i] = (float)(scale * 0.5 * viewport->height * y_sign * along.raw[i]);
        layout->clip_rows[2].raw[i] = (float)(scale * w_row.raw[i]);
    }
    return true;
}

bool octo_gizmo_layout_from_eye(const octo_gizmo_frame *frame, float size, vec3s eye, octo_gizmo_layout *layout)
{
    const vec3s sight = glms_vec3_sub(eye, frame->pivot);
    const vec3s to_eye = octo_unit(sight);
    const vec3s right = octo_unit(glms_vec3_cross((vec3s){{0, 1, 0}}, to_eye));
    *layout = (octo_gizmo_layout){*frame, .point = 1 / size, .to_eye = to_eye, .screen_normal = to_eye,
                                  .pixels_per_point = 1};
    layout->right = glms_vec3_divs(glms_vec3_eq(right, 0) ? (vec3s){{1, 0, 0}} : right, size);
    layout->down = glms_vec3_cross(layout->right, to_eye);
    return set_unit(layout, 1e-3 * size * glms_vec3_dot(sight, to_eye));
}

vec3s octo_gizmo_project(const octo_gizmo_layout *layout, vec3s position)
{
    const float w = 1 + glms_vec3_dot(layout->clip_rows[2], position);
    if (w < 0x1p-10f) {
        return glms_vec3_zero();
    }
    return (vec3s){{layout->pivot_pixel[0] + glms_vec3_dot(layout->clip_rows[0], position) / w,
                    layout->pivot_pixel[1] + glms_vec3_dot(layout->clip_rows[1], position) / w, w}};
}
