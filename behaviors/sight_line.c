#include "sight_line.h"

#include <octopick/view.h>

/* Slides the near plane of an orthographic camera until it passes through a point. */
static void move_near_plane(octo_camera *camera, vec3s point)
{
    float *projection = camera->projection;
    const vec3s gradient = {{projection[2], projection[6], projection[10]}};
    projection[14] = -glms_vec3_dot(gradient, octo_transform_point(camera->view, point));
    camera->depth_range = OCTO_DEPTH_ZERO_TO_ONE;
}

static octo_status ray_through(const octo_view *view, float x, float y, octo_ray *ray)
{
    if (!view->display || !view->display->distortion) {
        return octo_camera_ray(&view->camera, x, y, ray);
    }
    octo_distortion distortion = *view->display->distortion;
    distortion.camera = view->camera;
    return octo_distortion_ray(&distortion, x - view->display->area.x, y - view->display->area.y, ray);
}

octo_sight_line octo_sight_line_of(const octo_event *event, vec3s near_point)
{
    octo_sight_line line = {octo_vec3(event->ray.origin), octo_vec3(event->ray.direction), .reach = {0, INFINITY}};
    octo_view view;
    if (event->kind == OCTO_POINTER_RAY) {
        /* A ray of no length, as from a pixel that shows nothing, still points somewhere. */
        if (event->ray.min_distance < event->ray.max_distance) {
            line.reach[0] = event->ray.min_distance;
            line.reach[1] = event->ray.max_distance;
        }
    } else if (octo_manager_get_view(event->manager, event->view, &view) == OCTO_OK) {
        const float *projection = view.camera.projection;
        (void)octo_camera_forward(&view.camera, line.forward.raw);
        line.is_parallel = projection[3] == 0 && projection[7] == 0 && projection[11] == 0;
        if (line.is_parallel) {
            octo_ray ray = event->ray;
            move_near_plane(&view.camera, near_point);
            (void)ray_through(&view, event->x, event->y, &ray);
            line.origin = octo_vec3(ray.origin);
            line.reach[0] = -INFINITY;
        }
    }
    return line;
}

void octo_event_aim_at(octo_event *event, float x, float y)
{
    octo_view view;
    event->x = x;
    event->y = y;
    if (octo_manager_get_view(event->manager, event->view, &view) != OCTO_OK ||
        ray_through(&view, x, y, &event->ray) != OCTO_OK) {
        event->ray = (octo_ray){0};
    }
}
