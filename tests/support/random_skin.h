/* Seeded skins and poses, and the oracle that skins a vertex in double precision. */
#ifndef TESTS_SUPPORT_RANDOM_SKIN_H
#define TESTS_SUPPORT_RANDOM_SKIN_H

#include "support/random.h"

#include <octopick/octopick.h>

enum { SKIN_VERTICES = 1024, SKIN_INFLUENCES = 6, SKIN_JOINTS = 20, SKIN_MORPHS = 3 };

typedef struct random_skin {
    octo_skin_desc desc; /* It points at the arrays below. */
    uint16_t joints[SKIN_VERTICES * SKIN_INFLUENCES];
    float weights[SKIN_VERTICES * SKIN_INFLUENCES];
    float offsets[SKIN_VERTICES * SKIN_MORPHS * 3];
} random_skin;

typedef struct random_pose {
    octo_pose pose; /* It points at the arrays below. */
    float matrices[SKIN_JOINTS * 16];
    float weights[SKIN_MORPHS];
} random_pose;

/*
 * Joints, morphs or both, for up to SKIN_VERTICES positions within about 1 of the origin. Each depends on the position
 * alone, so seams stay closed. Weights do not sum to 1, and a zero weight has a joint that does not exist.
 */
void make_random_skin(rng *source, const octo_mesh_desc *mesh, random_skin *skin);

/* Each joint turns and moves by up to about `amount`. Beyond 1, some also stretch, mirror or collapse. */
void make_random_pose(rng *source, uint32_t joint_count, uint32_t morph_count, float amount, random_pose *pose);

/* A torus of 576 triangles with a random skin. */
octo_status new_skinned_torus(rng *source, const octo_allocator *allocator, octo_mesh **mesh);

/* Gives an object whose mesh has a random skin a random pose. */
octo_status pose_at_random(rng *source, octo_scene *scene, octo_object object, float amount);

/* Writes x, y, z for each of a desc's vertices. It blends the matrices, where the library blends the points. */
void oracle_skin(const octo_mesh_desc *mesh, const octo_pose *pose, float *positions);

#endif
