#include "windows.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <octopick/glfw.h>

static GLFWwindow *windows[2];
static octo_glfw *adapters[2];

void windows_open(size_t number, int width, int height, octo_manager *manager)
{
    assert_true(glfwInit());
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    windows[number] = glfwCreateWindow(width, height, number == 0 ? "window 0" : "window 1", NULL, NULL);
    const octo_glfw_desc desc = {.window = windows[number], .view_window = (uint32_t)number, .changes_cursor = true};
    assert_ok(octo_glfw_create(manager, &desc, &adapters[number]));
}

void windows_fit_camera(size_t number, octo_camera *camera)
{
    assert_ok(octo_glfw_fit_camera(adapters[number], camera));
}

void windows_set_relative(size_t number)
{
    glfwSetInputMode(windows[number], GLFW_CURSOR, GLFW_CURSOR_DISABLED);
}

void windows_pump(void)
{
    glfwWaitEventsTimeout(0.005);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(octo_glfw_update(adapters[i]));
    }
}

void windows_close(void)
{
    for (size_t i = 0; i < 2; i++) {
        octo_glfw_destroy(adapters[i]);
    }
    assert_int_equal(glfwGetError(NULL), GLFW_NO_ERROR);
    glfwTerminate();
}
