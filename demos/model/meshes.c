/* Assimp's meshes as Octopick's. By now each holds one kind of primitive. */
#include "model/loader.h"

#include <stdlib.h>
#include <string.h>

/* A point cloud may have no faces at all. */
static unsigned corners_of(const struct aiMesh *source)
{
    return source->mNumFaces > 0 ? source->mFaces[0].mNumIndices : 1;
}

static uint32_t *gather_indices(const struct aiMesh *source, size_t *count)
{
    const unsigned corners = corners_of(source);
    uint32_t *indices = calloc((size_t)source->mNumFaces * corners, sizeof *indices);
    for (unsigned f = 0; indices && f < source->mNumFaces; f++) {
        if (source->mFaces[f].mNumIndices == corners) {
            memcpy(indices + *count, source->mFaces[f].mIndices, corners * sizeof *indices);
            *count += corners;
        }
    }
    return indices;
}

/* Assimp's v runs up an image, and Octopick's runs down. */
static float *gather_uvs(const struct aiVector3D *source, size_t count)
{
    float *uvs = calloc(count, 2 * sizeof *uvs);
    for (size_t i = 0; uvs && i < count; i++) {
        uvs[2 * i] = source[i].x;
        uvs[2 * i + 1] = 1.0f - source[i].y;
    }
    return uvs;
}

static bool copy_attribute(const void *source, size_t size, float **copy)
{
    *copy = source ? malloc(size) : NULL;
    if (*copy) {
        memcpy(*copy, source, size);
    }
    return *copy || !source;
}

static octo_status read_mesh(const struct aiMesh *source, size_t index, model_mesh *mesh)
{
    static const octo_shape shape_with_corners[] = {[1] = OCTO_SHAPE_POINTS, OCTO_SHAPE_LINES, OCTO_SHAPE_TRIANGLES};
    const size_t count = source->mNumVertices;
    const struct aiVector3D *source_uvs = source->mTextureCoords[mesh->material->uv_set];
    size_t index_count = 0;
    uint32_t *indices = source->mNumFaces > 0 ? gather_indices(source, &index_count) : NULL;
    float *uvs = source_uvs ? gather_uvs(source_uvs, count) : NULL;
    octo_status status = OCTO_ERROR_OUT_OF_MEMORY;
    if ((indices || source->mNumFaces == 0) && (uvs || !source_uvs) &&
        copy_attribute(source->mNormals, count * sizeof *source->mNormals, &mesh->normals) &&
        copy_attribute(source->mColors[0], count * sizeof *source->mColors[0], &mesh->colors)) {
        const octo_mesh_desc desc = {
            .positions = &source->mVertices->x,
            .vertex_count = count,
            .indices = indices,
            .index_count = index_count,
            .uvs = uvs,
            .shape = shape_with_corners[corners_of(source)],
            .asset_id = index,
        };
        status = octo_mesh_create(&desc, &mesh->mesh);
    }
    free(indices);
    free(uvs);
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
        const struct aiMesh *source = load->source->mMeshes[i];
        if (source->mNumVertices == 0 || !source->mVertices || corners_of(source) < 1 || corners_of(source) > 3) {
            continue;
        }
        if (source->mMaterialIndex >= result->material_count) {
            return loader_fail(load, "mesh \"%s\" names a material that does not exist", source->mName.data);
        }
        result->meshes[i].material = &result->materials[source->mMaterialIndex];
        const octo_status status = read_mesh(source, i, &result->meshes[i]);
        if (status != OCTO_OK) {
            return loader_fail(load, "mesh \"%s\": %s", source->mName.data, octo_status_message(status));
        }
    }
    return true;
}
