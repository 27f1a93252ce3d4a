/* A height field stores only its heights, and makes its triangles on demand. A BVH leaf is a patch of 4 by 4 cells. */
#include <octopick/height_field.h>

#include "broadphase/build.h"
#include "shape/bvh_mesh.h"
#include "shape/grid.h"

enum { PATCH_CELLS = 4, BLOCK_CELLS = 2, BLOCKS_PER_PATCH = 4 };

typedef struct height_field {
    octo_bvh_mesh bvh_mesh;
    octo_grid grid;
    float *heights;
} height_field;

/* The column and row steps to the corners of a cell's two triangles. */
static const uint32_t corner_steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};

static uint32_t patches_along(uint32_t samples)
{
    return (samples - 1 + PATCH_CELLS - 1) / PATCH_CELLS;
}

static size_t sample_count(const height_field *field)
{
    return (size_t)field->grid.columns * field->grid.rows;
}

static void sample_position(const height_field *field, uint32_t column, uint32_t row, float position[3])
{
    position[0] = (float)column * field->grid.spacing[0];
    position[1] = field->heights[(size_t)row * field->grid.columns + column];
    position[2] = (float)row * field->grid.spacing[1];
}

static void get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3])
{
    const height_field *field = (const height_field *)mesh;
    sample_position(field, vertex % field->grid.columns, vertex / field->grid.columns, position);
}

static void get_primitive(const octo_mesh *mesh, uint32_t triangle, octo_primitive *primitive)
{
    const height_field *field = (const height_field *)mesh;
    const octo_grid *grid = &field->grid;
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t *step = corner_steps[triangle % 2][corner];
        const uint32_t column = triangle / 2 % (grid->columns - 1) + step[0];
        const uint32_t row = triangle / 2 / (grid->columns - 1) + step[1];
        primitive->vertices[corner] = row * grid->columns + column;
        sample_position(field, column, row, primitive->positions[corner]);
        primitive->uvs[corner][0] = (float)column / (float)(grid->columns - 1);
        primitive->uvs[corner][1] = (float)row / (float)(grid->rows - 1);
    }
}

static void describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    octo_primitive triangle;
    get_primitive(mesh, point->primitive, &triangle);
    octo_interpolate_uv(triangle.uvs[0], triangle.uvs[1], triangle.uvs[2], point, hit);
    octo_grid_locate(&((const height_field *)mesh)->grid, point->position[0], point->position[2], hit);
}

static void get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    const height_field *field = (const height_field *)mesh;
    info->vertex_count = sample_count(field);
    info->columns = field->grid.columns;
    info->rows = field->grid.rows;
    info->has_uvs = true;
}

static void free_field(octo_mesh *mesh)
{
    height_field *field = (height_field *)mesh;
    octo_bvh_free(&field->bvh_mesh.bvh, &mesh->heap);
    octo_free(&mesh->heap, field->heights, sample_count(field), sizeof(float));
}

static const octo_shape_ops height_field_ops = {
    .size = sizeof(height_field),
    .method = OCTO_PICK_SURFACE,
    .cast_ray = octo_bvh_mesh_cast_ray,
    .visit_primitives = octo_bvh_mesh_visit_primitives,
    .find_closest = octo_bvh_mesh_find_closest,
    .is_solid = octo_has_no_holes,
    .describe_hit = describe_hit,
    .get_primitive = get_primitive,
    .get_vertex = get_vertex,
    .get_info = get_info,
    .free = free_field,
};

static void set_lane(const height_field *field, uint32_t column, uint32_t row, unsigned half, octo_block *block,
                     unsigned lane)
{
    for (unsigned corner = 0; corner < 3; corner++) {
        const uint32_t *step = corner_steps[half][corner];
        float position[3];
        sample_position(field, column + step[0], row + step[1], position);
        octo_block_set_corner(block, lane, corner, position);
    }
    block->primitives[lane] = 2 * (row * (field->grid.columns - 1) + column) + half;
}

/* A block is 2 by 2 cells. One that lies past the grid's edge has no lanes. */
static const octo_block *make_block(const octo_bvh_mesh *mesh, size_t number, octo_block *block)
{
    const height_field *field = (const height_field *)mesh;
    const octo_grid *grid = &field->grid;
    const uint32_t patch = (uint32_t)(number / BLOCKS_PER_PATCH);
    const uint32_t quarter = number % BLOCKS_PER_PATCH;
    const uint32_t first_column = patch % patches_along(grid->columns) * PATCH_CELLS + quarter % 2 * BLOCK_CELLS;
    const uint32_t first_row = patch / patches_along(grid->columns) * PATCH_CELLS + quarter / 2 * BLOCK_CELLS;

    unsigned lane = 0;
    for (uint32_t row = first_row; row < first_row + BLOCK_CELLS && row + 1 < grid->rows; row++) {
        for (uint32_t column = first_column; column < first_column + BLOCK_CELLS && column + 1 < grid->columns;
             column++) {
            set_lane(field, column, row, 0, block, lane++);
            set_lane(field, column, row, 1, block, lane++);
        }
    }
    for (; lane < OCTO_BLOCK_SIZE; lane++) {
        set_lane(field, 0, 0, 0, block, lane);
        block->primitives[lane] = OCTO_NO_INDEX;
    }
    return block;
}

static octo_box patch_box(const height_field *field, uint32_t patch)
{
    const octo_grid *grid = &field->grid;
    const uint32_t first_column = patch % patches_along(grid->columns) * PATCH_CELLS;
    const uint32_t first_row = patch / patches_along(grid->columns) * PATCH_CELLS;
    octo_box box = octo_empty_box();
    for (uint32_t row = first_row; row <= first_row + PATCH_CELLS && row < grid->rows; row++) {
        for (uint32_t column = first_column; column <= first_column + PATCH_CELLS && column < grid->columns; column++) {
            float position[3];
            sample_position(field, column, row, position);
            octo_box_add_point(&box, position);
        }
    }
    return box;
}

static octo_status build_bvh(height_field *field, octo_build_item *patches, uint32_t patch_count)
{
    octo_mesh *mesh = &field->bvh_mesh.base;
    octo_bvh *bvh = &field->bvh_mesh.bvh;
    mesh->bounds = octo_empty_box();
    for (uint32_t patch = 0; patch < patch_count; patch++) {
        const octo_box box = patch_box(field, patch);
        octo_box_add_box(&mesh->bounds, &box);
        patches[patch] = octo_make_build_item(&box, patch);
    }
    if (!octo_box_is_in_range(&mesh->bounds)) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    OCTO_TRY(octo_build_sah(bvh, &mesh->heap, patches, patch_count, 1, NULL));
    for (octo_node *node = bvh->nodes; node < bvh->nodes + bvh->node_count; node++) {
        for (uint32_t *child = node->children; child < node->children + node->count; child++) {
            *child = octo_is_leaf(*child) ? OCTO_LEAF_BIT | patches[octo_leaf_first(*child)].number : *child;
        }
    }
    return OCTO_OK;
}

static octo_status fill(height_field *field, const octo_height_field_desc *desc)
{
    octo_bvh_mesh *bvh_mesh = &field->bvh_mesh;
    octo_heap *heap = &bvh_mesh->base.heap;
    field->grid = (octo_grid){.columns = desc->columns, .rows = desc->rows};
    OCTO_TRY(octo_grid_set_spacing(&field->grid, desc->spacing));
    field->heights = octo_allocate_copy(heap, desc->heights, sample_count(field), sizeof(float));
    if (!field->heights) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    OCTO_TRY(octo_check_floats(field->heights, sample_count(field)));

    const uint32_t patch_count = patches_along(desc->columns) * patches_along(desc->rows);
    bvh_mesh->base.primitive_count = 2 * (size_t)(desc->columns - 1) * (desc->rows - 1);
    bvh_mesh->base.corner_count = 3;
    bvh_mesh->blocks_per_leaf = BLOCKS_PER_PATCH;
    bvh_mesh->block_count = (size_t)patch_count * BLOCKS_PER_PATCH;
    bvh_mesh->get_block = make_block;
    bvh_mesh->leaves = field;
    octo_build_item *patches = octo_allocate(heap, patch_count, sizeof *patches);
    const octo_status status = patches ? build_bvh(field, patches, patch_count) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_free(heap, patches, patch_count, sizeof *patches);
    return status;
}

octo_status octo_mesh_create_height_field(const octo_height_field_desc *desc, octo_mesh **mesh)
{
    if (!desc || !desc->heights || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (desc->columns < 2 || desc->rows < 2) {
        return OCTO_ERROR_BAD_COUNT;
    }
    if ((uint64_t)(desc->columns - 1) * (desc->rows - 1) > OCTO_MAX_PRIMITIVES / 2) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(&height_field_ops, OCTO_SHAPE_HEIGHT_FIELD, desc->asset_id, desc->allocator, &made));
    return octo_mesh_finish(made, fill((height_field *)made, desc), mesh);
}
