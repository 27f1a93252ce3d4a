#include "workloads.h"

#include "model/model.h"
#include "model/samples.h"
#include "report.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static workload start(size_t mesh_count, size_t count)
{
    return (workload){.meshes = must_allocate(mesh_count, sizeof(octo_mesh *)),
                      .mesh_count = mesh_count,
                      .placements = must_allocate(count, sizeof(placement)),
                      .count = count};
}

static void aim(workload *work, const float eye[3], const float target[3])
{
    work->camera = (octo_camera){.viewport = {0, 0, SCREEN_WIDTH, SCREEN_HEIGHT}};
    must(octo_camera_look_at(&work->camera, eye, target, (const float[]){0, 1, 0}));
    must(octo_camera_perspective(&work->camera, glm_rad(45), 1e-3f, INFINITY));
    work->pixels = must_allocate(RAY_COUNT, sizeof *work->pixels);
    work->rays = must_allocate(RAY_COUNT, sizeof *work->rays);
    rng source = {2};
    for (size_t i = 0; i < RAY_COUNT; i++) {
        work->pixels[i][0] = random_between(&source, 0, SCREEN_WIDTH);
        work->pixels[i][1] = random_between(&source, 0, SCREEN_HEIGHT);
        must(octo_camera_ray(&work->camera, work->pixels[i][0], work->pixels[i][1], &work->rays[i]));
    }
}

static void aim_at_origin(workload *work, float x, float y, float z)
{
    aim(work, (const float[]){x, y, z}, (const float[]){0, 0, 0});
}

static placement place(size_t mesh, vec3 position, versor rotation, vec3 scale)
{
    mat4 matrix;
    glm_translate_make(matrix, position);
    glm_quat_rotate(matrix, rotation, matrix);
    glm_scale(matrix, scale);
    placement made = {.mesh = mesh};
    memcpy(made.matrix, matrix, sizeof made.matrix);
    return made;
}

/* Boxes, spheres and rings of 12, 256 and 2,304 triangles, turned and scaled at random, in a box about the origin. */
static workload scatter(size_t count, size_t extra, float side, const float shape[3], float size_decades)
{
    workload work = start(3, count + extra);
    work.side = side;
    must(octo_mesh_create_box(NULL, &work.meshes[0]));
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.segments = 16, .rings = 9}, &work.meshes[1]));
    must(octo_mesh_create_torus(&(octo_torus_desc){.segments = 48, .tube_segments = 24}, &work.meshes[2]));
    rng source = {1};
    for (size_t i = 0; i < count; i++) {
        vec3 position;
        versor rotation;
        vec3 scale;
        random_vector(&source, -side / 2, side / 2, position);
        glm_vec3_mul(position, (vec3){shape[0], shape[1], shape[2]}, position);
        random_rotation(&source, rotation);
        random_vector(&source, 0.5f, 1.5f, scale);
        glm_vec3_scale(scale, powf(10, random_between(&source, -size_decades, size_decades)), scale);
        work.placements[i] = place(i % 3, position, rotation, scale);
    }
    return work;
}

static workload crowd_of_sizes(size_t size, float spacing, float size_decades)
{
    workload work = scatter(size, 0, spacing * cbrtf((float)size), (const float[]){1, 1, 1}, size_decades);
    aim_at_origin(&work, 0.45f * work.side, 0.35f * work.side, 1.2f * work.side);
    return work;
}

workload crowd(size_t size)
{
    return crowd_of_sizes(size, 4, 0);
}

workload city(size_t size)
{
    enum { SLABS = 100 };
    const float side = 3 * sqrtf((float)size);
    workload work = scatter(size, SLABS + 1, side, (const float[]){1, 0, 1}, 0);
    work.placements[size] = place(0, (vec3){0, -1, 0}, GLM_QUAT_IDENTITY, (vec3){side, 1, side});
    rng source = {3};
    for (size_t i = 1; i <= SLABS; i++) {
        vec3 position;
        random_vector(&source, -0.45f * side, 0.45f * side, position);
        position[1] = random_between(&source, -0.6f, -0.3f);
        work.placements[size + i] = place(0, position, GLM_QUAT_IDENTITY, (vec3){side / 10, 0.2f, side / 10});
    }
    aim(&work, (const float[]){0.1f * side, 0.04f * side, 0.5f * side}, (const float[]){0, 0, 0.35f * side});
    return work;
}

workload parade(octo_mesh *mesh, size_t count, size_t row_length)
{
    workload work = start(1, count);
    work.meshes[0] = mesh;
    work.side = 2 * (float)row_length;
    rng source = {4};
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / row_length;
        versor turn;
        glm_quatv(turn, random_between(&source, 0, 2 * GLM_PIf), GLM_YUP);
        work.placements[i] = place(0, (vec3){2 * (float)(i % row_length), 0, 2 * (float)row}, turn, GLM_VEC3_ONE);
    }
    aim(&work, (const float[]){work.side / 2, 12, -6}, (const float[]){work.side / 2, 0, 13});
    return work;
}

static workload single(octo_mesh *mesh)
{
    workload work = start(1, 1);
    work.meshes[0] = mesh;
    work.placements[0] = place(0, GLM_VEC3_ZERO, GLM_QUAT_IDENTITY, GLM_VEC3_ONE);
    return work;
}

workload dense(size_t size)
{
    const uint32_t rings = (uint32_t)lround(sqrt((double)size / 4));
    octo_mesh *sphere = NULL;
    octo_mesh_info info;
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 1, .segments = 2 * rings, .rings = rings + 1}, &sphere));
    must(octo_mesh_get_info(sphere, &info));
    float *positions = must_allocate(3 * info.vertex_count, sizeof(float));
    for (size_t i = 0; i < 3 * info.vertex_count; i++) {
        const float *p = &info.positions[i - i % 3];
        positions[i] = info.positions[i] * (1 + 0.05f * sinf(20 * p[0]) * sinf(20 * p[1]) * sinf(20 * p[2]));
    }
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&(octo_mesh_desc){.positions = positions,
                                            .vertex_count = info.vertex_count,
                                            .indices = info.indices,
                                            .index_count = 3 * info.primitive_count},
                          &mesh));
    free(positions);
    octo_mesh_release(sphere);
    workload work = single(mesh);
    aim_at_origin(&work, 0.8f, 0.9f, 2.2f);
    return work;
}

workload terrain(size_t size)
{
    const uint32_t samples = (uint32_t)sqrt((double)size);
    const float spacing = 100.0f / (float)samples;
    float *heights = must_allocate((size_t)samples * samples, sizeof(float));
    for (size_t row = 0; row < samples; row++) {
        for (size_t column = 0; column < samples; column++) {
            const float x = (float)column * spacing;
            const float z = (float)row * spacing;
            heights[row * samples + column] = 3 * sinf(x / 7) * cosf(z / 9) + 0.3f * sinf(2 * x + 3 * z);
        }
    }
    octo_mesh *mesh = NULL;
    must(octo_mesh_create_height_field(
        &(octo_height_field_desc){
            .heights = heights, .columns = samples, .rows = samples, .spacing = {spacing, spacing}},
        &mesh));
    free(heights);
    workload work = single(mesh);
    aim(&work, (const float[]){45, 25, 100}, (const float[]){50, 0, 65});
    return work;
}

static workload from_file(const char *path)
{
    octo_scene *scene = NULL;
    model loaded;
    must(octo_scene_create(NULL, &scene));
    if (!model_load(scene, path, NULL, &loaded)) {
        fprintf(stderr, "bench: %s\n", loaded.error);
        exit(EXIT_FAILURE);
    }
    workload work = start(loaded.mesh_count, loaded.part_count);
    work.count = 0;
    for (size_t i = 0; i < loaded.part_count; i++) {
        octo_object_info object;
        octo_mesh_info mesh;
        must(octo_object_get_info(scene, loaded.parts[i], &object));
        must(octo_mesh_get_info(object.mesh, &mesh));
        if (mesh.shape == OCTO_SHAPE_TRIANGLES) {
            octo_mesh_release(work.meshes[mesh.asset_id]);
            work.meshes[mesh.asset_id] = octo_mesh_retain(object.mesh);
            work.placements[work.count].mesh = mesh.asset_id;
            must(octo_object_get_world_matrix(scene, loaded.parts[i], work.placements[work.count++].matrix));
        }
    }
    octo_box bounds;
    must(octo_object_get_world_bounds(scene, OCTO_NONE, &bounds));
    vec3 centre;
    vec3 eye;
    glm_vec3_center(bounds.min, bounds.max, centre);
    glm_vec3_copy(centre, eye);
    glm_vec3_muladds((vec3){0.4f, 0.3f, 0.65f}, glm_vec3_distance(bounds.min, bounds.max), eye);
    aim(&work, eye, centre);
    model_free(&loaded);
    octo_scene_destroy(scene);
    return work;
}

workload engine(size_t size)
{
    (void)size;
    return from_file(SAMPLE_ENGINE);
}

workload house(size_t size)
{
    (void)size;
    return from_file(SAMPLE_HOUSE);
}

workload bunny(size_t size)
{
    (void)size;
    return from_file(SAMPLE_BUNNY);
}

workload one_point(size_t size)
{
    workload work = scatter(size, 0, 0, (const float[]){1, 1, 1}, 0);
    aim_at_origin(&work, 2, 3, 6);
    return work;
}

workload one_line(size_t size)
{
    workload work = scatter(size, 0, 2 * (float)size, (const float[]){1, 0, 0}, 0);
    aim_at_origin(&work, 6, 1, 2);
    return work;
}

workload outlier(size_t size)
{
    workload work = crowd(size);
    work.placements[0].matrix[12] = 1e6f;
    return work;
}

workload mixed_sizes(size_t size)
{
    return crowd_of_sizes(size, 400, 3);
}

workload needles(size_t size)
{
    vec3 *corners = must_allocate(3 * size, sizeof(vec3));
    rng source = {4};
    for (vec3 *corner = corners; corner < corners + 3 * size; corner += 3) {
        random_vector(&source, -5, 5, corner[0]);
        random_direction(&source, corner[1]);
        random_vector(&source, -1e-3f, 1e-3f, corner[2]);
        glm_vec3_add(corner[0], corner[1], corner[1]);
        glm_vec3_add(corner[0], corner[2], corner[2]);
    }
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&(octo_mesh_desc){.positions = corners[0], .vertex_count = 3 * size}, &mesh));
    free(corners);
    workload work = single(mesh);
    aim_at_origin(&work, 4.5f, 3.5f, 12);
    return work;
}

/* Replaces the mesh of a workload that has only one, after `change` has edited copies of its arrays. */
static workload edited(workload work, void (*change)(octo_mesh_desc *desc, vec3 *positions, uint32_t (*triangles)[3]))
{
    octo_mesh_info info;
    must(octo_mesh_get_info(work.meshes[0], &info));
    vec3 *positions =
        memcpy(must_allocate(info.vertex_count + 3, sizeof(vec3)), info.positions, info.vertex_count * sizeof(vec3));
    uint32_t(*triangles)[3] = must_allocate(info.primitive_count, sizeof *triangles);
    memcpy(triangles, info.indices, info.primitive_count * sizeof *triangles);
    octo_mesh_desc desc = {.positions = positions[0],
                           .vertex_count = info.vertex_count,
                           .indices = triangles[0],
                           .index_count = 3 * info.primitive_count};
    change(&desc, positions, triangles);
    octo_mesh_release(work.meshes[0]);
    must(octo_mesh_create(&desc, &work.meshes[0]));
    free(positions);
    free(triangles);
    return work;
}

static void shuffle(octo_mesh_desc *desc, vec3 *positions, uint32_t (*triangles)[3])
{
    (void)positions;
    rng source = {5};
    for (size_t i = desc->index_count / 3; i > 1; i--) {
        uint32_t *other = triangles[random_below(&source, i)];
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t kept = other[corner];
            other[corner] = triangles[i - 1][corner];
            triangles[i - 1][corner] = kept;
        }
    }
}

static void send_one_away(octo_mesh_desc *desc, vec3 *positions, uint32_t (*triangles)[3])
{
    for (int corner = 0; corner < 3; corner++) {
        glm_vec3_fill(positions[desc->vertex_count], 1e5f);
        positions[desc->vertex_count][corner] += 1;
        triangles[0][corner] = (uint32_t)desc->vertex_count++;
    }
}

workload shuffled(size_t size)
{
    return edited(dense(size), shuffle);
}

workload stray(size_t size)
{
    return edited(dense(size), send_one_away);
}

workload slivers(size_t size)
{
    vec3 *corners = must_allocate(3 * size, sizeof(vec3));
    for (size_t i = 0; i < 3 * size; i++) {
        const size_t step = i / 3 + i % 3;
        const float angle = 2 * GLM_PIf * (float)step / (float)size;
        glm_vec3_copy((vec3){cosf(angle), step % 2 ? 1 : -1, sinf(angle)}, corners[i]);
    }
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&(octo_mesh_desc){.positions = corners[0], .vertex_count = 3 * size}, &mesh));
    free(corners);
    workload work = single(mesh);
    aim_at_origin(&work, 1, 1.2f, 3);
    return work;
}

workload chain(size_t size)
{
    workload work = crowd(size);
    work.is_chain = true;
    return work;
}

void free_workload(workload *work)
{
    for (size_t i = 0; i < work->mesh_count; i++) {
        octo_mesh_release(work->meshes[i]);
    }
    free(work->meshes);
    free(work->placements);
    free(work->pixels);
    free(work->rays);
}

octo_scene *load_scene(const workload *work, bool is_static, octo_object *objects)
{
    octo_scene *scene = NULL;
    must(octo_scene_create(&(octo_scene_desc){.instruction_set = work->instruction_set}, &scene));
    octo_object parent = OCTO_NONE;
    for (size_t i = 0; i < work->count; i++) {
        if (work->is_chain) {
            must(octo_object_create(scene, &(octo_object_desc){.parent = parent}, &parent));
        }
        const octo_object_desc desc = {.mesh = work->meshes[work->placements[i].mesh],
                                       .parent = parent,
                                       .matrix = work->placements[i].matrix,
                                       .is_pickable = true,
                                       .is_static = is_static};
        must(octo_object_create(scene, &desc, objects ? &objects[i] : NULL));
    }
    must(octo_scene_update_static_octree(scene));
    return scene;
}
