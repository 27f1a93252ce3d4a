/* The editor's window: what it draws over the level, what it prints, and its tour. */
#include "common/scenery.h"
#include "common/widgets.h"
#include "editor/editor.h"

static octo_object next_in(const editor *self, octo_object group, octo_object previous)
{
    return octo_object_next(self->scene, group, previous == OCTO_NONE ? group : previous);
}

/* Adding 0 turns -0 into 0. */
static float rounded(float value)
{
    return roundf(100.0f * value) / 100.0f + 0.0f;
}

static void describe(const editor *self, char *text, size_t size)
{
    size_t props = 0;
    for (octo_object prop = OCTO_NONE; (prop = next_in(self, self->props, prop)) != OCTO_NONE;) {
        props++;
    }
    const int length = snprintf(text, size, "%zu props, %zu selected", props, self->selected.count);
    float world[16];
    if (self->selected.count > 0 &&
        octo_object_get_world_matrix(self->scene, self->selected.items[0], world) == OCTO_OK) {
        (void)snprintf(text + length, size - (size_t)length, ": %s at %g %g %g, up %g %g %g",
                       octo_object_name(self->scene, self->selected.items[0]), rounded(world[12]), rounded(world[13]),
                       rounded(world[14]), rounded(world[4]), rounded(world[5]), rounded(world[6]));
    }
}

static bool on_event(demo *app, const SDL_Event *event, void *user)
{
    if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_b && !event->key.repeat) {
        brush_toggle(user);
    }
    return interaction_handle_key(app, event, user);
}

static void on_frame(demo *app, void *user)
{
    editor *self = user;
    for (size_t i = 0; i < self->selected.count; i++) {
        octo_object_info prop;
        octo_mesh_info mesh;
        float world[16];
        must(octo_object_get_info(self->scene, self->selected.items[i], &prop));
        must(octo_mesh_get_info(prop.mesh, &mesh));
        must(octo_object_get_world_matrix(self->scene, self->selected.items[i], world));
        glm_vec3_subs(mesh.bounds.min, 0.02f, mesh.bounds.min);
        glm_vec3_adds(mesh.bounds.max, 0.02f, mesh.bounds.max);
        renderer_add_box(app->renderer, &mesh.bounds, world, rgb(INK));
    }
    octo_pointer_info mouse;
    must(octo_manager_get_pointer(self->manager, OCTO_POINTER_MOUSE, 0, &mouse));
    char status[sizeof self->status];
    describe(self, status, sizeof status);
    if (mouse.buttons == 0 && strcmp(status, self->status) != 0) {
        memcpy(self->status, status, sizeof status);
        demo_say(app, "level: %s", status);
    }
}

static void draw_marquee(const demo *app, const octo_region *marquee)
{
    const float scale = 1.0f / app->camera.pixels_per_point;
    const float xs[] = {scale * marquee->from[0], scale * marquee->to[0]};
    const float ys[] = {scale * marquee->from[1], scale * marquee->to[1]};
    const octo_rect box = {fminf(xs[0], xs[1]), fminf(ys[0], ys[1]), fabsf(xs[1] - xs[0]), fabsf(ys[1] - ys[0])};
    overlay_box(app->overlay, box, 0.0f, rgba(ACCENT, 0.16f));
    for (size_t i = 0; i < 2; i++) {
        overlay_line(app->overlay, (const float[]){xs[i], ys[0]}, (const float[]){xs[i], ys[1]}, 1.5f, rgb(ACCENT));
        overlay_line(app->overlay, (const float[]){xs[0], ys[i]}, (const float[]){xs[1], ys[i]}, 1.5f, rgb(ACCENT));
    }
}

static void decorate(demo *app, void *user)
{
    static const hint hints[] = {
        {"Drag", "place, or select"}, {"Shift", "add"},       {"Alt", "copy"}, {"Ctrl", "snap"}, {"B", "brush"},
        {"Ctrl+Z", "undo"},           {"Right drag", "orbit"}};
    const editor *self = user;
    float place[2];
    if (demo_project(app, xyz(-6.8f, -0.9f, 4.5f).raw, place)) {
        const text_style style = {
            .size = app->height / 50.0f, .color = rgb(FAINT_INK), .is_bold = true, .anchor = 0.5f};
        (void)overlay_text(app->overlay, place[0], place[1], style, "Palette");
    }
    overlay_gizmo(app->overlay, self->manager, self->gizmo, &app->camera);
    brush_draw(self);
    if (self->marquee.camera) {
        draw_marquee(app, &self->marquee);
    }
    char status[sizeof self->status];
    describe(self, status, sizeof status);
    const text_style style = widget_style(13.0f, INK);
    widget_panel(app->overlay,
                 (octo_rect){MARGIN, MARGIN, overlay_measure(app->overlay, style, status) + 28.0f, 34.0f});
    (void)overlay_text(app->overlay, MARGIN + 14.0f, MARGIN + 17.0f, style, status);
    widget_hints(app->overlay, 0.5f * app->width, app->height - 2 * MARGIN, hints, COUNT_OF(hints));
}

static void plan_tour(const editor *self, tour *script)
{
    octo_object ring = OCTO_NONE;
    octo_object arrow = OCTO_NONE;
    must(octo_gizmo_get_handle(self->manager, self->gizmo, OCTO_HANDLE_TURN_Y, &ring));
    must(octo_gizmo_get_handle(self->manager, self->gizmo, OCTO_HANDLE_MOVE_X, &arrow));
    tour_point_at(script, next_in(self, self->palette, OCTO_NONE));
    tour_press(script);
    tour_point_to(script, xyz(-0.2f, 0.55f, -2.7f));
    tour_release(script);
    tour_key(script, SDLK_b, KMOD_NONE);
    tour_point_to(script, xyz(-2.5f, 0.0f, 3.2f));
    tour_press(script);
    tour_point_to(script, xyz(0.5f, 0.0f, 2.8f));
    tour_point_to(script, xyz(3.2f, 0.0f, 2.8f));
    tour_release(script);
    tour_key(script, SDLK_b, KMOD_NONE);
    tour_point_to(script, xyz(2.5f, 0.0f, 3.5f));
    tour_click(script);
    tour_point_at(script, next_in(self, self->props, OCTO_NONE));
    tour_click(script);
    tour_point_at(script, arrow);
    tour_drag_by(script, 0.08f, 0.0f);
    tour_point_at(script, ring);
    tour_drag_by(script, 0.03f, 0.02f);
    tour_point_at(script, arrow);
    tour_drag_by(script, 0.1f, 0.0f);
    tour_key(script, SDLK_z, KMOD_CTRL);
    tour_point_at(script, arrow);
}

int main(int argc, char **argv)
{
    const command_line line = {.name = "editor", .summary = "A level editor: select, place, transform, copy and undo."};
    editor self = {.app = demo_open(settings_read(&line, argc, argv))};
    self.app->environment = scenery_studio(&(octo_box){{-7.8f, -1.6f, -4.5f}, {7.0f, 3.0f, 4.5f}});
    self.app->environment.grid_step = 0.0f;
    self.app->orbit = EDITOR_FIRST_VIEW;
    level_build(&self);
    must(octo_manager_create(self.scene, &(octo_manager_desc){.edition = 2}, &self.manager));
    interaction_start(&self);
    brush_start(&self);

    plan_tour(&self, &self.app->tour);
    demo_run(self.app, self.manager, &(demo_hooks){on_event, on_frame, decorate, &self});

    octo_manager_destroy(self.manager);
    octo_scene_destroy(self.scene);
    free(self.selected.items);
    free(self.history.items);
    demo_close(self.app);
    return 0;
}
