/* The synthetic pointer's gestures at pixels. */
#include "testing/driver.h"

#include "base/result.h"
#include "base/scalar_cglm.h"
#include "geometry/checks.h"
#include "interaction/destroy.h"
#include "interaction/state.h"

#include <float.h>

enum { DEFAULT_STEPS = 8, DEFAULT_SPAN_PIXELS = 100, MAX_DETOUR_PIXELS = 4096 };

/* A press, moves in steps, and a release. */
typedef struct stroke {
    float from[2];
    float to[2];
    uint32_t steps;
    const float *axis; /* of a ray pointer's turn, or NULL */
    float angle;
    bool must_drag; /* even if its ends are within the threshold */
} stroke;

static const float default_frame_seconds = 1.0f / 60;

static bool is_usable(const octo_driver *driver)
{
    return driver && driver->manager;
}

static octo_status feed(octo_driver *driver, octo_input_type type, float x, float y)
{
    octo_input input;
    OCTO_TRY(octo_driver_input(driver, x, y, &input));
    input.type = type;
    return octo_manager_feed(driver->manager, &input, &driver->handled);
}

octo_status octo_driver_move(octo_driver *driver, float x, float y)
{
    return feed(driver, OCTO_INPUT_MOVE, x, y);
}

octo_status octo_driver_down(octo_driver *driver, float x, float y)
{
    return feed(driver, OCTO_INPUT_DOWN, x, y);
}

octo_status octo_driver_up(octo_driver *driver, float x, float y)
{
    return feed(driver, OCTO_INPUT_UP, x, y);
}

octo_status octo_driver_wheel(octo_driver *driver, float x, float y, float right, float away)
{
    octo_input input;
    OCTO_TRY(octo_driver_input(driver, x, y, &input));
    input.type = OCTO_INPUT_WHEEL;
    input.wheel[0] = right;
    input.wheel[1] = away;
    return octo_manager_feed(driver->manager, &input, &driver->handled);
}

static octo_status feed_without_position(octo_driver *driver, octo_input_type type)
{
    if (!driver) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_input input = {.type = type, .kind = driver->kind, .pointer = driver->pointer};
    return octo_manager_feed(driver->manager, &input, &driver->handled);
}

octo_status octo_driver_leave(octo_driver *driver)
{
    return feed_without_position(driver, OCTO_INPUT_LEAVE);
}

octo_status octo_driver_cancel(octo_driver *driver)
{
    return feed_without_position(driver, OCTO_INPUT_CANCEL);
}

static octo_status update_repeatedly(octo_manager *manager, uint32_t frames, float seconds)
{
    for (uint32_t frame = 0; frame < frames; frame++) {
        OCTO_TRY(octo_manager_update(manager, seconds));
    }
    return OCTO_OK;
}

octo_status octo_driver_wait(octo_driver *driver, float seconds)
{
    if (!is_usable(driver)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_length(seconds));
    OCTO_TRY(octo_check_length(driver->frame_seconds));
    const float frame_seconds = driver->frame_seconds > 0 ? driver->frame_seconds : default_frame_seconds;
    /* The tolerance keeps rounding from turning one second into 61 frames. */
    const float frames = fmaxf(1, ceilf(seconds / frame_seconds - 1e-3f));
    if (frames > OCTO_MAX_DRIVER_STEPS) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    octo_manager *manager = driver->manager;
    octo_manager_hold(manager);
    const octo_status status = update_repeatedly(manager, (uint32_t)frames, seconds / frames);
    octo_manager_release(manager);
    return status;
}

static bool could_still_click(const octo_driver *driver)
{
    const octo_pointer *pointer = octo_pointer_find(driver->manager, driver->kind, driver->pointer);
    return pointer && (unsigned)driver->button < OCTO_BUTTON_COUNT && octo_pointer_holds(pointer, driver->button) &&
           !pointer->presses[driver->button].has_moved;
}

/* Goes to the right until the press has passed the threshold, and comes back. */
static octo_status exceed_threshold(octo_driver *driver, const float pixel[2])
{
    for (unsigned length = 1; length <= MAX_DETOUR_PIXELS && could_still_click(driver); length *= 2) {
        OCTO_TRY(octo_driver_move(driver, pixel[0] + (float)length, pixel[1]));
    }
    return octo_driver_move(driver, pixel[0], pixel[1]);
}

static void turn(octo_driver *driver, const float axis[3], float angle)
{
    const octo_dvec3 unit = octo_normalize(octo_to_double(axis));
    const float *from = driver->orientation;
    const versors start = {{from[0], from[1], from[2], octo_all_zero(from, 4) ? 1 : from[3]}};
    const versors step = glms_quat(angle, (float)unit.x, (float)unit.y, (float)unit.z);
    memcpy(driver->orientation, glms_quat_mul(step, start).raw, sizeof driver->orientation);
}

static octo_status move_and_release(octo_driver *driver, const stroke *gesture)
{
    for (uint32_t step = 1; step <= gesture->steps; step++) {
        const double part = (double)step / gesture->steps;
        if (gesture->axis) {
            turn(driver, gesture->axis, gesture->angle / (float)gesture->steps);
        }
        OCTO_TRY(octo_driver_move(driver, (float)(gesture->from[0] * (1 - part) + gesture->to[0] * part),
                                  (float)(gesture->from[1] * (1 - part) + gesture->to[1] * part)));
    }
    if (gesture->must_drag && could_still_click(driver)) {
        OCTO_TRY(exceed_threshold(driver, gesture->to));
    }
    return octo_driver_up(driver, gesture->to[0], gesture->to[1]);
}

/* A stroke that fails on the way is cancelled. */
static octo_status perform(octo_driver *driver, const stroke *gesture, unsigned times)
{
    if (!is_usable(driver)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(gesture->to, 2));
    if (gesture->steps > OCTO_MAX_DRIVER_STEPS) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    octo_manager *manager = driver->manager;
    octo_manager_hold(manager);
    octo_status status = OCTO_OK;
    for (unsigned time = 0; time < times && status == OCTO_OK; time++) {
        status = octo_driver_down(driver, gesture->from[0], gesture->from[1]);
        if (status == OCTO_OK) {
            status = move_and_release(driver, gesture);
            if (status != OCTO_OK) {
                (void)octo_driver_cancel(driver);
            }
        }
    }
    octo_manager_release(manager);
    return status;
}

octo_status octo_driver_click(octo_driver *driver, float x, float y)
{
    return perform(driver, &(stroke){.from = {x, y}, .to = {x, y}}, 1);
}

octo_status octo_driver_double_click(octo_driver *driver, float x, float y)
{
    return perform(driver, &(stroke){.from = {x, y}, .to = {x, y}}, 2);
}

octo_status octo_driver_tap(octo_driver *driver, float x, float y)
{
    if (!driver) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_driver finger = *driver;
    finger.kind = OCTO_POINTER_TOUCH;
    finger.button = OCTO_BUTTON_LEFT;
    const octo_status status = octo_driver_click(&finger, x, y);
    driver->handled = finger.handled;
    return status;
}

static uint32_t steps_of(const octo_driver *driver)
{
    return driver && driver->steps != 0 ? driver->steps : DEFAULT_STEPS;
}

octo_status octo_driver_drag(octo_driver *driver, float from_x, float from_y, float to_x, float to_y)
{
    return perform(driver, &(stroke){.from = {from_x, from_y}, .to = {to_x, to_y}, .steps = steps_of(driver)}, 1);
}

octo_status octo_driver_force_drag(octo_driver *driver, const float from[2], const float to[2])
{
    return perform(driver, &(stroke){{from[0], from[1]}, {to[0], to[1]}, steps_of(driver), .must_drag = true}, 1);
}

octo_status octo_driver_turn(octo_driver *driver, float x, float y, const float axis[3], float angle)
{
    if (!is_usable(driver)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_direction(axis, 3));
    OCTO_TRY(octo_check_floats(&angle, 1));
    OCTO_TRY(octo_check_floats(driver->orientation, 4));
    octo_driver hand = *driver;
    hand.kind = OCTO_POINTER_RAY;
    turn(&hand, axis, 0);
    const octo_status status =
        perform(&hand, &(stroke){{x, y}, {x, y}, steps_of(driver), .axis = axis, .angle = angle}, 1);
    memcpy(driver->orientation, hand.orientation, sizeof driver->orientation);
    driver->handled = hand.handled;
    return status;
}

/* Feeds both fingers where they are after a part of a pinch. */
static octo_status feed_pinch(octo_driver fingers[2], octo_input_type type, const float first[2],
                              const octo_pinch *pinch, double part)
{
    const double scale = 1 + (pinch->scale - 1.0) * part;
    const double along = scale * cos(pinch->twist * part);
    const double across = scale * sin(pinch->twist * part);
    const double span[2] = {along * pinch->span[0] - across * pinch->span[1],
                            across * pinch->span[0] + along * pinch->span[1]};
    for (size_t finger = 0; finger < 2; finger++) {
        double at[2];
        for (size_t axis = 0; axis < 2; axis++) {
            at[axis] = first[axis] + pinch->span[axis] / 2.0 + pinch->pan[axis] * part +
                       span[axis] * (finger == 0 ? -0.5 : 0.5);
        }
        OCTO_TRY(fmax(fabs(at[0]), fabs(at[1])) <= FLT_MAX ? OCTO_OK : OCTO_ERROR_NOT_FINITE);
        OCTO_TRY(feed(&fingers[finger], type, (float)at[0], (float)at[1]));
    }
    return OCTO_OK;
}

static octo_status play_pinch(octo_driver fingers[2], const float first[2], const octo_pinch *pinch)
{
    const uint32_t steps = steps_of(&fingers[0]);
    OCTO_TRY(feed_pinch(fingers, OCTO_INPUT_DOWN, first, pinch, 0));
    for (uint32_t step = 1; step <= steps; step++) {
        OCTO_TRY(feed_pinch(fingers, OCTO_INPUT_MOVE, first, pinch, (double)step / steps));
    }
    return feed_pinch(fingers, OCTO_INPUT_UP, first, pinch, 1);
}

octo_status octo_driver_pinch(octo_driver *driver, float x, float y, const octo_pinch *pinch)
{
    if (!is_usable(driver) || !pinch) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(
        (float[]){x, y, pinch->pan[0], pinch->pan[1], pinch->twist, pinch->span[0], pinch->span[1]}, 7));
    OCTO_TRY(octo_check_length(pinch->scale));
    if (driver->steps > OCTO_MAX_DRIVER_STEPS) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    octo_pinch resolved = *pinch;
    resolved.scale = pinch->scale != 0 ? pinch->scale : 1;
    resolved.span[0] = octo_all_zero(pinch->span, 2) ? DEFAULT_SPAN_PIXELS : pinch->span[0];
    octo_driver fingers[2] = {*driver};
    fingers[0].kind = OCTO_POINTER_TOUCH;
    fingers[0].button = OCTO_BUTTON_LEFT;
    fingers[1] = fingers[0];
    fingers[1].pointer++;
    octo_manager *manager = driver->manager;
    octo_manager_hold(manager);
    const octo_status status = play_pinch(fingers, (float[]){x, y}, &resolved);
    driver->handled = fingers[0].handled;
    for (size_t finger = 0; finger < 2 && status != OCTO_OK; finger++) {
        (void)octo_driver_cancel(&fingers[finger]);
    }
    octo_manager_release(manager);
    return status;
}
