#include "scene/extras.h"

static void free_hidden_parts(octo_heap *heap, octo_extras *extras)
{
    if (extras && extras->hidden_parts) {
        octo_free(heap, extras->hidden_parts, octo_hidden_parts_size(extras->hidden_parts->part_count),
                  sizeof(uint32_t));
        extras->hidden_parts = NULL;
    }
}

void octo_drop_hidden_parts(octo_heap *heap, octo_object_data *data)
{
    free_hidden_parts(heap, data->settings.extras);
    (void)octo_store_extras(heap, data, octo_extras_of(data));
}

octo_status octo_store_extras(octo_heap *heap, octo_object_data *data, const octo_extras *extras)
{
    if (octo_extras_equal(extras, &(octo_extras){0})) {
        octo_free_extras(heap, data);
        return OCTO_OK;
    }
    octo_extras *stored = data->settings.extras ? data->settings.extras : octo_allocate(heap, 1, sizeof *stored);
    if (!stored) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *stored = *extras;
    data->settings.extras = stored;
    return OCTO_OK;
}

void octo_free_extras(octo_heap *heap, octo_object_data *data)
{
    octo_mesh_release(octo_extras_of(data)->posed_mesh);
    free_hidden_parts(heap, data->settings.extras);
    octo_free(heap, data->settings.extras, 1, sizeof(octo_extras));
    data->settings.extras = NULL;
}

void octo_drop_pose(octo_heap *heap, octo_object_data *data)
{
    octo_extras *extras = data->settings.extras;
    if (extras) {
        octo_mesh_release(extras->posed_mesh);
        extras->posed_mesh = NULL;
        (void)octo_store_extras(heap, data, extras);
    }
}
