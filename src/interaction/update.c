/* What happens to pointers without input: the passing of time, and cancels from code. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/call.h"
#include "interaction/drag.h"
#include "interaction/press.h"
#include "interaction/tracking.h"

octo_status octo_manager_update(octo_manager *manager, float seconds)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_length(seconds));
    if (manager->call_depth > 0) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_call_begin(manager);
    octo_clock_advance(&manager->clock, seconds);
    octo_behaviors_update(manager, seconds);
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_track_scene(manager, manager->pointers.items[i]);
        octo_presses_advance_time(manager, manager->pointers.items[i], seconds);
    }
    octo_pointers_retire_idle(manager);
    return octo_call_end(manager);
}

static bool awaits_update(const octo_manager *manager, const octo_pointer *pointer)
{
    bool awaits = pointer->needs_pick || pointer->revision != manager->scene->revision ||
                  !octo_presses_are_valid(manager, pointer) ||
                  !octo_weak_ref_is_valid(manager->scene, &pointer->capture);
    for (octo_button button = 0; (unsigned)button < OCTO_BUTTON_COUNT; button++) {
        awaits |= octo_pointer_holds(pointer, button) && pointer->presses[button].may_long_press;
    }
    return awaits;
}

bool octo_manager_is_idle(const octo_manager *manager)
{
    for (size_t i = 0; manager && i < manager->pointers.active_count; i++) {
        if (awaits_update(manager, manager->pointers.items[i])) {
            return false;
        }
    }
    return !manager || manager->awake_behaviors.next == &manager->awake_behaviors;
}

octo_status octo_manager_cancel_all(octo_manager *manager)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_call_begin(manager);
    octo_pointers_request_cancel(manager);
    return octo_call_end(manager);
}

octo_status octo_manager_cancel_drag(octo_manager *manager, octo_object object)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (object != OCTO_NONE && !octo_object_is_alive(manager, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    bool is_found = false;
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_pointer *pointer = manager->pointers.items[i];
        const octo_object dragged = pointer->drag.source.object;
        if (dragged != OCTO_NONE && (object == OCTO_NONE || object == dragged)) {
            pointer->must_cancel = is_found = true;
        }
    }
    if (!is_found) {
        return OCTO_ERROR_NOT_DRAGGED;
    }
    octo_call_begin(manager);
    manager->has_cancels = true;
    return octo_call_end(manager);
}
