#include "common/parts.h"

void parts_print_warning(const char *line, void *user)
{
    (void)user;
    (void)fprintf(stderr, "warning: %s\n", line);
}

void parts_add_meshes(renderer *painter, const model *loaded)
{
    for (size_t i = 0; i < loaded->mesh_count; i++) {
        const model_mesh *mesh = &loaded->meshes[i];
        if (!mesh->mesh) {
            continue;
        }
        const surface appearance = {
            .normals = mesh->normals,
            .colors = mesh->colors,
            .texture = mesh->material->texture,
            .width = mesh->material->width,
            .height = mesh->material->height,
            .wrap_u = mesh->material->wrap_u,
            .wrap_v = mesh->material->wrap_v,
            .cutoff = mesh->material->cutoff,
        };
        renderer_add_mesh(painter, mesh->mesh, &appearance);
    }
}

look *parts_dress(octo_scene *scene, const model *loaded)
{
    look *looks = allocate(loaded->part_count, sizeof *looks);
    for (size_t i = 0; i < loaded->part_count; i++) {
        octo_object_info part;
        octo_mesh_info mesh;
        must(octo_object_get_info(scene, loaded->parts[i], &part));
        must(octo_mesh_get_info(part.mesh, &mesh));
        const float *tint = loaded->meshes[mesh.asset_id].material->color;
        looks[i] = (look){.color = {tint[0], tint[1], tint[2], tint[3]}, .gloss = 0.3f};
        must(octo_object_set_user_data(scene, loaded->parts[i], &looks[i]));
    }
    return looks;
}
