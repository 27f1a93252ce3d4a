/* Long lassos and long lists of results: the answers, and the work that statistics do not count. */
#include "base/top_k.h"
#include "broadphase/best_first.h"
#include "support/picks.h"
#include "support/random.h"

typedef struct entry {
    uint64_t key, number;
    uint64_t spare[2];
} entry;

typedef struct counter {
    size_t *calls;
} counter;

static bool entry_precedes(const void *first, const void *second, const void *user)
{
    const entry *a = first;
    const entry *b = second;
    ++*((const counter *)user)->calls;
    /* Several keys tie, so that a lower number moves an entry in the order. */
    return a->key / 4 != b->key / 4 ? a->key < b->key : a->number < b->number;
}

static bool has_same_key(const void *a, const void *b, const void *user)
{
    ++*((const counter *)user)->calls;
    return ((const entry *)a)->key == ((const entry *)b)->key;
}

static uint64_t hash_key(const void *item, const void *user)
{
    ++*((const counter *)user)->calls;
    return random_bits(&(rng){((const entry *)item)->key});
}

/* Every key comes three times, in ascending, descending or scattered order. Its lowest number is the key itself. */
static void a_list_keeps_the_best_of_each_duplicate_in_near_linear_work(uint64_t seed)
{
    enum { KEYS = 20011 };
    static const size_t capacities[] = {1, 2, 7, 10000, KEYS - 1, KEYS, 1000000};
    static const uint64_t strides[] = {1, KEYS - 1, 7919};
    static const octo_top_k_ops ops = {sizeof(entry), entry_precedes, has_same_key, hash_key};
    const size_t capacity = capacities[seed % COUNT_OF(capacities)];
    const size_t expected = capacity < KEYS ? capacity : KEYS;
    entry *entries = test_malloc(expected * sizeof *entries);
    size_t calls = 0;
    const counter count = {&calls};
    octo_top_k list = octo_top_k_make(&ops, &count, entries, capacity);
    for (uint64_t i = 0; i < 3 * (uint64_t)KEYS; i++) {
        const uint64_t key = i * strides[seed % COUNT_OF(strides)] % KEYS;
        const entry item = {.key = key, .number = key + (i / KEYS + key) % 3 * KEYS};
        if (!octo_top_k_merge(&list, &item)) {
            octo_top_k_push(&list, &item);
        }
    }
    octo_top_k_sort(&list);
    assert_int_equal(list.count, expected);
    for (size_t i = 0; i < expected; i++) {
        assert_true(entries[i].key == i && entries[i].number == i && (entries[i].spare[0] | entries[i].spare[1]) == 0);
    }
    assert_in_range(calls, KEYS, 80 * KEYS);
    test_free(entries);
}

/* The triangles share no vertex numbers, so each inner vertex comes six times and each inner edge twice. */
static void a_large_snap_lists_each_vertex_and_edge_once(void **state)
{
    enum { CELLS = 100, VERTICES = 6 * CELLS * CELLS, CAPACITY = 40000 };
    static const size_t offsets[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    float(*positions)[3] = test_calloc(VERTICES, sizeof *positions);
    for (size_t i = 0; i < VERTICES; i++) {
        const size_t at[2] = {i / 6 % CELLS + offsets[i % 6][0], i / 6 / CELLS + offsets[i % 6][1]};
        positions[i][0] = (float)at[0] / 32 - 1.5f;
        positions[i][1] = (float)at[1] / 32 - 1.5f;
    }
    new_shape(*state, OCTO_SHAPE_TRIANGLES, positions[0], VERTICES);
    const octo_camera camera = stage_orthographic();
    octo_snap_point *all = test_malloc(CAPACITY * sizeof *all);
    octo_snap_point *first = test_malloc(CAPACITY * sizeof *first);
    for (int edges = 0; edges < 2; edges++) {
        const octo_snap_query query = {&camera, .x = 400, .y = 300, (octo_snap_feature)edges};
        size_t count = 0;
        assert_ok(octo_snap(*state, &query, all, CAPACITY, &count));
        assert_int_equal(count, edges ? 3 * CELLS * CELLS + 2 * CELLS : (CELLS + 1) * (CELLS + 1));
        assert_ok(octo_snap(*state, &query, first, 10000, &count));
        assert_int_equal(count, 10000);
        for (size_t i = 0; i < count; i++) {
            assert_true(first[i].vertex == all[i].vertex && first[i].edge_end == all[i].edge_end);
            assert_true(i == 0 || first[i - 1].pixel_distance <= first[i].pixel_distance);
            assert_memory_equal(first[i].reserved, (octo_snap_point){0}.reserved, sizeof first[i].reserved);
        }
    }
    test_free(all);
    test_free(first);
    test_free(positions);
}

static void a_ray_through_the_diagonals_of_many_quads_crosses_each_once(void **state)
{
    enum { QUADS = 5000, CAPACITY = 2 * QUADS };
    static const float corners[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float(*positions)[3] = test_calloc(6 * (size_t)QUADS, sizeof *positions);
    for (size_t i = 0; i < 6 * (size_t)QUADS; i++) {
        const size_t quad = i / 6;
        memcpy(positions[i], corners[i % 6], sizeof corners[0]);
        positions[i][2] = -(float)quad;
    }
    new_shape(*state, OCTO_SHAPE_TRIANGLES, positions[0], 6 * (size_t)QUADS);
    octo_hit *hits = test_malloc(CAPACITY * sizeof *hits);
    const octo_ray ray = stage_ray(0.25f, 0.25f);
    size_t count = 0;
    assert_ok(octo_pick_all(*state, &ray, NULL, hits, CAPACITY, &count));
    assert_int_equal(count, QUADS);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(hits[i].triangle, 2 * i);
        assert_memory_equal(hits[i].reserved, octo_miss().reserved, sizeof hits[i].reserved);
    }
    test_free(hits);
    test_free(positions);
}

/* A wiggly curve that crosses itself, in the window. */
static float *new_lasso(size_t count)
{
    float *points = test_calloc(2 * count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const double angle = 6.283185307 * (double)i / (double)count;
        const double wiggle = 1 + 0.1 * sin(37 * angle);
        points[2 * i] = (float)(400 + 250 * wiggle * cos(3 * angle));
        points[2 * i + 1] = (float)(300 + 250 * wiggle * sin(2 * angle));
    }
    return points;
}

static bool lasso_contains(const float *points, size_t count, double x, double y)
{
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        const float *a = &points[2 * i];
        const float *b = &points[2 * ((i + 1) % count)];
        is_inside ^= (a[0] > x) != (b[0] > x) && y < a[1] + (x - a[0]) * ((double)b[1] - a[1]) / ((double)b[0] - a[0]);
    }
    return is_inside;
}

static void a_long_lasso_selects_by_the_even_odd_rule(uint64_t seed)
{
    static const size_t counts[] = {5, 17, 2000, 2049, 40001, OCTO_MAX_LASSO_POINTS};
    static octo_object found[600];
    const size_t count = counts[seed % COUNT_OF(counts)];
    float *lasso = new_lasso(count);
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object inside[COUNT_OF(found)];
    size_t inside_count = 0;
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        const float at[3] = {random_between(&source, -3, 3), random_between(&source, -2.9f, 2.9f), 0};
        inside[inside_count] = new_shape(scene, OCTO_SHAPE_POINTS, at, 1);
        inside_count += lasso_contains(lasso, count, 400 + 100.0 * at[0], 300 - 100.0 * at[1]);
    }
    const octo_camera camera = stage_orthographic();
    size_t found_count = 0;
    assert_ok(octo_select(scene, &(octo_region){&camera, OCTO_REGION_LASSO, .lasso = lasso, .lasso_count = count},
                          found, COUNT_OF(found), &found_count));
    assert_true(found_count == inside_count && found_count > 50);
    for (size_t i = 0; i < found_count; i++) {
        assert_true(is_among(found[i], inside, inside_count));
    }
    octo_scene_destroy(scene);
    test_free(lasso);
}

static float take_whole(const octo_box *box, const void *user)
{
    (void)box;
    ++*((const counter *)user)->calls;
    return OCTO_SCORE_WHOLE;
}

static void nothing_below_a_box_that_is_taken_whole_is_scored(void **state)
{
    (void)state;
    octo_node nodes[2] = {{.count = 1, .children = {1}}, {.count = 2, .children = {OCTO_LEAF_BIT, OCTO_LEAF_BIT | 1}}};
    size_t calls = 0;
    const counter count = {&calls};
    uint64_t visited = 0;
    octo_best_first traversal;
    octo_best_first_begin(&traversal, nodes, octo_get_stored_node, take_whole, &count, &visited);
    size_t leaves = 0;
    for (uint32_t item = 0; octo_best_first_next(&traversal, 0, &item); leaves++) {
        assert_true(traversal.score == OCTO_SCORE_WHOLE);
    }
    assert_true(leaves == 2 && calls == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(a_list_keeps_the_best_of_each_duplicate_in_near_linear_work, 21),
        stage_test(a_large_snap_lists_each_vertex_and_edge_once),
        stage_test(a_ray_through_the_diagonals_of_many_quads_crosses_each_once),
        seeded_test(a_long_lasso_selects_by_the_even_odd_rule, 6),
        cmocka_unit_test(nothing_below_a_box_that_is_taken_whole_is_scored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
