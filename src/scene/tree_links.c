#include "scene/tree_links.h"

static void mark_height_stale(octo_scene *scene, octo_slot slot)
{
    for (; slot != OCTO_ROOT_SLOT && !octo_data_at(scene, slot)->is_height_stale;
         slot = octo_data_at(scene, slot)->parent) {
        octo_data_at(scene, slot)->is_height_stale = true;
    }
}

void octo_attach(octo_scene *scene, octo_slot slot, octo_slot parent)
{
    octo_object_data *data = octo_data_at(scene, slot);
    octo_object_data *above = octo_data_at(scene, parent);
    mark_height_stale(scene, parent);
    data->parent = parent;
    data->next_sibling = OCTO_ROOT_SLOT;
    if (above->first_child == OCTO_ROOT_SLOT) {
        above->first_child = slot;
        data->previous_sibling = slot;
        return;
    }
    octo_object_data *first = octo_data_at(scene, above->first_child);
    data->previous_sibling = first->previous_sibling;
    octo_data_at(scene, first->previous_sibling)->next_sibling = slot;
    first->previous_sibling = slot;
}

void octo_detach(octo_scene *scene, octo_slot slot)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    octo_object_data *above = octo_data_at(scene, data->parent);
    mark_height_stale(scene, data->parent);
    const octo_slot follower = data->next_sibling != OCTO_ROOT_SLOT ? data->next_sibling : above->first_child;
    octo_data_at(scene, follower)->previous_sibling = data->previous_sibling;
    if (above->first_child == slot) {
        above->first_child = data->next_sibling;
    } else {
        octo_data_at(scene, data->previous_sibling)->next_sibling = data->next_sibling;
    }
}

/* Descends only where a height is stale, so building a chain from either end takes linear time. */
uint32_t octo_height_of(octo_scene *scene, octo_slot root)
{
    for (octo_slot slot = root;;) {
        octo_object_data *data = octo_data_at(scene, slot);
        if (data->is_height_stale) {
            data->is_height_stale = false;
            data->height = 0;
            slot = data->first_child != OCTO_ROOT_SLOT ? data->first_child : slot;
        } else if (slot == root) {
            return data->height;
        } else {
            octo_object_data *parent = octo_data_at(scene, data->parent);
            parent->height = data->height + 1 > parent->height ? data->height + 1 : parent->height;
            slot = data->next_sibling != OCTO_ROOT_SLOT ? data->next_sibling : data->parent;
        }
    }
}
