/* The manager's picks, which apply its options and its picker. */
#ifndef OCTO_INTERACTION_PICKING_H
#define OCTO_INTERACTION_PICKING_H

#include "interaction/state.h"

/* Calls the picker, skipping `exclude` if it is set. The hit names a living object or none, even on failure. */
octo_status octo_pick_at_pointer(const octo_manager *manager, const octo_pointer_pick *pick, octo_object exclude,
                                 octo_hit *hit);

/* As octo_pick_at_pointer, and also skips the objects in `moved` with their descendants. */
octo_status octo_pick_behind_drag(octo_manager *manager, const octo_pointer_pick *pick, octo_object exclude,
                                  const octo_map *moved, octo_hit *hit);

/*
 * As octo_pick_at_pointer with nothing skipped, writing to `pick->hit`. It reuses the screen query from
 * octo_pointer_pick_init, so that the camera is not inverted twice.
 */
octo_status octo_pick_at_pointer_on_screen(const octo_manager *manager, octo_pointer_pick *pick,
                                           const octo_screen_query *query);

/* Tests `root` and its descendants alone, with or without their effect scales. It never asks a replaced picker. */
octo_status octo_pick_subtree_at_pointer(const octo_manager *manager, const octo_pointer_pick *pick, octo_object root,
                                         bool at_rest, octo_hit *hit);

/* Whether something other than `exclude` and its descendants hides the point of a hit that lies beside the pointer. */
bool octo_is_hit_hidden(const octo_manager *manager, const octo_pointer_pick *pick, const octo_hit *hit,
                        octo_object exclude);

/* The object of a hit, unless it is a blocker. */
static inline octo_object octo_target_of(const octo_manager *manager, const octo_hit *hit)
{
    const octo_object_listeners *entry =
        manager->has_blockers ? octo_listener_table_find(&manager->object_listeners, hit->object) : NULL;
    return entry && entry->is_blocker ? OCTO_NONE : hit->object;
}

#endif
