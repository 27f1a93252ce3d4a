/* A window's sizes, and the scaling from its coordinates to the manager's pixels. */
#ifndef OCTO_ADAPTERS_COMMON_WINDOW_H
#define OCTO_ADAPTERS_COMMON_WINDOW_H

#include <octopick/camera.h>

/* A size is zero where it is unknown or absent. */
typedef struct octo_window_state {
    int size[2];            /* In the window's own coordinates. */
    int drawable_size[2];   /* In pixels. */
    int logical_size[2];    /* If set, the manager uses these coordinates. */
    octo_rect logical_area; /* Where in the drawable they are shown. Empty: events use them too. */
    float display_scale;    /* The system's pixels per point. 0: the window's coordinates are points. */
    bool is_relative;       /* The mouse is locked, and reports only its motion. */
} octo_window_state;

static inline bool octo_window_has_logical_size(const octo_window_state *window)
{
    return window->logical_size[0] > 0;
}

static inline bool octo_window_has_logical_events(const octo_window_state *window)
{
    return octo_window_has_logical_size(window) && window->logical_area.width == 0;
}

/* The window's size along an axis in the manager's pixels, or 0 if it is unknown. */
float octo_window_extent(const octo_window_state *window, size_t axis);

/* Converts an event's position to the manager's pixels. */
void octo_window_to_pixels(const octo_window_state *window, const double point[2], float pixel[2]);

/* The part of the manager's pixels that the window covers, which a finger's fractions span. Empty if unknown. */
octo_rect octo_window_touch_area(const octo_window_state *window);

/* Says whether an event's position is on or beyond the window's border. */
bool octo_window_is_on_edge(const octo_window_state *window, const double point[2]);

/* Sets the camera's viewport and pixels_per_point. */
void octo_window_fit_camera(const octo_window_state *window, octo_camera *camera);

#endif
