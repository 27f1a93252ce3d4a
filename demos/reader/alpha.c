/* A surface has a hole where its texture's alpha times its vertices' is below the cutoff. This makes masks to match. */
#include "reader/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Baked masks share this many texels a side, within these limits for each triangle. */
enum { BAKED_SIDE = 4096, SMALLEST_CELL = 4, LARGEST_CELL = 512 };

typedef struct range {
    float least, most;
} range;

static size_t wrap_texel(float coordinate, octo_wrap wrap, uint32_t size)
{
    double place = fmax(coordinate, 0);
    if (wrap == OCTO_WRAP_REPEAT) {
        place = coordinate - floor((double)coordinate);
    } else if (wrap == OCTO_WRAP_MIRROR) {
        place = fabs(coordinate - 2 * round(coordinate / 2.0));
    }
    return (size_t)fmin(place * size, size - 1);
}

/* A texture needs UVs. */
static const asset_image *image_of(const asset *made, const asset_mesh *mesh)
{
    const size_t image = made->materials.items[mesh->material].texture.image;
    return image != ASSET_NONE && mesh->uvs.count > 0 ? &made->images.items[image] : NULL;
}

static float interpolate(const float_list *values, size_t width, size_t component, const uint32_t corners[3],
                         const float shares[3])
{
    float sum = 0.0f;
    for (int i = 0; i < 3; i++) {
        sum += shares[i] * values->items[width * corners[i] + component];
    }
    return sum;
}

static float alpha_within(const asset *made, const asset_mesh *mesh, const uint32_t corners[3], const float shares[3])
{
    const float alpha = mesh->colors.count > 0 ? interpolate(&mesh->colors, 4, 3, corners, shares) : 1.0f;
    const asset_image *image = image_of(made, mesh);
    if (!image) {
        return alpha;
    }
    const asset_texture *texture = &made->materials.items[mesh->material].texture;
    const size_t column = wrap_texel(interpolate(&mesh->uvs, 2, 0, corners, shares), texture->wrap_u, image->width);
    const size_t row = wrap_texel(interpolate(&mesh->uvs, 2, 1, corners, shares), texture->wrap_v, image->height);
    return alpha * (float)image->bytes.items[4 * (row * image->width + column) + 3] / 255.0f;
}

float alpha_at_vertex(const asset *made, const asset_mesh *mesh, uint32_t vertex)
{
    return alpha_within(made, mesh, (const uint32_t[]){vertex, vertex, vertex}, (const float[]){1, 0, 0});
}

static range vertex_alphas(const asset_mesh *mesh)
{
    range found = mesh->colors.count > 0 ? (range){INFINITY, -INFINITY} : (range){1, 1};
    for (size_t i = 3; i < mesh->colors.count; i += 4) {
        found = (range){fminf(found.least, mesh->colors.items[i]), fmaxf(found.most, mesh->colors.items[i])};
    }
    return found;
}

/* Which values of alpha occur in an image. */
typedef struct levels {
    bool occurs[256];
} levels;

/* Says whether some texel is clear at the first vertex alpha, and solid at the second. */
static bool has_texel_between(const levels *texels, float cutoff, float clear_at, float solid_at)
{
    for (int i = 0; i < 256; i++) {
        const float alpha = (float)i / 255.0f;
        if (texels->occurs[i] && alpha * clear_at < cutoff && !(alpha * solid_at < cutoff)) {
            return true;
        }
    }
    return false;
}

static size_t add_mask(asset *made, asset_texture mask)
{
    for (size_t i = 0; i < made->masks.count; i++) {
        const asset_texture *other = &made->masks.items[i];
        if (other->image == mask.image && other->cutoff == mask.cutoff && other->wrap_u == mask.wrap_u &&
            other->wrap_v == mask.wrap_v) {
            return i;
        }
    }
    list_add(&made->masks, mask);
    return made->masks.count - 1;
}

/* Gives every corner a copy of its vertex's values, in each of `layer_count` runs over the vertices. */
static void *unweld_values(const asset_mesh *mesh, size_t vertex_count, void *items, size_t *count, size_t item_size,
                           size_t layer_count)
{
    if (*count == 0 || vertex_count == 0 || layer_count == 0) {
        return items;
    }
    const size_t vertex_size = *count / vertex_count / layer_count * item_size;
    char *copy = allocate(layer_count * mesh->indices.count, vertex_size);
    for (size_t i = 0; i < layer_count * mesh->indices.count; i++) {
        const size_t vertex = i / mesh->indices.count * vertex_count + mesh->indices.items[i % mesh->indices.count];
        memcpy(copy + i * vertex_size, (char *)items + vertex * vertex_size, vertex_size);
    }
    *count = *count / vertex_count * mesh->indices.count;
    free(items);
    return copy;
}

static void unweld(asset_mesh *mesh)
{
    const size_t count = mesh->positions.count / 3;
    float_list *const lists[] = {&mesh->positions, &mesh->normals, &mesh->uvs,
                                 &mesh->colors,    &mesh->weights, &mesh->morph_offsets};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const size_t layers = lists[i] == &mesh->morph_offsets ? mesh->morph_count : 1;
        lists[i]->items = unweld_values(mesh, count, lists[i]->items, &lists[i]->count, sizeof(float), layers);
    }
    mesh->joints.items = unweld_values(mesh, count, mesh->joints.items, &mesh->joints.count, sizeof(uint16_t), 1);
    for (size_t i = 0; i < mesh->indices.count; i++) {
        mesh->indices.items[i] = (uint32_t)i;
    }
}

/* A mask cannot vary with the vertices, so each triangle gets a cell of its own in an atlas. */
static void bake_mask(asset *made, asset_mesh *mesh, uint32_t cell)
{
    unweld(mesh);
    const size_t triangles = mesh->indices.count / 3;
    const uint32_t across = (uint32_t)ceil(sqrt((double)triangles));
    const uint32_t side = across * cell;
    const float cutoff = made->materials.items[mesh->material].texture.cutoff;
    const asset_image atlas = image_create(side, side, OCTO_PIXELS_ALPHA);
    for (size_t i = 0; i < triangles; i++) {
        const size_t left = i % across * cell;
        const size_t top = i / across * cell;
        for (size_t corner = 0; corner < 3; corner++) {
            list_add(&mesh->mask_uvs, ((float)(left + (corner == 1 ? cell - 1 : 0)) + 0.5f) / (float)side);
            list_add(&mesh->mask_uvs, ((float)(top + (corner == 2 ? cell - 1 : 0)) + 0.5f) / (float)side);
        }
        for (size_t y = 0; y < cell; y++) {
            for (size_t x = 0; x < cell && x + y <= cell; x++) {
                const float u = (float)x / (float)(cell - 1);
                const float v = (float)y / (float)(cell - 1);
                const float alpha =
                    alpha_within(made, mesh, &mesh->indices.items[3 * i], (const float[]){1 - u - v, u, v});
                atlas.bytes.items[(top + y) * side + left + x] = alpha < cutoff ? 0 : 255;
            }
        }
    }
    mesh->mask = add_mask(made, (asset_texture){image_add(made, atlas), OCTO_WRAP_CLAMP, OCTO_WRAP_CLAMP, 0.5f});
}

/* Returns false if the mask has to be baked. */
static bool choose_mask(asset *made, asset_mesh *mesh, const levels *texels)
{
    asset_texture mask = made->materials.items[mesh->material].texture;
    const range vertices = vertex_alphas(mesh);
    if (has_texel_between(texels, mask.cutoff, vertices.least, vertices.most)) {
        return false;
    }
    if (!has_texel_between(texels, mask.cutoff, 0.0f, vertices.most)) {
        mask.image = image_add(made, image_create(1, 1, OCTO_PIXELS_ALPHA));
        mask.cutoff = 0.5f;
        list_resize(&mesh->mask_uvs, mesh->positions.count / 3 * 2);
        mesh->mask = add_mask(made, mask);
    } else if (has_texel_between(texels, mask.cutoff, vertices.most, INFINITY)) {
        mask.cutoff = fminf(mask.cutoff / vertices.most, 1.0f);
        mesh->mask = add_mask(made, mask);
    }
    return true;
}

void alpha_make_masks(asset *made)
{
    const size_t untextured = made->images.count;
    levels *images = allocate(untextured + 1, sizeof *images);
    images[untextured].occurs[255] = true;
    for (size_t i = 0; i < untextured; i++) {
        for (size_t byte = 3; byte < made->images.items[i].bytes.count; byte += 4) {
            images[i].occurs[made->images.items[i].bytes.items[byte]] = true;
        }
    }
    LIST_OF(size_t) to_bake = {0};
    size_t triangles = 0;
    for (size_t i = 0; i < made->meshes.count; i++) {
        asset_mesh *mesh = &made->meshes.items[i];
        const asset_texture *texture = &made->materials.items[mesh->material].texture;
        if (mesh->corner_count == 3 && mesh->indices.count > 0 && texture->cutoff > 0.0f &&
            !choose_mask(made, mesh, &images[image_of(made, mesh) ? texture->image : untextured])) {
            list_add(&to_bake, i);
            triangles += mesh->indices.count / 3;
        }
    }
    for (size_t i = 0; i < to_bake.count; i++) {
        const double cell = fmin(fmax(BAKED_SIDE / sqrt((double)triangles), SMALLEST_CELL), LARGEST_CELL);
        bake_mask(made, &made->meshes.items[to_bake.items[i]], (uint32_t)cell);
    }
    free(to_bake.items);
    free(images);
}
