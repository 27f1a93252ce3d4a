#include "adapters/sdl/adapter.h"

/* NULL where the video driver has no cursors. */
static SDL_Cursor *choose(SDL_Cursor *given, SDL_Cursor **made, SDL_SystemCursor shape)
{
    if (!given && !*made) {
        *made = SDL_CreateSystemCursor(shape);
    }
    return given ? given : *made;
}

/* A cursor that someone else has set meanwhile, such as another window's adapter, is left alone when going idle. */
static void show(octo_sdl *sdl, SDL_Cursor *cursor)
{
    if (cursor && cursor != SDL_GetCursor()) {
        SDL_SetCursor(cursor);
    }
    if (!cursor && sdl->cursors.shown && sdl->cursors.shown == SDL_GetCursor()) {
        SDL_SetCursor(sdl->cursors.idle ? sdl->cursors.idle : SDL_GetDefaultCursor());
    }
    sdl->cursors.shown = cursor;
}

void octo_sdl_update_cursor(octo_sdl *sdl)
{
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        return;
    }
    const octo_cursor_role role = octo_adapter_choose_cursor(&sdl->adapter);
    if (role == OCTO_CURSOR_DRAG) {
        show(sdl, choose(sdl->cursors.drag, &sdl->cursors.arrows, SDL_SYSTEM_CURSOR_MOVE));
    } else if (role == OCTO_CURSOR_HOVER) {
        show(sdl, choose(sdl->cursors.hover, &sdl->cursors.hand, SDL_SYSTEM_CURSOR_POINTER));
    } else {
        show(sdl, NULL);
    }
}

/* SDL frees every cursor itself when the video subsystem stops. */
void octo_sdl_free_cursors(octo_sdl *sdl)
{
    if (SDL_WasInit(SDL_INIT_VIDEO)) {
        show(sdl, NULL);
        SDL_DestroyCursor(sdl->cursors.hand);
        SDL_DestroyCursor(sdl->cursors.arrows);
    }
    sdl->cursors = (octo_sdl_cursors){0};
}
