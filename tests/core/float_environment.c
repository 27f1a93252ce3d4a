/* Hosts may trap floating-point exceptions. These tests read the flags, which every processor has. */
#include "support/picks.h"
#include "support/random.h"
#include "support/test_shapes.h"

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
    assert_quiet(octo_mesh_create(&(octo_mesh_desc){.positions = positions[0],
                                                    .vertex_count = VERTICES,
                                                    .storage = (octo_storage)(seed / 21 % 3)},
                                  &desc.mesh));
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

static void awkward_rays_at_solids_of_any_size_raise_nothing(uint64_t seed)
{
    rng source = {seed};
    const float sizes[] = {1, 9e17f, 1e-20f, 1e-35f, 1e-42f};
    const float size = sizes[seed % COUNT_OF(sizes)];
    octo_scene *scene = scene_for_seed(seed);
    octo_mesh *mesh = NULL;
    assert_quiet(create_solid(seed % SOLID_KINDS, size, NULL, &mesh));
    const octo_object solid = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    assert_quiet(octo_object_set_scale(scene, solid, VEC3(seed % 3 == 0 ? 0x1p-30f : 1, 0.5f, 1)));
    for (int i = 0; i < 60; i++) {
        octo_ray ray = {
            .direction = {awkward_component(&source), awkward_component(&source), awkward_component(&source)}};
        grid_point(&source, size, ray.origin);
        ray.origin[i % 3] = i % 10 == 0 ? -OCTO_MAX_COORDINATE : -size;
        ray.direction[i % 3] = 1;
        octo_hit hit;
        assert_quiet(octo_raycast(scene, &ray, &solid, 1, OPTIONS(.radius = i % 4 == 0 ? 5 : 0), &hit));
    }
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

static float grid_number(rng *source, float most)
{
    return roundf(random_between(source, -most, most));
}

static void grid_direction(rng *source, float direction[3])
{
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] = random_chance(source, 0.6f) ? 0 : awkward_component(source);
    }
    direction[(size_t)random_between(source, 0, 2.99f)] = random_chance(source, 0.5f) ? 1.0f : -1.0f;
}

/* Triangles, lines and points on a grid, with repeated vertices, and then solids. All flattened on up to three axes. */
static void add_grid_object(rng *source, float size, octo_manager *manager, octo_scene *scene, size_t number)
{
    const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_LINES, OCTO_SHAPE_POINTS};
    float positions[12][3] = {{0}};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        grid_point(source, random_chance(source, 0.3f) || number % 7 == 6 ? 0 : size, positions[i]);
    }
    const octo_mesh_desc mesh = {.shape = shapes[number % 3],
                                 .positions = positions[0],
                                 .vertex_count = 12,
                                 .storage = number % 2 ? OCTO_STORAGE_COMPACT : OCTO_STORAGE_FAST};
    octo_object_desc desc = {.is_pickable = true};
    assert_quiet(number < 14 ? octo_mesh_create(&mesh, &desc.mesh)
                             : create_solid(number - 14, size / 2, NULL, &desc.mesh));
    grid_point(source, random_chance(source, 0.5f) ? 0 : size, desc.position);
    float scale[3] = {1, 1, 1};
    if (random_chance(source, 0.5f)) {
        grid_direction(source, scale);
    }
    octo_object object = OCTO_NONE;
    assert_quiet(octo_object_create(scene, &desc, &object));
    assert_quiet(octo_object_set_scale(scene, object, scale));
    octo_draggable_desc draggable = {.mode = (octo_drag_mode)(number % 4)};
    grid_direction(source, draggable.direction);
    assert_quiet(octo_draggable_attach(manager, object, &draggable));
    assert_quiet(octo_hover_attach(manager, object, NULL));
    octo_mesh_release(desc.mesh);
}

/* It looks along an axis from a point of the grid, so that planes are edge-on and vertices lie at the eye. */
static octo_camera grid_camera(rng *source, float size)
{
    const float eye[3] = {size * grid_number(source, 1) / 4, 0, size * grid_number(source, 2)};
    octo_camera camera = {.viewport = {0, 0, 80, 80},
                          .depth_range = (octo_depth_range)random_between(source, 0, 2.99f)};
    assert_quiet(octo_camera_look_at(&camera, eye, VEC3(eye[0], 0, eye[2] - size), VEC3(0, 1, 0)));
    octo_view_volume volume = {-size / 4, size / 4, -size / 4, size / 4, size / 4, 3 * size};
    if (random_chance(source, 0.5f)) {
        volume.far_distance = random_chance(source, 0.5f) ? INFINITY : volume.far_distance;
        assert_quiet(octo_camera_frustum(&camera, &volume));
    } else {
        volume.near_distance *= grid_number(source, 1);
        assert_quiet(octo_camera_orthographic(&camera, &volume));
    }
    return camera;
}

static void query_quietly(rng *source, octo_scene *scene, const octo_camera *camera, const octo_pick_options *options,
                          const float pixels[6])
{
    octo_hit hits[4];
    octo_snap_point points[4];
    octo_object objects[4];
    size_t count = 0;
    assert_quiet(octo_pick_screen(scene, camera, pixels[0], pixels[1], options, hits));
    assert_quiet(octo_pick_all_screen(scene, camera, pixels[0], pixels[1], options, hits, COUNT_OF(hits), &count));
    const octo_snap_query snap = {.camera = camera,
                                  .x = pixels[0],
                                  .y = pixels[1],
                                  .radius = 20,
                                  .options = options,
                                  .feature = random_chance(source, 0.5f) ? OCTO_SNAP_EDGES : OCTO_SNAP_VERTICES,
                                  .unoccluded_only = random_chance(source, 0.5f)};
    assert_quiet(octo_snap(scene, &snap, points, COUNT_OF(points), &count));
    const octo_region region = {.camera = camera,
                                .kind = (octo_region_kind)random_between(source, 0, 2.99f),
                                .from = {pixels[0], pixels[1]},
                                .to = {pixels[2], pixels[3]},
                                .lasso = pixels,
                                .lasso_count = 3,
                                .mode = random_chance(source, 0.5f) ? OCTO_REGION_ENCLOSED : OCTO_REGION_TOUCHING,
                                .options = options};
    assert_quiet(octo_select(scene, &region, objects, COUNT_OF(objects), &count));
}

static void queries_and_drags_among_degenerate_shapes_raise_nothing(uint64_t seed)
{
    rng source = {seed};
    const float sizes[] = {1, 1, 0x1p-40f, 0x1p57f, 0x1p-12f};
    const float size = sizes[seed % COUNT_OF(sizes)];
    octo_scene *scene = scene_for_seed(seed);
    octo_driver mouse = {.steps = 2};
    assert_ok(octo_manager_create(scene, NULL, &mouse.manager));
    for (size_t i = 0; i < 14 + SOLID_KINDS; i++) {
        add_grid_object(&source, size, mouse.manager, scene, i);
    }
    for (int i = 0; i < 20; i++) {
        const octo_camera camera = grid_camera(&source, size);
        octo_plane section = {0};
        grid_point(&source, size, section.point);
        grid_direction(&source, section.normal);
        const octo_pick_options options = {.precision = (octo_precision)(i % 4),
                                           .radius = i % 3 == 0 ? 15 : 0,
                                           .section_planes = &section,
                                           .section_plane_count = random_chance(&source, 0.4f)};
        float pixels[6];
        for (size_t j = 0; j < COUNT_OF(pixels); j++) {
            pixels[j] = 40 + 20 * grid_number(&source, 1.6f);
        }
        query_quietly(&source, scene, &camera, &options, pixels);

        octo_ray ray = {0};
        grid_point(&source, size, ray.origin);
        grid_direction(&source, ray.direction);
        assert_quiet(octo_pick(scene, &ray, &options, &(octo_hit){0}));
        assert_quiet(octo_ray_hit_plane(&ray, &section, &(octo_plane_hit){0}));
        assert_quiet(octo_manager_set_camera(mouse.manager, &camera));
        assert_quiet(octo_driver_drag(&mouse, pixels[0], pixels[1], pixels[2], pixels[3]));
    }
    octo_manager_destroy(mouse.manager);
    octo_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(awkward_rays_raise_nothing_and_lose_no_hit_at_any_size, 63),
        seeded_test(awkward_rays_at_solids_of_any_size_raise_nothing, 60),
        seeded_test(queries_and_drags_among_degenerate_shapes_raise_nothing, 60),
        stage_test(distant_object_among_coincident_tiny_ones_raises_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
