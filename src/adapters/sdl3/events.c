/* The routing of SDL3's events. */
#include "adapters/sdl3/pens.h"
#include "base/result.h"

#include <octopick/sdl3.h>

static octo_status window_event(octo_sdl *sdl, const SDL_WindowEvent *event)
{
    if (!octo_sdl_accept_window(sdl, event->windowID)) {
        return OCTO_OK;
    }
    if (event->type == SDL_EVENT_WINDOW_FOCUS_LOST) {
        return octo_adapter_lose_focus(&sdl->adapter);
    }
    /* A pen has no event of its own for leaving a window. If it is still here, its next motion brings it back. */
    const octo_status status = octo_adapter_mouse_leave(&sdl->adapter);
    return octo_first_failure(status, octo_adapter_drop_pens(&sdl->adapter, false));
}

static octo_status finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled)
{
    octo_touch touch = {OCTO_INPUT_MOVE, {event->touchID, event->fingerID}, event->x, event->y, event->pressure};
    if (event->type == SDL_EVENT_FINGER_CANCELED) {
        return octo_adapter_cancel_finger(&sdl->adapter, touch.key);
    }
    if (event->type != SDL_EVENT_FINGER_MOTION) {
        touch.type = event->type == SDL_EVENT_FINGER_DOWN ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
    }
    if (event->touchID == SDL_MOUSE_TOUCHID) {
        *handled = touch.type == OCTO_INPUT_MOVE && octo_adapter_scene_has_mouse(&sdl->adapter);
        return OCTO_OK;
    }
    if (!octo_sdl_accept_touch(sdl, &touch, event->windowID)) {
        return OCTO_OK;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    return octo_adapter_touch(&sdl->adapter, &window, &touch, handled);
}

/* SDL follows each pen event with a mouse's and a finger's copy of it. */
static bool is_copy_of_pen(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        return event->motion.which == SDL_PEN_MOUSEID;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return event->button.which == SDL_PEN_MOUSEID;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
        return event->tfinger.touchID == SDL_PEN_TOUCHID;
    default:
        return false;
    }
}

/* Only a pointer's own events set the clock, since the app may push others with any time. */
static octo_sdl *timed(octo_sdl *sdl, const SDL_Event *event)
{
    octo_adapter_advance_clock(&sdl->adapter, (uint32_t)SDL_NS_TO_MS(event->common.timestamp));
    return sdl;
}

octo_status octo_sdl_route(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    if (is_copy_of_pen(event)) {
        *handled = octo_adapter_scene_has_a_pen(&sdl->adapter);
        return OCTO_OK;
    }
    const SDL_MouseWheelEvent *wheel = &event->wheel;
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        return octo_sdl_mouse_motion(timed(sdl, event), &event->motion, handled);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return octo_sdl_mouse_button(timed(sdl, event), &event->button, handled);
    case SDL_EVENT_MOUSE_WHEEL:
        return octo_sdl_mouse_wheel(timed(sdl, event), wheel, (const double[2]){wheel->mouse_x, wheel->mouse_y},
                                    (const float[2]){wheel->x, wheel->y}, handled);
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        return finger_event(timed(sdl, event), &event->tfinger, handled);
    case SDL_EVENT_PEN_MOTION:
    case SDL_EVENT_PEN_DOWN:
    case SDL_EVENT_PEN_UP:
    case SDL_EVENT_PEN_BUTTON_DOWN:
    case SDL_EVENT_PEN_BUTTON_UP:
    case SDL_EVENT_PEN_AXIS:
        return octo_sdl3_pen_event(timed(sdl, event), event, handled);
    case SDL_EVENT_PEN_PROXIMITY_OUT:
        return octo_adapter_drop_pen(&sdl->adapter, event->pproximity.which);
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        octo_sdl_set_modifiers(sdl, event->key.mod);
        return OCTO_OK;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        return window_event(sdl, &event->window);
    case SDL_EVENT_WILL_ENTER_BACKGROUND:
        return octo_adapter_lose_focus(&sdl->adapter);
    default:
        return OCTO_OK;
    }
}
