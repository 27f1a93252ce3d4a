#include "interaction/click.h"

#include "geometry/dvec3.h"
#include "interaction/dispatch.h"
#include "interaction/picking.h"
#include "scene/billboard.h"
#include "scene/hierarchy.h"

static double angle_from_ray(const octo_ray *ray, octo_dvec3 to_point)
{
    const octo_dvec3 direction = octo_to_double(ray->direction);
    return atan2(octo_length(octo_cross(to_point, direction)), octo_dot(to_point, direction));
}

/* A hand's motion counts as the angle that it covers from this many touch radii away, about an arm's length. */
#define ARM_IN_TOUCH_RADII 10.0

/* Where the point of a hit is now. Its object is alive. */
static octo_dvec3 carried_point(octo_scene *scene, const octo_hit *hit, const float eye[3])
{
    const octo_object_data *data = octo_resolve(scene, octo_slot_of(hit->object));
    const octo_viewpoint viewpoint = octo_viewpoint_at(eye);
    const octo_affine drawn = octo_billboard_matrix(octo_extras_of(data), octo_stored_world(data), &viewpoint);
    return octo_affine_point(&drawn, octo_to_double(hit->local_point));
}

/* A hand that has moved with what it touches has not moved. */
static double hand_motion_angle(octo_scene *scene, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    const octo_dvec3 step = octo_sub(to->anchor, from->anchor);
    double distance = octo_length(step);
    if (octo_object_exists(scene, from->hit.object)) {
        const octo_dvec3 carried =
            octo_sub(carried_point(scene, &from->hit, from->ray.origin), octo_to_double(from->hit.point));
        distance = fmin(distance, octo_length(octo_sub(step, carried)));
    }
    return distance / (ARM_IN_TOUCH_RADII * from->touch_radius);
}

/*
 * The angle by which `to` misses the point that `from` hit, so that moving a ray sideways counts as motion too. The
 * point counts both where it was and where its object has taken it, since the ray may have moved with the world. In
 * edition 1 the world may only shift, so a ray that turns has moved even if the object has followed it.
 */
static double angle_between(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    octo_scene *scene = manager->scene;
    const octo_hit *hit = &from->hit;
    const octo_dvec3 direction = octo_to_double(from->ray.direction);
    const double turn = angle_from_ray(&to->ray, direction);
    if (octo_is_touching(from, hit)) {
        return fmax(turn, hand_motion_angle(scene, from, to));
    }
    if (hit->object == OCTO_NONE || !(hit->distance > 0)) {
        return turn;
    }
    const octo_dvec3 origin = octo_to_double(to->ray.origin);
    const octo_dvec3 shift = octo_sub(octo_to_double(from->ray.origin), origin);
    const double angle = angle_from_ray(&to->ray, octo_add_scaled(shift, direction, hit->distance));
    if (!octo_object_exists(scene, hit->object)) {
        return angle;
    }
    const octo_dvec3 point = carried_point(scene, hit, to->ray.origin);
    const double angle_to_carried = angle_from_ray(&to->ray, octo_sub(point, origin));
    return fmin(angle, octo_follows_edition_2(manager) ? angle_to_carried : fmax(angle_to_carried, turn));
}

bool octo_pick_is_within(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to,
                         float distance)
{
    if (from->kind == OCTO_POINTER_RAY) {
        return angle_between(manager, from, to) <= distance;
    }
    return hypot((double)to->x - from->x, (double)to->y - from->y) <= (double)distance * from->pixels_per_point;
}

bool octo_is_within_threshold(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    return octo_pick_is_within(manager, from, to, manager->kinds[from->kind].threshold);
}

/* Pulling a trigger jogs a ray, so in edition 2 it counts as released on what it pressed. */
static octo_object released_on(const octo_manager *manager, const octo_pointer *pointer, octo_object pressed)
{
    const bool keeps_target = pointer->pick.kind == OCTO_POINTER_RAY && octo_follows_edition_2(manager);
    return keeps_target ? pressed : octo_target_of(manager, &pointer->pick.hit);
}

/*
 * Finds the innermost common ancestor of the pressed and released objects, or the capturing object. Returns false if
 * there is no click. `clicked` borrows the manager's scratch path.
 */
static bool find_clicked(octo_manager *manager, const octo_pointer *pointer, octo_object pressed, octo_object capturer,
                         octo_path *clicked)
{
    const octo_scene *scene = manager->scene;
    const bool is_captured = capturer != OCTO_NONE;
    const octo_object released = is_captured ? capturer : released_on(manager, pointer, pressed);
    *clicked = (octo_path){0};
    if (pressed == OCTO_NONE && released == OCTO_NONE) {
        return true;
    }
    const bool needs_pressed = pressed != OCTO_NONE && !(is_captured && octo_follows_edition_2(manager));
    const bool pressed_died = needs_pressed && !octo_object_exists(scene, pressed);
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
    const octo_kind_state *kind = &manager->kinds[second->pick.kind];
    const float distance = kind->double_click_distance < 0 ? kind->threshold : kind->double_click_distance;
    const double seconds = octo_seconds_between(&first->moment, &second->moment);
    const bool is_in_time = seconds >= 0 && seconds <= manager->desc.double_click_seconds * (1 + OCTO_TIMER_SLACK);
    return first->can_be_doubled && first->button == second->button && first->target == second->target &&
           first->pick.view == second->pick.view && is_in_time &&
           octo_pick_is_within(manager, &first->pick, &second->pick, distance);
}

void octo_click(octo_manager *manager, octo_pointer *pointer, octo_button button, octo_object capturer)
{
    octo_path clicked;
    if (!find_clicked(manager, pointer, pointer->presses[button].target.object, capturer, &clicked)) {
        return;
    }
    const octo_last_click click = {
        .can_be_doubled = true,
        .button = button,
        .target = octo_path_target(&clicked),
        .moment = manager->clock.now,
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
