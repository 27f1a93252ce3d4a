#include "screen.h"
#include "support/picks.h"

#include <stdlib.h>

enum { MAX_POINTS = 128, MAX_FEATURES = 1 << 14 };

typedef struct snaps {
    octo_snap_point points[MAX_POINTS];
    size_t count;
} snaps;

static snaps snap(octo_scene *scene, const octo_snap_query *query, size_t capacity)
{
    snaps found;
    assert_ok(octo_snap(scene, query, found.points, capacity, &found.count));
    return found;
}

static void nearest_vertices_come_by_pixels_then_by_depth(void **state)
{
    const octo_camera camera = stage_orthographic();
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    octo_snap_query query = {&camera, .x = 453, .y = 246};
    const snaps found = snap(*state, &query, MAX_POINTS);
    assert_int_equal(found.count, 8);
    for (size_t i = 0; i < 2; i++) {
        const octo_snap_point *point = &found.points[i];
        assert_true(point->object == cube && point->instance == OCTO_NO_INDEX && point->edge_end == OCTO_NO_INDEX);
        assert_vec3_near(point->point, VEC3(0.5f, 0.5f, i ? -0.5f : 0.5f), 0);
        assert_vec3_near(VEC3(point->pixel[0], point->pixel[1], point->pixel_distance), VEC3(450, 250, 5), 1e-3);
        assert_near(point->distance, 9.4 + (double)i, 1e-4);
        assert_false(point->is_rest_pose);
    }
    query.radius = 5.1f;
    assert_int_equal(snap(*state, &query, MAX_POINTS).count, 2);
    query.unoccluded_only = true;
    assert_ok(octo_object_set_deformed(*state, cube, true));
    assert_true(snap(*state, &query, 1).points[0].is_rest_pose);
    query.radius = 4.9f;
    assert_int_equal(snap(*state, &query, MAX_POINTS).count, 0);
}

static void vertices_and_edges_on_a_seam_count_once_under_their_lowest_numbers(void **state)
{
    const octo_camera camera = stage_perspective();
    stage_shape(*state, OCTO_SHAPE_TRIANGLES, -1, -1, 0, 1, -1, 0, 1, 1, 0, 1, 1, -0.0f, -1, 1, 0, -1, -1, 0);
    const snaps vertices = snap(*state, &(octo_snap_query){&camera, .x = 420, .y = 275}, MAX_POINTS);
    assert_true(vertices.count == 4 && vertices.points[0].vertex == 2 && vertices.points[3].vertex == 0);
    const snaps edges = snap(*state, &(octo_snap_query){&camera, .x = 415, .y = 285, OCTO_SNAP_EDGES}, MAX_POINTS);
    assert_true(edges.count == 5 && edges.points[0].vertex == 0 && edges.points[0].edge_end == 2);
    assert_near(edges.points[0].along_edge, 0.75, 1e-5);
}

static void tie_goes_to_the_object_created_first(void **state)
{
    const octo_camera camera = stage_perspective();
    octo_object dots[20];
    for (size_t i = 0; i < COUNT_OF(dots); i++) {
        dots[i] = stage_shape(*state, OCTO_SHAPE_POINTS, 1, 1, 1);
        assert_ok(octo_object_set_static(*state, dots[i], i % 2));
    }
    const snaps found = snap(*state, &(octo_snap_query){&camera, .x = 400, .y = 300}, 5);
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(found.points[i].object, dots[i]);
    }
}

static void nothing_is_found_outside_the_viewport_or_the_planes_or_on_bounds(void **state)
{
    const octo_camera camera = stage_perspective();
    stage_shape(*state, OCTO_SHAPE_POINTS, 0, 0, 11, 0, 0, 9.95f, 0, 0, -91, 0, 0, 10);
    stage_shape(*state, OCTO_SHAPE_BOUNDS, -1, -1, -1, 1, 1, 1);
    assert_int_equal(snap(*state, &(octo_snap_query){&camera, .x = 400, .y = 300}, 9).count, 0);
    stage_cube(*state, NULL, 0, 0, 0);
    assert_int_equal(snap(*state, &(octo_snap_query){&camera, .x = 800, .y = 300}, 9).count, 0);
    assert_int_equal(snap(*state, &(octo_snap_query){&camera, .x = 400, .y = 300}, 0).count, 0);
    assert_int_equal(
        snap(*state, &(octo_snap_query){.display = &(octo_display){.area = camera.viewport}, 400, 300}, 9).count, 0);
}

static void any_visible_surface_occludes_even_one_outside_the_root(void **state)
{
    const octo_camera camera = stage_perspective();
    const octo_object cube = stage_cube(*state, NULL, 0, 0, 0);
    const octo_object wall = stage_quad(*state, NULL, 4, 4, VEC3(2, 0, 3));
    stage_shape(*state, OCTO_SHAPE_LINES, -0.25f, -1, 5.25f, -0.25f, 1, 5.25f);
    octo_pick_options options = {.root = cube};
    const octo_snap_query query = {&camera, .x = 410, .y = 300, .unoccluded_only = true, &options};
    assert_int_equal(snap(*state, &query, 9).count, 2);
    options.section_planes = &(octo_plane){{0, 0, 2}, {0, 0, 1}};
    options.section_plane_count = 1;
    assert_int_equal(snap(*state, &query, 9).count, 4);
    options.section_plane_count = 0;
    assert_ok(octo_object_set_visible(*state, wall, false));
    assert_int_equal(snap(*state, &query, 9).count, 4);
}

/* On a convex shape, a vertex is seen exactly if one of its triangles faces the eye. */
static void unoccluded_vertices_of_a_convex_shape_are_those_that_face_the_eye(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object_desc desc = {.is_pickable = true};
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){2, 9, 6, .allocator = NULL}, &desc.mesh));
    random_vector(&source, -2, 2, desc.position);
    random_vector(&source, 0.5f, 2, desc.scale);
    random_rotation(&source, desc.rotation);
    oracle_object sphere;
    assert_true(oracle_read(scene, new_object(scene, &desc), OPTIONS(.layers = 1), &sphere));
    const octo_camera camera = stage_perspective();
    const snaps all = snap(scene, &(octo_snap_query){&camera, .x = 400, .y = 300}, MAX_POINTS);
    const snaps seen =
        snap(scene, &(octo_snap_query){&camera, .x = 400, .y = 300, .unoccluded_only = true}, MAX_POINTS);
    assert_int_equal(all.count, 9 * 5 + 2);
    for (size_t i = 0, next_seen = 0; i < all.count; i++) {
        const dvec point = dvec_of(all.points[i].point);
        double facing = -1;
        for (size_t triangle = 0; triangle < sphere.mesh.primitive_count; triangle++) {
            dvec c[3];
            oracle_primitive(&sphere, triangle, c);
            if (fmin(dvec_distance(c[0], point), fmin(dvec_distance(c[1], point), dvec_distance(c[2], point))) < 1e-4) {
                const dvec normal = dvec_unit(dvec_cross(dvec_sub(c[1], c[0]), dvec_sub(c[2], c[0])));
                facing = fmax(facing, dvec_dot(normal, dvec_unit(dvec_sub((dvec){0, 0, 10}, point))));
            }
        }
        const bool is_seen = next_seen < seen.count && seen.points[next_seen].vertex == all.points[i].vertex;
        next_seen += is_seen;
        assert_true(is_seen == (facing > 0) || fabs(facing) < 1e-3);
    }
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
}

typedef struct feature {
    octo_object object;
    dvec ends[2]; /* in the mesh's space */
    double pixels;
} feature;

typedef struct search {
    const octo_snap_query *query;
    screen view;
    feature features[MAX_FEATURES];
    size_t count;
} search;

static bool is_listed(const search *brute, const feature *candidate)
{
    for (size_t i = brute->count; i > 0 && brute->features[i - 1].object == candidate->object; i--) {
        const dvec *ends = brute->features[i - 1].ends;
        for (int flip = 0; flip < 2; flip++) {
            if (dvec_distance(ends[flip], candidate->ends[0]) + dvec_distance(ends[!flip], candidate->ends[1]) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* The distance in the pixels of the query, or infinity if its display does not show the point. */
static double shown_pixels(const search *brute, dvec point)
{
    dvec pixel = screen_pixel(&brute->view, point);
    const octo_display *display = brute->query->display;
    if (display) {
        float shown[2];
        if (octo_distortion_distort(display->distortion, (float)pixel.x, (float)pixel.y, shown) != OCTO_OK) {
            return INFINITY;
        }
        pixel = (dvec){display->area.x + shown[0], display->area.y + shown[1], 0};
    }
    return dvec_distance(pixel, (dvec){brute->query->x, brute->query->y, 0});
}

static void add_features(search *brute, const oracle_object *object)
{
    const octo_snap_query *query = brute->query;
    for (size_t i = 0; i < 3 * object->mesh.primitive_count; i++) {
        dvec corners[3];
        const octo_primitive primitive = oracle_primitive(object, i / 3, corners);
        const size_t from = i % 3;
        const size_t to = (i + (query->feature == OCTO_SNAP_EDGES)) % 3;
        if (query->feature == OCTO_SNAP_EDGES && primitive.vertices[from] == primitive.vertices[to]) {
            continue;
        }
        const approach nearest = screen_approach(&brute->view, object, query->options, corners[from], corners[to],
                                                 (dvec){query->x, query->y, 0});
        const feature found = {object->handle,
                               {dvec_of(primitive.positions[from]), dvec_of(primitive.positions[to])},
                               nearest.pixels < INFINITY ? shown_pixels(brute, nearest.point) : INFINITY};
        const float max_distance = query->options->max_distance;
        if (found.pixels < (query->radius > 0 ? query->radius : INFINITY) && !is_listed(brute, &found) &&
            (max_distance == 0 || screen_distance(&brute->view, nearest.point) <= max_distance)) {
            assert_true(brute->count < MAX_FEATURES);
            brute->features[brute->count++] = found;
        }
    }
}

static int by_pixels(const void *a, const void *b)
{
    const double difference = ((const feature *)a)->pixels - ((const feature *)b)->pixels;
    return (difference > 0) - (difference < 0);
}

static void assert_snaps_equal_brute_force(random_scene *world, const octo_snap_query *query, const octo_camera *camera)
{
    static search brute;
    brute.query = query;
    brute.view = screen_of(camera);
    brute.count = 0;
    for (size_t i = 0; i < world->count; i++) {
        oracle_object object;
        if (oracle_read(world->scene, world->objects[i], query->options, &object)) {
            object.precision = OCTO_PRECISION_TRIANGLES;
            add_features(&brute, &object);
        }
    }
    qsort(brute.features, brute.count, sizeof(feature), by_pixels);
    const size_t capacity = 1 + random_below(&world->source, 20);
    const snaps found = snap(world->scene, query, capacity);
    assert_int_equal(found.count, brute.count < capacity ? brute.count : capacity);
    for (size_t i = 0; i < found.count; i++) {
        const octo_snap_point *point = &found.points[i];
        const double tolerance = 0.02 + 1e-3 * point->pixel_distance;
        assert_near(point->pixel_distance, brute.features[i].pixels, tolerance);
        assert_near(point->pixel_distance, shown_pixels(&brute, dvec_of(point->point)), tolerance);
        assert_near(point->distance, screen_distance(&brute.view, dvec_of(point->point)), 1e-3);
        const octo_object_info info = object_info(world->scene, point->object);
        assert_true(point->instance == info.instance && point->is_rest_pose == info.is_deformed);
    }
}

static void snaps_equal_brute_force(uint64_t seed)
{
    random_scene world;
    open_near_scene(seed, 40, &world);
    for (int step = 0; step < 12; step++) {
        const octo_camera camera = random_scene_camera(&world);
        const octo_display display = {&(octo_distortion){camera, 900, 600, 0.6f, 1.7f}, {20, 10, 900, 600}};
        const octo_pick_options options = random_scene_options(&world);
        float at[3];
        random_vector(&world.source, 50, 500, at);
        octo_snap_query query = {&camera,
                                 NULL,
                                 at[0],
                                 at[1],
                                 step % 3 == 0 ? OCTO_SNAP_EDGES : OCTO_SNAP_VERTICES,
                                 step % 2 ? at[2] / 5 : 0,
                                 false,
                                 .options = &options};
        if (step % 3 == 1) {
            query.camera = NULL;
            query.display = &display;
        }
        assert_snaps_equal_brute_force(&world, &query, &camera);
    }
    random_scene_destroy(&world);
}

static void snap_costs_what_it_returns(void **state)
{
    octo_object_desc desc = {.is_pickable = true, .is_static = true};
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){0.4f, 60, 30, .allocator = NULL}, &desc.mesh));
    for (int i = 0; i < 900; i++) {
        desc.position[0] = (float)(i % 30 - 15);
        desc.position[1] = floorf((float)i / 30) - 15;
        new_object(*state, &desc);
    }
    octo_mesh_release(desc.mesh);
    const octo_camera camera = stage_perspective();
    octo_query_stats work = {0};
    assert_int_equal(
        snap(*state, &(octo_snap_query){&camera, .x = 433, .y = 305, .options = OPTIONS(.stats = &work)}, 4).count, 4);
    assert_int_equal(work.queries, 1);
    assert_in_range(work.objects_tested, 1, 4);
    assert_in_range(work.triangles_tested, 1, 300);
}

static void bad_query_is_refused(void **state)
{
    const octo_camera camera = stage_perspective();
    const octo_display display = {.area = camera.viewport};
    const struct {
        octo_status status;
        octo_snap_query query;
    } cases[] = {
        {OCTO_ERROR_NULL_ARGUMENT, {.x = 1}},
        {OCTO_ERROR_CONFLICTING_FIELDS, {&camera, .display = &display}},
        {OCTO_ERROR_NOT_FINITE, {&camera, .x = NAN}},
        {OCTO_ERROR_OUT_OF_RANGE, {&camera, .radius = -1}},
        {OCTO_ERROR_UNKNOWN_ENUM, {&camera, .feature = (octo_snap_feature)2}},
    };
    octo_snap_point point;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_snap(*state, &cases[i].query, &point, 1, &count), cases[i].status);
    }
    assert_status(octo_snap(*state, NULL, &point, 1, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_snap(*state, &(octo_snap_query){.camera = &camera}, NULL, 1, &count), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_snap(*state, &(octo_snap_query){.camera = &camera}, &point, 1, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(nearest_vertices_come_by_pixels_then_by_depth),
        stage_test(vertices_and_edges_on_a_seam_count_once_under_their_lowest_numbers),
        stage_test(tie_goes_to_the_object_created_first),
        stage_test(nothing_is_found_outside_the_viewport_or_the_planes_or_on_bounds),
        stage_test(any_visible_surface_occludes_even_one_outside_the_root),
        seeded_test(unoccluded_vertices_of_a_convex_shape_are_those_that_face_the_eye, 20),
        seeded_test(snaps_equal_brute_force, 6),
        stage_test(snap_costs_what_it_returns),
        stage_test(bad_query_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
