/** @file
 * Terrain: a grid of heights that is hit exactly, without a copy of its triangles.
 */
#ifndef OCTOPICK_HEIGHT_FIELD_H
#define OCTOPICK_HEIGHT_FIELD_H

#include <octopick/mesh.h>

OCTO_BEGIN_DECLARATIONS

/**
 * A grid of heights. Sample (column, row) is vertex `row * columns + column`, and stands at
 * (`column * spacing[0]`, its height, `row * spacing[1]`). The front faces up. UVs run from 0 to 1 over the grid.
 *
 * Cell (column, row) is split along the diagonal from that sample to sample (column + 1, row + 1). Its triangles
 * are number `2 * (row * (columns - 1) + column)`, on the side of the next row, and the number after.
 */
typedef struct octo_height_field_desc {
    const float *heights;            /**< `columns * rows` values, row after row. */
    uint32_t columns;                /**< Samples along x, at least 2. */
    uint32_t rows;                   /**< Samples along z, at least 2. */
    float spacing[2];                /**< The distance between samples along x and z, positive. Both 0: 1. */
    uint64_t asset_id;               /**< Any number of the caller's. Hits report it. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_height_field_desc;

/** Makes a height field. Every pick works on it, and a hit's `grid` gives its position among the samples. */
OCTO_API octo_status octo_mesh_create_height_field(const octo_height_field_desc *desc, octo_mesh **mesh);

OCTO_END_DECLARATIONS

#endif
