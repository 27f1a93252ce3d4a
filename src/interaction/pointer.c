#include "interaction/pointer.h"

#include "base/result.h"
#include "interaction/state.h"

octo_pointer *octo_pointer_find(const octo_manager *manager, octo_pointer_kind kind, uint64_t id)
{
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_pointer *pointer = manager->pointers.items[i];
        if (pointer->input.kind == kind && pointer->input.pointer == id) {
            return pointer;
        }
    }
    return NULL;
}

static octo_status allocate_pointer(octo_pointer_table *table, octo_heap *heap)
{
    OCTO_TRY(octo_reserve(heap, &table->items, &table->capacity, table->allocated_count + 1, sizeof(octo_pointer *)));
    octo_pointer *pointer = octo_allocate(heap, 1, sizeof *pointer);
    if (!pointer) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *pointer = (octo_pointer){0};
    table->items[table->allocated_count++] = pointer;
    return OCTO_OK;
}

octo_status octo_pointer_add(octo_manager *manager, octo_pointer_kind kind, uint64_t id, octo_pointer **added)
{
    octo_pointer_table *table = &manager->pointers;
    if (table->active_count == OCTO_MAX_POINTERS) {
        return OCTO_ERROR_TOO_MANY_POINTERS;
    }
    if (table->active_count == table->allocated_count) {
        OCTO_TRY(allocate_pointer(table, &manager->heap));
    }
    /* A retired pointer has no hover, press, capture or drag to clear. */
    octo_pointer *pointer = table->items[table->active_count++];
    pointer->input = (octo_input){.kind = kind, .pointer = id};
    pointer->pick = (octo_pointer_pick){.kind = kind, .pointer = id, .view = OCTO_NO_INDEX, .hit = octo_miss()};
    pointer->is_gone = true;
    pointer->must_cancel = false;
    pointer->last_left = OCTO_NONE;
    pointer->wheel.is_set = false;
    *added = pointer;
    return OCTO_OK;
}

void octo_pointers_retire_idle(octo_manager *manager)
{
    octo_pointer_table *table = &manager->pointers;
    size_t kept = 0;
    for (size_t i = 0; i < table->active_count; i++) {
        octo_pointer *pointer = table->items[i];
        if (octo_pointer_is_present(pointer) || pointer->buttons != 0 || pointer->hover.count > 0) {
            table->items[i] = table->items[kept];
            table->items[kept++] = pointer;
        }
    }
    table->active_count = kept;
}

void octo_pointers_request_pick(octo_manager *manager)
{
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        manager->pointers.items[i]->needs_pick = true;
    }
}

void octo_pointers_request_cancel(octo_manager *manager)
{
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_pointer *pointer = manager->pointers.items[i];
        pointer->must_cancel = pointer->is_gone = pointer->needs_pick = true;
    }
    manager->latest_down.is_held_by_gui = false;
    manager->has_cancels = true;
}

void octo_pointers_free(octo_manager *manager)
{
    octo_heap *heap = &manager->heap;
    for (size_t i = 0; i < manager->pointers.allocated_count; i++) {
        octo_pointer *pointer = manager->pointers.items[i];
        octo_path_free(&pointer->hover, heap);
        octo_path_free(&pointer->capture_path, heap);
        octo_map_free(&pointer->drag.moved, heap);
        octo_path_free(&pointer->drag.path, heap);
        octo_path_free(&pointer->drag.drop_path, heap);
        for (size_t button = 0; button < OCTO_BUTTON_COUNT; button++) {
            octo_path_free(&pointer->presses[button].path, heap);
        }
        octo_free(heap, pointer, 1, sizeof *pointer);
    }
    octo_free(heap, manager->pointers.items, manager->pointers.capacity, sizeof(octo_pointer *));
}

octo_weak_ref octo_weak_ref_to(octo_scene *scene, octo_object object)
{
    return (octo_weak_ref){object, octo_object_is_visible(scene, object), octo_object_is_pickable(scene, object)};
}

bool octo_weak_ref_is_valid(octo_scene *scene, const octo_weak_ref *ref)
{
    if (ref->object == OCTO_NONE) {
        return true;
    }
    return octo_object_exists(scene, ref->object) &&
           (!ref->was_visible || octo_object_is_visible(scene, ref->object)) &&
           (!ref->was_pickable || octo_object_is_pickable(scene, ref->object));
}
