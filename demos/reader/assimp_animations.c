/* Assimp's animations, which name what they move. */
#include "reader/assimp.h"

#include <stdlib.h>
#include <string.h>

size_t assimp_find_node(const asset *made, const char *name)
{
    const asset_name wanted = name_copy(name);
    size_t node = 0;
    while (node < made->nodes.count && strcmp(made->nodes.items[node].name.items, wanted.items) != 0) {
        node++;
    }
    free(wanted.items);
    return node < made->nodes.count ? node : ASSET_NONE;
}

static void add_key(asset_channel *channel, double seconds, const float *values, size_t width)
{
    channel->width = width;
    list_add(&channel->times, (float)seconds);
    for (size_t i = 0; i < width; i++) {
        list_add(&channel->values, values[i]);
    }
}

static void add_vector_keys(asset *made, asset_channel channel, const struct aiVectorKey *keys, size_t count,
                            double rate)
{
    for (size_t i = 0; i < count; i++) {
        add_key(&channel, keys[i].mTime / rate, (const float[]){keys[i].mValue.x, keys[i].mValue.y, keys[i].mValue.z},
                3);
    }
    channel_add(made, &channel);
}

static void read_node_keys(asset *made, const struct aiNodeAnim *source, double rate)
{
    const size_t node = assimp_find_node(made, source->mNodeName.data);
    if (node == ASSET_NONE) {
        reader_warn("an animation moves the node \"%.200s\", which does not exist", source->mNodeName.data);
        return;
    }
    add_vector_keys(made, (asset_channel){.target = node, .property = ASSET_TRANSLATION}, source->mPositionKeys,
                    source->mNumPositionKeys, rate);
    add_vector_keys(made, (asset_channel){.target = node, .property = ASSET_SCALE}, source->mScalingKeys,
                    source->mNumScalingKeys, rate);
    asset_channel channel = {.target = node, .property = ASSET_ROTATION};
    for (size_t i = 0; i < source->mNumRotationKeys; i++) {
        const struct aiQuatKey key = source->mRotationKeys[i];
        add_key(&channel, key.mTime / rate, (const float[]){key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, 4);
    }
    channel_add(made, &channel);
}

/* A key lists only some targets, so each target gets a channel. */
static void read_part_weights(asset *made, const struct aiMeshMorphAnim *source, size_t part, double rate)
{
    for (size_t target = 0; target < made->parts.items[part].morph_weights.count; target++) {
        asset_channel channel = {.target = part, .first = target, .property = ASSET_MORPH_WEIGHTS};
        for (const struct aiMeshMorphKey *key = source->mKeys; key < source->mKeys + source->mNumKeys; key++) {
            for (size_t i = 0; i < key->mNumValuesAndWeights; i++) {
                if (key->mValues[i] == target) {
                    add_key(&channel, key->mTime / rate, &(float){(float)key->mWeights[i]}, 1);
                }
            }
        }
        channel_add(made, &channel);
    }
}

static void read_morph_keys(const assimp_file *self, const struct aiMeshMorphAnim *source, double rate)
{
    struct aiString name = source->mName;
    char *number = self->is_fbx ? strrchr(name.data, '*') : NULL; /* Assimp adds that of the node's geometry. */
    if (number) {
        *number = '\0';
    }
    const size_t node = assimp_find_node(self->made, name.data);
    if (node == ASSET_NONE) {
        reader_warn("an animation morphs the node \"%.200s\", which does not exist", name.data);
    }
    for (size_t i = 0; i < self->made->parts.count; i++) {
        if (self->made->parts.items[i].node == node) {
            read_part_weights(self->made, source, i, rate);
        }
    }
}

void assimp_read_animations(const assimp_file *self)
{
    for (unsigned a = 0; a < self->source->mNumAnimations; a++) {
        const struct aiAnimation *source = self->source->mAnimations[a];
        const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        list_add(&self->made->animations, (asset_animation){.name = name_copy(source->mName.data)});
        for (unsigned i = 0; i < source->mNumChannels; i++) {
            read_node_keys(self->made, source->mChannels[i], rate);
        }
        for (unsigned i = 0; i < source->mNumMorphMeshChannels; i++) {
            read_morph_keys(self, source->mMorphMeshChannels[i], rate);
        }
        if (source->mNumMeshChannels > 0) {
            reader_warn("animations that swap whole meshes are not supported");
        }
    }
}
