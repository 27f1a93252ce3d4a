/* The `main` of a page whose examples take a scene and a camera. examples.py defines EXAMPLES as the list of them. */
#ifndef TESTS_EXAMPLES_RUNNER_H
#define TESTS_EXAMPLES_RUNNER_H

#include <octopick/octopick.h>
#include <stdio.h>

/* The scene and the camera are those that docs/picks.md describes. */
static bool run_example(bool (*example)(octo_scene *, const octo_camera *))
{
    octo_camera camera = {.viewport = {0, 0, 800, 600}};
    octo_camera_look_at(&camera, (float[]){0, 0, 10}, (float[]){0, 0, 0}, (float[]){0, 1, 0});
    octo_camera_orthographic(&camera, &(octo_view_volume){-4, 4, -3, 3, 0.1f, 100});
    octo_scene *scene = NULL;
    octo_object_desc desc = {.is_pickable = true};
    octo_object cube = OCTO_NONE;
    const bool has_passed = octo_scene_create(NULL, &scene) == OCTO_OK &&
                            octo_mesh_create_box(NULL, &desc.mesh) == OCTO_OK &&
                            octo_object_create(scene, &desc, &cube) == OCTO_OK && example(scene, &camera);
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
    return has_passed;
}

int main(void)
{
    bool (*const examples[])(octo_scene *, const octo_camera *) = {EXAMPLES};
    int failures = 0;
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        if (!run_example(examples[i])) {
            printf("example %zu of the page failed\n", i + 1);
            failures++;
        }
    }
    return failures;
}

#endif
