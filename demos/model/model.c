#include "model/loader.h"

#include <stdlib.h>
#include <string.h>

bool model_load(octo_scene *scene, const char *path, const model_options *options, model *loaded)
{
    *loaded = (model){0};
    const loader load = {.path = path, .options = options ? *options : (model_options){0}, .result = loaded};
    const bool is_loaded = loader_run_reader(&load) && loader_build_meshes(&load) && loader_place_objects(&load, scene);
    if (is_loaded) {
        memcpy(loaded->origin, loaded->asset->origin, sizeof loaded->origin);
    } else {
        (void)octo_object_destroy(scene, loaded->root);
        model_free(loaded);
    }
    return is_loaded;
}

void model_free(model *loaded)
{
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        octo_mesh_release(loaded->meshes[i].mesh);
    }
    rig_destroy(loaded);
    free(loaded->parts);
    free(loaded->meshes);
    asset_block_release(loaded->block);
    model empty = {0};
    memcpy(empty.error, loaded->error, sizeof empty.error);
    *loaded = empty;
}
