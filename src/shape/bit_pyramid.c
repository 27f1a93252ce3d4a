#include "shape/bit_pyramid.h"

#include <string.h>

/* A bit of each level stands for 4 by 4 of the level before. A test reads at most 8 by 8. */
enum { REDUCTION = 4, WIDEST_TEST = 8 };

static size_t bytes_in_level(size_t width, size_t height)
{
    return (width * height + 7) / 8;
}

static size_t reduced_side(size_t side)
{
    return (side + REDUCTION - 1) / REDUCTION;
}

static bool is_last_level(size_t width, size_t height)
{
    return width <= WIDEST_TEST && height <= WIDEST_TEST;
}

static octo_bit_pyramid coarser_level(octo_bit_pyramid level)
{
    return (octo_bit_pyramid){level.bits + bytes_in_level(level.width, level.height), reduced_side(level.width),
                              reduced_side(level.height)};
}

static bool is_bit_set(const octo_bit_pyramid *level, size_t column, size_t row)
{
    const size_t bit = row * level->width + column;
    return (level->bits[bit / 8] >> bit % 8 & 1) != 0;
}

size_t octo_bit_pyramid_size(size_t width, size_t height)
{
    size_t size = bytes_in_level(width, height);
    while (!is_last_level(width, height)) {
        width = reduced_side(width);
        height = reduced_side(height);
        size += bytes_in_level(width, height);
    }
    return size;
}

void octo_bit_pyramid_build(const octo_bit_pyramid *pyramid)
{
    for (octo_bit_pyramid fine = *pyramid; !is_last_level(fine.width, fine.height); fine = coarser_level(fine)) {
        const octo_bit_pyramid coarse = coarser_level(fine);
        memset(coarse.bits, 0xff, bytes_in_level(coarse.width, coarse.height));
        for (size_t row = 0; row < fine.height; row++) {
            for (size_t column = 0; column < fine.width; column++) {
                if (!is_bit_set(&fine, column, row)) {
                    const size_t bit = row / REDUCTION * coarse.width + column / REDUCTION;
                    coarse.bits[bit / 8] &= (uint8_t) ~(1u << bit % 8);
                }
            }
        }
    }
}

bool octo_bit_pyramid_is_set(const octo_bit_pyramid *pyramid, octo_texel_range columns, octo_texel_range rows)
{
    octo_bit_pyramid level = *pyramid;
    while (!is_last_level(columns.last - columns.first + 1, rows.last - rows.first + 1)) {
        level = coarser_level(level);
        columns = (octo_texel_range){columns.first / REDUCTION, columns.last / REDUCTION};
        rows = (octo_texel_range){rows.first / REDUCTION, rows.last / REDUCTION};
    }
    for (size_t row = rows.first; row <= rows.last; row++) {
        for (size_t column = columns.first; column <= columns.last; column++) {
            if (!is_bit_set(&level, column, row)) {
                return false;
            }
        }
    }
    return true;
}
