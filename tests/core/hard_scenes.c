/* Scenes that ruin a naive tree. Cost is measured in nodes, objects and triangles, never in time. */
#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

enum { CROWD = 8000, RAYS = 100, MAX_TREE_DEPTH = 24 };

typedef void (*layout)(rng *source, size_t number, size_t count, octo_object_desc *desc);

static void scattered(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    (void)number;
    random_vector(source, 0, 4 * cbrtf((float)count), desc->position);
    random_rotation(source, desc->rotation);
}

static void at_one_point(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    (void)source, (void)number, (void)count;
    desc->position[0] = 3;
}

static void on_one_line(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    (void)source, (void)count;
    desc->position[1] = 2 * (float)number;
}

static void one_far_away(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    scattered(source, number, count, desc);
    desc->position[0] += number == count / 2 ? 1e6f : 0;
}

static void of_every_size(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    scattered(source, number, count, desc);
    const float size = powf(10, number % 100 ? random_between(source, -3, 0) : random_between(source, 0, 3));
    desc->scale[0] = desc->scale[1] = desc->scale[2] = size;
}

static void ever_farther_apart(rng *source, size_t number, size_t count, octo_object_desc *desc)
{
    (void)source;
    desc->position[0] = powf(1e15f, (float)number / (float)count);
    desc->scale[0] = desc->scale[1] = desc->scale[2] = desc->position[0] / 300;
}

typedef struct crowd {
    octo_scene *scene;
    rng source;
    octo_object objects[CROWD];
    size_t count;
} crowd;

typedef enum arrival { STATIC_AT_ONCE, MOVING_AT_ONCE, STATIC_ONE_BY_ONE, MOVING_ONE_BY_ONE, ARRIVALS } arrival;

static void gather(crowd *cubes, layout place, size_t count, arrival how)
{
    *cubes = (crowd){.scene = new_scene(NULL), .source = {1}, .count = count};
    octo_mesh *mesh = new_cube_mesh();
    for (size_t i = 0; i < count; i++) {
        octo_object_desc desc = {.mesh = mesh, .is_pickable = true, .is_static = how % 2 == 0};
        place(&cubes->source, i, count, &desc);
        cubes->objects[i] = new_object(cubes->scene, &desc);
        if (how >= STATIC_ONE_BY_ONE) {
            assert_ok(octo_scene_refresh(cubes->scene));
        }
    }
    octo_mesh_release(mesh);
}

/* The mean work of a pick that is aimed at an object from twenty of its sizes away. */
static octo_query_stats mean_work(crowd *cubes)
{
    octo_query_stats work = {0};
    for (int i = 0; i < RAYS; i++) {
        float matrix[16];
        assert_ok(octo_object_get_world_matrix(cubes->scene, cubes->objects[random_below(&cubes->source, cubes->count)],
                                               matrix));
        octo_ray ray = {0};
        random_direction(&cubes->source, ray.direction);
        dvec_store(dvec_step(dvec_of(matrix + 12), dvec_of(ray.direction), -20 * dvec_length(dvec_of(matrix))),
                   ray.origin);
        assert_int_equal(pick_ray(cubes->scene, ray, OPTIONS(.stats = &work)).outcome, OCTO_HIT);
        if (i == 0) {
            verified_pick(cubes->scene, cubes->objects, cubes->count, &ray, NULL);
        }
    }
    assert_int_equal(work.queries, RAYS);
    return (octo_query_stats){1, work.nodes_visited / RAYS, work.objects_tested / RAYS,
                              .triangles_tested = work.triangles_tested / RAYS};
}

static void assert_shallow(const octo_box *box, uint32_t depth, void *user)
{
    (void)box, (void)user;
    assert_in_range(depth, 0, MAX_TREE_DEPTH);
}

static void assert_cheap(layout place, size_t count, uint64_t max_nodes, uint64_t max_objects)
{
    for (arrival how = 0; how < ARRIVALS; how++) {
        static crowd cubes;
        gather(&cubes, place, count, how);
        const octo_query_stats work = mean_work(&cubes);
        assert_in_range(work.nodes_visited, 1, max_nodes);
        assert_in_range(work.objects_tested, 1, max_objects);
        assert_in_range(scene_stats(cubes.scene).nodes, 1, count);
        assert_ok(octo_scene_visit_static_octree(cubes.scene, assert_shallow, NULL));
        octo_scene_destroy(cubes.scene);
    }
}

/* Every one of them ties, so all have to be tested; the tree must still be shallow and small. */
static void objects_at_one_point_keep_the_tree_shallow(void **state)
{
    (void)state;
    assert_cheap(at_one_point, 500, 1000, 500);
}

static void objects_on_one_line_stay_cheap(void **state)
{
    (void)state;
    assert_cheap(on_one_line, CROWD, 20, 3);
}

static void one_object_far_away_does_not_slow_the_rest(void **state)
{
    (void)state;
    assert_cheap(one_far_away, CROWD, 50, 6);
}

static void sizes_over_six_orders_of_magnitude_stay_cheap(void **state)
{
    (void)state;
    assert_cheap(of_every_size, CROWD, 150, 70);
}

static void spacing_that_grows_without_end_keeps_the_tree_shallow(void **state)
{
    (void)state;
    assert_cheap(ever_farther_apart, CROWD, 40, 6);
}

static void ten_times_the_objects_cost_about_twice_the_nodes(void **state)
{
    (void)state;
    for (arrival how = 0; how < ARRIVALS; how++) {
        uint64_t nodes[2];
        for (int i = 0; i < 2; i++) {
            static crowd cubes;
            gather(&cubes, scattered, i ? CROWD : CROWD / 10, how);
            nodes[i] = mean_work(&cubes).nodes_visited;
            octo_scene_destroy(cubes.scene);
        }
        assert_in_range(nodes[1], 1, nodes[0] * 22 / 10);
    }
}

static void index_stays_good_after_every_object_has_wandered(void **state)
{
    (void)state;
    for (arrival how = STATIC_AT_ONCE; how <= MOVING_AT_ONCE; how++) {
        static crowd cubes;
        gather(&cubes, scattered, CROWD / 4, how);
        const uint64_t fresh = mean_work(&cubes).nodes_visited;
        for (size_t i = 0; i < 3 * cubes.count; i++) {
            octo_object_desc desc = {0};
            scattered(&cubes.source, i, cubes.count, &desc);
            assert_ok(octo_object_set_position(cubes.scene, cubes.objects[i % cubes.count], desc.position));
            if (i % 20 == 0) {
                assert_ok(octo_scene_refresh(cubes.scene));
            }
        }
        assert_in_range(mean_work(&cubes).nodes_visited, 1, 2 * fresh);
        octo_scene_destroy(cubes.scene);
    }
}

/* Small steps wear a tree down in a way that jumps do not: each alone is too small to look like a reason to move. */
static void index_stays_good_while_objects_creep_across_the_scene(void **state)
{
    (void)state;
    enum { COUNT = CROWD / 2, STEPS = 40 };
    static crowd cubes;
    static float goals[COUNT][3];
    gather(&cubes, scattered, COUNT, MOVING_AT_ONCE);
    const uint64_t fresh = mean_work(&cubes).nodes_visited;
    for (size_t i = 0; i < COUNT; i++) {
        random_vector(&cubes.source, 0, 4 * cbrtf(COUNT), goals[i]);
    }
    for (int steps_left = STEPS; steps_left > 0; steps_left--) {
        for (size_t i = 0; i < COUNT; i++) {
            octo_transform now;
            assert_ok(octo_object_get_transform(cubes.scene, cubes.objects[i], &now));
            for (int axis = 0; axis < 3; axis++) {
                now.position[axis] += (goals[i][axis] - now.position[axis]) / (float)steps_left;
            }
            assert_ok(octo_object_set_position(cubes.scene, cubes.objects[i], now.position));
            assert_ok(i % 50 == 0 ? octo_scene_refresh(cubes.scene) : OCTO_OK);
        }
    }
    assert_in_range(mean_work(&cubes).nodes_visited, 1, fresh * 3 / 2);
    octo_scene_destroy(cubes.scene);
}

static void objects_that_jump_for_ever_never_cause_a_rebuild(void **state)
{
    (void)state;
    static crowd cubes;
    gather(&cubes, scattered, 60, STATIC_AT_ONCE);
    for (size_t i = 0; i < 40000; i++) {
        octo_object_desc desc = {0};
        scattered(&cubes.source, i, cubes.count, &desc);
        assert_ok(octo_object_set_position(cubes.scene, cubes.objects[i % cubes.count], desc.position));
        assert_ok(octo_scene_refresh(cubes.scene));
    }
    assert_int_equal(scene_stats(cubes.scene).static_builds, 1);
    assert_ok(octo_scene_visit_static_octree(cubes.scene, assert_shallow, NULL));
    octo_scene_destroy(cubes.scene);
}

/* Takes over the mesh, and checks the mean work of picks from the z axis's side. */
static void assert_mesh_is_cheap(octo_scene *scene, octo_mesh *mesh, uint64_t max_nodes, uint64_t max_triangles)
{
    const octo_object object = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    rng source = {1};
    octo_query_stats work = {0};
    for (int i = 0; i < RAYS; i++) {
        octo_ray ray = stage_ray(0, 0);
        ray.origin[0] = random_between(&source, -0.3f, 0.3f);
        ray.origin[1] = random_between(&source, -0.3f, 0.3f);
        assert_int_equal(pick_ray(scene, ray, OPTIONS(.stats = &work)).object, object);
        if (i == 0) {
            verified_pick(scene, &object, 1, &ray, NULL);
        }
    }
    assert_in_range(work.nodes_visited / RAYS, 1, max_nodes);
    assert_in_range(work.triangles_tested / RAYS, 1, max_triangles);
}

static void dense_mesh_hands_over_a_few_runs_of_triangles(void **state)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 200, .rings = 101}, &mesh));
    assert_in_range(mesh_info(mesh).memory, 1, 80 * mesh_info(mesh).primitive_count);
    assert_mesh_is_cheap(*state, mesh, 10, 24);
}

static void long_thin_triangles_stay_cheap(void **state)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_cylinder(&(octo_cylinder_desc){.height = 1000, .segments = 5000}, &mesh));
    assert_mesh_is_cheap(*state, mesh, 20, 60);
}

static void thousands_of_coincident_triangles_tie_to_the_first(void **state)
{
    static uint16_t indices[3 * 5000];
    for (size_t i = 0; i < COUNT_OF(indices); i++) {
        indices[i] = (uint16_t)(i % 3);
    }
    const octo_mesh_desc desc = {.positions = (float[]){-9, -9, 0, 9, -9, 0, 0, 9, 0},
                                 .vertex_count = 3,
                                 .indices16 = indices,
                                 .index_count = COUNT_OF(indices)};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    assert_mesh_is_cheap(*state, mesh, 700, 10000);
    assert_int_equal(pick_at(*state, 0, 0, NULL).triangle, 0);
}

static void moving_the_tip_of_a_deep_hierarchy_updates_one_object(void **state)
{
    octo_scene *scene = *state;
    octo_object_desc desc = {.mesh = new_cube_mesh(), .position = {2, 0, 0}, .is_pickable = true};
    for (int depth = 0; depth < CROWD; depth++) {
        desc.parent = new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    assert_ok(octo_scene_refresh(scene));
    const uint64_t updates = scene_stats(scene).index_updates;
    assert_ok(octo_object_set_position(scene, desc.parent, VEC3(0, 5, 0)));
    octo_query_stats work = {0};
    assert_hit(pick_at(scene, 2 * (CROWD - 1), 5, OPTIONS(.stats = &work)), desc.parent, 9.5);
    assert_int_equal(scene_stats(scene).index_updates, updates + 1);
    assert_in_range(work.nodes_visited, 1, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_at_one_point_keep_the_tree_shallow),
        cmocka_unit_test(objects_on_one_line_stay_cheap),
        cmocka_unit_test(one_object_far_away_does_not_slow_the_rest),
        cmocka_unit_test(sizes_over_six_orders_of_magnitude_stay_cheap),
        cmocka_unit_test(spacing_that_grows_without_end_keeps_the_tree_shallow),
        cmocka_unit_test(ten_times_the_objects_cost_about_twice_the_nodes),
        cmocka_unit_test(index_stays_good_after_every_object_has_wandered),
        cmocka_unit_test(index_stays_good_while_objects_creep_across_the_scene),
        cmocka_unit_test(objects_that_jump_for_ever_never_cause_a_rebuild),
        stage_test(dense_mesh_hands_over_a_few_runs_of_triangles),
        stage_test(long_thin_triangles_stay_cheap),
        stage_test(thousands_of_coincident_triangles_tie_to_the_first),
        stage_test(moving_the_tip_of_a_deep_hierarchy_updates_one_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
