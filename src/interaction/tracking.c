#include "interaction/tracking.h"

#include "base/compiler.h"
#include "interaction/drag.h"
#include "interaction/hovering.h"
#include "interaction/picking.h"
#include "interaction/press.h"
#include "interaction/resting.h"

static bool is_same_aim(const octo_aim *a, const octo_aim *b)
{
    bool is_same = a->x == b->x && a->y == b->y;
    for (size_t axis = 0; axis < 3 && is_same; axis++) {
        is_same = a->ray.origin[axis] == b->ray.origin[axis] && a->ray.direction[axis] == b->ray.direction[axis];
    }
    return is_same;
}

/* In a large scene, what an object's events read is not in the cache. The old target's events hide the wait. */
OCTO_ALWAYS_INLINE void prefetch_for_events(const octo_manager *manager, octo_object object)
{
    OCTO_PREFETCH(octo_data_at(manager->scene, octo_slot_of(object)));
    const octo_roster *roster = octo_roster_place(&manager->rosters, object);
    if (roster) {
        OCTO_PREFETCH(roster->behaviors.first);
        OCTO_PREFETCH(roster->listeners.first);
        OCTO_PREFETCH(roster->listeners.last);
    }
}

/*
 * Aims and picks at an input's position, and on success makes that the pointer's aim. The input is the pointer's own
 * latest one, unless `is_fed`.
 */
static bool look(octo_manager *manager, octo_pointer *pointer, const octo_input *input, bool is_fed, bool *has_moved)
{
    const bool keeps_view = pointer->buttons != 0 && pointer->press_view != OCTO_NO_INDEX;
    octo_aim aim;
    octo_screen_query sight;
    octo_aim_in_view(manager, input, keeps_view ? pointer->press_view : octo_view_at(manager, input), &aim, &sight);
    /* Under the GUI, only a press that is under way has a use for the pick. */
    aim.can_pick &=
        (is_fed || octo_pointer_is_present(pointer)) && (!manager->gui_has_pointer || pointer->buttons != 0);
    aim.is_decisive = is_fed && input->type != OCTO_INPUT_MOVE;
    *has_moved = (is_fed && input->type == OCTO_INPUT_MOVE) || !is_same_aim(&aim, &pointer->aim);

    /* Before the pick, since a picker may ask to be asked again. */
    pointer->is_stale = false;
    pointer->revision = manager->scene->revision;
    if (!octo_succeeds(manager, octo_aim_pick_in_sight(manager, &aim, &sight)) ||
        !octo_succeeds(manager, octo_resting_correct(manager, pointer, &aim, !is_fed && !*has_moved))) {
        pointer->is_stale = true;
        return false;
    }
    prefetch_for_events(manager, aim.hit.object);
    pointer->aim = aim;
    return true;
}

static octo_object hover_target(const octo_manager *manager, const octo_pointer *pointer)
{
    if (pointer->capture.object != OCTO_NONE && octo_lives(manager, pointer->capture.object)) {
        return pointer->capture.object;
    }
    return manager->gui_has_pointer ? OCTO_NONE : octo_target_of(manager, &pointer->aim.hit);
}

static bool react(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    if (pointer->buttons == 0) {
        return octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    }
    const octo_object source = octo_drag_prepare(manager, pointer, octo_presses_measure(manager, pointer));
    const bool is_hovering = octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    if (source != OCTO_NONE) {
        octo_drag_start(manager, pointer, source);
    }
    const bool is_dragging = octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS);
    return (!is_dragging || octo_drag_continue(manager, pointer, has_moved)) && is_hovering;
}

bool octo_track_input(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    bool has_moved = false;
    if (!look(manager, pointer, input, true, &has_moved)) {
        return false;
    }
    pointer->input = *input;
    pointer->is_gone = false;
    return react(manager, pointer, has_moved);
}

void octo_track_scene(octo_manager *manager, octo_pointer *pointer)
{
    octo_presses_verify(manager, pointer);
    bool has_moved = false;
    const bool may_differ = pointer->is_stale || pointer->revision != manager->scene->revision;
    if (may_differ && look(manager, pointer, &pointer->input, false, &has_moved)) {
        (void)react(manager, pointer, has_moved);
    }
}
