/* The adapter's lifetime, and the routing of SDL's events. */
#include "adapters/sdl2/adapter.h"

#include "base/result.h"

octo_status octo_sdl_create(octo_manager *manager, const octo_sdl_desc *desc, octo_sdl **sdl)
{
    if (!manager || !sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_sdl_desc given = desc ? *desc : (octo_sdl_desc){0};
    octo_adapter *adapter = NULL;
    OCTO_TRY(octo_adapter_create(manager, given.view_window, given.allocator, sizeof(octo_sdl), &adapter));
    *sdl = (octo_sdl *)adapter;
    (*sdl)->desc = given;
    return OCTO_OK;
}

void octo_sdl_destroy(octo_sdl *sdl)
{
    if (sdl) {
        octo_sdl_free_cursors(sdl);
        octo_adapter_destroy(&sdl->adapter);
    }
}

static uint32_t to_modifiers(unsigned keys)
{
    return (uint32_t)((keys & KMOD_SHIFT ? OCTO_MODIFIER_SHIFT : 0) | (keys & KMOD_CTRL ? OCTO_MODIFIER_CONTROL : 0) |
                      (keys & KMOD_ALT ? OCTO_MODIFIER_ALT : 0) | (keys & KMOD_GUI ? OCTO_MODIFIER_SUPER : 0));
}

/* SDL_GetModState() runs ahead of the event queue, so it is used only while the app feeds no key events. */
static void poll_modifiers(octo_sdl *sdl)
{
    if (!sdl->has_seen_keys) {
        sdl->adapter.modifiers = to_modifiers((unsigned)SDL_GetModState());
    }
}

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
        return octo_sdl_mouse_wheel(sdl, &event->wheel, handled);
    default:
        return octo_sdl_finger_event(sdl, &event->tfinger, handled);
    }
}

static octo_status route(octo_sdl *sdl, const SDL_Event *event, bool *handled)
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
        sdl->adapter.modifiers = to_modifiers(event->key.keysym.mod);
        sdl->has_seen_keys = true;
        return OCTO_OK;
    case SDL_WINDOWEVENT:
        return window_event(sdl, &event->window);
    case SDL_APP_WILLENTERBACKGROUND:
        return octo_adapter_lose_focus(&sdl->adapter);
    default:
        return OCTO_OK;
    }
}

octo_status octo_sdl_feed(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    bool is_handled = false;
    octo_status status = OCTO_ERROR_NULL_ARGUMENT;
    if (sdl && event) {
        octo_adapter_hold(&sdl->adapter);
        poll_modifiers(sdl);
        status = route(sdl, event, &is_handled);
        octo_adapter_release(&sdl->adapter);
    }
    if (handled) {
        *handled = is_handled;
    }
    return status;
}

octo_status octo_sdl_update(octo_sdl *sdl)
{
    if (!sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_adapter_hold(&sdl->adapter);
    poll_modifiers(sdl);
    const octo_window_state window = octo_sdl_read_window(sdl);
    const octo_status status = octo_adapter_follow_relative_mode(&sdl->adapter, &window);
    if (sdl->desc.changes_cursor && !sdl->adapter.guard.is_destroy_pending) {
        octo_sdl_update_cursor(sdl);
    }
    octo_adapter_release(&sdl->adapter);
    return status;
}
