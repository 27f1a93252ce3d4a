/* The table of fingers that are down. Each touch gets a new pointer id, whatever ids the window library reuses. */
#include "adapters/common/adapter.h"
#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/dvec3.h"

/* OCTO_ADAPTER_MAX_FINGERS if the finger is not down. */
static size_t find_slot(const octo_adapter *adapter, octo_finger_key key)
{
    for (size_t slot = 0; slot < OCTO_ADAPTER_MAX_FINGERS; slot++) {
        const octo_adapter_finger *finger = &adapter->fingers[slot];
        if (finger->pointer != 0 && finger->key.device == key.device && finger->key.id == key.id) {
            return slot;
        }
    }
    return OCTO_ADAPTER_MAX_FINGERS;
}

bool octo_adapter_is_finger_down(const octo_adapter *adapter, octo_finger_key key)
{
    return find_slot(adapter, key) < OCTO_ADAPTER_MAX_FINGERS;
}

/* NULL if the table is full. */
static octo_adapter_finger *find_or_add(octo_adapter *adapter, octo_finger_key key)
{
    const size_t slot = find_slot(adapter, key);
    if (slot < OCTO_ADAPTER_MAX_FINGERS) {
        return &adapter->fingers[slot];
    }
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_FINGERS; i++) {
        if (adapter->fingers[i].pointer == 0) {
            adapter->last_finger_number = adapter->last_finger_number % UINT32_MAX + 1;
            const uint64_t pointer = (uint64_t)adapter->view_window << 32 | adapter->last_finger_number;
            adapter->fingers[i] = (octo_adapter_finger){.key = key, .pointer = pointer};
            return &adapter->fingers[i];
        }
    }
    return NULL;
}

octo_status octo_adapter_touch(octo_adapter *adapter, const octo_window_state *window, const octo_touch *touch,
                               bool *handled)
{
    octo_rect area = octo_window_touch_area(window);
    if (area.width == 0) {
        if (!octo_adapter_find_view(adapter, &area)) {
            return OCTO_ERROR_UNKNOWN_VIEW;
        }
        area = (octo_rect){.width = area.x + area.width, .height = area.y + area.height};
    }
    octo_input input = {
        .type = touch->type,
        .kind = OCTO_POINTER_TOUCH,
        .x = area.x + touch->x * area.width,
        .y = area.y + touch->y * area.height,
        .pressure = (float)octo_clamp(touch->pressure, 0, 1),
    };
    OCTO_TRY(octo_check_floats((const float[]){input.x, input.y, touch->pressure}, 3));
    octo_adapter_finger *finger = find_or_add(adapter, touch->key);
    if (!finger) {
        return OCTO_ERROR_TOO_MANY_POINTERS;
    }
    input.pointer = finger->pointer;
    if (input.type == OCTO_INPUT_UP) {
        finger->pointer = 0;
    }
    const octo_status status = octo_adapter_send(adapter, input, handled);
    finger->is_handled = *handled;
    return status;
}

static octo_status cancel_slot(octo_adapter *adapter, size_t slot)
{
    octo_adapter_finger *finger = &adapter->fingers[slot];
    const octo_input input = {.type = OCTO_INPUT_CANCEL, .kind = OCTO_POINTER_TOUCH, .pointer = finger->pointer};
    finger->pointer = 0;
    return input.pointer != 0 ? octo_adapter_send(adapter, input, NULL) : OCTO_OK;
}

octo_status octo_adapter_cancel_finger(octo_adapter *adapter, octo_finger_key key)
{
    const size_t slot = find_slot(adapter, key);
    return slot < OCTO_ADAPTER_MAX_FINGERS ? cancel_slot(adapter, slot) : OCTO_OK;
}

octo_status octo_adapter_cancel_fingers(octo_adapter *adapter)
{
    octo_status result = OCTO_OK;
    for (size_t slot = 0; slot < OCTO_ADAPTER_MAX_FINGERS; slot++) {
        result = octo_first_failure(result, cancel_slot(adapter, slot));
    }
    return result;
}

bool octo_adapter_scene_has_a_finger(const octo_adapter *adapter)
{
    for (size_t i = 0; i < OCTO_ADAPTER_MAX_FINGERS; i++) {
        if (adapter->fingers[i].pointer != 0 && adapter->fingers[i].is_handled) {
            return true;
        }
    }
    return false;
}
