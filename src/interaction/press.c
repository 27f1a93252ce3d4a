#include "interaction/press.h"

#include "base/compiler.h"
#include "interaction/capture.h"
#include "interaction/click.h"
#include "interaction/dispatch.h"
#include "interaction/drag.h"
#include "interaction/pinch.h"
#include "interaction/threshold.h"

#include <math.h>

static void note_drag_source(const octo_manager *manager, octo_press *press, octo_button button)
{
    press->is_handled |= octo_drag_source_in(manager, &press->path, 1u << button) != OCTO_NONE;
}

static octo_weak_ref ref_to_target(const octo_manager *manager, const octo_pointer *pointer, octo_object target)
{
    octo_weak_ref ref = octo_weak_ref_to(manager->scene, target);
    if (target == pointer->pick.hit.object && !manager->picker) {
        /* Record the state that the pick found, since a hover listener may already have changed it. */
        ref.was_pickable = true;
        ref.was_visible |= !manager->options.include_hidden;
    }
    return ref;
}

/* A finger's press captures it, and should begin only if that can be announced. */
static octo_status make_room_for_capture(octo_manager *manager, octo_pointer *pointer, const octo_press *press)
{
    octo_path *path = &pointer->capture_path;
    const size_t count = pointer->input.kind == OCTO_POINTER_TOUCH ? press->path.count : 0;
    return octo_reserve(&manager->heap, &path->steps, &path->capacity, count, sizeof *path->steps);
}

void octo_press_begin(octo_manager *manager, octo_pointer *pointer, octo_button button)
{
    const octo_object target = octo_path_target(&pointer->hover);
    octo_press *press = &pointer->presses[button];
    if (!octo_target_is_alive(manager, &pointer->hover) ||
        !octo_record_status(manager, octo_path_build(&press->path, &manager->heap, manager->scene, target)) ||
        !octo_record_status(manager, make_room_for_capture(manager, pointer, press))) {
        return;
    }
    *press = (octo_press){
        .path = press->path,
        .target = ref_to_target(manager, pointer, target),
        .pick = pointer->pick,
        .time = manager->clock.now.time,
        .may_click = true,
        .may_drag = true,
        .may_long_press = isfinite(manager->desc.long_press_seconds),
        .is_handled = manager->is_claimed || octo_presses_are_handled(pointer),
    };
    pointer->buttons |= 1u << button;
    pointer->press_view = pointer->pick.view;
    if (pointer->input.kind == OCTO_POINTER_TOUCH) {
        pointer->capture = press->target;
        if (manager->desc.second_finger_voids_click) {
            octo_pinch_void_clicks(manager, pointer);
        }
    }
    /* A listener may destroy the drag source, or make one. */
    note_drag_source(manager, press, button);
    octo_bubble_button(manager, pointer, OCTO_EVENT_DOWN, button, &press->path);
    note_drag_source(manager, press, button);
}

static void end_capture_if_released(octo_manager *manager, octo_pointer *pointer)
{
    if (pointer->buttons == 0) {
        pointer->capture.object = OCTO_NONE;
        octo_capture_announce(manager, pointer);
    }
}

void octo_press_end(octo_manager *manager, octo_pointer *pointer, octo_button button)
{
    const octo_press *press = &pointer->presses[button];
    octo_pinch_end(manager, pointer, 1u << button, false);
    const octo_object capturer = pointer->capture.object;
    pointer->buttons &= ~(1u << button);
    octo_bubble_button(manager, pointer, OCTO_EVENT_UP, button, &press->path);
    if (octo_is_dragging_with(pointer, 1u << button)) {
        octo_drag_release(manager, pointer);
    } else if (press->may_click && !pointer->must_cancel) {
        octo_click(manager, pointer, button, capturer != OCTO_NONE ? capturer : pointer->capture.object);
    }
    end_capture_if_released(manager, pointer);
}

void octo_presses_cancel(octo_manager *manager, octo_pointer *pointer, uint32_t buttons)
{
    octo_pinch_end(manager, pointer, buttons, true);
    for (uint32_t held = pointer->buttons & buttons; held != 0; held &= held - 1) {
        const octo_button button = (octo_button)octo_lowest_bit(held);
        pointer->buttons &= ~(1u << button);
        pointer->needs_pick = true;
        octo_bubble_button(manager, pointer, OCTO_EVENT_CANCEL, button, &pointer->presses[button].path);
    }
    if (octo_is_dragging_with(pointer, buttons)) {
        octo_drag_end(manager, pointer);
    }
    end_capture_if_released(manager, pointer);
}

static bool is_valid_ancestor(const octo_manager *manager, const octo_press *press, const octo_weak_ref *ref)
{
    return ref->object != press->target.object && octo_path_find(&press->path, ref->object) &&
           octo_weak_ref_is_valid(manager->scene, ref);
}

/* A press outlives its target in a drag from code, and in edition 2 while an ancestor holds the drag or the capture. */
static bool is_valid(const octo_manager *manager, const octo_pointer *pointer, const octo_press *press)
{
    return octo_weak_ref_is_valid(manager->scene, &press->target) || octo_has_drag_from_code(manager, pointer) ||
           (octo_follows_edition_2(manager) && (is_valid_ancestor(manager, press, &pointer->drag.source) ||
                                                is_valid_ancestor(manager, press, &pointer->capture)));
}

bool octo_presses_are_valid(const octo_manager *manager, const octo_pointer *pointer)
{
    for (uint32_t held = pointer->buttons; held != 0; held &= held - 1) {
        if (!is_valid(manager, pointer, &pointer->presses[octo_lowest_bit(held)])) {
            return false;
        }
    }
    return !octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS) || octo_drag_is_valid(manager, pointer);
}

void octo_presses_cancel_if_invalid(octo_manager *manager, octo_pointer *pointer)
{
    if (pointer->buttons == 0) {
        pointer->must_cancel = false;
        return;
    }
    if (pointer->must_cancel || !octo_presses_are_valid(manager, pointer)) {
        pointer->must_cancel = false;
        octo_presses_cancel(manager, pointer, OCTO_ALL_BUTTONS);
    }
    if (!octo_weak_ref_is_valid(manager->scene, &pointer->capture)) {
        pointer->capture.object = OCTO_NONE;
        pointer->needs_pick = true;
    }
    octo_capture_announce(manager, pointer);
}

uint32_t octo_presses_check_threshold(const octo_manager *manager, octo_pointer *pointer)
{
    uint32_t passed = 0;
    for (uint32_t held = pointer->buttons; held != 0; held &= held - 1) {
        const octo_button button = (octo_button)octo_lowest_bit(held);
        octo_press *press = &pointer->presses[button];
        if (!press->has_moved && octo_has_passed_threshold(manager, pointer, button)) {
            press->has_moved = true;
            press->may_click = false;
            press->may_long_press = false;
            passed |= 1u << button;
        }
    }
    return passed;
}

static void set_seconds_held(octo_manager *manager, octo_pointer *pointer, octo_button button, double seconds)
{
    octo_press *press = &pointer->presses[button];
    press->seconds_held = seconds;
    if (press->may_long_press && !pointer->must_cancel &&
        octo_time_has_passed(seconds, manager->desc.long_press_seconds)) {
        press->may_long_press = false;
        if (octo_target_is_alive(manager, &press->path)) {
            octo_bubble_button(manager, pointer, OCTO_EVENT_LONG_PRESS, button, &press->path);
        }
    }
}

void octo_presses_advance_time(octo_manager *manager, octo_pointer *pointer, float seconds)
{
    for (uint32_t held = pointer->buttons; held != 0; held &= held - 1) {
        const octo_button button = (octo_button)octo_lowest_bit(held);
        const octo_press *press = &pointer->presses[button];
        set_seconds_held(manager, pointer, button,
                         octo_clock_part_after(&manager->clock, press->time, press->seconds_held + seconds));
    }
}

void octo_presses_advance_to_input(octo_manager *manager, octo_pointer *pointer)
{
    const double now = manager->clock.now.time;
    for (uint32_t held = now != 0 ? pointer->buttons : 0; held != 0; held &= held - 1) {
        const octo_button button = (octo_button)octo_lowest_bit(held);
        const octo_press *press = &pointer->presses[button];
        if (press->may_long_press && press->time != 0 && octo_presses_are_valid(manager, pointer)) {
            set_seconds_held(manager, pointer, button, fmax(press->seconds_held, now - press->time));
        }
    }
}

bool octo_presses_are_handled(const octo_pointer *pointer)
{
    for (uint32_t held = pointer->buttons; held != 0; held &= held - 1) {
        if (pointer->presses[octo_lowest_bit(held)].is_handled) {
            return true;
        }
    }
    return false;
}
