#include "adapters/sdl3/pens.h"

/* False for an axis or a button that the manager has no use for. */
static bool decode(const SDL_Event *event, octo_pen_input *input)
{
    static const octo_button barrel[] = {OCTO_BUTTON_RIGHT, OCTO_BUTTON_MIDDLE, OCTO_BUTTON_BACK, OCTO_BUTTON_FORWARD};
    switch (event->type) {
    case SDL_EVENT_PEN_DOWN:
    case SDL_EVENT_PEN_UP:
        input->type = event->type == SDL_EVENT_PEN_DOWN ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
        return true;
    case SDL_EVENT_PEN_BUTTON_DOWN:
    case SDL_EVENT_PEN_BUTTON_UP:
        if (event->pbutton.button < 1 || event->pbutton.button > SDL_arraysize(barrel)) {
            return false;
        }
        input->type = event->type == SDL_EVENT_PEN_BUTTON_DOWN ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
        input->button = barrel[event->pbutton.button - 1];
        return true;
    case SDL_EVENT_PEN_AXIS:
        input->pressure = &event->paxis.value;
        return event->paxis.axis == SDL_PEN_AXIS_PRESSURE;
    default:
        return true;
    }
}

octo_status octo_sdl3_pen_event(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    /* These events all begin with the same fields. */
    const SDL_PenMotionEvent *pen = &event->pmotion;
    octo_pen_input input = {.type = OCTO_INPUT_MOVE, .id = pen->which, .point = {pen->x, pen->y}};
    if (!decode(event, &input)) {
        *handled = octo_adapter_scene_has_a_pen(&sdl->adapter);
        return OCTO_OK;
    }
    /* A press goes on over another window of the app, and a hover does not. */
    if (!octo_sdl_accept_window(sdl, pen->windowID) && !(octo_adapter_is_pen_pressed(&sdl->adapter, pen->which) &&
                                                         octo_sdl_convert_point(sdl, pen->windowID, input.point))) {
        return octo_adapter_drop_pen(&sdl->adapter, pen->which);
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    return octo_adapter_pen_input(&sdl->adapter, &window, &input, handled);
}
