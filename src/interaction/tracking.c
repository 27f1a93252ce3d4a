#include "interaction/tracking.h"

#include "base/compiler.h"
#include "interaction/capture.h"
#include "interaction/drag.h"
#include "interaction/hovering.h"
#include "interaction/hysteresis.h"
#include "interaction/picking.h"
#include "interaction/pinch.h"
#include "interaction/press.h"
#include "interaction/wheel.h"

static bool is_same_position(const octo_pointer_pick *a, const octo_pointer_pick *b)
{
    return a->x == b->x && a->y == b->y && octo_is_same_position(a->anchor, b->anchor) &&
           octo_are_same_floats(a->ray.direction, b->ray.direction) && octo_is_same_orientation(a, b);
}

/* In a large scene the new target's listeners are not in the cache. Prefetch them while the leave events run. */
OCTO_ALWAYS_INLINE void prefetch_for_events(const octo_manager *manager, octo_object object)
{
    OCTO_PREFETCH(octo_data_at(manager->scene, octo_slot_of(object)));
    const octo_object_listeners *entry = octo_listener_table_address(&manager->object_listeners, object);
    if (entry) {
        OCTO_PREFETCH(entry->behaviors.first);
        OCTO_PREFETCH(entry->listeners.first);
        OCTO_PREFETCH(entry->listeners.last);
    }
}

/*
 * Picks at an input's position, and on success stores the result in the pointer. `is_fed` is true for new input, and
 * false where the pointer's latest input is picked again.
 */
static bool update_pick(octo_manager *manager, octo_pointer *pointer, const octo_input *input, bool is_fed,
                        bool *has_moved)
{
    const bool keeps_view = pointer->buttons != 0 && pointer->press_view != OCTO_NO_INDEX;
    octo_pointer_pick pick;
    octo_screen_query query;
    octo_pointer_pick_init(manager, input, keeps_view ? pointer->press_view : octo_view_at(manager, input), &pick,
                           &query);
    /* Under the GUI, only a press that is under way has a use for the pick. */
    pick.can_pick &=
        (is_fed || octo_pointer_is_present(pointer)) && (!octo_gui_has(manager, input->kind) || pointer->buttons != 0);
    pick.is_decisive = is_fed && input->type != OCTO_INPUT_MOVE;
    *has_moved = (is_fed && input->type == OCTO_INPUT_MOVE) || !is_same_position(&pick, &pointer->pick);

    /* This is cleared before the pick, since a picker may call octo_manager_pick_again. */
    pointer->needs_pick = false;
    pointer->revision = manager->scene->revision;
    if (!octo_record_status(manager, octo_pick_at_pointer_on_screen(manager, &pick, &query)) ||
        !octo_record_status(manager, octo_hysteresis_apply(manager, pointer, &pick, !is_fed && !*has_moved))) {
        pointer->needs_pick = true;
        return false;
    }
    prefetch_for_events(manager, pick.hit.object);
    pointer->pick = pick;
    return true;
}

static bool is_finger_on_empty_space(const octo_manager *manager, const octo_pointer *pointer)
{
    return pointer->buttons != 0 && pointer->pick.kind == OCTO_POINTER_TOUCH && octo_follows_edition_2(manager) &&
           pointer->presses[octo_lowest_bit(pointer->buttons)].target.object == OCTO_NONE;
}

static octo_object hover_target(const octo_manager *manager, const octo_pointer *pointer)
{
    if (pointer->capture.object != OCTO_NONE && octo_object_is_alive(manager, pointer->capture.object)) {
        return pointer->capture.object;
    }
    const bool hovers_nothing = octo_gui_has(manager, pointer->pick.kind) || is_finger_on_empty_space(manager, pointer);
    return hovers_nothing ? OCTO_NONE : octo_target_of(manager, &pointer->pick.hit);
}

/* Announces the capture that preparing a drag has made, and starts that drag. */
static bool update_hover_and_start(octo_manager *manager, octo_pointer *pointer, octo_drag_origin origin)
{
    octo_capture_announce(manager, pointer);
    const bool is_hovering = octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    if (origin.source != OCTO_NONE) {
        octo_drag_start(manager, pointer, &origin);
    }
    return is_hovering;
}

static bool start_drag_by(octo_manager *manager, octo_pointer *pointer, uint32_t buttons)
{
    return update_hover_and_start(manager, pointer,
                                  (octo_drag_origin){.source = octo_drag_prepare(manager, pointer, buttons)});
}

static bool start_requested_drag(octo_manager *manager, octo_pointer *pointer)
{
    octo_drag_request *request = &manager->drag_request;
    const bool was_being_served = request->is_being_served;
    request->is_being_served = true;
    octo_pinch_end(manager, pointer, OCTO_ALL_BUTTONS, true);
    const bool is_hovering = update_hover_and_start(manager, pointer, octo_drag_prepare_request(manager, pointer));
    request->is_being_served = was_being_served;
    return is_hovering;
}

/* A pinch on an object is part of its first finger's drag, so the second finger's motion starts that too. */
static void update_pinch(octo_manager *manager, octo_pointer *finger)
{
    octo_pointer *first = finger->pinch.is_first ? finger : finger->pinch.partner;
    if (octo_pinch_awaits_drag(first)) {
        (void)start_drag_by(manager, first, 1u << OCTO_BUTTON_LEFT);
    }
    octo_pinch_follow(manager, first);
}

static bool update_hover_and_drag(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    if (pointer->buttons == 0) {
        return octo_hover_move_to(manager, pointer, hover_target(manager, pointer));
    }
    bool is_tracked = start_drag_by(manager, pointer, octo_presses_check_threshold(manager, pointer));
    if (octo_has_drag_request(manager, pointer)) {
        is_tracked &= start_requested_drag(manager, pointer);
        has_moved = true;
    }
    if (octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS)) {
        is_tracked &= octo_drag_continue(manager, pointer, has_moved);
    }
    if (pointer->pinch.partner) {
        update_pinch(manager, pointer);
    }
    return is_tracked;
}

bool octo_track_input(octo_manager *manager, octo_pointer *pointer, const octo_input *input)
{
    bool has_moved = false;
    if (!update_pick(manager, pointer, input, true, &has_moved)) {
        return false;
    }
    pointer->input = *input;
    pointer->is_gone = false;
    octo_wheel_check_threshold(manager, pointer);
    return update_hover_and_drag(manager, pointer, has_moved);
}

void octo_track_scene(octo_manager *manager, octo_pointer *pointer)
{
    octo_presses_cancel_if_invalid(manager, pointer);
    bool has_moved = false;
    const bool may_differ = pointer->needs_pick || pointer->revision != manager->scene->revision;
    if (may_differ && update_pick(manager, pointer, &pointer->input, false, &has_moved)) {
        (void)update_hover_and_drag(manager, pointer, has_moved);
    }
}
