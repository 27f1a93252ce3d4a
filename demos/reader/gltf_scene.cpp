/* glTF's nodes, with their instances, skins and animations. */
#include "reader/gltf_file.h"

#include <algorithm>
#include <utility>

using tinygltf::Value;

/* What has become of one of the file's nodes. */
struct placement {
    size_t node = ASSET_NONE;
    size_t first_part = 0, part_count = 0;
    bool has_parent = false, is_shown = false;
};

static void copy_numbers(const std::vector<double> &from, size_t count, double *to, const char *name)
{
    if (!from.empty() && from.size() != count) {
        die("a node's %s has %zu numbers, not %zu", name, from.size(), count);
    }
    std::copy(from.begin(), from.end(), to);
}

static size_t add_node(const tinygltf::Node &source, size_t parent, asset *made)
{
    const size_t index = node_add(made, source.name.c_str(), parent);
    asset_node &node = made->nodes.items[index];
    copy_numbers(source.translation, 3, node.rest.translation, "translation");
    copy_numbers(source.rotation, 4, node.rest.rotation, "rotation");
    copy_numbers(source.scale, 3, node.rest.scale, "scale");
    node.matrix = affine_from_parts(&node.rest);
    copy_numbers(source.matrix, 16, node.matrix.at, "matrix");
    return index;
}

/* A file without scenes shows all its nodes, and one without nodes all its meshes. */
static void mark_shown_roots(tinygltf::Model &model, std::vector<placement> &placed)
{
    if (model.scenes.size() > 1) {
        reader_omit("it has %zu scenes, and only the default one is shown", model.scenes.size());
    }
    for (size_t i = 0; placed.empty() && i < model.meshes.size(); i++) {
        model.nodes.emplace_back().mesh = int(i);
    }
    placed.resize(model.nodes.size());
    if (model.scenes.empty()) {
        for (placement &each : placed) {
            each.is_shown = true;
        }
        return;
    }
    for (const int root : gltf_item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes) {
        gltf_item(placed, root, "node").is_shown = true;
    }
}

/* Nodes outside the scene are added too, since they may be joints. */
static std::vector<placement> read_nodes(tinygltf::Model &model, asset *made)
{
    std::vector<placement> placed(model.nodes.size());
    mark_shown_roots(model, placed);
    for (const auto &node : model.nodes) {
        for (const int child : node.children) {
            if (std::exchange(gltf_item(placed, child, "node").has_parent, true)) {
                die("node %d has two parents", child);
            }
        }
    }
    const size_t root = node_add(made, "", ASSET_NONE);
    std::vector<size_t> queue;
    for (size_t i = 0; i < placed.size(); i++) {
        if (!placed[i].has_parent) {
            placed[i].node = add_node(model.nodes[i], root, made);
            queue.push_back(i);
        }
    }
    for (size_t i = 0; i < queue.size(); i++) {
        const placement parent = placed[queue[i]];
        for (const int child : model.nodes[queue[i]].children) {
            placed[size_t(child)].node = add_node(model.nodes[size_t(child)], parent.node, made);
            placed[size_t(child)].is_shown |= parent.is_shown;
            queue.push_back(size_t(child));
        }
    }
    if (queue.size() < placed.size()) {
        die("a node is its own ancestor");
    }
    return placed;
}

static void read_skin(gltf_file &file, const tinygltf::Skin &source, const std::vector<placement> &placed, asset *made)
{
    float_list matrices{};
    if (source.inverseBindMatrices >= 0) {
        matrices = gltf_read_floats(file, source.inverseBindMatrices, 16);
        if (matrices.count < 16 * source.joints.size()) {
            die("a skin has %zu joints, but %zu inverse bind matrices", source.joints.size(), matrices.count / 16);
        }
    }
    asset_joint *joints = list_extend(*list_extend(made->skins, 1), source.joints.size());
    for (size_t i = 0; i < source.joints.size(); i++) {
        joints[i] = {gltf_item(placed, source.joints[i], "node").node, affine_identity()};
        if (matrices.count > 0) {
            std::copy_n(matrices.items + 16 * i, 16, joints[i].inverse_bind.at);
        }
    }
    free(matrices.items);
}

/* Sets one property of each instance. The first call makes their nodes, from `first` on. */
template <size_t width>
static void read_instances(gltf_file &file, int accessor, double (transform_parts::*property)[width], size_t parent,
                           size_t first, asset *made)
{
    if (accessor < 0) {
        return;
    }
    const float_list values = gltf_read_floats(file, accessor, width);
    if (made->nodes.count > first && made->nodes.count - first != values.count / width) {
        die("the attributes of EXT_mesh_gpu_instancing differ in length");
    }
    for (size_t i = 0; i < values.count / width; i++) {
        if (first + i == made->nodes.count) {
            node_add(made, made->nodes.items[parent].name.items, parent);
        }
        asset_node &node = made->nodes.items[first + i];
        std::copy_n(values.items + i * width, width, node.rest.*property);
        node.matrix = affine_from_parts(&node.rest);
    }
    free(values.items);
}

/* The range of nodes that carry a node's mesh: its instances, or else itself. */
static std::pair<size_t, size_t> carriers_of(gltf_file &file, const tinygltf::Node &source, size_t node, asset *made)
{
    const Value &attributes = gltf_member(gltf_extension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    const size_t first = made->nodes.count;
    read_instances(file, gltf_index(attributes, "TRANSLATION"), &transform_parts::translation, node, first, made);
    read_instances(file, gltf_index(attributes, "ROTATION"), &transform_parts::rotation, node, first, made);
    read_instances(file, gltf_index(attributes, "SCALE"), &transform_parts::scale, node, first, made);
    return made->nodes.count > first ? std::pair(first, made->nodes.count) : std::pair(node, node + 1);
}

static void read_parts(gltf_file &file, const tinygltf::Node &source, const std::vector<size_t> &mesh_starts,
                       placement &placed, asset *made)
{
    const auto &mesh = gltf_item(file.model.meshes, source.mesh, "mesh");
    size_t skin = ASSET_NONE;
    if (source.skin >= 0) {
        skin = size_t(&gltf_item(file.model.skins, source.skin, "skin") - file.model.skins.data());
    }
    placed.first_part = made->parts.count;
    for (auto [node, end] = carriers_of(file, source, placed.node, made); node < end; node++) {
        for (size_t i = 0; i < mesh.primitives.size(); i++) {
            part_add(made, node, mesh_starts[size_t(source.mesh)] + i, skin);
        }
    }
    placed.part_count = made->parts.count - placed.first_part;
    const auto &weights = source.weights.empty() ? mesh.weights : source.weights;
    for (size_t i = placed.first_part; i < made->parts.count; i++) {
        const float_list &own = made->parts.items[i].morph_weights;
        std::copy_n(weights.begin(), std::min(weights.size(), own.count), own.items);
    }
}

static void read_channel(gltf_file &file, const tinygltf::AnimationSampler &sampler, const std::string &path,
                         const placement &target, asset *made)
{
    static const std::array<const char *, 4> paths = {"translation", "rotation", "scale", "weights"};
    static const std::array<const char *, 3> interpolations = {"LINEAR", "STEP", "CUBICSPLINE"};
    const auto *property = std::find(paths.begin(), paths.end(), path);
    const auto *interpolation = std::find(interpolations.begin(), interpolations.end(), sampler.interpolation);
    if (property == paths.end() || interpolation == interpolations.end()) {
        reader_warn("%.50s animation of \"%.50s\" is not supported", sampler.interpolation.c_str(), path.c_str());
        return;
    }
    asset_channel channel{};
    channel.property = asset_property(property - paths.begin());
    channel.interpolation = asset_interpolation(interpolation - interpolations.begin());
    channel.times = gltf_read_floats(file, sampler.input, 1);
    channel.values = gltf_read_floats(file, sampler.output, 0);
    if (channel.property != ASSET_MORPH_WEIGHTS) {
        channel.target = target.node;
        channel.width = channel.property == ASSET_ROTATION ? 4 : 3;
        channel_add(made, &channel);
        return;
    }
    for (channel.target = target.first_part; channel.target < target.first_part + target.part_count; channel.target++) {
        channel.width = made->parts.items[channel.target].morph_weights.count;
        channel_add(made, &channel);
    }
}

static void read_file(const gltf_source *source, asset *made)
{
    gltf_file file{source, {}, {}, {}};
    gltf_parse(file);
    const std::vector<size_t> mesh_starts = gltf_read_meshes(file, made);
    std::vector<placement> placed = read_nodes(file.model, made);
    for (const auto &skin : file.model.skins) {
        read_skin(file, skin, placed, made);
    }
    for (size_t i = 0; i < placed.size(); i++) {
        if (placed[i].is_shown && file.model.nodes[i].mesh >= 0) {
            read_parts(file, file.model.nodes[i], mesh_starts, placed[i], made);
        }
    }
    for (const auto &animation : file.model.animations) {
        list_extend(made->animations, 1)->name = name_copy(animation.name.c_str());
        for (const auto &channel : animation.channels) {
            read_channel(file, gltf_item(animation.samplers, channel.sampler, "sampler"), channel.target_path,
                         gltf_item(placed, channel.target_node, "node"), made);
        }
    }
}

void gltf_read(const gltf_source *source, asset *made)
{
    try {
        read_file(source, made);
    } catch (const std::bad_alloc &) {
        die("out of memory");
    } catch (const std::exception &error) {
        die("it is not valid glTF: %s", error.what());
    }
}
