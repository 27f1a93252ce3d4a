/* An SDL window with an OpenGL 3.3 context, or its stand-in where there is no display. */
#ifndef DEMOS_COMMON_WINDOW_H
#define DEMOS_COMMON_WINDOW_H

#include "common/options.h"

#include <SDL.h>

/*
 * Turns on the settings' tour if the window can only be off screen. The window lasts as long as the program: closing it
 * unloads Mesa, whose memory a leak checker would then lay at the demo's door.
 */
SDL_Window *window_open(settings *chosen);

/* Saves what has been drawn but not yet shown. On failure it says why, and returns false. */
bool window_save_png(SDL_Window *window, const char *path);

#endif
