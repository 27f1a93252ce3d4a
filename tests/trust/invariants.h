/* What must hold inside a scene and a mesh between any two calls. These checks change nothing. */
#ifndef TESTS_TRUST_INVARIANTS_H
#define TESTS_TRUST_INVARIANTS_H

#include <octopick/scene.h>

void require_sound_scene(const octo_scene *scene);
void require_sound_mesh(const octo_mesh *shape);

#endif
