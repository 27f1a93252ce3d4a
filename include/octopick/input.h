/** @file
 * Raw pointer input, as a window system or a test gives it.
 */
#ifndef OCTOPICK_INPUT_H
#define OCTOPICK_INPUT_H

#include <octopick/geometry.h>

OCTO_BEGIN_DECLARATIONS

/** What a pointer did. */
typedef enum octo_input_type {
    OCTO_INPUT_MOVE,  /**< It moved. */
    OCTO_INPUT_DOWN,  /**< A button went down, or a finger landed. */
    OCTO_INPUT_UP,    /**< A button came up, or a finger lifted. */
    OCTO_INPUT_WHEEL, /**< Its wheel turned. */
    OCTO_INPUT_LEAVE, /**< It left the window, or went out of range. Its position is not read. */
    OCTO_INPUT_CANCEL /**< The system cancelled the pointer. Its position is not read. */
} octo_input_type;

/** The device behind a pointer. */
typedef enum octo_pointer_kind {
    OCTO_POINTER_MOUSE, /**< A mouse or trackpad. */
    OCTO_POINTER_TOUCH, /**< A finger, which hovers only while it is down. */
    OCTO_POINTER_PEN,   /**< A stylus, which hovers like a mouse. */
    OCTO_POINTER_RAY    /**< A VR controller or gamepad cursor, which gives a world ray in place of x and y. */
} octo_pointer_kind;

/** A button. A set of them is a mask of `1 << button`. */
typedef enum octo_button {
    OCTO_BUTTON_LEFT,   /**< Also a finger, a pen's tip or a trigger. */
    OCTO_BUTTON_MIDDLE, /**< The wheel, pressed. */
    OCTO_BUTTON_RIGHT,  /**< Also a pen's barrel button. */
    OCTO_BUTTON_BACK,   /**< The first side button. */
    OCTO_BUTTON_FORWARD /**< The second side button. */
} octo_button;

/** A modifier key, as a bit of a mask. Events pass every bit on, so the upper 16 are free for the app. */
typedef enum octo_modifier {
    OCTO_MODIFIER_SHIFT = 1,   /**< Either shift key. */
    OCTO_MODIFIER_CONTROL = 2, /**< Either control key. */
    OCTO_MODIFIER_ALT = 4,     /**< Alt or Option. */
    OCTO_MODIFIER_SUPER = 8    /**< Command, or the Windows key. */
} octo_modifier;

/** One piece of input. */
typedef struct octo_input {
    octo_input_type type;   /**< What happened. */
    octo_pointer_kind kind; /**< The kind of device. */
    uint64_t pointer;       /**< Any number. Kind and id together name a pointer. */
    float x;                /**< In framebuffer pixels. It may be outside the window. */
    float y;                /**< As `x`, but downwards. */
    octo_button button;     /**< The button of a down or an up. */
    float wheel[2];         /**< Notches to the right, and away from the user. */
    octo_ray ray;           /**< A ray pointer's ray, in world space. */
    /**
     * In seconds from any origin, since it is compared only with other inputs' times. 0: the sum of the seconds given
     * to update.
     */
    double time;
    uint32_t modifiers; /**< A mask of #octo_modifier. */
    float pressure;     /**< The pressure of a pen or finger, from 0 to 1. */
    uint32_t window;    /**< Only views with the same `window` take this input. */
    /** How a ray pointer's device is turned in the world: a quaternion of any length. All 0: unknown. */
    float orientation[4];
    /**
     * A ray pointer also touches what is within this many world units of its ray's origin, as a hand does. That comes
     * before what it points at. 0: it only points.
     */
    float touch_radius;
    uint64_t reserved[6]; /**< Leave it zero. */
} octo_input;

OCTO_END_DECLARATIONS

#endif
