#include "selection.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

static size_t size_for(size_t capacity)
{
    return sizeof(octo_selection) +
           capacity * (sizeof(octo_transform_change) + sizeof(octo_saved_parent) + sizeof(octo_object) + sizeof(bool));
}

static int compare_objects(const void *a, const void *b)
{
    const octo_object first = *(const octo_object *)a;
    const octo_object second = *(const octo_object *)b;
    return (first > second) - (first < second);
}

/* Returns the first place that holds the object, or the capacity. */
static size_t find(const octo_selection *selection, octo_object object)
{
    size_t low = 0;
    for (size_t high = selection->capacity; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (selection->sorted[middle] < object) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < selection->capacity && selection->sorted[low] == object ? low : selection->capacity;
}

octo_status octo_selection_create(const octo_scene *scene, const octo_object *objects, size_t count,
                                  octo_selection **selection)
{
    if (count > 0 && !objects) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (count > OCTO_MAX_OBJECTS || count > SIZE_MAX / size_for(1)) {
        return OCTO_ERROR_TOO_MANY_OBJECTS;
    }
    for (size_t i = 0; i < count; i++) {
        if (!octo_object_exists(scene, objects[i])) {
            return OCTO_ERROR_DEAD_OBJECT;
        }
    }
    *selection = NULL;
    if (count == 0) {
        return OCTO_OK;
    }
    const octo_allocator *allocator = octo_scene_allocator(scene);
    octo_selection *made = allocator->allocate(size_for(count), alignof(octo_selection), allocator->context);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(made, 0, size_for(count));
    made->capacity = count;
    made->parents = (void *)&made->changes[count];
    made->sorted = memcpy(&made->parents[count], objects, count * sizeof *objects);
    qsort(made->sorted, count, sizeof *objects, compare_objects);
    bool *is_listed = (bool *)&made->sorted[count];
    for (size_t i = 0; i < count; i++) {
        const size_t place = find(made, objects[i]);
        if (!is_listed[place]) {
            is_listed[place] = true;
            made->changes[made->count++].object = objects[i];
        }
    }
    *selection = made;
    return OCTO_OK;
}

void octo_selection_destroy(const octo_scene *scene, octo_selection *selection)
{
    if (selection) {
        const octo_allocator *allocator = octo_scene_allocator(scene);
        allocator->release(selection, size_for(selection->capacity), allocator->context);
    }
}

bool octo_selection_has_ancestor_of(const octo_selection *selection, const octo_scene *scene, octo_object object)
{
    do {
        object = octo_object_parent(scene, object);
    } while (object != OCTO_NONE && find(selection, object) == selection->capacity);
    return object != OCTO_NONE;
}

octo_saved_parent *octo_selection_start_parent(const octo_selection *selection, octo_object object)
{
    return &selection->parents[find(selection, object)];
}

void octo_selection_record_after(octo_selection *selection, const octo_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        octo_transform_change change = selection->changes[i];
        if (octo_object_get_transform(scene, change.object, &change.after) == OCTO_OK &&
            octo_object_get_matrix(scene, change.object, change.after_matrix) == OCTO_OK) {
            selection->changes[kept++] = change;
        }
    }
    selection->count = kept;
}

void octo_selection_record_before(octo_selection *selection, octo_scene *scene)
{
    octo_selection_record_after(selection, scene);
    for (size_t i = 0; i < selection->count; i++) {
        octo_transform_change *change = &selection->changes[i];
        change->before = change->after;
        memcpy(change->before_matrix, change->after_matrix, sizeof change->before_matrix);
        *octo_selection_start_parent(selection, change->object) = octo_saved_parent_of(scene, change->object);
    }
}

void octo_selection_place(const octo_selection *selection, octo_scene *scene, const octo_transform_change *change,
                          const octo_gesture_motion *motion)
{
    const octo_object object = change->object;
    const octo_saved_parent *parent = octo_selection_start_parent(selection, object);
    const bool is_at_start = glms_vec3_eq(motion->offset, 0) && motion->angle == 0 && motion->scale == 1;
    /* This is asked at each step, since one member may have been put inside another meanwhile. */
    if (octo_selection_has_ancestor_of(selection, scene, object)) {
        return;
    }
    if (is_at_start && parent->object == octo_object_parent(scene, object)) {
        (void)octo_undo_changes(scene, change, 1);
    } else {
        const octo_saved_transform start = octo_side_of_change(change, false);
        octo_place_object(scene, object, &start, parent, motion);
    }
}
