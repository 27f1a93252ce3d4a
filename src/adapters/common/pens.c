/* The table of pens that are in range. A pen's pressure and its position come in separate events. */
#include "adapters/common/adapter.h"
#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/dvec3.h"

static octo_adapter_pen *find_pen(octo_adapter *adapter, uint32_t id)
{
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_PENS; i++) {
        if (adapter->pens[i].is_present && adapter->pens[i].id == id) {
            return &adapter->pens[i];
        }
    }
    return NULL;
}

/* NULL if the table is full. */
static octo_adapter_pen *add_pen(octo_adapter *adapter, uint32_t id)
{
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_PENS; i++) {
        if (!adapter->pens[i].is_present) {
            adapter->pens[i] = (octo_adapter_pen){.is_present = true, .id = id};
            return &adapter->pens[i];
        }
    }
    return NULL;
}

static octo_status send_as_pen(octo_adapter *adapter, uint32_t id, octo_input input, bool *handled)
{
    input.kind = OCTO_POINTER_PEN;
    input.pointer = (uint64_t)adapter->view_window << 32 | id;
    return octo_adapter_send(adapter, input, handled);
}

octo_status octo_adapter_pen_input(octo_adapter *adapter, const octo_window_state *window, const octo_pen_input *input,
                                   bool *handled)
{
    float pixel[2];
    octo_window_to_pixels(window, input->point, pixel);
    OCTO_TRY(octo_check_floats((const float[]){pixel[0], pixel[1], input->pressure ? *input->pressure : 0}, 3));
    octo_adapter_pen *pen = find_pen(adapter, input->id);
    const uint32_t bit = input->type == OCTO_INPUT_MOVE ? 0 : 1u << input->button;
    if (input->type == OCTO_INPUT_UP && !(pen && pen->buttons & bit)) {
        return OCTO_OK;
    }
    pen = pen ? pen : add_pen(adapter, input->id);
    if (!pen) {
        return OCTO_ERROR_TOO_MANY_POINTERS;
    }
    pen->buttons = input->type == OCTO_INPUT_UP ? pen->buttons & ~bit : pen->buttons | bit;
    if (input->pressure) {
        pen->pressure = (float)octo_clamp(*input->pressure, 0, 1);
    }
    const octo_input sent = {
        .type = input->type, .x = pixel[0], .y = pixel[1], .button = input->button, .pressure = pen->pressure};
    const octo_status status = send_as_pen(adapter, input->id, sent, handled);
    pen->is_handled = *handled;
    return status;
}

bool octo_adapter_is_pen_pressed(octo_adapter *adapter, uint32_t id)
{
    const octo_adapter_pen *pen = find_pen(adapter, id);
    return pen && pen->buttons != 0;
}

octo_status octo_adapter_drop_pen(octo_adapter *adapter, uint32_t id)
{
    octo_adapter_pen *pen = find_pen(adapter, id);
    if (!pen) {
        return OCTO_OK;
    }
    const octo_input input = {.type = pen->buttons != 0 ? OCTO_INPUT_CANCEL : OCTO_INPUT_LEAVE};
    *pen = (octo_adapter_pen){0};
    return send_as_pen(adapter, id, input, NULL);
}

octo_status octo_adapter_drop_pens(octo_adapter *adapter, bool cancels)
{
    octo_status result = OCTO_OK;
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_PENS; i++) {
        const octo_adapter_pen *pen = &adapter->pens[i];
        if (pen->is_present && (cancels || pen->buttons == 0)) {
            result = octo_first_failure(result, octo_adapter_drop_pen(adapter, pen->id));
        }
    }
    return result;
}

bool octo_adapter_scene_has_a_pen(const octo_adapter *adapter)
{
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_PENS; i++) {
        if (adapter->pens[i].buttons != 0 && adapter->pens[i].is_handled) {
            return true;
        }
    }
    return false;
}
