#include "gl/cache.h"

#include "base/result.h"
#include "geometry/box.h"
#include "gl/shaders.h"
#include "gl/state.h"

#include <octopick/tile_map.h>

#include <limits.h>
#include <string.h>

enum { CHUNK_PRIMITIVES = 128, MOST_FLOATS_A_PRIMITIVE = 36, TEXEL_BYTES = 4, ROW_BYTES = OCTO_GL_MASK_ROW * 4 };

static size_t mask_bytes(const octo_gl_mask *mask)
{
    return ((size_t)mask->shape[0] * (size_t)mask->shape[1] + 7) / 8;
}

/* Sets the bit of each cell that has a tile. */
static void mark_tiles(const octo_mesh *mesh, const octo_gl_mask *mask, uint8_t *bits)
{
    size_t bit = 0;
    for (uint32_t row = 0; row < (uint32_t)mask->shape[1]; row++) {
        for (uint32_t column = 0; column < (uint32_t)mask->shape[0]; column++, bit++) {
            octo_tile_hit tile = {0};
            (void)octo_mesh_get_tile(mesh, column, row, &tile);
            bits[bit / 8] |= (uint8_t)((unsigned)tile.is_hit << bit % 8);
        }
    }
}

/* Makes the texture of a mask whose shape is set, from `bits` or else from the entry's tile map. */
static octo_status upload_mask(const octo_gl_cache *cache, octo_gl_cache_entry *entry, const uint8_t *bits)
{
    const octo_gl_functions *gl = cache->gl;
    octo_gl_mask *mask = &entry->geometry.solid;
    const size_t rows = (mask_bytes(mask) + ROW_BYTES - 1) / ROW_BYTES;
    const size_t columns = rows > 1 ? OCTO_GL_MASK_ROW : (mask_bytes(mask) + TEXEL_BYTES - 1) / TEXEL_BYTES;
    if (rows > octo_gl_get_unsigned(gl, GL_MAX_TEXTURE_SIZE)) {
        return OCTO_ERROR_GL_FAILED;
    }
    const size_t size = rows * columns * TEXEL_BYTES;
    uint8_t *texels = octo_allocate(cache->heap, size, 1);
    if (!texels) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(texels, 0, size);
    if (bits) {
        memcpy(texels, bits, mask_bytes(mask));
    } else {
        mark_tiles(entry->mesh, mask, texels);
    }
    gl->GenTextures(1, &mask->texture);
    gl->BindTexture(GL_TEXTURE_2D, mask->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8UI, (GLsizei)columns, (GLsizei)rows, 0, GL_RGBA_INTEGER, GL_UNSIGNED_BYTE,
                   texels);
    entry->bytes += size;
    octo_free(cache->heap, texels, size, 1);
    return OCTO_OK;
}

static float *append(float *out, const float *values, size_t count)
{
    memcpy(out, values, count * sizeof *values);
    return out + count;
}

static float *append_wide_line(float *out, const octo_primitive *segment)
{
    for (size_t corner = 0; corner < 6; corner++) {
        out = append(append(out, segment->positions[0], 3), segment->positions[1], 3);
    }
    return out;
}

static float *append_triangle(float *out, const octo_mesh_info *info, const octo_primitive *triangle)
{
    for (size_t corner = 0; corner < 3; corner++) {
        out = append(out, triangle->positions[corner], 3);
        out = append(out, triangle->uvs[corner], info->has_uvs ? 2 : 0);
    }
    return out;
}

/* In chunks, so that a large mesh is never held twice in main memory. */
static void write_vertices(const octo_gl_functions *gl, const octo_gl_cache_entry *entry, const octo_mesh_info *info)
{
    float chunk[CHUNK_PRIMITIVES * MOST_FLOATS_A_PRIMITIVE];
    GLintptr written = 0;
    for (size_t first = 0; first < info->primitive_count; first += CHUNK_PRIMITIVES) {
        float *end = chunk;
        for (size_t i = first; i < info->primitive_count && i < first + CHUNK_PRIMITIVES; i++) {
            octo_primitive primitive = {0};
            (void)octo_mesh_get_primitive(entry->mesh, (uint32_t)i, &primitive);
            for (size_t corner = 0; corner < 3; corner++) {
                octo_to_float(
                    octo_sub(octo_to_double(primitive.positions[corner]), octo_to_double(entry->geometry.origin)),
                    primitive.positions[corner]);
            }
            end = entry->geometry.is_wide_lines ? append_wide_line(end, &primitive)
                                                : append_triangle(end, info, &primitive);
        }
        const GLsizeiptr size = (end - chunk) * (GLsizeiptr)sizeof(float);
        gl->BufferSubData(GL_ARRAY_BUFFER, written, size, chunk);
        written += size;
    }
}

static octo_status upload_mesh(const octo_gl_cache *cache, octo_gl_cache_entry *entry)
{
    const octo_gl_functions *gl = cache->gl;
    octo_gl_geometry *geometry = &entry->geometry;
    octo_mesh_info info = {0};
    (void)octo_mesh_get_info(entry->mesh, &info);
    octo_to_float(octo_box_clamp(&info.bounds, (octo_dvec3){0}), geometry->origin);
    geometry->is_wide_lines = info.corner_count < 3;
    geometry->extra_floats = info.has_uvs ? 2 : 0;
    if (geometry->is_wide_lines) {
        geometry->extra_floats = 3;
    }
    const uint64_t vertex_count = (uint64_t)info.primitive_count * (geometry->is_wide_lines ? 6 : 3);
    const uint64_t size = vertex_count * (uint64_t)(3 + geometry->extra_floats) * sizeof(float);
    gl->GenBuffers(1, &geometry->buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, geometry->buffer);
    if (vertex_count > INT_MAX || octo_gl_allocate_buffer(gl, GL_ARRAY_BUFFER, size, GL_STATIC_DRAW) != OCTO_OK) {
        return OCTO_ERROR_GL_FAILED;
    }
    write_vertices(gl, entry, &info);
    geometry->vertex_count = (GLsizei)vertex_count;
    entry->bytes = (size_t)size + info.memory;
    if (info.layers == 0) { /* Only layers of tiles have holes. */
        return OCTO_OK;
    }
    geometry->solid.shape[0] = (GLint)info.columns;
    geometry->solid.shape[1] = (GLint)info.rows;
    geometry->solid.shape[2] = geometry->solid.shape[3] = OCTO_WRAP_CLAMP;
    return upload_mask(cache, entry, NULL);
}

static octo_status upload_alpha_mask(const octo_gl_cache *cache, octo_gl_cache_entry *entry)
{
    octo_alpha_mask_info info = {0};
    (void)octo_alpha_mask_get_info(entry->mask, &info);
    entry->geometry.solid = (octo_gl_mask){
        .shape = {(GLint)info.width, (GLint)info.height, (GLint)info.wrap_u, (GLint)info.wrap_v},
    };
    entry->bytes = mask_bytes(&entry->geometry.solid);
    return upload_mask(cache, entry, info.bits);
}

static uint64_t key_of(const octo_gl_cache_entry *entry)
{
    return entry->mesh ? (uintptr_t)entry->mesh : (uintptr_t)entry->mask;
}

/* The last entry takes its place. */
static void drop(octo_gl_cache *cache, octo_gl_cache_entry *entry)
{
    const octo_gl_cache_entry dropped = *entry;
    *entry = cache->entries.items[--cache->entries.count];
    *octo_map_find(&cache->positions, key_of(entry)) = (uint32_t)(entry - cache->entries.items);
    octo_map_remove(&cache->positions, key_of(&dropped));
    cache->gl->DeleteBuffers(1, &dropped.geometry.buffer);
    cache->gl->DeleteTextures(1, &dropped.geometry.solid.texture);
    octo_mesh_release(dropped.mesh);
    octo_alpha_mask_release(dropped.mask);
    cache->bytes -= dropped.bytes;
    cache->pose_count -= dropped.is_pose;
}

static octo_status add(octo_gl_cache *cache, octo_mesh *mesh, octo_alpha_mask *mask)
{
    OCTO_TRY(octo_map_reserve(&cache->positions, cache->heap));
    octo_gl_cache_entry *entry = OCTO_ARRAY_PUSH(cache->heap, &cache->entries);
    if (!entry) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *entry = (octo_gl_cache_entry){.mesh = octo_mesh_retain(mesh), .mask = octo_alpha_mask_retain(mask)};
    octo_map_add(&cache->positions, key_of(entry), (uint32_t)cache->entries.count - 1);
    const octo_status status = mesh ? upload_mesh(cache, entry) : upload_alpha_mask(cache, entry);
    cache->bytes += entry->bytes;
    if (status != OCTO_OK) {
        drop(cache, entry);
    }
    return status;
}

/* One of `mesh` and `mask` is NULL. */
static octo_status fetch(octo_gl_cache *cache, octo_mesh *mesh, octo_alpha_mask *mask, bool is_pose,
                         octo_gl_geometry *geometry)
{
    const uint32_t *position = octo_map_find(&cache->positions, mesh ? (uintptr_t)mesh : (uintptr_t)mask);
    if (!position) {
        OCTO_TRY(add(cache, mesh, mask));
    }
    octo_gl_cache_entry *entry = &cache->entries.items[position ? *position : cache->entries.count - 1];
    entry->last_used = cache->clock;
    cache->pose_count += is_pose && !entry->is_pose;
    entry->is_pose |= is_pose;
    *geometry = entry->geometry;
    return OCTO_OK;
}

octo_status octo_gl_cache_mesh(octo_gl_cache *cache, octo_mesh *mesh, bool is_pose, octo_gl_geometry *geometry)
{
    return fetch(cache, mesh, NULL, is_pose, geometry);
}

octo_status octo_gl_cache_mask(octo_gl_cache *cache, octo_alpha_mask *source, octo_gl_mask *mask)
{
    octo_gl_geometry geometry = {0};
    const octo_status status = fetch(cache, NULL, source, false, &geometry);
    *mask = geometry.solid;
    return status;
}

static uint64_t oldest_use(const octo_gl_cache *cache)
{
    const octo_gl_cache_entry *entries = cache->entries.items;
    uint64_t oldest = cache->clock;
    for (size_t i = 0; i < cache->entries.count; i++) {
        oldest = entries[i].last_used < oldest ? entries[i].last_used : oldest;
    }
    return oldest;
}

static void drop_unused_after(octo_gl_cache *cache, uint64_t time)
{
    octo_gl_cache_entry *entries = cache->entries.items;
    for (size_t i = cache->entries.count; i > 0; i--) {
        if (entries[i - 1].last_used <= time) {
            drop(cache, &entries[i - 1]);
        }
    }
}

void octo_gl_trim_cache(octo_gl_cache *cache, size_t bytes)
{
    for (size_t i = cache->entries.count; i > 0 && cache->pose_count > 0; i--) {
        octo_gl_cache_entry *entry = &cache->entries.items[i - 1];
        if (entry->is_pose && entry->last_used < cache->clock) {
            drop(cache, entry);
        }
    }
    while (cache->bytes > bytes && oldest_use(cache) < cache->clock) {
        drop_unused_after(cache, oldest_use(cache));
    }
    cache->clock++;
}

void octo_gl_clear_cache(octo_gl_cache *cache)
{
    drop_unused_after(cache, cache->clock);
    OCTO_ARRAY_FREE(cache->heap, &cache->entries);
    octo_map_free(&cache->positions, cache->heap);
}
