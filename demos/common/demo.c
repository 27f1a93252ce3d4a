#include "common/demo.h"

#include "common/scenery.h"
#include "common/widgets.h"
#include "common/window.h"

#include <stdarg.h>

enum { BUSY_FRAME_MILLISECONDS = 30 };
static const float shortest_frame = 1.0f / 240.0f;

demo *demo_open(settings chosen)
{
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    demo *app = allocate(1, sizeof *app);
    app->settings = chosen;
    app->window = window_open(&app->settings);
    app->renderer = renderer_create();
    app->overlay = overlay_create();
    app->environment = scenery_studio(&(octo_box){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}});
    app->orbit = (orbit){.yaw = 0.6f, .pitch = 0.4f, .distance = 4.0f, .world_radius = 2.0f};
    app->tour.is_smooth = chosen.recording != NULL;
    app->frame_start = SDL_GetPerformanceCounter();
    return app;
}

void demo_close(demo *app)
{
    octo_event_log_destroy(app->log);
    free(app->tour.steps.items);
    overlay_destroy(app->overlay);
    renderer_destroy(app->renderer);
    free(app);
}

/* The claim keeps the mouse events that SDL makes of the first finger from orbiting too. */
static void on_pinch(octo_event *event, void *user)
{
    demo *app = user;
    octo_event_claim(event);
    orbit_pinch(&app->orbit, &event->pinch, fmaxf(app->camera.viewport.height, 1.0f));
}

void demo_show(demo *app, octo_manager *manager, octo_sdl *input, bool prints_events)
{
    app->manager = manager;
    app->input = input;
    app->has_ended = false;
    app->needs_frame = true;
    must(octo_manager_on(manager, OCTO_NONE, OCTO_EVENT_PINCH, on_pinch, app));
    octo_event_log_destroy(app->log);
    app->log = NULL;
    if (prints_events) {
        const uint32_t chatter = 1u << OCTO_EVENT_MOVE | 1u << OCTO_EVENT_OVER | 1u << OCTO_EVENT_OUT |
                                 1u << OCTO_EVENT_DRAG | 1u << OCTO_EVENT_DRAG_OVER | 1u << OCTO_EVENT_GOT_CAPTURE |
                                 1u << OCTO_EVENT_LOST_CAPTURE | 1u << OCTO_EVENT_PINCH;
        const octo_event_log_desc desc = {.except = app->settings.plays_tour ? 0 : chatter};
        must(octo_event_log_create(manager, &desc, &app->log));
    }
    demo_aim(app);
}

void demo_aim(demo *app)
{
    must(octo_sdl_fit_camera(app->input, &app->camera));
    app->width = app->camera.viewport.width / app->camera.pixels_per_point;
    app->height = app->camera.viewport.height / app->camera.pixels_per_point;
    orbit_aim(&app->orbit, &app->camera);
    must(octo_manager_set_camera(app->manager, &app->camera));
}

static void print_events(demo *app)
{
    for (const char *line = app->log ? octo_event_log_take(app->log) : ""; *line; line = strchr(line, '\n') + 1) {
        const int length = (int)strcspn(line, "\n");
        printf("%.*s\n", length, line);
        memmove(app->recent[0], app->recent[1], sizeof app->recent - sizeof app->recent[0]);
        (void)snprintf(app->recent[DEMO_RECENT_LINES - 1], sizeof app->recent[0], "%.*s", length, line);
    }
}

void demo_say(demo *app, const char *format, ...)
{
    print_events(app);
    va_list arguments;
    va_start(arguments, format);
    (void)vprintf(format, arguments);
    va_end(arguments);
    (void)putchar('\n');
}

static float seconds_since(uint64_t start)
{
    return (float)(SDL_GetPerformanceCounter() - start) / (float)SDL_GetPerformanceFrequency();
}

static void wait_for_frame(demo *app)
{
    if (octo_manager_is_idle(app->manager) && !app->needs_frame && !app->is_busy) {
        (void)SDL_WaitEvent(NULL);
        app->frame_start = SDL_GetPerformanceCounter();
    } else if (app->is_busy) {
        (void)SDL_WaitEventTimeout(NULL, BUSY_FRAME_MILLISECONDS);
    } else if (seconds_since(app->frame_start) < shortest_frame) {
        SDL_Delay((Uint32)(1000.0f * shortest_frame));
    }
    app->seconds = seconds_since(app->frame_start);
    app->frame_start = SDL_GetPerformanceCounter();
    app->needs_frame = false;
}

bool demo_next_frame(demo *app)
{
    if (app->has_ended) {
        return false;
    }
    renderer_clear_boxes(app->renderer);
    demo_aim(app);
    if (app->settings.plays_tour && !app->is_busy) {
        app->seconds = tour_play_frame(&app->tour, app->manager, app->window);
    } else {
        wait_for_frame(app);
    }
    return true;
}

void demo_handle(demo *app, const SDL_Event *event, bool handled)
{
    if (event->type == SDL_QUIT) {
        app->has_ended = true;
    } else if (event->type == SDL_MOUSEMOTION) {
        app->pointer[0] = (float)event->motion.x;
        app->pointer[1] = (float)event->motion.y;
    } else if (event->type == SDL_KEYDOWN) {
        const SDL_Keysym key = event->key.keysym;
        app->has_ended |= key.sym == SDLK_q && (key.mod & (KMOD_CTRL | KMOD_GUI));
        app->wants_screenshot |= key.sym == SDLK_F12;
        if (key.sym == SDLK_ESCAPE) {
            (void)octo_manager_cancel_drag(app->manager, OCTO_NONE);
        }
    }
    orbit_handle(&app->orbit, event, handled, app->height);
    demo_aim(app);
    print_events(app);
}

static void feed(demo *app, const SDL_Event *event, const demo_hooks *hooks)
{
    const bool is_taken = hooks->on_event && hooks->on_event(app, event, hooks->user);
    bool handled = false;
    const octo_status status = octo_sdl_feed(app->input, event, &handled);
    if (status != OCTO_OK) {
        (void)fprintf(stderr, "warning: an input is lost: %s\n", octo_status_message(status));
    }
    demo_handle(app, event, handled || is_taken);
}

static void draw_frame(demo *app, demo_decorator decorate, void *user)
{
    app->objects_drawn = renderer_draw(app->renderer, app->manager, &app->camera, &app->environment);
    overlay_begin(app->overlay, app->camera.pixels_per_point);
    if (decorate) {
        decorate(app, user);
    }
    if (app->settings.plays_tour) {
        widget_cursor(app->overlay, app->pointer);
    }
    overlay_draw(app->overlay, (int)app->camera.viewport.width, (int)app->camera.viewport.height);
}

/* A recording gets every frame. Otherwise only the last is drawn. */
static void save_tour_frame(demo *app, demo_decorator decorate, void *user)
{
    app->has_ended = tour_is_over(&app->tour);
    char path[sizeof app->settings.screenshot + 16];
    if (app->settings.recording) {
        (void)snprintf(path, sizeof path, "%s/%04u.png", app->settings.recording, app->frames_recorded++);
    } else if (!app->has_ended) {
        return;
    }
    draw_frame(app, decorate, user);
    if (!window_save_png(app->window, app->settings.recording ? path : app->settings.screenshot)) {
        exit(EXIT_FAILURE);
    }
}

void demo_draw(demo *app, demo_decorator decorate, void *user)
{
    print_events(app);
    must(octo_sdl_update(app->input));
    if (app->has_ended || app->camera.viewport.width < 1.0f || app->camera.viewport.height < 1.0f) {
        return;
    }
    if (!app->settings.plays_tour) {
        draw_frame(app, decorate, user);
        if (app->wants_screenshot) {
            (void)window_save_png(app->window, app->settings.screenshot);
        }
        app->wants_screenshot = false;
        SDL_GL_SwapWindow(app->window);
        if (!app->is_ready && !app->is_busy) {
            app->is_ready = true;
            demo_say(app, "ready");
        }
    } else if (!app->is_busy) {
        save_tour_frame(app, decorate, user);
    }
}

void demo_run(demo *app, octo_manager *manager, const demo_hooks *hooks)
{
    octo_sdl *input = NULL;
    must(octo_sdl_create(manager, &(octo_sdl_desc){.window = app->window, .changes_cursor = true}, &input));
    demo_show(app, manager, input, true);
    while (demo_next_frame(app)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            feed(app, &event, hooks);
        }
        must(octo_manager_update(manager, app->seconds));
        if (hooks->on_frame) {
            hooks->on_frame(app, hooks->user);
        }
        demo_draw(app, hooks->decorate, hooks->user);
    }
    octo_sdl_destroy(input);
}

bool demo_project(const demo *app, const float point[3], float place[2])
{
    if (octo_camera_world_to_screen(&app->camera, point, place) != OCTO_OK) {
        return false;
    }
    place[0] /= app->camera.pixels_per_point;
    place[1] /= app->camera.pixels_per_point;
    return true;
}
