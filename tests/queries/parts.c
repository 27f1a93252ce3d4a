/* Parts of a mesh. An object that hides some must answer as one whose mesh was made without them. */
#include "support/counting_allocator.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRIMITIVES = 600, MOST_RESULTS = 24 };

static const float three_triangles[][3] = {{-1, -1, 0}, {1, -1, 0},   {0, 1, 0},   {-1, -1, -1}, {1, -1, -1},
                                           {0, 1, -1},  {-1, -1, -2}, {1, -1, -2}, {0, 1, -2}};

#define STARTS(...)                                                                                                    \
    .part_starts = (const uint32_t[]){__VA_ARGS__}, .part_count = COUNT_OF(((const uint32_t[]){__VA_ARGS__}))
#define LAYERS(...) (&(const octo_mesh_desc){three_triangles[0], 9, __VA_ARGS__})

static octo_mesh *mesh_from(const octo_mesh_desc *desc)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(desc, &mesh));
    return mesh;
}

static void bad_ranges_are_refused_by_their_cause(void **state)
{
    (void)state;
    octo_mesh *mesh = NULL;
    const octo_status statuses[][2] = {
        {octo_mesh_create(LAYERS(.part_count = 1), &mesh), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_create(LAYERS(STARTS(1, 2)), &mesh), OCTO_ERROR_NOT_ASCENDING},
        {octo_mesh_create(LAYERS(STARTS(0, 2, 1)), &mesh), OCTO_ERROR_NOT_ASCENDING},
        {octo_mesh_create(LAYERS(STARTS(0, 1, 1)), &mesh), OCTO_ERROR_NOT_ASCENDING},
        {octo_mesh_create(LAYERS(STARTS(0, 3)), &mesh), OCTO_ERROR_BAD_INDEX},
        {octo_mesh_create(LAYERS(STARTS(0, 1, 2, 3)), &mesh), OCTO_ERROR_BAD_COUNT},
        {octo_mesh_create(LAYERS(.shape = OCTO_SHAPE_BOUNDS, STARTS(0)), &mesh), OCTO_ERROR_UNSUPPORTED_OPTION},
    };
    assert_statuses(statuses);
    assert_null(mesh);
}

static void hits_name_the_part_that_can_be_read_back(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *mesh = mesh_from(LAYERS(STARTS(0, 1)));
    const octo_object object = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    uint32_t first = 0;
    uint32_t count = 0;
    assert_int_equal(mesh_info(mesh).part_count, 2);
    assert_ok(octo_mesh_get_part(mesh, 1, &first, &count));
    assert_true(first == 1 && count == 2);
    assert_status(octo_mesh_get_part(mesh, 2, &first, &count), OCTO_ERROR_BAD_INDEX);
    assert_status(octo_mesh_get_part(mesh, 0, NULL, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_int_equal(pick_at(scene, 0, 0, NULL).part, 0);
    assert_int_equal(pick_at(scene, 5, 0, NULL).part, OCTO_NO_INDEX);
    assert_int_equal(pick_at(scene, 0, 0, OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX)).part, OCTO_NO_INDEX);

    assert_status(octo_object_set_part_visible(scene, object, 2, false), OCTO_ERROR_BAD_INDEX);
    assert_false(octo_object_is_part_visible(scene, object, 2));
    assert_ok(octo_object_set_part_visible(scene, object, 0, false));
    assert_int_equal(pick_at(scene, 0, 0, OPTIONS(.include_hidden = true)).part, 1);
    assert_ok(octo_object_set_part_visible(scene, object, 1, false));
    assert_miss(pick_at(scene, 0, 0, OPTIONS(.precision = OCTO_PRECISION_WORLD_BOX)));

    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    assert_int_equal(pick_at(scene, 0, 0, NULL).part, OCTO_NO_INDEX);
    assert_status(octo_object_set_part_visible(scene, cube, 0, false), OCTO_ERROR_BAD_INDEX);
}

static void give_mesh(octo_scene *scene, octo_object object, octo_mesh *mesh)
{
    assert_ok(octo_object_set_mesh(scene, object, mesh));
    octo_mesh_release(mesh);
}

static void parts_stay_hidden_only_in_a_mesh_with_as_many(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *mesh = mesh_from(LAYERS(STARTS(0, 1)));
    const octo_object object = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    assert_ok(octo_object_set_part_visible(scene, object, 0, false));
    octo_mesh *refitted = NULL;
    assert_ok(octo_mesh_refit(mesh, three_triangles[0], 9, 0, &refitted));
    assert_int_equal(mesh_info(refitted).memory, mesh_info(mesh).memory);
    give_mesh(scene, object, refitted);
    assert_hit(pick_at(scene, 0, 0, NULL), object, 11);
    give_mesh(scene, object, mesh_from(LAYERS(STARTS(0, 2))));
    assert_hit(pick_at(scene, 0, 0, NULL), object, 12);
    assert_ok(octo_object_set_part_visible(scene, object, 1, false));
    assert_miss(pick_at(scene, 0, 0, OPTIONS(.precision = OCTO_PRECISION_WORLD_BOX)));
    give_mesh(scene, object, mesh_from(LAYERS(STARTS(0, 1, 2))));
    assert_hit(pick_at(scene, 0, 0, NULL), object, 10);
}

static void a_posed_mesh_names_and_hides_its_parts(void **state)
{
    octo_scene *scene = *state;
    const octo_skin_desc skin = {.morph_offsets = three_triangles[0], .morph_count = 1};
    const octo_object object =
        stage_object(scene, NULL, mesh_from(LAYERS(.skin = &skin, STARTS(0, 1, 2))), VEC3(0, 0, 0));
    assert_ok(octo_object_set_part_visible(scene, object, 0, false));
    assert_ok(octo_object_set_pose(scene, object, &(octo_pose){.morph_weights = &(float){1}, .morph_count = 1}));
    assert_hit(pick_at(scene, 0, 0, NULL), object, 12);
    assert_int_equal(pick_at(scene, 0, 0, NULL).part, 1);
    assert_ok(octo_object_set_part_visible(scene, object, 0, true));
    assert_ok(octo_object_set_part_visible(scene, object, 1, false));
    assert_int_equal(pick_at(scene, 0, -1.5f, NULL).part, 0);
    assert_ok(octo_object_set_pose(scene, object, NULL));
    assert_int_equal(count_hits(scene, stage_ray(0, 0), NULL), 2);
}

static void a_failed_allocation_changes_nothing(void **state)
{
    (void)state;
    bool has_failed = true;
    for (size_t fail_at = 1; has_failed; fail_at++) {
        allocation_counts counts = {0};
        const octo_allocator allocator = counting_allocator(&counts);
        octo_scene *scene = new_scene(&(octo_scene_desc){.allocator = &allocator});
        const octo_object object = stage_object(scene, NULL, mesh_from(LAYERS(STARTS(0, 1))), VEC3(0, 0, 0));
        assert_ok(octo_scene_refresh(scene));
        const size_t before = counts.live_bytes;
        counts.fail_at = counts.requests + fail_at;
        const octo_status hiding = octo_object_set_part_visible(scene, object, 0, false);
        assert_status(hiding, counts.refused > 0 ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_OK);
        octo_mesh *mesh = NULL;
        const octo_status making = octo_mesh_create(LAYERS(.allocator = &allocator, STARTS(0, 2)), &mesh);
        assert_status(making, counts.refused > 0 && hiding == OCTO_OK ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_OK);
        octo_mesh_release(mesh);
        has_failed = counts.refused > 0;
        counts.fail_at = 0;
        assert_int_equal(pick_at(scene, 0, 0, NULL).part, hiding == OCTO_OK ? 1 : 0);
        assert_ok(octo_object_set_part_visible(scene, object, 0, true));
        assert_int_equal(counts.live_bytes, before);
        assert_ok(octo_object_set_part_visible(scene, object, 1, false));
        octo_scene_destroy(scene);
        assert_int_equal(counts.live_bytes, 0);
    }
}

/* A grid of 500 by 400 small triangles that fills the orthographic view. */
static octo_mesh *new_field(void)
{
    enum { COLUMNS = 500, COUNT = 200000 };
    float(*corners)[3] = test_calloc((size_t)3 * COUNT, sizeof *corners);
    for (size_t i = 0; i < (size_t)3 * COUNT; i++) {
        const size_t column = i / 3 % COLUMNS + (i % 3 == 1);
        const size_t row = i / 3 / COLUMNS + (i % 3 == 2);
        corners[i][0] = (float)column / 80 - 3;
        corners[i][1] = (float)row / 80 - 2.5f;
    }
    octo_mesh *mesh = new_mesh(OCTO_SHAPE_TRIANGLES, corners[0], (size_t)3 * COUNT);
    test_free(corners);
    return mesh;
}

static void a_part_costs_at_most_eight_bytes(void **state)
{
    (void)state;
    octo_mesh *field = new_field();
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        const octo_mesh_info info = mesh_info(field);
        octo_mesh *whole = mesh_from(&(octo_mesh_desc){info.positions, info.vertex_count, .storage = storage});
        octo_mesh *split = stage_split_mesh(field, 1, storage);
        assert_int_equal(mesh_info(split).part_count, 200000);
        assert_in_range(mesh_info(split).memory - mesh_info(whole).memory, 1, 8 * 200000);
        octo_mesh_release(whole);
        octo_mesh_release(split);
    }
    octo_mesh_release(field);
}

static void a_search_of_a_mostly_hidden_mesh_costs_what_is_visible(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *field = new_field();
    const octo_object object = stage_object(scene, NULL, stage_split_mesh(field, 1, OCTO_STORAGE_FAST), VEC3(0, 0, 0));
    octo_mesh_release(field);
    for (uint32_t part = 10; part < 200000; part++) {
        assert_ok(octo_object_set_part_visible(scene, object, part, false));
    }
    octo_query_stats stats = {0};
    const octo_camera camera = stage_orthographic();
    const octo_pick_options options = {.stats = &stats, .radius = 1000};
    octo_snap_point point;
    size_t count = 0;
    assert_ok(
        octo_snap(scene, &(octo_snap_query){&camera, .x = 700, .y = 100, .options = &options}, &point, 1, &count));
    assert_true(count == 1 && point.part == 9);
    assert_int_equal(pick_pixel(scene, camera, 700, 100, &options).part, 9);
    const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {200, 0}, {800, 600}, .options = &options};
    assert_ok(octo_select(scene, &region, NULL, 0, &count));
    assert_int_equal(count, 0);
    assert_in_range(stats.triangles_tested, 1, 10000);
}

static void a_cap_names_its_part_and_a_hidden_part_has_none(void **state)
{
    octo_scene *scene = *state;
    octo_mesh *cube = new_cube_mesh();
    float corners[2][12][3][3];
    for (uint32_t i = 0; i < 24; i++) {
        octo_primitive triangle;
        assert_ok(octo_mesh_get_primitive(cube, i % 12, &triangle));
        for (size_t j = 0; j < 9; j++) {
            corners[i / 12][i % 12][j / 3][j % 3] =
                triangle.positions[j / 3][j % 3] + (i >= 12 && j % 3 == 0 ? 2.f : 0);
        }
    }
    octo_mesh_release(cube);
    const octo_object pair =
        stage_object(scene, NULL, mesh_from(&(octo_mesh_desc){corners[0][0][0], 72, STARTS(0, 12)}), VEC3(0, 0, 0));
    const octo_pick_options options = {
        .section_planes = &(octo_plane){.normal = {0, 0, 1}}, .section_plane_count = 1, .section_caps = true};
    const octo_hit cap = pick_at(scene, 2.1f, 0.2f, &options);
    assert_true(cap.is_cap && cap.part == 1);
    assert_ok(octo_object_set_part_visible(scene, pair, 1, false));
    assert_miss(pick_at(scene, 2.1f, 0.2f, &options));
    assert_true(pick_at(scene, 0.1f, 0.2f, &options).is_cap);
}

/* Two scenes. In the first an object hides parts; in the second its mesh has the same vertices, and lacks those parts.
 */
typedef struct twins {
    rng random;
    octo_scene *scenes[2];
    octo_object objects[2];
    octo_object rings[2]; /* behind them */
    float positions[3 * MOST_PRIMITIVES][3];
    uint32_t indices[3 * MOST_PRIMITIVES];
    uint32_t original[MOST_PRIMITIVES]; /* for each primitive that is left: its number in the whole mesh */
    uint32_t part_of[MOST_PRIMITIVES];
    bool is_hidden[MOST_PRIMITIVES];
    unsigned corners;
    float margin;
    octo_camera camera;
} twins;

/* A sphere's triangles, or their first sides or corners. Returns how many. */
static uint32_t place_primitives(twins *t)
{
    octo_mesh *sphere = NULL;
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 2, .segments = 20, .rings = 15}, &sphere));
    const uint32_t count = (uint32_t)mesh_info(sphere).primitive_count;
    assert_true(count <= MOST_PRIMITIVES);
    for (uint32_t i = 0; i < count; i++) {
        octo_primitive triangle;
        assert_ok(octo_mesh_get_primitive(sphere, i, &triangle));
        memcpy(t->positions[(size_t)i * t->corners], triangle.positions, t->corners * sizeof(float[3]));
    }
    octo_mesh_release(sphere);
    return count;
}

static void make_twins(uint64_t seed, twins *t)
{
    static const octo_shape shapes[] = {OCTO_SHAPE_POINTS, OCTO_SHAPE_LINES, OCTO_SHAPE_TRIANGLES};
    static const float hidden_shares[] = {0.1f, 0.5f, 0.97f};
    *t = (twins){{seed}, .corners = seed % 2 ? 3 : 1 + (unsigned)(seed / 2 % 2)};
    const uint32_t count = place_primitives(t);
    const float hidden_share = hidden_shares[random_below(&t->random, 3)];
    const float start_chance = random_chance(&t->random, 0.5f) ? 0.5f : 0.03f;
    uint32_t starts[MOST_PRIMITIVES];
    uint32_t part_count = 0;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || random_chance(&t->random, start_chance)) {
            t->is_hidden[part_count] = random_chance(&t->random, hidden_share) && (left > 0 || i < count / 2);
            starts[part_count++] = i;
        }
        t->part_of[i] = part_count - 1;
        for (uint32_t corner = 0; corner < t->corners && !t->is_hidden[part_count - 1]; corner++) {
            t->indices[left * t->corners + corner] = i * t->corners + corner;
        }
        t->original[left] = i;
        left += !t->is_hidden[part_count - 1];
    }
    octo_mesh_desc descs[2] = {{t->positions[0], (size_t)count * t->corners, .shape = shapes[t->corners - 1],
                                .storage = (octo_storage)random_below(&t->random, 3)}};
    descs[1] = descs[0];
    descs[0].part_starts = starts;
    descs[0].part_count = part_count;
    descs[1].indices = t->indices;
    descs[1].index_count = (size_t)left * t->corners;
    float rotation[4];
    random_rotation(&t->random, rotation);
    const float drawn_size = random_chance(&t->random, 0.5f) && t->corners < 3 ? 20 : 0;
    t->margin = random_chance(&t->random, 0.3f) ? 15 : 0;
    for (size_t i = 0; i < 2; i++) {
        octo_scene *scene = t->scenes[i] = new_scene(NULL);
        t->objects[i] = stage_object(scene, NULL, mesh_from(&descs[i]), VEC3(0, 0, 0));
        assert_ok(octo_object_set_rotation(scene, t->objects[i], rotation));
        assert_ok(octo_object_set_drawn_size(scene, t->objects[i], drawn_size));
        assert_ok(octo_object_set_pick_margin(scene, t->objects[i], t->margin));
        octo_mesh *behind = NULL;
        assert_ok(octo_mesh_create_torus(NULL, &behind));
        t->rings[i] = stage_object(scene, NULL, behind, VEC3(0.3f, 0, -3));
    }
    for (uint32_t part = 0; part < part_count; part++) {
        assert_ok(octo_object_set_part_visible(t->scenes[0], t->objects[0], part, !t->is_hidden[part]));
    }
    t->camera = random_chance(&t->random, 0.5f) ? stage_perspective() : stage_orthographic();
}

/* From the second scene to the first. */
static octo_object twin_of(const twins *t, octo_object object)
{
    if (object == OCTO_NONE) {
        return OCTO_NONE;
    }
    return object == t->objects[1] ? t->objects[0] : t->rings[0];
}

static void assert_twin_hits(const twins *t, const octo_hit *hit, octo_hit expected)
{
    if (expected.object == t->objects[1] && expected.is_cap) {
        assert_false(t->is_hidden[hit->part % MOST_PRIMITIVES]);
        expected.part = hit->part;
    } else if (expected.object == t->objects[1]) {
        expected.triangle = t->original[expected.triangle];
        expected.part = t->part_of[expected.triangle];
    }
    expected.object = twin_of(t, expected.object);
    assert_true(same_hit(hit, &expected));
}

static void compare_picks(const twins *t, const float pixel[2], const octo_pick_options *options)
{
    const octo_hit hit = pick_pixel(t->scenes[0], t->camera, pixel[0], pixel[1], options);
    assert_twin_hits(t, &hit, pick_pixel(t->scenes[1], t->camera, pixel[0], pixel[1], options));
    octo_hit hits[2][MOST_RESULTS];
    size_t counts[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(octo_pick_all_screen(t->scenes[i], &t->camera, pixel[0], pixel[1], options, hits[i], MOST_RESULTS,
                                       &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_twin_hits(t, &hits[0][i], hits[1][i]);
    }
}

static void compare_rays(const twins *t, const octo_ray *ray)
{
    const octo_object both[] = {t->objects[0], t->rings[0]};
    /* The oracle knows no margins. */
    const octo_hit hit =
        t->margin > 0 ? pick_ray(t->scenes[0], *ray, NULL) : verified_pick(t->scenes[0], both, 2, ray, NULL);
    octo_hit batched;
    assert_ok(octo_pick_batch(t->scenes[0], ray, 1, NULL, &batched));
    assert_true(same_hit(&hit, &batched));
    assert_twin_hits(t, &hit, pick_ray(t->scenes[1], *ray, NULL));
}

static void compare_snaps(const twins *t, const octo_snap_query *query)
{
    octo_snap_point points[2][MOST_RESULTS];
    size_t counts[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(octo_snap(t->scenes[i], query, points[i], MOST_RESULTS, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        const octo_snap_point *point = &points[0][i];
        assert_true(point->object == twin_of(t, points[1][i].object) && point->vertex == points[1][i].vertex &&
                    point->edge_end == points[1][i].edge_end);
        assert_int_equal(point->part,
                         point->object == t->objects[0] ? t->part_of[point->vertex / t->corners] : OCTO_NO_INDEX);
    }
}

static void compare_regions(const twins *t, const octo_region *region)
{
    size_t counts[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(octo_select(t->scenes[i], region, NULL, 0, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
}

static void hiding_parts_equals_removing_them(uint64_t seed)
{
    twins *t = malloc(sizeof *t);
    assert_non_null(t);
    make_twins(seed, t);
    rng *random = &t->random;
    const float spread = t->camera.projection[15] == 0 ? 80 : 240;
    for (int round = 0; round < 30; round++) {
        const float pixel[2] = {400 + random_between(random, -spread, spread),
                                300 + random_between(random, -spread, spread)};
        octo_plane plane = {0};
        random_direction(random, plane.normal);
        const octo_pick_options options = {.section_planes = &plane,
                                           .section_plane_count = random_chance(random, 0.3f),
                                           .section_caps = random_chance(random, 0.5f),
                                           .radius = random_chance(random, 0.3f) ? 200 : 0};
        compare_picks(t, pixel, &options);
        const octo_ray ray = stage_ray(random_between(random, -2, 2), random_between(random, -2, 2));
        compare_rays(t, &ray);
        compare_snaps(t, &(octo_snap_query){&t->camera, .x = pixel[0], .y = pixel[1],
                                            .feature = (octo_snap_feature)random_below(random, 2),
                                            .unoccluded_only = random_chance(random, 0.7f), .options = &options});
        const float half = random_between(random, 0, 2 * spread);
        compare_regions(t, &(octo_region){&t->camera,
                                          OCTO_REGION_RECTANGLE,
                                          {pixel[0] - half, pixel[1] - half},
                                          {pixel[0] + half, pixel[1] + half},
                                          .mode = (octo_region_mode)random_below(random, 2),
                                          .options = &options});
    }
    octo_scene_destroy(t->scenes[0]);
    octo_scene_destroy(t->scenes[1]);
    free(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_ranges_are_refused_by_their_cause),
        stage_test(hits_name_the_part_that_can_be_read_back),
        stage_test(parts_stay_hidden_only_in_a_mesh_with_as_many),
        stage_test(a_posed_mesh_names_and_hides_its_parts),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
        cmocka_unit_test(a_part_costs_at_most_eight_bytes),
        stage_test(a_search_of_a_mostly_hidden_mesh_costs_what_is_visible),
        stage_test(a_cap_names_its_part_and_a_hidden_part_has_none),
        seeded_test(hiding_parts_equals_removing_them, 60),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
