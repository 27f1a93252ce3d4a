#include "adapter.h"

#include <math.h>

static bool find_centre(const octo_sdl *sdl, octo_input *input)
{
    octo_rect area;
    if (!octo_sdl_find_view(sdl, &area)) {
        return false;
    }
    input->x = area.x + area.width / 2;
    input->y = area.y + area.height / 2;
    return isfinite(input->x) && isfinite(input->y);
}

static octo_status send_as_mouse(octo_sdl *sdl, octo_input input, bool *handled)
{
    input.kind = OCTO_POINTER_MOUSE;
    input.pointer = sdl->desc.view_window;
    return octo_sdl_send(sdl, input, handled);
}

static octo_status send_leave(octo_sdl *sdl)
{
    return send_as_mouse(sdl, (octo_input){.type = OCTO_INPUT_LEAVE}, NULL);
}

/* In relative mode SDL's positions stick at the window's edge, and the user aims with the camera. */
static octo_status send_from_pointer(octo_sdl *sdl, octo_input input, bool *handled)
{
    octo_sdl_mouse *mouse = &sdl->mouse;
    mouse->is_centred = octo_sdl_read_window(sdl).is_relative && find_centre(sdl, &input);
    if (!mouse->is_centred) {
        input.x = mouse->position[0];
        input.y = mouse->position[1];
    }
    const octo_status status = send_as_mouse(sdl, input, handled);
    mouse->is_handled = *handled;
    return status;
}

/* Under a logical size, SDL has already scaled the point. */
static void place(octo_sdl *sdl, const int point[2])
{
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    const bool is_in_points = !octo_sdl_has_logical_size(&window) && window.size[0] > 0;
    for (size_t axis = 0; axis < 2; axis++) {
        const double scale = is_in_points ? (double)octo_sdl_extent(&window, axis) / window.size[axis] : 1;
        sdl->mouse.position[axis] = (float)(point[axis] * scale);
    }
}

static bool is_on_edge(const octo_sdl *sdl, const int point[2])
{
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    const int *size = octo_sdl_has_logical_size(&window) ? window.logical_size : window.size;
    /* In a window smaller than its logical size, the last point covers several logical pixels. */
    const int last_point = window.size[0] > 0 ? SDL_max(size[0] / window.size[0], size[1] / window.size[1]) + 1 : 0;
    return size[0] > 0 &&
           (point[0] <= 0 || point[1] <= 0 || point[0] >= size[0] - last_point || point[1] >= size[1] - last_point);
}

octo_status octo_sdl_mouse_motion(octo_sdl *sdl, const SDL_MouseMotionEvent *event, bool *handled)
{
    octo_sdl_mouse *mouse = &sdl->mouse;
    if (event->which == SDL_TOUCH_MOUSEID) {
        *handled = octo_sdl_scene_has_a_finger(sdl);
        return OCTO_OK;
    }
    /* A press here may go on in the name and the coordinates of the window that has the keyboard. */
    int point[2] = {event->x, event->y};
    if (!octo_sdl_hears(sdl, event->windowID) &&
        !(mouse->buttons != 0 && octo_sdl_bring_point(sdl, event->windowID, point))) {
        *handled = mouse->buttons != 0 && mouse->is_handled;
        return OCTO_OK;
    }
    /* Without capture, a release outside is followed by a false visit to the window's edge. */
    if (mouse->is_released_outside && is_on_edge(sdl, point)) {
        return OCTO_OK;
    }
    place(sdl, point);
    mouse->is_gone = mouse->is_released_outside = false;
    return send_from_pointer(sdl, (octo_input){.type = OCTO_INPUT_MOVE}, handled);
}

static octo_status press(octo_sdl *sdl, const SDL_MouseButtonEvent *event, octo_button button, bool *handled)
{
    if (!octo_sdl_hears(sdl, event->windowID)) {
        return OCTO_OK;
    }
    place(sdl, (const int[2]){event->x, event->y});
    sdl->mouse.buttons |= 1u << button;
    sdl->mouse.is_gone = sdl->mouse.is_released_outside = false;
    return send_from_pointer(sdl, (octo_input){.type = OCTO_INPUT_DOWN, .button = button}, handled);
}

/* False where the event's position is in no known coordinates. A renderer rewrites only those that name its window. */
static bool locate_release(octo_sdl *sdl, uint32_t window_id, int point[2])
{
    if (!octo_sdl_hears(sdl, window_id)) {
        return octo_sdl_bring_point(sdl, window_id, point);
    }
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    return window_id != 0 || !sdl->mouse.is_gone || !octo_sdl_has_logical_size(&window);
}

/* The up of a held button counts whichever window it names, and any other up is left over from a cancelled press. */
static octo_status release(octo_sdl *sdl, const SDL_MouseButtonEvent *event, octo_button button, bool *handled)
{
    octo_sdl_mouse *mouse = &sdl->mouse;
    if ((mouse->buttons & 1u << button) == 0) {
        return OCTO_OK;
    }
    mouse->buttons &= ~(1u << button);
    int point[2] = {event->x, event->y};
    if (locate_release(sdl, event->windowID, point)) {
        place(sdl, point);
    }
    mouse->is_released_outside = mouse->is_gone && mouse->buttons == 0;
    const octo_status status = send_from_pointer(sdl, (octo_input){.type = OCTO_INPUT_UP, .button = button}, handled);
    /* The position was clamped to the window, and must not start a hover. */
    return status == OCTO_OK && mouse->is_gone ? send_leave(sdl) : status;
}

octo_status octo_sdl_mouse_button(octo_sdl *sdl, const SDL_MouseButtonEvent *event, bool *handled)
{
    static const octo_button buttons[] = {
        [SDL_BUTTON_LEFT] = OCTO_BUTTON_LEFT,   [SDL_BUTTON_MIDDLE] = OCTO_BUTTON_MIDDLE,
        [SDL_BUTTON_RIGHT] = OCTO_BUTTON_RIGHT, [SDL_BUTTON_X1] = OCTO_BUTTON_BACK,
        [SDL_BUTTON_X2] = OCTO_BUTTON_FORWARD,
    };
    if (event->which == SDL_TOUCH_MOUSEID || event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_X2) {
        return OCTO_OK;
    }
    return (event->type == SDL_MOUSEBUTTONDOWN ? press : release)(sdl, event, buttons[event->button], handled);
}

/* Not every release of SDL rewrites a wheel's position for a logical size, so there the last motion's stands. */
static void place_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event)
{
#if SDL_VERSION_ATLEAST(2, 26, 0)
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    const bool is_given = event->mouseX != 0 || event->mouseY != 0;
    if (is_given && !octo_sdl_has_logical_size(&window)) {
        place(sdl, (const int[2]){event->mouseX, event->mouseY});
    }
#else
    (void)sdl;
    (void)event;
#endif
}

/* The deltas already follow the user's choice of natural scrolling, so `direction` plays no part. */
octo_status octo_sdl_mouse_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event, bool *handled)
{
    if (event->which == SDL_TOUCH_MOUSEID || !octo_sdl_hears(sdl, event->windowID)) {
        return OCTO_OK;
    }
    if (!isfinite(event->preciseX) || !isfinite(event->preciseY)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    place_wheel(sdl, event);
    const bool is_precise = event->preciseX != 0 || event->preciseY != 0;
    const octo_input input = {
        .type = OCTO_INPUT_WHEEL,
        .wheel = {is_precise ? event->preciseX : (float)event->x, is_precise ? event->preciseY : (float)event->y},
    };
    return send_from_pointer(sdl, input, handled);
}

octo_status octo_sdl_mouse_leave(octo_sdl *sdl)
{
    sdl->mouse.is_gone = true;
    sdl->mouse.is_released_outside = false;
    return send_leave(sdl);
}

octo_status octo_sdl_cancel_mouse(octo_sdl *sdl)
{
    sdl->mouse = (octo_sdl_mouse){.is_gone = true, .position = {sdl->mouse.position[0], sdl->mouse.position[1]}};
    return send_as_mouse(sdl, (octo_input){.type = OCTO_INPUT_CANCEL}, NULL);
}

/* Switching the mode sends no event, and neither does a change of the viewport's centre. */
octo_status octo_sdl_follow_relative_mode(octo_sdl *sdl)
{
    const octo_sdl_mouse *mouse = &sdl->mouse;
    octo_input centre = {0};
    octo_pointer_info pointer = {0};
    if (mouse->is_gone) {
        return OCTO_OK;
    }
    if (!octo_sdl_read_window(sdl).is_relative || !find_centre(sdl, &centre)) {
        /* Where the cursor reappears is unknown until it moves. */
        const bool was_centred = mouse->is_centred;
        sdl->mouse.is_centred = false;
        return was_centred ? send_leave(sdl) : OCTO_OK;
    }
    (void)octo_manager_get_pointer(sdl->manager, OCTO_POINTER_MOUSE, sdl->desc.view_window, &pointer);
    bool handled = false;
    const bool is_there = mouse->is_centred && (!pointer.is_active || (pointer.x == centre.x && pointer.y == centre.y));
    return is_there ? OCTO_OK : send_from_pointer(sdl, (octo_input){.type = OCTO_INPUT_MOVE}, &handled);
}
