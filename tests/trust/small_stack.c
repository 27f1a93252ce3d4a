/* No recursion follows the user's data: these run on a stack that has two bytes for each level of the hierarchy. */
#include "support/picks.h"

#include <pthread.h>
#include <stdlib.h>

/* A sanitizer pads every frame, so it gets twice as much. */
#ifdef HAS_SANITIZER
enum { STACK_SIZE = 256 << 10 };
#else
enum { STACK_SIZE = 128 << 10 };
#endif

enum { LINKS = OCTO_MAX_DEPTH + 1 };

typedef struct chain {
    octo_scene *scene;
    octo_object root, leaf;
} chain;

/* The leaf is a cube at the origin, as deep as an object can be. */
static chain new_chain(void)
{
    chain made = {.scene = new_scene(NULL)};
    made.root = new_object(made.scene, NULL);
    octo_object last = made.root;
    for (int depth = 1; depth < OCTO_MAX_DEPTH; depth++) {
        last = new_object(made.scene, &(octo_object_desc){.parent = last});
    }
    made.leaf = stage_cube(made.scene, "Leaf", 0, 0, 0);
    assert_ok(octo_object_set_parent(made.scene, made.leaf, last));
    return made;
}

static void the_deepest_hierarchy_can_be_changed_and_picked(void **state)
{
    (void)state;
    const chain deep = new_chain();
    const octo_object spare = new_object(deep.scene, NULL);
    assert_status(octo_object_create(deep.scene, &(octo_object_desc){.parent = deep.leaf}, NULL),
                  OCTO_ERROR_HIERARCHY_TOO_DEEP);
    assert_status(octo_object_set_parent(deep.scene, deep.root, spare), OCTO_ERROR_HIERARCHY_TOO_DEEP);
    assert_status(octo_object_set_parent(deep.scene, deep.root, deep.leaf), OCTO_ERROR_PARENT_CYCLE);

    assert_ok(octo_object_set_position(deep.scene, deep.root, VEC3(0, 0, 1)));
    assert_ok(octo_object_set_effect_scale(deep.scene, deep.root, VEC3(2, 2, 2)));
    assert_hit(pick_at(deep.scene, 0, 0, NULL), deep.leaf, 8);
    assert_hit(pick_at(deep.scene, 0, 0, OPTIONS(.root = deep.root, .at_rest = true)), deep.leaf, 8.5);
    assert_miss(pick_at(deep.scene, 0, 0, OPTIONS(.exclude = deep.root)));
    octo_box bounds;
    assert_ok(octo_object_get_world_bounds(deep.scene, deep.root, &bounds));
    assert_vec3_near(bounds.max, VEC3(1, 1, 2), 1e-5);

    const octo_camera camera = stage_perspective();
    octo_snap_point corner;
    size_t count = 0;
    assert_ok(octo_select(deep.scene, &(octo_region){&camera, .options = OPTIONS(.root = deep.root)}, NULL, 0, &count));
    assert_int_equal(count, 1);
    /* This is the deepest that a query goes: vertices, then pixels, then near misses, and then their occluders. */
    octo_mesh *ball = NULL;
    assert_ok(octo_mesh_create_collider(&(octo_collider_desc){.shape = OCTO_SHAPE_SPHERE}, &ball));
    const octo_object others[] = {stage_object(deep.scene, NULL, ball, VEC3(0, 0, 5)),
                                  stage_shape(deep.scene, OCTO_SHAPE_LINES, -1, 0, 4, 1, 0, 4)};
    assert_ok(octo_object_set_drawn_size(deep.scene, others[1], 1));
    const octo_region seen = {&camera, OCTO_REGION_RECTANGLE, {360, 299}, {375, 301}, .visible_only = true};
    assert_ok(octo_select_elements(deep.scene, &seen, OCTO_ELEMENT_VERTEX, NULL, 0, &count));
    assert_int_equal(count, 1);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_ok(octo_object_destroy(deep.scene, others[i]));
    }
    assert_ok(octo_snap(deep.scene, &(octo_snap_query){&camera, .unoccluded_only = true}, &corner, 1, &count));
    assert_int_equal(count, 1);

    assert_ok(octo_object_set_hierarchy_pickable(deep.scene, deep.root, false));
    assert_miss(pick_at(deep.scene, 0, 0, NULL));
    assert_ok(octo_object_set_visible(deep.scene, deep.root, false));
    assert_false(octo_object_is_visible(deep.scene, deep.leaf));
    assert_ok(octo_object_destroy(deep.scene, deep.root));
    assert_int_equal(scene_stats(deep.scene).objects, 1);
    octo_scene_destroy(deep.scene);
}

static void the_deepest_hierarchy_can_be_hovered_dragged_and_destroyed_under_the_pointer(void **state)
{
    (void)state;
    const chain deep = new_chain();
    const octo_camera camera = stage_orthographic();
    octo_driver mouse = {.steps = 2, .frame_seconds = 1};
    assert_ok(octo_manager_create(deep.scene, NULL, &mouse.manager));
    assert_ok(octo_manager_set_camera(mouse.manager, &camera));
    assert_ok(octo_hover_attach(mouse.manager, deep.root, NULL));
    assert_ok(octo_draggable_attach(mouse.manager, deep.root, NULL));

    assert_ok(octo_driver_hover_object(&mouse, deep.root));
    assert_ok(octo_driver_wait(&mouse, 2));
    float glow[3];
    assert_ok(octo_hover_get_glow(mouse.manager, deep.leaf, glow));
    assert_near(glow[2], 2, 1e-5);
    assert_ok(octo_driver_drag(&mouse, 400, 300, 600, 300));
    assert_hit(pick_at(deep.scene, 2, 0, NULL), deep.leaf, 9.25);

    assert_ok(octo_driver_down(&mouse, 600, 300));
    assert_ok(octo_object_destroy(deep.scene, deep.root));
    assert_ok(octo_driver_wait(&mouse, 0));
    assert_true(octo_manager_is_idle(mouse.manager));
    octo_manager_destroy(mouse.manager);
    octo_scene_destroy(deep.scene);
}

typedef struct dominoes {
    octo_scene *scene;
    octo_object objects[LINKS];
    size_t fallen;
} dominoes;

static void topple_the_next(octo_object object, void *user_data, void *context)
{
    (void)user_data;
    dominoes *row = context;
    assert_int_equal(object, row->objects[row->fallen]);
    if (++row->fallen < LINKS) {
        assert_ok(octo_object_destroy(row->scene, row->objects[row->fallen]));
    }
}

static void a_hook_that_destroys_the_next_object_does_not_nest(void **state)
{
    (void)state;
    dominoes *row = test_calloc(1, sizeof *row);
    row->scene = new_scene(&(octo_scene_desc){.on_object_destroyed = topple_the_next, .context = row});
    for (size_t i = 0; i < LINKS; i++) {
        row->objects[i] = new_object(row->scene, NULL);
    }
    assert_ok(octo_object_destroy(row->scene, row->objects[0]));
    assert_int_equal(row->fallen, LINKS);
    octo_scene_destroy(row->scene);
    test_free(row);
}

/* Each halving of the distance would be one more level of a tree that split space in the middle. */
static void objects_and_triangles_that_crowd_towards_a_point_are_indexed(void **state)
{
    (void)state;
    enum { COUNT = 4000 };
    float(*triangles)[3][3] = test_calloc(COUNT, sizeof *triangles);
    octo_scene *scene = new_scene(NULL);
    octo_mesh *cube = new_cube_mesh();
    for (int i = 0; i < COUNT; i++) {
        const float x = ldexpf(1, 50 - i % 170);
        triangles[i][0][0] = triangles[i][1][0] = triangles[i][2][0] = -x;
        triangles[i][1][1] = triangles[i][2][2] = x;
        (void)new_object(scene, &(octo_object_desc){cube, .position = {x}, .scale = {x / 4, x / 4, x / 4},
                                                    .is_pickable = true, .is_static = true});
    }
    const octo_object mesh = new_shape(scene, OCTO_SHAPE_TRIANGLES, triangles[0][0], 3 * (size_t)COUNT);
    assert_near(pick_at(scene, 1, 0, NULL).distance, 9.875, 1e-5);
    assert_hit(pick_ray(scene, RAY({-3, 0.5f, 0.5f}, {1, 0, 0}), NULL), mesh, 1);
    octo_mesh_release(cube);
    octo_scene_destroy(scene);
    test_free(triangles);
}

static void a_batch_interleaves_its_rays_among_many_objects(void **state)
{
    (void)state;
    enum { SIDE = 256, RAYS = 32 };
    octo_scene *scene = new_scene(NULL);
    octo_mesh *cube = new_cube_mesh();
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            (void)new_object(scene, &(octo_object_desc){cube, .position = {(float)x, (float)y}, .is_pickable = true});
        }
    }
    static octo_ray rays[RAYS];
    octo_hit *hits = test_calloc(RAYS, sizeof *hits);
    for (int i = 0; i < RAYS; i++) {
        rays[i] = stage_ray((float)(7 * i), (float)i);
    }
    assert_ok(octo_pick_batch(scene, rays, RAYS, NULL, hits));
    for (int i = 0; i < RAYS; i++) {
        assert_near(hits[i].distance, 9.5, 1e-5);
    }
    test_free(hits);
    octo_mesh_release(cube);
    octo_scene_destroy(scene);
}

static void *run_all(void *failures)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_deepest_hierarchy_can_be_changed_and_picked),
        cmocka_unit_test(the_deepest_hierarchy_can_be_hovered_dragged_and_destroyed_under_the_pointer),
        cmocka_unit_test(a_hook_that_destroys_the_next_object_does_not_nest),
        cmocka_unit_test(objects_and_triangles_that_crowd_towards_a_point_are_indexed),
        cmocka_unit_test(a_batch_interleaves_its_rays_among_many_objects),
    };
    *(int *)failures = cmocka_run_group_tests(tests, NULL, NULL);
    return NULL;
}

int main(void)
{
    int failures = 0;
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0 || pthread_attr_setstacksize(&attributes, STACK_SIZE) != 0 ||
        pthread_create(&thread, &attributes, run_all, &failures) != 0 || pthread_join(thread, NULL) != 0) {
        print_error("no thread with a small stack could be started\n");
        return EXIT_FAILURE;
    }
    return failures;
}
