/* The mouse's held buttons, its leave and cancel rules, and relative mode. */
#include "adapters/common/adapter.h"
#include "geometry/checks.h"

static bool find_centre(const octo_adapter *adapter, octo_input *input)
{
    octo_rect area;
    if (!octo_adapter_find_view(adapter, &area)) {
        return false;
    }
    input->x = area.x + area.width / 2;
    input->y = area.y + area.height / 2;
    return octo_check_pixel(input->x, input->y) == OCTO_OK;
}

static octo_status send_as_mouse(octo_adapter *adapter, octo_input input, bool *handled)
{
    input.kind = OCTO_POINTER_MOUSE;
    input.pointer = adapter->view_window;
    return octo_adapter_send(adapter, input, handled);
}

static octo_status send_leave(octo_adapter *adapter)
{
    return send_as_mouse(adapter, (octo_input){.type = OCTO_INPUT_LEAVE}, NULL);
}

/* In relative mode the user aims with the camera, so the input goes to the view's centre, whatever `point` is. */
static octo_status send_at(octo_adapter *adapter, const octo_window_state *window, const double *point,
                           octo_input input, bool *handled)
{
    octo_adapter_mouse *mouse = &adapter->mouse;
    float pixel[2] = {mouse->position[0], mouse->position[1]};
    if (point) {
        octo_window_to_pixels(window, point, pixel);
    }
    /* The manager refuses a bad position, which must not linger for the inputs that have none. */
    if (octo_all_finite(pixel, 2)) {
        memcpy(mouse->position, pixel, sizeof pixel);
    }
    mouse->is_centred = window->is_relative && find_centre(adapter, &input);
    if (!mouse->is_centred) {
        input.x = pixel[0];
        input.y = pixel[1];
    }
    const octo_status status = send_as_mouse(adapter, input, handled);
    mouse->is_handled = *handled;
    return status;
}

octo_status octo_adapter_mouse_move(octo_adapter *adapter, const octo_window_state *window, const double point[2],
                                    bool *handled)
{
    /* Without mouse capture, a release outside is followed by a false move to the window's edge. */
    if (adapter->mouse.is_released_outside && octo_window_is_on_edge(window, point)) {
        return OCTO_OK;
    }
    adapter->mouse.is_outside = adapter->mouse.is_released_outside = false;
    return send_at(adapter, window, point, (octo_input){.type = OCTO_INPUT_MOVE}, handled);
}

octo_status octo_adapter_mouse_down(octo_adapter *adapter, const octo_window_state *window, const double point[2],
                                    octo_button button, bool *handled)
{
    adapter->mouse.buttons |= 1u << button;
    adapter->mouse.is_outside = adapter->mouse.is_released_outside = false;
    return send_at(adapter, window, point, (octo_input){.type = OCTO_INPUT_DOWN, .button = button}, handled);
}

bool octo_adapter_is_held(const octo_adapter *adapter, octo_button button)
{
    return (adapter->mouse.buttons & 1u << button) != 0;
}

octo_status octo_adapter_mouse_up(octo_adapter *adapter, const octo_window_state *window, const double *point,
                                  octo_button button, bool *handled)
{
    octo_adapter_mouse *mouse = &adapter->mouse;
    mouse->buttons &= ~(1u << button);
    mouse->is_released_outside = mouse->is_outside && mouse->buttons == 0;
    const octo_status status =
        send_at(adapter, window, point, (octo_input){.type = OCTO_INPUT_UP, .button = button}, handled);
    /* A position outside may have been clamped to the window, and must not start a hover. */
    return status == OCTO_OK && mouse->is_outside ? send_leave(adapter) : status;
}

octo_status octo_adapter_mouse_wheel(octo_adapter *adapter, const octo_window_state *window, const double *point,
                                     const float delta[2], bool *handled)
{
    if (!octo_all_finite(delta, 2)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    const octo_input input = {.type = OCTO_INPUT_WHEEL, .wheel = {delta[0], delta[1]}};
    return send_at(adapter, window, point, input, handled);
}

octo_status octo_adapter_mouse_leave(octo_adapter *adapter)
{
    adapter->mouse.is_outside = true;
    adapter->mouse.is_released_outside = false;
    return send_leave(adapter);
}

octo_status octo_adapter_cancel_mouse(octo_adapter *adapter)
{
    octo_adapter_mouse *mouse = &adapter->mouse;
    *mouse = (octo_adapter_mouse){.is_outside = true, .position = {mouse->position[0], mouse->position[1]}};
    return send_as_mouse(adapter, (octo_input){.type = OCTO_INPUT_CANCEL}, NULL);
}

static octo_pointer_info get_pointer(const octo_adapter *adapter)
{
    octo_pointer_info pointer = {0};
    (void)octo_manager_get_pointer(adapter->manager, OCTO_POINTER_MOUSE, adapter->view_window, &pointer);
    return pointer;
}

octo_status octo_adapter_follow_relative_mode(octo_adapter *adapter, const octo_window_state *window)
{
    octo_adapter_mouse *mouse = &adapter->mouse;
    octo_input centre = {0};
    if (mouse->is_outside) {
        return OCTO_OK;
    }
    if (!window->is_relative || !find_centre(adapter, &centre)) {
        /* Where the cursor reappears is unknown until it moves. */
        const bool was_centred = mouse->is_centred;
        mouse->is_centred = false;
        return was_centred ? send_leave(adapter) : OCTO_OK;
    }
    const octo_pointer_info pointer = get_pointer(adapter);
    bool handled = false;
    const bool is_there = mouse->is_centred && (!pointer.is_active || (pointer.x == centre.x && pointer.y == centre.y));
    return is_there ? OCTO_OK : send_at(adapter, window, NULL, (octo_input){.type = OCTO_INPUT_MOVE}, &handled);
}

bool octo_adapter_scene_has_mouse(const octo_adapter *adapter)
{
    return adapter->mouse.buttons != 0 && adapter->mouse.is_handled;
}

octo_cursor_role octo_adapter_choose_cursor(const octo_adapter *adapter)
{
    const octo_pointer_info pointer = get_pointer(adapter);
    if (pointer.dragged != OCTO_NONE) {
        return OCTO_CURSOR_DRAG;
    }
    return pointer.hovered != OCTO_NONE ? OCTO_CURSOR_HOVER : OCTO_CURSOR_IDLE;
}
