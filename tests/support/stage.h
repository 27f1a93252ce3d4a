/* The small scenes and the two cameras that most tests share. The window is 800 by 600. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include <octopick/octopick.h>

/* At (0, 0, 10), looking along -z, with planes at 0.1 and 100. A world unit is 100 pixels. */
octo_camera stage_orthographic(void);

/* The same pose and planes, 90 degrees vertically. */
octo_camera stage_perspective(void);

/* From (x, y, 10) along -z. */
octo_ray stage_ray(float x, float y);

/* A pickable cube of side 1. At the origin it covers pixels 350 to 450 of the orthographic camera. */
octo_object stage_cube(octo_scene *scene, const char *name, float x, float y, float z);

/* A pickable rectangle that faces +z. */
octo_object stage_quad(octo_scene *scene, const char *name, float width, float height, const float position[3]);

/* A pickable object that takes over the caller's reference to the mesh. */
octo_object stage_object(octo_scene *scene, const char *name, octo_mesh *mesh, const float position[3]);

/* A copy of a mesh, with a part for every `run` primitives. If it is borrowed, the original must outlive it. */
octo_mesh *stage_split_mesh(const octo_mesh *original, uint32_t run, octo_storage storage);

/* cmocka fixtures whose state is an empty scene. */
int stage_setup(void **state);
int stage_teardown(void **state);
#define stage_test(function) cmocka_unit_test_setup_teardown(function, stage_setup, stage_teardown)

#endif
