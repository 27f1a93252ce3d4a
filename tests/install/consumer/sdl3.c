/* Feeds an SDL3 event through the adapter, and finds its pointer in the core. */
#include <SDL3/SDL.h>
#include <octopick/octopick.h>
#include <octopick/sdl3.h>

int main(void)
{
    octo_scene *scene = NULL;
    octo_manager *manager = NULL;
    octo_sdl3 *sdl = NULL;
    octo_pointer_info pen = {0};
    octo_scene_create(NULL, &scene);
    octo_manager_create(scene, NULL, &manager);
    octo_sdl3_create(manager, NULL, &sdl);
    octo_sdl3_feed(sdl, &(SDL_Event){.pmotion = {.type = SDL_EVENT_PEN_MOTION, .which = 1, .x = 10}}, NULL);
    octo_manager_get_pointer(manager, OCTO_POINTER_PEN, 1, &pen);

    octo_sdl3_destroy(sdl);
    octo_manager_destroy(manager);
    octo_scene_destroy(scene);
    SDL_Quit();
    return pen.is_active && pen.x == 10 ? 0 : 1;
}
