/* Which window an adapter hears, and its sizes. */
#include "adapter.h"

/* 0 if the adapter hears every window. */
static uint32_t own_id(const octo_sdl *sdl)
{
    if (sdl->has_given_window) {
        return sdl->given_window.id;
    }
    return sdl->desc.window ? SDL_GetWindowID(sdl->desc.window) : 0;
}

bool octo_sdl_hears(octo_sdl *sdl, uint32_t window_id)
{
    if (window_id == 0) {
        return true;
    }
    if (own_id(sdl) != 0 && own_id(sdl) != window_id) {
        return false;
    }
    sdl->latest_window = window_id;
    return true;
}

static SDL_Window *find_window(uint32_t id)
{
    return id != 0 && SDL_WasInit(SDL_INIT_VIDEO) ? SDL_GetWindowFromID(id) : NULL;
}

static SDL_Window *own_window(const octo_sdl *sdl)
{
    return sdl->desc.window ? sdl->desc.window : find_window(sdl->latest_window);
}

static octo_sdl_window ask_sdl(SDL_Window *source)
{
    octo_sdl_window window = {.is_relative = SDL_GetRelativeMouseMode()};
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

octo_sdl_window octo_sdl_read_window(const octo_sdl *sdl)
{
    return sdl->has_given_window ? sdl->given_window : ask_sdl(own_window(sdl));
}

bool octo_sdl_has_logical_size(const octo_sdl_window *window)
{
    return window->logical_size[0] > 0;
}

float octo_sdl_extent(const octo_sdl_window *window, size_t axis)
{
    if (octo_sdl_has_logical_size(window)) {
        return (float)window->logical_size[axis];
    }
    return (float)(window->drawable_size[axis] > 0 ? window->drawable_size[axis] : window->size[axis]);
}

bool octo_sdl_find_view(const octo_sdl *sdl, octo_rect *area)
{
    for (uint32_t number = 0; number < OCTO_MAX_VIEWS; number++) {
        octo_view view;
        if (octo_manager_get_view(sdl->manager, number, &view) == OCTO_OK && view.window == sdl->desc.view_window) {
            *area = view.display ? view.display->area : view.camera.viewport;
            return true;
        }
    }
    return false;
}

/* A renderer with a logical size rewrites positions in a way that depends on more than the sizes. */
static bool counts_in_points(SDL_Window *source)
{
    const octo_sdl_window window = ask_sdl(source);
    return source && !octo_sdl_has_logical_size(&window);
}

bool octo_sdl_bring_point(const octo_sdl *sdl, uint32_t from_id, int point[2])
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
        const int64_t moved = (int64_t)point[axis] + corners[0][axis] - corners[1][axis];
        point[axis] = (int)SDL_clamp(moved, SDL_MIN_SINT32, SDL_MAX_SINT32);
    }
    return true;
}

static float pixels_per_point(const octo_sdl_window *window)
{
    if (window->size[0] == 0) {
        return 1;
    }
    /* A logical size is letterboxed, so the axis that fills the window has the true ratio, and it is the larger. */
    return SDL_max(octo_sdl_extent(window, 0) / (float)window->size[0],
                   octo_sdl_extent(window, 1) / (float)window->size[1]);
}

octo_status octo_sdl_fit_camera(const octo_sdl *sdl, octo_camera *camera)
{
    if (!sdl || !camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_sdl_window window = octo_sdl_read_window(sdl);
    camera->viewport = (octo_rect){.width = octo_sdl_extent(&window, 0), .height = octo_sdl_extent(&window, 1)};
    camera->pixels_per_point = pixels_per_point(&window);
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
    sdl->given_window = window ? *window : (octo_sdl_window){0};
    return OCTO_OK;
}
