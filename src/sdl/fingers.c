#include "adapter.h"

#include <math.h>

/* Either of SDL's ids may be 0, a counter or an address, so only the pair names a finger. */
static octo_sdl_finger *find_finger(octo_sdl *sdl, const SDL_TouchFingerEvent *event)
{
    for (octo_sdl_finger *finger = sdl->fingers; finger < sdl->fingers + OCTO_SDL_MAX_FINGERS; finger++) {
        if (finger->pointer != 0 && finger->device == event->touchId && finger->id == event->fingerId) {
            return finger;
        }
    }
    return NULL;
}

static octo_sdl_finger *add_finger(octo_sdl *sdl, const SDL_TouchFingerEvent *event)
{
    for (octo_sdl_finger *finger = sdl->fingers; finger < sdl->fingers + OCTO_SDL_MAX_FINGERS; finger++) {
        if (finger->pointer == 0) {
            sdl->fingers_ever = sdl->fingers_ever % UINT32_MAX + 1;
            const uint64_t pointer = (uint64_t)sdl->desc.view_window << 32 | sdl->fingers_ever;
            *finger = (octo_sdl_finger){.device = event->touchId, .id = event->fingerId, .pointer = pointer};
            return finger;
        }
    }
    return NULL;
}

/* Without the video subsystem SDL crashes on the question. A device that it does not know is a hand-made event's. */
static bool is_trackpad(SDL_TouchID device)
{
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        return false;
    }
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return type == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || type == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static octo_status translate(const octo_sdl *sdl, const SDL_TouchFingerEvent *event, octo_input *input)
{
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    octo_rect area = {.width = octo_sdl_extent(&window, 0), .height = octo_sdl_extent(&window, 1)};
    if (area.width == 0 && !octo_sdl_find_view(sdl, &area)) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    *input = (octo_input){
        .type = OCTO_INPUT_MOVE,
        .kind = OCTO_POINTER_TOUCH,
        .x = event->x * (area.x + area.width),
        .y = event->y * (area.y + area.height),
        .pressure = SDL_clamp(event->pressure, 0, 1),
    };
    if (event->type != SDL_FINGERMOTION) {
        input->type = event->type == SDL_FINGERDOWN ? OCTO_INPUT_DOWN : OCTO_INPUT_UP;
    }
    return isfinite(input->x) && isfinite(input->y) && isfinite(event->pressure) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

octo_status octo_sdl_finger_event(octo_sdl *sdl, const SDL_TouchFingerEvent *event, bool *handled)
{
    if (event->touchId == SDL_MOUSE_TOUCHID) {
        *handled = event->type == SDL_FINGERMOTION && sdl->mouse.buttons != 0 && sdl->mouse.is_handled;
        return OCTO_OK;
    }
    octo_sdl_finger *finger = find_finger(sdl, event);
    if (!finger &&
        (event->type != SDL_FINGERDOWN || !octo_sdl_hears(sdl, event->windowID) || is_trackpad(event->touchId))) {
        return OCTO_OK;
    }
    octo_input input;
    octo_status status = translate(sdl, event, &input);
    if (status != OCTO_OK) {
        return status;
    }
    finger = finger ? finger : add_finger(sdl, event);
    if (!finger) {
        return OCTO_ERROR_TOO_MANY_POINTERS;
    }
    input.pointer = finger->pointer;
    if (input.type == OCTO_INPUT_UP) {
        finger->pointer = 0;
    }
    status = octo_sdl_send(sdl, input, handled);
    finger->is_handled = *handled;
    return status;
}

octo_status octo_sdl_cancel_fingers(octo_sdl *sdl)
{
    octo_status result = OCTO_OK;
    for (octo_sdl_finger *finger = sdl->fingers; finger < sdl->fingers + OCTO_SDL_MAX_FINGERS; finger++) {
        const octo_input input = {.type = OCTO_INPUT_CANCEL, .kind = OCTO_POINTER_TOUCH, .pointer = finger->pointer};
        finger->pointer = 0;
        const octo_status status = input.pointer != 0 ? octo_sdl_send(sdl, input, NULL) : OCTO_OK;
        result = result == OCTO_OK ? status : result;
    }
    return result;
}

bool octo_sdl_scene_has_a_finger(const octo_sdl *sdl)
{
    for (size_t i = 0; i < OCTO_SDL_MAX_FINGERS; i++) {
        if (sdl->fingers[i].pointer != 0 && sdl->fingers[i].is_handled) {
            return true;
        }
    }
    return false;
}
