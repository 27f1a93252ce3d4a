#include "support/random_scene.h"

#include "support/test_shapes.h"

#include <math.h>

#define SOUP_VERTICES 60
#define GRID_SIDE 7

/* The meshes end with the soups: triangles, bounds, and perhaps lines and points. */
#define FIRST_SOUP (7 + SOLID_KINDS)

static octo_status create_soup(rng *source, octo_shape shape, const octo_allocator *allocator, octo_mesh **mesh)
{
    float positions[SOUP_VERTICES][3];
    float uvs[SOUP_VERTICES][3];
    uint32_t indices[SOUP_VERTICES];
    for (uint32_t i = 0; i < SOUP_VERTICES; i++) {
        random_vector(source, -0.6f, 0.9f, positions[i]);
        random_vector(source, -1, 2, uvs[i]);
        indices[i] = i * 7 % SOUP_VERTICES;
    }
    return octo_mesh_create(&(octo_mesh_desc){.positions = positions[0],
                                              .vertex_count = SOUP_VERTICES,
                                              .indices = indices,
                                              .index_count = SOUP_VERTICES,
                                              .uvs = uvs[0],
                                              .uv_stride = sizeof uvs[0],
                                              .shape = shape,
                                              .asset_id = 100 + (uint64_t)shape,
                                              .allocator = allocator},
                            mesh);
}

static octo_status create_grid(rng *source, octo_shape shape, const octo_allocator *allocator, octo_mesh **mesh)
{
    float heights[GRID_SIDE * GRID_SIDE];
    uint32_t tiles[GRID_SIDE * GRID_SIDE];
    for (int i = 0; i < GRID_SIDE * GRID_SIDE; i++) {
        heights[i] = random_between(source, -0.3f, 0.3f);
        tiles[i] = (uint32_t)random_below(source, 2);
    }
    if (shape == OCTO_SHAPE_TILE_MAP) {
        return octo_mesh_create_tile_map(
            &(octo_tile_map_desc){tiles, 4, 5, 2, {0.4f, 0.3f}, 200, .allocator = allocator}, mesh);
    }
    return octo_mesh_create_height_field(
        &(octo_height_field_desc){heights, GRID_SIDE, GRID_SIDE - 1, {0.25f, 0.3f}, 201, .allocator = allocator}, mesh);
}

static octo_status create_mesh(rng *source, size_t number, const octo_allocator *allocator, octo_mesh **mesh)
{
    static const octo_shape soups[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_BOUNDS, OCTO_SHAPE_LINES, OCTO_SHAPE_POINTS};
    switch (number) {
    case 0:
        return octo_mesh_create_box(&(octo_box_desc){.allocator = allocator}, mesh);
    case 1:
        return octo_mesh_create_quad(&(octo_quad_desc){2, 1.5f, .allocator = allocator}, mesh);
    case 2:
        return octo_mesh_create_sphere(&(octo_sphere_desc){0.7f, 10, 6, .allocator = allocator}, mesh);
    case 3:
        return octo_mesh_create_cylinder(&(octo_cylinder_desc){0.4f, 1.5f, 7, .allocator = allocator}, mesh);
    case 4:
        return octo_mesh_create_torus(&(octo_torus_desc){0.8f, 0.25f, 9, 5, .allocator = allocator}, mesh);
    case 5:
        return create_grid(source, OCTO_SHAPE_HEIGHT_FIELD, allocator, mesh);
    case 6:
        return create_grid(source, OCTO_SHAPE_TILE_MAP, allocator, mesh);
    default:
        return number < FIRST_SOUP ? create_solid(number - 7, 1, allocator, mesh)
                                   : create_soup(source, soups[number - FIRST_SOUP], allocator, mesh);
    }
}

static void release_mesh(void *mesh)
{
    octo_mesh_release(mesh);
}

octo_status change_storage(octo_mesh **mesh, octo_storage storage, const octo_allocator *allocator)
{
    octo_mesh_info info;
    const octo_status status = octo_mesh_get_info(*mesh, &info);
    if (status != OCTO_OK || info.storage == storage || info.shape == OCTO_SHAPE_BOUNDS ||
        info.shape > OCTO_SHAPE_POINTS) {
        return status;
    }
    const octo_mesh_desc desc = {.positions = info.positions,
                                 .vertex_count = info.vertex_count,
                                 .indices = info.indices,
                                 .index_count = info.indices ? info.corner_count * info.primitive_count : 0,
                                 .uvs = info.uvs,
                                 .shape = info.shape,
                                 .asset_id = info.asset_id,
                                 .allocator = allocator,
                                 .storage = storage,
                                 .release = release_mesh,
                                 .user = *mesh};
    return octo_mesh_create(&desc, mesh);
}

static octo_status create_mask(rng *source, const octo_allocator *allocator, octo_alpha_mask **mask)
{
    uint8_t alphas[5 * 3];
    for (size_t i = 0; i < sizeof alphas; i++) {
        alphas[i] = (uint8_t)random_bits(source);
    }
    octo_alpha_mask_desc desc = {.allocator = allocator};
    desc.wrap_u = (octo_wrap)random_below(source, 3);
    desc.wrap_v = (octo_wrap)random_below(source, 3);
    return octo_alpha_mask_create(&(octo_pixels){alphas, 5, 3, OCTO_PIXELS_ALPHA, 0}, &desc, mask);
}

octo_object random_scene_object(random_scene *world)
{
    return world->count ? world->objects[random_below(&world->source, world->count)] : OCTO_NONE;
}

static octo_mesh *any_mesh(random_scene *world)
{
    return random_chance(&world->source, 0.05f) ? NULL : world->meshes[random_below(&world->source, world->mesh_count)];
}

/* 0, but now and then one of the `count` values from `first`. */
static int seldom(rng *source, int first, size_t count)
{
    return random_chance(source, 0.12f) ? first + (int)random_below(source, count) : 0;
}

static octo_transform any_transform(rng *source, bool is_root)
{
    octo_transform transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    const float extent = is_root ? RANDOM_SCENE_EXTENT : 2;
    random_vector(source, -extent, extent, transform.position);
    const size_t axis = random_below(source, 3);
    if (random_chance(source, 0.2f)) {
        /* On the lattice, faces of different objects coincide exactly. */
        for (int i = 0; i < 3; i++) {
            transform.position[i] = roundf(transform.position[i] / 2);
        }
    } else {
        random_rotation(source, transform.rotation);
        random_vector(source, 0.5f, 2, transform.scale);
    }
    transform.scale[axis] *= random_chance(source, 0.15f) ? -1 : 1;
    transform.scale[axis] *= random_chance(source, 0.06f) ? 0 : 1;
    if (is_root && random_chance(source, 0.05f)) {
        static const float far_away[] = {1e2f, 1e3f, -1e4f, 1e6f};
        transform.position[axis] += far_away[random_below(source, 4)];
    }
    return transform;
}

static void any_sheared_matrix(rng *source, float matrix[16])
{
    for (size_t column = 0; column < 4; column++) {
        const float extent = column == 3 ? RANDOM_SCENE_EXTENT / 2 : 0.45f;
        random_vector(source, -extent, extent, matrix + 4 * column);
        matrix[4 * column + 3] = 0;
        matrix[5 * column] += column < 3 && random_chance(source, 0.2f) ? -1.2f : 1.2f;
    }
    matrix[15] = 1;
}

static octo_object_desc any_desc(random_scene *world)
{
    rng *source = &world->source;
    octo_object_desc desc = {.mesh = any_mesh(world)};
    desc.parent = random_chance(source, 0.25f) ? random_scene_object(world) : OCTO_NONE;
    desc.is_pickable = random_chance(source, 0.95f);
    desc.is_static = random_chance(source, 0.6f);
    desc.is_hidden = random_chance(source, 0.04f);
    desc.is_deformed = random_chance(source, 0.04f);
    desc.layers = (uint32_t)random_below(source, 8);
    desc.priority = seldom(source, -1, 3);
    desc.precision = (octo_precision)seldom(source, 0, 4);
    desc.faces = (octo_faces)seldom(source, 0, 4);
    desc.alpha_mask = random_chance(source, 0.15f) ? world->mask : NULL;
    return desc;
}

/* Makes one object; or two in the very same place, so that they tie; or two instances. */
static octo_status add_objects(random_scene *world)
{
    if (world->count + 2 > RANDOM_SCENE_MAX_OBJECTS) {
        return OCTO_OK;
    }
    octo_object_desc desc = any_desc(world);
    if (random_chance(&world->source, 0.1f)) {
        float matrices[2 * 16];
        any_sheared_matrix(&world->source, matrices);
        any_sheared_matrix(&world->source, matrices + 16);
        const octo_status status =
            octo_object_create_instances(world->scene, &desc, matrices, 2, world->objects + world->count);
        world->count += status == OCTO_OK ? 2 : 0;
        return status;
    }
    const octo_transform transform = any_transform(&world->source, desc.parent == OCTO_NONE);
    octo_status status = OCTO_OK;
    for (int copies = random_chance(&world->source, 0.1f) ? 2 : 1; copies > 0 && status == OCTO_OK; copies--) {
        status = octo_object_create(world->scene, &desc, &world->objects[world->count]);
        if (status == OCTO_OK) {
            status = octo_object_set_transform(world->scene, world->objects[world->count++], &transform);
        }
        desc.is_static = !desc.is_static;
    }
    return status;
}

static octo_status destroy_object(random_scene *world, octo_object object)
{
    const octo_status status = octo_object_destroy(world->scene, object);
    size_t kept = 0;
    for (size_t i = 0; i < world->count; i++) {
        if (octo_object_exists(world->scene, world->objects[i])) {
            world->objects[kept++] = world->objects[i];
        }
    }
    world->count = kept;
    return status;
}

/* Refits one of the soups, with every vertex somewhere new. */
static octo_status deform_mesh(random_scene *world)
{
    octo_mesh **mesh =
        &world->meshes[world->mesh_count > FIRST_SOUP + 2 ? FIRST_SOUP + 2 + random_below(&world->source, 2)
                                                          : FIRST_SOUP];
    mesh = random_chance(&world->source, 0.5f) ? &world->meshes[FIRST_SOUP] : mesh;
    float positions[SOUP_VERTICES][3];
    for (int i = 0; i < SOUP_VERTICES; i++) {
        random_vector(&world->source, -1, 1, positions[i]);
    }
    octo_mesh *refitted = NULL;
    octo_status status = octo_mesh_refit(*mesh, positions[0], SOUP_VERTICES, 0, &refitted);
    if (status == OCTO_OK) {
        status = octo_scene_replace_mesh(world->scene, *mesh, refitted);
    }
    octo_mesh_release(status == OCTO_OK ? *mesh : refitted);
    *mesh = status == OCTO_OK ? refitted : *mesh;
    return status;
}

static octo_status move_object(random_scene *world, octo_object object)
{
    octo_scene *scene = world->scene;
    const octo_transform transform = any_transform(&world->source, octo_object_parent(scene, object) == OCTO_NONE);
    float matrix[16];
    any_sheared_matrix(&world->source, matrix);
    switch (random_below(&world->source, 7)) {
    case 0:
        return octo_object_set_rotation(scene, object, transform.rotation);
    case 1:
        return octo_object_set_scale(scene, object, transform.scale);
    case 2:
        return octo_object_set_effect_scale(scene, object, transform.scale);
    case 3:
        return octo_object_set_matrix(scene, object, matrix);
    case 4:
        return octo_object_set_transform(scene, object, &transform);
    default:
        return octo_object_set_position(scene, object, transform.position);
    }
}

static octo_status change_property(random_scene *world, octo_object object)
{
    octo_scene *scene = world->scene;
    const octo_object_desc desc = any_desc(world);
    switch (random_below(&world->source, 12)) {
    case 0:
        return octo_object_set_parent(scene, object,
                                      octo_object_is_within(scene, desc.parent, object) ? OCTO_NONE : desc.parent);
    case 1:
        return octo_object_set_mesh(scene, object, desc.mesh);
    case 2:
        return octo_object_set_alpha_mask(scene, object, desc.alpha_mask);
    case 3:
        return octo_object_set_visible(scene, object, desc.is_static);
    case 4:
        return octo_object_set_pickable(scene, object, desc.is_static);
    case 5:
        return octo_object_set_hierarchy_pickable(scene, object, desc.is_static);
    case 6:
        return octo_object_set_static(scene, object, desc.is_static);
    case 7:
        return octo_object_set_deformed(scene, object, desc.is_deformed);
    case 8:
        return octo_object_set_layers(scene, object, desc.layers);
    case 9:
        return octo_object_set_priority(scene, object, desc.priority);
    case 10:
        return octo_object_set_precision(scene, object, desc.precision);
    default:
        return octo_object_set_faces(scene, object, desc.faces);
    }
}

octo_status random_scene_edit(random_scene *world)
{
    const octo_object object = random_scene_object(world);
    const size_t percent = random_below(&world->source, 100);
    if (percent < 15 || object == OCTO_NONE) {
        return add_objects(world);
    }
    if (percent < 27) {
        return destroy_object(world, object);
    }
    if (percent < 29) {
        return deform_mesh(world);
    }
    if (percent < 31) {
        return percent % 2 ? octo_scene_update_static_octree(world->scene) : octo_scene_refresh(world->scene);
    }
    return percent < 65 ? move_object(world, object) : change_property(world, object);
}

octo_status random_scene_create(const random_scene_desc *desc, random_scene *world)
{
    *world = (random_scene){.source = {desc->seed}};
    octo_status status = octo_scene_create(&(octo_scene_desc){.allocator = desc->allocator,
                                                              .instruction_set = desc->instruction_set,
                                                              .has_repeatable_handles = true},
                                           &world->scene);
    if (status == OCTO_OK) {
        status = create_mask(&world->source, desc->allocator, &world->mask);
    }
    const size_t mesh_count = RANDOM_SCENE_MESHES - (desc->has_lines_and_points ? 0 : 2);
    while (status == OCTO_OK && world->mesh_count < mesh_count) {
        status = create_mesh(&world->source, world->mesh_count, desc->allocator, &world->meshes[world->mesh_count]);
        if (status == OCTO_OK) {
            status = change_storage(&world->meshes[world->mesh_count++], desc->storage, desc->allocator);
        }
    }
    while (status == OCTO_OK && world->count < desc->object_count && world->count + 2 <= RANDOM_SCENE_MAX_OBJECTS) {
        status = add_objects(world);
    }
    return status;
}

void random_scene_destroy(random_scene *world)
{
    octo_scene_destroy(world->scene);
    octo_alpha_mask_release(world->mask);
    for (size_t i = 0; i < world->mesh_count; i++) {
        octo_mesh_release(world->meshes[i]);
    }
}
