/* The images that a frame passes through. */
#ifndef DEMOS_COMMON_TARGETS_H
#define DEMOS_COMMON_TARGETS_H

#include "common/opengl.h"

typedef struct target {
    GLuint framebuffer, color, depth;
    int width, height;
} target;

typedef struct targets {
    target multisampled; /* Its colour and depth are renderbuffers; the others have textures. */
    target resolved;
    target sharp, soft, soft_scratch; /* Glow in the colour and occlusion in the alpha, at half size. */
    target wide, wide_scratch;        /* The same, blurred further at an eighth. */
    target shadow;
} targets;

/* Makes the targets afresh if the size has changed, and says whether it did. They start zeroed. */
bool targets_resize(targets *self, int width, int height);
void targets_free(targets *self);

/* Averages the samples into the resolved target. */
void targets_resolve(const targets *self);

void target_bind(const target *self);

#endif
