#include "scene/hidden_parts.h"

#include "scene/extras.h"
#include "scene/inheritance.h"

#include <string.h>

static uint32_t size_of_part(const octo_mesh *mesh, uint32_t part)
{
    return mesh->parts->starts[part + 1] - mesh->parts->starts[part];
}

static octo_status add_hidden_parts(octo_heap *heap, octo_object_data *data)
{
    const uint32_t part_count = octo_part_count(data->mesh);
    const size_t size = octo_hidden_parts_size(part_count);
    octo_extras extras = *octo_extras_of(data);
    octo_hidden_parts *hidden = extras.hidden_parts = octo_allocate(heap, size, sizeof(uint32_t));
    if (!hidden || octo_store_extras(heap, data, &extras) != OCTO_OK) {
        octo_free(heap, hidden, size, sizeof(uint32_t));
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(hidden, 0, size * sizeof(uint32_t));
    hidden->part_count = part_count;
    hidden->visible_primitives = (uint32_t)data->mesh->primitive_count;
    return OCTO_OK;
}

void octo_carry_hidden_parts(octo_heap *heap, octo_object_data *data, const octo_mesh *mesh)
{
    octo_hidden_parts *hidden = octo_extras_of(data)->hidden_parts;
    if (hidden && hidden->part_count != octo_part_count(mesh)) {
        octo_drop_hidden_parts(heap, data);
    } else if (hidden && mesh->parts != data->mesh->parts) {
        hidden->visible_primitives = 0;
        for (uint32_t part = 0; part < hidden->part_count; part++) {
            hidden->visible_primitives += octo_hides_part(hidden, part) ? 0 : size_of_part(mesh, part);
        }
    }
}

bool octo_object_is_part_visible(const octo_scene *scene, octo_object object, uint32_t part)
{
    octo_object_data *data = NULL;
    if (octo_find_data(scene, object, &data) != OCTO_OK || part >= octo_part_count(data->mesh)) {
        return false;
    }
    const octo_hidden_parts *hidden = octo_extras_of(data)->hidden_parts;
    return !hidden || !octo_hides_part(hidden, part);
}

octo_status octo_object_set_part_visible(octo_scene *scene, octo_object object, uint32_t part, bool visible)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if (part >= octo_part_count(data->mesh)) {
        return OCTO_ERROR_BAD_INDEX;
    }
    if (visible == octo_object_is_part_visible(scene, object, part)) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_extras_of(data)->hidden_parts ? OCTO_OK : add_hidden_parts(&scene->heap, data));
    octo_hidden_parts *hidden = data->settings.extras->hidden_parts;
    hidden->words[part / 32] ^= 1u << part % 32;
    const uint32_t size = size_of_part(data->mesh, part);
    hidden->visible_primitives = visible ? hidden->visible_primitives + size : hidden->visible_primitives - size;
    if (hidden->visible_primitives == data->mesh->primitive_count) {
        octo_drop_hidden_parts(&scene->heap, data);
    }
    octo_mark_changed(scene, octo_slot_of(object));
    return OCTO_OK;
}
