/* An object that only a vertex shader can place: a square of side 1, shifted, and tilted by z = slope * x. */
#ifndef TESTS_GPU_WAVE_H
#define TESTS_GPU_WAVE_H

#include "rig.h"

enum { WAVE_FIRST_INDEX = 4210001 };

typedef struct wave {
    octo_object object; /* Its mesh is the square at rest. */
    octo_gl_drawer drawer;
    GLuint vertex_array;
    float shift[2], slope;
    size_t draws;
} wave;

void add_wave(const rig *on, wave *made);
void free_wave(const wave *made);

#endif
