/* What the demos share: a window, an orbiting camera, the pace of frames, and the tour that stands in for a user. */
#ifndef DEMOS_COMMON_DEMO_H
#define DEMOS_COMMON_DEMO_H

#include "common/options.h"
#include "common/orbit.h"
#include "common/overlay.h"
#include "common/renderer.h"
#include "common/tour.h"

#include <octopick/sdl.h>

enum { DEMO_RECENT_LINES = 5 };

typedef struct demo {
    settings settings;
    SDL_Window *window;
    renderer *renderer;
    overlay *overlay;
    environment environment;
    orbit orbit;
    tour tour;
    bool is_busy;     /* Set it to keep frames coming, and to hold the tour. */
    bool needs_frame; /* Set it for one more frame, even if nothing happens. */
    bool has_ended;   /* Set it to stop showing this scene. */

    octo_manager *manager;
    octo_sdl *input;
    octo_camera camera;
    float width, height; /* In points. */
    float pointer[2];    /* Likewise. */
    float seconds;       /* Since the last frame. */
    size_t objects_drawn;
    char recent[DEMO_RECENT_LINES][96]; /* The latest events, the newest last. */

    octo_event_log *log;
    uint64_t frame_start;
    unsigned frames_recorded;
    bool is_ready, wants_screenshot;
} demo;

/* Adds a demo's own overlay to a frame. */
typedef void (*demo_decorator)(demo *app, void *user);

/* Opens the window, with studio lighting for a scene about one unit across. */
demo *demo_open(settings chosen);
void demo_close(demo *app);

/* Shows a manager's scene from now on. With `prints_events`, its events go to the standard output. */
void demo_show(demo *app, octo_manager *manager, octo_sdl *input, bool prints_events);

/* Gives the manager the orbit's camera. Each frame and each event does this anyway. */
void demo_aim(demo *app);

/* Sleeps while nothing happens, or plays a step of the tour. Returns false when the demo is over. */
bool demo_next_frame(demo *app);

/* Closes, takes screenshots, and turns the camera with what the scene has not `handled`. */
void demo_handle(demo *app, const SDL_Event *event, bool handled);

/* A tour saves its frames in place of showing them. `decorate` may be NULL. */
void demo_draw(demo *app, demo_decorator decorate, void *user);

/* Each may be NULL. */
typedef struct demo_hooks {
    /* Sees each event first. Return true to keep it from the camera. */
    bool (*on_event)(demo *app, const SDL_Event *event, void *user);
    void (*on_frame)(demo *app, void *user);
    demo_decorator decorate;
    void *user;
} demo_hooks;

/* All of the above: shows a manager's scene, and prints its events, until the demo is over. */
void demo_run(demo *app, octo_manager *manager, const demo_hooks *hooks);

/* Prints a line after the events so far. */
void demo_say(demo *app, const char *format, ...) PRINTF_LIKE(2);

/* Where a world point is drawn, in points. False if it is behind the camera. */
bool demo_project(const demo *app, const float point[3], float place[2]);

#endif
