/* The list of objects that a drag changes, and its report at the end. */
#ifndef OCTO_BEHAVIORS_DRAG_CHANGES_H
#define OCTO_BEHAVIORS_DRAG_CHANGES_H

#include "drag_motion.h"

/* The selection has the drag's own object first, whether or not the list holds it. */
octo_status octo_drag_make_selection(const octo_draggable *self, const octo_scene *scene, const octo_object *objects,
                                     size_t count, octo_selection **selection);

/* Calls `on_end`, if that is still owed. */
void octo_drag_report_end(octo_draggable *self);

#endif
