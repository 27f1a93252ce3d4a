#include "interaction/input.h"

#include "interaction/capture.h"
#include "interaction/dispatch.h"
#include "interaction/drag.h"
#include "interaction/pinch.h"
#include "interaction/press.h"
#include "interaction/tracking.h"
#include "interaction/wheel.h"

/* Processes a move or a wheel. Like the functions below, it returns whether the input was handled. */
static bool process_motion(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    const bool is_wheel = input->type == OCTO_INPUT_WHEEL;
    if (!octo_accepts_position(pointer)) {
        return false;
    }
    const bool is_tracked = octo_track_input(manager, pointer, input);
    const bool is_for_gui = octo_gui_has(manager, input->kind) && (is_wheel || pointer->buttons == 0);
    if (is_tracked && !is_for_gui) {
        if (is_wheel) {
            octo_wheel_send(manager, pointer);
        } else if (octo_target_is_alive(manager, &pointer->hover)) {
            octo_bubble_button(manager, pointer, OCTO_EVENT_MOVE, OCTO_BUTTON_LEFT, &pointer->hover);
        }
    }
    return !is_wheel && octo_presses_are_handled(pointer);
}

static bool process_down(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    octo_presses_cancel(manager, pointer, 1u << input->button);
    if (octo_track_input(manager, pointer, input) && !octo_gui_has(manager, input->kind)) {
        octo_press_begin(manager, pointer, input->button);
        octo_pinch_pair(manager, pointer);
    }
    return octo_presses_are_handled(pointer);
}

static bool process_up(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    if (octo_accepts_position(pointer) && !octo_track_input(manager, pointer, input)) {
        /* Without a pick the release has no known target. The press must still end, so it is cancelled. */
        pointer->must_cancel = true;
    }
    octo_presses_cancel_if_invalid(manager, pointer);
    const bool is_held = octo_pointer_holds(pointer, input->button);
    const bool was_captured = pointer->capture.object != OCTO_NONE;
    if (is_held) {
        octo_press_end(manager, pointer, input->button);
    }
    const bool was_confined =
        pointer->buttons == 0 && (was_captured || octo_view_at(manager, input) != pointer->pick.view);
    if (!is_held || was_confined) {
        pointer->needs_pick = true;
        octo_track_scene(manager, pointer);
    }
    return pointer->presses[input->button].is_handled;
}

static bool process_leave(octo_manager *manager, octo_pointer *pointer, bool cancels)
{
    const bool is_handled = octo_presses_are_handled(pointer);
    pointer->is_gone = true;
    pointer->needs_pick = true;
    pointer->must_cancel |= cancels;
    octo_track_scene(manager, pointer);
    return is_handled;
}

static bool process_for_pointer(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    if (pointer->buttons != 0) {
        octo_presses_advance_to_input(manager, pointer);
    }
    if (!octo_input_has_position(input)) {
        return process_leave(manager, pointer, input->type == OCTO_INPUT_CANCEL);
    }
    octo_presses_cancel_if_invalid(manager, pointer);
    bool is_handled = false;
    if (input->type == OCTO_INPUT_DOWN) {
        is_handled = process_down(manager, pointer, input);
    } else if (input->type == OCTO_INPUT_UP) {
        is_handled = process_up(manager, pointer, input);
    } else {
        is_handled = process_motion(manager, pointer, input);
    }
    octo_capture_announce(manager, pointer);
    if (!octo_accepts_position(pointer)) {
        (void)process_leave(manager, pointer, false);
    }
    return is_handled;
}

static bool is_ignored(const octo_pointer *pointer, const octo_input *input)
{
    if (input->type == OCTO_INPUT_UP) {
        return !pointer || !octo_pointer_holds(pointer, input->button);
    }
    const bool can_hover = input->kind != OCTO_POINTER_TOUCH && octo_input_has_position(input);
    return !pointer && !can_hover && input->type != OCTO_INPUT_DOWN;
}

static void follow_latest_down(octo_manager *manager, const octo_input *input)
{
    octo_latest_down *down = &manager->latest_down;
    if (input->type == OCTO_INPUT_DOWN) {
        *down = (octo_latest_down){*input, octo_gui_has(manager, input->kind)};
    } else if (down->is_held_by_gui && input->kind == down->input.kind && input->pointer == down->input.pointer) {
        const octo_button button = down->input.button;
        down->is_held_by_gui =
            input->type != OCTO_INPUT_CANCEL && (input->type != OCTO_INPUT_UP || input->button != button);
        if (octo_input_has_position(input)) {
            down->input = *input;
            down->input.button = button;
        }
    }
}

bool octo_input_process(octo_manager *manager, const octo_input *input)
{
    follow_latest_down(manager, input);
    octo_pointer *pointer = octo_pointer_find(manager, input->kind, input->pointer);
    if (is_ignored(pointer, input) ||
        (!pointer && !octo_record_status(manager, octo_pointer_add(manager, input->kind, input->pointer, &pointer)))) {
        return false;
    }
    manager->is_claimed = false;
    octo_clock_begin_input(&manager->clock, input->time);
    const bool is_handled = process_for_pointer(manager, pointer, input);
    manager->clock.now.time = 0;
    if (!octo_pointer_is_present(pointer)) {
        octo_pointers_retire_idle(manager);
    }
    return is_handled || manager->is_claimed;
}

/* The capture makes the object the target of the down, wherever the pointer is. */
static void take_press_from_gui(octo_manager *manager, octo_drag_request *request)
{
    const octo_input input = manager->latest_down.input;
    octo_pointer *pointer = octo_pointer_find(manager, input.kind, input.pointer);
    manager->latest_down.is_held_by_gui = false;
    const octo_object object = request->object;
    request->object = OCTO_NONE;
    if (!pointer && !octo_record_status(manager, octo_pointer_add(manager, input.kind, input.pointer, &pointer))) {
        return;
    }
    octo_presses_cancel(manager, pointer, OCTO_ALL_BUTTONS);
    pointer->capture = octo_weak_ref_to(manager->scene, object);
    if (octo_track_input(manager, pointer, &input)) {
        octo_press_begin(manager, pointer, input.button);
    }
    /* If the press could not begin, this ends the capture. */
    octo_presses_cancel(manager, pointer, 0);
    request->object = object;
    request->pick = pointer->pick;
}

void octo_input_serve_drag_request(octo_manager *manager)
{
    octo_drag_request *request = &manager->drag_request;
    request->is_being_served = true;
    if (request->is_for_gui_press && manager->latest_down.is_held_by_gui) {
        take_press_from_gui(manager, request);
    }
    octo_pointer *pointer = octo_pointer_find(manager, request->pick.kind, request->pick.pointer);
    if (pointer) {
        pointer->needs_pick = true;
        octo_track_scene(manager, pointer);
    }
    *request = (octo_drag_request){0};
    octo_pointers_retire_idle(manager);
}
