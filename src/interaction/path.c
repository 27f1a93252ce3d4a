#include "interaction/path.h"

#include "scene/scene.h"

octo_status octo_path_build(octo_path *path, octo_heap *heap, const octo_scene *scene, octo_object target)
{
    path->count = 0;
    for (octo_slot slot = octo_slot_of(target); slot != OCTO_ROOT_SLOT; slot = octo_data_at(scene, slot)->parent) {
        if (path->count == path->capacity &&
            octo_reserve(heap, &path->steps, &path->capacity, path->count + 1, sizeof *path->steps) != OCTO_OK) {
            path->count = 0;
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
        path->steps[path->count++] = (octo_path_step){.object = octo_handle_at(scene, slot)};
    }
    return OCTO_OK;
}

const octo_path_step *octo_path_find(const octo_path *path, octo_object object)
{
    for (size_t i = 0; i < path->count; i++) {
        if (path->steps[i].object == object) {
            return &path->steps[i];
        }
    }
    return NULL;
}

octo_path_step *octo_path_find_by_depth(const octo_path *path, const octo_scene *scene, octo_object object)
{
    octo_object_info info;
    if (octo_object_get_info(scene, object, &info) != OCTO_OK || info.depth >= path->count) {
        return NULL;
    }
    octo_path_step *step = &path->steps[path->count - 1 - info.depth];
    return step->object == object ? step : NULL;
}

size_t octo_path_common_count(const octo_path *a, const octo_path *b)
{
    size_t common = 0;
    while (common < a->count && common < b->count &&
           a->steps[a->count - 1 - common].object == b->steps[b->count - 1 - common].object) {
        common++;
    }
    return common;
}

void octo_path_free(octo_path *path, octo_heap *heap)
{
    octo_free(heap, path->steps, path->capacity, sizeof *path->steps);
    *path = (octo_path){0};
}
