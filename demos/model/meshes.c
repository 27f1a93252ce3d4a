/* Assimp's meshes as Octopick's. By now each holds one kind of primitive. */
#include "model/loader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A point cloud may have no faces at all. */
static unsigned corners_of(const struct aiMesh *source)
{
    return source->mNumFaces > 0 ? source->mFaces[0].mNumIndices : 1;
}

static size_t primitives_of(const struct aiMesh *source)
{
    return source->mNumFaces > 0 ? source->mNumFaces : source->mNumVertices;
}

/* Scanners write NaN where they saw nothing. */
static bool is_usable(struct aiVector3D vertex)
{
    return fabsf(vertex.x) + fabsf(vertex.y) + fabsf(vertex.z) <= OCTO_MAX_COORDINATE;
}

/* Keeps the primitives whose vertices are all usable, and returns the number of their indices. */
static size_t gather_indices(const struct aiMesh *source, uint32_t *indices)
{
    const unsigned corners = corners_of(source);
    size_t count = 0;
    for (unsigned i = 0; i < primitives_of(source); i++) {
        const struct aiFace face = source->mNumFaces > 0 ? source->mFaces[i] : (struct aiFace){1, &i};
        bool is_whole = face.mNumIndices == corners;
        for (unsigned corner = 0; is_whole && corner < corners; corner++) {
            indices[count + corner] = face.mIndices[corner];
            is_whole = is_usable(source->mVertices[face.mIndices[corner]]);
        }
        count += is_whole ? corners : 0;
    }
    return count;
}

/* Assimp's v runs up an image, and Octopick's runs down. */
static void gather_uvs(const struct aiVector3D *source, size_t count, float *uvs)
{
    for (size_t i = 0; i < count; i++) {
        if (is_usable(source[i])) {
            uvs[2 * i] = source[i].x;
            uvs[2 * i + 1] = 1.0f - source[i].y;
        }
    }
}

static bool copy_attribute(const void *source, size_t size, float **copy)
{
    *copy = source ? malloc(size) : NULL;
    if (*copy) {
        memcpy(*copy, source, size);
    }
    return *copy || !source;
}

/* `arrays` has room for the positions, the UVs and the indices. On success the mesh frees it. */
static octo_status build_mesh(const loader *load, size_t index, float *arrays)
{
    static const octo_shape shape_with_corners[] = {[1] = OCTO_SHAPE_POINTS, OCTO_SHAPE_LINES, OCTO_SHAPE_TRIANGLES};
    const struct aiMesh *source = load->source->mMeshes[index];
    model_mesh *mesh = &load->result->meshes[index];
    float *uvs = arrays + 3 * (size_t)source->mNumVertices;
    uint32_t *indices = (void *)(uvs + 2 * (size_t)source->mNumVertices);
    const size_t index_count = gather_indices(source, indices);
    if (index_count == 0) {
        return OCTO_ERROR_NOT_FINITE;
    }
    const size_t lost = primitives_of(source) - index_count / corners_of(source);
    if (lost > 0) {
        loader_warn(load, "%zu of the %zu primitives of mesh \"%s\" are left out: a coordinate is NaN or huge", lost,
                    primitives_of(source), source->mName.data);
    }
    for (size_t i = 0; i < source->mNumVertices; i++) {
        memcpy(&arrays[3 * i], &source->mVertices[is_usable(source->mVertices[i]) ? i : indices[0]],
               3 * sizeof *arrays);
    }
    const struct aiVector3D *source_uvs = source->mTextureCoords[mesh->material->uv_set];
    if (source_uvs) {
        gather_uvs(source_uvs, source->mNumVertices, uvs);
    }
    const octo_mesh_desc desc = {
        .positions = arrays,
        .vertex_count = source->mNumVertices,
        .indices = indices,
        .index_count = index_count,
        .uvs = source_uvs ? uvs : NULL,
        .shape = shape_with_corners[corners_of(source)],
        .asset_id = index,
        .storage = load->options.storage,
        .release = free,
        .user = arrays,
    };
    return octo_mesh_create(&desc, &mesh->mesh);
}

static octo_status read_mesh(const loader *load, size_t index)
{
    const struct aiMesh *source = load->source->mMeshes[index];
    model_mesh *mesh = &load->result->meshes[index];
    const size_t count = source->mNumVertices;
    if (count == 0 || !source->mVertices || corners_of(source) > 3) {
        return OCTO_OK;
    }
    if (source->mMaterialIndex >= load->result->material_count) {
        return OCTO_ERROR_BAD_INDEX;
    }
    mesh->material = &load->result->materials[source->mMaterialIndex];
    float *arrays = calloc(5 * count + primitives_of(source) * corners_of(source), sizeof *arrays);
    const bool has_room = arrays &&
                          copy_attribute(source->mNormals, count * sizeof *source->mNormals, &mesh->normals) &&
                          copy_attribute(source->mColors[0], count * sizeof *source->mColors[0], &mesh->colors);
    const octo_status status = has_room ? build_mesh(load, index, arrays) : OCTO_ERROR_OUT_OF_MEMORY;
    if (status != OCTO_OK) {
        free(arrays);
    }
    return status;
}

bool loader_read_meshes(const loader *load)
{
    model *result = load->result;
    const size_t count = load->source->mNumMeshes;
    result->meshes = calloc(count, sizeof *result->meshes);
    if (!result->meshes) {
        return loader_fail(load, "%s", octo_status_message(OCTO_ERROR_OUT_OF_MEMORY));
    }
    result->mesh_count = count;
    for (size_t i = 0; i < count; i++) {
        loader_progress(load, "Indexing", (float)i / (float)count);
        const octo_status status = read_mesh(load, i);
        if (status != OCTO_OK) {
            return loader_fail(load, "mesh \"%s\": %s", load->source->mMeshes[i]->mName.data,
                               octo_status_message(status));
        }
    }
    return true;
}
