/* An adapter's life, and what surrounds each event and each frame. */
#include "adapters/sdl/adapter.h"
#include "base/result.h"

octo_status octo_sdl_create(octo_manager *manager, const octo_sdl_desc *desc, octo_sdl **sdl)
{
    if (!manager || !sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_sdl_desc given = desc ? *desc : (octo_sdl_desc){0};
    octo_adapter *adapter = NULL;
    OCTO_TRY(octo_adapter_create(manager, given.view_window, given.allocator, sizeof(octo_sdl), &adapter));
    octo_sdl *made = (octo_sdl *)adapter;
    made->window = given.window;
    made->cursors =
        (octo_sdl_cursors){given.changes_cursor, given.hover_cursor, given.drag_cursor, .idle = given.idle_cursor};
    *sdl = made;
    return OCTO_OK;
}

void octo_sdl_destroy(octo_sdl *sdl)
{
    if (sdl) {
        octo_sdl_free_cursors(sdl);
        octo_adapter_destroy(&sdl->adapter);
    }
}

octo_status octo_sdl_feed(octo_sdl *sdl, const SDL_Event *event, bool *handled)
{
    bool is_handled = false;
    octo_status status = OCTO_ERROR_NULL_ARGUMENT;
    if (sdl && event) {
        octo_adapter_hold(&sdl->adapter);
        octo_sdl_poll_modifiers(sdl);
        status = octo_sdl_route(sdl, event, &is_handled);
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
    octo_sdl_poll_modifiers(sdl);
    const octo_window_state window = octo_sdl_read_window(sdl);
    const octo_status status = octo_adapter_follow_relative_mode(&sdl->adapter, &window);
    if (sdl->cursors.is_enabled && !sdl->adapter.guard.is_destroy_pending) {
        octo_sdl_update_cursor(sdl);
    }
    octo_adapter_release(&sdl->adapter);
    return status;
}
