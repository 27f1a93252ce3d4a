/* Cubes A and B before the orthographic camera, an adapter on an 800 by 600 window, and hand-made events. */
#ifndef TESTS_SDL_DESK_H
#define TESTS_SDL_DESK_H

#include "support/check.h"
#include "support/stage.h"

#include <octopick/sdl.h>

#include <SDL.h>

enum { WINDOW_ID = 7, OTHER_WINDOW_ID = 8 };

typedef struct desk {
    octo_scene *scene;
    octo_manager *manager;
    octo_sdl *sdl;
    octo_event_log *log; /* Of hover changes, presses, clicks, and the two ends of drags. */
    octo_object a, b;
    octo_event latest[OCTO_EVENT_DROP + 1]; /* Of each type. */
    size_t counts[OCTO_EVENT_DROP + 1];
    uint32_t window_id, timestamp; /* What the events below carry. */
} desk;

int desk_setup(void **state);
int desk_teardown(void **state);
#define desk_test(function) cmocka_unit_test_setup_teardown(function, desk_setup, desk_teardown)

/* With SDL's video subsystem running. */
int video_setup(void **state);
int video_teardown(void **state);
#define video_test(function) cmocka_unit_test_setup_teardown(function, video_setup, video_teardown)

#define assert_log(at, expected) assert_string_equal(octo_event_log_take((at)->log), expected)

void replace_adapter(desk *at, const octo_sdl_desc *desc);

/* Opens a real 800 by 600 window, and has the desk's adapter and events use it. SDL_Quit() closes it. */
SDL_Window *open_window(desk *at);

SDL_Event motion_event(const desk *at, int x, int y);
SDL_Event button_event(const desk *at, uint32_t type, int x, int y);
SDL_Event wheel_event(const desk *at, int x, int y);
SDL_Event finger_event(const desk *at, uint32_t type, SDL_FingerID id, float x, float y);
SDL_Event window_event(const desk *at, SDL_WindowEventID what);

/* These return whether the scene handled the event. */
bool feed(const desk *at, SDL_Event event);
bool move(const desk *at, int x, int y);
bool press(const desk *at, int x, int y);
bool release(const desk *at, int x, int y);

void click(const desk *at, int x, int y);
void tap(const desk *at, SDL_FingerID id, float x, float y);

/* Makes A draggable, and drags it from the centre of the window to (x, 300). The log starts afresh. */
void drag_a(const desk *at, int x);

float x_of(const desk *at, octo_object object);

#endif
