/* The part of a refresh that opens, places and closes the spaces of large groups. space.h has the idea. */
#ifndef OCTO_SCENE_GROUPS_H
#define OCTO_SCENE_GROUPS_H

#include "scene/scene.h"

/* Looks at the pending groups. It may mark more objects, so it runs before the pending objects are indexed. */
octo_status octo_update_groups(octo_scene *scene);

/*
 * Gives a member's box in its space: one that holds it, after rounding, wherever the group is placed, with the members'
 * effect scales or without them. False if that box is out of range.
 */
bool octo_member_box(const octo_scene *scene, octo_slot slot, octo_box *box);

/* How many points a member that is a billboard may reach beyond that box, while its group has the reference matrix. */
float octo_member_reach_on_screen(const octo_scene *scene, octo_slot slot);

#endif
