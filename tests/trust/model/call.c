#include "trust/model/call.h"

#include <float.h>
#include <math.h>
#include <string.h>

unsigned draw(call *step, size_t bound)
{
    model *state = step->state;
    if (state->size == 0) {
        return 0;
    }
    state->size--;
    return (unsigned)(*state->bytes++ % bound);
}

call begin_call(model *state)
{
    call step = {
        .state = state,
        .scene = state->world.scene,
        .source = &state->world.source,
        .refusals = state->counts.refused,
        .steps = ++state->totals->steps,
        .revision = octo_scene_revision(state->world.scene),
    };
    const unsigned mood = draw(&step, 256);
    step.may_be_invalid = mood >= 192;
    step.omitted = mood >= 244 ? 1 + mood % 6 : 0;
    step.source->state = (uint64_t)draw(&step, 256) << 8;
    step.source->state += draw(&step, 256) + ((uint64_t)mood << 16);
    return step;
}

bool should_corrupt(call *step)
{
    return step->may_be_invalid && draw(step, 4) == 3;
}

static uint64_t bit_of(octo_status status)
{
    return (uint64_t)1 << status;
}

void note_fault(call *step, bool is_present, octo_status status)
{
    step->faults |= is_present ? bit_of(status) : 0;
}

void allow_status(call *step, bool is_present, octo_status status)
{
    step->allowed_statuses |= is_present ? bit_of(status) : 0;
}

bool require_expected_status(call *step, octo_status status, const char *file, int line)
{
    model *state = step->state;
    allow_status(step, state->counts.refused > step->refusals, OCTO_ERROR_OUT_OF_MEMORY);
    allow_status(step, step->faults == 0, OCTO_OK);
    if (!((step->faults | step->allowed_statuses) & bit_of(status))) {
        report_violation(octo_status_message(status), file, line);
    }
    const bool ran_callbacks = state->totals->steps != step->steps || (step->may_dispatch && step->faults == 0);
    require(status == OCTO_OK || ran_callbacks || octo_scene_revision(step->scene) == step->revision);
    state->totals->statuses |= bit_of(status);
    return status == OCTO_OK;
}

bool is_omitted(call *step, unsigned number)
{
    note_fault(step, step->omitted == number, OCTO_ERROR_NULL_ARGUMENT);
    return step->omitted == number;
}

static float odd_float(call *step)
{
    static const float odd[] = {0,     NAN,   INFINITY, -INFINITY, -1,    -0.0f,  1e-4f,   250000,   1e-10f,      1e10f,
                                1e17f, 1e18f, -2e18f,   1e-20f,    1e30f, 1e-30f, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN};
    const unsigned choice = draw(step, LENGTH(odd) + 3);
    if (choice < LENGTH(odd)) {
        return odd[choice];
    }
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits = bits << 8 | draw(step, 256);
    }
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

bool perturb(call *step, float *values, size_t count)
{
    if (count == 0 || !should_corrupt(step)) {
        return false;
    }
    do {
        const float odd = odd_float(step);
        if (draw(step, 3) == 0) {
            for (size_t i = 0; i < count; i++) {
                values[i] *= odd;
            }
        } else {
            values[draw(step, count)] = odd;
        }
        step->is_extreme |= isfinite(odd);
    } while (should_corrupt(step));
    return true;
}

void corrupt_floats(call *step, float *values, size_t count)
{
    (void)perturb(step, values, count);
    for (size_t i = 0; i < count; i++) {
        note_fault(step, !isfinite(values[i]), OCTO_ERROR_NOT_FINITE);
    }
}

void corrupt_direction(call *step, float *values, size_t count)
{
    corrupt_floats(step, values, count);
    bool is_zero = true;
    for (size_t i = 0; i < count; i++) {
        is_zero &= values[i] == 0;
    }
    note_fault(step, is_zero, OCTO_ERROR_ZERO_DIRECTION);
}

void corrupt_length(call *step, float *length)
{
    corrupt_floats(step, length, 1);
    note_fault(step, *length < 0, OCTO_ERROR_OUT_OF_RANGE);
}

void corrupt_matrix(call *step, float matrix[16])
{
    for (size_t column = 0; column < 4; column++) {
        corrupt_floats(step, matrix + 4 * column, draw(step, 4) == 3 ? 4 : 3);
    }
    const float error = fabsf(matrix[3]) + fabsf(matrix[7]) + fabsf(matrix[11]) + fabsf(matrix[15] - 1);
    note_fault(step, error > 1e-3f, OCTO_ERROR_NOT_AFFINE);
    allow_status(step, error > 0, OCTO_ERROR_NOT_AFFINE);
}

unsigned corrupt_enum(call *step, unsigned value, unsigned count)
{
    if (!should_corrupt(step)) {
        return value;
    }
    note_fault(step, true, OCTO_ERROR_UNKNOWN_ENUM);
    return draw(step, 2) ? count : UINT32_MAX;
}
