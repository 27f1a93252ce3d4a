/* Corners, midpoints and real edges, on shapes whose answers are known. */
#include "support/dvec.h"
#include "support/picks.h"
#include "support/random.h"

#include <stdlib.h>

enum { MAX_POINTS = 256 };

#define DEGREES(angle) ((angle)*3.14159265f / 180)

typedef struct snaps {
    octo_snap_point points[MAX_POINTS];
    size_t count;
} snaps;

static snaps snap(octo_scene *scene, octo_snap_query query, size_t capacity)
{
    snaps found;
    assert_ok(octo_snap(scene, &query, found.points, capacity, &found.count));
    return found;
}

#define assert_kinds(scene, corners, midpoints, edges, ...)                                                            \
    check_kinds(scene, (octo_snap_query){__VA_ARGS__}, (size_t[]){corners, midpoints, edges}, __LINE__)

/* Counts all that the scene has of each kind. */
static snaps check_kinds(octo_scene *scene, octo_snap_query query, const size_t expected[3], int line)
{
    const octo_camera camera = stage_perspective();
    query.camera = query.camera ? query.camera : &camera;
    query.x = 407;
    query.y = 289;
    query.kinds = OCTO_SNAP_KIND_ALL;
    const snaps found = snap(scene, query, MAX_POINTS);
    size_t counts[3] = {0};
    for (size_t i = 0; i < found.count; i++) {
        counts[found.points[i].kind / 2]++;
    }
    if (counts[0] != expected[0] || counts[1] != expected[1] || counts[2] != expected[2]) {
        for (const octo_snap_point *point = found.points; point < found.points + found.count; point++) {
            print_error("kind %d at %.7f %.7f %.7f on %u\n", point->kind, point->point[0], point->point[1],
                        point->point[2], point->triangle);
        }
        fail_msg("line %d: %zu corners, %zu midpoints and %zu edges", line, counts[0], counts[1], counts[2]);
    }
    return found;
}

typedef struct cube_style {
    size_t cells;     /* along each side of a face */
    bool is_dirty;    /* faces divided differently, with degenerate, reversed and repeated triangles */
    float matrix[16]; /* baked into the vertices, unless it is zero */
    octo_storage storage;
    double crack; /* each face is moved by up to this on each axis */
} cube_style;

static float *add_triangle(float *next, const dvec corners[4], int a, int b, int c)
{
    dvec_store(corners[a], next);
    dvec_store(corners[b], next + 3);
    dvec_store(corners[c], next + 6);
    return next + 9;
}

static dvec on_face(size_t face, double u, double v, const cube_style *style)
{
    const double at[3] = {face % 2 ? 1 : -1, 2 * (face % 2 ? u : v) - 1, 2 * (face % 2 ? v : u) - 1};
    const dvec point =
        dvec_step((dvec){at[face / 2], at[(face / 2 + 1) % 3], at[(face / 2 + 2) % 3]},
                  (dvec){sin((double)face + 1), cos(2 * (double)face), sin(5 * (double)face + 2)}, style->crack);
    return style->matrix[15] != 0 ? dvec_transform(style->matrix, point) : point;
}

static float *add_cell(float *next, rng *source, dvec corners[4], bool is_dirty)
{
    const bool is_reversed = is_dirty && random_chance(source, 0.5f);
    next = add_triangle(next, corners, 0, is_reversed ? 2 : 1, is_reversed ? 1 : 2);
    next = add_triangle(next, corners, 0, 2, 3);
    if (is_dirty) {
        next = add_triangle(next, corners, 3, 2, random_chance(source, 0.5f) ? 0 : 2);
        corners[3] = dvec_step(corners[0], dvec_sub(corners[2], corners[0]), random_between(source, 0, 1));
        next = add_triangle(next, corners, 0, 2, 3);
    }
    return next;
}

/* From -1 to 1, with no shared vertices, as in an STL file. Each face is a part. */
static octo_object new_cube(octo_scene *scene, rng *source, cube_style style)
{
    float *positions = malloc((style.cells + 3) * (style.cells + 3) * sizeof(float[6][4][9]));
    assert_non_null(positions);
    float *next = positions;
    uint32_t starts[6];
    for (size_t face = 0; face < 6; face++) {
        starts[face] = (uint32_t)((next - positions) / 9);
        const size_t cells = style.cells + (style.is_dirty ? random_below(source, 3) : 0);
        for (size_t cell = 0; cell < cells * cells; cell++) {
            dvec corners[4];
            for (size_t i = 0; i < 4; i++) {
                const size_t column = cell % cells + (i == 1 || i == 2);
                const size_t row = cell / cells + (i >= 2);
                corners[i] = on_face(face, (double)column / (double)cells, (double)row / (double)cells, &style);
            }
            next = add_cell(next, source, corners, style.is_dirty);
        }
    }
    octo_mesh *mesh = NULL;
    const bool is_borrowed = style.storage == OCTO_STORAGE_BORROWED;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){.positions = positions,
                                                 .vertex_count = (size_t)(next - positions) / 3,
                                                 .part_starts = starts,
                                                 .part_count = 6,
                                                 .storage = style.storage,
                                                 .release = is_borrowed ? free : NULL,
                                                 .user = is_borrowed ? positions : NULL},
                               &mesh));
    free(is_borrowed ? NULL : positions);
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static octo_object new_plain_cube(octo_scene *scene, size_t cells)
{
    return new_cube(scene, NULL, (cube_style){.cells = cells});
}

static void cube_has_8_corners_12_midpoints_and_12_edges(void **state)
{
    for (size_t cells = 1; cells < 30; cells += cells) {
        const octo_object cube = new_plain_cube(*state, cells + cells / 4);
        const snaps found = assert_kinds(*state, 8, 12, 12, .radius = 0);
        for (size_t i = 0; i < found.count; i++) {
            const octo_snap_point *point = &found.points[i];
            int outer = 0;
            int central = 0;
            for (int axis = 0; axis < 3; axis++) {
                outer += fabsf(point->point[axis]) == 1;
                central += point->point[axis] == 0;
            }
            assert_int_equal(point->kind, i < 8    ? OCTO_SNAP_KIND_CORNER
                                          : i < 20 ? OCTO_SNAP_KIND_MIDPOINT
                                                   : OCTO_SNAP_KIND_EDGE);
            assert_in_range(outer, i < 8 ? 3 : 2, 3);
            assert_int_equal(central, point->kind == OCTO_SNAP_KIND_MIDPOINT);
            assert_true(point->vertex != OCTO_NO_INDEX && (point->edge_end == OCTO_NO_INDEX) == (i < 8));
            assert_true(point->part < 6 && point->section_plane == OCTO_NO_INDEX);
        }
        assert_ok(octo_object_destroy(*state, cube));
    }
}

static cube_style random_style(rng *source)
{
    cube_style style = {
        .cells = 1 + random_below(source, 6), .is_dirty = true, .storage = (octo_storage)random_below(source, 3)};
    float direction[3];
    random_direction(source, direction);
    const dvec x = dvec_of(direction);
    random_direction(source, direction);
    const dvec y = dvec_unit(dvec_cross(x, dvec_of(direction)));
    dvec_store(x, style.matrix);
    dvec_store(y, style.matrix + 4);
    dvec_store(dvec_cross(x, y), style.matrix + 8);
    random_vector(source, -2, 2, style.matrix + 12);
    style.matrix[15] = 1;
    return style;
}

static octo_plane plane_of(const cube_style *style, dvec point, dvec normal)
{
    octo_plane plane;
    dvec_store(dvec_transform(style->matrix, point), plane.point);
    dvec_store(dvec_sub(dvec_transform(style->matrix, normal), dvec_of(style->matrix + 12)), plane.normal);
    return plane;
}

static void flaws_of_real_files_make_no_false_edges(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    const cube_style style = random_style(&source);
    new_cube(scene, &source, style);
    assert_kinds(scene, 8, 12, 12, .radius = 0);
    const octo_plane anywhere = plane_of(&style, (dvec){random_between(&source, -0.9f, 0.9f), 0, 0}, (dvec){1, 0, 0});
    assert_kinds(scene, 8, 12, 12, .options = OPTIONS(.section_planes = &anywhere, .section_plane_count = 1));
    const octo_plane hexagon = plane_of(&style, (dvec){0.01, 0, 0}, (dvec){1, 1, 1});
    assert_kinds(scene, 10, 15, 15, .options = OPTIONS(.section_planes = &hexagon, .section_plane_count = 1));
    const octo_plane through_vertices = plane_of(&style, (dvec){0}, (dvec){0, 1, 0});
    assert_kinds(scene, 8, 12, 12, .options = OPTIONS(.section_planes = &through_vertices, .section_plane_count = 1));
    octo_scene_destroy(scene);
}

static void weld_distance_closes_cracks_between_faces(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    cube_style style = random_style(&source);
    style.crack = 2e-4;
    const octo_object cube = new_cube(scene, &source, style);
    assert_ok(octo_mesh_index_creases(object_info(scene, cube).mesh));
    const octo_camera camera = stage_perspective();
    assert_true(snap(scene, (octo_snap_query){&camera, .kinds = OCTO_SNAP_KIND_CORNER}, MAX_POINTS).count >= 24);
    assert_kinds(scene, 8, 12, 12, .weld_distance = 1e-3f);
    const octo_plane plane = plane_of(&style, (dvec){0.137, 0, 0}, (dvec){1, 0, 0});
    assert_kinds(scene, 8, 12, 12, .options = OPTIONS(.section_planes = &plane, .section_plane_count = 1),
                 .weld_distance = 1e-3f);
    assert_ok(octo_object_set_scale(scene, cube, VEC3(0.1f, 0.1f, 0.1f)));
    assert_kinds(scene, 8, 12, 12, .weld_distance = 1e-4f);
    octo_scene_destroy(scene);
}

static void weld_distance_larger_than_a_part_leaves_it_its_edges(void **state)
{
    new_plain_cube(*state, 4);
    assert_kinds(*state, 8, 12, 12, .weld_distance = 1000);
}

static void planes_through_vertices_edges_and_faces_cut_plain_outlines(void **state)
{
    new_plain_cube(*state, 4);
    const struct {
        octo_plane plane;
        size_t corners, edges, on_plane;
    } cases[] = {
        {{{0, 0, 0.3f}, {0, 0, 1}}, 8, 12, 4}, {{{0, 0, 0}, {0, 0, 1}}, 8, 12, 4},  {{{0, 0, 1}, {0, 0, 1}}, 8, 12, 4},
        {{{0, 0, 0}, {1, 1, 0}}, 6, 9, 4},     {{{0, 0, 0}, {1, 1, 1}}, 10, 15, 6}, {{{1, 1, -1}, {1, 1, 1}}, 7, 12, 3},
        {{{0, 0, 2}, {0, 0, 1}}, 8, 12, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const snaps found =
            assert_kinds(*state, cases[i].corners, cases[i].edges, cases[i].edges,
                         .options = OPTIONS(.section_planes = &cases[i].plane, .section_plane_count = 1));
        size_t on_plane = 0;
        for (size_t j = 0; j < found.count; j++) {
            on_plane += found.points[j].section_plane == 0;
        }
        assert_int_equal(on_plane, 3 * cases[i].on_plane);
    }
}

static void caps_meet_in_edges_and_corners(void **state)
{
    stage_object(*state, NULL, new_cube_mesh(), VEC3(0, 0, 0));
    const octo_plane planes[] = {{{0.1f, 0, 0}, {1, 0, 0}}, {{0, 0.2f, 0}, {0, 3, 0}}, {{0, 0, 0.3f}, {0, 0, 1}}};
    assert_kinds(*state, 8, 11, 11, .options = OPTIONS(.section_planes = planes, .section_plane_count = 2));
    octo_pick_options options = {.section_planes = planes, .section_plane_count = 2, .section_caps = true};
    assert_kinds(*state, 8, 12, 12, .options = &options);
    options.section_plane_count = 3;
    const snaps found = assert_kinds(*state, 8, 12, 12, .options = &options);
    assert_vec3_near(found.points[0].point, VEC3(0.1f, 0.2f, 0.3f), 1e-6);
    assert_true(found.points[0].triangle == OCTO_NO_INDEX && found.points[0].vertex == OCTO_NO_INDEX);
}

static void cap_hides_what_is_behind_it_but_not_its_outline(void **state)
{
    new_plain_cube(*state, 3);
    const octo_plane plane = {{0, 0, 0.3f}, {0.1f, 0.2f, 1}};
    octo_pick_options options = {.section_planes = &plane, .section_plane_count = 1};
    assert_kinds(*state, 8, 12, 12, .unoccluded_only = true, .options = &options);
    options.section_caps = true;
    assert_kinds(*state, 4, 4, 4, .unoccluded_only = true, .options = &options);
    assert_kinds(*state, 4, 4, 4, .options = &options, .occluders = OPTIONS(.layers = 0));
}

static void cap_hides_the_cracks_behind_it(void **state)
{
    new_cube(*state, NULL, (cube_style){.cells = 1, .crack = 2e-5});
    const octo_plane plane = {{0, 0, 0.3f}, {0.1f, 0.2f, 1}};
    assert_kinds(*state, 4, 4, 4, .unoccluded_only = true, .weld_distance = 1e-4f,
                 .options = OPTIONS(.section_planes = &plane, .section_plane_count = 1, .section_caps = true));
}

static octo_object new_cylinder(octo_scene *scene, uint32_t segments, bool is_soup)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_cylinder(&(octo_cylinder_desc){1, 4, segments, .allocator = NULL}, &mesh));
    if (!is_soup) {
        return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    }
    const octo_mesh_info info = mesh_info(mesh);
    float(*corners)[3] = calloc(3 * info.primitive_count, sizeof *corners);
    assert_non_null(corners);
    for (size_t i = 0; i < 3 * info.primitive_count; i++) {
        dvec_store(dvec_of(&info.positions[3 * (size_t)info.indices[i]]), corners[i]);
    }
    const octo_object soup = new_shape(scene, OCTO_SHAPE_TRIANGLES, corners[0], 3 * info.primitive_count);
    free(corners);
    octo_mesh_release(mesh);
    return soup;
}

static void cylinder_has_two_rims_and_nothing_else(void **state)
{
    const octo_camera camera = stage_orthographic();
    static const uint32_t segments[] = {12, 32, 500};
    for (size_t i = 0; i < 2 * COUNT_OF(segments); i++) {
        const octo_object cylinder = new_cylinder(*state, segments[i / 2], i % 2);
        assert_ok(octo_object_set_rotation(*state, cylinder, (const float[]){0.1f, 0, 0, 0.995f}));
        const snaps found =
            snap(*state, (octo_snap_query){&camera, .x = 570, .y = 290, .kinds = OCTO_SNAP_KIND_ALL}, MAX_POINTS);
        assert_int_equal(found.count, 2);
        assert_true(found.points[0].kind == OCTO_SNAP_KIND_EDGE);
        assert_true(found.points[0].point[1] > 1.7f && found.points[1].point[1] < -1.7f);
        assert_ok(octo_object_destroy(*state, cylinder));
    }
    new_cylinder(*state, 12, true);
    assert_kinds(*state, 24, 36, 36, .crease_angle = DEGREES(29));
}

static void angles_are_those_of_the_world(void **state)
{
    const octo_object roof =
        stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, -1, 0.1f, 0, 1, 0.1f, -1, 0, 0, 0, -1, 0.1f, 0, 1, 0.1f, 1, 0, 0);
    assert_kinds(*state, 4, 4, 4, .radius = 0);
    assert_ok(octo_object_set_scale(*state, roof, VEC3(-1, 1, 3)));
    assert_kinds(*state, 4, 5, 5, .radius = 0);
    assert_kinds(*state, 4, 4, 4, .crease_angle = DEGREES(34));
    assert_ok(octo_object_set_scale(*state, roof, VEC3(1, 1, 0)));
    assert_kinds(*state, 4, 4, 4, .crease_angle = DEGREES(1));
}

static void hidden_parts_leave_boundaries(void **state)
{
    const octo_object cube = new_plain_cube(*state, 3);
    assert_kinds(*state, 0, 0, 0, .crease_angle = DEGREES(100));
    for (uint32_t part = 0; part < 5; part++) {
        assert_ok(octo_object_set_part_visible(*state, cube, part, false));
    }
    const snaps found = assert_kinds(*state, 4, 4, 4, .radius = 0);
    for (size_t i = 0; i < found.count; i++) {
        assert_int_equal(found.points[i].part, 5);
    }
}

static void sheets_that_cross_share_an_edge(void **state)
{
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, 0, -1, 0, 0, 1, 0, 1, 0, 0, 0, -1, 0, 0, 1, 0, -1, 0, 0, 0, -1, 0, 0, 1,
                0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0, 0, -1);
    assert_kinds(*state, 6, 9, 9, .radius = 0);
}

static void straight_side_between_rounded_corners_has_a_midpoint(void **state)
{
    enum { STEPS = 9, VERTICES = 4 * STEPS };
    float segments[VERTICES][2][3] = {0};
    for (int i = 0; i < 2 * VERTICES; i++) {
        const int vertex = (i + 1) / 2 % VERTICES;
        const int quarter = vertex / STEPS;
        const float angle = DEGREES(90 * ((float)quarter + (float)(vertex % STEPS) / (STEPS - 1)));
        segments[i / 2][i % 2][0] = (quarter % 3 == 0 ? 2.0f : -2.0f) + cosf(angle) / 2;
        segments[i / 2][i % 2][1] = (quarter < 2 ? 1.0f : -1.0f) + sinf(angle) / 2;
    }
    new_shape(*state, OCTO_SHAPE_LINES, segments[0][0], 2 * (size_t)VERTICES);
    const octo_camera camera = stage_perspective();
    const octo_snap_query query = {&camera, .x = 400, .y = 290,
                                   .kinds = OCTO_SNAP_KIND_CORNER | OCTO_SNAP_KIND_MIDPOINT};
    const snaps found = snap(*state, query, MAX_POINTS);
    assert_int_equal(found.count, 4);
    assert_vec3_near(found.points[0].point, VEC3(0, 1.5f, 0), 1e-6);
}

static void points_are_corners(void **state)
{
    stage_shape(*state, OCTO_SHAPE_POINTS, 1, 0, 0, 0, 1, 0, 1, 0, 0);
    assert_int_equal(assert_kinds(*state, 2, 0, 0, .radius = 0).points[1].vertex, 0);
    const octo_camera camera = stage_perspective();
    assert_int_equal(snap(*state, (octo_snap_query){&camera, .kinds = OCTO_SNAP_KIND_EDGE}, 9).count, 0);
}

static void corner_within_the_radius_beats_a_midpoint_which_beats_an_edge(void **state)
{
    const octo_camera camera = stage_orthographic();
    new_plain_cube(*state, 5);
    const struct {
        float radius;
        octo_snap_kind kind;
        float x;
    } cases[] = {{5, OCTO_SNAP_KIND_EDGE, 0.2f}, {50, OCTO_SNAP_KIND_MIDPOINT, 0}, {90, OCTO_SNAP_KIND_CORNER, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const snaps found = snap(
            *state,
            (octo_snap_query){&camera, .x = 420, .y = 203, .radius = cases[i].radius, .kinds = OCTO_SNAP_KIND_ALL}, 1);
        assert_true(found.count == 1 && found.points[0].kind == cases[i].kind);
        assert_vec3_near(found.points[0].point, VEC3(cases[i].x, 1, 1), 1e-5);
    }
}

static void occluders_are_chosen_apart_from_what_is_snapped_to(void **state)
{
    const octo_object cube = new_plain_cube(*state, 1);
    const octo_object wall = stage_quad(*state, NULL, 8, 8, VEC3(4, 0, 3));
    assert_ok(octo_object_set_layers(*state, cube, 1));
    assert_ok(octo_object_set_layers(*state, wall, 2));
    const octo_camera camera = stage_perspective();
    const struct {
        const octo_pick_options *occluders;
        size_t count;
    } cases[] = {{NULL, 4},
                 {OPTIONS(.layers = 0), 2},
                 {OPTIONS(.layers = 2), 4},
                 {OPTIONS(.root = wall), 4},
                 {OPTIONS(.layers = 4), 8},
                 {OPTIONS(.section_planes = &(octo_plane){{0, 0, 2}, {0, 0, 1}}, .section_plane_count = 1), 4}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const octo_snap_query query = {&camera, .unoccluded_only = !cases[i / 2].occluders,
                                       .options = OPTIONS(.layers = 1), .occluders = cases[i / 2].occluders,
                                       .kinds = i % 2 ? OCTO_SNAP_KIND_CORNER : 0};
        assert_int_equal(snap(*state, query, MAX_POINTS).count, cases[i / 2].count);
    }
}

static void bad_query_is_refused(void **state)
{
    const octo_camera camera = stage_perspective();
    const struct {
        octo_status status;
        octo_snap_query query;
    } cases[] = {
        {OCTO_ERROR_UNKNOWN_ENUM, {&camera, .kinds = 8}},
        {OCTO_ERROR_CONFLICTING_FIELDS, {&camera, .feature = OCTO_SNAP_EDGES, .kinds = OCTO_SNAP_KIND_EDGE}},
        {OCTO_ERROR_NOT_FINITE, {&camera, .crease_angle = NAN}},
        {OCTO_ERROR_OUT_OF_RANGE, {&camera, .crease_angle = -1}},
        {OCTO_ERROR_OUT_OF_RANGE, {&camera, .crease_angle = 30}},
        {OCTO_ERROR_OUT_OF_RANGE, {&camera, .weld_distance = -1}},
        {OCTO_ERROR_DEAD_OBJECT, {&camera, .occluders = OPTIONS(.root_only = true)}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        octo_snap_point point;
        size_t count = 0;
        assert_row_status(i, octo_snap(*state, &cases[i].query, &point, 1, &count), cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(cube_has_8_corners_12_midpoints_and_12_edges),
        seeded_test(flaws_of_real_files_make_no_false_edges, 12),
        seeded_test(weld_distance_closes_cracks_between_faces, 6),
        stage_test(weld_distance_larger_than_a_part_leaves_it_its_edges),
        stage_test(planes_through_vertices_edges_and_faces_cut_plain_outlines),
        stage_test(caps_meet_in_edges_and_corners),
        stage_test(cap_hides_what_is_behind_it_but_not_its_outline),
        stage_test(cap_hides_the_cracks_behind_it),
        stage_test(cylinder_has_two_rims_and_nothing_else),
        stage_test(angles_are_those_of_the_world),
        stage_test(hidden_parts_leave_boundaries),
        stage_test(sheets_that_cross_share_an_edge),
        stage_test(straight_side_between_rounded_corners_has_a_midpoint),
        stage_test(points_are_corners),
        stage_test(corner_within_the_radius_beats_a_midpoint_which_beats_an_edge),
        stage_test(occluders_are_chosen_apart_from_what_is_snapped_to),
        stage_test(bad_query_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
