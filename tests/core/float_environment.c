/* Hosts may trap floating-point exceptions. These tests read the flags, which every processor has. */
#include "support/picks.h"
#include "support/random.h"

#include <fenv.h>

/* Asserts that a call succeeds, and raises no exception that a host would trap. */
#define assert_quiet(call)                                                                                             \
    do {                                                                                                               \
        assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);                                                             \
        assert_ok(call);                                                                                               \
        assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);                                    \
    } while (0)

static octo_scene *scene_for_seed(uint64_t seed)
{
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    return new_scene(&(octo_scene_desc){.instruction_set = sets[seed % supported_instruction_sets(sets)]});
}

/* Zero of either sign, a denormal, a power of two, or an ordinary number. */
static float awkward_component(rng *source)
{
    const float values[] = {0, 1e-42f, ldexpf(1, -(int)random_between(source, 0, 70)), random_between(source, 0, 1)};
    return values[(size_t)random_between(source, 0, 3.99f)] * (random_chance(source, 0.5f) ? 1.0f : -1.0f);
}

/* The corners lie on a coarse grid, so that many triangles are degenerate and many rays lie in the faces of boxes. */
static void grid_point(rng *source, float size, float point[3])
{
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = size * roundf(random_between(source, -4, 4)) / 4;
    }
}

static void awkward_rays_raise_nothing_and_lose_no_hit_at_any_size(uint64_t seed)
{
    enum { VERTICES = 3 * 200 };
    rng source = {seed};
    const float sizes[] = {1, 9e17f, 1e-20f, 1e12f, 1e-35f, 1e-6f, 1e6f};
    const float size = sizes[seed % COUNT_OF(sizes)];
    float positions[VERTICES][3];
    for (size_t i = 0; i < VERTICES; i++) {
        grid_point(&source, size, positions[i]);
        positions[i][2] *= seed % 5 == 0 ? 0.0f : 1.0f;
    }
    octo_object_desc desc = {.is_pickable = true};
    assert_quiet(octo_mesh_create(&(octo_mesh_desc){.positions = positions[0], .vertex_count = VERTICES}, &desc.mesh));
    octo_scene *scene = scene_for_seed(seed);
    const octo_object objects[] = {new_object(scene, &desc), new_object(scene, &desc)};
    assert_quiet(octo_object_set_scale(scene, objects[1], VEC3(0x1p-30f, 0.5f, 1)));
    assert_quiet(octo_scene_refresh(scene));
    for (int i = 0; i < 60; i++) {
        octo_ray ray = {
            .direction = {awkward_component(&source), awkward_component(&source), awkward_component(&source)}};
        grid_point(&source, size, ray.origin);
        ray.origin[i % 3] = i % 10 == 0 ? -OCTO_MAX_COORDINATE : -size;
        ray.direction[i % 3] = 1;
        octo_hit indexed;
        octo_hit linear;
        assert_quiet(octo_pick(scene, &ray, NULL, &indexed));
        assert_quiet(octo_raycast(scene, &ray, objects, COUNT_OF(objects), NULL, &linear));
        assert_int_equal(indexed.object, linear.object);
        assert_int_equal(indexed.triangle, linear.triangle);
        assert_true(indexed.distance == linear.distance);
    }
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
}

static void distant_object_among_coincident_tiny_ones_raises_nothing(void **state)
{
    octo_scene *scene = *state;
    octo_object cube = OCTO_NONE;
    for (int i = 0; i < 20; i++) {
        cube = stage_cube(scene, NULL, 0, 0, 0);
        assert_ok(octo_object_set_scale(scene, cube, VEC3(1e-25f, 1e-25f, 1e-25f)));
    }
    assert_quiet(octo_scene_refresh(scene));
    assert_ok(octo_object_set_scale(scene, cube, VEC3(1e16f, 1e16f, 1e16f)));
    assert_ok(octo_object_set_position(scene, cube, VEC3(9e17f, 0, 0)));
    octo_hit hit;
    assert_quiet(octo_pick(scene, &RAY({1, 0, 0}, {1, 0, 0}), NULL, &hit));
    assert_int_equal(hit.object, cube);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(awkward_rays_raise_nothing_and_lose_no_hit_at_any_size, 42),
        stage_test(distant_object_among_coincident_tiny_ones_raises_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
