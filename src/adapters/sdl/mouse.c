#include "adapters/sdl/adapter.h"

octo_status octo_sdl_mouse_motion(octo_sdl *sdl, const SDL_MouseMotionEvent *event, bool *handled)
{
    if (event->which == SDL_TOUCH_MOUSEID) {
        *handled = octo_adapter_scene_has_a_finger(&sdl->adapter);
        return OCTO_OK;
    }
    /* During a press here, SDL may report motion with the id and coordinates of the window that has the keyboard. */
    double point[2] = {event->x, event->y};
    if (!octo_sdl_accept_window(sdl, event->windowID) &&
        !(sdl->adapter.mouse.buttons != 0 && octo_sdl_convert_point(sdl, event->windowID, point))) {
        *handled = octo_adapter_scene_has_mouse(&sdl->adapter);
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    return octo_adapter_mouse_move(&sdl->adapter, &window, point, handled);
}

static octo_status press(octo_sdl *sdl, const SDL_MouseButtonEvent *event, octo_button button, bool *handled)
{
    if (!octo_sdl_accept_window(sdl, event->windowID)) {
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    return octo_adapter_mouse_down(&sdl->adapter, &window, (const double[2]){event->x, event->y}, button, handled);
}

/* The up of a held button counts whichever window it names. */
static octo_status release(octo_sdl *sdl, const SDL_MouseButtonEvent *event, octo_button button, bool *handled)
{
    if (!octo_adapter_is_held(&sdl->adapter, button)) {
        return OCTO_OK;
    }
    double point[2] = {event->x, event->y};
    const bool is_own = octo_sdl_accept_window(sdl, event->windowID);
    const octo_window_state window = octo_sdl_read_window(sdl);
    /* An SDL2 renderer scales to its logical size only the events that name its window. */
    const bool is_unscaled =
        event->windowID == 0 && sdl->adapter.mouse.is_outside && octo_window_has_logical_events(&window);
    const bool has_point = is_own ? !is_unscaled : octo_sdl_convert_point(sdl, event->windowID, point);
    return octo_adapter_mouse_up(&sdl->adapter, &window, has_point ? point : NULL, button, handled);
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
    return (event->type == SDL_EVENT_MOUSE_BUTTON_DOWN ? press : release)(sdl, event, buttons[event->button], handled);
}

/* The deltas already follow the user's choice of natural scrolling, so `direction` plays no part. */
octo_status octo_sdl_mouse_wheel(octo_sdl *sdl, const SDL_MouseWheelEvent *event, const double point[2],
                                 const float delta[2], bool *handled)
{
    if (event->which == SDL_TOUCH_MOUSEID || !octo_sdl_accept_window(sdl, event->windowID)) {
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    /* Some versions of SDL2 do not scale a wheel's position to a logical size, so the last motion's is used there. */
    const bool has_point = (point[0] != 0 || point[1] != 0) && !octo_window_has_logical_events(&window);
    return octo_adapter_mouse_wheel(&sdl->adapter, &window, has_point ? point : NULL, delta, handled);
}
