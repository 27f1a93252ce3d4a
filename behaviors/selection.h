/* A list of objects that one gesture moves together, with their transforms before and after it. */
#ifndef OCTO_BEHAVIORS_SELECTION_H
#define OCTO_BEHAVIORS_SELECTION_H

#include "placement.h"

/* One block from the scene's allocator. */
typedef struct octo_selection {
    size_t capacity, count;
    octo_object *sorted;             /* all `capacity` handles, for searching */
    octo_saved_parent *parents;      /* at the start, in the order of `sorted` */
    octo_transform_change changes[]; /* in the order given, with each object once */
} octo_selection;

/* Every object must be alive. With a count of 0, the selection is NULL. */
octo_status octo_selection_create(const octo_scene *scene, const octo_object *objects, size_t count,
                                  octo_selection **selection);

/* NULL is allowed. */
void octo_selection_destroy(const octo_scene *scene, octo_selection *selection);

/* Whether an ancestor of the object is in the selection, and so already moves it. */
bool octo_selection_has_ancestor_of(const octo_selection *selection, const octo_scene *scene, octo_object object);

/* These two record the transforms as they are now, and drop the objects that have been destroyed. */
void octo_selection_record_before(octo_selection *selection, octo_scene *scene);
void octo_selection_record_after(octo_selection *selection, const octo_scene *scene);

/* The parent that a member had before the gesture. */
octo_saved_parent *octo_selection_start_parent(const octo_selection *selection, octo_object object);

/* Moves a member from where it was before the gesture. One that is inside another member is left to that one. */
void octo_selection_place(const octo_selection *selection, octo_scene *scene, const octo_transform_change *change,
                          const octo_gesture_motion *motion);

#endif
