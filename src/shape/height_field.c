#include "shape/height_field.h"

#include "broadphase/build.h"
#include "shape/mesh.h"

#include <octopick/height_field.h>

#include <string.h>

enum { PATCH_CELLS = 4, BLOCK_CELLS = 2 };

/* The column and row steps to the corners of a cell's two triangles. */
static const uint32_t corner_steps[2][3][2] = {{{0, 0}, {0, 1}, {1, 1}}, {{0, 0}, {1, 1}, {1, 0}}};

static uint32_t patches_along(uint32_t samples)
{
    return (samples - 1 + PATCH_CELLS - 1) / PATCH_CELLS;
}

void octo_height_field_vertices(const octo_grid *grid, uint32_t triangle, uint32_t vertices[3])
{
    const uint32_t column = triangle / 2 % (grid->columns - 1);
    const uint32_t row = triangle / 2 / (grid->columns - 1);
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t *step = corner_steps[triangle % 2][corner];
        vertices[corner] = (row + step[1]) * grid->columns + column + step[0];
    }
}

void octo_height_field_uv(const octo_grid *grid, uint32_t vertex, float uv[2])
{
    const uint32_t row = vertex / grid->columns;
    uv[0] = (float)(vertex % grid->columns) / (float)(grid->columns - 1);
    uv[1] = (float)row / (float)(grid->rows - 1);
}

static void set_lane(const octo_grid *grid, uint32_t column, uint32_t row, unsigned half, octo_block *block,
                     unsigned lane)
{
    for (unsigned corner = 0; corner < 3; corner++) {
        const uint32_t *step = corner_steps[half][corner];
        float position[3];
        octo_height_field_position(grid, column + step[0], row + step[1], position);
        octo_block_set_corner(block, lane, corner, position);
    }
    block->primitives[lane] = 2 * (row * (grid->columns - 1) + column) + half;
}

void octo_height_field_block(const octo_grid *grid, size_t number, octo_block *block)
{
    const uint32_t patch = (uint32_t)(number / OCTO_BLOCKS_PER_PATCH);
    const uint32_t quarter = number % OCTO_BLOCKS_PER_PATCH;
    const uint32_t first_column = patch % patches_along(grid->columns) * PATCH_CELLS + quarter % 2 * BLOCK_CELLS;
    const uint32_t first_row = patch / patches_along(grid->columns) * PATCH_CELLS + quarter / 2 * BLOCK_CELLS;

    unsigned lane = 0;
    for (uint32_t row = first_row; row < first_row + BLOCK_CELLS && row + 1 < grid->rows; row++) {
        for (uint32_t column = first_column; column < first_column + BLOCK_CELLS && column + 1 < grid->columns;
             column++) {
            set_lane(grid, column, row, 0, block, lane++);
            set_lane(grid, column, row, 1, block, lane++);
        }
    }
    for (; lane < OCTO_BLOCK_SIZE; lane++) {
        set_lane(grid, 0, 0, 0, block, lane);
        block->primitives[lane] = OCTO_NO_INDEX;
    }
}

static octo_box patch_box(const octo_grid *grid, uint32_t patch)
{
    const uint32_t first_column = patch % patches_along(grid->columns) * PATCH_CELLS;
    const uint32_t first_row = patch / patches_along(grid->columns) * PATCH_CELLS;
    octo_box box = octo_empty_box();
    for (uint32_t row = first_row; row <= first_row + PATCH_CELLS && row < grid->rows; row++) {
        for (uint32_t column = first_column; column <= first_column + PATCH_CELLS && column < grid->columns; column++) {
            float position[3];
            octo_height_field_position(grid, column, row, position);
            octo_box_add_point(&box, position);
        }
    }
    return box;
}

static octo_status index_patches(octo_mesh *mesh, octo_build_item *patches, uint32_t patch_count)
{
    mesh->bounds = octo_empty_box();
    for (uint32_t patch = 0; patch < patch_count; patch++) {
        const octo_box box = patch_box(&mesh->grid, patch);
        octo_box_add_box(&mesh->bounds, &box);
        patches[patch] = octo_make_build_item(&box, patch);
    }
    if (!octo_box_is_in_range(&mesh->bounds)) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    OCTO_TRY(octo_build_sah(&mesh->bvh, &mesh->heap, patches, patch_count, 1));
    for (size_t i = 0; i < mesh->bvh.node_count; i++) {
        octo_node *node = &mesh->bvh.nodes[i];
        for (uint32_t *child = node->children; child < node->children + node->count; child++) {
            *child = octo_is_leaf(*child) ? OCTO_LEAF_BIT | patches[octo_leaf_first(*child)].number : *child;
        }
    }
    return OCTO_OK;
}

static octo_status fill(octo_mesh *mesh, const octo_height_field_desc *desc)
{
    octo_grid *grid = &mesh->grid;
    *grid = (octo_grid){.columns = desc->columns, .rows = desc->rows};
    OCTO_TRY(octo_grid_set_spacing(grid, desc->spacing));
    mesh->vertex_count = (size_t)desc->columns * desc->rows;
    mesh->primitive_count = 2 * (size_t)(desc->columns - 1) * (desc->rows - 1);
    mesh->has_uvs = true;
    grid->heights = octo_allocate(&mesh->heap, mesh->vertex_count, sizeof(float));
    if (!grid->heights) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memcpy(grid->heights, desc->heights, mesh->vertex_count * sizeof(float));
    OCTO_TRY(octo_check_floats(grid->heights, mesh->vertex_count));

    const uint32_t patch_count = patches_along(desc->columns) * patches_along(desc->rows);
    mesh->block_count = (size_t)patch_count * OCTO_BLOCKS_PER_PATCH;
    octo_build_item *patches = octo_allocate(&mesh->heap, patch_count, sizeof *patches);
    const octo_status status = patches ? index_patches(mesh, patches, patch_count) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_free(&mesh->heap, patches, patch_count, sizeof *patches);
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
    OCTO_TRY(octo_mesh_new(desc->allocator, OCTO_SHAPE_HEIGHT_FIELD, desc->asset_id, &made));
    return octo_mesh_finish(made, fill(made, desc), mesh);
}
