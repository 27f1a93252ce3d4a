/* Feeds an SDL event through the adapter, and hears it in the core. */
#include <SDL.h>
#include <octopick/octopick.h>
#include <octopick/sdl.h>

static void count(octo_event *event, void *moves)
{
    *(int *)moves += event->type == OCTO_EVENT_MOVE;
}

int main(void)
{
    octo_scene *scene = NULL;
    octo_manager *manager = NULL;
    octo_sdl *sdl = NULL;
    int moves = 0;
    octo_scene_create(NULL, &scene);
    octo_manager_create(scene, NULL, &manager);
    octo_manager_set_camera(manager, &(octo_camera){.viewport = {0, 0, 100, 100}});
    octo_manager_watch(manager, count, &moves);
    octo_sdl_create(manager, NULL, &sdl);

    octo_sdl_feed(sdl, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 10, .y = 10}}, NULL);

    octo_sdl_destroy(sdl);
    octo_manager_destroy(manager);
    octo_scene_destroy(scene);
    SDL_Quit();
    return moves == 1 ? 0 : 1;
}
