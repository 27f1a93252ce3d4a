/* The routing of SDL2's events. */
#include "adapters/sdl2/fingers.h"

#include <octopick/sdl.h>

_Static_assert(OCTO_SDL_MAX_FINGERS == OCTO_ADAPTER_MAX_FINGERS, "the public limit is the size of the finger table");

static octo_status window_event(octo_sdl *sdl, const SDL_WindowEvent *event)
{
    if (!octo_sdl_accept_window(sdl, event->windowID)) {
        return OCTO_OK;
    }
    switch (event->event) {
    case SDL_WINDOWEVENT_LEAVE:
        return octo_adapter_mouse_leave(&sdl->adapter);
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return octo_adapter_lose_focus(&sdl->adapter);
    default:
        return OCTO_OK;
    }
}

static octo_status wheel_event(octo_sdl *sdl, const SDL_MouseWheelEvent *event, bool *handled)
{
#if SDL_VERSION_ATLEAST(2, 26, 0)
    const double point[2] = {event->mouseX, event->mouseY};
#else
    const double point[2] = {0, 0};
#endif
    const bool is_precise = event->preciseX != 0 || event->preciseY != 0;
    const float delta[2] = {is_precise ? event->preciseX : (float)event->x,
                            is_precise ? event->preciseY : (float)event->y};
    return octo_sdl_mouse_wheel(sdl, event, point, delta, handled);
}

static octo_status pointer_event(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    octo_adapter_advance_clock(&sdl->adapter, event->common.timestamp);
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return octo_sdl_mouse_motion(sdl, &event->motion, handled);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return octo_sdl_mouse_button(sdl, &event->button, handled);
    case SDL_MOUSEWHEEL:
        return wheel_event(sdl, &event->wheel, handled);
    default:
        return octo_sdl2_finger_event(sdl, &event->tfinger, handled);
    }
}

octo_status octo_sdl_route(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    switch (event->type) {
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return pointer_event(sdl, event, handled);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        octo_sdl_set_modifiers(sdl, event->key.keysym.mod);
        return OCTO_OK;
    case SDL_WINDOWEVENT:
        return window_event(sdl, &event->window);
    case SDL_APP_WILLENTERBACKGROUND:
        return octo_adapter_lose_focus(&sdl->adapter);
    default:
        return OCTO_OK;
    }
}
