/* The GLFW adapter's state. */
#ifndef OCTO_ADAPTERS_GLFW_ADAPTER_H
#define OCTO_ADAPTERS_GLFW_ADAPTER_H

#include "adapters/common/adapter.h"

#include <octopick/glfw.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/* X(name, type, setter) for each callback that the adapter sets. */
#define OCTO_GLFW_CALLBACKS(X)                                                                                         \
    X(position, GLFWcursorposfun, glfwSetCursorPosCallback)                                                            \
    X(enter, GLFWcursorenterfun, glfwSetCursorEnterCallback)                                                           \
    X(button, GLFWmousebuttonfun, glfwSetMouseButtonCallback)                                                          \
    X(scroll, GLFWscrollfun, glfwSetScrollCallback)                                                                    \
    X(key, GLFWkeyfun, glfwSetKeyCallback)                                                                             \
    X(focus, GLFWwindowfocusfun, glfwSetWindowFocusCallback)                                                           \
    X(resize, GLFWframebuffersizefun, glfwSetFramebufferSizeCallback)

#define OCTO_GLFW_PREVIOUS(name, type, setter) type previous_##name;
#define OCTO_GLFW_IS_PASSING(name, type, setter) bool is_passing_##name;

struct octo_glfw {
    octo_adapter adapter; /* It must come first. */
    octo_glfw_desc desc;
    octo_glfw *next; /* In the list of all adapters. */
    struct {
        OCTO_GLFW_CALLBACKS(OCTO_GLFW_PREVIOUS)   /* Those that the adapter replaced. */
        OCTO_GLFW_CALLBACKS(OCTO_GLFW_IS_PASSING) /* That one is being called. */
    } chain;

    octo_window_state window; /* Kept between resizes, since on X11 each question is a round trip. */
    bool has_position;
    double position[2];     /* The last that a callback gave. glfwGetCursorPos() runs ahead of the events. */
    uint32_t modifier_keys; /* Those held: the left four, and above them the right four. */
    bool is_enter_pending;  /* The cursor came in, and no position has followed. */
    bool is_leave_pending;  /* The cursor left during a press. */
    bool is_handled;
    octo_status failure; /* The first since the last update. */

    octo_cursor_role cursor_role;
    GLFWcursor *standard_cursors[OCTO_CURSOR_DRAG + 1]; /* By role, made when first needed. */
};

/* callbacks.c */

/* NULL if the window has no adapter. */
octo_glfw *octo_glfw_find(const GLFWwindow *window);

void octo_glfw_install_callbacks(octo_glfw *glfw);
void octo_glfw_restore_callbacks(octo_glfw *glfw);

/* input.c */

octo_window_state octo_glfw_measure_window(GLFWwindow *window);

/* Feeds what GLFW has no callback for. */
octo_status octo_glfw_catch_up(octo_glfw *glfw);

/* One for each callback, with its parameters. */
octo_status octo_glfw_position(octo_glfw *glfw, double x, double y);
octo_status octo_glfw_enter(octo_glfw *glfw, int has_entered);
octo_status octo_glfw_button(octo_glfw *glfw, int button, int action, int modifiers);
octo_status octo_glfw_scroll(octo_glfw *glfw, double x, double y);
octo_status octo_glfw_key(octo_glfw *glfw, int key, int action);
octo_status octo_glfw_focus(octo_glfw *glfw, int is_focused);
octo_status octo_glfw_resize(octo_glfw *glfw);

#endif
