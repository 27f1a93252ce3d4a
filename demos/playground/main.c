/* Tens of thousands of objects to hover and click, and a few to drag. */
#include "common/parts.h"
#include "playground/island.h"
#include "playground/readout.h"
#include "playground/toys.h"

typedef struct playground {
    readout latest;
    size_t clicks;
    bool shows_octree;
} playground;

static const uint32_t paints[] = {0xff5a6e, 0xffc233, 0xf065c8, 0x8468f5, 0x27d3b4, 0xff8a3d};

static void recolour(octo_event *event, void *user)
{
    playground *self = user;
    look *worn = octo_object_user_data(event->scene, event->target);
    if (worn && event->button == OCTO_BUTTON_LEFT) {
        const color old = worn->color;
        while (worn->color.r == old.r && worn->color.g == old.g) {
            worn->color = rgba(paints[self->clicks++ % COUNT_OF(paints)], old.a);
        }
    }
}

static bool on_event(demo *app, const SDL_Event *event, void *user)
{
    playground *self = user;
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_o && !event->key.repeat) {
        self->shows_octree = !self->shows_octree;
        demo_say(app, "octree %s", self->shows_octree ? "shown" : "hidden");
    }
    return false;
}

static void add_node(const octo_box *box, uint32_t depth, void *painter)
{
    renderer_add_box(painter, box, NULL, color_mix(rgb(0xff2e7e), rgba(0xffffff, 0.4f), (float)depth / 5.0f));
}

static void on_frame(demo *app, void *user)
{
    if (((playground *)user)->shows_octree) {
        must(octo_scene_visit_static_octree(octo_manager_scene(app->manager), add_node, app->renderer));
    }
}

static void decorate(demo *app, void *user)
{
    readout_draw(app, &((playground *)user)->latest);
}

static void plan_tour(tour *script, octo_object dragged, bool is_model)
{
    static const float tiles[][2] = {{0.62f, 0.76f}, {0.58f, 0.72f}};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        tour_move_to(script, tiles[i][0], tiles[i][1]);
        tour_click(script);
    }
    tour_move_to(script, 0.33f, 0.55f);
    tour_point_at(script, dragged);
    tour_click(script);
    tour_drag_by(script, -0.12f, -0.02f);
    tour_key(script, SDLK_o, KMOD_NONE);
    tour_wait(script);
    tour_key(script, SDLK_o, KMOD_NONE);
    if (is_model) {
        tour_point_at(script, dragged);
    } else {
        tour_move_to(script, 0.70f, 0.585f); /* The ring's edge, where the tooltip covers nothing. */
    }
    tour_wait(script);
}

int main(int argc, char **argv)
{
    const command_line line = {
        .name = "playground",
        .summary = "Hover, click and drag among 20,000 objects and more. A model's parts take the place of the shapes.",
        .takes_model = true,
    };
    const settings chosen = settings_read(&line, argc, argv);
    octo_scene *scene = NULL;
    must(octo_scene_create(NULL, &scene));
    model loaded = {0};
    if (chosen.model &&
        !model_load(scene, chosen.model,
                    &(model_options){.storage = OCTO_STORAGE_BORROWED, .on_warning = parts_print_warning}, &loaded)) {
        octo_scene_destroy(scene);
        die("%s", loaded.error);
    }

    demo *app = demo_open(chosen);
    app->environment = island_environment();
    app->orbit = (orbit){
        .target = TOYS_CENTRE, .pitch = 0.19f, .distance = 28.0f, .world_radius = ISLAND_RADIUS, .stays_above = true};
    playground self = {0};
    octo_manager *manager = NULL;
    must(octo_manager_create(scene, &(octo_manager_desc){.edition = 2, .pinch_overrides_drags = true}, &manager));
    must(octo_manager_set_picker(manager, readout_pick, &self.latest));
    must(octo_manager_on(manager, OCTO_NONE, OCTO_EVENT_CLICK, recolour, &self));

    octo_object toys[TOY_COUNT] = {0};
    look *toy_looks = chosen.model ? toys_add_model(app, manager, &loaded) : toys_add_shapes(app, manager, toys);
    look *island_looks = island_build(manager, app->renderer);
    must(octo_scene_update_static_octree(scene));
    octo_scene_stats stats;
    must(octo_scene_get_stats(scene, &stats));
    demo_say(app, "%zu static objects, %zu to drag", stats.static_indexed, stats.moving_indexed);

    plan_tour(&app->tour, chosen.model ? loaded.root : toys[TOY_DRUM], chosen.model != NULL);
    demo_run(app, manager, &(demo_hooks){on_event, on_frame, decorate, &self});

    octo_manager_destroy(manager);
    octo_scene_destroy(scene);
    model_free(&loaded);
    free(toy_looks);
    free(island_looks);
    demo_close(app);
    return 0;
}
