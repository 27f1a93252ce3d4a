/*
 * TinyGLTF 2.7 refuses or misreads some valid files: those with compression, sparse indices, a buffer's file that is
 * longer than it says, a skin without bind matrices, or an integer written as 1.0. This rewrites their JSON for it.
 */
#include "reader/gltf.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

/* The first chunk of a type. It has no bytes if there is none. */
static contents find_chunk(const contents *file, const char type[4])
{
    for (size_t start = GLB_HEADER_SIZE; start + CHUNK_HEADER_SIZE <= file->size;) {
        const contents chunk = {file->bytes + start + CHUNK_HEADER_SIZE, little_endian(file->bytes + start, 4)};
        if (chunk.size > file->size - start - CHUNK_HEADER_SIZE) {
            die("a chunk of %zu bytes runs past its end; the file may be cut short", chunk.size);
        }
        if (memcmp(file->bytes + start + 4, type, 4) == 0) {
            return chunk;
        }
        start += CHUNK_HEADER_SIZE + chunk.size;
    }
    return (contents){0};
}

static json_t *parse(contents text)
{
    if (!text.bytes) {
        die("it has no JSON chunk; the file may be cut short");
    }
    while (text.size > 0 && text.bytes[text.size - 1] == '\0') { /* Some exporters pad with zeros. */
        text.size--;
    }
    json_error_t error;
    json_t *root = json_loadb(text.bytes, text.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    if (!root) {
        die("its JSON is broken at line %d, column %d: %s", error.line, error.column, error.text);
    }
    return root;
}

/* Returns a new reference. The parser has limited the depth. */
static json_t *with_integers(json_t *value) /* NOLINT(misc-no-recursion) */
{
    const double number = json_real_value(value);
    if (json_is_real(value) && number == trunc(number) && fabs(number) <= UINT32_MAX) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        (void)json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    }
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        (void)json_object_iter_set_new(value, member, with_integers(json_object_iter_value(member)));
    }
    return json_incref(value);
}

static void check_extensions(const json_t *names, bool are_required)
{
    static const char *const supported[] = {
        "KHR_texture_transform",   "KHR_mesh_quantization",      "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_materials_pbrSpecularGlossiness",
    };
    /* Without these, the geometry is still right. */
    static const char *const cosmetic[] = {"KHR_materials_", "KHR_lights_",   "KHR_texture_",
                                           "EXT_texture_",   "KHR_technique", "KHR_xmp"};
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || contains_any(name, supported, COUNT_OF(supported))) {
            continue;
        }
        if (are_required && !contains_any(name, cosmetic, COUNT_OF(cosmetic))) {
            die("it needs the extension %.200s, which is not supported", name);
        }
        reader_warn("the extension %.200s is not supported, and is ignored", name);
    }
}

#define ONE_BYTE "AA==" /* TinyGLTF takes no empty data. */

static void set_data(json_t *owner, const char *base64, size_t size)
{
    (void)json_object_set_new(owner, "uri", json_pack("s+", "data:application/octet-stream;base64,", base64));
    (void)json_object_set_new(owner, "byteLength", json_integer((json_int_t)size));
}

static bool is_meshopt_fallback(const json_t *buffer)
{
    const json_t *extension = json_object_get(json_object_get(buffer, "extensions"), "EXT_meshopt_compression");
    return json_is_true(json_object_get(extension, "fallback"));
}

/* TinyGLTF knows only some media types, and wants the length exact. False if there is no data URI. */
static bool mend_data_uri(json_t *owner)
{
    const char *uri = json_string_value(json_object_get(owner, "uri"));
    if (!uri || strncmp(uri, "data:", 5) != 0) {
        return false;
    }
    const char *comma = strchr(uri, ',');
    if (!comma || comma - uri < 12 || strncmp(comma - 7, ";base64", 7) != 0) {
        die("data URIs that are not in base 64 are not supported");
    }
    const size_t size = strspn(comma + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") * 3 / 4;
    set_data(owner, size > 0 ? comma + 1 : ONE_BYTE, size > 0 ? size : 1);
    return true;
}

/* `chunk` is the GLB's, if this buffer may use it. A buffer with no data of its own is left empty. */
static contents load_buffer(const char *path, json_t *buffer, contents chunk)
{
    static char nothing[1];
    if (mend_data_uri(buffer)) {
        return (contents){0};
    }
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    contents data = {nothing, 0};
    if (uri && !is_meshopt_fallback(buffer)) {
        FILE *file = open_beside(path, uri);
        if (!file) {
            die("its buffer \"%.200s\" is missing", uri);
        }
        data = contents_read(file);
    } else if (chunk.bytes) {
        data = chunk;
    }
    set_data(buffer, ONE_BYTE, 1);
    return data;
}

static void rewrite(json_t *root)
{
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        for (size_t i = 0; i < json_array_size(primitives); i++) {
            json_t *primitive = json_array_get(primitives, i);
            (void)json_object_set(json_object_get(primitive, "attributes"), GLTF_INDICES,
                                  json_object_get(primitive, "indices"));
            (void)json_object_del(primitive, "indices");
        }
    }
    const json_t *skins = json_object_get(root, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++) {
        (void)json_object_update_missing_new(json_array_get(skins, i), json_pack("{si}", "inverseBindMatrices", -1));
    }
    const json_t *images = json_object_get(root, "images");
    for (size_t i = 0; i < json_array_size(images); i++) {
        (void)mend_data_uri(json_array_get(images, i));
    }
    /* Nothing uses the cameras and lights, so a fault in them need not matter. */
    (void)json_object_del(root, "cameras");
    (void)json_object_del(root, "extensions");
}

/* Assimp reads version 1. */
static bool is_version_2(const json_t *root)
{
    const json_t *version = json_object_get(json_object_get(root, "asset"), "version");
    const double number =
        json_is_string(version) ? strtod(json_string_value(version), NULL) : json_number_value(version);
    if (number >= 3) {
        die("glTF %g is not supported", number);
    }
    const char *least = json_string_value(json_object_get(json_object_get(root, "asset"), "minVersion"));
    if (least && strtod(least, NULL) > 2) {
        die("it needs glTF %.20s, which is not supported", least);
    }
    if (!version && !json_is_object(json_object_get(root, "meshes"))) {
        die("its JSON has no asset.version, so it is not glTF");
    }
    return number >= 2;
}

bool gltf_prepare(const char *path, const contents *text, gltf_source *source)
{
    const bool is_binary = contents_starts_with(text, "glTF") && text->size >= GLB_HEADER_SIZE;
    if (is_binary && little_endian(text->bytes + 4, 4) == 1) {
        die("binary glTF 1.0 is not supported");
    }
    const bool is_named_so = has_extension(path, "gltf") || has_extension(path, "glb");
    if (!is_binary && !is_named_so && !(text->bytes[0] == '{' && strstr(text->bytes, "\"asset\""))) {
        return false;
    }
    reader_progress("Parsing", 0.0f);
    json_t *root = parse(is_binary ? find_chunk(text, "JSON") : *text);
    if (!is_version_2(root)) {
        return false;
    }
    check_extensions(json_object_get(root, "extensionsRequired"), true);
    check_extensions(json_object_get(root, "extensionsUsed"), false);
    json_decref(with_integers(root));
    gltf_check_types(root);
    *source = (gltf_source){.path = path};
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        const contents chunk = is_binary && i == 0 ? find_chunk(text, "BIN") : (contents){0};
        const contents data = load_buffer(path, json_array_get(buffers, i), chunk);
        list_add(&source->buffers, data);
    }
    rewrite(root);
    source->json.bytes = json_dumps(root, JSON_COMPACT);
    if (!source->json.bytes) {
        die("out of memory");
    }
    source->json.size = strlen(source->json.bytes);
    json_decref(root);
    return true;
}
