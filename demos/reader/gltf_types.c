/* TinyGLTF passes over an optional property of the wrong type without a word. This names those that picks depend on. */
#include "reader/gltf.h"

#include <jansson.h>
#include <string.h>

static bool is_index(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

static bool is_number(const json_t *value)
{
    return json_is_number(value);
}

static bool is_boolean(const json_t *value)
{
    return json_is_boolean(value);
}

static bool is_string(const json_t *value)
{
    return json_is_string(value);
}

static bool is_object(const json_t *value)
{
    return json_is_object(value);
}

typedef struct property_type {
    const char *name;
    bool (*fits)(const json_t *value); /* For an array, each item. */
    bool is_array;
    const char *properties; /* Each after its owner's name, and between spaces. */
} property_type;

static const property_type types[] = {
    {"a whole number from 0", is_index, false,
     " .scene nodes.mesh nodes.skin primitives.material primitives.mode accessors.bufferView accessors.byteOffset"
     " bufferViews.byteOffset bufferViews.byteStride textures.sampler samplers.wrapS samplers.wrapT"
     " skins.inverseBindMatrices baseColorTexture.texCoord KHR_texture_transform.texCoord "},
    {"an array of whole numbers", is_index, true, " scenes.nodes nodes.children "},
    {"a number", is_number, false, " materials.alphaCutoff KHR_texture_transform.rotation "},
    {"an array of numbers", is_number, true,
     " nodes.matrix nodes.translation nodes.rotation nodes.scale nodes.weights meshes.weights"
     " pbrMetallicRoughness.baseColorFactor KHR_texture_transform.offset KHR_texture_transform.scale "},
    {"true or false", is_boolean, false, " accessors.normalized materials.doubleSided "},
    {"a string", is_string, false, " materials.alphaMode samplers.interpolation "},
    {"an object", is_object, false,
     " materials.pbrMetallicRoughness pbrMetallicRoughness.baseColorTexture extensions.KHR_texture_transform"
     " extensions.EXT_mesh_gpu_instancing "},
    {"an array of objects", is_object, true,
     " .scenes .nodes .skins .animations meshes.primitives primitives.targets "},
};

static bool has_type(const json_t *value, const property_type *type)
{
    bool fits = type->is_array ? json_is_array(value) : type->fits(value);
    for (size_t i = 0; fits && i < json_array_size(value); i++) {
        fits = type->fits(json_array_get(value, i));
    }
    return fits;
}

/* The type that a property should have and does not, or NULL. */
static const property_type *missed_type(const char *owner, const char *key, const json_t *value)
{
    char property[128];
    (void)snprintf(property, sizeof property, " %.60s.%.60s ", owner, key);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strstr(types[i].properties, property)) {
            return has_type(value, &types[i]) ? NULL : &types[i];
        }
    }
    return NULL;
}

/* `path` is a JSON pointer. The parser has limited the depth. */
static void check(json_t *value, const char *owner, const char *path) /* NOLINT(misc-no-recursion) */
{
    char inner[160];
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (json_is_object(json_array_get(value, i))) {
            (void)snprintf(inner, sizeof inner, "%.120s/%zu", path, i);
            check(json_array_get(value, i), owner, inner);
        }
    }
    for (void *member = json_object_iter(value); member;) {
        const char *key = json_object_iter_key(member);
        json_t *content = json_object_iter_value(member);
        member = json_object_iter_next(value, member);
        (void)snprintf(inner, sizeof inner, "%.120s/%.30s", path, key);
        const property_type *missed = missed_type(owner, key, content);
        if (missed) {
            reader_omit("%s is not %s, and is ignored", inner, missed->name);
            (void)json_object_del(value, key);
        } else if (strcmp(key, "extras") != 0) {
            check(content, key, inner);
        }
    }
}

void gltf_check_types(json_t *root)
{
    check(root, "", "");
}
