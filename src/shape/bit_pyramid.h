/* A bitmap with a min-mipmap, which tells in constant time that a whole rectangle is set. */
#ifndef OCTO_SHAPE_BIT_PYRAMID_H
#define OCTO_SHAPE_BIT_PYRAMID_H

#include "base/strict_math.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The bitmap comes first, row by row without padding, lowest bit first. The coarser levels follow it. */
typedef struct octo_bit_pyramid {
    uint8_t *bits;
    size_t width, height;
} octo_bit_pyramid;

/* Both ends count. */
typedef struct octo_texel_range {
    size_t first, last;
} octo_texel_range;

/* In bytes. */
size_t octo_bit_pyramid_size(size_t width, size_t height);

/* Fills in the coarser levels from the bitmap. */
void octo_bit_pyramid_build(const octo_bit_pyramid *pyramid);

/* True only if all of the rectangle is set. It may be false if a bit is clear within half its longer side of it. */
bool octo_bit_pyramid_is_set(const octo_bit_pyramid *pyramid, octo_texel_range columns, octo_texel_range rows);

#endif
