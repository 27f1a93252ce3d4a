/*
 * The pointer bookkeeping that every window library's adapter needs. An adapter's struct starts with an octo_adapter,
 * and its own code only translates events into the calls below.
 */
#ifndef OCTO_ADAPTERS_COMMON_ADAPTER_H
#define OCTO_ADAPTERS_COMMON_ADAPTER_H

#include "adapters/common/window.h"
#include "base/destroy_guard.h"
#include "base/memory.h"
#include "base/result.h"

#include <octopick/manager.h>
#include <octopick/pointer.h>
#include <octopick/view.h>

enum { OCTO_ADAPTER_MAX_FINGERS = 32, OCTO_ADAPTER_MAX_PENS = 8 };

typedef struct octo_adapter_mouse {
    float position[2];        /* The last that an event gave, in the manager's pixels. */
    bool is_outside;          /* It has left the window. */
    bool is_released_outside; /* Its last button came up outside the window. */
    bool is_centred;          /* Its last input was in relative mode. */
    bool is_handled;          /* The scene handled its last input. */
    uint32_t buttons;         /* Pressed in this window and still held, each as 1 << octo_button. */
} octo_adapter_mouse;

/* Either number may be 0, a counter or an address, so only the pair identifies a finger. */
typedef struct octo_finger_key {
    uint64_t device, id;
} octo_finger_key;

typedef struct octo_adapter_finger {
    octo_finger_key key;
    uint64_t pointer; /* The manager's id for it. 0: the slot is free. */
    bool is_handled;  /* The scene handled its last input. */
} octo_adapter_finger;

typedef struct octo_adapter_pen {
    bool is_present; /* False: the slot is free. */
    bool is_handled; /* The scene handled its last input. */
    uint32_t id;
    uint32_t buttons; /* As the mouse's. The tip is the left button. */
    float pressure;
} octo_adapter_pen;

typedef struct octo_adapter {
    octo_manager *manager;
    uint32_t view_window; /* The `window` of its views and inputs, and the id of its mouse. */
    octo_heap heap;
    size_t size; /* Of the struct that starts with this one. */
    octo_destroy_guard guard;

    uint32_t modifiers; /* Sent with every input. The window library's adapter keeps it current. */
    uint32_t latest_timestamp;
    uint64_t milliseconds; /* That timestamp, unwrapped. 0 until an event has one. */

    octo_adapter_mouse mouse;
    octo_adapter_finger fingers[OCTO_ADAPTER_MAX_FINGERS];
    uint32_t last_finger_number;
    octo_adapter_pen pens[OCTO_ADAPTER_MAX_PENS];
} octo_adapter;

/* adapter.c */

/* Allocates a zeroed struct of `size` bytes whose first member is the adapter. `allocator` may be NULL. */
octo_status octo_adapter_create(octo_manager *manager, uint32_t view_window, const octo_allocator *allocator,
                                size_t size, octo_adapter **adapter);

/* Frees the whole struct: now, or at the last octo_adapter_release. */
void octo_adapter_destroy(octo_adapter *adapter);

/* Anything that sends input goes between these two, since a listener may destroy the adapter. */
void octo_adapter_hold(octo_adapter *adapter);
void octo_adapter_release(octo_adapter *adapter);

/* `timestamp` is in milliseconds, and may wrap. The clock never goes back. */
void octo_adapter_advance_clock(octo_adapter *adapter, uint32_t timestamp);

/* Adds the time, the modifiers and the window to an input, and feeds it. `handled` may be NULL. */
octo_status octo_adapter_send(octo_adapter *adapter, octo_input input, bool *handled);

/* Gives the area of the window's lowest-numbered view. False if it has none. */
bool octo_adapter_find_view(const octo_adapter *adapter, octo_rect *area);

/* mouse.c. Points are in the events' coordinates. For an up or a wheel, NULL keeps the last position. */

octo_status octo_adapter_mouse_move(octo_adapter *adapter, const octo_window_state *window, const double point[2],
                                    bool *handled);
octo_status octo_adapter_mouse_down(octo_adapter *adapter, const octo_window_state *window, const double point[2],
                                    octo_button button, bool *handled);

/* False after a cancel too. The up of a button that is not held must be dropped. */
bool octo_adapter_is_held(const octo_adapter *adapter, octo_button button);
octo_status octo_adapter_mouse_up(octo_adapter *adapter, const octo_window_state *window, const double *point,
                                  octo_button button, bool *handled);

octo_status octo_adapter_mouse_wheel(octo_adapter *adapter, const octo_window_state *window, const double *point,
                                     const float delta[2], bool *handled);
octo_status octo_adapter_mouse_leave(octo_adapter *adapter);
octo_status octo_adapter_cancel_mouse(octo_adapter *adapter);

/* Call it once a frame: no event tells of a switch to or from relative mode, or of a new centre of the viewport. */
octo_status octo_adapter_follow_relative_mode(octo_adapter *adapter, const octo_window_state *window);

/* Says whether the mouse holds a button, and the scene handled its last input. */
bool octo_adapter_scene_has_mouse(const octo_adapter *adapter);

typedef enum octo_cursor_role { OCTO_CURSOR_IDLE, OCTO_CURSOR_HOVER, OCTO_CURSOR_DRAG } octo_cursor_role;

octo_cursor_role octo_adapter_choose_cursor(const octo_adapter *adapter);

/* fingers.c */

typedef struct octo_touch {
    octo_input_type type; /* Down, move or up. */
    octo_finger_key key;
    float x, y; /* From 0 to 1 across the window. */
    float pressure;
} octo_touch;

bool octo_adapter_is_finger_down(const octo_adapter *adapter, octo_finger_key key);

/* The touch must be a down, or be of a finger that is down. */
octo_status octo_adapter_touch(octo_adapter *adapter, const octo_window_state *window, const octo_touch *touch,
                               bool *handled);

/* A finger that is not down is ignored. */
octo_status octo_adapter_cancel_finger(octo_adapter *adapter, octo_finger_key key);
octo_status octo_adapter_cancel_fingers(octo_adapter *adapter);

/* Says whether the scene handled the last input of any finger that is down. */
bool octo_adapter_scene_has_a_finger(const octo_adapter *adapter);

/* pens.c */

typedef struct octo_pen_input {
    octo_input_type type; /* Move, down or up. */
    uint32_t id;
    double point[2]; /* In the events' coordinates. */
    octo_button button;
    const float *pressure; /* NULL: as it was. */
} octo_pen_input;

/* An up of a button that is not held is dropped. */
octo_status octo_adapter_pen_input(octo_adapter *adapter, const octo_window_state *window, const octo_pen_input *input,
                                   bool *handled);

bool octo_adapter_is_pen_pressed(octo_adapter *adapter, uint32_t id);

/* The pen has gone, so a press that it still holds is cancelled. */
octo_status octo_adapter_drop_pen(octo_adapter *adapter, uint32_t id);

/* The same for every pen that only hovers, and with `cancels` for the others too. */
octo_status octo_adapter_drop_pens(octo_adapter *adapter, bool cancels);

/* Says whether any pen holds a button, and the scene handled its last input. */
bool octo_adapter_scene_has_a_pen(const octo_adapter *adapter);

/* focus.c */

/* Cancels the mouse and every finger and pen, since no up arrives for a press that outlives the focus. */
octo_status octo_adapter_lose_focus(octo_adapter *adapter);

#endif
