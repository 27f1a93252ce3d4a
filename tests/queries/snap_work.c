/* What snaps by kind cost on dense meshes and busy vertices, and the index of creases. */
#include "support/picks.h"
#include "support/random_scene.h"
#include "support/random_skin.h"

#include <math.h>
#include <stdlib.h>

/* The triangles that a snap of 10 pixels tests, with the pointer just beside a point of the world. */
static uint64_t work_at(octo_scene *scene, const float point[3], octo_snap_query query, size_t expected)
{
    const octo_camera camera = stage_perspective();
    float pixel[2];
    assert_ok(octo_camera_world_to_screen(&camera, point, pixel));
    octo_query_stats stats = {0};
    octo_pick_options options = query.options ? *query.options : (octo_pick_options){0};
    options.stats = &stats;
    query.camera = &camera;
    query.x = pixel[0] + 1;
    query.y = pixel[1] - 2;
    query.radius = 10;
    query.options = &options;
    octo_snap_point found;
    size_t count = 0;
    assert_ok(octo_snap(scene, &query, &found, 1, &count));
    assert_int_equal(count, expected);
    return stats.triangles_tested;
}

static void indexed_mesh_costs_its_creases_and_its_cut(void **state)
{
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_BORROWED; storage++) {
        octo_mesh *mesh = NULL;
        assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){0.05f, 200, 100, .allocator = NULL}, &mesh));
        assert_ok(change_storage(&mesh, storage, NULL));
        const octo_mesh_info before = mesh_info(mesh);
        assert_ok(octo_mesh_index_creases(mesh));
        assert_ok(octo_mesh_index_creases(mesh));
        assert_in_range(mesh_info(mesh).memory - before.memory, 1, before.primitive_count);

        const octo_object ball = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
        assert_ok(octo_object_set_scale(*state, ball, VEC3(1, -2, 1)));
        octo_snap_query query = {.kinds = OCTO_SNAP_KIND_ALL};
        assert_int_equal(work_at(*state, VEC3(0, 0, 0), query, 0), 0);
        query.kinds = OCTO_SNAP_KIND_EDGE;
        query.options = OPTIONS(.section_planes = &(octo_plane){{0, 0.01f, 0}, {0, 1, 0}}, .section_plane_count = 1);
        assert_in_range(work_at(*state, VEC3(0, 0, 0), query, 1), 1, before.primitive_count / 10);
        assert_ok(octo_object_destroy(*state, ball));
    }
}

/* The turn of 20 degrees passes 30 at a stretch of 1.52. */
static void index_keeps_a_crease_that_a_stretch_makes(void **state)
{
    enum { SIDE = 33 };
    float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = -0.17633f * (float)abs(i % SIDE - SIDE / 2);
    }
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_height_field(
        &(octo_height_field_desc){.heights = heights, .columns = SIDE, .rows = SIDE}, &mesh));
    assert_ok(octo_mesh_index_creases(mesh));
    const octo_object roof = stage_object(*state, NULL, mesh, VEC3(-16, -1, -16));
    const octo_snap_query query = {.kinds = OCTO_SNAP_KIND_EDGE};
    assert_ok(octo_object_set_scale(*state, roof, VEC3(1, 1.5f, 1)));
    (void)work_at(*state, VEC3(0, -1, 0), query, 0);
    assert_ok(octo_object_set_scale(*state, roof, VEC3(1, 1.55f, 1)));
    (void)work_at(*state, VEC3(0, -1, 0), query, 1);
}

static void only_triangles_at_rest_can_be_indexed(void **state)
{
    assert_status(octo_mesh_index_creases(NULL), OCTO_ERROR_NULL_ARGUMENT);
    const octo_object object = stage_shape(*state, OCTO_SHAPE_LINES, 0, 0, 0, 1, 0, 0);
    assert_status(octo_mesh_index_creases(object_info(*state, object).mesh), OCTO_ERROR_WRONG_SHAPE);
    rng source = {1};
    octo_mesh *skinned = NULL;
    assert_ok(new_skinned_torus(&source, NULL, &skinned));
    assert_ok(octo_mesh_index_creases(skinned));
    const octo_object figure = stage_object(*state, NULL, skinned, VEC3(0, 0, 0));
    assert_ok(pose_at_random(&source, *state, figure, 0.5f));
    assert_status(octo_mesh_index_creases(object_info(*state, figure).posed_mesh), OCTO_ERROR_UNSUPPORTED_OPTION);
}

/* Triangles about the origin, facing the camera. Every other vertex of the rim is raised by a share of their spacing.
 */
static octo_object new_fan(octo_scene *scene, size_t count, float pleat)
{
    float(*corners)[3][3] = calloc(count, sizeof *corners);
    assert_non_null(corners);
    const float step = 6.2831853f / (float)count;
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t vertex = (i + 1) / 2 % count;
        float *corner = corners[i / 2][1 + i % 2];
        corner[0] = cosf(step * (float)vertex);
        corner[1] = sinf(step * (float)vertex);
        corner[2] = pleat * step * (float)(vertex % 2);
    }
    const octo_object fan = new_shape(scene, OCTO_SHAPE_TRIANGLES, corners[0][0], 3 * count);
    free(corners);
    return fan;
}

static void busy_vertex_costs_its_triangles_a_few_times(void **state)
{
    enum { COUNT = 2000 };
    const octo_snap_query all = {.kinds = OCTO_SNAP_KIND_ALL, .unoccluded_only = true};
    const octo_object flat = new_fan(*state, COUNT, 0);
    assert_in_range(work_at(*state, VEC3(0, 0, 0), all, 0), 1, 4 * COUNT);
    assert_in_range(work_at(*state, VEC3(0, 1, 0), all, 1), 1, 20 * COUNT);
    assert_ok(octo_object_destroy(*state, flat));

    new_fan(*state, COUNT, 1);
    assert_in_range(work_at(*state, VEC3(0, 0, 0), all, 1), 1, 8 * COUNT);
    assert_in_range(work_at(*state, VEC3(0, 0, 0), (octo_snap_query){.kinds = OCTO_SNAP_KIND_EDGE}, 1), 1, 50 * COUNT);
}

/* The pointer is beyond the tip, so every side comes nearest there. */
static void tip_of_a_cone_is_tested_for_occlusion_once(void **state)
{
    enum { COUNT = 500 };
    float corners[COUNT][3][3] = {0};
    for (int i = 0; i < 2 * COUNT; i++) {
        const int vertex = (i + 1) / 2;
        float *corner = corners[i / 2][1 + i % 2];
        corner[0] = 0.3f * cosf(6.2831853f * (float)vertex / COUNT);
        corner[1] = -1;
        corner[2] = 0.3f * sinf(6.2831853f * (float)vertex / COUNT);
    }
    new_shape(*state, OCTO_SHAPE_TRIANGLES, corners[0][0], 3 * (size_t)COUNT);
    const octo_snap_query query = {.feature = OCTO_SNAP_EDGES, .unoccluded_only = true};
    assert_in_range(work_at(*state, VEC3(0, 0, 0), query, 1), 1, 4 * COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(indexed_mesh_costs_its_creases_and_its_cut), stage_test(index_keeps_a_crease_that_a_stretch_makes),
        stage_test(only_triangles_at_rest_can_be_indexed),      stage_test(busy_vertex_costs_its_triangles_a_few_times),
        stage_test(tip_of_a_cone_is_tested_for_occlusion_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
