/* A query costs what its layers and the objects' visibility admit. */
#include "support/picks.h"
#include "support/random.h"

enum { COUNT = 10000, ONE_IN = 100, RAYS = 200, OTHER_LAYER = 1 << 30 };

typedef enum exclusion { BY_HIDING, BY_LAYER, BY_ABSENCE } exclusion;

typedef struct outcome {
    octo_query_stats rays, snap, region;
    size_t hits, selected;
} outcome;

static void exclude(octo_scene *scene, octo_object object, exclusion how, bool is_excluded)
{
    if (how == BY_HIDING) {
        assert_ok(octo_object_set_visible(scene, object, !is_excluded));
    } else if (how == BY_LAYER) {
        assert_ok(octo_object_set_layers(scene, object, is_excluded ? OTHER_LAYER : 1));
    } else {
        assert_ok(octo_object_set_pickable(scene, object, !is_excluded));
    }
}

static outcome query(octo_scene *scene)
{
    outcome found = {0};
    rng source = {2};
    for (int i = 0; i < RAYS; i++) {
        float at[3];
        random_vector(&source, -3, 3, at);
        found.hits += pick_at(scene, at[0], at[1], OPTIONS(.layers = 1, .stats = &found.rays)).outcome == OCTO_HIT;
    }
    const octo_camera camera = stage_perspective();
    const octo_snap_query snap = {
        .camera = &camera, .x = 400, .y = 300, .options = OPTIONS(.layers = 1, .stats = &found.snap)};
    size_t count = 0;
    assert_ok(octo_snap(scene, &snap, &(octo_snap_point){0}, 1, &count));
    const octo_region region = {.camera = &camera,
                                .kind = OCTO_REGION_RECTANGLE,
                                .to = {800, 600},
                                .options = OPTIONS(.layers = 1, .stats = &found.region)};
    assert_ok(octo_select(scene, &region, NULL, 0, &found.selected));
    return found;
}

/* The crowd is indexed first, so the filters have to follow the edits. It may be one large group that has moved. */
static outcome query_few_among_many(exclusion how, bool is_group)
{
    static octo_object objects[COUNT];
    octo_scene *scene = new_scene(NULL);
    rng source = {1};
    const octo_object group = is_group ? new_object(scene, NULL) : OCTO_NONE;
    octo_object_desc desc = {
        .mesh = new_cube_mesh(), .parent = group, .scale = {0.3f, 0.3f, 0.3f}, .is_pickable = true};
    for (size_t i = 0; i < COUNT; i++) {
        random_vector(&source, -3, 3, desc.position);
        objects[i] = new_object(scene, &desc);
    }
    octo_mesh_release(desc.mesh);
    assert_ok(octo_scene_refresh(scene));
    assert_ok(is_group ? octo_object_set_position(scene, group, VEC3(0, 0, 1)) : OCTO_OK);
    assert_ok(octo_scene_refresh(scene));
    for (size_t i = 0; i < COUNT; i++) {
        exclude(scene, objects[i], how, i % ONE_IN != 0);
    }
    const outcome found = query(scene);
    for (size_t i = 0; i < COUNT; i++) {
        exclude(scene, objects[i], how, false);
    }
    assert_int_equal(query(scene).selected, COUNT);
    octo_scene_destroy(scene);
    return found;
}

static void assert_similar_work(const octo_query_stats *filtered, const octo_query_stats *alone)
{
    assert_in_range(filtered->objects_tested, 1, 2 * alone->objects_tested + 4);
    assert_in_range(filtered->nodes_visited, 1, 3 * alone->nodes_visited + 2 * COUNT / ONE_IN);
}

static void hidden_objects_and_other_layers_are_pruned_by_the_node(void **state)
{
    (void)state;
    for (int is_group = 0; is_group < 2; is_group++) {
        const outcome alone = query_few_among_many(BY_ABSENCE, is_group);
        assert_int_equal(alone.selected, COUNT / ONE_IN);
        for (exclusion how = BY_HIDING; how <= BY_LAYER; how++) {
            const outcome filtered = query_few_among_many(how, is_group);
            assert_int_equal(filtered.hits, alone.hits);
            assert_int_equal(filtered.selected, alone.selected);
            assert_similar_work(&filtered.rays, &alone.rays);
            assert_similar_work(&filtered.snap, &alone.snap);
            assert_similar_work(&filtered.region, &alone.region);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(hidden_objects_and_other_layers_are_pruned_by_the_node)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
