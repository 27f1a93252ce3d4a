#include "interaction/click.h"

#include "geometry/dvec3.h"
#include "interaction/dispatch.h"
#include "interaction/picking.h"

/* The angle by which `to` misses the point that `from` hit, so that moving a ray sideways counts as motion too. */
static double angle_between(const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    octo_dvec3 to_point = octo_to_double(from->ray.direction);
    if (from->hit.object != OCTO_NONE && from->hit.distance > 0) {
        const octo_dvec3 shift = octo_sub(octo_to_double(from->ray.origin), octo_to_double(to->ray.origin));
        to_point = octo_add_scaled(shift, to_point, from->hit.distance);
    }
    const octo_dvec3 direction = octo_to_double(to->ray.direction);
    return atan2(octo_length(octo_cross(to_point, direction)), octo_dot(to_point, direction));
}

bool octo_is_within_threshold(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    const float threshold = manager->kinds[from->kind].threshold;
    if (from->kind == OCTO_POINTER_RAY) {
        return angle_between(from, to) <= threshold;
    }
    return hypot((double)to->x - from->x, (double)to->y - from->y) <= (double)threshold * from->pixels_per_point;
}

/*
 * Finds the innermost common ancestor of the pressed and released objects, or the capturing object. Returns false if
 * there is no click. `clicked` borrows the manager's scratch path.
 */
static bool find_clicked(octo_manager *manager, const octo_pointer *pointer, octo_object pressed, octo_path *clicked)
{
    const octo_scene *scene = manager->scene;
    const bool is_captured = pointer->capture.object != OCTO_NONE;
    const octo_object released = is_captured ? pointer->capture.object : octo_target_of(manager, &pointer->pick.hit);
    *clicked = (octo_path){0};
    if (pressed == OCTO_NONE && released == OCTO_NONE) {
        return true;
    }
    const bool pressed_died = pressed != OCTO_NONE && !octo_object_exists(scene, pressed);
    octo_path *path = &manager->scratch;
    if (pressed_died || !octo_object_exists(scene, released) ||
        !octo_record_status(manager, octo_path_build(path, &manager->heap, scene, released))) {
        return false;
    }
    for (octo_object object = is_captured ? released : pressed; object != OCTO_NONE;
         object = octo_object_parent(scene, object)) {
        octo_path_step *step = octo_path_find_by_depth(path, scene, object);
        if (step) {
            *clicked = (octo_path){.steps = step, .count = path->count - (size_t)(step - path->steps)};
            return true;
        }
    }
    return false;
}

static bool is_double_click(const octo_manager *manager, const octo_last_click *first, const octo_last_click *second)
{
    const double seconds = second->time - first->time;
    const bool is_in_time = seconds >= 0 && seconds <= manager->desc.double_click_seconds * (1 + OCTO_TIMER_SLACK);
    return first->can_be_doubled && first->button == second->button && first->target == second->target &&
           first->pick.view == second->pick.view && is_in_time &&
           octo_is_within_threshold(manager, &first->pick, &second->pick);
}

void octo_click(octo_manager *manager, octo_pointer *pointer, octo_button button)
{
    octo_path clicked;
    if (!find_clicked(manager, pointer, pointer->presses[button].target.object, &clicked)) {
        return;
    }
    const octo_last_click click = {
        .can_be_doubled = true,
        .button = button,
        .target = octo_path_target(&clicked),
        .time = pointer->input.time != 0 ? pointer->input.time : manager->clock,
        .pick = pointer->pick,
    };
    octo_last_click *first = &manager->kinds[pointer->input.kind].click;
    const bool is_double = is_double_click(manager, first, &click);
    *first = is_double ? (octo_last_click){0} : click;
    octo_bubble_button(manager, pointer, OCTO_EVENT_CLICK, button, &clicked);
    if (is_double && octo_target_is_alive(manager, &clicked)) {
        octo_bubble_button(manager, pointer, OCTO_EVENT_DOUBLE_CLICK, button, &clicked);
    }
}
