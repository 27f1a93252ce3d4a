/* Calls that must succeed and give their result by value, so that a test of picks reads as a list of facts. */
#ifndef TESTS_SUPPORT_PICKS_H
#define TESTS_SUPPORT_PICKS_H

#include "support/check.h"
#include "support/stage.h"

#include <math.h>

#define OPTIONS(...) (&(const octo_pick_options){__VA_ARGS__})
#define RAY(...) ((octo_ray){.origin = __VA_ARGS__})
#define TRANSLATION(x, y, z) ((const float[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1})

#define assert_hit(hit, object, distance) check_hit(hit, OCTO_HIT, object, distance, __FILE__, __LINE__)
#define assert_unavailable(hit, object, distance) check_hit(hit, OCTO_UNAVAILABLE, object, distance, __FILE__, __LINE__)
#define assert_miss(hit) check_hit(hit, OCTO_MISS, OCTO_NONE, INFINITY, __FILE__, __LINE__)
#define assert_no_complaint(complaint) check_no_complaint(complaint, __FILE__, __LINE__)

/* For a row of a table, and for a table of pairs: what a call returned, and what it should have. */
#define assert_row_status(row, call, expected) check_row_status(row, call, expected, __FILE__, __LINE__)
#define assert_statuses(pairs) check_statuses(pairs, COUNT_OF(pairs), __FILE__, __LINE__)

void check_row_status(size_t row, octo_status actual, octo_status expected, const char *file, int line);
void check_statuses(const octo_status pairs[][2], size_t count, const char *file, int line);
void check_hit(octo_hit hit, octo_outcome outcome, octo_object object, double distance, const char *file, int line);
void check_no_complaint(const char *complaint, const char *file, int line);

octo_hit pick_ray(octo_scene *scene, octo_ray ray, const octo_pick_options *options);
octo_hit pick_pixel(octo_scene *scene, octo_camera camera, float x, float y, const octo_pick_options *options);

/* Along stage_ray(x, y). */
octo_hit pick_at(octo_scene *scene, float x, float y, const octo_pick_options *options);

/* How many hits octo_pick_all() lists, up to 32. */
size_t count_hits(octo_scene *scene, octo_ray ray, const octo_pick_options *options);

/* Asserts that octo_pick() has the bits of octo_raycast() over `objects`, and satisfies the oracle. */
octo_hit verified_pick(octo_scene *scene, const octo_object *objects, size_t count, const octo_ray *ray,
                       const octo_pick_options *options);

bool is_among(octo_object object, const octo_object *objects, size_t count);

octo_scene *new_scene(const octo_scene_desc *desc);
octo_object new_object(octo_scene *scene, const octo_object_desc *desc);
octo_mesh *new_cube_mesh(void);

/* From x, y, z for each vertex, without indices. */
octo_mesh *new_mesh(octo_shape shape, const float *positions, size_t vertex_count);

/* A pickable object at the origin, with such a mesh. */
octo_object new_shape(octo_scene *scene, octo_shape shape, const float *positions, size_t vertex_count);
#define stage_shape(scene, shape, ...)                                                                                 \
    new_shape(scene, shape, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float) / 3)

octo_object_info object_info(const octo_scene *scene, octo_object object);
octo_mesh_info mesh_info(const octo_mesh *mesh);
octo_scene_stats scene_stats(const octo_scene *scene);

/* Lists the instruction sets that this machine has, the portable one first. */
#define MAX_INSTRUCTION_SETS 8
size_t supported_instruction_sets(octo_instruction_set sets[MAX_INSTRUCTION_SETS]);

/*
 * A test that calls `function(seed)` for seeds 1 to `count`, and prints the seed that fails.
 * Set OCTO_TEST_SEEDS to FIRST-LAST, or to one seed, to run others. OCTO_TEST_PERCENT scales `count`.
 */
#define seeded_test(function, count)                                                                                   \
    {                                                                                                                  \
#function, run_seeds, NULL, report_seed, &(seeded)                                                             \
        {                                                                                                              \
            function, count, 0                                                                                         \
        }                                                                                                              \
    }

typedef struct seeded {
    void (*run)(uint64_t seed);
    uint64_t count;
    uint64_t running; /* 0 once all have passed */
} seeded;

void run_seeds(void **state);
int report_seed(void **state);

#endif
