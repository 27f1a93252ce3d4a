/* The links between parents, children and siblings. Nothing here recurses or allocates. */
#ifndef OCTO_SCENE_TREE_LINKS_H
#define OCTO_SCENE_TREE_LINKS_H

#include "scene/scene.h"

/* Makes an object the last child of `parent`. */
void octo_attach(octo_scene *scene, octo_slot slot, octo_slot parent);
void octo_detach(octo_scene *scene, octo_slot slot);

/* The levels below an object: 0 for one without children. */
uint32_t octo_height_of(octo_scene *scene, octo_slot root);

/* As octo_next_within, but passing over the descendants of `slot`. */
static inline octo_slot octo_next_skipping_children(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    while (slot != root && slot != OCTO_ROOT_SLOT) {
        const octo_object_data *data = octo_data_at(scene, slot);
        if (data->next_sibling != OCTO_ROOT_SLOT) {
            return data->next_sibling;
        }
        slot = data->parent;
    }
    return OCTO_ROOT_SLOT;
}

/* The object after `slot` in a walk of `root`'s subtree, parents first, or OCTO_ROOT_SLOT after the last. */
static inline octo_slot octo_next_within(const octo_scene *scene, octo_slot root, octo_slot slot)
{
    const octo_slot child = octo_data_at(scene, slot)->first_child;
    return child != OCTO_ROOT_SLOT ? child : octo_next_skipping_children(scene, root, slot);
}

#endif
