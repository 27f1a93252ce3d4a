/* Colours, textures and the alpha masks that go with them. A texture that cannot be read is only a warning. */
#include "model/loader.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef struct image {
    uint8_t *rgba;
    int width, height;
    bool has_alpha;
} image;

static const struct aiTexture *find_embedded(const struct aiScene *source, const char *name)
{
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < source->mNumTextures ? source->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < source->mNumTextures; i++) {
        if (strcmp(source->mTextures[i]->mFilename.data, name) == 0) {
            return source->mTextures[i];
        }
    }
    return NULL;
}

static image copy_texels(const struct aiTexture *texture)
{
    const size_t count = (size_t)texture->mWidth * texture->mHeight;
    const image copy = {malloc(4 * count), (int)texture->mWidth, (int)texture->mHeight, true};
    for (size_t i = 0; copy.rgba && i < count; i++) {
        const struct aiTexel texel = texture->pcData[i];
        memcpy(copy.rgba + 4 * i, (const uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return copy;
}

/* Returns the cause of a failure, or NULL. */
static const char *decode(FILE *file, image *decoded)
{
    int channels = 0;
    if (stbi_info_from_file(file, &decoded->width, &decoded->height, &channels) &&
        (decoded->width > OCTO_MAX_IMAGE_SIDE || decoded->height > OCTO_MAX_IMAGE_SIDE ||
         (size_t)decoded->width * (size_t)decoded->height > OCTO_MAX_IMAGE_PIXELS)) {
        return "is too large";
    }
    decoded->rgba = stbi_load_from_file(file, &decoded->width, &decoded->height, &channels, 4);
    decoded->has_alpha = channels % 2 == 0;
    return decoded->rgba ? NULL : "is damaged, or in an unknown format";
}

static image read_image(const loader *load, const char *name)
{
    if (name[0] == '\0') {
        return (image){0};
    }
    const struct aiTexture *embedded = find_embedded(load->source, name);
    if (embedded && embedded->mHeight > 0) {
        return copy_texels(embedded);
    }
    FILE *file = embedded ? fmemopen(embedded->pcData, embedded->mWidth, "rb") : loader_open_beside(load, name);
    image decoded = {0};
    const char *problem = "is missing";
    if (file) {
        problem = decode(file, &decoded);
        (void)fclose(file);
    }
    if (problem) {
        loader_warn(load, "the texture \"%s\" %s", name, problem);
    }
    return decoded;
}

static octo_wrap wrap_of(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Mirror) {
        return OCTO_WRAP_MIRROR;
    }
    return mode == aiTextureMapMode_Wrap ? OCTO_WRAP_REPEAT : OCTO_WRAP_CLAMP;
}

/* The texel of `source` that lies at texel `index` of an image of another size. */
static const uint8_t *texel_at(const image *source, const image *other, size_t index)
{
    const size_t row = index / (size_t)other->width * (size_t)source->height / (size_t)other->height;
    const size_t column = index % (size_t)other->width * (size_t)source->width / (size_t)other->width;
    return source->rgba + 4 * (row * (size_t)source->width + column);
}

/* OBJ and FBX keep cut-outs in an image of their own: in its alpha, or else in its brightness. This frees both. */
static image with_opacity(image paint, image opacity)
{
    const int width = paint.rgba && paint.width > opacity.width ? paint.width : opacity.width;
    const int height = paint.rgba && paint.height > opacity.height ? paint.height : opacity.height;
    const size_t count = (size_t)width * (size_t)height;
    const image merged = {count <= OCTO_MAX_IMAGE_PIXELS ? malloc(4 * count) : NULL, width, height, true};
    for (size_t i = 0; merged.rgba && i < count; i++) {
        memcpy(merged.rgba + 4 * i, paint.rgba ? texel_at(&paint, &merged, i) : (const uint8_t[]){255, 255, 255}, 3);
        merged.rgba[4 * i + 3] = texel_at(&opacity, &merged, i)[opacity.has_alpha ? 3 : 0];
    }
    free(paint.rgba);
    free(opacity.rgba);
    return merged;
}

/* The names of a material's two images, either of which may be empty. */
typedef struct image_names {
    struct aiString paint, opacity;
} image_names;

static void read_mapping(const struct aiMaterial *source, enum aiTextureType type, struct aiString *name,
                         model_material *material)
{
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(source, type, 0, name, NULL, &uv_set, NULL, NULL, modes, NULL) == aiReturn_SUCCESS) {
        material->wrap_u = wrap_of(modes[0]);
        material->wrap_v = wrap_of(modes[1]);
        material->uv_set = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
    }
}

/* Materials that name the same images share one texture, and one warning. */
static void read_texture(const loader *load, image_names *names, size_t index)
{
    const struct aiMaterial *source = load->source->mMaterials[index];
    model_material *material = &load->result->materials[index];
    image_names *own = &names[index];
    read_mapping(source, aiTextureType_OPACITY, &own->opacity, material);
    read_mapping(source, aiTextureType_BASE_COLOR, &own->paint, material);
    read_mapping(source, aiTextureType_DIFFUSE, &own->paint, material);
    for (size_t i = 0; i < index; i++) {
        if (strcmp(names[i].paint.data, own->paint.data) == 0 &&
            strcmp(names[i].opacity.data, own->opacity.data) == 0) {
            const model_material *earlier = &load->result->materials[i];
            material->texture = earlier->texture;
            material->width = earlier->width;
            material->height = earlier->height;
            return;
        }
    }
    const image paint = read_image(load, own->paint.data);
    const image opacity = read_image(load, own->opacity.data);
    const image texture = opacity.rgba ? with_opacity(paint, opacity) : paint;
    material->texture = texture.rgba;
    material->width = texture.width;
    material->height = texture.height;
    material->owns_texture = true;
}

static bool has_holes(const model_material *material, float cutoff)
{
    for (size_t i = 0; i < (size_t)material->width * (size_t)material->height; i++) {
        if ((float)material->texture[4 * i + 3] < 255.0f * cutoff) {
            return true;
        }
    }
    return false;
}

static float read_number(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                         float fallback)
{
    float number = fallback;
    (void)aiGetMaterialFloatArray(source, key, type, index, &number, NULL);
    return isfinite(number) ? fminf(fmaxf(number, 0.0f), 1.0f) : fallback;
}

/* `alpha_mode` is empty unless the file is glTF, whose colours are linear. */
static void read_color(const struct aiMaterial *source, const char *alpha_mode, model_material *material)
{
    struct aiColor4D color = {0.8f, 0.8f, 0.8f, 1.0f};
    (void)aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    const float channels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        const float untinted = material->texture ? 1.0f : channels[i];
        material->color[i] = alpha_mode[0] ? powf(fmaxf(channels[i], 0.0f), 1.0f / 2.2f) : untinted;
    }
    /* Exporters disagree on which end of the scale is clear, and nobody means to save an invisible part. */
    const float opacity = read_number(source, AI_MATKEY_OPACITY, 1.0f);
    const bool may_blend = alpha_mode[0] == '\0' || strcmp(alpha_mode, "BLEND") == 0;
    material->color[3] = may_blend && opacity > 0.0f ? opacity : 1.0f;
}

static octo_status read_material(const struct aiMaterial *source, model_material *material)
{
    struct aiString alpha_mode = {0};
    (void)aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &alpha_mode);
    read_color(source, alpha_mode.data, material);
    const float cutoff = read_number(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
    if (!material->texture || strcmp(alpha_mode.data, "OPAQUE") == 0 || !has_holes(material, cutoff)) {
        return OCTO_OK;
    }
    material->cutoff = cutoff;
    return octo_alpha_mask_create(
        &(octo_pixels){material->texture, (uint32_t)material->width, (uint32_t)material->height, OCTO_PIXELS_RGBA, 0},
        &(octo_alpha_mask_desc){.cutoff = cutoff, .wrap_u = material->wrap_u, .wrap_v = material->wrap_v},
        &material->mask);
}

bool loader_read_materials(const loader *load)
{
    model *result = load->result;
    const size_t count = load->source->mNumMaterials;
    image_names *names = calloc(count + 1, sizeof *names);
    result->materials = calloc(count + 1, sizeof *result->materials);
    octo_status status = names && result->materials ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; status == OCTO_OK && i < count; i++) {
        loader_progress(load, "Reading textures", (float)i / (float)count);
        result->material_count++;
        read_texture(load, names, i);
        status = read_material(load->source->mMaterials[i], &result->materials[i]);
    }
    free(names);
    return status == OCTO_OK || loader_fail(load, "its materials: %s", octo_status_message(status));
}
