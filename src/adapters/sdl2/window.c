/* Which window's events an adapter takes, and what SDL says of that window. */
#include "adapters/sdl2/adapter.h"

/* 0 if the adapter takes the events of every window. */
static uint32_t own_id(const octo_sdl *sdl)
{
    if (sdl->has_given_window) {
        return sdl->given_window_id;
    }
    return sdl->desc.window ? SDL_GetWindowID(sdl->desc.window) : 0;
}

bool octo_sdl_accept_window(octo_sdl *sdl, uint32_t window_id)
{
    if (window_id == 0) {
        return true;
    }
    if (own_id(sdl) != 0 && own_id(sdl) != window_id) {
        return false;
    }
    sdl->latest_window_id = window_id;
    return true;
}

static SDL_Window *find_window(uint32_t id)
{
    return id != 0 && SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetWindowFromID(id) : NULL;
}

static SDL_Window *own_window(const octo_sdl *sdl)
{
    return sdl->desc.window ? sdl->desc.window : find_window(sdl->latest_window_id);
}

static octo_window_state ask_sdl(SDL_Window *source)
{
    octo_window_state window = {.is_relative = SDL_GetRelativeMouseMode()};
    if (!source) {
        return window;
    }
    SDL_GetWindowSize(source, &window.size[0], &window.size[1]);
#if SDL_VERSION_ATLEAST(2, 26, 0)
    SDL_GetWindowSizeInPixels(source, &window.drawable_size[0], &window.drawable_size[1]);
#else
    SDL_GL_GetDrawableSize(source, &window.drawable_size[0], &window.drawable_size[1]);
#endif
    SDL_Renderer *renderer = SDL_GetRenderer(source);
    if (renderer) {
        SDL_RenderGetLogicalSize(renderer, &window.logical_size[0], &window.logical_size[1]);
    }
    return window;
}

octo_window_state octo_sdl_read_window(const octo_sdl *sdl)
{
    return sdl->has_given_window ? sdl->given_window : ask_sdl(own_window(sdl));
}

/* A renderer with a logical size rewrites positions in a way that depends on more than the sizes. */
static bool counts_in_points(SDL_Window *source)
{
    const octo_window_state window = ask_sdl(source);
    return source && !octo_window_has_logical_size(&window);
}

bool octo_sdl_convert_point(const octo_sdl *sdl, uint32_t from_id, double point[2])
{
    SDL_Window *from = find_window(from_id);
    SDL_Window *to = own_window(sdl);
    if (!counts_in_points(from) || !counts_in_points(to)) {
        return false;
    }
    int corners[2][2] = {{0}};
    SDL_GetWindowPosition(from, &corners[0][0], &corners[0][1]);
    SDL_GetWindowPosition(to, &corners[1][0], &corners[1][1]);
    for (size_t axis = 0; axis < 2; axis++) {
        point[axis] = SDL_clamp(point[axis] + corners[0][axis] - corners[1][axis], SDL_MIN_SINT32, SDL_MAX_SINT32);
    }
    return true;
}

/* Its releases have SDL2's numbers, with a patch level from 50 up. */
static bool is_sdl2_compat(void)
{
    SDL_version version;
    SDL_GetVersion(&version);
    return version.patch >= 50;
}

void octo_sdl_remove_bars(const octo_sdl *sdl, const octo_window_state *window, octo_touch *touch)
{
    if (sdl->has_given_window || !octo_window_has_logical_size(window) || !is_sdl2_compat()) {
        return;
    }
    /* SDL converts only whole points, so the finger is placed between two corners of the window. */
    SDL_Renderer *renderer = SDL_GetRenderer(own_window(sdl));
    SDL_FPoint low = {0};
    SDL_FPoint high = {0};
    SDL_RenderWindowToLogical(renderer, 0, 0, &low.x, &low.y);
    SDL_RenderWindowToLogical(renderer, window->size[0], window->size[1], &high.x, &high.y);
    touch->x = (low.x + touch->x * (high.x - low.x)) / octo_window_extent(window, 0);
    touch->y = (low.y + touch->y * (high.y - low.y)) / octo_window_extent(window, 1);
}

octo_status octo_sdl_fit_camera(const octo_sdl *sdl, octo_camera *camera)
{
    if (!sdl || !camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_window_state window = octo_sdl_read_window(sdl);
    octo_window_fit_camera(&window, camera);
    return OCTO_OK;
}

static bool is_size(const int size[2])
{
    return (size[0] > 0 && size[1] > 0) || (size[0] == 0 && size[1] == 0);
}

octo_status octo_sdl_set_window(octo_sdl *sdl, const octo_sdl_window *window)
{
    if (!sdl) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (window && !(is_size(window->size) && is_size(window->drawable_size) && is_size(window->logical_size))) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    sdl->has_given_window = window != NULL;
    if (window) {
        sdl->given_window_id = window->id;
        sdl->given_window = (octo_window_state){
            .size = {window->size[0], window->size[1]},
            .drawable_size = {window->drawable_size[0], window->drawable_size[1]},
            .logical_size = {window->logical_size[0], window->logical_size[1]},
            .is_relative = window->is_relative,
        };
    }
    return OCTO_OK;
}
