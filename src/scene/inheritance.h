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

/* Notes that the axes of an object's world matrix have changed. It must be marked too. */
static inline void octo_drop_inverse(octo_object_data *data)
{
    data->reuse = data->reuse == OCTO_REUSE_INVERSE ? OCTO_REUSE_SETTINGS : data->reuse;
}

static inline void octo_add_to_pending(octo_scene *scene, octo_slot slot, octo_object_data *data, bool is_edit)
{
    data->is_edited = is_edit || (data->is_pending && data->is_edited);
    if (data->has_space) {
        scene->has_pending_groups = true;
    }
    if (!data->is_pending) {
        data->is_pending = true;
        scene->pending[scene->pending_count++] = slot;
    }
}

/* Notes a change that only this object's entry in the indexes has to follow. */
void octo_mark_changed(octo_scene *scene, octo_slot slot);

/* The same, for a change that never leads to a rebuild, and that has already raised the scene's revision. */
void octo_mark_pending(octo_scene *scene, octo_slot slot);

/* Notes a change that the object's descendants inherit. */
void octo_mark_stale(octo_scene *scene, octo_slot root, octo_change change);

/* The same for a change of the local transform. It reads one cache line of an object without children. */
OCTO_ALWAYS_INLINE void octo_mark_moved(octo_scene *scene, octo_slot slot, octo_object_data *data)
{
    if (data->first_child != OCTO_ROOT_SLOT) {
        octo_mark_stale(scene, slot, OCTO_CHANGE_TRANSFORM);
        return;
    }
    data->is_stale = true;
    octo_add_to_pending(scene, slot, data, true);
    scene->revision++;
}

/* Returns an object's data with its inherited fields up to date. It writes nothing once the scene is refreshed. */
const octo_object_data *octo_resolve(const octo_scene *scene, octo_slot slot);

/* As octo_resolve, for an object of which only the matrix has changed. Returns the world matrix. */
OCTO_ALWAYS_INLINE const octo_affine *octo_resolve_move(const octo_scene *scene, octo_slot slot, octo_object_data *data)
{
    if (!octo_world_is_local(data)) {
        return &octo_resolve(scene, slot)->inherited_world;
    }
    data->is_stale = false;
    return &data->local;
}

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
