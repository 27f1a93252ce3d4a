/* The GLFW adapter. Hover, click or drag the cube; drag beside it to turn the camera. */
#include "hello/cube.h"

#include <GLFW/glfw3.h>
#include <octopick/glfw.h>
#include <signal.h>

typedef struct program {
    cube_world world;
    octo_glfw *input;
    double last_x;
} program;

static volatile sig_atomic_t is_interrupted;

static void on_signal(int number)
{
    is_interrupted = number;
}

/* The adapter calls this after it has fed the manager. */
static void on_motion(GLFWwindow *window, double x, double y)
{
    (void)y;
    program *app = glfwGetWindowUserPointer(window);
    if (!octo_glfw_is_handled(app->input) && glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
        app->world.yaw -= 0.01f * (float)(x - app->last_x);
    }
    app->last_x = x;
}

/* Fixed-function OpenGL needs no loader and no shaders. */
static void draw(const cube_world *world)
{
    glViewport(0, 0, (int)world->camera.viewport.width, (int)world->camera.viewport.height);
    glClearColor(cube_backdrop.r, cube_backdrop.g, cube_backdrop.b, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(world->camera.projection);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(world->camera.view);
    cube_face faces[3];
    const size_t count = cube_faces(world, faces);
    glBegin(GL_QUADS);
    for (size_t i = 0; i < 4 * count; i++) {
        const cube_face *face = &faces[i / 4];
        glColor3f(face->fill.r, face->fill.g, face->fill.b);
        glVertex3fv(face->corners[i % 4].raw);
    }
    glEnd();
}

int main(void)
{
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(640, 400, "Octopick hello", NULL, NULL) : NULL;
    if (!window) {
        const char *reason = NULL;
        (void)glfwGetError(&reason);
        die("no window: %s", reason ? reason : "GLFW gives no reason");
    }
    glfwMakeContextCurrent(window);
    (void)signal(SIGINT, on_signal);
    (void)signal(SIGTERM, on_signal);

    program app = {0};
    cube_open(&app.world);
    glfwSetWindowUserPointer(window, &app);
    glfwSetCursorPosCallback(window, on_motion); /* Before the adapter, which chains it. */
    must(octo_glfw_create(app.world.manager, &(octo_glfw_desc){.window = window, .changes_cursor = true}, &app.input));
    puts("ready");

    double last = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !is_interrupted) {
        must(octo_glfw_fit_camera(app.input, &app.world.camera));
        cube_aim(&app.world);
        glfwWaitEventsTimeout(1.0 / 60);
        const double now = glfwGetTime();
        must(octo_manager_update(app.world.manager, (float)(now - last)));
        must(octo_glfw_update(app.input));
        last = now;
        draw(&app.world);
        glfwSwapBuffers(window);
    }

    octo_glfw_destroy(app.input);
    cube_close(&app.world);
    /* The window closes with the program. glfwTerminate would unload the OpenGL driver, whose memory then looks leaked.
     */
    return 0;
}
