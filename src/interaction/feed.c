/* The entry point for input: it is validated, and then processed at once or, from a callback, queued. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/call.h"
#include "interaction/input.h"

static octo_status normalize_orientation(float orientation[4])
{
    OCTO_TRY(octo_check_floats(orientation, 4));
    double sum = 0;
    for (size_t i = 0; i < 4; i++) {
        sum += (double)orientation[i] * orientation[i];
    }
    for (size_t i = 0; sum > 0 && i < 4; i++) {
        orientation[i] = (float)(orientation[i] / sqrt(sum));
    }
    return OCTO_OK;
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
    if (!octo_input_has_position(input)) {
        checked->time = isfinite(input->time) ? input->time : 0;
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
        OCTO_TRY(octo_check_length(input->touch_radius));
        OCTO_TRY(normalize_orientation(checked->orientation));
        return octo_normalize_ray(&input->ray, &checked->ray);
    }
    return octo_check_pixel(input->x, input->y);
}

static octo_status enqueue(octo_manager *manager, const octo_input *input)
{
    if (manager->queue_count == OCTO_MAX_QUEUED_INPUTS) {
        return OCTO_ERROR_INPUT_QUEUE_FULL;
    }
    if (octo_reserve(&manager->heap, &manager->queue, &manager->queue_capacity, manager->queue_count + 1,
                     sizeof *manager->queue) != OCTO_OK) {
        manager->has_lost_release |= input->type == OCTO_INPUT_UP || !octo_input_has_position(input);
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    manager->queue[manager->queue_count++] = *input;
    return OCTO_OK;
}

octo_status octo_manager_feed_with_cleanup(octo_manager *manager, const octo_input *input, bool *handled,
                                           void (*cleanup)(void *user), void *user)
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
    manager->cleanup = cleanup;
    manager->cleanup_user = user;
    const bool is_handled = octo_input_process(manager, &checked);
    if (handled) {
        *handled = is_handled;
    }
    return octo_call_end(manager);
}

octo_status octo_manager_feed(octo_manager *manager, const octo_input *input, bool *handled)
{
    return octo_manager_feed_with_cleanup(manager, input, handled, NULL, NULL);
}
