/** @file
 * Alpha masks: images whose transparent texels let a ray through.
 */
#ifndef OCTOPICK_ALPHA_MASK_H
#define OCTOPICK_ALPHA_MASK_H

#include <octopick/allocator.h>
#include <octopick/status.h>

OCTO_BEGIN_DECLARATIONS

/** The longest side of an image, in pixels. */
#define OCTO_MAX_IMAGE_SIDE 16384

/** The most pixels in an image: 8192 squared. */
#define OCTO_MAX_IMAGE_PIXELS ((size_t)1 << 26)

/**
 * One bit a texel: solid or not. It is immutable and reference-counted, like a mesh. A hit reads the nearest
 * texel to its UV, where (0, 0) is the image's top left corner. It has no effect on a mesh without UVs.
 */
typedef struct octo_alpha_mask octo_alpha_mask;

/** How a UV outside 0 to 1 is wrapped. */
typedef enum octo_wrap {
    OCTO_WRAP_REPEAT, /**< The image tiles the plane. */
    OCTO_WRAP_CLAMP,  /**< The nearest texel on the edge is used. */
    OCTO_WRAP_MIRROR  /**< Every second tile is mirrored. */
} octo_wrap;

/** How an image becomes a mask. */
typedef struct octo_alpha_mask_desc {
    float cutoff;                    /**< A texel is solid if its alpha is at least this, up to 1. 0: 0.5. */
    octo_wrap wrap_u;                /**< The wrap mode for u, across the image. */
    octo_wrap wrap_v;                /**< The wrap mode for v, down the image. */
    bool flip_v;                     /**< v = 0 is the bottom row, as in OBJ files and OpenGL. */
    const octo_allocator *allocator; /**< NULL: the C library's. */
    uint64_t reserved[8];            /**< Leave it zero. */
} octo_alpha_mask_desc;

/** The channels of a pixel, in byte order. */
typedef enum octo_pixel_format {
    OCTO_PIXELS_RGBA,       /**< Red, green, blue, alpha. */
    OCTO_PIXELS_ALPHA,      /**< Alpha alone. */
    OCTO_PIXELS_GREY_ALPHA, /**< Grey, alpha. */
    OCTO_PIXELS_RGB,        /**< There is no alpha, so every texel is solid. */
    OCTO_PIXELS_GREY        /**< There is no alpha, so every texel is solid. */
} octo_pixel_format;

/** An image in memory, with 8 bits a channel and its top row first. */
typedef struct octo_pixels {
    const uint8_t *bytes;     /**< The first pixel. */
    uint32_t width;           /**< At least 1. */
    uint32_t height;          /**< At least 1. */
    octo_pixel_format format; /**< The channels. */
    size_t row_stride;        /**< Bytes from one row to the next. 0: packed. */
} octo_pixels;

/** What a mask holds. */
typedef struct octo_alpha_mask_info {
    uint32_t width;       /**< In texels. */
    uint32_t height;      /**< In texels. */
    octo_wrap wrap_u;     /**< The wrap mode that the mask was made with. */
    octo_wrap wrap_v;     /**< The wrap mode that the mask was made with. */
    const uint8_t *bits;  /**< Texel `n = row * width + column` is bit `n % 8` of byte `n / 8`; row 0 is v = 0. */
    uint64_t reserved[4]; /**< Always zero. */
} octo_alpha_mask_info;

/** Makes a mask from raw pixels, with one reference that the caller owns. */
OCTO_API octo_status octo_alpha_mask_create(const octo_pixels *pixels, const octo_alpha_mask_desc *desc,
                                            octo_alpha_mask **mask);

/**
 * Makes a mask from the bytes of a PNG, JPEG, TGA, BMP or GIF file. An image without alpha is solid.
 * The decoder's scratch memory comes from the C library, whatever the allocator.
 */
OCTO_API octo_status octo_alpha_mask_decode(const void *bytes, size_t size, const octo_alpha_mask_desc *desc,
                                            octo_alpha_mask **mask);

/** As octo_alpha_mask_decode(), from a file. The path is UTF-8. */
OCTO_API octo_status octo_alpha_mask_load(const char *path, const octo_alpha_mask_desc *desc, octo_alpha_mask **mask);

/** Adds a reference, and returns the mask. NULL is allowed. */
OCTO_API octo_alpha_mask *octo_alpha_mask_retain(octo_alpha_mask *mask);

/** Drops a reference. Objects hold their own. NULL is allowed. */
OCTO_API void octo_alpha_mask_release(octo_alpha_mask *mask);

/** Describes a mask. */
OCTO_API octo_status octo_alpha_mask_get_info(const octo_alpha_mask *mask, octo_alpha_mask_info *info);

OCTO_END_DECLARATIONS

#endif
