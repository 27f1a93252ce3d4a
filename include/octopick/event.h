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

/** What happened. All but enter and leave bubble: to the target, each ancestor, and then the scene. */
typedef enum octo_event_type {
    OCTO_EVENT_ENTER,        /**< The pointer came onto the object or a descendant, from outside them all. */
    OCTO_EVENT_LEAVE,        /**< It is on none of them any more. */
    OCTO_EVENT_OVER,         /**< The object became the pointer's target. */
    OCTO_EVENT_OUT,          /**< It is the target no more. */
    OCTO_EVENT_MOVE,         /**< The pointer moved. */
    OCTO_EVENT_DOWN,         /**< A button went down. */
    OCTO_EVENT_UP,           /**< It came up. The target is that of the down. */
    OCTO_EVENT_CANCEL,       /**< The press ended without an up. */
    OCTO_EVENT_CLICK,        /**< A press ended without ever passing the threshold. */
    OCTO_EVENT_DOUBLE_CLICK, /**< Follows a second click on the same target. */
    OCTO_EVENT_LONG_PRESS,   /**< A press has stayed within the threshold for a while. */
    OCTO_EVENT_WHEEL,        /**< The wheel turned. */
    OCTO_EVENT_DRAG_START,   /**< A press on a drag source passed the threshold. Position and hit are the press's. */
    OCTO_EVENT_DRAG,         /**< The dragging pointer moved, or the camera moved under it. */
    OCTO_EVENT_DRAG_END,     /**< The drag was released or cancelled. */
    OCTO_EVENT_DRAG_ENTER,   /**< Something was dragged onto the target. */
    OCTO_EVENT_DRAG_OVER,    /**< It moved there. */
    OCTO_EVENT_DRAG_LEAVE,   /**< It is there no more. */
    OCTO_EVENT_DROP          /**< It was released there. */
} octo_event_type;

/** An event. It lives until the callback returns. */
typedef struct octo_event {
    octo_event_type type;   /**< What happened. */
    octo_manager *manager;  /**< Who sends it. */
    octo_scene *scene;      /**< The manager's. */
    octo_object target;     /**< What it happened to; #OCTO_NONE for empty space. It may have been destroyed. */
    octo_object current;    /**< Whose listener this is; #OCTO_NONE for the scene's. */
    octo_object related;    /**< Hover: the other side of the change. Drop events: what is dragged. */
    octo_pointer_kind kind; /**< The pointer's device. */
    uint64_t pointer;       /**< The pointer's id. */
    octo_button button;     /**< Of a press, click or drag. */
    uint32_t buttons;       /**< Those held now, each as `1 << button`. */
    float x;                /**< In framebuffer pixels. */
    float y;                /**< Likewise. */
    float wheel[2];         /**< Of a wheel event. */
    bool cancelled;         /**< Of a drag end. */
    octo_ray ray;           /**< With a unit direction. All 0 where there is no view, or its camera gives no ray. */
    octo_hit hit;           /**< The real pick, even under capture. Drop events: the pick behind what is dragged. */
    uint32_t view;          /**< The view that the pointer is in or was pressed in, or #OCTO_NO_INDEX. */
    uint32_t modifiers;     /**< A mask of #octo_modifier, from the pointer's latest input. */
    float pressure;         /**< Likewise, from 0 to 1. */
    uint64_t reserved[8];   /**< Always zero. */
} octo_event;

/** A listener. It may change the scene, the listeners and the behaviors in any way, and may pick and feed input. */
typedef void (*octo_callback)(octo_event *event, void *user);

/** Returns a name such as "double_click". It is static, and never NULL. */
OCTO_API const char *octo_event_type_name(octo_event_type type);

/** Keeps the event from bubbling further. The current object's other listeners still hear it. */
OCTO_API void octo_event_stop(octo_event *event);

/** Makes octo_manager_feed() report this input as handled; unless it is a wheel, the rest of the press too. */
OCTO_API void octo_event_claim(const octo_event *event);

/** Keeps the press of the event's button from ending in a click. Call it on down, long press or up. */
OCTO_API void octo_event_suppress_click(const octo_event *event);

/**
 * Makes the event's pointer count as over `object` until its last button comes up, and claims the press.
 * Returns #OCTO_ERROR_NOT_PRESSED if it holds no button. A copy of the event will do, after the callback too.
 */
OCTO_API octo_status octo_event_capture(const octo_event *event, octo_object object);

/** Ends the capture of the event's pointer, if it has one. A drag goes on. */
OCTO_API void octo_event_release_capture(const octo_event *event);

/** Picks at the event's position as the manager does, but skips `object` and its descendants. */
OCTO_API octo_status octo_event_pick_behind(const octo_event *event, octo_object object, octo_hit *hit);

OCTO_END_DECLARATIONS

#endif
