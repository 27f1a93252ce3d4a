/* Decoding image files into alpha masks. */
#include "base/result.h"
#include "shape/alpha_mask.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Twice the largest image at 16 bits a channel. A file that inflates past this is lying about its size. */
#define MOST_SCRATCH (16 * OCTO_MAX_IMAGE_PIXELS)

/* A private copy, so that it neither clashes with the app's nor obeys the app's switches. */
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_NO_LINEAR
#define STBI_WINDOWS_UTF8
#define STBI_MAX_DIMENSIONS OCTO_MAX_IMAGE_SIDE
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(block, size) ((size_t)(size) > MOST_SCRATCH ? NULL : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STB_IMAGE_IMPLEMENTATION
#if defined(__GNUC__)
/* stb_image 2.27 declares two functions that it never defines. */
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

/* A file, or bytes in memory. stb_image makes up what is missing from some formats, so this notices the end. */
typedef struct image_source {
    FILE *file;
    const unsigned char *bytes;
    size_t size, position;
    int lookahead; /* the size of the first read; the decoder may be given less when it reads ahead like that */
    bool is_truncated;
    bool is_unreadable;
} image_source;

static int read_bytes(void *context, char *to, int wanted)
{
    image_source *source = context;
    size_t count = (size_t)wanted;
    if (source->file) {
        count = fread(to, 1, count, source->file);
        source->is_unreadable |= ferror(source->file) != 0;
    } else {
        count = count < source->size - source->position ? count : source->size - source->position;
        memcpy(to, source->bytes + source->position, count);
        source->position += count;
    }
    source->lookahead = source->lookahead != 0 ? source->lookahead : wanted;
    source->is_truncated |= count < (size_t)wanted && (count == 0 || wanted != source->lookahead);
    return (int)count;
}

static void skip_bytes(void *context, int count)
{
    image_source *source = context;
    if (source->file) {
        source->is_unreadable |= fseek(source->file, count, SEEK_CUR) != 0;
    } else {
        source->position =
            (size_t)count < source->size - source->position ? source->position + (size_t)count : source->size;
    }
}

static int is_at_end(void *context)
{
    const image_source *source = context;
    return source->file ? feof(source->file) || ferror(source->file) : source->position == source->size;
}

static octo_status cause_of_failure(const image_source *source)
{
    const char *reason = stbi_failure_reason();
    if (source->is_unreadable) {
        return OCTO_ERROR_FILE_UNREADABLE;
    }
    if (reason && strcmp(reason, "too large") == 0) {
        return OCTO_ERROR_IMAGE_TOO_LARGE;
    }
    /* The decoder gives the same reason for a size that no true image has, but then no allocation has failed. */
    const bool lacks_memory = reason && strcmp(reason, "outofmem") == 0 && errno == ENOMEM;
    return lacks_memory ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_ERROR_IMAGE_CORRUPT;
}

static octo_status decode(image_source start, const octo_alpha_mask_desc *desc, octo_alpha_mask **mask)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    if (desc) {
        OCTO_TRY(octo_check_mask_desc(desc));
    }
    int width = 0;
    int height = 0;
    image_source source = start;
    if (stbi_info_from_callbacks(&callbacks, &source, &width, &height, NULL)) {
        /* A BMP that is stored top down has a negative height. */
        OCTO_TRY(octo_check_image_size((uint32_t)width, (uint32_t)llabs(height)));
    }

    source = start;
    source.is_unreadable = source.file && fseek(source.file, 0, SEEK_SET) != 0;
    int channels = 0;
    errno = 0;
    stbi_uc *pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, STBI_rgb_alpha);
    if (!pixels) {
        return cause_of_failure(&source);
    }
    octo_status status = source.is_unreadable ? OCTO_ERROR_FILE_UNREADABLE : OCTO_ERROR_IMAGE_CORRUPT;
    if (!source.is_truncated && !source.is_unreadable && width > 0 && height > 0) {
        status = octo_alpha_mask_create(
            &(octo_pixels){.bytes = pixels, .width = (uint32_t)width, .height = (uint32_t)height}, desc, mask);
    }
    stbi_image_free(pixels);
    return status;
}

octo_status octo_alpha_mask_decode(const void *bytes, size_t size, const octo_alpha_mask_desc *desc,
                                   octo_alpha_mask **mask)
{
    if (!bytes || !mask) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return decode((image_source){.bytes = bytes, .size = size}, desc, mask);
}

octo_status octo_alpha_mask_load(const char *path, const octo_alpha_mask_desc *desc, octo_alpha_mask **mask)
{
    if (!path || !mask) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    /* stb_image's own fopen takes UTF-8 on Windows too. */
    FILE *file = stbi__fopen(path, "rb");
    if (!file) {
        return errno == ENOENT || errno == ENOTDIR ? OCTO_ERROR_FILE_NOT_FOUND : OCTO_ERROR_FILE_UNREADABLE;
    }
    const octo_status status = decode((image_source){.file = file}, desc, mask);
    (void)fclose(file);
    return status;
}
