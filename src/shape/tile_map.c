#include "shape/tile_map.h"

#include <string.h>

octo_tile_hit octo_no_tile(void)
{
    return (octo_tile_hit){.layer = OCTO_NO_INDEX, .column = OCTO_NO_INDEX, .row = OCTO_NO_INDEX};
}

static octo_tile_hit topmost_tile(const octo_grid *grid, uint32_t column, uint32_t row)
{
    for (uint32_t layer = grid->layers; layer-- > 0;) {
        const uint32_t tile = grid->tiles[((size_t)layer * grid->rows + row) * grid->columns + column];
        if (tile != OCTO_EMPTY_TILE) {
            return (octo_tile_hit){.is_hit = true, .layer = layer, .column = column, .row = row, .tile = tile};
        }
    }
    return octo_no_tile();
}

octo_tile_hit octo_tile_at(const octo_mesh *mesh, octo_dvec3 point)
{
    double cell[2];
    octo_mesh_locate(mesh, point, cell);
    const bool is_inside = cell[0] >= 0 && cell[0] < mesh->grid.columns && cell[1] >= 0 && cell[1] < mesh->grid.rows;
    return is_inside ? topmost_tile(&mesh->grid, (uint32_t)cell[0], (uint32_t)cell[1]) : octo_no_tile();
}

octo_status octo_mesh_get_tile(const octo_mesh *mesh, uint32_t column, uint32_t row, octo_tile_hit *hit)
{
    if (!mesh || !hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (mesh->shape != OCTO_SHAPE_TILE_MAP) {
        return OCTO_ERROR_NOT_A_TILE_MAP;
    }
    if (column >= mesh->grid.columns || row >= mesh->grid.rows) {
        return OCTO_ERROR_BAD_INDEX;
    }
    *hit = topmost_tile(&mesh->grid, column, row);
    return OCTO_OK;
}

static octo_status make_rectangle(const octo_grid *grid, const octo_tile_map_desc *desc, octo_mesh **mesh)
{
    const float width = (float)grid->columns * grid->spacing[0];
    const float height = (float)grid->rows * grid->spacing[1];
    const octo_mesh_desc rectangle = {
        .positions = (const float[]){0, 0, 0, width, 0, 0, width, height, 0, 0, height, 0},
        .uvs = (const float[]){0, 0, 1, 0, 1, 1, 0, 1},
        .vertex_count = 4,
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
        .index_count = 6,
        .asset_id = desc->asset_id,
        .allocator = desc->allocator,
    };
    return isfinite(width + height) ? octo_mesh_create(&rectangle, mesh) : OCTO_ERROR_OUT_OF_RANGE;
}

octo_status octo_mesh_create_tile_map(const octo_tile_map_desc *desc, octo_mesh **mesh)
{
    if (!desc || !desc->tiles || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_grid grid = {.columns = desc->columns, .rows = desc->rows, .layers = desc->layers == 0 ? 1 : desc->layers};
    if (grid.columns == 0 || grid.rows == 0) {
        return OCTO_ERROR_BAD_COUNT;
    }
    if ((uint64_t)grid.columns * grid.rows > OCTO_MAX_PRIMITIVES / grid.layers) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    OCTO_TRY(octo_grid_set_spacing(&grid, desc->tile_size));
    octo_mesh *made = NULL;
    OCTO_TRY(make_rectangle(&grid, desc, &made));

    const size_t tile_count = (size_t)grid.columns * grid.rows * grid.layers;
    grid.tiles = octo_allocate(&made->heap, tile_count, sizeof *grid.tiles);
    if (grid.tiles) {
        memcpy(grid.tiles, desc->tiles, tile_count * sizeof *grid.tiles);
    }
    made->shape = OCTO_SHAPE_TILE_MAP;
    made->grid = grid;
    return octo_mesh_finish(made, grid.tiles ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY, mesh);
}
