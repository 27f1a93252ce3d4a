/* GLFW has no window without a display, so this only shows that it, the adapter and the core are linked. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <octopick/glfw.h>

int main(void)
{
    int major = 0;
    glfwGetVersion(&major, NULL, NULL);
    const bool is_linked = major == GLFW_VERSION_MAJOR && octo_version() > 0;
    return is_linked && octo_glfw_update(NULL) == OCTO_ERROR_NULL_ARGUMENT ? 0 : 1;
}
