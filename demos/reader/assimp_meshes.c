/* Assimp's meshes. By now each holds one kind of primitive. */
#include "reader/assimp.h"

#include <stdlib.h>
#include <string.h>

static void copy_attribute(const void *source, size_t count, float_list *copy)
{
    if (source) {
        list_resize(copy, count);
        memcpy(copy->items, source, count * sizeof(float));
    }
}

/* An index of -1 ends a strip. */
static void add_strips(const struct aiFace *face, asset_mesh *mesh)
{
    for (size_t start = 0, end = 0; end <= face->mNumIndices; end++) {
        if (end == face->mNumIndices || face->mIndices[end] == UINT32_MAX) {
            mesh_add_primitives(mesh, TOPOLOGY_TRIANGLE_STRIP, face->mIndices + start, end - start);
            start = end + 1;
        }
    }
}

static void read_faces(const assimp_file *self, const struct aiMesh *source, asset_mesh *mesh)
{
    static const topology with_corners[] = {[1] = TOPOLOGY_POINTS, TOPOLOGY_LINES, TOPOLOGY_TRIANGLES};
    if (source->mNumFaces == 0) { /* A point cloud may have no faces at all. */
        mesh_add_primitives(mesh, TOPOLOGY_POINTS, NULL, source->mNumVertices);
    }
    size_t lost = 0;
    for (size_t i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (self->has_strips) {
            add_strips(face, mesh);
        } else if (face->mNumIndices <= 3 && face->mNumIndices == source->mFaces[0].mNumIndices) {
            mesh_add_primitives(mesh, with_corners[face->mNumIndices], face->mIndices, face->mNumIndices);
        } else {
            lost++;
        }
    }
    if (lost > 0) {
        reader_warn("%zu faces of mesh \"%s\" are left out: they cannot be made into triangles", lost,
                    mesh->name.items);
    }
}

/* Assimp lists weights by bone, and Octopick by vertex. With no `mesh`, it only counts each vertex's influences. */
static void scatter_weights(const struct aiMesh *source, uint32_t *counts, asset_mesh *mesh)
{
    for (unsigned bone = 0; bone < source->mNumBones; bone++) {
        for (unsigned i = 0; i < source->mBones[bone]->mNumWeights; i++) {
            const struct aiVertexWeight weight = source->mBones[bone]->mWeights[i];
            if (weight.mVertexId >= source->mNumVertices || !(weight.mWeight > 0.0f)) {
                continue;
            }
            if (mesh) {
                const size_t place = (size_t)weight.mVertexId * mesh->influence_count + counts[weight.mVertexId];
                mesh->joints.items[place] = (uint16_t)bone;
                mesh->weights.items[place] = weight.mWeight;
            }
            counts[weight.mVertexId]++;
        }
    }
}

/* A vertex that no bone moves gets the joint after the last bone, which is the mesh's own node. */
static void read_weights(const struct aiMesh *source, asset_mesh *mesh)
{
    const size_t count = source->mNumVertices;
    if (source->mNumBones >= OCTO_MAX_JOINTS) {
        die("mesh \"%s\" has %u bones, which is too many", mesh->name.items, source->mNumBones);
    }
    uint32_t *counts = allocate(count, sizeof *counts);
    scatter_weights(source, counts, NULL);
    for (size_t i = 0; i < count; i++) {
        mesh->influence_count = counts[i] > mesh->influence_count ? counts[i] : mesh->influence_count;
        counts[i] = 0;
    }
    list_resize(&mesh->joints, count * mesh->influence_count);
    list_resize(&mesh->weights, count * mesh->influence_count);
    scatter_weights(source, counts, mesh);
    for (size_t i = 0; mesh->influence_count > 0 && i < count; i++) {
        if (counts[i] == 0) {
            mesh->joints.items[i * mesh->influence_count] = (uint16_t)source->mNumBones;
            mesh->weights.items[i * mesh->influence_count] = 1.0f;
        }
    }
    free(counts);
}

static void read_morphs(const struct aiMesh *source, asset_mesh *mesh)
{
    const size_t count = mesh->positions.count;
    const bool is_relative = source->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    mesh->morph_count = source->mNumAnimMeshes;
    list_resize(&mesh->morph_offsets, mesh->morph_count * count);
    for (size_t target = 0; target < mesh->morph_count; target++) {
        const struct aiAnimMesh *shape = source->mAnimMeshes[target];
        if (!shape->mVertices || shape->mNumVertices != source->mNumVertices) {
            reader_warn("a morph target of mesh \"%s\" is left out: its vertices do not match", mesh->name.items);
            continue;
        }
        float *offsets = memcpy(&mesh->morph_offsets.items[target * count], shape->mVertices, count * sizeof(float));
        for (size_t i = 0; !is_relative && i < count; i++) {
            offsets[i] -= mesh->positions.items[i];
        }
    }
}

static void read_mesh(const assimp_file *self, const struct aiMesh *source)
{
    asset_mesh mesh = {.name = name_copy(source->mName.data), .material = source->mMaterialIndex};
    if (mesh.material >= self->made->materials.count) {
        die("mesh \"%s\" names a material that does not exist", mesh.name.items);
    }
    const size_t count = source->mNumVertices;
    copy_attribute(source->mVertices, 3 * count, &mesh.positions);
    copy_attribute(source->mNormals, 3 * count, &mesh.normals);
    copy_attribute(source->mColors[0], 4 * count, &mesh.colors);
    for (size_t i = 3; i < mesh.colors.count; i += 4) {
        mesh.colors.items[i] = 1.0f; /* These formats do not say what it means, and many files leave it 0. */
    }
    const struct aiVector3D *uvs = source->mTextureCoords[self->uv_sets[mesh.material]];
    for (size_t i = 0; uvs && i < count; i++) {
        list_add(&mesh.uvs, uvs[i].x);
        list_add(&mesh.uvs, 1.0f - uvs[i].y); /* Assimp's v runs up an image, and Octopick's runs down. */
    }
    if (mesh.positions.count > 0) {
        read_faces(self, source, &mesh);
        read_weights(source, &mesh);
        read_morphs(source, &mesh);
    }
    (void)mesh_add(self->made, &mesh);
}

void assimp_read_meshes(const assimp_file *self)
{
    for (unsigned i = 0; i < self->source->mNumMeshes; i++) {
        reader_progress("Reading meshes", (float)i / (float)self->source->mNumMeshes);
        read_mesh(self, self->source->mMeshes[i]);
    }
}
