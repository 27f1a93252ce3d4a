#include "adapters/common/window.h"

#include "geometry/dvec3.h"

float octo_window_extent(const octo_window_state *window, size_t axis)
{
    if (octo_window_has_logical_size(window)) {
        return (float)window->logical_size[axis];
    }
    return (float)(window->drawable_size[axis] > 0 ? window->drawable_size[axis] : window->size[axis]);
}

void octo_window_to_pixels(const octo_window_state *window, const double point[2], float pixel[2])
{
    const bool is_in_points = !octo_window_has_logical_size(window) && window->size[0] > 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const double scale = is_in_points ? (double)octo_window_extent(window, axis) / window->size[axis] : 1;
        pixel[axis] = (float)(point[axis] * scale);
    }
}

bool octo_window_is_on_edge(const octo_window_state *window, const double point[2])
{
    const int *size = octo_window_has_logical_size(window) ? window->logical_size : window->size;
    /* In a window smaller than its logical size, the last point covers several logical pixels. */
    const double ratio =
        window->size[0] > 0 ? octo_max((double)size[0] / window->size[0], (double)size[1] / window->size[1]) : -1;
    const double border = floor(ratio) + 1;
    return size[0] > 0 &&
           (point[0] <= 0 || point[1] <= 0 || point[0] >= size[0] - border || point[1] >= size[1] - border);
}

static float pixels_per_point(const octo_window_state *window)
{
    if (window->size[0] == 0) {
        return 1;
    }
    /* A logical size is letterboxed, so the axis that fills the window has the true ratio, and it is the larger. */
    return octo_maxf(octo_window_extent(window, 0) / (float)window->size[0],
                     octo_window_extent(window, 1) / (float)window->size[1]);
}

void octo_window_fit_camera(const octo_window_state *window, octo_camera *camera)
{
    camera->viewport = (octo_rect){.width = octo_window_extent(window, 0), .height = octo_window_extent(window, 1)};
    camera->pixels_per_point = pixels_per_point(window);
}
