/* A demo in a window on a private X server, worked with a real pointer and keyboard through xdotool. */
#ifndef TESTS_DEMOS_SCREEN_H
#define TESTS_DEMOS_SCREEN_H

#include "demos/process.h"

#define WINDOW_SIZE "640x400"
enum { WINDOW_WIDTH = 640, WINDOW_HEIGHT = 400, CENTRE_X = WINDOW_WIDTH / 2, CENTRE_Y = WINDOW_HEIGHT / 2 };

/* cmocka group fixtures, which include the scratch folder's. */
int screen_setup(void **state);
int screen_teardown(void **state);

/* Starts a demo, and waits until it is ready. `model` may be NULL. */
void screen_open(const char *program, const char *model);

/* Moves a window to a position given as below, and gives it the focus. Some libraries do neither by themselves. */
void screen_place(const char *title, int x, int y);

/* A test's teardown: the demo must close cleanly. */
int screen_close(void **state);
#define screen_test(function) cmocka_unit_test_teardown(function, screen_close)

/* As process_await(), on the demo. */
const char *await(const char *prefix);

/* Positions are in the window, and may lie outside it. */
void move_to(int x, int y);
void click_at(int x, int y);
void press_at(int x, int y);
void release(void);
void drag(int from_x, int from_y, int to_x, int to_y);

/* Keys are named as xdotool names them. */
void strike(const char *key);
void hold(const char *key, bool is_held);

#endif
