/* An octopus, made by code: a skinned mesh with a part for each limb, and the poses of its dance. */
#ifndef DEMOS_CROWD_OCTOPUS_H
#define DEMOS_CROWD_OCTOPUS_H

#include "common/renderer.h"

enum { ARMS = 8, ARM_JOINTS = 4, OCTOPUS_JOINTS = 1 + ARMS * ARM_JOINTS };

/* Part 0 is the head, and the arms follow. It stands on y = 0, looks along z, and is about 2 across. */
octo_mesh *octopus_create(renderer *painter);

/* The dance repeats when `phase` grows by 2 pi. */
void octopus_pose(float phase, mat4s joints[OCTOPUS_JOINTS]);

#endif
