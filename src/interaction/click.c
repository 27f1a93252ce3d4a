#include "interaction/click.h"

#include "interaction/dispatch.h"
#include "interaction/picking.h"
#include "interaction/threshold.h"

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
