/* glTF's materials and primitives. Each primitive becomes a mesh, with the UVs that its base colour is sampled at. */
#include "reader/gltf_file.h"

#include <algorithm>
#include <cmath>

using tinygltf::Value;

/* A material's base colour, from either of glTF's two models. */
struct base_color {
    double factor[4] = {1, 1, 1, 1};
    int texture = -1;
    int uv_set = 0;
    Value transform;
};

static base_color base_color_of(const tinygltf::Material &material)
{
    const auto &metallic = material.pbrMetallicRoughness;
    const Value &specular = gltf_extension(material.extensions, "KHR_materials_pbrSpecularGlossiness");
    base_color color;
    if (specular.IsObject()) {
        const Value &texture = gltf_member(specular, "diffuseTexture");
        for (int i = 0; i < 4; i++) {
            color.factor[i] = gltf_number(specular, "diffuseFactor", 1, i);
        }
        color.texture = gltf_index(texture, "index");
        color.uv_set = gltf_index(texture, "texCoord", 0);
        color.transform = gltf_member(gltf_member(texture, "extensions"), "KHR_texture_transform");
    } else {
        std::copy_n(metallic.baseColorFactor.begin(), std::min<size_t>(metallic.baseColorFactor.size(), 4),
                    color.factor);
        color.texture = metallic.baseColorTexture.index;
        color.uv_set = metallic.baseColorTexture.texCoord;
        color.transform = gltf_extension(metallic.baseColorTexture.extensions, "KHR_texture_transform");
    }
    color.uv_set = gltf_index(color.transform, "texCoord", color.uv_set);
    return color;
}

static float to_srgb(double linear)
{
    return float(std::pow(std::fmax(linear, 0), 1 / 2.2));
}

static octo_wrap wrap_of(int mode)
{
    if (mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT) {
        return OCTO_WRAP_MIRROR;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? OCTO_WRAP_CLAMP : OCTO_WRAP_REPEAT;
}

/* `images` maps the file's images to the asset's. */
static asset_texture read_texture(gltf_file &file, int index, std::map<int, size_t> &images, asset *made)
{
    asset_texture result = {ASSET_NONE, OCTO_WRAP_REPEAT, OCTO_WRAP_REPEAT, 0};
    if (index < 0) {
        return result;
    }
    const auto &texture = gltf_item(file.model.textures, index, "texture");
    if (texture.sampler >= 0) {
        const auto &sampler = gltf_item(file.model.samplers, texture.sampler, "sampler");
        result.wrap_u = wrap_of(sampler.wrapS);
        result.wrap_v = wrap_of(sampler.wrapT);
    }
    if (texture.source < 0) {
        reader_warn("texture %d has no PNG or JPEG image, so it is neither drawn nor cuts holes", index);
        return result;
    }
    if (images.count(texture.source) == 0) {
        images[texture.source] = image_add(made, gltf_read_image(file, texture.source));
    }
    result.image = images[texture.source];
    return result;
}

static void set_alpha(const tinygltf::Material &source, double factor, asset_material &material)
{
    const double faintest_seen = 0.5 / 255;
    material.is_blended = source.alphaMode == "BLEND";
    material.color[3] = material.is_blended ? float(factor) : 1.0f;
    const double cutoff = material.is_blended ? faintest_seen : source.alphaCutoff;
    if (!material.is_blended && source.alphaMode != "MASK" && source.alphaMode != "OPAQUE") {
        reader_warn("the alpha mode \"%.50s\" is unknown, and is taken as OPAQUE", source.alphaMode.c_str());
    } else if (source.alphaMode != "OPAQUE" && cutoff > 0) {
        material.texture.cutoff = cutoff <= factor ? float(cutoff / factor) : INFINITY;
    }
}

static void read_materials(gltf_file &file, asset *made)
{
    std::map<int, size_t> images;
    for (const auto &source : file.model.materials) {
        reader_progress("Reading textures", float(made->materials.count) / float(file.model.materials.size()));
        const base_color color = base_color_of(source);
        asset_material &material = *list_extend(made->materials, 1);
        material.texture = read_texture(file, color.texture, images, made);
        material.is_one_sided = !source.doubleSided;
        std::transform(color.factor, color.factor + 3, material.color, to_srgb);
        set_alpha(source, color.factor[3], material);
    }
}

using attributes = std::map<std::string, int>;

/* It is empty if there is no such attribute. */
static float_list read_attribute(gltf_file &file, const attributes &all, const std::string &name, size_t width,
                                 const asset_mesh &mesh)
{
    const auto found = all.find(name);
    if (found == all.end()) {
        return {};
    }
    const float_list values = gltf_read_floats(file, found->second, width);
    if (values.count != mesh.positions.count / 3 * width) {
        die("mesh \"%s\" has %zu positions, but %zu of %s", mesh.name.items, mesh.positions.count / 3,
            values.count / width, name.c_str());
    }
    return values;
}

static void read_uvs(gltf_file &file, const attributes &all, const base_color &color, asset_mesh &mesh)
{
    mesh.uvs = read_attribute(file, all, "TEXCOORD_" + std::to_string(color.uv_set), 2, mesh);
    if (mesh.uvs.count == 0 && color.texture >= 0) {
        reader_warn("mesh \"%s\" lacks TEXCOORD_%d, so its texture is left out", mesh.name.items, color.uv_set);
    }
    const double angle = gltf_number(color.transform, "rotation", 0);
    const double scale[2] = {gltf_number(color.transform, "scale", 1, 0), gltf_number(color.transform, "scale", 1, 1)};
    const double offset[2] = {gltf_number(color.transform, "offset", 0, 0),
                              gltf_number(color.transform, "offset", 0, 1)};
    const double cosine = std::cos(angle);
    const double sine = std::sin(angle);
    for (size_t i = 0; i < mesh.uvs.count; i += 2) {
        const double u = scale[0] * mesh.uvs.items[i];
        const double v = scale[1] * mesh.uvs.items[i + 1];
        mesh.uvs.items[i] = float(offset[0] + cosine * u + sine * v);
        mesh.uvs.items[i + 1] = float(offset[1] - sine * u + cosine * v);
    }
}

static void read_colors(gltf_file &file, const attributes &all, bool uses_alpha, asset_mesh &mesh)
{
    if (all.count("COLOR_0") == 0) {
        return;
    }
    const size_t width =
        gltf_item(file.model.accessors, all.at("COLOR_0"), "accessor").type == TINYGLTF_TYPE_VEC4 ? 4 : 3;
    const float_list colors = read_attribute(file, all, "COLOR_0", width, mesh);
    for (size_t i = 0; i < colors.count; i += width) {
        float *rgba = list_extend(mesh.colors, 4);
        std::transform(colors.items + i, colors.items + i + 3, rgba, to_srgb);
        rgba[3] = width == 4 && uses_alpha ? colors.items[i + 3] : 1.0f;
    }
    free(colors.items);
}

static void read_weights(gltf_file &file, const attributes &all, asset_mesh &mesh)
{
    uint32_t sets = 0;
    while (all.count("JOINTS_" + std::to_string(sets)) > 0 && all.count("WEIGHTS_" + std::to_string(sets)) > 0) {
        sets++;
    }
    mesh.influence_count = 4 * sets;
    list_extend(mesh.joints, mesh.positions.count / 3 * mesh.influence_count);
    list_extend(mesh.weights, mesh.joints.count);
    for (size_t set = 0; set < sets; set++) {
        const float_list joints = read_attribute(file, all, "JOINTS_" + std::to_string(set), 4, mesh);
        const float_list weights = read_attribute(file, all, "WEIGHTS_" + std::to_string(set), 4, mesh);
        for (size_t i = 0; i < joints.count; i++) {
            const size_t place = i / 4 * mesh.influence_count + 4 * set + i % 4;
            mesh.joints.items[place] = uint16_t(std::fmin(std::fmax(joints.items[i], 0), UINT16_MAX));
            mesh.weights.items[place] = weights.items[i];
        }
        free(joints.items);
        free(weights.items);
    }
}

static void read_morphs(gltf_file &file, const std::vector<attributes> &targets, bool has_cutoff, asset_mesh &mesh)
{
    mesh.morph_count = uint32_t(targets.size());
    for (const attributes &target : targets) {
        const float_list offsets = read_attribute(file, target, "POSITION", 3, mesh);
        std::copy_n(offsets.items, offsets.count, list_extend(mesh.morph_offsets, mesh.positions.count));
        free(offsets.items);
        if (has_cutoff && target.count("TEXCOORD_0") + target.count("TEXCOORD_1") + target.count("COLOR_0") > 0) {
            reader_warn("morphs of UVs and colours are not supported, so the holes in mesh \"%s\" stay still",
                        mesh.name.items);
        }
    }
}

static void read_topology(gltf_file &file, const tinygltf::Primitive &source, asset_mesh &mesh)
{
    if (source.mode < 0 || source.mode > TOPOLOGY_TRIANGLE_FAN) {
        die("mesh \"%s\" has mode %d, which glTF does not", mesh.name.items, source.mode);
    }
    index_list indices = {nullptr, mesh.positions.count / 3, 0};
    if (source.attributes.count(GLTF_INDICES) > 0) {
        indices = gltf_read_indices(file, source.attributes.at(GLTF_INDICES), 1);
    }
    mesh_add_primitives(&mesh, topology(source.mode), indices.items, indices.count);
    free(indices.items);
}

static void read_primitive(gltf_file &file, const std::string &name, tinygltf::Primitive &source, asset *made)
{
    const int index = source.material >= 0 ? source.material : int(file.model.materials.size()) - 1;
    const base_color color = base_color_of(gltf_item(file.model.materials, index, "material"));
    const bool has_cutoff = made->materials.items[index].texture.cutoff > 0;
    asset_mesh mesh{};
    mesh.name = name_copy(name.c_str());
    mesh.material = size_t(index);
    if (source.attributes.count("POSITION") > 0) {
        gltf_decompress(file, source);
        mesh.positions = gltf_read_floats(file, source.attributes.at("POSITION"), 3);
        mesh.normals = read_attribute(file, source.attributes, "NORMAL", 3, mesh);
        read_uvs(file, source.attributes, color, mesh);
        read_colors(file, source.attributes, has_cutoff, mesh);
        read_weights(file, source.attributes, mesh);
        read_morphs(file, source.targets, has_cutoff, mesh);
        read_topology(file, source, mesh);
        file.decoded_accessors.clear();
    } else {
        reader_warn("a primitive of mesh \"%s\" is left out: it has no positions", mesh.name.items);
    }
    mesh_add(made, &mesh);
}

std::vector<size_t> gltf_read_meshes(gltf_file &file, asset *made)
{
    file.model.materials.emplace_back(); /* The default, for primitives that name none. */
    read_materials(file, made);
    std::vector<size_t> starts;
    for (auto &mesh : file.model.meshes) {
        reader_progress("Reading meshes", float(starts.size()) / float(file.model.meshes.size()));
        starts.push_back(made->meshes.count);
        for (auto &primitive : mesh.primitives) {
            read_primitive(file, mesh.name, primitive, made);
        }
    }
    return starts;
}
