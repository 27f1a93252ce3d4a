/* What each of GLFW's callbacks means. */
#include "adapters/glfw/adapter.h"

enum { ALL_MODIFIERS = OCTO_MODIFIER_SHIFT | OCTO_MODIFIER_CONTROL | OCTO_MODIFIER_ALT | OCTO_MODIFIER_SUPER };

_Static_assert(GLFW_MOD_SHIFT == OCTO_MODIFIER_SHIFT && GLFW_MOD_CONTROL == OCTO_MODIFIER_CONTROL &&
                   GLFW_MOD_ALT == OCTO_MODIFIER_ALT && GLFW_MOD_SUPER == OCTO_MODIFIER_SUPER,
               "GLFW's modifiers pass unchanged, and its keys for them are numbered in the same order");

octo_window_state octo_glfw_measure_window(GLFWwindow *window)
{
    octo_window_state state = {0};
    glfwGetWindowSize(window, &state.size[0], &state.size[1]);
    glfwGetFramebufferSize(window, &state.drawable_size[0], &state.drawable_size[1]);
    glfwGetWindowContentScale(window, &state.display_scale, NULL);
    const bool is_minimised = state.size[0] <= 0 || state.size[1] <= 0;
    return is_minimised ? (octo_window_state){0} : state;
}

static const octo_window_state *read_window(octo_glfw *glfw)
{
    if (glfw->window.size[0] == 0) {
        glfw->window = octo_glfw_measure_window(glfw->desc.window);
    }
    glfw->window.is_relative = glfwGetInputMode(glfw->desc.window, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
    return &glfw->window;
}

octo_status octo_glfw_resize(octo_glfw *glfw)
{
    glfw->window = (octo_window_state){0};
    return OCTO_OK;
}

/* GLFW's events have no times, and the app may reset glfwGetTime(). */
static const octo_window_state *begin_mouse_event(octo_glfw *glfw)
{
    const double milliseconds = 1000 * (double)glfwGetTimerValue() / (double)glfwGetTimerFrequency();
    octo_adapter_advance_clock(&glfw->adapter, (uint32_t)(uint64_t)milliseconds);
    glfw->is_handled = false;
    return read_window(glfw);
}

static const double *latest_position(octo_glfw *glfw)
{
    if (!glfw->has_position) {
        glfwGetCursorPos(glfw->desc.window, &glfw->position[0], &glfw->position[1]);
    }
    return glfw->position;
}

octo_status octo_glfw_position(octo_glfw *glfw, double x, double y)
{
    const octo_window_state *window = begin_mouse_event(glfw);
    glfw->is_enter_pending = false;
    glfw->position[0] = x;
    glfw->position[1] = y;
    glfw->has_position = !window->is_relative; /* A disabled cursor's position is virtual. */
    return octo_adapter_mouse_move(&glfw->adapter, window, glfw->position, &glfw->is_handled);
}

/* GLFW reports no position that equals the last, even if the cursor has been outside in between. */
octo_status octo_glfw_catch_up(octo_glfw *glfw)
{
    const octo_window_state window = *read_window(glfw);
    octo_status status = OCTO_OK;
    if (glfw->is_enter_pending) {
        double x = 0;
        double y = 0;
        glfwGetCursorPos(glfw->desc.window, &x, &y);
        status = octo_glfw_position(glfw, x, y);
    }
    return glfw->adapter.guard.is_destroy_pending
               ? status
               : octo_first_failure(status, octo_adapter_follow_relative_mode(&glfw->adapter, &window));
}

/* During a press, motion goes on outside the window, so the leave waits for the release. */
octo_status octo_glfw_enter(octo_glfw *glfw, int has_entered)
{
    glfw->is_enter_pending = has_entered;
    glfw->is_leave_pending = !has_entered && glfw->adapter.mouse.buttons != 0;
    return has_entered || glfw->is_leave_pending ? OCTO_OK : octo_adapter_mouse_leave(&glfw->adapter);
}

static void take_modifiers_from_keys(octo_glfw *glfw)
{
    glfw->adapter.modifiers = (glfw->modifier_keys | glfw->modifier_keys >> 4) & ALL_MODIFIERS;
}

/* A button also knows of keys that went down before the window had the focus. GLFW will not report their release. */
octo_status octo_glfw_button(octo_glfw *glfw, int button, int action, int modifiers)
{
    static const octo_button buttons[] = {OCTO_BUTTON_LEFT, OCTO_BUTTON_RIGHT, OCTO_BUTTON_MIDDLE, OCTO_BUTTON_BACK,
                                          OCTO_BUTTON_FORWARD};
    octo_adapter *adapter = &glfw->adapter;
    const octo_window_state *window = begin_mouse_event(glfw);
    if (button < 0 || button > GLFW_MOUSE_BUTTON_5 ||
        (action != GLFW_PRESS && !octo_adapter_is_held(adapter, buttons[button]))) {
        return OCTO_OK;
    }
    adapter->modifiers = (uint32_t)modifiers & ALL_MODIFIERS;
    const octo_status status = (action == GLFW_PRESS ? octo_adapter_mouse_down : octo_adapter_mouse_up)(
        adapter, window, latest_position(glfw), buttons[button], &glfw->is_handled);
    if (adapter->mouse.buttons != 0) {
        return status;
    }
    take_modifiers_from_keys(glfw);
    return glfw->is_leave_pending ? octo_first_failure(status, octo_glfw_enter(glfw, GLFW_FALSE)) : status;
}

/* GLFW counts to the left. */
octo_status octo_glfw_scroll(octo_glfw *glfw, double x, double y)
{
    const octo_window_state *window = begin_mouse_event(glfw);
    const float delta[2] = {(float)(0 - x), (float)y};
    return octo_adapter_mouse_wheel(&glfw->adapter, window, latest_position(glfw), delta, &glfw->is_handled);
}

/* On X11 a key's own modifiers are those from before it, so the keys are followed instead. */
octo_status octo_glfw_key(octo_glfw *glfw, int key, int action)
{
    if (key >= GLFW_KEY_LEFT_SHIFT && key <= GLFW_KEY_RIGHT_SUPER) {
        const uint32_t bit = 1u << (key - GLFW_KEY_LEFT_SHIFT);
        glfw->modifier_keys = action == GLFW_RELEASE ? glfw->modifier_keys & ~bit : glfw->modifier_keys | bit;
        take_modifiers_from_keys(glfw);
    }
    return OCTO_OK;
}

/* GLFW then makes up a release for each button that is held, which must not click. */
octo_status octo_glfw_focus(octo_glfw *glfw, int is_focused)
{
    if (is_focused) {
        return OCTO_OK;
    }
    const octo_status status = octo_adapter_lose_focus(&glfw->adapter);
    glfw->modifier_keys = 0;
    take_modifiers_from_keys(glfw);
    return status;
}
