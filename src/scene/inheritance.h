/*
 * What objects inherit: the world matrix, visibility, pickability, depth and space. A change only marks the objects
 * that it affects, and octo_resolve works them out when they are next needed. Nothing here allocates.
 */
#ifndef OCTO_SCENE_INHERITANCE_H
#define OCTO_SCENE_INHERITANCE_H

#include "scene/scene.h"

typedef enum octo_change {
    OCTO_CHANGE_TRANSFORM,    /* It stops at a group with a space, whose members do not store where it is. */
    OCTO_CHANGE_EFFECT_SCALE, /* The same, but it never leads to a rebuild. */
    OCTO_CHANGE_HOLD,         /* A behavior is being attached, so a large group should expect to move. */
    OCTO_CHANGE_ANY
} octo_change;

/* Notes a change that only this object's entry in the indexes has to follow. */
void octo_mark_changed(octo_scene *scene, octo_slot slot);

/* The same, for a change that never leads to a rebuild, and that has already raised the scene's revision. */
void octo_mark_pending(octo_scene *scene, octo_slot slot);

/* Notes a change that the object's descendants inherit. */
void octo_mark_stale(octo_scene *scene, octo_slot root, octo_change change);

/* Returns an object's data with its inherited fields up to date. It writes nothing once the scene is refreshed. */
const octo_object_data *octo_resolve(const octo_scene *scene, octo_slot slot);

/* 1 for a root. */
static inline uint32_t octo_depth_of(const octo_scene *scene, octo_slot slot)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    return data->is_all_stale ? octo_resolve(scene, slot)->depth : data->depth;
}

/* An object's true world matrix, whether or not it is a member of a group's space. */
octo_affine octo_world_of(const octo_scene *scene, octo_slot slot);

/* Where an object would be if neither it nor an ancestor up to `root` had an effect scale. The scene is refreshed. */
octo_affine octo_world_at_rest(const octo_scene *scene, octo_slot slot, octo_slot root);

/* A child's world matrix, without its effect scale. */
static inline octo_affine octo_child_world(const octo_affine *parent_world, const octo_object_data *child)
{
    return child->parent == OCTO_ROOT_SLOT ? child->local : octo_affine_multiply(parent_world, &child->local);
}

/* Has every group above an object pass its moves on to all its descendants, for one that cannot be a member. */
void octo_follow_groups(const octo_scene *scene, octo_slot slot);

#endif
