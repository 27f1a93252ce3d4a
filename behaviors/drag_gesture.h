/* The steps of a draggable's gesture, from the press to the end. */
#ifndef OCTO_BEHAVIORS_DRAG_GESTURE_H
#define OCTO_BEHAVIORS_DRAG_GESTURE_H

#include "drag_motion.h"

/* The object that a drag moves: the desc's `moves`, or else the one that has the behavior. */
octo_object octo_draggable_own_object(const octo_draggable *self);

void octo_draggable_note_press(octo_draggable *self, const octo_event *down);
void octo_draggable_note_pointer(octo_draggable *self, const octo_event *event);

void octo_draggable_begin(octo_draggable *self, octo_scene *scene, const octo_event *start);
void octo_draggable_continue(octo_draggable *self, octo_scene *scene, const octo_event *event);
void octo_draggable_pinch(octo_draggable *self, octo_scene *scene, const octo_event *event);
void octo_draggable_end(octo_draggable *self, octo_scene *scene, bool cancelled);

/* Takes ownership of the selection, which may be NULL. */
void octo_draggable_replace_selection(octo_draggable *self, const octo_scene *scene, octo_selection *selection);

/* If the object is inside a selected one, the drag moves the outermost of those in its place. */
void octo_draggable_grab_outermost(octo_draggable *self, octo_scene *scene);

#endif
