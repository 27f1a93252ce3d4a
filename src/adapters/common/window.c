#include "adapters/common/window.h"

#include "geometry/dvec3.h"

static double drawable_extent(const octo_window_state *window, size_t axis)
{
    return window->drawable_size[axis] > 0 ? window->drawable_size[axis] : window->size[axis];
}

float octo_window_extent(const octo_window_state *window, size_t axis)
{
    return (float)(octo_window_has_logical_size(window) ? window->logical_size[axis] : drawable_extent(window, axis));
}

static double to_pixel(const octo_window_state *window, size_t axis, double coordinate)
{
    if (octo_window_has_logical_events(window) || window->size[axis] == 0) {
        return coordinate;
    }
    const double drawable = coordinate * (drawable_extent(window, axis) / window->size[axis]);
    if (!octo_window_has_logical_size(window)) {
        return drawable;
    }
    const octo_rect *area = &window->logical_area;
    const double fraction = axis == 0 ? (drawable - area->x) / area->width : (drawable - area->y) / area->height;
    return fraction * window->logical_size[axis];
}

void octo_window_to_pixels(const octo_window_state *window, const double point[2], float pixel[2])
{
    for (size_t axis = 0; axis < 2; axis++) {
        pixel[axis] = (float)to_pixel(window, axis, point[axis]);
    }
}

static const int *size_in_events(const octo_window_state *window)
{
    return octo_window_has_logical_events(window) ? window->logical_size : window->size;
}

octo_rect octo_window_touch_area(const octo_window_state *window)
{
    const int *size = size_in_events(window);
    float low[2];
    float high[2];
    octo_window_to_pixels(window, (const double[2]){0, 0}, low);
    octo_window_to_pixels(window, (const double[2]){size[0], size[1]}, high);
    return size[0] > 0 ? (octo_rect){low[0], low[1], high[0] - low[0], high[1] - low[1]}
                       : (octo_rect){.width = octo_window_extent(window, 0), .height = octo_window_extent(window, 1)};
}

bool octo_window_is_on_edge(const octo_window_state *window, const double point[2])
{
    const int *size = size_in_events(window);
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
    /* Where bars are left out of the area, the axis that fills the window has the true ratio, and it is the larger. */
    const octo_rect area = octo_window_touch_area(window);
    const float ratio = octo_maxf(area.width / (float)window->size[0], area.height / (float)window->size[1]);
    const double density = drawable_extent(window, 0) / window->size[0];
    return window->display_scale > 0 ? (float)(ratio * (window->display_scale / density)) : ratio;
}

void octo_window_fit_camera(const octo_window_state *window, octo_camera *camera)
{
    camera->viewport = (octo_rect){.width = octo_window_extent(window, 0), .height = octo_window_extent(window, 1)};
    camera->pixels_per_point = pixels_per_point(window);
}
