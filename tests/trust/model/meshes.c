/* Steps that make meshes. Each new one takes the place of one that the model has at hand. */
#include "support/oracle.h"
#include "support/test_shapes.h"
#include "trust/invariants.h"
#include "trust/model/steps.h"

#include <math.h>

enum { MOST_VERTICES = 120, STRIDE = 4, GRID_SIDE = 12 };

/* Objects hold their own references, so those that are not given the new mesh keep the old. */
static void adopt_mesh(call *step, octo_status status, octo_mesh *mesh, unsigned number)
{
    model *state = step->state;
    if (!succeeds(step, status)) {
        require(!mesh);
        return;
    }
    require_sound_mesh(mesh);
    state->is_extreme |= step->is_extreme;
    octo_mesh *old = state->world.meshes[number];
    if (draw(step, 2) && succeeds(step, octo_scene_replace_mesh(SCENE(step), GIVEN(step, 4, old), mesh))) {
        for (size_t i = 0; i < state->object_count; i++) {
            state->objects[i].info.mesh = state->objects[i].info.mesh == old ? mesh : state->objects[i].info.mesh;
        }
    }
    octo_mesh_release(old);
    state->world.meshes[number] = mesh;
}

void give_mesh(call *step, octo_mesh *mesh)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    if (succeeds(step, octo_object_set_mesh(SCENE(step), handle, mesh)) && object) {
        object->info.mesh = mesh;
    }
    octo_mesh_release(mesh);
}

static size_t corrupt_stride(call *step, size_t stride)
{
    if (!should_corrupt(step)) {
        return stride;
    }
    note_fault(step, true, OCTO_ERROR_BAD_STRIDE);
    return draw(step, 2) ? 1 : SIZE_MAX / 2 + 1;
}

static void draw_positions(call *step, float (*positions)[STRIDE], size_t count)
{
    const bool is_on_lattice = draw(step, 4) == 0;
    for (size_t i = 0; i < count; i++) {
        random_vector(step->source, -1, 1, positions[i]);
        for (int axis = 0; axis < 3 && is_on_lattice; axis++) {
            positions[i][axis] = roundf(positions[i][axis] * 1.5f);
        }
        positions[i][3] = 0;
    }
    step->is_extreme |= is_on_lattice;
    (void)perturb(step, positions[0], count * STRIDE);
    for (size_t i = 0; i < count * 3; i++) {
        note_fault(step, !isfinite(positions[i / 3][i % 3]), OCTO_ERROR_NOT_FINITE);
        note_fault(step, fabsf(positions[i / 3][i % 3]) > OCTO_MAX_COORDINATE, OCTO_ERROR_OUT_OF_RANGE);
    }
}

static void corrupt_counts(call *step, octo_mesh_desc *desc)
{
    size_t *count = desc->index_count > 0 ? &desc->index_count : &desc->vertex_count;
    switch (should_corrupt(step) ? draw(step, 4) : 4) {
    case 0:
        *count = draw(step, 2) ? SIZE_MAX / 3 * 3 : 6 * OCTO_MAX_VERTICES;
        note_fault(step, true, OCTO_ERROR_MESH_TOO_LARGE);
        break;
    case 1:
        *count = desc->shape == OCTO_SHAPE_POINTS ? 0 : *count - 1;
        note_fault(step, true, OCTO_ERROR_BAD_COUNT);
        break;
    case 2:
        desc->shape = (octo_shape)(OCTO_SHAPE_HEIGHT_FIELD + draw(step, 7));
        note_fault(step, true, desc->shape > OCTO_SHAPE_CUSTOM ? OCTO_ERROR_UNKNOWN_ENUM : OCTO_ERROR_WRONG_SHAPE);
        break;
    default:
        break;
    }
}

/* The first hits along the axes, from outside the cube that ordinary positions lie in. */
static void pick_along_axes(octo_mesh *mesh, octo_hit hits[3])
{
    octo_scene *scene = NULL;
    require(octo_scene_create(NULL, &scene) == OCTO_OK);
    require(octo_object_create(scene, &(octo_object_desc){.mesh = mesh, .is_pickable = true}, NULL) == OCTO_OK);
    for (int axis = 0; axis < 3; axis++) {
        octo_ray ray = {0};
        ray.origin[axis] = -3;
        ray.direction[axis] = 1;
        require(octo_pick(scene, &ray, NULL, &hits[axis]) == OCTO_OK);
        hits[axis].object = OCTO_NONE;
    }
    octo_scene_destroy(scene);
}

static void require_storages_agree(octo_mesh_desc desc)
{
    octo_status statuses[3];
    octo_hit hits[3][3];
    desc.allocator = NULL;
    for (desc.storage = OCTO_STORAGE_FAST; desc.storage <= OCTO_STORAGE_BORROWED; desc.storage++) {
        octo_mesh *mesh = NULL;
        statuses[desc.storage] = octo_mesh_create(&desc, &mesh);
        require(statuses[desc.storage] == statuses[0]);
        if (mesh) {
            require_sound_mesh(mesh);
            pick_along_axes(mesh, hits[desc.storage]);
            for (int axis = 0; axis < 3; axis++) {
                require(same_hit(&hits[desc.storage][axis], &hits[0][axis]));
            }
        }
        octo_mesh_release(mesh);
    }
}

void step_create_mesh(call *step)
{
    float positions[MOST_VERTICES][STRIDE];
    float uvs[MOST_VERTICES][3];
    uint32_t indices[MOST_VERTICES];
    uint16_t indices16[MOST_VERTICES];
    octo_mesh_desc desc = {.allocator = &step->state->allocator, .shape = (octo_shape)draw(step, 4)};
    desc.vertex_count = 6 * (size_t)(1 + draw(step, MOST_VERTICES / 6));
    draw_positions(step, positions, desc.vertex_count);
    desc.positions = GIVEN(step, 5, positions[0]);
    desc.position_stride = corrupt_stride(step, sizeof positions[0]);
    for (size_t i = 0; i < MOST_VERTICES; i++) {
        random_vector(step->source, -2, 2, uvs[i]);
        indices[i] = indices16[i] = (uint16_t)random_below(step->source, desc.vertex_count);
    }
    if (desc.shape != OCTO_SHAPE_BOUNDS) {
        const unsigned extras = draw(step, 6);
        desc.uvs = extras % 2 ? uvs[0] : NULL;
        corrupt_floats(step, uvs[0], desc.uvs ? 2 * desc.vertex_count : 0);
        desc.indices = extras / 2 == 1 ? indices : NULL;
        desc.indices16 = extras / 2 == 2 ? indices16 : NULL;
        desc.index_count = extras < 2 ? 0 : 6 * (size_t)(1 + draw(step, MOST_VERTICES / 6));
        step->is_extreme |= desc.index_count > 0; /* Random indices repeat vertices, and whole triangles. */
        if (desc.index_count > 0 && should_corrupt(step)) {
            indices[1] = indices16[1] = (uint16_t)desc.vertex_count;
            note_fault(step, true, OCTO_ERROR_BAD_INDEX);
        }
        corrupt_counts(step, &desc);
    }
    require_storages_agree(desc);
    octo_mesh *mesh = NULL;
    const octo_status status = octo_mesh_create(GIVEN(step, 2, &desc), GIVEN(step, 3, &mesh));
    if (status == OCTO_OK) {
        require(change_storage(&mesh, (octo_storage)(desc.vertex_count / 6 % 3), NULL) == OCTO_OK);
    }
    adopt_mesh(step, status, mesh, draw(step, RANDOM_SCENE_MESHES));
}

static uint32_t draw_side(call *step, uint32_t least, uint32_t most)
{
    if (!should_corrupt(step)) {
        return least + draw(step, most - least + 1);
    }
    const bool is_huge = least == 1 || draw(step, 2);
    note_fault(step, true, is_huge ? OCTO_ERROR_MESH_TOO_LARGE : OCTO_ERROR_BAD_COUNT);
    return is_huge ? UINT32_MAX >> draw(step, 3) : least - 1;
}

static float draw_size(call *step)
{
    float size = random_between(step->source, 0.2f, 1.5f);
    corrupt_length(step, &size);
    allow_status(step, size > OCTO_MAX_COORDINATE / 100, OCTO_ERROR_OUT_OF_RANGE);
    return size;
}

static octo_status build_collider(call *step, float radius, octo_mesh **mesh)
{
    const octo_shape shape = (octo_shape)(OCTO_SHAPE_SPHERE + draw(step, 3));
    const float height = shape != OCTO_SHAPE_SPHERE || should_corrupt(step) ? draw_size(step) : 0;
    note_fault(step, shape == OCTO_SHAPE_SPHERE && height > 0, OCTO_ERROR_CONFLICTING_FIELDS);
    note_fault(step, shape == OCTO_SHAPE_CAPSULE && height > 0 && height / 2 < (radius > 0 ? radius : 0.5f),
               OCTO_ERROR_OUT_OF_RANGE);
    const octo_collider_desc desc = {shape, radius, height, .allocator = &step->state->allocator};
    return octo_mesh_create_collider(GIVEN(step, 2, &desc), mesh);
}

static octo_status build(call *step, octo_mesh **mesh)
{
    const octo_allocator *allocator = &step->state->allocator;
    const float first = draw_size(step);
    switch (draw(step, 7)) {
    case 5:
        return build_collider(step, first, mesh);
    case 6:
        return create_block(&(octo_box){.max = {first, draw_size(step), 1}}, allocator, mesh);
    case 0:
        return octo_mesh_create_box(&(octo_box_desc){{first, 1, draw_size(step)}, .allocator = allocator}, mesh);
    case 1:
        return octo_mesh_create_quad(&(octo_quad_desc){first, draw_size(step), .allocator = allocator}, mesh);
    case 2:
        return octo_mesh_create_sphere(
            &(octo_sphere_desc){first, draw_side(step, 3, 12), draw_side(step, 2, 8), .allocator = allocator}, mesh);
    case 3:
        return octo_mesh_create_cylinder(
            &(octo_cylinder_desc){first, draw_size(step), draw_side(step, 3, 12), .allocator = allocator}, mesh);
    default:
        return octo_mesh_create_torus(&(octo_torus_desc){first, draw_size(step), draw_side(step, 3, 12),
                                                         draw_side(step, 3, 6), .allocator = allocator},
                                      mesh);
    }
}

void step_build_mesh(call *step)
{
    octo_mesh *mesh = NULL;
    const octo_status status = build(step, GIVEN(step, 3, &mesh));
    adopt_mesh(step, status, mesh, draw(step, RANDOM_SCENE_MESHES));
}

void step_create_grid(call *step)
{
    const octo_allocator *allocator = &step->state->allocator;
    const float spacing[2] = {draw_size(step) / 4, draw_size(step) / 4};
    note_fault(step, (spacing[0] == 0) != (spacing[1] == 0), OCTO_ERROR_OUT_OF_RANGE);
    /* Quartering the least negative number gives zero. */
    allow_status(step, spacing[0] == 0 && spacing[1] == 0, OCTO_OK);
    float heights[GRID_SIDE * GRID_SIDE];
    uint32_t tiles[2 * GRID_SIDE * GRID_SIDE];
    for (size_t i = 0; i < LENGTH(tiles); i++) {
        tiles[i] = (uint32_t)random_below(step->source, 2);
        heights[i / 2] = random_between(step->source, -0.3f, 0.3f);
    }
    octo_mesh *mesh = NULL;
    octo_status status = OCTO_OK;
    if (draw(step, 2)) {
        corrupt_floats(step, heights, 4);
        for (size_t i = 0; i < 4; i++) {
            note_fault(step, fabsf(heights[i]) > OCTO_MAX_COORDINATE, OCTO_ERROR_OUT_OF_RANGE);
        }
        const octo_height_field_desc desc = {GIVEN(step, 5, heights),
                                             draw_side(step, 2, GRID_SIDE),
                                             draw_side(step, 2, GRID_SIDE),
                                             {spacing[0], spacing[1]},
                                             1,
                                             .allocator = allocator};
        status = octo_mesh_create_height_field(GIVEN(step, 2, &desc), GIVEN(step, 3, &mesh));
    } else {
        const octo_tile_map_desc desc = {GIVEN(step, 5, tiles),         draw_side(step, 1, GRID_SIDE),
                                         draw_side(step, 1, GRID_SIDE), draw_side(step, 1, 2),
                                         {spacing[0], spacing[1]},      2,
                                         .allocator = allocator};
        status = octo_mesh_create_tile_map(GIVEN(step, 2, &desc), GIVEN(step, 3, &mesh));
    }
    adopt_mesh(step, status, mesh, draw(step, RANDOM_SCENE_MESHES));
}

void step_refit(call *step)
{
    const unsigned number = draw(step, RANDOM_SCENE_MESHES);
    const octo_mesh *original = step->state->world.meshes[number];
    octo_mesh_info info;
    require(octo_mesh_get_info(original, &info) == OCTO_OK);
    note_fault(step, info.shape == OCTO_SHAPE_BOUNDS || info.shape > OCTO_SHAPE_POINTS, OCTO_ERROR_WRONG_SHAPE);
    const size_t count = 1 + (info.vertex_count + MOST_VERTICES - 1 + should_corrupt(step)) % MOST_VERTICES;
    note_fault(step, count != info.vertex_count, OCTO_ERROR_BAD_COUNT);
    float positions[MOST_VERTICES][STRIDE];
    draw_positions(step, positions, count);
    const size_t stride = corrupt_stride(step, sizeof positions[0]);
    octo_mesh *mesh = NULL;
    const octo_status status =
        octo_mesh_refit(GIVEN(step, 2, original), GIVEN(step, 5, positions[0]), count, stride, GIVEN(step, 3, &mesh));
    adopt_mesh(step, status, mesh, number);
}

void step_index_creases(call *step)
{
    octo_mesh *mesh = step->state->world.meshes[draw(step, RANDOM_SCENE_MESHES)];
    octo_mesh_info info;
    require(octo_mesh_get_info(mesh, &info) == OCTO_OK);
    note_fault(step, info.corner_count != 3, OCTO_ERROR_WRONG_SHAPE);
    (void)succeeds(step, octo_mesh_index_creases(GIVEN(step, 2, mesh)));
}
