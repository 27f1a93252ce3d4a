/* A cube that knows when the pointer is on it. docs/tutorial.md explains these calls. */
#include "common/demo.h"
#include "common/scenery.h"

#include <octopick/octopick.h>
#include <octopick/sdl.h>

static void on_enter(octo_event *event, void *user)
{
    printf("enter %s\n", octo_object_name(event->scene, event->target));
    *(look *)user = (look){.color = rgb(0xffffff), .glow = {0.3f, 0.8f, 1.4f}};
}

static void on_leave(octo_event *event, void *user)
{
    printf("leave %s\n", octo_object_name(event->scene, event->target));
    *(look *)user = (look){.color = rgb(0xffffff)};
}

static void on_click(octo_event *event, void *user)
{
    const float *point = event->hit.point;
    printf("click %s at %.2f %.2f %.2f\n", octo_object_name(event->scene, event->target), point[0], point[1], point[2]);
    look *paint = user;
    paint->tint = rgba(0xffc233, paint->tint.a > 0.0f ? 0.0f : 0.8f);
}

/* What happens when there is no display. */
static void plan_tour(tour *script, octo_object cube)
{
    tour_point_at(script, cube);
    tour_click(script);
    tour_move_to(script, 0.1f, 0.1f);
    tour_point_at(script, cube);
}

int main(int argc, char **argv)
{
    const command_line line = {.name = "hello", .summary = "A cube with enter, leave and click callbacks."};
    demo *app = demo_open(settings_read(&line, argc, argv));
    look paint = {.color = rgb(0xffffff)};

    octo_scene *scene = NULL;
    octo_mesh *box = NULL;
    octo_object cube = OCTO_NONE;
    must(octo_scene_create(NULL, &scene));
    must(octo_mesh_create_box(NULL, &box));
    const octo_object_desc desc = {.mesh = box, .name = "Cube", .is_pickable = true, .user_data = &paint};
    must(octo_object_create(scene, &desc, &cube));

    octo_manager *manager = NULL;
    octo_sdl *input = NULL;
    must(octo_manager_create(scene, &(octo_manager_desc){.edition = 2}, &manager));
    must(octo_manager_on(manager, cube, OCTO_EVENT_ENTER, on_enter, &paint));
    must(octo_manager_on(manager, cube, OCTO_EVENT_LEAVE, on_leave, &paint));
    must(octo_manager_on(manager, cube, OCTO_EVENT_CLICK, on_click, &paint));
    must(octo_sdl_create(manager, &(octo_sdl_desc){.window = app->window}, &input));

    scenery_paint_crate(app->renderer, box);
    demo_show(app, manager, input, false);
    plan_tour(&app->tour, cube);

    while (demo_next_frame(app)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            bool handled = false;
            must(octo_sdl_feed(input, &event, &handled));
            demo_handle(app, &event, handled); /* Turns the camera, unless the scene took the event. */
        }
        must(octo_manager_update(manager, app->seconds));
        demo_draw(app, NULL, NULL);
    }

    octo_sdl_destroy(input);
    octo_manager_destroy(manager);
    octo_mesh_release(box);
    octo_scene_destroy(scene);
    demo_close(app);
    return 0;
}
