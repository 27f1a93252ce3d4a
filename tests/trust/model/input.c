/* Steps that give a manager input and time. */
#include "trust/model/steps.h"

#include <math.h>
#include <string.h>

/* Most input lands on an object, or near the last, so that presses become clicks and drags. */
static void draw_input_pixel(call *step, float pixel[2])
{
    model *state = step->state;
    const unsigned kind = draw(step, 4);
    float matrix[16];
    octo_view view;
    if (kind == 0) {
        draw_pixel(step, pixel);
        state->is_extreme |= step->is_extreme; /* A drag may carry an object there. */
    } else if (kind == 1 || octo_manager_get_view(state->manager, 0, &view) != OCTO_OK ||
               octo_object_get_world_matrix(step->scene, draw_handle(step), matrix) != OCTO_OK ||
               octo_camera_world_to_screen(&view.camera, matrix + 12, pixel) != OCTO_OK) {
        pixel[0] = state->last_pixel[0] + random_between(step->source, -6, 6);
        pixel[1] = state->last_pixel[1];
    }
    if (isfinite(pixel[0]) && isfinite(pixel[1])) {
        memcpy(state->last_pixel, pixel, sizeof state->last_pixel);
    }
}

static unsigned draw_pointer(call *step)
{
    return draw(step, 2) ? draw(step, MODEL_POINTERS) : 0;
}

static octo_button draw_button(call *step)
{
    return (octo_button)(draw(step, 4) == 3 ? draw(step, OCTO_BUTTON_FORWARD + 1) : 0);
}

static void place_input(call *step, octo_input *input)
{
    float pixel[2] = {0};
    if (input->kind == OCTO_POINTER_RAY) {
        input->ray = draw_ray(step);
        input->touch_radius = random_chance(step->source, 0.3f) ? 2 : 0;
        corrupt_length(step, &input->touch_radius);
    } else {
        draw_input_pixel(step, pixel);
    }
    input->x = pixel[0];
    input->y = pixel[1];
    corrupt_length(step, &input->pressure);
    note_fault(step, input->pressure > 1, OCTO_ERROR_OUT_OF_RANGE);
    corrupt_floats(step, input->wheel, input->type == OCTO_INPUT_WHEEL ? 2 : 0);
    float time = 0;
    corrupt_floats(step, &time, 1);
    input->time = time;
}

static bool dispatches(call *step, octo_status status)
{
    step->may_dispatch = true;
    return succeeds(step, status);
}

void step_feed(call *step)
{
    static const octo_input_type types[] = {OCTO_INPUT_MOVE, OCTO_INPUT_MOVE,  OCTO_INPUT_MOVE,  OCTO_INPUT_MOVE,
                                            OCTO_INPUT_DOWN, OCTO_INPUT_DOWN,  OCTO_INPUT_DOWN,  OCTO_INPUT_UP,
                                            OCTO_INPUT_UP,   OCTO_INPUT_WHEEL, OCTO_INPUT_LEAVE, OCTO_INPUT_CANCEL};
    octo_input input = {.type = types[draw(step, LENGTH(types))], .pointer = draw_pointer(step)};
    input.kind = (octo_pointer_kind)corrupt_enum(step, (unsigned)input.pointer / 2, OCTO_POINTER_RAY + 1);
    if (input.type == OCTO_INPUT_DOWN || input.type == OCTO_INPUT_UP) {
        input.button = (octo_button)corrupt_enum(step, draw_button(step), OCTO_BUTTON_FORWARD + 1);
    }
    if (input.type != OCTO_INPUT_LEAVE && input.type != OCTO_INPUT_CANCEL) {
        place_input(step, &input);
    }
    step->state->is_extreme |= step->is_extreme;
    bool is_handled = false;
    (void)dispatches(step, octo_manager_feed(given_manager(step), GIVEN(step, 2, &input), &is_handled));
}

void step_feed_mouse(call *step)
{
    octo_mouse_state mouse = {.buttons = draw(step, 4), .is_outside = draw(step, 8) == 7};
    mouse.is_unfocused = draw(step, 8) == 7;
    mouse.wheel[1] = (float)(draw(step, 4) == 3);
    float pixel[2] = {step->state->last_pixel[0], step->state->last_pixel[1]};
    if (!mouse.is_outside) {
        draw_input_pixel(step, pixel);
    }
    mouse.x = pixel[0];
    mouse.y = pixel[1];
    corrupt_floats(step, mouse.wheel, 2);
    mouse.buttons |= should_corrupt(step) ? 2u << OCTO_BUTTON_FORWARD : 0;
    note_fault(step, mouse.buttons > 3, OCTO_ERROR_UNKNOWN_ENUM);
    step->state->is_extreme |= step->is_extreme;
    (void)dispatches(step, octo_manager_feed_mouse(given_manager(step), GIVEN(step, 2, &mouse), NULL));
}

void step_update(call *step)
{
    float seconds = (float)draw(step, 16) / 32;
    corrupt_length(step, &seconds);
    allow_status(step, step->state->nesting > 0, OCTO_ERROR_IN_CALLBACK);
    const bool is_idle = step->state->nesting == 0 && octo_manager_is_idle(step->state->manager);
    (void)octo_event_log_take(step->state->log);
    (void)dispatches(step, octo_manager_update(given_manager(step), seconds));
    require(!is_idle || octo_event_log_take(step->state->log)[0] == '\0');
}

static octo_status drive_to_objects(call *step, octo_driver *driver)
{
    octo_object object = OCTO_NONE;
    octo_object target = OCTO_NONE;
    (void)draw_object(step, &object);
    allow_status(step, true, OCTO_ERROR_OBJECT_COVERED);
    allow_status(step, true, OCTO_ERROR_OBJECT_OFF_SCREEN);
    const unsigned kind = draw(step, 4);
    float pixel[2];
    if (kind == 0) {
        return octo_driver_find(driver, object, GIVEN(step, 3, pixel));
    }
    if (kind < 3) {
        return (kind == 1 ? octo_driver_click_object : octo_driver_hover_object)(driver, object);
    }
    (void)draw_object(step, &target);
    return octo_driver_drag_onto(driver, object, target);
}

static octo_status drive_to_pixels(call *step, octo_driver *driver, bool is_finger)
{
    static octo_status (*const gestures[])(octo_driver *, float, float) = {
        octo_driver_move, octo_driver_down, octo_driver_up, octo_driver_click, octo_driver_double_click};
    const unsigned kind = draw(step, 12);
    if (kind == 11) {
        return (draw(step, 2) ? octo_driver_leave : octo_driver_cancel)(driver);
    }
    if (kind == 10) {
        return octo_driver_wait(driver, 0.05f);
    }
    float from[2];
    float to[2];
    draw_input_pixel(step, from);
    if (kind < LENGTH(gestures)) {
        return gestures[kind](driver, from[0], from[1]);
    }
    if (kind == 9) {
        return is_finger ? octo_driver_tap(driver, from[0], from[1])
                         : octo_driver_wheel(driver, from[0], from[1], 0, 1);
    }
    draw_input_pixel(step, to);
    return octo_driver_drag(driver, from[0], from[1], to[0], to[1]);
}

/* The fingers are pointers 2 and 3, and the ray is pointer 6. */
static octo_status pinch_or_turn(call *step, octo_driver *driver, bool turns)
{
    float at[2];
    draw_input_pixel(step, at);
    float numbers[4];
    random_vector(step->source, -3, 3, numbers);
    numbers[3] = random_between(step->source, 0, 3);
    corrupt_floats(step, numbers, 1);
    if (turns) {
        return octo_driver_turn(driver, at[0], at[1], (float[]){numbers[1], numbers[2], 1}, numbers[0]);
    }
    corrupt_length(step, &numbers[3]);
    /* A finite gesture may still take a finger beyond the greatest float. */
    allow_status(step, step->is_extreme, OCTO_ERROR_NOT_FINITE);
    const octo_pinch pinch = {.pan = {20 * numbers[1], 20 * numbers[2]}, .scale = numbers[3], .twist = numbers[0]};
    return octo_driver_pinch(driver, at[0], at[1], GIVEN(step, 3, &pinch));
}

void step_drive(call *step)
{
    octo_driver driver = {.manager = given_manager(step), .pointer = draw_pointer(step), .steps = 3};
    driver.kind = (octo_pointer_kind)(driver.pointer / 2);
    driver.button = draw_button(step);
    allow_status(step, true, OCTO_ERROR_UNKNOWN_VIEW);
    allow_status(step, true, OCTO_ERROR_NO_RAY);
    allow_status(step, step->state->nesting > 0, OCTO_ERROR_IN_CALLBACK);
    const unsigned gesture = draw(step, 7);
    if (gesture > 4) {
        driver.pointer = gesture == 5 ? 2 : 6;
        (void)dispatches(step, pinch_or_turn(step, GIVEN(step, 2, &driver), gesture == 6));
        step->state->is_extreme |= step->is_extreme;
        return;
    }
    if (gesture == 4) {
        driver.view = MODEL_INSET;
        (void)dispatches(step, drive_to_objects(step, GIVEN(step, 2, &driver)));
        return;
    }
    (void)dispatches(step, drive_to_pixels(step, GIVEN(step, 2, &driver), driver.kind == OCTO_POINTER_TOUCH));
}

void step_cancel(call *step)
{
    model *state = step->state;
    if (draw(step, 2) || state->nesting > 0) {
        octo_object handle = OCTO_NONE;
        (void)draw_object_or_none(step, &handle);
        allow_status(step, true, OCTO_ERROR_NOT_DRAGGED);
        (void)dispatches(step, octo_manager_cancel_drag(given_manager(step), handle));
        return;
    }
    state->is_muted = true;
    /* With nothing to recover from, a recovery is a cancel. */
    const bool is_cancelled =
        dispatches(step, (draw(step, 2) ? octo_manager_recover : octo_manager_cancel_all)(given_manager(step)));
    state->is_muted = false;
    require(is_cancelled || step->faults != 0);
    for (size_t i = 0; i < MODEL_POINTERS && is_cancelled; i++) {
        require(state->pointers[i].buttons == 0);
    }
    for (size_t i = 0; i < state->object_count && is_cancelled; i++) {
        require(!state->objects[i].is_alive || state->objects[i].entered == 0);
    }
}
