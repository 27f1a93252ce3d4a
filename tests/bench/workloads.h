/* The scenes that are measured, described so that either library can load them. */
#ifndef TESTS_BENCH_WORKLOADS_H
#define TESTS_BENCH_WORKLOADS_H

#include "support/random.h"

#include <octopick/octopick.h>

enum { RAY_COUNT = 100000, SCREEN_WIDTH = 1600, SCREEN_HEIGHT = 1200 };

typedef struct placement {
    size_t mesh;
    float matrix[16];
} placement;

typedef struct workload {
    octo_mesh **meshes;
    size_t mesh_count;
    placement *placements;
    size_t count;
    bool is_chain; /* each object is the child of the one before */
    octo_instruction_set instruction_set;
    float side; /* of the cube or square that the objects stand in */
    octo_camera camera;
    float (*pixels)[2]; /* RAY_COUNT random ones */
    octo_ray *rays;     /* through those pixels */
} workload;

/* `size` counts objects or triangles. */
workload crowd(size_t size);
workload city(size_t size);
workload dense(size_t size);
workload terrain(size_t size);

/* These ignore `size`. */
workload engine(size_t size);
workload house(size_t size);
workload bunny(size_t size);

/* Scenes that are hard on an index. */
workload one_point(size_t size);
workload one_line(size_t size);
workload outlier(size_t size);
workload mixed_sizes(size_t size);
workload needles(size_t size);
workload shuffled(size_t size); /* dense, with its triangles in random order */
workload stray(size_t size);    /* dense, with one triangle far away */
workload slivers(size_t size);  /* a tube whose triangles run its whole length */
workload chain(size_t size);

/* Copies of a mesh about 2 across, turned at random, in rows on the ground. It takes over the reference. */
workload parade(octo_mesh *mesh, size_t count, size_t row_length);

void free_workload(workload *work);

/* Creates the objects and builds the index. `objects` receives their handles, and may be NULL. */
octo_scene *load_scene(const workload *work, bool is_static, octo_object *objects);

#endif
