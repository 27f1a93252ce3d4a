#include "support/stage.h"

#include "support/check.h"

static octo_camera posed_camera(void)
{
    octo_camera camera = {.viewport = {0, 0, 800, 600}};
    assert_ok(octo_camera_look_at(&camera, VEC3(0, 0, 10), VEC3(0, 0, 0), VEC3(0, 1, 0)));
    return camera;
}

octo_camera stage_orthographic(void)
{
    octo_camera camera = posed_camera();
    assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-4, 4, -3, 3, 0.1f, 100}));
    return camera;
}

octo_camera stage_perspective(void)
{
    octo_camera camera = posed_camera();
    assert_ok(octo_camera_perspective(&camera, 1.57079633f, 0.1f, 100));
    return camera;
}

octo_ray stage_ray(float x, float y)
{
    return (octo_ray){.origin = {x, y, 10}, .direction = {0, 0, -1}};
}

octo_object stage_object(octo_scene *scene, const char *name, octo_mesh *mesh, const float position[3])
{
    const octo_object_desc desc = {
        .mesh = mesh, .name = name, .position = {position[0], position[1], position[2]}, .is_pickable = true};
    octo_object object = OCTO_NONE;
    assert_ok(octo_object_create(scene, &desc, &object));
    octo_mesh_release(mesh);
    return object;
}

octo_object stage_cube(octo_scene *scene, const char *name, float x, float y, float z)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_box(NULL, &mesh));
    return stage_object(scene, name, mesh, VEC3(x, y, z));
}

octo_object stage_quad(octo_scene *scene, const char *name, float width, float height, const float position[3])
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_quad(&(octo_quad_desc){.width = width, .height = height}, &mesh));
    return stage_object(scene, name, mesh, position);
}

octo_mesh *stage_split_mesh(const octo_mesh *original, uint32_t run, octo_storage storage)
{
    octo_mesh_info info;
    assert_ok(octo_mesh_get_info(original, &info));
    const size_t part_count = (info.primitive_count + run - 1) / run;
    uint32_t *starts = test_calloc(part_count, sizeof *starts);
    for (uint32_t part = 0; part < part_count; part++) {
        starts[part] = part * run;
    }
    const octo_mesh_desc desc = {.positions = info.positions,
                                 .vertex_count = info.vertex_count,
                                 .indices = info.indices,
                                 .index_count = info.indices ? info.primitive_count * info.corner_count : 0,
                                 .uvs = info.uvs,
                                 .shape = info.shape,
                                 .storage = storage,
                                 .part_starts = starts,
                                 .part_count = part_count};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&desc, &mesh));
    test_free(starts);
    return mesh;
}

int stage_setup(void **state)
{
    octo_scene *scene = NULL;
    assert_ok(octo_scene_create(NULL, &scene));
    *state = scene;
    return 0;
}

int stage_teardown(void **state)
{
    octo_scene_destroy(*state);
    return 0;
}
