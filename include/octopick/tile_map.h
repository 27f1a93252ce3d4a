/** @file
 * Tile maps: layered grids of tile ids.
 */
#ifndef OCTOPICK_TILE_MAP_H
#define OCTOPICK_TILE_MAP_H

#include <octopick/scene.h>

OCTO_BEGIN_DECLARATIONS

/** The id of a cell with no tile. */
#define OCTO_EMPTY_TILE 0

/**
 * A grid in the plane z = 0 that faces +z. Cell (0, 0) has its lowest corner at the origin; columns run along +x
 * and rows along +y. For rows that run down, or an isometric map, give the object a transform that does that.
 */
typedef struct octo_tile_map_desc {
    const uint32_t *tiles;           /**< The ids, a layer at a time from the bottom, and row by row in a layer. */
    uint32_t columns;                /**< At least 1. */
    uint32_t rows;                   /**< At least 1. */
    uint32_t layers;                 /**< 0: 1. */
    float tile_size[2];              /**< A cell's size along x and y, positive. Both 0: 1. */
    uint64_t asset_id;               /**< Any number of the caller's. Hits report it. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_tile_map_desc;

/** The topmost tile of a cell. */
typedef struct octo_tile_hit {
    bool is_hit;     /**< False outside the map, and where every layer is empty. */
    uint32_t layer;  /**< #OCTO_NO_INDEX for a miss. */
    uint32_t column; /**< #OCTO_NO_INDEX for a miss. */
    uint32_t row;    /**< #OCTO_NO_INDEX for a miss. */
    uint32_t tile;   /**< #OCTO_EMPTY_TILE for a miss. */
} octo_tile_hit;

/**
 * Makes a tile map. Ordinary picks hit it wherever a cell has a tile. To edit one, make another and swap it in,
 * which costs time in proportion to the tiles.
 */
OCTO_API octo_status octo_mesh_create_tile_map(const octo_tile_map_desc *desc, octo_mesh **mesh);

/** Reads the topmost tile of a cell, such as the one in a hit's `grid`. */
OCTO_API octo_status octo_mesh_get_tile(const octo_mesh *mesh, uint32_t column, uint32_t row, octo_tile_hit *hit);

/**
 * Finds the tile at a world point, whose height above the map does not matter. The object need not be pickable
 * or visible. It fails with #OCTO_ERROR_DEAD_OBJECT, #OCTO_ERROR_NOT_A_TILE_MAP or #OCTO_ERROR_SINGULAR_TRANSFORM.
 */
OCTO_API octo_status octo_pick_tile_at(octo_scene *scene, octo_object map, const float point[3], octo_tile_hit *hit);

/** As octo_pick_tile_at(), where a ray meets the map's plane. */
OCTO_API octo_status octo_pick_tile(octo_scene *scene, octo_object map, const octo_ray *ray, octo_tile_hit *hit);

OCTO_END_DECLARATIONS

#endif
