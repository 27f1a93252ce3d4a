#include "demos/screen.h"

#include <stdio.h>
#include <stdlib.h>

/* With no window manager, the window opens in the middle of a screen that is larger by this much on each side. */
enum { BORDER = 100 };

static process server;
static process demo;

int screen_setup(void **state)
{
    char size[32];
    (void)snprintf(size, sizeof size, "%dx%dx24", WINDOW_WIDTH + 2 * BORDER, WINDOW_HEIGHT + 2 * BORDER);
    process_start(&server,
                  ARGUMENTS("Xvfb", "-displayfd", "1", "-noreset", "-r", "-nolisten", "tcp", "-screen", "0", size));
    const char *line = NULL;
    do {
        line = process_await(&server, "");
    } while (line[0] < '0' || line[0] > '9');
    char display[32];
    (void)snprintf(display, sizeof display, ":%.16s", line);
    return setenv("DISPLAY", display, 1) || setenv("SDL_VIDEODRIVER", "x11", 1) || scratch_setup(state);
}

int screen_teardown(void **state)
{
    (void)process_stop(&server);
    return scratch_teardown(state);
}

void screen_open(const char *program, const char *model)
{
    move_to(-BORDER, -BORDER);
    process_start(&demo, ARGUMENTS(program, "--size", WINDOW_SIZE, model));
    (void)await("ready");
}

int screen_close(void **state)
{
    (void)state;
    (void)process_run(ARGUMENTS("xdotool", "mouseup", "1", "keyup", "shift", "keyup", "ctrl"), 0);
    const int status = process_stop(&demo);
    if (status != 0) {
        (void)fputs(demo.output + demo.awaited, stderr);
    }
    return status;
}

const char *await(const char *prefix)
{
    return process_await(&demo, prefix);
}

typedef struct coordinate {
    char text[16];
} coordinate;

static coordinate on_screen(int in_window)
{
    coordinate result;
    (void)snprintf(result.text, sizeof result.text, "%d", BORDER + in_window);
    return result;
}

void screen_place(const char *title, int x, int y)
{
    const coordinate place[2] = {on_screen(x), on_screen(y)};
    (void)process_run(ARGUMENTS("xdotool", "search", "--sync", "--onlyvisible", "--name", title, "windowmove",
                                place[0].text, place[1].text, "windowfocus"),
                      0);
}

static void move_and(int x, int y, const char *button_command)
{
    const coordinate place[2] = {on_screen(x), on_screen(y)};
    (void)process_run(ARGUMENTS("xdotool", "mousemove", place[0].text, place[1].text, button_command, "1"), 0);
}

void move_to(int x, int y)
{
    move_and(x, y, NULL);
}

void press_at(int x, int y)
{
    move_and(x, y, "mousedown");
}

void release(void)
{
    (void)process_run(ARGUMENTS("xdotool", "mouseup", "1"), 0);
}

void click_at(int x, int y)
{
    press_at(x, y);
    release();
}

void drag(int from_x, int from_y, int to_x, int to_y)
{
    press_at(from_x, from_y);
    move_to((from_x + to_x) / 2, (from_y + to_y) / 2);
    move_and(to_x, to_y, "mouseup");
}

void strike(const char *key)
{
    (void)process_run(ARGUMENTS("xdotool", "key", key), 0);
}

void hold(const char *key, bool is_held)
{
    (void)process_run(ARGUMENTS("xdotool", is_held ? "keydown" : "keyup", key), 0);
}
