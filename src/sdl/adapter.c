#include "adapter.h"

#include <stdlib.h>

/* Events pushed by other threads may be stamped a little out of order. */
enum { MOST_MILLISECONDS_BACK = 60000 };

octo_status octo_sdl_create(octo_manager *manager, const octo_sdl_desc *desc, octo_sdl **sdl)
{
    const octo_sdl_desc given = desc ? *desc : (octo_sdl_desc){0};
    const octo_allocator allocator = given.allocator ? *given.allocator : (octo_allocator){0};
    if (!manager || !sdl || !allocator.allocate != !allocator.release) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_sdl *made = allocator.allocate ? allocator.allocate(sizeof *made, _Alignof(octo_sdl), allocator.context)
                                        : malloc(sizeof *made);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = (octo_sdl){.manager = manager, .desc = given, .allocator = allocator};
    *sdl = made;
    return OCTO_OK;
}

void octo_sdl_destroy(octo_sdl *sdl)
{
    if (!sdl) {
        return;
    }
    sdl->is_destroyed = true;
    octo_sdl_free_cursors(sdl);
    if (sdl->calls_under_way > 0) {
        return;
    }
    if (sdl->allocator.release) {
        sdl->allocator.release(sdl, sizeof *sdl, sdl->allocator.context);
    } else {
        free(sdl);
    }
}

static void end_call(octo_sdl *sdl)
{
    sdl->calls_under_way--;
    if (sdl->is_destroyed) {
        octo_sdl_destroy(sdl);
    }
}

/* Timestamps wrap after 49.7 days, so only their differences count. */
static void advance_clock(octo_sdl *sdl, uint32_t timestamp)
{
    const uint32_t elapsed = timestamp - sdl->latest_timestamp;
    if (sdl->milliseconds == 0 || elapsed <= UINT32_MAX - MOST_MILLISECONDS_BACK) {
        sdl->milliseconds += elapsed;
        sdl->latest_timestamp = timestamp;
    }
}

/* SDL's own state runs ahead of the queue: it has already seen a key come up after the click that is being read. */
static uint32_t modifiers(const octo_sdl *sdl)
{
    const unsigned keys = sdl->has_heard_keys ? sdl->key_modifiers : (unsigned)SDL_GetModState();
    return (uint32_t)((keys & KMOD_SHIFT ? OCTO_MODIFIER_SHIFT : 0) | (keys & KMOD_CTRL ? OCTO_MODIFIER_CONTROL : 0) |
                      (keys & KMOD_ALT ? OCTO_MODIFIER_ALT : 0) | (keys & KMOD_GUI ? OCTO_MODIFIER_SUPER : 0));
}

octo_status octo_sdl_send(octo_sdl *sdl, octo_input input, bool *handled)
{
    if (sdl->is_destroyed) {
        return OCTO_OK; /* The callback that destroyed it may have destroyed the manager too. */
    }
    input.time = (double)sdl->milliseconds / 1000;
    input.modifiers = modifiers(sdl);
    input.window = sdl->desc.view_window;
    return octo_manager_feed(sdl->manager, &input, handled);
}

/* SDL sends no up for a press that outlives the focus. */
static octo_status cancel_pointers(octo_sdl *sdl)
{
    const octo_status mouse = octo_sdl_cancel_mouse(sdl);
    const octo_status fingers = octo_sdl_cancel_fingers(sdl);
    return mouse != OCTO_OK ? mouse : fingers;
}

static octo_status window_event(octo_sdl *sdl, const SDL_WindowEvent *event)
{
    if (!octo_sdl_hears(sdl, event->windowID)) {
        return OCTO_OK;
    }
    switch (event->event) {
    case SDL_WINDOWEVENT_LEAVE:
        return octo_sdl_mouse_leave(sdl);
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return cancel_pointers(sdl);
    default:
        return OCTO_OK;
    }
}

static octo_status pointer_event(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    advance_clock(sdl, event->common.timestamp);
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
        sdl->key_modifiers = event->key.keysym.mod;
        sdl->has_heard_keys = true;
        return OCTO_OK;
    case SDL_WINDOWEVENT:
        return window_event(sdl, &event->window);
    case SDL_APP_WILLENTERBACKGROUND:
        return cancel_pointers(sdl);
    default:
        return OCTO_OK;
    }
}

octo_status octo_sdl_feed(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    bool is_taken = false;
    octo_status status = OCTO_ERROR_NULL_ARGUMENT;
    if (sdl && event) {
        sdl->calls_under_way++;
        status = route(sdl, event, &is_taken);
        end_call(sdl);
    }
    if (handled) {
        *handled = is_taken;
    }
    return status;
}

octo_status octo_sdl_update(octo_sdl *sdl)
{
    if (!sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    sdl->calls_under_way++;
    const octo_status status = octo_sdl_follow_relative_mode(sdl);
    if (sdl->desc.changes_cursor && !sdl->is_destroyed) {
        octo_sdl_update_cursor(sdl);
    }
    end_call(sdl);
    return status;
}
