/* A script of mouse and key input. Each step goes into SDL's own queue, so the demo cannot tell it from a user. */
#ifndef DEMOS_COMMON_TOUR_H
#define DEMOS_COMMON_TOUR_H

#include "common/basics.h"

#include <SDL.h>

typedef struct tour_step tour_step;

typedef struct tour {
    LIST_OF(tour_step) steps;
    size_t next;
    uint32_t milliseconds;
    int x, y;
    bool is_pressed;
    bool is_smooth;  /* Each step takes several frames, for a recording. */
    int frames_left; /* Of the current step. */
    float goal[2];   /* Where that step takes the pointer. */
} tour;

/* Each adds steps to the end. Positions and distances are fractions of the window. */
void tour_point_at(tour *self, octo_object object);
void tour_point_to(tour *self, vec3s world_point);
void tour_move_to(tour *self, float x, float y);
void tour_move_by(tour *self, float x, float y);
void tour_press(tour *self);
void tour_release(tour *self);
void tour_click(tour *self);
void tour_drag_by(tour *self, float x, float y);
void tour_wait(tour *self);
void tour_key(tour *self, SDL_Keycode key, SDL_Keymod modifiers);

/* Queues the events of the next frame, and returns how many seconds it lasts. */
float tour_play_frame(tour *self, octo_manager *manager, SDL_Window *window);

bool tour_is_over(const tour *self);

#endif
