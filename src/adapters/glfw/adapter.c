/* The public calls, and the cursor. */
#include "adapters/glfw/adapter.h"

#include "base/result.h"

#ifdef GLFW_RESIZE_ALL_CURSOR
enum { DRAG_SHAPE = GLFW_RESIZE_ALL_CURSOR };
#else
enum { DRAG_SHAPE = GLFW_HAND_CURSOR };
#endif

static GLFWcursor *cursor_for(octo_glfw *glfw, octo_cursor_role role)
{
    if (role == OCTO_CURSOR_IDLE) {
        return glfw->desc.idle_cursor;
    }
    GLFWcursor *given = role == OCTO_CURSOR_DRAG ? glfw->desc.drag_cursor : glfw->desc.hover_cursor;
    if (!given && !glfw->standard_cursors[role]) {
        glfw->standard_cursors[role] =
            glfwCreateStandardCursor(role == OCTO_CURSOR_DRAG ? DRAG_SHAPE : GLFW_HAND_CURSOR);
    }
    return given ? given : glfw->standard_cursors[role];
}

/* Between changes of role, the cursor is the app's to set. */
static void show_cursor(octo_glfw *glfw, octo_cursor_role role)
{
    if (role != glfw->cursor_role) {
        glfw->cursor_role = role;
        glfwSetCursor(glfw->desc.window, cursor_for(glfw, role));
    }
}

octo_status octo_glfw_create(octo_manager *manager, const octo_glfw_desc *desc, octo_glfw **glfw)
{
    if (!manager || !desc || !desc->window || !glfw) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (octo_glfw_find(desc->window)) {
        return OCTO_ERROR_ALREADY_ATTACHED;
    }
    octo_adapter *adapter = NULL;
    OCTO_TRY(octo_adapter_create(manager, desc->view_window, desc->allocator, sizeof(octo_glfw), &adapter));
    *glfw = (octo_glfw *)adapter;
    (*glfw)->desc = *desc;
    octo_glfw_install_callbacks(*glfw);
    return OCTO_OK;
}

void octo_glfw_destroy(octo_glfw *glfw)
{
    if (!glfw || glfw->adapter.guard.is_destroy_pending) {
        return;
    }
    octo_glfw_restore_callbacks(glfw);
    show_cursor(glfw, OCTO_CURSOR_IDLE);
    glfwDestroyCursor(glfw->standard_cursors[OCTO_CURSOR_HOVER]);
    glfwDestroyCursor(glfw->standard_cursors[OCTO_CURSOR_DRAG]);
    octo_adapter_destroy(&glfw->adapter);
}

bool octo_glfw_is_handled(const octo_glfw *glfw)
{
    return glfw && glfw->is_handled;
}

octo_status octo_glfw_update(octo_glfw *glfw)
{
    if (!glfw) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_adapter_hold(&glfw->adapter);
    const octo_status earlier = glfw->failure;
    glfw->failure = OCTO_OK;
    const octo_status status = octo_glfw_catch_up(glfw);
    if (glfw->desc.changes_cursor && !glfw->adapter.guard.is_destroy_pending) {
        show_cursor(glfw, octo_adapter_choose_cursor(&glfw->adapter));
    }
    octo_adapter_release(&glfw->adapter);
    return octo_first_failure(earlier, status);
}

octo_status octo_glfw_fit_camera(const octo_glfw *glfw, octo_camera *camera)
{
    if (!glfw || !camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_window_state window = octo_glfw_measure_window(glfw->desc.window);
    octo_window_fit_camera(&window, camera);
    return OCTO_OK;
}
