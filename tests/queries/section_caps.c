/* The faces that section planes cut into closed meshes. */
#include "screen.h"
#include "support/picks.h"

static const octo_plane planes[] = {{.point = {0, 0, 0.2f}, .normal = {0, 0, 2}},
                                    {.point = {0, 0, -0.2f}, .normal = {0, 0, -1}}};

#define CAPS(count, ...)                                                                                               \
    OPTIONS(.section_planes = planes, .section_plane_count = count, .section_caps = true, __VA_ARGS__)

static void ray_hits_the_cut_of_a_closed_mesh_or_a_box(void **state)
{
    const octo_object column = stage_cube(*state, NULL, 0, 0, 0);
    assert_hit(pick_at(*state, 0.1f, 0.3f, OPTIONS(.section_planes = planes, .section_plane_count = 1)), column, 10.5);
    for (octo_precision precision = OCTO_PRECISION_BEST; precision <= OCTO_PRECISION_TRIANGLES; precision++) {
        /* This ray runs through the diagonals of two faces. */
        const octo_hit hit = pick_at(*state, 0, 0, CAPS(1, .precision = precision));
        assert_hit(hit, column, 9.8);
        assert_true(hit.is_cap && !hit.is_back_face && !hit.has_uv && hit.triangle == OCTO_NO_INDEX);
        assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
        assert_vec3_near(hit.local_point, VEC3(0, 0, 0.2f), 1e-6);
        assert_true(pick_pixel(*state, stage_orthographic(), 410, 320, CAPS(1, .precision = precision)).is_cap);
        assert_miss(pick_at(*state, 0.6f, 0, CAPS(1, .precision = precision)));
    }
}

static void slice_has_a_cap_on_either_side(void **state)
{
    const octo_object column = stage_cube(*state, NULL, 0, 0, 0);
    assert_int_equal(count_hits(*state, stage_ray(0.1f, 0.2f), CAPS(2, .layers = 0)), 2);
    const octo_hit hit = pick_at(*state, 0.1f, 0.2f, CAPS(2, .faces = OCTO_FACES_BACK));
    assert_hit(hit, column, 10.2);
    assert_true(hit.is_cap && hit.is_back_face);
    assert_miss(pick_at(*state, 0.1f, 0.2f, CAPS(2, .max_distance = 9.7f)));
}

static void open_mesh_has_no_cap(void **state)
{
    const octo_object sheets =
        stage_shape(*state, OCTO_SHAPE_TRIANGLES, -1, -1, 1, 1, -1, 1, 0, 1, 1, -1, -1, -1, 1, -1, -1, 0, 1, -1);
    assert_hit(pick_at(*state, 0, 0, CAPS(1, .layers = 0)), sheets, 11);
}

static void cap_hides_a_line_inside_the_solid(void **state)
{
    const octo_object column = stage_cube(*state, NULL, 0, 0, 0);
    const octo_object rod = stage_shape(*state, OCTO_SHAPE_LINES, 0, -0.4f, 0, 0, 0.4f, 0);
    const octo_camera camera = stage_orthographic();
    assert_int_equal(
        pick_pixel(*state, camera, 401, 300, OPTIONS(.section_planes = planes, .section_plane_count = 1)).object, rod);
    assert_int_equal(pick_pixel(*state, camera, 401, 300, CAPS(1, .layers = 0)).object, column);
}

static void cap_of_a_torus_is_where_its_equation_says(uint64_t seed)
{
    rng source = {seed};
    octo_scene *scene = new_scene(NULL);
    octo_object_desc desc = {.is_pickable = true};
    assert_ok(octo_mesh_create_torus(
        &(octo_torus_desc){.radius = 1, .tube_radius = 0.4f, .segments = 96, .tube_segments = 48}, &desc.mesh));
    random_rotation(&source, desc.rotation);
    random_vector(&source, 0.7f, 1.5f, desc.scale);
    desc.scale[0] *= seed % 2 ? -1 : 1;
    const octo_object torus = new_object(scene, &desc);
    int cap_count = 0;
    for (int i = 0; i < 500; i++) {
        const float point[3] = {random_between(&source, -1.5f, 1.5f), random_between(&source, -1.5f, 1.5f), 0.2f};
        float local[3];
        assert_ok(octo_object_world_to_local(scene, torus, point, local));
        const double outside = hypot(hypot((double)local[0], (double)local[2]) - 1, local[1]) - 0.4;
        const octo_hit hit =
            pick_ray(scene, RAY({1, 2, 9}, {point[0] - 1, point[1] - 2, point[2] - 9}), CAPS(1, .layers = 0));
        assert_true(fabs(outside) < 0.005 || hit.is_cap == (outside < 0));
        if (hit.is_cap) {
            assert_vec3_near(hit.point, point, 1e-5);
            cap_count++;
        }
    }
    assert_true(cap_count > 20);
    octo_mesh_release(desc.mesh);
    octo_scene_destroy(scene);
}

static void region_that_meets_only_the_cut_of_a_box_selects_it(void **state)
{
    stage_cube(*state, NULL, 0, 0, 0);
    const octo_camera camera = stage_orthographic();
    /* These keep a thin column through the cube, between two more planes that cut off its ends. */
    const octo_plane cuts[] = {planes[0],
                               planes[1],
                               {.point = {0.1f, 0, 0}, .normal = {1, 0, 0}},
                               {.point = {-0.1f, 0, 0}, .normal = {-1, 0, 0}}};
    for (int side = -1; side <= 1; side += 2) {
        const octo_region region = {.camera = &camera,
                                    .kind = OCTO_REGION_RECTANGLE,
                                    .from = {400 + 5 * (float)side, 290},
                                    .to = {400 + 40 * (float)side, 310},
                                    .options = OPTIONS(.precision = OCTO_PRECISION_ORIENTED_BOX, .section_planes = cuts,
                                                       .section_plane_count = 4)};
        size_t count = 0;
        assert_ok(octo_select(*state, &region, NULL, 0, &count));
        assert_int_equal(count, 1);
    }
}

static size_t count_selected(octo_scene *scene, octo_region region)
{
    const octo_camera camera = stage_orthographic();
    region.camera = &camera;
    size_t count = 0;
    assert_ok(octo_select(scene, &region, NULL, 0, &count));
    return count;
}

static void region_counts_the_cap_of_a_mesh_or_a_collider(void **state)
{
    octo_mesh *balls[2];
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){0}, &balls[0]));
    assert_ok(octo_mesh_create_collider(&(octo_collider_desc){.shape = OCTO_SHAPE_SPHERE}, &balls[1]));
    stage_object(*state, NULL, balls[0], VEC3(0, 0, 0));
    stage_object(*state, NULL, balls[1], VEC3(0, 0, 0));
    const octo_pick_options *hollow = OPTIONS(.section_planes = planes, .section_plane_count = 2);
    const octo_pick_options *solid = CAPS(2, .layers = 0);
    assert_int_equal(
        count_selected(
            *state,
            (octo_region){.kind = OCTO_REGION_RECTANGLE, .from = {395, 295}, .to = {410, 310}, .options = hollow}),
        0);
    assert_int_equal(
        count_selected(
            *state,
            (octo_region){.kind = OCTO_REGION_RECTANGLE, .from = {395, 295}, .to = {410, 310}, .options = solid}),
        2);
    assert_int_equal(
        count_selected(
            *state,
            (octo_region){.kind = OCTO_REGION_RECTANGLE, .from = {442, 342}, .to = {448, 348}, .options = solid}),
        0);
    static const float hook[] = {390, 290, 420, 290, 420, 320, 419, 291};
    assert_int_equal(
        count_selected(*state,
                       (octo_region){.kind = OCTO_REGION_LASSO, .lasso = hook, .lasso_count = 4, .options = solid}),
        2);

    /* These keep a column that is wholly inside the balls, so it is all caps. */
    const octo_plane cuts[] = {planes[0],
                               planes[1],
                               {.point = {0.1f, 0, 0}, .normal = {1, 0, 0}},
                               {.point = {-0.1f, 0, 0}, .normal = {-1, 0, 0}},
                               {.point = {0, 0.1f, 0}, .normal = {0, 1, 0}},
                               {.point = {0, -0.1f, 0}, .normal = {0, -1, 0}}};
    octo_region region = {.kind = OCTO_REGION_RECTANGLE,
                          .from = {405, 295},
                          .to = {500, 305},
                          .options = OPTIONS(.section_planes = cuts, .section_plane_count = 6, .section_caps = true)};
    assert_int_equal(count_selected(*state, region), 2);
    region.mode = OCTO_REGION_ENCLOSED;
    assert_int_equal(count_selected(*state, region), 0);
    region.from[0] = 385;
    region.from[1] = 285;
    region.to[1] = 315;
    assert_int_equal(count_selected(*state, region), 2);
}

/*
 * A slice of a ball is cut again at pixel 410, so two caps meet there. The lasso starts outside the ball, and a thin
 * spike of it ends just short of that edge, or just past it.
 */
static void lasso_that_grazes_the_edge_between_two_caps_touches_them(void **state)
{
    octo_mesh *ball = NULL;
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 2}, &ball));
    stage_object(*state, NULL, ball, VEC3(0, 0, 0));
    const octo_plane cuts[] = {planes[0], planes[1], {.point = {0.1f, 0, 0}, .normal = {1, 0, 0}}};
    const octo_pick_options options = {.section_planes = cuts, .section_plane_count = 3, .section_caps = true};
    for (int y = 150; y <= 450; y += 7) {
        for (int reach = -1; reach <= 1; reach += 2) {
            const float tip[2] = {410 - (float)reach, (float)y};
            const float lasso[] = {700, 20, 700, tip[1], tip[0], tip[1], 699, tip[1] - 3};
            const octo_region region = {
                .kind = OCTO_REGION_LASSO, .lasso = lasso, .lasso_count = 4, .options = &options};
            assert_int_equal(count_selected(*state, region), reach > 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(ray_hits_the_cut_of_a_closed_mesh_or_a_box),
        stage_test(slice_has_a_cap_on_either_side),
        stage_test(open_mesh_has_no_cap),
        stage_test(cap_hides_a_line_inside_the_solid),
        seeded_test(cap_of_a_torus_is_where_its_equation_says, 6),
        stage_test(region_that_meets_only_the_cut_of_a_box_selects_it),
        stage_test(region_counts_the_cap_of_a_mesh_or_a_collider),
        stage_test(lasso_that_grazes_the_edge_between_two_caps_touches_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
