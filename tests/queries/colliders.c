#include "queries/screen.h"
#include "support/oracle.h"
#include "support/oracle_solid.h"
#include "support/picks.h"
#include "support/test_shapes.h"

static octo_object stage_collider(octo_scene *scene, octo_shape shape, float radius, float height)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_collider(&(octo_collider_desc){shape, radius, height, .asset_id = 9}, &mesh));
    return stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
}

static void ray_enters_a_front_face_and_leaves_a_back_face(void **state)
{
    const octo_object ball = stage_collider(*state, OCTO_SHAPE_SPHERE, 5, 0);
    octo_hit hits[3];
    size_t count = 0;
    assert_ok(octo_pick_all(*state, &RAY({3, 0, 10}, {0, 0, -1}), NULL, hits, COUNT_OF(hits), &count));
    assert_int_equal(count, 2);
    assert_hit(hits[0], ball, 6);
    assert_hit(hits[1], ball, 14);
    assert_vec3_near(hits[0].normal, VEC3(0.6f, 0, 0.8f), 1e-7);
    assert_vec3_near(hits[1].local_point, VEC3(3, 0, -4), 0);
    assert_true(!hits[0].is_back_face && hits[1].is_back_face && !hits[0].has_uv && hits[0].asset_id == 9);
    assert_true(hits[0].triangle == OCTO_NO_INDEX && hits[0].precision == OCTO_PRECISION_TRIANGLES);
    assert_hit(pick_at(*state, 3, 0, OPTIONS(.faces = OCTO_FACES_BACK)), ball, 14);
    assert_hit(pick_at(*state, 3, 0, OPTIONS(.section_planes = &(octo_plane){.normal = {0, 0, 1}}, 1)), ball, 14);
    assert_hit(pick_ray(*state, RAY({0, 0, 0}, {1, 0, 0}), NULL), ball, 5);
    assert_miss(pick_at(*state, 4, 4, NULL));
    assert_ok(octo_pick_strict(*state, &RAY({3, 0, 10}, {0, 0, -1}), NULL, hits, NULL, 0, &count));
    assert_hit(hits[0], ball, 6);
}

static void rays_along_an_axis_or_a_seam_cross_twice(void **state)
{
    const octo_object capsule = stage_collider(*state, OCTO_SHAPE_CAPSULE, 5, 14);
    assert_hit(pick_ray(*state, RAY({3, 10, 0}, {0, -1, 0}), NULL), capsule, 4);
    assert_hit(pick_at(*state, 3, 2, NULL), capsule, 6);
    assert_int_equal(count_hits(*state, stage_ray(3, 2), NULL), 2);
    assert_int_equal(count_hits(*state, RAY({5, 10, 0}, {0, -1, 0}), NULL), 2);
    assert_ok(octo_object_destroy(*state, capsule));

    const octo_object can = stage_collider(*state, OCTO_SHAPE_CYLINDER, 5, 14);
    const octo_hit top = pick_ray(*state, RAY({3, 10, 0}, {0, -1, 0}), NULL);
    assert_hit(top, can, 3);
    assert_vec3_near(top.normal, VEC3(0, 1, 0), 0);
    assert_hit(pick_at(*state, 3, 7, NULL), can, 6);
    assert_miss(pick_at(*state, 3, 7.000001f, NULL));
}

static void speck_far_away_keeps_its_outline_and_its_faces_in_order(void **state)
{
    const octo_object speck = stage_collider(*state, OCTO_SHAPE_SPHERE, 5e-9f, 0);
    octo_hit hits[2];
    size_t count = 0;
    assert_ok(octo_pick_all(*state, &RAY({3e-9f, 0, 1e6f}, {0, 0, -1}), NULL, hits, COUNT_OF(hits), &count));
    assert_true(count == 2 && hits[0].object == speck && !hits[0].is_back_face && hits[1].is_back_face);
    assert_vec3_near(hits[0].normal, VEC3(0.6f, 0, 0.8f), 1e-6);
    assert_miss(pick_ray(*state, RAY({4e-9f, 3.01e-9f, 1e6f}, {0, 0, -1}), NULL));
}

/* Sheared, mirrored at times, and flattened at times. */
static void any_matrix(rng *source, float scale, float matrix[16])
{
    for (size_t column = 0; column < 4; column++) {
        random_vector(source, -scale / 2, scale / 2, matrix + 4 * column);
        matrix[4 * column + 3] = column == 3 ? 1.0f : 0.0f;
        matrix[5 * column] += column < 3 ? scale * (random_chance(source, 0.2f) ? -1.3f : 1.3f) : 0;
    }
    if (random_chance(source, 0.2f)) {
        dvec_store((dvec){0}, matrix + 4 * random_below(source, 3));
    }
}

static octo_object stage_any_solid(octo_scene *scene, rng *source, size_t kind, float size, float scale)
{
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(kind, size, NULL, &mesh));
    const octo_object object = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    float matrix[16];
    any_matrix(source, scale, matrix);
    dvec_store(dvec_scale(dvec_of(matrix + 12), size), matrix + 12);
    assert_ok(octo_object_set_matrix(scene, object, matrix));
    return object;
}

static void every_solid_satisfies_the_oracle_at_any_size_and_transform(uint64_t seed)
{
    static const float sizes[][2] = {{1, 1}, {1e-15f, 1}, {1e13f, 1}, {1e-12f, 1e14f}, {1e12f, 1e-20f}};
    rng source = {seed};
    const float *size = sizes[seed % COUNT_OF(sizes)];
    octo_scene *scene = new_scene(NULL);
    const octo_object solid = stage_any_solid(scene, &source, seed % SOLID_KINDS, size[0], size[1]);
    const float across = size[0] * size[1];
    size_t hit_count = 0;
    for (int i = 0; i < 150; i++) {
        octo_ray ray = {0};
        random_direction(&source, ray.direction);
        random_vector(&source, -across, across, ray.origin);
        const double away = across * (i % 3 == 0 ? 1000.0 : 4.0 * (i % 3 - 1));
        dvec_store(dvec_step(dvec_of(ray.origin), dvec_of(ray.direction), -away), ray.origin);
        const octo_pick_options *options = OPTIONS(.faces = (octo_faces)(i % 4));
        hit_count += verified_pick(scene, &solid, 1, &ray, options).outcome == OCTO_HIT;
        octo_hit hits[4];
        size_t count = 0;
        assert_ok(octo_pick_all(scene, &ray, options, hits, COUNT_OF(hits), &count));
        assert_no_complaint(oracle_check_hits(scene, &ray, options, hits, COUNT_OF(hits), count));
    }
    assert_in_range(hit_count, 5, 149);
    octo_scene_destroy(scene);
}

/* The point of a collider that lies farthest along a direction in the world. */
static dvec support_point(const oracle_object *object, dvec direction)
{
    const float *matrix = object->matrix;
    const dvec local = {dvec_dot(dvec_of(matrix), direction), dvec_dot(dvec_of(matrix + 4), direction),
                        dvec_dot(dvec_of(matrix + 8), direction)};
    const bool is_cylinder = object->mesh.shape == OCTO_SHAPE_CYLINDER;
    const double radius = object->mesh.bounds.max[0];
    dvec point = dvec_scale(dvec_unit((dvec){local.x, is_cylinder ? 0 : local.y, local.z}), radius);
    point.y += copysign(object->mesh.bounds.max[1] - (is_cylinder ? 0 : radius), local.y);
    return dvec_transform(matrix, point);
}

/* The rightmost point of a collider's image. Each step turns the plane of a pixel column until it only touches. */
static dvec rightmost_pixel(const screen *view, const oracle_object *object)
{
    const octo_rect *area = &view->camera.viewport;
    dvec pixel = screen_pixel(view, dvec_of(object->matrix + 12));
    for (int i = 0; i < 20; i++) {
        const double column = 2 * (pixel.x - area->x) / area->width - 1;
        pixel =
            screen_pixel(view, support_point(object, dvec_step(view->rows[0].normal, view->rows[3].normal, -column)));
    }
    return pixel;
}

static bool is_selected(octo_scene *scene, const octo_camera *camera, octo_region_mode mode, double from, double to)
{
    const float outline[] = {(float)from, -1e5f, (float)to, -1e5f, (float)to, 1e5f, (float)from, 1e5f};
    octo_region region = {camera, OCTO_REGION_RECTANGLE, {outline[0], outline[1]}, {outline[4], outline[5]}, outline,
                          4,      .mode = mode};
    size_t counts[2] = {0};
    assert_ok(octo_select(scene, &region, NULL, 0, &counts[0]));
    region.kind = OCTO_REGION_LASSO;
    assert_ok(octo_select(scene, &region, NULL, 0, &counts[1]));
    assert_int_equal(counts[0], counts[1]);
    return counts[0] == 1;
}

static void regions_and_radius_find_the_outline_within_a_tenth_of_a_pixel(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    const octo_object collider = stage_any_solid(scene, &source, seed % 3, 1, 1);
    oracle_object object;
    assert_true(oracle_read(scene, collider, OPTIONS(.layers = 0), &object));
    octo_camera camera = seed % 2 ? stage_perspective() : stage_orthographic();
    const float zooms[] = {0.1f, 1, 3, 10, 40};
    camera.viewport = (octo_rect){0, 0, 800 * zooms[seed % 5], 600 * zooms[seed % 5]};
    const screen view = screen_of(&camera);
    const dvec edge = rightmost_pixel(&view, &object);

    assert_true(is_selected(scene, &camera, OCTO_REGION_TOUCHING, edge.x - 0.1, 1e5));
    assert_false(is_selected(scene, &camera, OCTO_REGION_TOUCHING, edge.x + 0.01, 1e5));
    assert_true(is_selected(scene, &camera, OCTO_REGION_ENCLOSED, 0, edge.x + 0.01));
    assert_false(is_selected(scene, &camera, OCTO_REGION_ENCLOSED, 0, edge.x - 0.1));

    const float x = (float)edge.x + 4;
    assert_miss(pick_pixel(scene, camera, x, (float)edge.y, OPTIONS(.radius = 3.99f)));
    const octo_hit hit = pick_pixel(scene, camera, x, (float)edge.y, OPTIONS(.radius = 9));
    assert_true(hit.object == collider && hit.triangle == OCTO_NO_INDEX);
    assert_near(hit.pixel_distance, 4.045, 0.055);
    assert_near(dvec_distance(screen_pixel(&view, dvec_of(hit.point)), (dvec){x, edge.y, 0}), hit.pixel_distance, 0.01);
    assert_near(solid_distance(&object.mesh, dvec_of(hit.local_point)), 0, 0.01 / zooms[seed % 5]);
    assert_vec3_near(hit.barycentric, VEC3(0, 0, 0), 0);
    const dvec outwards = dvec_sub(dvec_of(hit.point), dvec_of(object.matrix + 12));
    assert_true(object.rank < 3 || dvec_dot(dvec_of(hit.normal), outwards) > 0);
    octo_scene_destroy(scene);
}

static void regions_see_the_true_shape_and_what_sections_leave(void **state)
{
    stage_collider(*state, OCTO_SHAPE_SPHERE, 1, 0);
    const octo_camera camera = stage_orthographic();
    const struct {
        float corner[2], side, cut_at;
        size_t count;
    } cases[] = {{{475, 375}, 50, 9, 0}, {{470, 370}, 50, 9, 1}, {{431, 317}, 0.01f, 9, 1}, {{470, 370}, 50, 0.69f, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float *from = cases[i].corner;
        const octo_plane cut = {.point = {cases[i].cut_at, 0, 0}, .normal = {1, 0, 0}};
        const octo_region region = {&camera,
                                    OCTO_REGION_RECTANGLE,
                                    {from[0], from[1]},
                                    {from[0] + cases[i].side, from[1] + cases[i].side},
                                    .options = OPTIONS(.section_planes = &cut, 1)};
        size_t count = 0;
        assert_ok(octo_select(*state, &region, NULL, 0, &count));
        assert_int_equal(count, cases[i].count);
    }
}

static void near_miss_on_a_large_sphere_makes_few_of_its_facets(void **state)
{
    const octo_object ball = stage_collider(*state, OCTO_SHAPE_SPHERE, 2.5f, 0);
    octo_query_stats stats = {0};
    const octo_hit hit = pick_pixel(*state, stage_orthographic(), 580, 480, OPTIONS(.radius = 9, .stats = &stats));
    assert_int_equal(hit.object, ball);
    assert_in_range(stats.triangles_tested, 1, 1000);
}

static void solids_offer_no_snap_but_hide_points_and_lines(uint64_t seed)
{
    octo_scene *scene = new_scene(NULL);
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(seed % SOLID_KINDS, 1, NULL, &mesh));
    const octo_object solid = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    const octo_object line = stage_shape(scene, OCTO_SHAPE_LINES, 0, 0, -3, 0.1f, 0, -3, 0, 0, -3, 3, 0, -3);
    const octo_camera camera = seed % 2 ? stage_perspective() : stage_orthographic();
    assert_int_equal(pick_pixel(scene, camera, 402, 301, NULL).object, solid);
    assert_int_equal(pick_pixel(scene, camera, seed % 2 ? 460 : 650, 301, NULL).object, line);

    octo_snap_query query = {.camera = &camera, .x = 400, .y = 300};
    octo_snap_point points[8];
    size_t count = 0;
    assert_ok(octo_snap(scene, &query, points, COUNT_OF(points), &count));
    assert_int_equal(count, 3);
    query.unoccluded_only = true;
    assert_ok(octo_snap(scene, &query, points, COUNT_OF(points), &count));
    assert_true(count == 1 && points[0].point[0] == 3);
    octo_scene_destroy(scene);
}

static void solids_have_section_caps_and_pick_margins(uint64_t seed)
{
    octo_scene *scene = new_scene(NULL);
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(seed % SOLID_KINDS, 1, NULL, &mesh));
    const octo_object solid = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    const octo_object wall = stage_quad(scene, NULL, 9, 9, VEC3(0, 0, -3));
    const octo_plane cut = {.normal = {0, 0, 1}};
    const octo_hit cap = pick_at(scene, 0.1f, 0, OPTIONS(.section_planes = &cut, 1, .section_caps = true));
    assert_hit(cap, solid, 10);
    assert_true(cap.is_cap);

    const float x = 397 + 100 * mesh_info(mesh).bounds.min[0];
    assert_int_equal(pick_pixel(scene, stage_orthographic(), x, 300, NULL).object, wall);
    assert_ok(octo_object_set_pick_margin(scene, solid, 4));
    assert_int_equal(pick_pixel(scene, stage_orthographic(), x, 300, NULL).object, solid);
    octo_scene_destroy(scene);
}

static void driver_finds_a_pixel_of_a_solid_whose_centre_is_covered(uint64_t seed)
{
    octo_scene *scene = new_scene(NULL);
    octo_mesh *mesh = NULL;
    assert_ok(create_solid(seed % SOLID_KINDS, 2, NULL, &mesh));
    const octo_object solid = stage_object(scene, NULL, mesh, VEC3(0, 0, 0));
    stage_quad(scene, NULL, 1.5f, 9, VEC3(0, 0, 4));
    const octo_camera camera = stage_orthographic();
    octo_driver mouse = {0};
    assert_ok(octo_manager_create(scene, NULL, &mouse.manager));
    assert_ok(octo_manager_set_camera(mouse.manager, &camera));
    assert_ok(octo_driver_hover_object(&mouse, solid));
    octo_pointer_info pointer;
    assert_ok(octo_manager_get_pointer(mouse.manager, OCTO_POINTER_MOUSE, 0, &pointer));
    assert_int_equal(pointer.hovered, solid);
    octo_manager_destroy(mouse.manager);
    octo_scene_destroy(scene);
}

static void id_buffer_hit_is_completed_even_just_off_the_outline(void **state)
{
    const octo_object ball = stage_collider(*state, OCTO_SHAPE_SPHERE, 1, 0);
    const octo_mesh *mesh = object_info(*state, ball).mesh;
    const octo_camera camera = stage_orthographic();
    octo_hit hit = {.outcome = OCTO_HIT, .precision = OCTO_PRECISION_TRIANGLES, .distance = 10, .is_back_face = true};
    assert_ok(octo_complete_hit(mesh, TRANSLATION(0, 0, 0), &camera, 460, 300, NULL, 0, &hit));
    assert_vec3_near(hit.normal, VEC3(0.6f, 0, -0.8f), 1e-6);
    hit.distance = 9.9f;
    assert_ok(octo_complete_hit(mesh, TRANSLATION(0, 0, 0), &camera, 500.01f, 300, NULL, 0, &hit));
    assert_vec3_near(hit.local_point, VEC3(1, 0, 0), 1e-3);
}

static void zero_sizes_have_defaults(void **state)
{
    static const float tops[] = {0.5f, 1, 0.5f};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        const octo_shape shape = (octo_shape)(OCTO_SHAPE_SPHERE + i);
        const octo_mesh *mesh = object_info(*state, stage_collider(*state, shape, 0, 0)).mesh;
        const octo_mesh_info info = mesh_info(mesh);
        assert_true(info.shape == shape && info.primitive_count == 0 && info.corner_count == 0);
        assert_vec3_near(info.bounds.max, VEC3(0.5f, tops[i], 0.5f), 0);
        assert_status(octo_mesh_get_primitive(mesh, 0, &(octo_primitive){0}), OCTO_ERROR_BAD_INDEX);
        assert_status(octo_mesh_refit(mesh, tops, 1, 0, &(octo_mesh *){NULL}), OCTO_ERROR_WRONG_SHAPE);
    }
}

static void each_bad_desc_has_its_own_status(void **state)
{
    (void)state;
    const struct {
        octo_status status;
        octo_collider_desc desc;
    } cases[] = {
        {OCTO_ERROR_WRONG_SHAPE, {.radius = 1}},
        {OCTO_ERROR_WRONG_SHAPE, {.shape = OCTO_SHAPE_CUSTOM}},
        {OCTO_ERROR_UNKNOWN_ENUM, {.shape = (octo_shape)99}},
        {OCTO_ERROR_NOT_FINITE, {OCTO_SHAPE_SPHERE, .radius = NAN}},
        {OCTO_ERROR_NOT_FINITE, {OCTO_SHAPE_CYLINDER, .height = INFINITY}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_SPHERE, .radius = -1}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_CYLINDER, .height = -1}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_CAPSULE, .radius = 3e38f}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_CAPSULE, .radius = 9e17f}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_CYLINDER, .height = 3e18f}},
        {OCTO_ERROR_OUT_OF_RANGE, {OCTO_SHAPE_CAPSULE, .radius = 1, .height = 1.9f}},
        {OCTO_ERROR_CONFLICTING_FIELDS, {OCTO_SHAPE_SPHERE, .height = 1}},
    };
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_row_status(i, octo_mesh_create_collider(&cases[i].desc, &mesh), cases[i].status);
    }
    assert_status(octo_mesh_create_collider(NULL, &mesh), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_create_collider(&cases[0].desc, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_null(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(ray_enters_a_front_face_and_leaves_a_back_face),
        stage_test(rays_along_an_axis_or_a_seam_cross_twice),
        stage_test(speck_far_away_keeps_its_outline_and_its_faces_in_order),
        seeded_test(every_solid_satisfies_the_oracle_at_any_size_and_transform, 100),
        seeded_test(regions_and_radius_find_the_outline_within_a_tenth_of_a_pixel, 90),
        stage_test(regions_see_the_true_shape_and_what_sections_leave),
        stage_test(near_miss_on_a_large_sphere_makes_few_of_its_facets),
        seeded_test(solids_offer_no_snap_but_hide_points_and_lines, SOLID_KINDS),
        seeded_test(solids_have_section_caps_and_pick_margins, SOLID_KINDS),
        seeded_test(driver_finds_a_pixel_of_a_solid_whose_centre_is_covered, SOLID_KINDS),
        stage_test(id_buffer_hit_is_completed_even_just_off_the_outline),
        stage_test(zero_sizes_have_defaults),
        cmocka_unit_test(each_bad_desc_has_its_own_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
