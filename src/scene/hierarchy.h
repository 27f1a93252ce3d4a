/* The links between objects, and the properties that children inherit. Nothing here recurses or allocates. */
#ifndef OCTO_SCENE_HIERARCHY_H
#define OCTO_SCENE_HIERARCHY_H

#include "scene/scene.h"

/* Makes an object the last child of `parent`. */
void octo_attach(octo_scene *scene, octo_slot slot, octo_slot parent);
void octo_detach(octo_scene *scene, octo_slot slot);

/* The object after `slot` in a walk of `root`'s subtree, parents first, or OCTO_ROOT_SLOT after the last. */
octo_slot octo_next_within(const octo_scene *scene, octo_slot root, octo_slot slot);

bool octo_is_within(const octo_scene *scene, octo_slot slot, octo_slot root);

/* Notes a change that only this object's entry in the indexes has to follow. */
void octo_mark_changed(octo_scene *scene, octo_slot slot);

/* Notes a change that the object's descendants inherit. */
void octo_mark_stale(octo_scene *scene, octo_slot slot);

/* As octo_mark_stale, for an effect scale, which never leads to a rebuild. */
void octo_mark_animated(octo_scene *scene, octo_slot slot);

/* Returns an object's data with its inherited fields up to date. */
const octo_object_data *octo_resolve(octo_scene *scene, octo_slot slot);

#endif
