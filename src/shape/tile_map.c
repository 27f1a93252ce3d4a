#include "shape/tile_map.h"

#include "shape/bit_pyramid.h"
#include "shape/grid.h"
#include "shape/tile_closest.h"
#include "shape/vertex_mesh.h"

#include <string.h>

typedef struct tile_map {
    octo_vertex_mesh rectangle;
    octo_grid grid;
    uint32_t layers;
    uint32_t *tiles;
    octo_bit_pyramid has_tile;
} tile_map;

static size_t tile_count(const tile_map *map)
{
    return (size_t)map->grid.columns * map->grid.rows * map->layers;
}

octo_tile_hit octo_no_tile(void)
{
    return (octo_tile_hit){.layer = OCTO_NO_INDEX, .column = OCTO_NO_INDEX, .row = OCTO_NO_INDEX};
}

static octo_tile_hit topmost_tile(const tile_map *map, uint32_t column, uint32_t row)
{
    for (uint32_t layer = map->layers; layer-- > 0;) {
        const uint32_t tile = map->tiles[((size_t)layer * map->grid.rows + row) * map->grid.columns + column];
        if (tile != OCTO_EMPTY_TILE) {
            return (octo_tile_hit){.is_hit = true, .layer = layer, .column = column, .row = row, .tile = tile};
        }
    }
    return octo_no_tile();
}

octo_tile_hit octo_tile_at(const octo_mesh *mesh, octo_dvec3 point)
{
    const tile_map *map = (const tile_map *)mesh;
    const double column = point.x / map->grid.spacing[0];
    const double row = point.y / map->grid.spacing[1];
    const bool is_inside = column >= 0 && column < map->grid.columns && row >= 0 && row < map->grid.rows;
    return is_inside ? topmost_tile(map, (uint32_t)column, (uint32_t)row) : octo_no_tile();
}

static bool is_solid(const octo_mesh *mesh, const octo_surface_point *point)
{
    return octo_tile_at(mesh, octo_to_double(point->position)).is_hit;
}

static octo_texel_range cells_within(octo_interval coordinates, uint32_t count)
{
    return (octo_texel_range){(size_t)octo_clamp(coordinates.low * count, 0, count - 1),
                              (size_t)octo_clamp(coordinates.high * count, 0, count - 1)};
}

static bool has_tiles_within(const octo_mesh *mesh, const octo_interval uv[2])
{
    const tile_map *map = (const tile_map *)mesh;
    return octo_bit_pyramid_is_set(&map->has_tile, cells_within(uv[0], map->grid.columns),
                                   cells_within(uv[1], map->grid.rows));
}

static bool cell_has_tile(const octo_mesh *mesh, uint32_t column, uint32_t row)
{
    return topmost_tile((const tile_map *)mesh, column, row).is_hit;
}

static void find_closest_on_tiles(const octo_mesh *mesh, octo_sphere_search *sphere)
{
    octo_find_closest_on_cells(mesh, &((const tile_map *)mesh)->grid, cell_has_tile, sphere);
}

static void describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    octo_vertex_mesh_describe_hit(mesh, point, hit);
    octo_grid_locate(&((const tile_map *)mesh)->grid, point->position[0], point->position[1], hit);
}

static void get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    const tile_map *map = (const tile_map *)mesh;
    octo_vertex_mesh_get_info(mesh, info);
    info->columns = map->grid.columns;
    info->rows = map->grid.rows;
    info->layers = map->layers;
}

static void free_map(octo_mesh *mesh)
{
    const tile_map *map = (const tile_map *)mesh;
    octo_free(&mesh->heap, map->tiles, tile_count(map), sizeof *map->tiles);
    octo_free(&mesh->heap, map->has_tile.bits, octo_bit_pyramid_size(map->grid.columns, map->grid.rows), 1);
    octo_vertex_mesh_free(mesh);
}

static const octo_shape_ops tile_map_ops = {
    .size = sizeof(tile_map),
    .method = OCTO_PICK_SURFACE,
    .cast_ray = octo_bvh_mesh_cast_ray,
    .visit_primitives = octo_bvh_mesh_visit_primitives,
    .find_closest = find_closest_on_tiles,
    .is_solid = is_solid,
    .is_solid_within = has_tiles_within,
    .describe_hit = describe_hit,
    .get_primitive = octo_vertex_mesh_get_primitive,
    .get_vertex = octo_vertex_mesh_get_vertex,
    .get_info = get_info,
    .free = free_map,
};

octo_status octo_check_tile_map(const octo_mesh *mesh)
{
    return mesh && mesh->ops == &tile_map_ops ? OCTO_OK : OCTO_ERROR_NOT_A_TILE_MAP;
}

octo_status octo_mesh_get_tile(const octo_mesh *mesh, uint32_t column, uint32_t row, octo_tile_hit *hit)
{
    OCTO_TRY(mesh && hit ? octo_check_tile_map(mesh) : OCTO_ERROR_NULL_ARGUMENT);
    const tile_map *map = (const tile_map *)mesh;
    if (column >= map->grid.columns || row >= map->grid.rows) {
        return OCTO_ERROR_BAD_INDEX;
    }
    *hit = topmost_tile(map, column, row);
    return OCTO_OK;
}

static octo_status find_filled_cells(tile_map *map)
{
    const size_t size = octo_bit_pyramid_size(map->grid.columns, map->grid.rows);
    uint8_t *bits = octo_allocate(&map->rectangle.bvh_mesh.base.heap, size, 1);
    if (!bits) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(bits, 0, size);
    const size_t cells = (size_t)map->grid.columns * map->grid.rows;
    for (const uint32_t *layer = map->tiles; layer < map->tiles + tile_count(map); layer += cells) {
        for (size_t cell = 0; cell < cells; cell++) {
            bits[cell / 8] |= (uint8_t)((unsigned)(layer[cell] != OCTO_EMPTY_TILE) << cell % 8);
        }
    }
    map->has_tile = (octo_bit_pyramid){bits, map->grid.columns, map->grid.rows};
    octo_bit_pyramid_build(&map->has_tile);
    return OCTO_OK;
}

static octo_status fill(tile_map *map, const octo_tile_map_desc *desc)
{
    OCTO_TRY(octo_grid_set_spacing(&map->grid, desc->tile_size));
    const double width = (double)map->grid.columns * map->grid.spacing[0];
    const double height = (double)map->grid.rows * map->grid.spacing[1];
    if (octo_max(width, height) > OCTO_MAX_COORDINATE) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    const octo_mesh_desc rectangle = {
        .positions = (const float[]){0, 0, 0, (float)width, 0, 0, (float)width, (float)height, 0, 0, (float)height, 0},
        .uvs = (const float[]){0, 0, 1, 0, 1, 1, 0, 1},
        .vertex_count = 4,
        .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
        .index_count = 6,
    };
    OCTO_TRY(octo_vertex_mesh_fill(&map->rectangle, &rectangle));
    map->tiles =
        octo_allocate_copy(&map->rectangle.bvh_mesh.base.heap, desc->tiles, tile_count(map), sizeof *map->tiles);
    return map->tiles ? find_filled_cells(map) : OCTO_ERROR_OUT_OF_MEMORY;
}

octo_status octo_mesh_create_tile_map(const octo_tile_map_desc *desc, octo_mesh **mesh)
{
    if (!desc || !desc->tiles || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const uint32_t layers = desc->layers == 0 ? 1 : desc->layers;
    if (desc->columns == 0 || desc->rows == 0) {
        return OCTO_ERROR_BAD_COUNT;
    }
    if ((uint64_t)desc->columns * desc->rows > OCTO_MAX_PRIMITIVES / layers) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(&tile_map_ops, OCTO_SHAPE_TILE_MAP, desc->asset_id, desc->allocator, &made));
    tile_map *map = (tile_map *)made;
    map->grid = (octo_grid){.columns = desc->columns, .rows = desc->rows};
    map->layers = layers;
    return octo_mesh_finish(made, fill(map, desc), mesh);
}
