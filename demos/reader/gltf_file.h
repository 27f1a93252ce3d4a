/* A parsed glTF file, and checked access to its data. This header is C++. */
#ifndef DEMOS_READER_GLTF_FILE_H
#define DEMOS_READER_GLTF_FILE_H

#include <cstdio>
#include <octopick/octopick.h>
#include <tiny_gltf.h>

extern "C" {
#include "reader/gltf.h"
}

struct gltf_file {
    const gltf_source *source;
    tinygltf::Model model;
    std::map<int, std::vector<unsigned char>> decoded_views; /* From meshopt. */
    std::map<int, std::vector<double>> decoded_accessors;    /* From Draco. */
};

void gltf_parse(gltf_file &file);

/* Decodes a primitive's accessors, if Draco has compressed them. */
void gltf_decompress(gltf_file &file, tinygltf::Primitive &primitive);

/* An accessor's numbers. Each element must have `width` of them, unless that is 0. */
float_list gltf_read_floats(gltf_file &file, int accessor, size_t width);
index_list gltf_read_indices(gltf_file &file, int accessor, size_t width);

asset_image gltf_read_image(gltf_file &file, int index);

/* These give a null value, or `fallback`, for what is absent. */
const tinygltf::Value &gltf_extension(const tinygltf::ExtensionMap &extensions, const char *name);
const tinygltf::Value &gltf_member(const tinygltf::Value &object, const char *name);
double gltf_number(const tinygltf::Value &object, const char *name, double fallback, int element = -1);
int gltf_index(const tinygltf::Value &object, const char *name, int fallback = -1);

/* Adds the materials and meshes. Those of each glTF mesh's primitives start at its entry in the result. */
std::vector<size_t> gltf_read_meshes(gltf_file &file, asset *made);

template <class Items> auto &gltf_item(Items &items, int index, const char *kind)
{
    if (index < 0 || size_t(index) >= items.size()) {
        die("it names %s %d, but has %zu", kind, index, items.size());
    }
    return items[size_t(index)];
}

/* Adds zeroed items to a LIST_OF, and returns the first. */
template <class List> auto *list_extend(List &list, size_t count)
{
    list.items = static_cast<decltype(list.items)>(
        with_room(list.items, &list.capacity, list.count + count, sizeof *list.items));
    list.count += count;
    return list.items + list.count - count;
}

#endif
