/* Questions about the hierarchy. */
#ifndef OCTO_SCENE_HIERARCHY_H
#define OCTO_SCENE_HIERARCHY_H

#include "scene/inheritance.h"
#include "scene/tree_links.h"

bool octo_is_within(const octo_scene *scene, octo_slot slot, octo_slot root);

#endif
