/* Assimp's hierarchy, with its skins, and which way is up in it. */
#include "reader/assimp.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

static affine affine_of(const struct aiMatrix4x4 *m)
{
    return (affine){{m->a1, m->b1, m->c1, 0, m->a2, m->b2, m->c2, 0, m->a3, m->b3, m->c3, 0, m->a4, m->b4, m->c4, 1}};
}

static void add_node(asset *made, const struct aiNode *source, size_t parent)
{
    const size_t index = node_add(made, source->mName.data, parent);
    struct aiVector3D scale;
    struct aiQuaternion turn;
    struct aiVector3D place;
    aiDecomposeMatrix(&source->mTransformation, &scale, &turn, &place);
    made->nodes.items[index].matrix = affine_of(&source->mTransformation);
    made->nodes.items[index].rest =
        (transform_parts){{place.x, place.y, place.z}, {turn.x, turn.y, turn.z, turn.w}, {scale.x, scale.y, scale.z}};
}

static size_t add_skin(asset *made, const struct aiMesh *source, size_t node)
{
    const asset_joint own_node = {node, affine_identity()};
    asset_skin skin = {0};
    for (unsigned i = 0; i < source->mNumBones; i++) {
        const struct aiBone *bone = source->mBones[i];
        const asset_joint joint = {assimp_find_node(made, bone->mName.data), affine_of(&bone->mOffsetMatrix)};
        if (joint.node == ASSET_NONE) {
            reader_warn("the bone \"%.200s\" has no node, so it does not move", bone->mName.data);
        }
        list_add(&skin, joint.node == ASSET_NONE ? own_node : joint);
    }
    list_add(&skin, own_node);
    list_add(&made->skins, skin);
    return made->skins.count - 1;
}

static void add_part(const assimp_file *self, size_t node, size_t mesh)
{
    asset *made = self->made;
    if (mesh >= made->meshes.count) {
        die("a node names a mesh that does not exist");
    }
    const struct aiMesh *source = self->source->mMeshes[mesh];
    const size_t part = made->parts.count;
    part_add(made, node, mesh, source->mNumBones > 0 ? add_skin(made, source, node) : ASSET_NONE);
    /* For FBX, Assimp gives a weight of 1 whatever the file says. */
    for (size_t i = 0; !self->is_fbx && part < made->parts.count && i < source->mNumAnimMeshes; i++) {
        made->parts.items[part].morph_weights.items[i] = source->mAnimMeshes[i]->mWeight;
    }
}

typedef struct queued_node {
    const struct aiNode *source;
    size_t parent;
} queued_node;

/* Breadth first, since a file may be deeper than the stack. */
static void read_nodes(const assimp_file *self)
{
    LIST_OF(queued_node) queue = {0};
    list_add(&queue, ((queued_node){self->source->mRootNode, ASSET_NONE}));
    for (size_t i = 0; i < queue.count; i++) {
        const struct aiNode *source = queue.items[i].source;
        add_node(self->made, source, queue.items[i].parent);
        for (unsigned child = 0; child < source->mNumChildren; child++) {
            if (source->mChildren[child]) { /* The RAW importer leaves gaps. */
                list_add(&queue, ((queued_node){source->mChildren[child], i}));
            }
        }
    }
    for (size_t i = 0; i < queue.count; i++) {
        for (unsigned mesh = 0; mesh < queue.items[i].source->mNumMeshes; mesh++) {
            add_part(self, i, queue.items[i].source->mMeshes[mesh]);
        }
    }
    free(queue.items);
}

static const void *find_metadata(const struct aiScene *source, const char *key, aiMetadataType type)
{
    const struct aiMetadata *all = source->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++) {
        if (strcmp(all->mKeys[i].data, key) == 0 && all->mValues[i].mType == type) {
            return all->mValues[i].mData;
        }
    }
    return NULL;
}

static bool was_read_by(const struct aiScene *source, const char *importer)
{
    const struct aiString *name = find_metadata(source, "SourceAsset_Format", AI_AISTRING);
    return name && strstr(name->data, importer);
}

/* Assimp itself turns Collada, IFC, 3DS, DXF and most other Z-up formats, so that y is up. */
static bool is_z_up(const struct aiScene *source)
{
    static const char *const importers[] = {"Stereolithography", "3mf",       "Additive manufacturing", "Blender",
                                            "Valve SMD",         "TrueSpace", "Open Game Engine"};
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        if (was_read_by(source, importers[i])) {
            return true;
        }
    }
    const int32_t *axis = find_metadata(source, "UpAxis", AI_INT32);
    const struct aiMatrix4x4 *root = &source->mRootNode->mTransformation;
    return axis && *axis == 2 && root->b3 == 0.0f; /* Newer versions turn FBX too. */
}

void assimp_read(const char *path, contents text, bool has_strips, asset *made)
{
    assimp_file self = {.path = path, .made = made, .has_strips = has_strips};
    assimp_import(&self, text);
    self.is_fbx = was_read_by(self.source, "FBX");
    made->is_z_up = is_z_up(self.source);
    assimp_read_materials(&self);
    assimp_read_meshes(&self);
    read_nodes(&self);
    assimp_read_animations(&self);
    free(self.uv_sets);
    aiReleaseImport(self.source);
}
