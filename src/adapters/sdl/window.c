/* Which window's events an adapter takes, and what SDL says of that window. */
#include "adapters/sdl/adapter.h"

/* 0 if the adapter takes the events of every window. */
static uint32_t own_id(const octo_sdl *sdl)
{
    if (sdl->has_given_window) {
        return sdl->given_window_id;
    }
    return sdl->window ? SDL_GetWindowID(sdl->window) : 0;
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

SDL_Window *octo_sdl_own_window(const octo_sdl *sdl)
{
    return sdl->window ? sdl->window : find_window(sdl->latest_window_id);
}

#ifdef OCTO_WITH_SDL3
/* SDL3 leaves events in the window's coordinates, so the adapter needs to know where the logical size is shown. */
static void ask_renderer(SDL_Renderer *renderer, octo_window_state *window)
{
    int size[2] = {0};
    SDL_RendererLogicalPresentation mode = SDL_LOGICAL_PRESENTATION_DISABLED;
    SDL_FRect area = {0};
    SDL_GetRenderLogicalPresentation(renderer, &size[0], &size[1], &mode);
    SDL_GetRenderLogicalPresentationRect(renderer, &area);
    if (mode != SDL_LOGICAL_PRESENTATION_DISABLED && size[0] > 0 && size[1] > 0 && area.w > 0 && area.h > 0) {
        window->logical_size[0] = size[0];
        window->logical_size[1] = size[1];
        window->logical_area = (octo_rect){area.x, area.y, area.w, area.h};
    }
}

static octo_window_state ask_sdl(SDL_Window *source)
{
    if (!source) {
        return (octo_window_state){0};
    }
    octo_window_state window = {.display_scale = SDL_GetWindowDisplayScale(source),
                                .is_relative = SDL_GetWindowRelativeMouseMode(source)};
    SDL_GetWindowSize(source, &window.size[0], &window.size[1]);
    SDL_GetWindowSizeInPixels(source, &window.drawable_size[0], &window.drawable_size[1]);
    SDL_Renderer *renderer = SDL_GetRenderer(source);
    if (renderer) {
        ask_renderer(renderer, &window);
    }
    return window;
}
#else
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
#endif

octo_window_state octo_sdl_read_window(const octo_sdl *sdl)
{
    return sdl->has_given_window ? sdl->given_window : ask_sdl(octo_sdl_own_window(sdl));
}

/* An SDL2 renderer with a logical size rewrites positions in a way that depends on more than the sizes. */
static bool counts_in_points(SDL_Window *source)
{
    const octo_window_state window = ask_sdl(source);
    return source && !octo_window_has_logical_events(&window);
}

bool octo_sdl_convert_point(const octo_sdl *sdl, uint32_t from_id, double point[2])
{
    SDL_Window *from = find_window(from_id);
    SDL_Window *to = octo_sdl_own_window(sdl);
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
    const octo_sdl_window given = window ? *window : (octo_sdl_window){0};
    const octo_window_state state = {
        .size = {given.size[0], given.size[1]},
        .drawable_size = {given.drawable_size[0], given.drawable_size[1]},
#ifndef OCTO_WITH_SDL3
        .logical_size = {given.logical_size[0], given.logical_size[1]},
#endif
        .is_relative = given.is_relative,
    };
    if (!is_size(state.size) || !is_size(state.drawable_size) || !is_size(state.logical_size)) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    sdl->has_given_window = window != NULL;
    sdl->given_window_id = given.id;
    sdl->given_window = state;
    return OCTO_OK;
}
