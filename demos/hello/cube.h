/* The scene of sdl3.c and glfw.c, which is all that they share: a cube to hover, click and drag. */
#ifndef DEMOS_HELLO_CUBE_H
#define DEMOS_HELLO_CUBE_H

#include "common/basics.h"

typedef struct cube_world {
    octo_scene *scene;
    octo_manager *manager;
    octo_object cube;
    octo_camera camera;
    float yaw; /* Of the camera about the origin. */
    bool is_painted;
} cube_world;

typedef struct cube_face {
    vec3s corners[4]; /* In world space, in order around it. */
    color fill;
} cube_face;

static const color cube_backdrop = {0.11f, 0.13f, 0.17f, 1.0f};

/* The cube's listeners print what happens, and keep the address of `world`. */
void cube_open(cube_world *world);
void cube_close(cube_world *world);

/* Completes the camera, whose viewport must be set, and gives it to the manager. */
void cube_aim(cube_world *world);

/* Gives the faces that the camera sees, and returns how many. They never overlap on screen. */
size_t cube_faces(const cube_world *world, cube_face faces[3]);

#endif
