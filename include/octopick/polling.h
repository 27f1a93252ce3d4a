/** @file
 * Input from libraries that report the mouse's state each frame, such as raylib and Dear ImGui.
 */
#ifndef OCTOPICK_POLLING_H
#define OCTOPICK_POLLING_H

#include <octopick/manager.h>

OCTO_BEGIN_DECLARATIONS

/** The mouse in one frame. */
typedef struct octo_mouse_state {
    float x; /**< In framebuffer pixels. */
    float y; /**< As `x`, but downwards. */
    /** Those that are down, each as `1 << button`. In #octo_button the middle comes before the right. */
    uint32_t buttons;
    float wheel[2];     /**< Notches since the last frame: to the right, and away from the user. */
    uint32_t modifiers; /**< A mask of #octo_modifier. */
    uint32_t window;    /**< As in #octo_input. */
    /** It is not over the window. Only a press that began inside goes on, and without one the position is not read. */
    bool is_outside;
    bool is_unfocused;    /**< The window lacks the focus. Presses are cancelled when this becomes true. */
    uint64_t reserved[8]; /**< Leave it zero. */
} octo_mouse_state;

/**
 * Feeds what has changed since the last call, as mouse pointer 0: a cancel, a move, ups, downs, a wheel and a leave, in
 * that order. Call it once a frame, before octo_manager_update(), whose clock times the input. If nothing has changed,
 * it casts no ray. A button that goes down and up between two calls is not seen.
 *
 * `handled` may be NULL. It becomes true if the scene handled any of that input, or has a press that is still held; the
 * camera controls should then skip this frame. A bit of `buttons` that is no button gives #OCTO_ERROR_UNKNOWN_ENUM.
 */
OCTO_API octo_status octo_manager_feed_mouse(octo_manager *manager, const octo_mouse_state *state, bool *handled);

OCTO_END_DECLARATIONS

#endif
