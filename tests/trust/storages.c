/* The three storages of a mesh: the same results, and what each promises about arrays, threads and memory. */
#include "broadphase/quantised_kernel.h"
#include "broadphase/quantised_node.h"
#include "shape/vertex_kernel.h"
#include "support/counting_allocator.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"
#include "trust/invariants.h"
#include "trust/require.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef enum layout { ORDERED, SHUFFLED, PARTLY_SHUFFLED, OUTLIER, COINCIDENT, NESTED, LAYOUT_COUNT } layout;

/* A wavy sheet of `side` by `side` cells, within 1 of the origin. Free it with free_sheet. */
typedef struct sheet {
    float (*positions)[3];
    uint32_t (*triangles)[3];
    octo_mesh_desc desc;
} sheet;

static void shuffle(uint32_t (*triangles)[3], size_t count)
{
    rng source = {count};
    for (size_t i = count; i > 1; i--) {
        uint32_t kept[3];
        uint32_t *other = triangles[random_below(&source, i)];
        memcpy(kept, other, sizeof kept);
        memmove(other, triangles[i - 1], sizeof kept);
        memcpy(triangles[i - 1], kept, sizeof kept);
    }
}

static sheet new_sheet(uint32_t side, layout kind)
{
    const uint32_t row = side + 1;
    const size_t count = 2 * (size_t)side * side;
    sheet made = {.positions = calloc((size_t)row * row, sizeof(float[3])),
                  .triangles = calloc(count, sizeof(uint32_t[3]))};
    require(made.positions && made.triangles);
    for (uint32_t i = 0; i < row * row; i++) {
        const uint32_t line = i / row;
        const float x = 2 * (float)(i % row) / (float)side - 1;
        const float y = 2 * (float)line / (float)side - 1;
        const float nested = kind == NESTED ? powf(1e-36f, (float)line / (float)side) : 1;
        const float scale = kind == COINCIDENT ? 0 : nested;
        memcpy(made.positions[i], VEC3(scale * x, scale * y, scale * 0.1f * sinf(5 * x + 3 * y)), sizeof(float[3]));
    }
    made.positions[0][0] = kind == OUTLIER ? -1e9f : made.positions[0][0];
    for (size_t i = 0; i < count / 2; i++) {
        const uint32_t first = (uint32_t)(i + i / side);
        memcpy(made.triangles[2 * i],
               (const uint32_t[]){first, first + 1, first + row, first + 1, first + row + 1, first + row},
               sizeof(uint32_t[6]));
    }
    if (kind != ORDERED) {
        shuffle(made.triangles, kind == PARTLY_SHUFFLED ? count / 2 : count);
    }
    made.desc = (octo_mesh_desc){.positions = made.positions[0],
                                 .vertex_count = (size_t)row * row,
                                 .indices = made.triangles[0],
                                 .index_count = 3 * count};
    return made;
}

static void free_sheet(sheet *made)
{
    free(made->positions);
    free(made->triangles);
}

static octo_mesh *mesh_in(octo_mesh_desc desc, octo_storage storage)
{
    octo_mesh *mesh = NULL;
    desc.storage = storage;
    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    assert_ok(octo_mesh_create(&desc, &mesh));
    assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);
    require_sound_mesh(mesh);
    return mesh;
}

enum { PIXELS = 24 };

typedef struct answers {
    octo_hit hits[PIXELS];
    octo_snap_point snaps[PIXELS];
    size_t selected[PIXELS];
    octo_query_stats stats; /* of the picks */
} answers;

/* Releases the mesh. */
static answers ask(octo_mesh *mesh)
{
    answers given = {0};
    octo_scene *scene = new_scene(NULL);
    new_object(scene, &(octo_object_desc){.mesh = mesh, .is_pickable = true});
    rng source = {1};
    for (size_t i = 0; i < PIXELS; i++) {
        const octo_camera camera = i % 2 ? stage_perspective() : stage_orthographic();
        const float x = random_between(&source, 360, 440);
        const float y = random_between(&source, 260, 340);
        octo_query_stats stats = {0};
        given.hits[i] = pick_pixel(scene, camera, x, y, OPTIONS(.stats = &stats));
        given.hits[i].object = OCTO_NONE;
        given.stats.nodes_visited += stats.nodes_visited;
        given.stats.triangles_tested += stats.triangles_tested;
        size_t count = 0;
        assert_ok(octo_snap(scene, &(octo_snap_query){&camera, .x = x, .y = y}, &given.snaps[i], 1, &count));
        assert_ok(octo_select(scene, &(octo_region){.camera = &camera, .from = {x, y}, .to = {x + 2, y + 2}}, NULL, 0,
                              &given.selected[i]));
    }
    octo_scene_destroy(scene);
    octo_mesh_release(mesh);
    return given;
}

static void assert_same_answers(const answers *given, const answers *expected)
{
    for (size_t i = 0; i < PIXELS; i++) {
        assert_true(same_hit(&given->hits[i], &expected->hits[i]));
        assert_memory_equal(given->snaps[i].point, expected->snaps[i].point, sizeof(float[3]));
        assert_int_equal(given->selected[i], expected->selected[i]);
    }
}

static octo_mesh *refit_and_release(octo_mesh *mesh, const float *positions, size_t count)
{
    octo_mesh *refitted = NULL;
    assert_ok(octo_mesh_refit(mesh, positions, count, 0, &refitted));
    assert_int_equal(mesh_info(refitted).storage, mesh_info(mesh).storage);
    octo_mesh_release(mesh);
    require_sound_mesh(refitted);
    return refitted;
}

static void every_storage_answers_alike_before_and_after_a_refit(uint64_t seed)
{
    static const uint32_t sides[] = {1, 3, 7, 45};
    static const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_LINES, OCTO_SHAPE_POINTS};
    const uint32_t side = sides[seed / LAYOUT_COUNT % COUNT_OF(sides)];
    sheet made = new_sheet(side, (layout)(seed % LAYOUT_COUNT));
    sheet moved = new_sheet(side, (layout)((seed + 3) % LAYOUT_COUNT));
    made.desc.shape = shapes[seed / LAYOUT_COUNT / COUNT_OF(sides) % COUNT_OF(shapes)];
    made.desc.uvs = moved.desc.positions;
    answers given[3][2];
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        octo_mesh *mesh = mesh_in(made.desc, storage);
        given[storage][0] = ask(octo_mesh_retain(mesh));
        given[storage][1] = ask(refit_and_release(mesh, moved.desc.positions, moved.desc.vertex_count));
        assert_same_answers(&given[storage][0], &given[0][0]);
        assert_same_answers(&given[storage][1], &given[0][1]);
    }
    free_sheet(&made);
    free_sheet(&moved);
}

static void order_and_outliers_cost_little_memory_and_few_tests(void **state)
{
    (void)state;
    for (layout kind = ORDERED; kind <= OUTLIER; kind++) {
        sheet made = new_sheet(200, kind);
        octo_mesh *mesh = mesh_in(made.desc, OCTO_STORAGE_BORROWED);
        assert_in_range(mesh_info(mesh).memory, 1, (kind == ORDERED ? 4 : 8) * made.desc.index_count / 3);
        assert_in_range(ask(mesh).stats.triangles_tested, PIXELS, PIXELS * 8 * 8);
        free_sheet(&made);
    }
    octo_mesh *box = new_cube_mesh();
    assert_ok(change_storage(&box, OCTO_STORAGE_BORROWED, NULL));
    assert_in_range(mesh_info(box).memory, 1, 400);
    octo_mesh_release(box);
}

/* A read-only copy of an array at another stride, whose last element ends where an unreadable page begins. */
typedef struct guarded {
    unsigned char *pages;
    size_t size;
    const void *first;
} guarded;

static guarded guard(const void *packed, size_t count, size_t item_size, size_t stride)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t used = (count - 1) * stride + item_size;
    const size_t readable = (used / page + 1) * page;
    unsigned char *pages = mmap(NULL, readable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    memset(pages, 0xff, readable);
    for (size_t i = 0; i < count; i++) {
        memcpy(pages + readable - used + i * stride, (const char *)packed + i * item_size, item_size);
    }
    assert_int_equal(mprotect(pages, readable, PROT_READ), 0);
    assert_int_equal(mprotect(pages + readable, page, PROT_NONE), 0);
    return (guarded){pages, readable + page, pages + readable - used};
}

static void assert_instruction_sets_gather_alike(const octo_mesh *mesh)
{
    const octo_bvh_mesh *bvh_mesh = (const octo_bvh_mesh *)mesh;
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    for (size_t i = supported_instruction_sets(sets); i-- > 0;) {
        const octo_vertex_kernels *kernels = octo_vertex_kernels_for(sets[i]);
        for (size_t number = 0; number < bvh_mesh->block_count; number++) {
            octo_block blocks[2];
            assert_memory_equal(kernels->gather_block(bvh_mesh, number, &blocks[0]),
                                bvh_mesh->get_block(bvh_mesh, number, &blocks[1]), sizeof(octo_block));
        }
        const octo_vertex_mesh *vertices = (const octo_vertex_mesh *)mesh;
        octo_box box;
        assert_true(
            kernels->measure_positions(vertices->positions, (octo_range){0, (uint32_t)vertices->vertex_count}, &box));
        assert_true(octo_box_contains(&box, &mesh->bounds) && octo_box_contains(&mesh->bounds, &box));
    }
}

static void read_only_arrays_that_end_at_an_unreadable_page_work_at_any_stride(uint64_t seed)
{
    static const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_LINES, OCTO_SHAPE_POINTS};
    static const size_t paddings[] = {0, 1, 20};
    enum { SIDE = 17, INDICES = 6 * SIDE * SIDE };
    sheet made = new_sheet(SIDE, PARTLY_SHUFFLED);
    uint16_t narrow[INDICES];
    for (size_t i = 0; i < INDICES; i++) {
        narrow[i] = (uint16_t)made.desc.indices[i];
    }
    const size_t padding = paddings[seed % 3];
    const size_t index_size = 2 * (seed / 3 % 3);
    octo_mesh_desc desc = made.desc;
    desc.shape = shapes[seed / 9 % 3];
    desc.uvs = desc.positions;
    desc.indices = index_size ? desc.indices : NULL;
    desc.index_count = index_size ? INDICES : 0;
    const answers expected = ask(mesh_in(desc, OCTO_STORAGE_FAST));

    const guarded arrays[] = {guard(desc.positions, desc.vertex_count, 12, 12 + padding),
                              guard(desc.uvs, desc.vertex_count, 8, 8 + padding), guard(made.triangles, INDICES, 4, 4),
                              guard(narrow, INDICES, 2, 2)};
    desc.positions = arrays[0].first;
    desc.position_stride = 12 + padding;
    desc.uvs = arrays[1].first;
    desc.uv_stride = 8 + padding;
    desc.indices = index_size == 4 ? arrays[2].first : NULL;
    desc.indices16 = index_size == 2 ? arrays[3].first : NULL;
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        octo_mesh *mesh = mesh_in(desc, storage);
        const octo_mesh_info info = mesh_info(mesh);
        assert_true(info.has_uvs && info.storage == storage);
        if (storage == OCTO_STORAGE_BORROWED) {
            const bool is_plain = padding == 0 && index_size != 2;
            assert_ptr_equal(info.positions, is_plain ? desc.positions : NULL);
            assert_ptr_equal(info.uvs, is_plain ? desc.uvs : NULL);
            assert_ptr_equal(info.indices, is_plain ? desc.indices : NULL);
            assert_instruction_sets_gather_alike(mesh);
        } else {
            assert_memory_equal(info.positions, made.positions, 12 * desc.vertex_count);
        }
        const answers given = ask(mesh);
        assert_same_answers(&given, &expected);
    }
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        assert_int_equal(munmap(arrays[i].pages, arrays[i].size), 0);
    }
    free_sheet(&made);
}

static uint32_t get_listed_box(const void *boxes, uint32_t item, octo_box *box)
{
    *box = ((const octo_box *)boxes)[item];
    return item;
}

/* Sides that lie on a step, or one float beside it, at any size and any distance from zero. */
static void quantised_boxes_never_shrink_and_grow_little(uint64_t seed)
{
    rng source = {seed};
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const octo_quantised_build build = {.instruction_set = sets[seed % supported_instruction_sets(sets)]};
    for (int round = 0; round < 2000; round++) {
        const float step = ldexpf(1, (int)random_below(&source, 200) - 149);
        const float origin = ldexpf(random_between(&source, -1, 1), (int)random_below(&source, 208) - 149);
        octo_quantised_node node = {.count = (uint8_t)(1 + random_below(&source, OCTO_NODE_WIDTH))};
        octo_box boxes[OCTO_NODE_WIDTH];
        for (uint32_t lane = 0; lane < node.count; lane++) {
            node.children[lane] = OCTO_LEAF_BIT | lane;
            boxes[lane] = octo_empty_box();
            float corners[2][3];
            for (int i = 0; i < 6; i++) {
                const float side = origin + step * (float)random_below(&source, 257);
                const float towards[] = {side, 0, INFINITY};
                corners[i / 3][i % 3] = nextafterf(side, towards[random_below(&source, 3)]);
            }
            octo_box_add_point(&boxes[lane], corners[0]);
            octo_box_add_point(&boxes[lane], corners[1]);
        }
        octo_box all;
        octo_quantised_kernels_for(&build)->fit_nodes(&(octo_node_fit){&node, &all, get_listed_box, boxes},
                                                      (octo_range){0, 1});
        octo_node read;
        (void)octo_get_quantised_node(&node, 0, &read);
        for (unsigned lane = 0; lane < node.count; lane++) {
            const octo_box box = octo_lane_box(&read, lane);
            assert_true(octo_box_contains(&box, &boxes[lane]));
            octo_box_pad(&boxes[lane], 0.01f * octo_box_longest_side(&all) + 0x1p-22f * fabsf(origin) + 0x1p-125f);
            assert_true(octo_box_contains(&boxes[lane], &box));
        }
    }
}

typedef struct callbacks {
    int releases, reports, cancel_at;
    float fraction;
    size_t tasks;
} callbacks;

static void count_release(void *user)
{
    ((callbacks *)user)->releases++;
}

static bool count_report(float fraction, void *user)
{
    callbacks *heard = user;
    assert_true(fraction >= heard->fraction && fraction <= 1);
    heard->fraction = fraction;
    return ++heard->reports != heard->cancel_at;
}

static void run_backwards(size_t count, octo_task task, void *context, void *user)
{
    ((callbacks *)user)->tasks += count;
    while (count-- > 0) {
        task(count, context);
    }
}

static octo_mesh_desc with_callbacks(octo_mesh_desc desc, octo_storage storage, callbacks *heard)
{
    desc.storage = storage;
    desc.release = count_release;
    desc.progress = count_report;
    desc.parallel_for = run_backwards;
    desc.user = desc.parallel_user = heard;
    return desc;
}

static void release_runs_once_when_no_mesh_reads_the_arrays(void **state)
{
    sheet made = new_sheet(4, ORDERED);
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        callbacks heard = {0};
        octo_mesh_desc desc = with_callbacks(made.desc, storage, &heard);
        octo_mesh *mesh = refit_and_release(mesh_in(desc, storage), desc.positions, desc.vertex_count);
        const octo_object object = new_object(*state, &(octo_object_desc){.mesh = mesh});
        octo_mesh_release(mesh);
        assert_int_equal(heard.releases, storage != OCTO_STORAGE_BORROWED);
        assert_ok(octo_object_destroy(*state, object));
        assert_int_equal(heard.releases, 1);

        heard = (callbacks){0};
        desc.shape = OCTO_SHAPE_BOUNDS;
        mesh = mesh_in(desc, storage);
        assert_true(heard.releases == 1 && heard.fraction == 1);
        octo_mesh_release(mesh);
        assert_int_equal(heard.releases, 1);
    }
    free_sheet(&made);
}

static void assert_refused(octo_mesh_desc desc, octo_status expected)
{
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        callbacks heard = {0};
        octo_mesh *mesh = NULL;
        desc = with_callbacks(desc, storage, &heard);
        assert_status(octo_mesh_create(&desc, &mesh), expected);
        assert_true(!mesh && heard.releases == 0);
    }
}

static void bad_arrays_get_the_same_status_in_every_storage(void **state)
{
    (void)state;
    sheet made = new_sheet(100, ORDERED);
    const size_t last = made.desc.vertex_count - 1;
    octo_mesh_desc desc = made.desc;
    desc.storage = (octo_storage)3;
    assert_status(octo_mesh_create(&desc, &(octo_mesh *){NULL}), OCTO_ERROR_UNKNOWN_ENUM);
    desc.uvs = desc.positions;
    desc.uv_stride = 7;
    assert_refused(desc, OCTO_ERROR_BAD_STRIDE);
    made.triangles[1234][1] = (uint32_t)last + 1;
    assert_refused(desc, OCTO_ERROR_BAD_INDEX);
    made.positions[0][1] = 2 * OCTO_MAX_COORDINATE;
    assert_refused(desc, OCTO_ERROR_OUT_OF_RANGE);
    made.positions[last][2] = NAN;
    assert_refused(desc, OCTO_ERROR_NOT_FINITE);
    made.positions[last][2] = -INFINITY;
    assert_refused(desc, OCTO_ERROR_NOT_FINITE);
    free_sheet(&made);
}

static void build_on_other_threads_gives_the_same_mesh(uint64_t seed)
{
    sheet made = new_sheet(190, (layout)(seed % LAYOUT_COUNT));
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_COMPACT; storage++) {
        callbacks heard = {0};
        octo_mesh *meshes[] = {mesh_in(made.desc, storage),
                               mesh_in(with_callbacks(made.desc, storage, &heard), storage)};
        assert_true(heard.tasks > 20 && heard.reports > 5 && heard.fraction == 1);
        assert_int_equal(mesh_info(meshes[0]).memory, mesh_info(meshes[1]).memory);
        const octo_vertex_mesh *one = (const octo_vertex_mesh *)meshes[0];
        const octo_vertex_mesh *other = (const octo_vertex_mesh *)meshes[1];
        if (storage == OCTO_STORAGE_FAST) {
            assert_memory_equal(one->blocks, other->blocks, one->bvh_mesh.block_count * sizeof(octo_block));
        } else {
            const octo_quantised_bvh *bvh = &one->bvh_mesh.quantised;
            assert_memory_equal(bvh->nodes, other->bvh_mesh.quantised.nodes, bvh->node_count * sizeof *bvh->nodes);
            assert_memory_equal(bvh->sorted, other->bvh_mesh.quantised.sorted, bvh->sorted_count * sizeof *bvh->sorted);
        }
        octo_mesh_release(meshes[0]);
        octo_mesh_release(meshes[1]);
    }
    free_sheet(&made);
}

/* Stops a build and a refit at each allocation in turn, or at each report, until they finish. */
static void interrupt_everywhere(octo_mesh_desc desc, octo_storage storage, octo_status interruption,
                                 const answers *expected)
{
    octo_status status = interruption;
    for (int step = 1; status != OCTO_OK; step++) {
        callbacks heard = {.cancel_at = interruption == OCTO_ERROR_CANCELLED ? step : 0};
        allocation_counts counts = {.fail_at = heard.cancel_at ? 0 : (size_t)step};
        const octo_allocator allocator = counting_allocator(&counts);
        desc = with_callbacks(desc, storage, &heard);
        desc.allocator = &allocator;
        octo_mesh *mesh = NULL;
        octo_mesh *refitted = NULL;
        status = octo_mesh_create(&desc, &mesh);
        status = mesh ? octo_mesh_refit(mesh, desc.positions, desc.vertex_count, 0, &refitted) : status;
        assert_status(status,
                      counts.refused > 0 || (heard.cancel_at > 0 && heard.reports >= step) ? interruption : OCTO_OK);
        const bool was_made = mesh != NULL;
        octo_mesh_release(mesh);
        if (refitted) {
            assert_int_equal(mesh_info(refitted).memory, counts.live_bytes);
            const answers given = ask(refitted);
            assert_same_answers(&given, expected);
        }
        assert_int_equal(heard.releases, was_made);
        assert_int_equal(counts.live_bytes, 0);
    }
}

static void cancelled_or_refused_build_leaks_nothing(void **state)
{
    (void)state;
    sheet made = new_sheet(130, PARTLY_SHUFFLED);
    const answers expected = ask(mesh_in(made.desc, OCTO_STORAGE_FAST));
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        interrupt_everywhere(made.desc, storage, OCTO_ERROR_CANCELLED, &expected);
        interrupt_everywhere(made.desc, storage, OCTO_ERROR_OUT_OF_MEMORY, &expected);
    }
    free_sheet(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(every_storage_answers_alike_before_and_after_a_refit, 72),
        cmocka_unit_test(order_and_outliers_cost_little_memory_and_few_tests),
        seeded_test(read_only_arrays_that_end_at_an_unreadable_page_work_at_any_stride, 27),
        seeded_test(quantised_boxes_never_shrink_and_grow_little, 24),
        stage_test(release_runs_once_when_no_mesh_reads_the_arrays),
        cmocka_unit_test(bad_arrays_get_the_same_status_in_every_storage),
        seeded_test(build_on_other_threads_gives_the_same_mesh, LAYOUT_COUNT),
        cmocka_unit_test(cancelled_or_refused_build_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
