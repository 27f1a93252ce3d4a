/* TinyGLTF gives a file's structure, and leaves its binary data to us: views, accessors, compression and images. */
#include "reader/gltf_file.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

using tinygltf::Value;

const Value &gltf_member(const Value &object, const char *name)
{
    static const Value absent;
    return object.Has(name) ? object.Get(name) : absent;
}

const Value &gltf_extension(const tinygltf::ExtensionMap &extensions, const char *name)
{
    static const Value absent;
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent : found->second;
}

double gltf_number(const Value &object, const char *name, double fallback, int element)
{
    const Value &member = gltf_member(object, name);
    const Value &number = element >= 0 && member.IsArray() ? member.Get(element) : member;
    return number.IsNumber() ? number.GetNumberAsDouble() : fallback;
}

int gltf_index(const Value &object, const char *name, int fallback)
{
    const Value &member = gltf_member(object, name);
    return member.IsInt() ? member.GetNumberAsInt() : fallback;
}

/* Images are decoded only if a material shows them. Those that come here without a view were data URIs. */
static bool keep_image(tinygltf::Image *image, int /*index*/, std::string * /*error*/, std::string * /*warning*/,
                       int /*width*/, int /*height*/, const unsigned char *bytes, int size, void * /*user*/)
{
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

void gltf_parse(gltf_file &file)
{
    tinygltf::TinyGLTF parser;
    parser.SetImageLoader(keep_image, nullptr);
    tinygltf::FsCallbacks no_files{};
    no_files.FileExists = [](const std::string & /*path*/, void * /*user*/) { return false; };
    no_files.ExpandFilePath = [](const std::string &path, void * /*user*/) { return path; };
    no_files.ReadWholeFile = tinygltf::ReadWholeFile;
    parser.SetFsCallbacks(no_files);
    std::string error;
    std::string missing_files;
    const contents &json = file.source->json;
    if (!parser.LoadASCIIFromString(&file.model, &error, &missing_files, json.bytes, unsigned(json.size), "")) {
        die("it is not valid glTF: %.300s", error.c_str());
    }
    if (!error.empty()) {
        reader_warn("some of it is left out: %.300s", error.c_str());
    }
}

struct span {
    unsigned char *bytes;
    size_t size;
};

static span slice(span whole, size_t offset, size_t size)
{
    if (offset > whole.size || size > whole.size - offset) {
        die("it needs %zu bytes at offset %zu of data that has %zu; a file may be cut short", size, offset, whole.size);
    }
    return {whole.bytes + offset, size};
}

static span buffer_of(gltf_file &file, int index)
{
    auto &embedded = gltf_item(file.model.buffers, index, "buffer").data;
    const contents &loaded = file.source->buffers.items[index];
    return loaded.bytes != nullptr ? span{reinterpret_cast<unsigned char *>(loaded.bytes), loaded.size}
                                   : span{embedded.data(), embedded.size()};
}

static std::vector<unsigned char> decode_meshopt(gltf_file &file, const Value &coding)
{
    const auto count = unsigned(gltf_index(coding, "count", 0));
    const auto stride = unsigned(gltf_index(coding, "byteStride", 0));
    const span packed =
        slice(buffer_of(file, gltf_index(coding, "buffer")), unsigned(gltf_index(coding, "byteOffset", 0)),
              unsigned(gltf_index(coding, "byteLength", 0)));
    const std::string &mode = gltf_member(coding, "mode").Get<std::string>();
    const std::string &filter = gltf_member(coding, "filter").Get<std::string>();
    std::vector<unsigned char> bytes(size_t(count) * stride);
    int error = -1;
    if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0 && stride <= 256) {
        error = meshopt_decodeVertexBuffer(bytes.data(), count, stride, packed.bytes, packed.size);
    } else if (mode == "TRIANGLES" && (stride == 2 || stride == 4) && count % 3 == 0) {
        error = meshopt_decodeIndexBuffer(bytes.data(), count, stride, packed.bytes, packed.size);
    } else if (mode == "INDICES" && (stride == 2 || stride == 4)) {
        error = meshopt_decodeIndexSequence(bytes.data(), count, stride, packed.bytes, packed.size);
    }
    if (error == 0 && filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (error == 0 && filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (error == 0 && filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (error != 0 || !(filter.empty() || filter == "NONE")) {
        die("its EXT_meshopt_compression data is damaged");
    }
    return bytes;
}

static span view_of(gltf_file &file, int index)
{
    const auto &view = gltf_item(file.model.bufferViews, index, "buffer view");
    const Value &coding = gltf_extension(view.extensions, "EXT_meshopt_compression");
    if (!coding.IsObject()) {
        return slice(buffer_of(file, view.buffer), view.byteOffset, view.byteLength);
    }
    auto &decoded = file.decoded_views[index];
    if (decoded.empty()) {
        decoded = decode_meshopt(file, coding);
    }
    return {decoded.data(), decoded.size()};
}

static std::vector<double> values_of(draco::PointAttribute &attribute, uint32_t point_count,
                                     const tinygltf::Accessor &layout)
{
    const int width = tinygltf::GetNumComponentsInType(uint32_t(layout.type));
    std::vector<double> values(size_t(point_count) * size_t(width));
    attribute.set_normalized(layout.normalized);
    for (uint32_t i = 0; i < point_count; i++) {
        attribute.ConvertValue(attribute.mapped_index(draco::PointIndex(i)), int8_t(width),
                               &values[size_t(i) * size_t(width)]);
    }
    return values;
}

void gltf_decompress(gltf_file &file, tinygltf::Primitive &primitive)
{
    const Value &coding = gltf_extension(primitive.extensions, "KHR_draco_mesh_compression");
    if (!coding.IsObject()) {
        return;
    }
    const span packed = view_of(file, gltf_index(coding, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(packed.bytes), packed.size);
    draco::Mesh mesh;
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh);
    if (!status.ok()) {
        die("its KHR_draco_mesh_compression data is damaged: %s", status.error_msg());
    }
    for (const auto &named : primitive.attributes) {
        const int unique_id = gltf_index(gltf_member(coding, "attributes"), named.first.c_str());
        const int place = unique_id < 0 ? -1 : mesh.GetAttributeIdByUniqueId(uint32_t(unique_id));
        if (place >= 0) {
            file.decoded_accessors[named.second] = values_of(*mesh.attribute(place), mesh.num_points(),
                                                             gltf_item(file.model.accessors, named.second, "accessor"));
        }
    }
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.attributes[GLTF_INDICES] = int(file.model.accessors.size());
    file.model.accessors.emplace_back().type = TINYGLTF_TYPE_SCALAR;
    auto &indices = file.decoded_accessors[primitive.attributes[GLTF_INDICES]];
    for (uint32_t i = 0; i < 3 * mesh.num_faces(); i++) {
        indices.push_back(mesh.face(draco::FaceIndex(i / 3))[i % 3].value());
    }
}

template <class Stored> static double load(const unsigned char *bytes, bool is_normalized)
{
    Stored value;
    memcpy(&value, bytes, sizeof value);
    return is_normalized ? std::max(double(value) / std::numeric_limits<Stored>::max(), -1.0) : double(value);
}

static double load_component(const unsigned char *bytes, int type, bool is_normalized)
{
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return load<int8_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return load<uint8_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return load<int16_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return load<uint16_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return load<uint32_t>(bytes, is_normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return load<float>(bytes, false);
    default:
        die("an accessor has component type %d, which glTF does not", type);
    }
}

/* `count` elements of `width` components in a buffer view. */
struct elements {
    int view;
    size_t offset, count, width;
    int type;
    bool is_normalized;
};

template <class Number> static void unpack(gltf_file &file, const elements &from, Number *numbers)
{
    const span view = view_of(file, from.view);
    const auto component_size = size_t(std::max(tinygltf::GetComponentSizeInBytes(uint32_t(from.type)), 1));
    const size_t stride = std::max(file.model.bufferViews[size_t(from.view)].byteStride, from.width * component_size);
    const size_t size = from.count > 0 ? (from.count - 1) * stride + from.width * component_size : 0;
    const unsigned char *bytes = slice(view, from.offset, size).bytes;
    for (size_t i = 0; i < from.count; i++) {
        for (size_t k = 0; k < from.width; k++) {
            *numbers++ = Number(load_component(bytes + i * stride + k * component_size, from.type, from.is_normalized));
        }
    }
}

template <class Number>
static void apply_sparse(gltf_file &file, const tinygltf::Accessor &accessor, size_t width, Number *numbers)
{
    const auto &sparse = accessor.sparse;
    const auto count = size_t(std::max(sparse.count, 0));
    std::vector<uint32_t> places(count);
    std::vector<Number> values(count * width);
    unpack(
        file,
        {sparse.indices.bufferView, size_t(sparse.indices.byteOffset), count, 1, sparse.indices.componentType, false},
        places.data());
    unpack(file,
           {sparse.values.bufferView, size_t(sparse.values.byteOffset), count, width, accessor.componentType,
            accessor.normalized},
           values.data());
    for (size_t i = 0; i < count; i++) {
        if (places[i] >= accessor.count) {
            die("a sparse accessor names element %u, but has %zu", places[i], accessor.count);
        }
        std::copy_n(&values[i * width], width, numbers + places[i] * width);
    }
}

template <class List> static List read_accessor(gltf_file &file, int index, size_t wanted_width)
{
    const auto &accessor = gltf_item(file.model.accessors, index, "accessor");
    const auto width = size_t(tinygltf::GetNumComponentsInType(uint32_t(accessor.type)));
    if (wanted_width != 0 && width != wanted_width) {
        die("accessor %d has %zu components, where %zu are needed", index, width, wanted_width);
    }
    List list{};
    const auto decoded = file.decoded_accessors.find(index);
    if (decoded != file.decoded_accessors.end()) {
        std::copy(decoded->second.begin(), decoded->second.end(), list_extend(list, decoded->second.size()));
        return list;
    }
    if (accessor.count > 3 * OCTO_MAX_PRIMITIVES) {
        die("accessor %d has %zu elements, which is too many", index, accessor.count);
    }
    list_extend(list, accessor.count * width);
    if (accessor.bufferView >= 0) {
        unpack(file,
               {accessor.bufferView, accessor.byteOffset, accessor.count, width, accessor.componentType,
                accessor.normalized},
               list.items);
    }
    if (accessor.sparse.isSparse) {
        apply_sparse(file, accessor, width, list.items);
    }
    return list;
}

float_list gltf_read_floats(gltf_file &file, int accessor, size_t width)
{
    return read_accessor<float_list>(file, accessor, width);
}

index_list gltf_read_indices(gltf_file &file, int accessor, size_t width)
{
    return read_accessor<index_list>(file, accessor, width);
}

asset_image gltf_read_image(gltf_file &file, int index)
{
    auto &image = gltf_item(file.model.images, index, "image");
    const std::string name = image.name.empty() ? "image " + std::to_string(index) : image.name;
    if (!image.uri.empty()) {
        return image_decode(open_beside(file.source->path, image.uri.c_str()), image.uri.c_str(), nullptr);
    }
    const span data =
        image.bufferView >= 0 ? view_of(file, image.bufferView) : span{image.image.data(), image.image.size()};
    return image_decode(fmemopen(data.bytes, data.size, "rb"), name.c_str(), nullptr);
}
