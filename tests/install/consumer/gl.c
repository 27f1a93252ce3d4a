/* Calls the GPU pick pass with no OpenGL behind it, which it must notice. */
#include <octopick/gl.h>
#include <octopick/octopick.h>

static void *find_nothing(const char *name)
{
    (void)name;
    return NULL;
}

int main(void)
{
    octo_scene *scene = NULL;
    octo_gl_picker *picker = NULL;
    octo_scene_create(NULL, &scene);
    octo_status status =
        octo_gl_picker_create(scene, &(octo_gl_picker_desc){.get_proc_address = find_nothing}, &picker);
    octo_scene_destroy(scene);
    return status == OCTO_ERROR_GL_FUNCTION_MISSING ? 0 : 1;
}
