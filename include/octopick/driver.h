/** @file
 * A synthetic pointer for tests. It feeds a manager as real input does, and needs no window.
 */
#ifndef OCTOPICK_DRIVER_H
#define OCTOPICK_DRIVER_H

#include <octopick/gizmo.h>

OCTO_BEGIN_DECLARATIONS

/** The most moves in one drag, and the most frames in one wait. */
#define OCTO_MAX_DRIVER_STEPS 1000000

/**
 * One synthetic pointer. Only `manager` is required. Any setting may change between calls, and several drivers make
 * several pointers. The clock is the manager's, so only octo_driver_wait() lets time pass.
 */
typedef struct octo_driver {
    octo_manager *manager;  /**< The manager that receives its input. */
    octo_pointer_kind kind; /**< A ray pointer is aimed through the pixels of `view`. */
    uint64_t pointer;       /**< The pointer's id. */
    octo_button button;     /**< The button that it presses. */
    uint32_t modifiers;     /**< A mask of #octo_modifier. */
    float pressure;         /**< From 0 to 1. */
    uint32_t view;          /**< It is in this view's window, and looks for objects in this view. */
    uint32_t steps;         /**< The number of moves in a drag. 0: 8. */
    float frame_seconds;    /**< The longest update in a wait. 0: 1/60 s. */
    bool handled;           /**< Result: whether the scene handled the latest input. */
    octo_object cover;      /**< Result: what was in front, after #OCTO_ERROR_OBJECT_COVERED. */
    char error[160];        /**< Result: why the latest search failed, such as "Door is covered by Wall"; or empty. */
    /** What a ray pointer reports as its orientation. It does not aim the ray. */
    float orientation[4];
    float touch_radius;   /**< What a ray pointer reports as in #octo_input. */
    float hand_distance;  /**< How far along a pixel's ray a ray pointer's own ray starts, in world units. */
    uint64_t reserved[5]; /**< Leave it zero. */
} octo_driver;

/** Moves to a pixel. */
OCTO_API octo_status octo_driver_move(octo_driver *driver, float x, float y);

/** Presses the button at a pixel, with no move before. */
OCTO_API octo_status octo_driver_down(octo_driver *driver, float x, float y);

/** Releases the button at a pixel, with no move before. */
OCTO_API octo_status octo_driver_up(octo_driver *driver, float x, float y);

/** Turns the wheel at a pixel, by notches to the right and away from the user. */
OCTO_API octo_status octo_driver_wheel(octo_driver *driver, float x, float y, float right, float away);

/** Leaves the window. */
OCTO_API octo_status octo_driver_leave(octo_driver *driver);

/** Cancels the pointer. */
OCTO_API octo_status octo_driver_cancel(octo_driver *driver);

/** Lets time pass, in equal updates. With 0 it updates once. */
OCTO_API octo_status octo_driver_wait(octo_driver *driver, float seconds);

/** Presses and releases. As with a real mouse, two clicks with no wait between them make a double click. */
OCTO_API octo_status octo_driver_click(octo_driver *driver, float x, float y);

/** Clicks twice. */
OCTO_API octo_status octo_driver_double_click(octo_driver *driver, float x, float y);

/** Clicks with a finger, whatever the driver's kind. */
OCTO_API octo_status octo_driver_tap(octo_driver *driver, float x, float y);

/** Presses at one pixel, moves to another in steps, and releases. */
OCTO_API octo_status octo_driver_drag(octo_driver *driver, float from_x, float from_y, float to_x, float to_y);

/**
 * Puts two fingers down, at a pixel and `span` pixels from it, moves them in steps by `pan`, `scale` and `twist`, and
 * lifts them. The twist may be more than a full turn. A scale of 0 stands for 1, and a span of 0 for 100 pixels to the
 * right. The fingers' ids are `pointer` and the next.
 */
OCTO_API octo_status octo_driver_pinch(octo_driver *driver, float x, float y, const octo_pinch *pinch);

/**
 * Presses a ray pointer at a pixel, turns its orientation in steps about a world axis, and releases it. It starts from
 * `orientation`, or from no rotation if that is all 0, and leaves the result there.
 */
OCTO_API octo_status octo_driver_turn(octo_driver *driver, float x, float y, const float axis[3], float angle);

/**
 * Finds a pixel of the view where the object or a descendant is the manager's top hit, and feeds nothing. If there is
 * none, it returns #OCTO_ERROR_OBJECT_COVERED or #OCTO_ERROR_OBJECT_OFF_SCREEN, and fills `error`.
 */
OCTO_API octo_status octo_driver_find(octo_driver *driver, octo_object object, float pixel[2]);

/** Moves to the pixel that octo_driver_find() gives for an object. */
OCTO_API octo_status octo_driver_hover_object(octo_driver *driver, octo_object object);

/** Clicks the pixel that octo_driver_find() gives for an object. */
OCTO_API octo_status octo_driver_click_object(octo_driver *driver, octo_object object);

/**
 * Finds an object, and a pixel where `target` is the top hit behind it, and drags from one to the other. If the two are
 * within the drag threshold, it makes a detour, so that the gesture does not count as a click.
 */
OCTO_API octo_status octo_driver_drag_onto(octo_driver *driver, octo_object object, octo_object target);

/** Finds a gizmo's handle as octo_driver_find() does, and drags it by some pixels. */
OCTO_API octo_status octo_driver_drag_handle(octo_driver *driver, octo_object gizmo, octo_handle handle, float right,
                                             float down);

OCTO_END_DECLARATIONS

#endif
