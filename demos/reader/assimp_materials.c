/* Assimp's colours and textures. */
#include "reader/assimp.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static octo_wrap wrap_of(enum aiTextureMapMode mode)
{
    if (mode == aiTextureMapMode_Mirror) {
        return OCTO_WRAP_MIRROR;
    }
    return mode == aiTextureMapMode_Wrap ? OCTO_WRAP_REPEAT : OCTO_WRAP_CLAMP;
}

static asset_image copy_texels(const struct aiTexture *texture)
{
    const asset_image copy = image_create(texture->mWidth, texture->mHeight, OCTO_PIXELS_RGBA);
    for (size_t i = 0; i < copy.bytes.count / 4; i++) {
        const struct aiTexel texel = texture->pcData[i];
        memcpy(copy.bytes.items + 4 * i, (const uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return copy;
}

static asset_image read_image(const assimp_file *self, const char *name, bool *has_alpha)
{
    if (name[0] == '\0') {
        return (asset_image){0};
    }
    const struct aiTexture *embedded = find_embedded(self->source, name);
    if (embedded && embedded->mHeight > 0) {
        *has_alpha = true;
        return copy_texels(embedded);
    }
    FILE *file = embedded ? fmemopen(embedded->pcData, embedded->mWidth, "rb") : open_beside(self->path, name);
    return image_decode(file, name, has_alpha);
}

/* The texel of `source` that lies at texel `index` of an image of another size. */
static const uint8_t *texel_at(const asset_image *source, const asset_image *other, size_t index)
{
    const size_t row = index / other->width * source->height / other->height;
    const size_t column = index % other->width * source->width / other->width;
    return source->bytes.items + 4 * (row * source->width + column);
}

/* OBJ and FBX keep cut-outs in an image of their own, in one of its channels. This frees both. */
static asset_image with_opacity(asset_image paint, asset_image opacity, size_t channel)
{
    const uint32_t width = paint.width > opacity.width ? paint.width : opacity.width;
    const uint32_t height = paint.height > opacity.height ? paint.height : opacity.height;
    const bool fits = (size_t)width * height <= OCTO_MAX_IMAGE_PIXELS;
    const asset_image merged =
        image_create(fits ? width : opacity.width, fits ? height : opacity.height, OCTO_PIXELS_RGBA);
    for (size_t i = 0; i < merged.bytes.count / 4; i++) {
        uint8_t *texel = merged.bytes.items + 4 * i;
        memcpy(texel, paint.bytes.items ? texel_at(&paint, &merged, i) : (const uint8_t[]){255, 255, 255}, 3);
        texel[3] = texel_at(&opacity, &merged, i)[channel];
    }
    free(paint.bytes.items);
    free(opacity.bytes.items);
    return merged;
}

/* The names of a material's two images, either of which may be empty. */
typedef struct image_names {
    struct aiString paint, opacity;
} image_names;

static void read_mapping(const assimp_file *self, size_t index, enum aiTextureType type, struct aiString *name)
{
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(self->source->mMaterials[index], type, 0, name, NULL, &uv_set, NULL, NULL, modes, NULL) ==
        aiReturn_SUCCESS) {
        self->made->materials.items[index].texture.wrap_u = wrap_of(modes[0]);
        self->made->materials.items[index].texture.wrap_v = wrap_of(modes[1]);
        self->uv_sets[index] = uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0;
    }
}

/* Materials that name the same images share one. */
static size_t read_texture(const assimp_file *self, image_names *names, size_t index)
{
    image_names *own = &names[index];
    read_mapping(self, index, aiTextureType_OPACITY, &own->opacity);
    read_mapping(self, index, aiTextureType_BASE_COLOR, &own->paint);
    read_mapping(self, index, aiTextureType_DIFFUSE, &own->paint);
    for (size_t i = 0; i < index; i++) {
        if (strcmp(names[i].paint.data, own->paint.data) == 0 &&
            strcmp(names[i].opacity.data, own->opacity.data) == 0) {
            return self->made->materials.items[i].texture.image;
        }
    }
    bool has_alpha = false;
    const asset_image paint = read_image(self, own->paint.data, &has_alpha);
    const asset_image opacity = read_image(self, own->opacity.data, &has_alpha);
    return image_add(self->made, opacity.bytes.items ? with_opacity(paint, opacity, has_alpha ? 3 : 0) : paint);
}

static void read_color(const struct aiMaterial *source, asset_material *material)
{
    struct aiColor4D color = {0.8f, 0.8f, 0.8f, 1.0f};
    if (material->texture.image == ASSET_NONE) {
        (void)aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    } else {
        color = (struct aiColor4D){1.0f, 1.0f, 1.0f, 1.0f};
    }
    /* Exporters disagree on which end of the scale is clear, and nobody means to save an invisible part. */
    float opacity = 1.0f;
    (void)aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    color.a = opacity > 0.0f ? fminf(opacity, 1.0f) : 1.0f;
    memcpy(material->color, &color, sizeof material->color);
}

void assimp_read_materials(assimp_file *self)
{
    const size_t count = self->source->mNumMaterials;
    image_names *names = allocate(count, sizeof *names);
    self->uv_sets = allocate(count, sizeof *self->uv_sets);
    list_resize(&self->made->materials, count);
    for (size_t i = 0; i < count; i++) {
        reader_progress("Reading textures", (float)i / (float)count);
        asset_material *material = &self->made->materials.items[i];
        material->texture.image = read_texture(self, names, i);
        material->texture.cutoff = 0.5f;
        read_color(self->source->mMaterials[i], material);
    }
    free(names);
}
