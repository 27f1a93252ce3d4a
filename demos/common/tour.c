#include "common/tour.h"

enum { MOVES_IN_A_DRAG = 4, SMOOTH_FRAMES = 12 };

/* Longer than a double click, and long enough for animations to settle. */
static const float step_seconds = 0.6f;

typedef enum tour_action {
    TOUR_POINT_AT,
    TOUR_POINT_TO,
    TOUR_MOVE_TO,
    TOUR_MOVE_BY,
    TOUR_PRESS,
    TOUR_RELEASE,
    TOUR_CLICK,
    TOUR_WAIT,
    TOUR_KEY
} tour_action;

struct tour_step {
    tour_action action;
    octo_object object;
    vec3s point;
    float x, y;
    SDL_Keycode key;
    SDL_Keymod modifiers;
};

static void add(tour *self, tour_step step)
{
    list_add(&self->steps, step);
}

void tour_point_at(tour *self, octo_object object)
{
    add(self, (tour_step){.action = TOUR_POINT_AT, .object = object});
}

void tour_point_to(tour *self, vec3s world_point)
{
    add(self, (tour_step){.action = TOUR_POINT_TO, .point = world_point});
}

void tour_move_to(tour *self, float x, float y)
{
    add(self, (tour_step){.action = TOUR_MOVE_TO, .x = x, .y = y});
}

void tour_move_by(tour *self, float x, float y)
{
    add(self, (tour_step){.action = TOUR_MOVE_BY, .x = x, .y = y});
}

void tour_press(tour *self)
{
    add(self, (tour_step){.action = TOUR_PRESS});
}

void tour_release(tour *self)
{
    add(self, (tour_step){.action = TOUR_RELEASE});
}

void tour_click(tour *self)
{
    add(self, (tour_step){.action = TOUR_CLICK});
}

void tour_drag_by(tour *self, float x, float y)
{
    tour_press(self);
    tour_move_by(self, x, y);
    tour_release(self);
}

void tour_wait(tour *self)
{
    add(self, (tour_step){.action = TOUR_WAIT});
}

void tour_key(tour *self, SDL_Keycode key, SDL_Keymod modifiers)
{
    add(self, (tour_step){.action = TOUR_KEY, .key = key, .modifiers = modifiers});
}

/* SDL_PushEvent() would put the real time in place of the tour's. */
static void queue(const tour *self, SDL_Event event)
{
    event.common.timestamp = self->milliseconds;
    if (SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0) != 1) {
        die("SDL refuses an event: %s", SDL_GetError());
    }
}

static void aim_at(tour *self, float x, float y)
{
    self->goal[0] = x;
    self->goal[1] = y;
    self->frames_left = self->is_smooth ? SMOOTH_FRAMES : 1;
}

/* Covers one of `moves_left` equal parts of the way to the goal. */
static void move(tour *self, int moves_left)
{
    const int right = ((int)lroundf(self->goal[0]) - self->x) / moves_left;
    const int down = ((int)lroundf(self->goal[1]) - self->y) / moves_left;
    if (right == 0 && down == 0) {
        return;
    }
    self->x += right;
    self->y += down;
    queue(self, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION,
                                       .state = self->is_pressed ? SDL_BUTTON_LMASK : 0,
                                       .x = self->x,
                                       .y = self->y,
                                       .xrel = right,
                                       .yrel = down}});
}

static void point_at(tour *self, octo_manager *manager, octo_object object)
{
    octo_driver driver = {.manager = manager};
    float pixel[2];
    if (octo_driver_find(&driver, object, pixel) == OCTO_OK) {
        aim_at(self, pixel[0], pixel[1]);
    } else {
        (void)fprintf(stderr, "warning: the tour skips a step: %s\n", driver.error);
    }
}

static void point_to(tour *self, const octo_manager *manager, vec3s point)
{
    octo_view view;
    float pixel[2];
    must(octo_manager_get_view(manager, 0, &view));
    must(octo_camera_world_to_screen(&view.camera, point.raw, pixel));
    aim_at(self, pixel[0], pixel[1]);
}

static void set_button(tour *self, bool is_pressed)
{
    self->is_pressed = is_pressed;
    queue(self, (SDL_Event){.button = {.type = is_pressed ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                       .button = SDL_BUTTON_LEFT,
                                       .state = is_pressed,
                                       .x = self->x,
                                       .y = self->y}});
}

static void strike_key(const tour *self, SDL_Keycode key, SDL_Keymod modifiers)
{
    const SDL_Keysym symbol = {.sym = key, .mod = (Uint16)modifiers};
    queue(self, (SDL_Event){.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = symbol}});
    queue(self, (SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
}

static void start_step(tour *self, octo_manager *manager, SDL_Window *window)
{
    const tour_step step = self->steps.items[self->next++];
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    self->frames_left = self->is_smooth ? SMOOTH_FRAMES / (step.action == TOUR_WAIT ? 1 : 4) : 1;
    switch (step.action) {
    case TOUR_POINT_AT:
        point_at(self, manager, step.object);
        break;
    case TOUR_POINT_TO:
        point_to(self, manager, step.point);
        break;
    case TOUR_MOVE_TO:
        aim_at(self, step.x * (float)width, step.y * (float)height);
        break;
    case TOUR_MOVE_BY:
        aim_at(self, (float)self->x + step.x * (float)width, (float)self->y + step.y * (float)height);
        break;
    case TOUR_PRESS:
    case TOUR_RELEASE:
        set_button(self, step.action == TOUR_PRESS);
        break;
    case TOUR_CLICK:
        set_button(self, true);
        set_button(self, false);
        break;
    case TOUR_WAIT:
        break;
    case TOUR_KEY:
        strike_key(self, step.key, step.modifiers);
        break;
    }
}

float tour_play_frame(tour *self, octo_manager *manager, SDL_Window *window)
{
    const float seconds = self->is_smooth ? step_seconds / SMOOTH_FRAMES : step_seconds;
    if (tour_is_over(self)) {
        return seconds;
    }
    self->milliseconds += (uint32_t)lroundf(1000.0f * seconds);
    if (self->frames_left == 0) {
        start_step(self, manager, window);
    }
    self->frames_left--;
    const int moves = self->is_pressed ? MOVES_IN_A_DRAG : 1;
    for (int left = moves; left > 0; left--) {
        move(self, self->frames_left * moves + left);
    }
    /* A button that is down for a whole step would make every drag a long press. */
    return self->is_pressed && !self->is_smooth ? 0.25f * seconds : seconds;
}

bool tour_is_over(const tour *self)
{
    return self->next == self->steps.count && self->frames_left == 0;
}
