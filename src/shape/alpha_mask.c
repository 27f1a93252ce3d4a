#include "shape/alpha_mask.h"

#include "base/memory.h"
#include "base/refcount.h"
#include "base/result.h"
#include "geometry/checks.h"
#include "shape/bit_pyramid.h"

#include <string.h>

struct octo_alpha_mask {
    octo_alpha_mask_info info;
    octo_bit_pyramid pyramid;
    octo_refcount references;
    octo_heap heap;
    uint8_t bits[];
};

static const struct {
    size_t size;
    bool ends_in_alpha;
} formats[] = {
    [OCTO_PIXELS_RGBA] = {4, true}, [OCTO_PIXELS_ALPHA] = {1, true}, [OCTO_PIXELS_GREY_ALPHA] = {2, true},
    [OCTO_PIXELS_RGB] = {3, false}, [OCTO_PIXELS_GREY] = {1, false},
};

static size_t size_of_mask(uint32_t width, uint32_t height)
{
    return sizeof(octo_alpha_mask) + octo_bit_pyramid_size(width, height);
}

octo_status octo_check_mask_desc(const octo_alpha_mask_desc *desc)
{
    if ((unsigned)desc->wrap_u > OCTO_WRAP_MIRROR || (unsigned)desc->wrap_v > OCTO_WRAP_MIRROR) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_check_length(desc->cutoff));
    return desc->cutoff > 1 ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

octo_status octo_check_image_size(uint32_t width, uint32_t height)
{
    const bool is_too_large =
        width > OCTO_MAX_IMAGE_SIDE || height > OCTO_MAX_IMAGE_SIDE || (size_t)width * height > OCTO_MAX_IMAGE_PIXELS;
    return is_too_large ? OCTO_ERROR_IMAGE_TOO_LARGE : OCTO_OK;
}

/* Also gives a packed image its row stride. */
static octo_status check_pixels(octo_pixels *pixels)
{
    if ((unsigned)pixels->format > OCTO_PIXELS_GREY) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (pixels->width == 0 || pixels->height == 0) {
        return OCTO_ERROR_BAD_COUNT;
    }
    OCTO_TRY(octo_check_image_size(pixels->width, pixels->height));
    const size_t row_size = pixels->width * formats[pixels->format].size;
    pixels->row_stride = pixels->row_stride == 0 ? row_size : pixels->row_stride;
    const bool fits = pixels->row_stride >= row_size && pixels->row_stride <= (size_t)PTRDIFF_MAX / pixels->height;
    return fits ? OCTO_OK : OCTO_ERROR_BAD_STRIDE;
}

static void set_bits(uint8_t *bits, const octo_pixels *pixels, const octo_alpha_mask_desc *desc)
{
    const float cutoff = desc->cutoff == 0 ? 0.5f : desc->cutoff;
    unsigned least_solid = 0;
    while (formats[pixels->format].ends_in_alpha && (float)least_solid / 255 < cutoff) {
        least_solid++;
    }
    const size_t pixel_size = formats[pixels->format].size;
    size_t texel = 0;
    for (size_t row = 0; row < pixels->height; row++) {
        const uint8_t *bytes = pixels->bytes + (desc->flip_v ? pixels->height - 1 - row : row) * pixels->row_stride;
        for (size_t column = 0; column < pixels->width; column++, texel++) {
            const unsigned is_solid = bytes[(column + 1) * pixel_size - 1] >= least_solid;
            bits[texel / 8] |= (uint8_t)(is_solid << texel % 8);
        }
    }
}

octo_status octo_alpha_mask_create(const octo_pixels *pixels, const octo_alpha_mask_desc *desc, octo_alpha_mask **mask)
{
    if (!pixels || !pixels->bytes || !mask) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_alpha_mask_desc settings = desc ? *desc : (octo_alpha_mask_desc){0};
    octo_pixels image = *pixels;
    octo_heap heap;
    OCTO_TRY(octo_check_mask_desc(&settings));
    OCTO_TRY(check_pixels(&image));
    OCTO_TRY(octo_heap_init(&heap, settings.allocator));

    const size_t size = size_of_mask(image.width, image.height);
    octo_alpha_mask *made = octo_allocate(&heap, size, 1);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(made, 0, size);
    made->info =
        (octo_alpha_mask_info){image.width, image.height, settings.wrap_u, settings.wrap_v, .bits = made->bits};
    made->heap = heap;
    set_bits(made->bits, &image, &settings);
    made->pyramid = (octo_bit_pyramid){made->bits, image.width, image.height};
    octo_bit_pyramid_build(&made->pyramid);
    *mask = octo_alpha_mask_retain(made);
    return OCTO_OK;
}

octo_alpha_mask *octo_alpha_mask_retain(octo_alpha_mask *mask)
{
    if (mask) {
        octo_add_reference(&mask->references);
    }
    return mask;
}

void octo_alpha_mask_release(octo_alpha_mask *mask)
{
    if (mask && octo_drop_reference(&mask->references)) {
        octo_free(&mask->heap, mask, size_of_mask(mask->info.width, mask->info.height), 1);
    }
}

octo_status octo_alpha_mask_get_info(const octo_alpha_mask *mask, octo_alpha_mask_info *info)
{
    if (!mask || !info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *info = mask->info;
    return OCTO_OK;
}

static size_t texel_at(double coordinate, uint32_t size, octo_wrap wrap)
{
    const double tile = floor(coordinate);
    if (wrap != OCTO_WRAP_CLAMP) {
        coordinate -= tile;
    }
    const size_t texel = (size_t)octo_clamp(coordinate * size, 0, size - 1);
    return wrap == OCTO_WRAP_MIRROR && fmod(tile, 2) != 0 ? size - 1 - texel : texel;
}

bool octo_alpha_mask_is_solid(const octo_alpha_mask *mask, const float uv[2])
{
    const octo_alpha_mask_info *info = &mask->info;
    const size_t texel =
        texel_at(uv[1], info->height, info->wrap_v) * info->width + texel_at(uv[0], info->width, info->wrap_u);
    return (mask->bits[texel / 8] >> texel % 8 & 1) != 0;
}

/* Gives the one or two ranges of texels that some coordinates wrap to, and returns how many. */
static size_t texels_within(octo_interval coordinates, uint32_t size, octo_wrap wrap, octo_texel_range ranges[2])
{
    const size_t ends[2] = {texel_at(coordinates.low, size, wrap), texel_at(coordinates.high, size, wrap)};
    const double seam = floor(coordinates.high);
    if (wrap == OCTO_WRAP_CLAMP || seam <= coordinates.low) {
        ranges[0] = ends[0] < ends[1] ? (octo_texel_range){ends[0], ends[1]} : (octo_texel_range){ends[1], ends[0]};
        return 1;
    }
    if (seam - coordinates.low > 1) {
        ranges[0] = (octo_texel_range){0, size - 1};
        return 1;
    }
    const bool is_seam_at_start = texel_at(seam, size, wrap) == 0;
    const bool reaches_start[2] = {wrap == OCTO_WRAP_MIRROR && is_seam_at_start, is_seam_at_start};
    for (int i = 0; i < 2; i++) {
        ranges[i] = reaches_start[i] ? (octo_texel_range){0, ends[i]} : (octo_texel_range){ends[i], size - 1};
    }
    return 2;
}

bool octo_alpha_mask_is_solid_within(const octo_alpha_mask *mask, const octo_interval uv[2])
{
    octo_texel_range columns[2];
    octo_texel_range rows[2];
    const size_t column_count = texels_within(uv[0], mask->info.width, mask->info.wrap_u, columns);
    const size_t row_count = texels_within(uv[1], mask->info.height, mask->info.wrap_v, rows);
    for (size_t i = 0; i < column_count * row_count; i++) {
        if (!octo_bit_pyramid_is_set(&mask->pyramid, columns[i / row_count], rows[i % row_count])) {
            return false;
        }
    }
    return true;
}
