#include "common/parts.h"

void parts_print_warning(const char *line, void *user)
{
    (void)user;
    (void)fprintf(stderr, "warning: %s\n", line);
}

static void add_mesh(renderer *painter, octo_mesh *mesh, const asset *whole, const asset_mesh *source)
{
    const asset_material *material = &whole->materials.items[source->material];
    const octo_skin_desc skin = asset_skin_desc(source);
    surface appearance = {
        .normals = source->normals.items,
        .is_one_sided = material->is_one_sided,
        .is_blended = material->is_blended,
        .uvs = source->uvs.items,
        .colors = source->colors.items,
        .wrap_u = material->texture.wrap_u,
        .wrap_v = material->texture.wrap_v,
        .cutoff = material->texture.cutoff,
        .skin = skin.joint_count + skin.morph_count > 0 ? &skin : NULL,
    };
    if (material->texture.image != ASSET_NONE && source->uvs.count > 0) {
        const asset_image *image = &whole->images.items[material->texture.image];
        appearance.texture = image->bytes.items;
        appearance.width = (int)image->width;
        appearance.height = (int)image->height;
    }
    renderer_add_mesh(painter, mesh, &appearance);
}

void parts_add_meshes(renderer *painter, const model *loaded)
{
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        if (loaded->meshes[i].mesh) {
            add_mesh(painter, loaded->meshes[i].mesh, loaded->asset, &loaded->asset->meshes.items[i]);
        }
    }
}

look *parts_dress(octo_scene *scene, const model *loaded)
{
    look *looks = allocate(loaded->part_count, sizeof *looks);
    for (size_t i = 0; i < loaded->part_count; i++) {
        const asset_mesh *mesh = &loaded->asset->meshes.items[loaded->asset->parts.items[i].mesh];
        const float *tint = loaded->asset->materials.items[mesh->material].color;
        const octo_pose *pose = &loaded->poses[i];
        looks[i] = (look){
            .color = {tint[0], tint[1], tint[2], tint[3]},
            .gloss = 0.3f,
            .joints = (const void *)pose->joint_matrices,
            .joint_count = pose->joint_count,
            .morph_weights = pose->morph_weights,
            .morph_count = pose->morph_count,
        };
        must(octo_object_set_user_data(scene, loaded->parts[i], &looks[i]));
        if (mesh->corner_count < 3) {
            must(octo_object_set_drawn_size(scene, loaded->parts[i],
                                            mesh->corner_count == 1 ? DRAWN_POINT_SIZE : DRAWN_LINE_WIDTH));
        }
    }
    return looks;
}
