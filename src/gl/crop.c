#include "gl/crop.h"

octo_gl_crop octo_gl_make_crop(const octo_projection *projection, const octo_half_space *depth,
                               const octo_gl_window *window)
{
    const octo_half_space *w = &projection->w;
    const double unit = projection->is_perspective ? octo_length(w->gradient) : w->offset;
    const octo_half_space *pixels[2] = {&projection->x, &projection->y};
    octo_gl_crop crop = {.axes[2] = *depth};
    for (size_t axis = 0; axis < 2; axis++) {
        const double half = 0.5 * octo_gl_window_size(window, axis);
        const double scale = (axis == 0 ? 1 : -1) / (half * unit); /* Pixels run down, and clip space up. */
        crop.axes[axis] = octo_half_space_mix(pixels[axis], scale, w, -scale * (window->low[axis] + half));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const octo_dvec3 across = octo_cross(crop.axes[(axis + 1) % 3].gradient, crop.axes[(axis + 2) % 3].gradient);
        const double determinant = octo_dot(across, crop.axes[axis].gradient);
        crop.steps[axis] = octo_scale(across, determinant != 0 ? 1 / determinant : 0);
        crop.is_mirrored = determinant > 0;
    }
    return crop;
}

void octo_gl_crop_plane(const octo_gl_crop *crop, const octo_half_space *space, float plane[4])
{
    const octo_dvec3 gradient = {octo_dot(space->gradient, crop->steps[0]), octo_dot(space->gradient, crop->steps[1]),
                                 octo_dot(space->gradient, crop->steps[2])};
    const octo_dvec3 offsets = {crop->axes[0].offset, crop->axes[1].offset, crop->axes[2].offset};
    const double offset = space->offset - octo_dot(gradient, offsets);
    const double largest = octo_max(octo_max(octo_max_abs(gradient), fabs(offset)), DBL_MIN);
    octo_gl_store(octo_scale(gradient, 1 / largest), offset / largest, plane);
}

void octo_gl_crop_projection(const octo_camera *camera, const octo_gl_window *window, bool is_reversed,
                             float projection[16])
{
    /* The z and the w that it takes to make a depth that runs from 0 at the near plane to 1 at the far. */
    static const double to_unit_depth[][2] = {[OCTO_DEPTH_MINUS_ONE_TO_ONE] = {0.5, 0.5},
                                              [OCTO_DEPTH_ZERO_TO_ONE] = {1, 0},
                                              [OCTO_DEPTH_ONE_TO_ZERO] = {-1, 1}};
    const octo_rect *view = &camera->viewport;
    const double *unit = to_unit_depth[camera->depth_range];
    const double width = octo_gl_window_size(window, 0);
    const double height = octo_gl_window_size(window, 1);
    const double rows[3][2] = {
        {view->width / width, (2 * ((double)view->x - window->low[0]) + view->width) / width - 1},
        {(camera->clip_y_down ? -view->height : view->height) / height,
         1 - (2 * ((double)view->y - window->low[1]) + view->height) / height},
        {is_reversed ? -unit[0] : 2 * unit[0], is_reversed ? 1 - unit[1] : 2 * unit[1] - 1},
    };
    for (size_t column = 0; column < 16; column += 4) {
        const float w = projection[column + 3] = camera->projection[column + 3];
        for (size_t row = 0; row < 3; row++) {
            projection[column + row] =
                octo_gl_saturate(rows[row][0] * camera->projection[column + row] + rows[row][1] * w);
        }
    }
}
