#include "interaction/input.h"

#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/dispatch.h"
#include "interaction/drag.h"
#include "interaction/press.h"
#include "interaction/tracking.h"

static bool has_position(const octo_input *input)
{
    return input->type != OCTO_INPUT_LEAVE && input->type != OCTO_INPUT_CANCEL;
}

/* Checks the fields that the input's type and kind use, and gives a copy whose ray is of unit length. */
static octo_status check_input(const octo_input *input, octo_input *checked)
{
    const bool has_button = input->type == OCTO_INPUT_DOWN || input->type == OCTO_INPUT_UP;
    if ((unsigned)input->type > OCTO_INPUT_CANCEL || (unsigned)input->kind >= OCTO_POINTER_KIND_COUNT ||
        (has_button && (unsigned)input->button >= OCTO_BUTTON_COUNT)) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    *checked = *input;
    if (!has_position(input)) {
        return OCTO_OK;
    }
    if (!isfinite(input->time) || !isfinite(input->pressure) ||
        (input->type == OCTO_INPUT_WHEEL && !octo_all_finite(input->wheel, 2))) {
        return OCTO_ERROR_NOT_FINITE;
    }
    if (input->pressure < 0 || input->pressure > 1) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    if (input->kind == OCTO_POINTER_RAY) {
        checked->x = checked->y = 0;
        return octo_normalize_ray(&input->ray, &checked->ray);
    }
    return isfinite(input->x) && isfinite(input->y) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

/* A finger whose press has been cancelled is nowhere until it lands again. */
static bool can_be_placed(const octo_pointer *pointer)
{
    return pointer->input.kind != OCTO_POINTER_TOUCH || pointer->buttons != 0;
}

/* A move or a wheel. */
static bool take_motion(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    const bool is_wheel = input->type == OCTO_INPUT_WHEEL;
    if (!can_be_placed(pointer)) {
        return false;
    }
    const bool is_tracked = octo_track_input(manager, pointer, input);
    const bool is_for_gui = manager->gui_has_pointer && (is_wheel || pointer->buttons == 0);
    if (is_tracked && !is_for_gui && octo_target_lives(manager, &pointer->hover)) {
        octo_event event;
        octo_event_init(&event, manager, pointer, is_wheel ? OCTO_EVENT_WHEEL : OCTO_EVENT_MOVE);
        if (is_wheel) {
            event.wheel[0] = input->wheel[0];
            event.wheel[1] = input->wheel[1];
        }
        octo_bubble(manager, &event, &pointer->hover);
    }
    return !is_wheel && octo_presses_are_handled(pointer);
}

static bool take_down(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    octo_presses_cancel(manager, pointer, 1u << input->button);
    if (octo_track_input(manager, pointer, input) && !manager->gui_has_pointer) {
        octo_press_begin(manager, pointer, input->button);
    }
    return octo_presses_are_handled(pointer);
}

static bool take_up(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    if (can_be_placed(pointer) && !octo_track_input(manager, pointer, input)) {
        /* Without a pick there is no telling what the release means, but the press must not outlive it. */
        pointer->must_cancel = true;
    }
    octo_presses_verify(manager, pointer);
    const bool is_held = octo_pointer_holds(pointer, input->button);
    const bool was_captured = pointer->capture.object != OCTO_NONE;
    if (is_held) {
        octo_press_end(manager, pointer, input->button);
    }
    const bool is_set_free =
        pointer->buttons == 0 && (was_captured || octo_view_at(manager, input) != pointer->aim.view);
    if (!is_held || is_set_free) {
        pointer->is_stale = true;
        octo_track_scene(manager, pointer);
    }
    return pointer->presses[input->button].is_handled;
}

static bool take_departure(octo_manager *manager, octo_pointer *pointer, bool cancels)
{
    const bool is_handled = octo_presses_are_handled(pointer);
    pointer->is_gone = true;
    pointer->is_stale = true;
    pointer->must_cancel |= cancels;
    octo_track_scene(manager, pointer);
    return is_handled;
}

static bool take_for_pointer(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    if (!has_position(input)) {
        return take_departure(manager, pointer, input->type == OCTO_INPUT_CANCEL);
    }
    octo_presses_verify(manager, pointer);
    bool is_handled = false;
    if (input->type == OCTO_INPUT_DOWN) {
        is_handled = take_down(manager, pointer, input);
    } else if (input->type == OCTO_INPUT_UP) {
        is_handled = take_up(manager, pointer, input);
    } else {
        is_handled = take_motion(manager, pointer, input);
    }
    if (!can_be_placed(pointer)) {
        (void)take_departure(manager, pointer, false);
    }
    return is_handled;
}

static bool is_ignored(const octo_pointer *pointer, const octo_input *input)
{
    if (input->type == OCTO_INPUT_UP) {
        return !pointer || !octo_pointer_holds(pointer, input->button);
    }
    const bool can_hover = input->kind != OCTO_POINTER_TOUCH && has_position(input);
    return !pointer && !can_hover && input->type != OCTO_INPUT_DOWN;
}

/* Returns whether the input was handled. */
static bool take(octo_manager *manager, const octo_input *input)
{
    octo_pointer *pointer = octo_pointer_find(manager, input->kind, input->pointer);
    if (is_ignored(pointer, input) ||
        (!pointer && !octo_succeeds(manager, octo_pointer_add(manager, input->kind, input->pointer, &pointer)))) {
        return false;
    }
    manager->is_claimed = false;
    const bool is_handled = take_for_pointer(manager, pointer, input);
    if (!octo_pointer_is_present(pointer)) {
        octo_pointers_retire_idle(manager);
    }
    return is_handled || manager->is_claimed;
}

static octo_status enqueue(octo_manager *manager, const octo_input *input)
{
    if (manager->queue_count == OCTO_MAX_QUEUED_INPUTS) {
        return OCTO_ERROR_INPUT_QUEUE_FULL;
    }
    if (octo_reserve(&manager->heap, &manager->queue, &manager->queue_capacity, manager->queue_count + 1,
                     sizeof *manager->queue) != OCTO_OK) {
        manager->has_lost_an_end |= input->type == OCTO_INPUT_UP || !has_position(input);
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    manager->queue[manager->queue_count++] = *input;
    return OCTO_OK;
}

static void carry_out_cancels(octo_manager *manager)
{
    manager->has_cancels = false;
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        if (manager->pointers.items[i]->must_cancel || manager->pointers.items[i]->is_gone) {
            octo_track_scene(manager, manager->pointers.items[i]);
        }
    }
    octo_pointers_retire_idle(manager);
}

void octo_input_drain(octo_manager *manager)
{
    /* The queue only grows until it is all done, so its limit also stops callbacks that feed for ever. */
    size_t next = 0;
    while (manager->has_cancels || next < manager->queue_count || manager->has_lost_an_end) {
        if (manager->has_cancels) {
            carry_out_cancels(manager);
        } else if (next < manager->queue_count) {
            const octo_input input = manager->queue[next++];
            (void)take(manager, &input);
        } else {
            /* Last, since the press that it should have ended may itself have been waiting. */
            manager->has_lost_an_end = false;
            (void)octo_manager_cancel_all(manager);
        }
    }
    manager->queue_count = 0;
}

octo_status octo_manager_feed(octo_manager *manager, const octo_input *input, bool *handled)
{
    if (handled) {
        *handled = false;
    }
    if (!manager || !input) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_input checked;
    OCTO_TRY(check_input(input, &checked));
    if (manager->call_depth > 0) {
        return enqueue(manager, &checked);
    }
    octo_call_begin(manager);
    const bool is_handled = take(manager, &checked);
    if (handled) {
        *handled = is_handled;
    }
    return octo_call_end(manager);
}
