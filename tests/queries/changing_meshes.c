/* Instances, refits, and meshes that come and go. */
#include "support/counting_allocator.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random.h"

#include <string.h>

static void instances_are_children_that_report_their_number(void **state)
{
    octo_scene *scene = *state;
    float matrices[3][16];
    for (int i = 0; i < 3; i++) {
        memcpy(matrices[i], TRANSLATION((float)(2 * i), 0, 0), sizeof matrices[i]);
    }
    const octo_object forest = new_object(scene, &(octo_object_desc){.position = {0, 0, 1}});
    const octo_object_desc desc = {.mesh = new_cube_mesh(), .parent = forest, .is_pickable = true, .name = "tree"};
    octo_object trees[3];
    assert_ok(octo_object_create_instances(scene, &desc, matrices[0], 3, trees));
    assert_ok(octo_object_create_instances(scene, NULL, matrices[0], 2, NULL));
    assert_ok(octo_object_create_instances(scene, &desc, NULL, 0, NULL));
    octo_mesh_release(desc.mesh);
    for (uint32_t i = 0; i < 3; i++) {
        const octo_hit hit = pick_at(scene, (float)(2 * i), 0, NULL);
        assert_hit(hit, trees[i], 8.5);
        assert_int_equal(hit.instance, i);
        assert_int_equal(octo_object_parent(scene, trees[i]), forest);
        assert_string_equal(octo_object_name(scene, trees[i]), "tree");
    }
    assert_ok(octo_object_destroy(scene, trees[0]));
    assert_ok(octo_object_set_position(scene, trees[2], VEC3(0, 70, 0)));
    assert_int_equal(pick_at(scene, 0, 70, NULL).instance, 2);

    const size_t objects = scene_stats(scene).objects;
    matrices[2][3] = 1;
    assert_status(octo_object_create_instances(scene, &desc, matrices[0], 3, NULL), OCTO_ERROR_NOT_AFFINE);
    assert_status(octo_object_create_instances(scene, &desc, NULL, 3, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_create_instances(scene, &desc, matrices[0], SIZE_MAX, NULL), OCTO_ERROR_TOO_MANY_OBJECTS);
    assert_int_equal(scene_stats(scene).objects, objects);
}

static void object_is_skipped_until_its_mesh_arrives(void **state)
{
    const octo_object object = new_object(*state, &(octo_object_desc){.is_pickable = true, .is_static = true});
    octo_mesh *mesh = new_cube_mesh();
    for (int i = 0; i < 2; i++) {
        assert_miss(pick_at(*state, 0, 0, OPTIONS(.precision = OCTO_PRECISION_TRIANGLES)));
        assert_true(octo_object_is_pickable(*state, object));
        assert_ok(octo_object_set_mesh(*state, object, mesh));
        assert_hit(pick_at(*state, 0, 0, NULL), object, 9.5);
        assert_ok(octo_scene_replace_mesh(*state, mesh, NULL));
    }
    octo_mesh_release(mesh);
}

static void every_user_of_a_refitted_mesh_is_hit_at_its_new_size(void **state)
{
    octo_scene *scene = *state;
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    const octo_object stranger = stage_cube(scene, NULL, 0, -10, 0);
    octo_mesh *mesh = object_info(scene, cube).mesh;
    const octo_object twin = stage_object(scene, NULL, octo_mesh_retain(mesh), VEC3(0, 10, 0));
    assert_ok(octo_object_set_static(scene, twin, true));
    assert_miss(pick_pixel(scene, stage_orthographic(), 520, 300, NULL));

    float positions[24][4] = {{0}};
    for (size_t i = 0; i < 72; i++) {
        positions[i / 3][i % 3] = 3 * mesh_info(mesh).positions[i];
    }
    octo_mesh *grown = NULL;
    assert_ok(octo_mesh_refit(mesh, positions[0], 24, sizeof positions[0], &grown));
    assert_near(mesh_info(mesh).bounds.max[0], 0.5, 0);
    assert_ok(octo_scene_replace_mesh(scene, mesh, grown));
    assert_ok(octo_scene_replace_mesh(scene, grown, grown));
    octo_mesh_release(grown);
    const octo_hit hit = pick_pixel(scene, stage_orthographic(), 520, 300, NULL);
    assert_vec3_near(hit.point, VEC3(1.2f, 0, 1.5f), 1e-5);
    assert_true(hit.has_uv);
    assert_hit(pick_at(scene, 1.2f, 10, NULL), twin, 8.5);
    assert_hit(pick_at(scene, 0, -10, NULL), stranger, 9.5);
}

static void refitted_mesh_gives_the_bits_of_a_new_one(uint64_t seed)
{
    rng source = {seed};
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){3, 1, 30, 15, .allocator = &allocator}, &mesh));
    const octo_scene_desc desc = {.has_repeatable_handles = true};
    octo_scene *scenes[] = {new_scene(&desc), new_scene(&desc)};
    const octo_object objects[] = {stage_object(scenes[0], NULL, mesh, VEC3(0, 0, 0)),
                                   stage_cube(scenes[1], NULL, 0, 0, 0)};
    for (int frame = 0; frame < 3; frame++) {
        const octo_mesh_info info = mesh_info(mesh);
        float positions[3 * 31 * 16];
        assert_int_equal(3 * info.vertex_count, COUNT_OF(positions));
        for (size_t i = 0; i < COUNT_OF(positions); i++) {
            positions[i] = info.positions[i] + (float)frame * random_between(&source, -1, 1);
        }
        octo_mesh *meshes[2];
        assert_ok(octo_mesh_refit(mesh, positions, info.vertex_count, 0, &meshes[0]));
        assert_ok(octo_mesh_create(
            &(octo_mesh_desc){positions, info.vertex_count, 0, info.indices, 3 * info.primitive_count, .uvs = info.uvs},
            &meshes[1]));
        for (int i = 0; i < 2; i++) {
            assert_ok(octo_object_set_mesh(scenes[i], objects[i], meshes[i]));
            octo_mesh_release(meshes[i]);
        }
        mesh = meshes[0];
        for (int i = 0; i < 100; i++) {
            octo_ray ray = {0};
            random_vector(&source, -4, 4, ray.origin);
            random_direction(&source, ray.direction);
            const octo_hit hits[] = {pick_ray(scenes[0], ray, NULL), pick_ray(scenes[1], ray, NULL)};
            assert_true(same_hit(&hits[0], &hits[1]));
        }
    }
    octo_scene_destroy(scenes[0]);
    octo_scene_destroy(scenes[1]);
    assert_int_equal(counts.live_bytes, 0);
}

static void bad_refit_is_refused(void **state)
{
    (void)state;
    static const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, NAN};
    octo_mesh *mesh = new_mesh(OCTO_SHAPE_TRIANGLES, positions, 3);
    octo_mesh *field = NULL;
    assert_ok(octo_mesh_create_height_field(&(octo_height_field_desc){positions, 2, .rows = 2}, &field));
    octo_mesh *refitted = NULL;
    const octo_status statuses[][2] = {
        {octo_mesh_refit(NULL, positions, 3, 0, &refitted), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_refit(mesh, NULL, 3, 0, &refitted), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_refit(mesh, positions, 3, 0, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_mesh_refit(mesh, positions, 2, 0, &refitted), OCTO_ERROR_BAD_COUNT},
        {octo_mesh_refit(mesh, positions, 3, 4, &refitted), OCTO_ERROR_BAD_STRIDE},
        {octo_mesh_refit(mesh, positions + 3, 3, 0, &refitted), OCTO_ERROR_NOT_FINITE},
        {octo_mesh_refit(field, positions, 4, 0, &refitted), OCTO_ERROR_WRONG_SHAPE},
    };
    assert_statuses(statuses);
    assert_null(refitted);
    octo_mesh_release(mesh);
    octo_mesh_release(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(instances_are_children_that_report_their_number),
        stage_test(object_is_skipped_until_its_mesh_arrives),
        stage_test(every_user_of_a_refitted_mesh_is_hit_at_its_new_size),
        seeded_test(refitted_mesh_gives_the_bits_of_a_new_one, 4),
        cmocka_unit_test(bad_refit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
