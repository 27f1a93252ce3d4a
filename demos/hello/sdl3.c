/* The SDL3 adapter. Hover, click or drag the cube with a mouse, finger or pen; drag beside it to turn the camera. */
#include "hello/cube.h"

#include <SDL3/SDL.h>
#include <octopick/sdl3.h>

static void draw_face(SDL_Renderer *renderer, const octo_camera *camera, const cube_face *face)
{
    SDL_Vertex vertices[4];
    for (size_t i = 0; i < 4; i++) {
        float pixel[2];
        if (octo_camera_world_to_screen(camera, face->corners[i].raw, pixel) != OCTO_OK) {
            return;
        }
        vertices[i] = (SDL_Vertex){{pixel[0], pixel[1]}, .color = {face->fill.r, face->fill.g, face->fill.b, 1.0f}};
    }
    SDL_RenderGeometry(renderer, NULL, vertices, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

static void draw(SDL_Renderer *renderer, const cube_world *world)
{
    SDL_SetRenderDrawColorFloat(renderer, cube_backdrop.r, cube_backdrop.g, cube_backdrop.b, 1.0f);
    SDL_RenderClear(renderer);
    cube_face faces[3];
    const size_t count = cube_faces(world, faces);
    for (size_t i = 0; i < count; i++) {
        draw_face(renderer, &world->camera, &faces[i]);
    }
    SDL_RenderPresent(renderer);
}

/* Returns false once the user quits. */
static bool take_events(cube_world *world, octo_sdl3 *input)
{
    bool is_running = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool handled = false;
        must(octo_sdl3_feed(input, &event, &handled));
        if (!handled && event.type == SDL_EVENT_MOUSE_MOTION && event.motion.state != 0) {
            world->yaw -= 0.01f * event.motion.xrel;
        }
        is_running &= event.type != SDL_EVENT_QUIT;
    }
    return is_running;
}

int main(void)
{
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("Octopick hello", 640, 400, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY,
                                     &window, &renderer)) {
        die("no window: %s", SDL_GetError());
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0) {
        die("no window: there is no display");
    }
    cube_world world;
    cube_open(&world);
    octo_sdl3 *input = NULL;
    must(octo_sdl3_create(world.manager, &(octo_sdl3_desc){.window = window, .changes_cursor = true}, &input));
    puts("ready");

    Uint64 last = SDL_GetTicks();
    for (bool is_running = true; is_running;) {
        must(octo_sdl3_fit_camera(input, &world.camera));
        cube_aim(&world);
        SDL_WaitEventTimeout(NULL, 16);
        is_running = take_events(&world, input);
        const Uint64 now = SDL_GetTicks();
        must(octo_manager_update(world.manager, (float)(now - last) / 1000.0f));
        must(octo_sdl3_update(input));
        last = now;
        draw(renderer, &world);
    }

    octo_sdl3_destroy(input);
    cube_close(&world);
    /* The window closes with the program. SDL_Quit would unload the OpenGL driver, whose memory then looks leaked. */
    return 0;
}
