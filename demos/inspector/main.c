/* A model viewer and small editor. Each file that opens gets a scene and a manager of its own. */
#include "common/parts.h"
#include "common/scenery.h"
#include "inspector/commands.h"
#include "inspector/request.h"

/* What outlives a document. */
typedef struct viewer {
    request asked;
    loading loading;
    document next;
    bool has_next;
    bool must_open;  /* The file under way is the command line's, so its failure is the program's. */
    bool holds_pose; /* The next document opens paused. */
    inspector current;
} viewer;

static void open_dropped(viewer *self, char *path)
{
    if (self->loading.thread) {
        inspector_say(&self->current, "one file at a time: another is still loading");
    } else {
        loading_start(&self->loading, path, &self->asked.limits);
        self->current.app->is_busy = true;
    }
    SDL_free(path);
}

static bool on_event(demo *app, const SDL_Event *event, void *user)
{
    (void)app;
    viewer *self = user;
    if (event->type == SDL_DROPFILE) {
        open_dropped(self, event->drop.file);
    } else if (event->type == SDL_KEYDOWN) {
        commands_handle_key(&self->current, &event->key);
    }
    return panels_handle(&self->current, event);
}

static void collect_load(viewer *self)
{
    inspector *current = &self->current;
    self->has_next = loading_finish(&self->loading, &self->next);
    current->app->is_busy = false;
    if (self->has_next) {
        if (self->must_open) {
            request_apply(&self->asked, &self->next);
        }
        self->holds_pose = self->must_open && self->asked.has_time;
        current->app->has_ended = true;
    } else if (self->must_open && !self->loading.progress.is_cancelled) {
        die("%s", self->next.model.error);
    } else {
        inspector_report_error(current, self->next.model.error);
    }
    self->must_open = false;
}

static void on_frame(demo *app, void *user)
{
    viewer *self = user;
    inspector *current = &self->current;
    if (self->loading.thread && !app->has_ended && loading_progress(&self->loading).is_finished) {
        collect_load(self);
    }
    playback_advance(current);
    if (current->gpu) {
        octo_gl_stats gpu;
        must(octo_gl_picker_process(current->gpu));
        must(octo_gl_picker_get_stats(current->gpu, &gpu));
        app->needs_frame |= gpu.batches > 0;
    }
    marks_add_boxes(current);
}

static void decorate(demo *app, void *user)
{
    (void)app;
    inspector *current = &((viewer *)user)->current;
    if (!current->shows_help && !current->loading->thread) {
        marks_draw(current);
    }
    panels_draw(current);
}

static void plan_tour(const inspector *self, tour *script)
{
    const octo_object root = self->document->model.root;
    octo_object arrow = OCTO_NONE;
    const bool is_z_up = self->document->is_z_up;
    must(octo_gizmo_get_handle(self->manager, self->gizmo, is_z_up ? OCTO_HANDLE_MOVE_Z : OCTO_HANDLE_MOVE_Y, &arrow));
    tour_key(script, SDLK_b, KMOD_NONE);
    tour_move_to(script, 0.45f, 0.35f);
    tour_drag_by(script, 0.15f, 0.3f);
    tour_key(script, SDLK_m, KMOD_NONE);
    tour_point_at(script, root);
    tour_click(script);
    tour_move_by(script, 0.02f, 0.02f);
    tour_click(script);
    tour_key(script, SDLK_s, KMOD_NONE);
    tour_point_at(script, root);
    tour_click(script);
    tour_point_at(script, arrow);
    tour_drag_by(script, 0.0f, -0.1f);
    tour_key(script, SDLK_z, KMOD_CTRL);
    tour_key(script, SDLK_y, KMOD_CTRL);
    tour_point_at(script, root);
}

static void greet(viewer *self, const document *open)
{
    const size_t warnings = self->loading.progress.warning_count;
    inspector_say(&self->current, "opened \"%s\": parts %zu, primitives %zu%s",
                  octo_object_name(open->scene, open->model.root), open->model.part_count, open->model.primitive_count,
                  warnings > 0 ? "; see the terminal for warnings" : "");
    char title[320];
    (void)snprintf(title, sizeof title, "%s - Octopick inspector", octo_object_name(open->scene, open->model.root));
    SDL_SetWindowTitle(self->current.app->window, title);
    if (open->model.asset->animations.count > 0 && !self->holds_pose) {
        playback_toggle(&self->current);
    }
    plan_tour(&self->current, &self->current.app->tour);
}

/* Returns when the window closes, or when the next document is there. */
static void inspect(viewer *self, demo *app, document *open)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(app->window, &width, &height);
    app->orbit = document_first_view(open, &(octo_rect){0.0f, 0.0f, (float)width, (float)height});
    app->orbit.is_orthographic = self->asked.is_orthographic;
    app->environment = scenery_upright_studio(&open->bounds, open->is_z_up);
    renderer_forget_scene(app->renderer);
    parts_add_meshes(app->renderer, &open->model);

    inspector *current = &self->current;
    *current = (inspector){
        .app = app, .document = open, .loading = &self->loading, .handles = OCTO_GIZMO_MOVE, .section_axis = NO_AXIS};
    must(octo_manager_create(open->scene, &(octo_manager_desc){.edition = 2}, &current->manager));
    tools_listen(current);
    must(octo_gizmo_create(current->manager, NULL, &current->gizmo));
    moves_configure(current);
    section_build(current);
    picking_set_method(current, self->asked.method);
    if (open->model.part_count > 0) {
        greet(self, open);
    }
    demo_run(app, current->manager, &(demo_hooks){on_event, on_frame, decorate, self});

    self->asked.method = current->method;
    self->asked.is_orthographic = app->orbit.is_orthographic;
    octo_gl_picker_destroy(current->gpu);
    octo_manager_destroy(current->manager);
    free(current->outline.points.items);
}

static void run_window(viewer *self)
{
    demo *app = demo_open(self->asked.settings);
    if (app->settings.model) {
        /* The command line's file arrives as any dropped file does. */
        (void)SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(app->settings.model)}});
        self->must_open = true;
    } else if (app->settings.plays_tour) {
        die("name a model file: with no window, none can be dropped; try --help");
    }
    self->has_next = document_open(&self->next, NULL, NULL);
    while (self->has_next) {
        document open = self->next;
        self->has_next = false;
        inspect(self, app, &open);
        document_close(&open);
    }
    demo_close(app);
}

int main(int argc, char **argv)
{
    viewer self = {.asked = request_read(argc, argv)};
    if (self.asked.picks.count > 0) {
        request_print_picks(&self.asked);
    } else {
        run_window(&self);
    }
    free(self.asked.picks.items);
    if (self.loading.thread) {
        loading_cancel(&self.loading);
        if (loading_finish(&self.loading, &self.next)) {
            document_close(&self.next);
        }
    }
    return EXIT_SUCCESS;
}
