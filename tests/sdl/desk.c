#include "desk.h"

static void remember(octo_event *event, void *user)
{
    desk *at = user;
    at->latest[event->type] = *event;
    at->counts[event->type]++;
}

int desk_setup(void **state)
{
    static const octo_event_log_desc log = {
        .only = 1 << OCTO_EVENT_ENTER | 1 << OCTO_EVENT_LEAVE | 1 << OCTO_EVENT_DOWN | 1 << OCTO_EVENT_UP |
                1 << OCTO_EVENT_CANCEL | 1 << OCTO_EVENT_CLICK | 1 << OCTO_EVENT_DRAG_START | 1 << OCTO_EVENT_DRAG_END};
    desk *at = test_calloc(1, sizeof *at);
    assert_ok(octo_scene_create(NULL, &at->scene));
    at->a = stage_cube(at->scene, "A", 0, 0, 0);
    at->b = stage_cube(at->scene, "B", 2, 0, 0);
    const octo_camera camera = stage_orthographic();
    assert_ok(octo_manager_create(at->scene, NULL, &at->manager));
    assert_ok(octo_manager_set_camera(at->manager, &camera));
    assert_ok(octo_manager_watch(at->manager, remember, at));
    assert_ok(octo_event_log_create(at->manager, &log, &at->log));
    assert_ok(octo_sdl_create(at->manager, NULL, &at->sdl));
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.id = WINDOW_ID, .size = {800, 600}}));
    at->window_id = WINDOW_ID;
    *state = at;
    return 0;
}

int desk_teardown(void **state)
{
    desk *at = *state;
    octo_sdl_destroy(at->sdl);
    octo_event_log_destroy(at->log);
    octo_manager_destroy(at->manager);
    octo_scene_destroy(at->scene);
    test_free(at);
    return 0;
}

int video_setup(void **state)
{
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    return desk_setup(state);
}

int video_teardown(void **state)
{
    desk_teardown(state);
    SDL_Quit();
    return 0;
}

void replace_adapter(desk *at, const octo_sdl_desc *desc)
{
    octo_sdl_destroy(at->sdl);
    assert_ok(octo_sdl_create(at->manager, desc, &at->sdl));
}

SDL_Window *open_window(desk *at)
{
    SDL_Window *window = SDL_CreateWindow("test", 1000, 50, 800, 600, 0);
    assert_non_null(window);
    replace_adapter(at, &(octo_sdl_desc){.window = window});
    at->window_id = SDL_GetWindowID(window);
    return window;
}

SDL_Event motion_event(const desk *at, int x, int y)
{
    return (SDL_Event){.motion = {SDL_MOUSEMOTION, at->timestamp, at->window_id, .x = x, .y = y}};
}

SDL_Event button_event(const desk *at, uint32_t type, int x, int y)
{
    return (SDL_Event){.button = {type, at->timestamp, at->window_id, .button = SDL_BUTTON_LEFT, .x = x, .y = y}};
}

SDL_Event wheel_event(const desk *at, int x, int y)
{
    return (SDL_Event){.wheel = {SDL_MOUSEWHEEL, at->timestamp, at->window_id, .x = x, .y = y}};
}

SDL_Event finger_event(const desk *at, uint32_t type, SDL_FingerID id, float x, float y)
{
    return (SDL_Event){
        .tfinger = {type, at->timestamp, .touchId = 1, .fingerId = id, .x = x, .y = y, .windowID = at->window_id}};
}

SDL_Event window_event(const desk *at, SDL_WindowEventID what)
{
    return (SDL_Event){.window = {SDL_WINDOWEVENT, at->timestamp, at->window_id, .event = (Uint8)what}};
}

bool feed(const desk *at, SDL_Event event)
{
    bool handled = true;
    assert_ok(octo_sdl_feed(at->sdl, &event, &handled));
    return handled;
}

bool move(const desk *at, int x, int y)
{
    return feed(at, motion_event(at, x, y));
}

bool press(const desk *at, int x, int y)
{
    return feed(at, button_event(at, SDL_MOUSEBUTTONDOWN, x, y));
}

bool release(const desk *at, int x, int y)
{
    return feed(at, button_event(at, SDL_MOUSEBUTTONUP, x, y));
}

void click(const desk *at, int x, int y)
{
    press(at, x, y);
    release(at, x, y);
}

void tap(const desk *at, SDL_FingerID id, float x, float y)
{
    feed(at, finger_event(at, SDL_FINGERDOWN, id, x, y));
    feed(at, finger_event(at, SDL_FINGERUP, id, x, y));
}

void drag_a(const desk *at, int x)
{
    assert_ok(octo_draggable_attach(at->manager, at->a, NULL));
    assert_true(press(at, 400, 300));
    assert_true(move(at, x, 300));
    assert_log(at, "enter A\ndown A\ndrag_start A\n");
}

float x_of(const desk *at, octo_object object)
{
    octo_transform transform;
    assert_ok(octo_object_get_transform(at->scene, object, &transform));
    return transform.position[0];
}
