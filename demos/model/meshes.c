/* The asset's meshes as Octopick's. */
#include "model/loader.h"

#include <stdlib.h>

/* The `user` of one mesh. Only the block is valid after octo_mesh_create() returns. */
typedef struct mesh_build {
    asset_block *block;
    const loader *load;
    double start, share; /* Of the progress over all meshes. */
} mesh_build;

static bool report_progress(float fraction, void *user)
{
    const mesh_build *build = user;
    return loader_progress(build->load, "Indexing", (float)(build->start + build->share * fraction));
}

static void release_arrays(void *user)
{
    asset_block_release(((mesh_build *)user)->block);
    free(user);
}

static octo_status build_mesh(size_t index, mesh_build progress)
{
    static const octo_shape shape_with_corners[] = {[1] = OCTO_SHAPE_POINTS, OCTO_SHAPE_LINES, OCTO_SHAPE_TRIANGLES};
    model *result = progress.load->result;
    const asset_mesh *source = &result->asset->meshes.items[index];
    mesh_build *build = malloc(sizeof *build);
    if (!build) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *build = progress;
    atomic_fetch_add(&build->block->references, 1);
    const octo_skin_desc skin = asset_skin_desc(source);
    const octo_mesh_desc desc = {
        .positions = source->positions.items,
        .vertex_count = source->positions.count / 3,
        .indices = source->indices.items,
        .index_count = source->indices.count,
        .uvs = source->mask_uvs.count > 0 ? source->mask_uvs.items : source->uvs.items,
        .shape = shape_with_corners[source->corner_count],
        .asset_id = index,
        .storage = progress.load->options.storage,
        .release = release_arrays,
        .progress = report_progress,
        .user = build,
        .skin = skin.joint_count + skin.morph_count > 0 ? &skin : NULL,
    };
    const octo_status status = octo_mesh_create(&desc, &result->meshes[index].mesh);
    if (status != OCTO_OK) {
        release_arrays(build);
    }
    return status;
}

bool loader_build_meshes(const loader *load)
{
    model *result = load->result;
    const asset_mesh *sources = result->asset->meshes.items;
    result->meshes = calloc(result->asset->meshes.count, sizeof *result->meshes);
    if (!result->meshes) {
        return loader_fail(load, "%s", octo_status_message(OCTO_ERROR_OUT_OF_MEMORY));
    }
    result->mesh_count = result->asset->meshes.count;
    double total = 0;
    for (size_t i = 0; i < result->mesh_count; i++) {
        total += (double)sources[i].indices.count;
    }
    mesh_build progress = {result->block, load, 0, 0};
    for (size_t i = 0; i < result->mesh_count; i++) {
        progress.start += progress.share;
        progress.share = (double)sources[i].indices.count / total;
        const octo_status status = sources[i].indices.count > 0 ? build_mesh(i, progress) : OCTO_OK;
        if (status != OCTO_OK) {
            return status != OCTO_ERROR_CANCELLED &&
                   loader_fail(load, "mesh \"%s\": %s", sources[i].name.items, octo_status_message(status));
        }
    }
    return true;
}
