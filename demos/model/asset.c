#include "model/asset.h"

typedef struct visitor {
    asset_visitor visit;
    void *user;
    bool has_stopped;
} visitor;

/* After a stop every list is left empty, which ends the loops over them. */
static void *visit_items(visitor *self, void *items, size_t *count, size_t item_size)
{
    items = *count > 0 && !self->has_stopped ? self->visit(items, *count, item_size, self->user) : NULL;
    self->has_stopped |= *count > 0 && !items;
    *count = items ? *count : 0;
    return items;
}

#define visit_list(self, list) ((list).items = visit_items(self, (list).items, &(list).count, sizeof *(list).items))

static void visit_mesh(visitor *self, asset_mesh *mesh)
{
    visit_list(self, mesh->name);
    visit_list(self, mesh->positions);
    visit_list(self, mesh->normals);
    visit_list(self, mesh->uvs);
    visit_list(self, mesh->colors);
    visit_list(self, mesh->mask_uvs);
    visit_list(self, mesh->joints);
    visit_list(self, mesh->weights);
    visit_list(self, mesh->morph_offsets);
    visit_list(self, mesh->indices);
}

static void visit_animation(visitor *self, asset_animation *animation)
{
    visit_list(self, animation->name);
    visit_list(self, animation->channels);
    for (size_t i = 0; i < animation->channels.count; i++) {
        visit_list(self, animation->channels.items[i].times);
        visit_list(self, animation->channels.items[i].values);
    }
}

asset *asset_visit(asset *whole, asset_visitor visit, void *user)
{
    visitor self = {visit, user, false};
    whole = visit(whole, 1, sizeof *whole, user);
    if (!whole) {
        return NULL;
    }
    visit_list(&self, whole->images);
    visit_list(&self, whole->materials);
    visit_list(&self, whole->masks);
    visit_list(&self, whole->meshes);
    visit_list(&self, whole->nodes);
    visit_list(&self, whole->skins);
    visit_list(&self, whole->parts);
    visit_list(&self, whole->animations);
    for (size_t i = 0; i < whole->images.count; i++) {
        visit_list(&self, whole->images.items[i].bytes);
    }
    for (size_t i = 0; i < whole->meshes.count; i++) {
        visit_mesh(&self, &whole->meshes.items[i]);
    }
    for (size_t i = 0; i < whole->nodes.count; i++) {
        visit_list(&self, whole->nodes.items[i].name);
    }
    for (size_t i = 0; i < whole->skins.count; i++) {
        visit_list(&self, whole->skins.items[i]);
    }
    for (size_t i = 0; i < whole->parts.count; i++) {
        visit_list(&self, whole->parts.items[i].name);
        visit_list(&self, whole->parts.items[i].morph_weights);
    }
    for (size_t i = 0; i < whole->animations.count; i++) {
        visit_animation(&self, &whole->animations.items[i]);
    }
    return self.has_stopped ? NULL : whole;
}

octo_skin_desc asset_skin_desc(const asset_mesh *mesh)
{
    return (octo_skin_desc){
        .joints = mesh->joints.items,
        .weights = mesh->weights.items,
        .influence_count = mesh->influence_count,
        .joint_count = mesh->joint_count,
        .morph_offsets = mesh->morph_offsets.items,
        .morph_count = mesh->morph_count,
    };
}
