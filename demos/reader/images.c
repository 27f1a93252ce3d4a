/* Textures. One that cannot be read is only a warning. */
#include "reader/reader.h"

#include <stb_image.h>

asset_image image_create(uint32_t width, uint32_t height, octo_pixel_format format)
{
    asset_image image = {.width = width, .height = height, .format = format};
    list_resize(&image.bytes, (size_t)width * height * (format == OCTO_PIXELS_RGBA ? 4 : 1));
    return image;
}

/* Returns the cause of a failure, or NULL. */
static const char *decode(FILE *file, asset_image *image, bool *has_alpha)
{
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_file(file, &width, &height, &channels) &&
        (width > OCTO_MAX_IMAGE_SIDE || height > OCTO_MAX_IMAGE_SIDE ||
         (size_t)width * (size_t)height > OCTO_MAX_IMAGE_PIXELS)) {
        return "is too large";
    }
    const size_t size = 4 * (size_t)width * (size_t)height;
    watchdog_count_input(size / 64); /* It may be far larger than its file. */
    uint8_t *rgba = stbi_load_from_file(file, &width, &height, &channels, 4);
    if (!rgba) {
        return "is damaged, or in an unknown format";
    }
    *image = (asset_image){
        {rgba, 4 * (size_t)width * (size_t)height, 0}, (uint32_t)width, (uint32_t)height, OCTO_PIXELS_RGBA};
    if (has_alpha) {
        *has_alpha = channels % 2 == 0;
    }
    return NULL;
}

asset_image image_decode(FILE *file, const char *name, bool *has_alpha)
{
    asset_image image = {0};
    const char *problem = "is missing";
    if (file) {
        problem = decode(file, &image, has_alpha);
        (void)fclose(file);
    }
    if (problem) {
        reader_warn("the texture \"%.200s\" %s", name, problem);
    }
    return image;
}

size_t image_add(asset *made, asset_image image)
{
    if (image.bytes.count == 0) {
        return ASSET_NONE;
    }
    list_add(&made->images, image);
    return made->images.count - 1;
}
