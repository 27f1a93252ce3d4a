#include "drag_changes.h"

#include <octopick/manager.h>

#include <stdalign.h>
#include <string.h>

octo_status octo_drag_make_selection(const octo_draggable *self, const octo_scene *scene, const octo_object *objects,
                                     size_t count, octo_selection **selection)
{
    if (count >= OCTO_MAX_OBJECTS) {
        return OCTO_ERROR_TOO_MANY_OBJECTS;
    }
    const octo_allocator *allocator = octo_scene_allocator(scene);
    const size_t size = (count + 1) * sizeof *objects;
    octo_object *list = allocator->allocate(size, alignof(octo_object), allocator->context);
    if (!list) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    list[0] = self->drag.object;
    for (size_t i = 0; i < count; i++) {
        list[i + 1] = objects[i];
    }
    const octo_status status = octo_selection_create(scene, list, count + 1, selection);
    allocator->release(list, size, allocator->context);
    return status;
}

/* The object's own change, with the transform that it began with. */
static octo_transform_change own_change(const octo_draggable *self)
{
    octo_transform_change change = {self->drag.object, .before = self->start_transform.parts};
    memcpy(change.before_matrix, self->start_transform.matrix, sizeof change.before_matrix);
    return change;
}

/* Completes the changes, drops those of the dead, and returns their count. A cancelled drag changes nothing. */
static size_t complete_changes(octo_transform_change *changes, size_t count, const octo_draggable *self)
{
    const octo_scene *scene = octo_manager_scene(self->drag.manager);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        octo_transform_change change = changes[i].object == self->drag.object ? own_change(self) : changes[i];
        change.after = change.before;
        memcpy(change.after_matrix, change.before_matrix, sizeof change.after_matrix);
        if (!self->outcome.cancelled) {
            (void)octo_object_get_transform(scene, change.object, &change.after);
            (void)octo_object_get_matrix(scene, change.object, change.after_matrix);
        }
        if (octo_object_exists(scene, change.object)) {
            changes[kept++] = change;
        }
    }
    return kept;
}

void octo_drag_report_end(octo_draggable *self)
{
    if (!self->owes_end) {
        return;
    }
    self->owes_end = false;
    octo_drag outcome = self->outcome;
    octo_transform_change alone = {.object = outcome.object};
    outcome.changes = self->selection ? self->selection->changes : &alone;
    if (self->selection) {
        outcome.change_count = self->selection->count =
            complete_changes(self->selection->changes, self->selection->count, self);
    } else if (!self->desc.report_only) {
        outcome.change_count = complete_changes(&alone, 1, self);
    }
    self->desc.on_end(&outcome, self->desc.user);
}
