/* Setting many matrices at once, and the memory of a scene that grows and shrinks. */
#include "support/counting_allocator.h"
#include "support/picks.h"
#include "support/random.h"

#include <math.h>
#include <string.h>

enum { COUNT = 20000, A_FRAME = 100 };

static void matrices_are_set_in_order_at_any_stride(void **state)
{
    octo_scene *scene = *state;
    const octo_object parent = stage_cube(scene, NULL, 0, 0, 0);
    const octo_object child = stage_cube(scene, NULL, 0, 0, 0);
    assert_ok(octo_object_set_parent(scene, child, parent));
    const octo_object objects[] = {child, parent, child};
    const float strides[] = {0, 64, 67, 200};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        const float x = 3 * (float)i;
        const size_t step = i == 0 ? 64 : (size_t)strides[i];
        float storage[150];
        memcpy(storage, TRANSLATION(0, 9, 0), 64);
        memcpy((char *)storage + step, TRANSLATION(x, 0, 0), 64);
        memcpy((char *)storage + 2 * step, TRANSLATION(0, 2, 1), 64);
        assert_ok(octo_object_set_matrices(scene, objects, COUNT_OF(objects), storage, (size_t)strides[i]));
        assert_hit(pick_at(scene, x, 0, NULL), parent, 9.5);
        assert_hit(pick_at(scene, x, 2, NULL), child, 8.5);
        assert_miss(pick_at(scene, x, 9, NULL));
    }
}

static void refused_or_unchanged_matrices_change_nothing(void **state)
{
    octo_scene *scene = *state;
    const octo_object objects[] = {stage_cube(scene, NULL, 0, 0, 0), stage_cube(scene, NULL, 2, 0, 0)};
    const octo_object dead = stage_cube(scene, NULL, 9, 0, 0);
    assert_ok(octo_object_destroy(scene, dead));
    assert_ok(octo_scene_refresh(scene));
    const uint64_t revision = octo_scene_revision(scene);
    float matrices[2][16];
    memcpy(matrices[0], TRANSLATION(0, 0, 0), sizeof matrices[0]);
    memcpy(matrices[1], TRANSLATION(2, 0, 0), sizeof matrices[1]);
    assert_ok(octo_object_set_matrices(scene, objects, 2, matrices[0], 0));
    assert_ok(octo_object_set_matrices(scene, NULL, 0, NULL, 0));
    matrices[0][12] = 7;
    assert_status(octo_object_set_matrices(NULL, objects, 2, matrices[0], 0), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_set_matrices(scene, NULL, 2, matrices[0], 0), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_set_matrices(scene, objects, 2, NULL, 0), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_set_matrices(scene, objects, 2, matrices[0], 60), OCTO_ERROR_BAD_STRIDE);
    assert_status(octo_object_set_matrices(scene, (octo_object[]){objects[0], OCTO_NONE}, 2, matrices[0], 0),
                  OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_object_set_matrices(scene, (octo_object[]){objects[0], dead}, 2, matrices[0], 0),
                  OCTO_ERROR_DEAD_OBJECT);
    matrices[1][3] = 1;
    assert_status(octo_object_set_matrices(scene, objects, 2, matrices[0], 0), OCTO_ERROR_NOT_AFFINE);
    matrices[1][3] = NAN;
    assert_status(octo_object_set_matrices(scene, objects, 2, matrices[0], 0), OCTO_ERROR_NOT_FINITE);
    assert_int_equal(octo_scene_revision(scene), revision);
    assert_int_equal(scene_stats(scene).pending, 0);
    assert_hit(pick_at(scene, 0, 0, NULL), objects[0], 9.5);
}

static void every_entry_of_a_matrix_is_checked_and_compared(void **state)
{
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    for (size_t i = 0; i < 16; i++) {
        float matrix[16];
        assert_ok(octo_object_get_matrix(*state, cube, matrix));
        const float entry = matrix[i];
        const uint64_t revision = octo_scene_revision(*state);
        matrix[i] = i % 2 ? NAN : -INFINITY;
        assert_status(octo_object_set_matrices(*state, &cube, 1, matrix, 0), OCTO_ERROR_NOT_FINITE);
        matrix[i] = entry + 1e-6f; /* In the last row, this is noise. */
        assert_ok(octo_object_set_matrices(*state, &cube, 1, matrix, 0));
        assert_int_equal(octo_scene_revision(*state) != revision, i % 4 != 3);
    }
}

/* Most steps are short, and a few objects turn, jump, go flat or leave the range of coordinates, and come back. */
static void draw_next_matrix(rng *source, bool turns, float matrix[16])
{
    const size_t fate = random_below(source, 100);
    for (size_t axis = 0; axis < 3; axis++) {
        float *position = &matrix[12 + axis];
        const bool jumps = fate == 0 || fabsf(*position) > 1000;
        *position = jumps ? random_between(source, -20, 20) : *position + random_between(source, -1, 1);
        if (turns || fate < 10) {
            random_vector(source, -0.3f, 0.3f, &matrix[4 * axis]);
            matrix[5 * axis] += 1;
        }
    }
    memset(matrix, 0, fate == 1 ? sizeof(float[3]) : 0);
    matrix[12] = fate == 2 ? 2 * OCTO_MAX_COORDINATE : matrix[12];
}

static octo_scene *load_crowd(float (*matrices)[16], size_t count, octo_object *objects)
{
    octo_scene *scene = new_scene(&(octo_scene_desc){.has_repeatable_handles = true});
    octo_object_desc desc = {.mesh = new_cube_mesh(), .is_pickable = true};
    for (size_t i = 0; i < count; i++) {
        desc.matrix = matrices[i];
        desc.parent = i % 8 == 7 ? objects[i - 1] : OCTO_NONE;
        desc.is_static = i % 5 == 0;
        objects[i] = new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    return scene;
}

static void crowd_that_moves_every_frame_picks_as_brute_force_does_afresh(void **state)
{
    (void)state;
    enum { CROWD = 1000, FRAMES = 30, RAYS = 30 };
    static float matrices[CROWD][16];
    static octo_object objects[CROWD];
    rng source = {3};
    for (size_t i = 0; i < CROWD; i++) {
        memcpy(matrices[i], TRANSLATION(0, 0, 0), sizeof matrices[i]);
        random_vector(&source, -20, 20, &matrices[i][12]);
    }
    octo_scene *scene = load_crowd(matrices, CROWD, objects);
    size_t hits = 0;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        const size_t movers = frame % 3 == 0 ? CROWD / 2 : CROWD;
        for (size_t i = 0; i < movers; i++) {
            draw_next_matrix(&source, frame % 4 == 0, matrices[i]);
        }
        assert_ok(octo_object_set_matrices(scene, objects, CROWD, matrices[0], 0));
        octo_scene *fresh = load_crowd(matrices, CROWD, objects);
        for (size_t i = 0; i < RAYS; i++) {
            octo_ray ray = {0};
            random_vector(&source, -20, 20, ray.origin);
            random_direction(&source, ray.direction);
            octo_hit expected;
            assert_ok(octo_raycast(fresh, &ray, objects, CROWD, NULL, &expected));
            const octo_hit hit = pick_ray(scene, ray, NULL);
            assert_int_equal(hit.object, expected.object);
            assert_memory_equal(&hit.distance, &expected.distance, sizeof hit.distance);
            assert_memory_equal(hit.local_point, expected.local_point, sizeof hit.local_point);
            hits += hit.outcome == OCTO_HIT;
        }
        octo_scene_destroy(fresh);
    }
    assert_in_range(hits, FRAMES * RAYS / 10, FRAMES * RAYS);
    octo_scene_destroy(scene);
}

static void no_frame_pays_for_growth_within_the_capacity(void **state)
{
    (void)state;
    for (size_t indexes = 1; indexes <= 3; indexes++) {
        allocation_counts counts = {0};
        const octo_allocator allocator = counting_allocator(&counts);
        octo_scene *scene = new_scene(&(octo_scene_desc){.allocator = &allocator, .object_capacity = COUNT});
        assert_in_range(counts.live_bytes, 1, 650 * COUNT);
        counts.byte_limit = counts.live_bytes + 100000;
        rng source = {1};
        size_t requests = 0;
        for (size_t i = 0; i < COUNT; i++) {
            octo_object_desc desc = {.mesh = new_cube_mesh(),
                                     .is_pickable = true,
                                     .is_static = i % indexes == 1,
                                     .priority = i % indexes == 2};
            random_vector(&source, -50, 50, desc.position);
            new_object(scene, &desc);
            octo_mesh_release(desc.mesh);
            assert_ok((i + 1) % A_FRAME == 0 ? octo_scene_refresh(scene) : OCTO_OK);
            requests = i == 4 * (size_t)A_FRAME ? counts.requests : requests;
        }
        assert_int_equal(counts.requests, requests);
        octo_scene_destroy(scene);
    }
}

static void fill_row(octo_scene *scene, octo_object objects[COUNT], float y)
{
    octo_object_desc desc = {.mesh = new_cube_mesh(), .position = {0, y, 0}, .is_pickable = true};
    for (size_t i = 0; i < COUNT; i++) {
        desc.position[0] = 2 * (float)i;
        objects[i] = new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    assert_ok(octo_scene_refresh(scene));
}

static void trimming_gives_memory_back_and_keeps_every_handle_right(void **state)
{
    (void)state;
    static const struct {
        size_t first, step, percent_kept;
    } survivors[] = {{0, COUNT, 1}, {COUNT - 1, COUNT, 22}, {500, 1000, 22}, {50, 100, 27}, {7, 25, 45}};
    static octo_object old[COUNT];
    static octo_object later[COUNT];
    for (size_t row = 0; row < COUNT_OF(survivors); row++) {
        octo_scene *scene = new_scene(NULL);
        fill_row(scene, old, 0);
        const size_t full = scene_stats(scene).memory;
        for (size_t i = 0; i < COUNT; i++) {
            assert_ok(i % survivors[row].step == survivors[row].first ? OCTO_OK : octo_object_destroy(scene, old[i]));
        }
        assert_ok(octo_scene_trim(scene));
        assert_in_range(scene_stats(scene).memory, 1, full * survivors[row].percent_kept / 100);
        assert_ok(octo_scene_trim(scene));
        fill_row(scene, later, 5);
        for (size_t i = 0; i < COUNT; i++) {
            const bool lives = i % survivors[row].step == survivors[row].first;
            assert_status(octo_object_set_visible(scene, old[i], true), lives ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT);
            assert_int_equal(pick_at(scene, 2 * (float)i, 0, NULL).object, lives ? old[i] : OCTO_NONE);
            assert_int_equal(pick_at(scene, 2 * (float)i, 5, NULL).object, later[i]);
        }
        assert_in_range(scene_stats(scene).memory, 1, full * 5 / 4);
        octo_scene_destroy(scene);
    }
    assert_status(octo_scene_trim(NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(matrices_are_set_in_order_at_any_stride),
        stage_test(every_entry_of_a_matrix_is_checked_and_compared),
        stage_test(refused_or_unchanged_matrices_change_nothing),
        cmocka_unit_test(crowd_that_moves_every_frame_picks_as_brute_force_does_afresh),
        cmocka_unit_test(no_frame_pays_for_growth_within_the_capacity),
        cmocka_unit_test(trimming_gives_memory_back_and_keeps_every_handle_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
