/** @file
 * Events on objects, and what a listener can do about one.
 */
#ifndef OCTOPICK_EVENT_H
#define OCTOPICK_EVENT_H

#include <octopick/hit.h>
#include <octopick/input.h>

OCTO_BEGIN_DECLARATIONS

/** Turns input into events on the objects of one scene. Use it from one thread at a time. */
typedef struct octo_manager octo_manager;

/** What happened. All but enter, leave and pinch events bubble: to the target, each ancestor, and then the scene. */
typedef enum octo_event_type {
    OCTO_EVENT_ENTER,        /**< The pointer came onto the object or a descendant, from outside them all. */
    OCTO_EVENT_LEAVE,        /**< The pointer is no longer on the object or any descendant. */
    OCTO_EVENT_OVER,         /**< The object became the pointer's target. */
    OCTO_EVENT_OUT,          /**< The object stopped being the pointer's target. */
    OCTO_EVENT_MOVE,         /**< The pointer moved. */
    OCTO_EVENT_DOWN,         /**< A button went down. */
    OCTO_EVENT_UP,           /**< A button came up. The target is the object that it went down on. */
    OCTO_EVENT_CANCEL,       /**< The press ended without an up. */
    OCTO_EVENT_CLICK,        /**< A press ended without ever passing the drag threshold. */
    OCTO_EVENT_DOUBLE_CLICK, /**< Follows a second click on the same target. */
    OCTO_EVENT_LONG_PRESS,   /**< A press has stayed within the drag threshold for `long_press_seconds`. */
    OCTO_EVENT_WHEEL,        /**< The wheel turned. */
    /** A press on a drag source passed the drag threshold. The position and hit are those of the press. */
    OCTO_EVENT_DRAG_START,
    OCTO_EVENT_DRAG,       /**< The dragging pointer moved, or the camera moved under it. */
    OCTO_EVENT_DRAG_END,   /**< The drag was released or cancelled. */
    OCTO_EVENT_DRAG_ENTER, /**< Something was dragged onto the target. */
    OCTO_EVENT_DRAG_OVER,  /**< The dragged object moved over the target. */
    OCTO_EVENT_DRAG_LEAVE, /**< The dragged object left the target. */
    OCTO_EVENT_DROP,       /**< The dragged object was released on the target. */
    /** The target has captured the pointer. From this type on, in edition 1 only a listener that names one hears it. */
    OCTO_EVENT_GOT_CAPTURE,
    OCTO_EVENT_LOST_CAPTURE, /**< The target's capture has ended, or has passed to another object. */
    OCTO_EVENT_PART_ENTER,   /**< The pointer came onto the part of the target's mesh that `hit.part` names. */
    OCTO_EVENT_PART_LEAVE,   /**< The pointer is no longer on that part. The hit is that of the part enter. */
    /**
     * Two fingers are down, and one has passed its threshold. Pinch events go to the scene, or else to a drag source
     * that takes pinches, alone. Their position is midway between the two fingers; their pointer, ray and hit are the
     * first's.
     */
    OCTO_EVENT_PINCH_START,
    OCTO_EVENT_PINCH,    /**< One of the two fingers moved. */
    OCTO_EVENT_PINCH_END /**< One of them lifted or was cancelled. */
} octo_event_type;

/** How two fingers have moved since the previous event of their pinch. At its start and its end, they have not. */
typedef struct octo_pinch {
    float pan[2]; /**< The motion of their midpoint, in pixels. */
    float scale;  /**< The factor by which their distance has grown. It is never 0. */
    float twist;  /**< The angle by which they have turned, clockwise on the screen. */
    /** From the first finger to the second, in pixels. While they are within 4 points, it keeps its last value. */
    float span[2];
} octo_pinch;

/** An event. It lives until the callback returns. */
typedef struct octo_event {
    octo_event_type type;  /**< What happened. */
    octo_manager *manager; /**< The manager that sends it. */
    octo_scene *scene;     /**< The manager's scene. */
    octo_object target;    /**< What it happened to; #OCTO_NONE for empty space. It may have been destroyed. */
    octo_object current;   /**< The object whose listener is running; #OCTO_NONE for the scene's. */
    /**
     * For hover events, the object that the pointer came from or went to. For drop events, the dragged object. For a
     * drag start from code, the object whose drag it takes over.
     */
    octo_object related;
    octo_pointer_kind kind; /**< The pointer's device. */
    uint64_t pointer;       /**< The pointer's id. */
    octo_button button;     /**< The button of a press, click or drag. */
    uint32_t buttons;       /**< The buttons held now, each as `1 << button`. */
    float x;                /**< The pointer's position, in framebuffer pixels. */
    float y;                /**< As `x`, but downwards. */
    float wheel[2];         /**< For a wheel event, notches to the right and away from the user. */
    bool cancelled;         /**< For a drag end or a pinch end, whether it was cancelled. */
    /** The pointer's ray, with a unit direction. All 0 where there is no view, or its camera gives no ray. */
    octo_ray ray;
    /** What is really under the pointer, even during a capture. For drop events, what is behind the dragged object. */
    octo_hit hit;
    uint32_t view;        /**< The view that the pointer is in or was pressed in, or #OCTO_NO_INDEX. */
    uint32_t modifiers;   /**< A mask of #octo_modifier, from the pointer's latest input. */
    float pressure;       /**< From 0 to 1, from the pointer's latest input. */
    float orientation[4]; /**< A ray pointer's, as a unit quaternion. All 0 if it reports none. */
    octo_pinch pinch;     /**< For a pinch event. */
    bool is_from_code;    /**< For a drag start, whether octo_manager_start_drag() caused it. */
    bool is_touching;     /**< A ray pointer's `hit` is within its `touch_radius`. */
    uint64_t reserved[3]; /**< Always zero. */
} octo_event;

/**
 * A listener. It may change the scene, the listeners and the behaviors in any way, and may pick and feed input. It may
 * unwind: see octo_manager_recover().
 */
typedef void (*octo_callback)(octo_event *event, void *user);

/** Returns a name such as "double_click". It is static, and never NULL. */
OCTO_API const char *octo_event_type_name(octo_event_type type);

/** Keeps the event from bubbling further. The current object's other listeners still receive it. */
OCTO_API void octo_event_stop(octo_event *event);

/**
 * Makes octo_manager_feed() report this input as handled. Unless it is a wheel input, the rest of the press is reported
 * so too.
 */
OCTO_API void octo_event_claim(const octo_event *event);

/** Keeps the press of the event's button from ending in a click. Call it on down, long press or up. */
OCTO_API void octo_event_suppress_click(const octo_event *event);

/**
 * Makes the event's pointer count as over `object` until its last button comes up, and claims the press. Returns
 * #OCTO_ERROR_NOT_PRESSED if it holds no button. `event` may be a copy, which also works after the callback has
 * returned.
 */
OCTO_API octo_status octo_event_capture(const octo_event *event, octo_object object);

/** Ends the capture of the event's pointer, if it has one. A drag goes on. */
OCTO_API void octo_event_release_capture(const octo_event *event);

/**
 * Picks at the event's position as the manager does, but skips `object` and its descendants. If `object` is set and the
 * pointer is dragging, it also skips whatever the drag has moved.
 */
OCTO_API octo_status octo_event_pick_behind(const octo_event *event, octo_object object, octo_hit *hit);

OCTO_END_DECLARATIONS

#endif
