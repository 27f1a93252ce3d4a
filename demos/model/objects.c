/* The asset's nodes and parts as objects. */
#include "model/loader.h"
#include "model/plain_text.h"

#include <stdlib.h>
#include <string.h>

static octo_status make_mask(const asset *source, const asset_texture *texture, octo_alpha_mask **mask)
{
    const asset_image *image = &source->images.items[texture->image];
    return octo_alpha_mask_create(
        &(octo_pixels){image->bytes.items, image->width, image->height, image->format, 0},
        &(octo_alpha_mask_desc){.cutoff = texture->cutoff, .wrap_u = texture->wrap_u, .wrap_v = texture->wrap_v}, mask);
}

/* model_pose() gives them their transforms. */
static octo_status place_groups(octo_scene *scene, const model *loaded)
{
    node_state *states = loaded->rig->nodes;
    octo_status status = OCTO_OK;
    for (size_t i = 0; status == OCTO_OK && i < loaded->asset->nodes.count; i++) {
        const asset_node *node = &loaded->asset->nodes.items[i];
        const bool is_under_root = node->parent == ASSET_NONE || loaded->asset->is_far;
        const octo_object_desc desc = {.parent = is_under_root ? loaded->root : states[node->parent].group,
                                       .name = node->name.items};
        status = octo_object_create(scene, &desc, &states[i].group);
        states[i].is_displaced = true;
        states[i].is_mirrored = affine_mirrors(&node->matrix) != (i > 0 && states[node->parent].is_mirrored);
    }
    return status;
}

/* A skinned part is not under its node, but in glTF that node still says which way its triangles wind. */
static octo_faces faces_of(const model *loaded, const asset_part *part)
{
    const asset *source = loaded->asset;
    if (!source->materials.items[source->meshes.items[part->mesh].material].is_one_sided) {
        return OCTO_FACES_DEFAULT;
    }
    return part->skin != ASSET_NONE && loaded->rig->nodes[part->node].is_mirrored ? OCTO_FACES_BACK : OCTO_FACES_FRONT;
}

static octo_status place_parts(const loader *load, octo_scene *scene, octo_alpha_mask *const *masks)
{
    model *result = load->result;
    const asset *source = result->asset;
    octo_status status = OCTO_OK;
    for (size_t i = 0; status == OCTO_OK && i < source->parts.count; i++) {
        const asset_part *part = &source->parts.items[i];
        const asset_mesh *mesh = &source->meshes.items[part->mesh];
        const octo_object_desc desc = {
            .mesh = result->meshes[part->mesh].mesh,
            .parent = part->skin == ASSET_NONE ? result->rig->nodes[part->node].group : result->root,
            .name = part->name.items,
            .is_pickable = true,
            .is_static = load->options.is_static && source->animations.count == 0,
            .faces = faces_of(result, part),
            .alpha_mask = mesh->mask == ASSET_NONE ? NULL : masks[mesh->mask],
        };
        result->primitive_count += mesh->indices.count / mesh->corner_count;
        status = octo_object_create(scene, &desc, &result->parts[result->part_count++]);
    }
    return status;
}

static octo_status place_masked_parts(const loader *load, octo_scene *scene)
{
    const asset *source = load->result->asset;
    octo_alpha_mask **masks = calloc(source->masks.count + 1, sizeof(octo_alpha_mask *));
    if (!masks) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    octo_status status = OCTO_OK;
    for (size_t i = 0; status == OCTO_OK && i < source->masks.count; i++) {
        status = make_mask(source, &source->masks.items[i], &masks[i]);
    }
    if (status == OCTO_OK) {
        status = place_parts(load, scene, masks);
    }
    for (size_t i = 0; i < source->masks.count; i++) {
        octo_alpha_mask_release(masks[i]);
    }
    free(masks);
    return status;
}

bool loader_place_objects(const loader *load, octo_scene *scene)
{
    model *result = load->result;
    const char *slash = strrchr(load->path, '/');
    char name[256];
    plain_text_copy(name, sizeof name, slash ? slash + 1 : load->path);
    result->parts = calloc(result->asset->parts.count, sizeof *result->parts);
    octo_status status = result->parts && rig_create(result)
                             ? octo_object_create(scene, &(octo_object_desc){.name = name}, &result->root)
                             : OCTO_ERROR_OUT_OF_MEMORY;
    if (status == OCTO_OK) {
        status = place_groups(scene, result);
    }
    if (status == OCTO_OK) {
        status = place_masked_parts(load, scene);
    }
    if (status == OCTO_OK) {
        status = model_pose(scene, result, ASSET_NONE, 0.0f);
    }
    return status == OCTO_OK || loader_fail(load, "its hierarchy: %s", octo_status_message(status));
}
