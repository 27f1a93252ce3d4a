/* Tiny image files of every kind that a mask can be made from, written byte by byte. */
#ifndef TESTS_QUERIES_IMAGE_FILES_H
#define TESTS_QUERIES_IMAGE_FILES_H

#include <stddef.h>
#include <stdint.h>

typedef struct image_file {
    uint8_t bytes[256];
    size_t size;
} image_file;

/* A string literal as bytes, without its closing zero. */
#define BYTES(literal) ((span){(const uint8_t *)(literal), sizeof(literal) - 1})

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

typedef enum png_color { PNG_GREY = 0, PNG_RGB = 2, PNG_PALETTE = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 } png_color;

typedef struct png_desc {
    uint32_t width, height;
    uint8_t depth;
    png_color color;
    span rows; /* each starts with its filter, 0 */
    span palette, transparency;
} png_desc;

image_file png_file(const png_desc *desc);

/* One grey block of 8 by 8, whatever size its header claims. */
image_file jpeg_file(uint16_t width, uint16_t height);

image_file raw_file(span bytes);

#endif
