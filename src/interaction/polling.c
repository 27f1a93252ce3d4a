/* Turns the difference between two frames' mouse states into input. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/destroy.h"

#include <octopick/polling.h>

typedef struct polled_frame {
    octo_manager *manager;
    octo_input input; /* what all of the frame's inputs share */
    octo_status status;
    bool is_handled;
} polled_frame;

/* A failure does not stop the frame, or an up could be lost. */
static void feed_polled(polled_frame *frame, octo_input_type type, octo_button button)
{
    octo_manager *manager = frame->manager;
    if (manager->guard.is_destroy_pending) {
        return;
    }
    octo_input input = frame->input;
    input.type = type;
    input.button = button;
    bool is_handled = false;
    const octo_status status = octo_manager_feed(manager, &input, &is_handled);
    frame->status = octo_first_failure(frame->status, status);
    frame->is_handled |= is_handled;
    if (type != OCTO_INPUT_WHEEL) {
        manager->polled_mouse.is_handled = is_handled;
    }
}

static void feed_polled_buttons(polled_frame *frame, octo_input_type type, uint32_t buttons)
{
    for (unsigned button = 0; button < OCTO_BUTTON_COUNT; button++) {
        if (buttons & 1u << button) {
            feed_polled(frame, type, (octo_button)button);
        }
    }
}

static bool loses_focus(const octo_polled_mouse *last, const octo_mouse_state *state)
{
    return state->is_unfocused && !last->is_unfocused;
}

static bool reads_polled_position(const octo_polled_mouse *last, const octo_mouse_state *state)
{
    return !state->is_outside || (last->pressed != 0 && !loses_focus(last, state));
}

static octo_polled_mouse next_polled_mouse(const octo_polled_mouse *last, const octo_mouse_state *state)
{
    const uint32_t new_presses = state->is_outside ? 0 : state->buttons & ~last->buttons;
    const uint32_t pressed = loses_focus(last, state) ? 0 : (last->pressed & state->buttons) | new_presses;
    return (octo_polled_mouse){
        .x = state->x,
        .y = state->y,
        .window = state->window,
        .buttons = state->buttons,
        .pressed = pressed,
        .is_present = !state->is_outside || pressed != 0,
        .is_unfocused = state->is_unfocused,
        .is_handled = last->is_handled,
    };
}

static void feed_polled_changes(polled_frame *frame, const octo_mouse_state *state)
{
    const octo_polled_mouse last = frame->manager->polled_mouse;
    const octo_polled_mouse next = next_polled_mouse(&last, state);
    /* It is stored first, since a listener may unwind. */
    frame->manager->polled_mouse = next;
    if (loses_focus(&last, state)) {
        feed_polled(frame, OCTO_INPUT_CANCEL, OCTO_BUTTON_LEFT);
    }
    const bool has_position = reads_polled_position(&last, state);
    if (has_position && (!last.is_present || next.x != last.x || next.y != last.y || next.window != last.window)) {
        feed_polled(frame, OCTO_INPUT_MOVE, OCTO_BUTTON_LEFT);
    }
    feed_polled_buttons(frame, OCTO_INPUT_UP, loses_focus(&last, state) ? 0 : last.pressed & ~next.pressed);
    feed_polled_buttons(frame, OCTO_INPUT_DOWN, next.pressed & ~last.pressed);
    if (has_position && !octo_all_zero(state->wheel, 2)) {
        feed_polled(frame, OCTO_INPUT_WHEEL, OCTO_BUTTON_LEFT);
    }
    if (last.is_present && !next.is_present) {
        feed_polled(frame, OCTO_INPUT_LEAVE, OCTO_BUTTON_LEFT);
    }
}

octo_status octo_manager_feed_mouse(octo_manager *manager, const octo_mouse_state *state, bool *handled)
{
    if (handled) {
        *handled = false;
    }
    if (!manager || !state) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (state->buttons >> OCTO_BUTTON_COUNT != 0) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_check_floats(state->wheel, 2));
    octo_polled_mouse *mouse = &manager->polled_mouse;
    OCTO_TRY(reads_polled_position(mouse, state) ? octo_check_pixel(state->x, state->y) : OCTO_OK);

    polled_frame frame = {
        .manager = manager,
        .input = {.x = state->x,
                  .y = state->y,
                  .wheel = {state->wheel[0], state->wheel[1]},
                  .modifiers = state->modifiers,
                  .window = state->window},
    };
    octo_manager_hold(manager);
    feed_polled_changes(&frame, state);
    if (frame.status != OCTO_OK) {
        mouse->x = NAN; /* No position equals this, so the next frame feeds its own even if the mouse is still. */
    }
    if (handled) {
        *handled = frame.is_handled || (mouse->pressed != 0 && mouse->is_handled);
    }
    octo_manager_release(manager);
    return frame.status;
}
