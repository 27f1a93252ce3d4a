#include "support/dvec.h"
#include "support/picks.h"

#include <stdlib.h>
#include <string.h>

static const double pi = 3.14159265358979323846;

typedef struct edge {
    float from[3], to[3];
} edge;

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(edge));
}

/* Adding 0 turns -0 into 0, so that equal positions have equal bytes. */
static edge edge_between(const float from[3], const float to[3])
{
    return (edge){{from[0] + 0, from[1] + 0, from[2] + 0}, {to[0] + 0, to[1] + 0, to[2] + 0}};
}

/* Closed means that each edge is met once in each direction, bit for bit; outward, that the volume is positive. */
static void assert_solid(octo_mesh *mesh, size_t triangles, const float half_size[3], double volume)
{
    const octo_mesh_info info = mesh_info(mesh);
    assert_int_equal(info.primitive_count, triangles);
    assert_vec3_near(info.bounds.max, half_size, 1e-6);
    assert_vec3_near(info.bounds.min, VEC3(-half_size[0], -half_size[1], -half_size[2]), 1e-6);
    for (size_t i = 0; i < 2 * info.vertex_count; i++) {
        assert_near(info.uvs[i], 0.5, 0.5);
    }
    edge *edges = test_calloc(3 * triangles, sizeof *edges);
    double measured = 0;
    for (uint32_t i = 0; i < triangles; i++) {
        octo_primitive triangle;
        assert_ok(octo_mesh_get_primitive(mesh, i, &triangle));
        dvec corners[3];
        for (uint32_t corner = 0; corner < 3; corner++) {
            corners[corner] = dvec_of(triangle.positions[corner]);
            edges[3 * i + corner] = edge_between(triangle.positions[corner], triangle.positions[(corner + 1) % 3]);
        }
        measured += dvec_dot(corners[0], dvec_cross(corners[1], corners[2])) / 6;
    }
    assert_near(measured, volume, 1e-5 * volume);
    qsort(edges, 3 * triangles, sizeof *edges, compare_edges);
    for (size_t i = 0; i < 3 * triangles; i++) {
        const edge opposite = edge_between(edges[i].to, edges[i].from);
        assert_non_null(bsearch(&opposite, edges, 3 * triangles, sizeof *edges, compare_edges));
        assert_true(i == 0 || compare_edges(&edges[i - 1], &edges[i]) != 0);
    }
    test_free(edges);
    octo_mesh_release(mesh);
}

/* The area of a regular polygon of radius 1. */
static double polygon(double sides)
{
    return sides / 2 * sin(2 * pi / sides);
}

static void box_is_closed_and_faces_outwards(void **state)
{
    (void)state;
    assert_solid(new_cube_mesh(), 12, VEC3(0.5f, 0.5f, 0.5f), 1);
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_box(&(octo_box_desc){.size = {2, 4, 6}}, &mesh));
    assert_int_equal(mesh_info(mesh).vertex_count, 24);
    assert_solid(mesh, 12, VEC3(1, 2, 3), 48);
}

static void sphere_is_closed_and_faces_outwards(void **state)
{
    (void)state;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_sphere(NULL, &mesh));
    assert_solid(mesh, 960, VEC3(0.5f, 0.5f, 0.5f), polygon(32) * (1 + cos(pi / 16)) / 12);
    assert_ok(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 3, .segments = 4, .rings = 2}, &mesh));
    assert_solid(mesh, 8, VEC3(3, 3, 3), 36);
}

static void cylinder_is_closed_and_faces_outwards(void **state)
{
    (void)state;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_cylinder(NULL, &mesh));
    assert_solid(mesh, 128, VEC3(0.5f, 0.5f, 0.5f), polygon(32) / 4);
    assert_ok(octo_mesh_create_cylinder(&(octo_cylinder_desc){.radius = 2, .height = 6, .segments = 4}, &mesh));
    assert_solid(mesh, 16, VEC3(2, 3, 2), 48);
}

static void torus_is_closed_and_faces_outwards(void **state)
{
    (void)state;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(NULL, &mesh));
    assert_solid(mesh, 1024, VEC3(0.625f, 0.125f, 0.625f), polygon(32) * polygon(16) / 64);
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){.radius = 4, .segments = 8, .tube_segments = 4}, &mesh));
    assert_solid(mesh, 64, VEC3(5, 1, 5), 8 * polygon(8) * polygon(4));
}

static void ray_passes_through_the_hole_of_a_torus(void **state)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(NULL, &mesh));
    const octo_object torus = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    assert_miss(pick_ray(*state, RAY({0, 5, 0}, {0, -1, 0}), NULL));
    assert_hit(pick_ray(*state, RAY({0.5f, 5, 0}, {0, -1, 0}), NULL), torus, 4.875);
}

static void quad_faces_forward_with_uv_zero_at_its_top_left(void **state)
{
    const octo_object quad = stage_quad(*state, NULL, 4, 0, VEC3(0, 0, 0));
    const octo_hit hit = pick_at(*state, -1, 0.4f, NULL);
    assert_hit(hit, quad, 10);
    assert_vec3_near(hit.normal, VEC3(0, 0, 1), 0);
    assert_near(hit.uv[0], 0.25, 1e-6);
    assert_near(hit.uv[1], 0.1, 1e-6);

    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_quad(NULL, &mesh));
    const octo_mesh_info info = mesh_info(mesh);
    assert_int_equal(info.primitive_count, 2);
    assert_vec3_near(info.bounds.max, VEC3(0.5f, 0.5f, 0), 0);
    octo_mesh_release(mesh);
}

static void bad_sizes_are_refused(void **state)
{
    (void)state;
    const struct {
        float size;
        octo_status status;
    } cases[] = {{-1, OCTO_ERROR_OUT_OF_RANGE},
                 {1e30f, OCTO_ERROR_OUT_OF_RANGE},
                 {NAN, OCTO_ERROR_NOT_FINITE},
                 {INFINITY, OCTO_ERROR_NOT_FINITE}};
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const float size = cases[i].size;
        const octo_status status = cases[i].status;
        assert_row_status(i, octo_mesh_create_box(&(octo_box_desc){.size = {1, 1, size}}, &mesh), status);
        assert_row_status(i, octo_mesh_create_quad(&(octo_quad_desc){.width = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_quad(&(octo_quad_desc){.height = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_sphere(&(octo_sphere_desc){.radius = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_cylinder(&(octo_cylinder_desc){.radius = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_cylinder(&(octo_cylinder_desc){.height = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_torus(&(octo_torus_desc){.radius = size}, &mesh), status);
        assert_row_status(i, octo_mesh_create_torus(&(octo_torus_desc){.tube_radius = size}, &mesh), status);
    }
    assert_null(mesh);
}

static void too_few_or_too_many_segments_are_refused(void **state)
{
    (void)state;
    octo_mesh *mesh = NULL;
    const octo_status few = OCTO_ERROR_BAD_COUNT;
    assert_status(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 2}, &mesh), few);
    assert_status(octo_mesh_create_sphere(&(octo_sphere_desc){.rings = 1}, &mesh), few);
    assert_status(octo_mesh_create_cylinder(&(octo_cylinder_desc){.segments = 2}, &mesh), few);
    assert_status(octo_mesh_create_torus(&(octo_torus_desc){.segments = 2}, &mesh), few);
    assert_status(octo_mesh_create_torus(&(octo_torus_desc){.tube_segments = 2}, &mesh), few);

    const uint32_t most = UINT32_MAX;
    const octo_status many = OCTO_ERROR_MESH_TOO_LARGE;
    assert_status(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = most, .rings = most}, &mesh), many);
    assert_status(octo_mesh_create_cylinder(&(octo_cylinder_desc){.segments = most}, &mesh), many);
    assert_status(octo_mesh_create_torus(&(octo_torus_desc){.segments = 1u << 31, .tube_segments = most}, &mesh), many);
    assert_status(octo_mesh_create_box(NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_mesh_create_torus(NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_is_closed_and_faces_outwards),
        cmocka_unit_test(sphere_is_closed_and_faces_outwards),
        cmocka_unit_test(cylinder_is_closed_and_faces_outwards),
        cmocka_unit_test(torus_is_closed_and_faces_outwards),
        stage_test(ray_passes_through_the_hole_of_a_torus),
        stage_test(quad_faces_forward_with_uv_zero_at_its_top_left),
        cmocka_unit_test(bad_sizes_are_refused),
        cmocka_unit_test(too_few_or_too_many_segments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
