/* The adapter's place in each chain of a window's callbacks. */
#include "adapters/glfw/adapter.h"

/*
 * A callback is given only its window, whose user pointer is the app's, so this list is the one way to the adapter.
 * GLFW confines windows and their callbacks to the main thread, so it needs no lock.
 */
static octo_glfw *all_adapters;

octo_glfw *octo_glfw_find(const GLFWwindow *window)
{
    octo_glfw *glfw = all_adapters;
    while (glfw && glfw->desc.window != window) {
        glfw = glfw->next;
    }
    return glfw;
}

/*
 * The body of a callback: it evaluates `feed`, in which `glfw` is the adapter, and passes the event on.
 * A chain may outlive an adapter. It then finds none, or if it lies below a newer one, comes back to that in a circle.
 */
#define FEED_AND_PASS_ON(name, feed, ...)                                                                              \
    octo_glfw *glfw = octo_glfw_find(window);                                                                          \
    if (!glfw || glfw->chain.is_passing_##name) {                                                                      \
        return;                                                                                                        \
    }                                                                                                                  \
    octo_adapter_hold(&glfw->adapter);                                                                                 \
    const octo_status status = (feed);                                                                                 \
    glfw->failure = octo_first_failure(glfw->failure, status);                                                         \
    if (glfw->chain.previous_##name) {                                                                                 \
        glfw->chain.is_passing_##name = true;                                                                          \
        glfw->chain.previous_##name(window, __VA_ARGS__);                                                              \
        glfw->chain.is_passing_##name = false;                                                                         \
    }                                                                                                                  \
    octo_adapter_release(&glfw->adapter)

static void on_position(GLFWwindow *window, double x, double y)
{
    FEED_AND_PASS_ON(position, octo_glfw_position(glfw, x, y), x, y);
}

static void on_enter(GLFWwindow *window, int has_entered)
{
    FEED_AND_PASS_ON(enter, octo_glfw_enter(glfw, has_entered), has_entered);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    FEED_AND_PASS_ON(button, octo_glfw_button(glfw, button, action, modifiers), button, action, modifiers);
}

static void on_scroll(GLFWwindow *window, double x, double y)
{
    FEED_AND_PASS_ON(scroll, octo_glfw_scroll(glfw, x, y), x, y);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    FEED_AND_PASS_ON(key, octo_glfw_key(glfw, key, action), key, scancode, action, modifiers);
}

static void on_focus(GLFWwindow *window, int is_focused)
{
    FEED_AND_PASS_ON(focus, octo_glfw_focus(glfw, is_focused), is_focused);
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    FEED_AND_PASS_ON(resize, octo_glfw_resize(glfw), width, height);
}

void octo_glfw_install_callbacks(octo_glfw *glfw)
{
    glfw->next = all_adapters;
    all_adapters = glfw;
#define INSTALL(name, type, setter) glfw->chain.previous_##name = setter(glfw->desc.window, on_##name);
    OCTO_GLFW_CALLBACKS(INSTALL)
}

void octo_glfw_restore_callbacks(octo_glfw *glfw)
{
    octo_glfw **link = &all_adapters;
    while (*link != glfw) {
        link = &(*link)->next;
    }
    *link = glfw->next;
    /* Only setting a callback tells which was there. One that is not the adapter's came later, and is put back. */
#define RESTORE(name, type, setter)                                                                                    \
    const type name = setter(glfw->desc.window, glfw->chain.previous_##name);                                          \
    if ((name) != on_##name) {                                                                                         \
        setter(glfw->desc.window, name);                                                                               \
    }
    OCTO_GLFW_CALLBACKS(RESTORE)
}
