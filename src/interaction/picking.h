/* The manager's picks: its options, and its picker. */
#ifndef OCTO_INTERACTION_PICKING_H
#define OCTO_INTERACTION_PICKING_H

#include "interaction/state.h"

/* Asks the picker, skipping `exclude` if it is set. The hit names a living object or none, on failure too. */
octo_status octo_aim_pick(const octo_manager *manager, const octo_aim *aim, octo_object exclude, octo_hit *hit);

/* As octo_aim_pick with nothing skipped, for an aim that was just made: it spares inverting the camera again. */
octo_status octo_aim_pick_in_sight(const octo_manager *manager, octo_aim *aim, const octo_screen_query *sight);

/* Tests `root` and its descendants alone, with or without their effect scales. It never asks a replaced picker. */
octo_status octo_aim_pick_within(const octo_manager *manager, const octo_aim *aim, octo_object root, bool at_rest,
                                 octo_hit *hit);

/* The object of a hit, unless it is a blocker. */
static inline octo_object octo_target_of(const octo_manager *manager, const octo_hit *hit)
{
    const octo_roster *roster = manager->has_blockers ? octo_roster_find(&manager->rosters, hit->object) : NULL;
    return roster && roster->is_blocker ? OCTO_NONE : hit->object;
}

#endif
