#include "interaction/drop_target.h"

#include "interaction/dispatch.h"
#include "interaction/drag_source.h"
#include "interaction/picking.h"

static void notify_drop_target(octo_manager *manager, const octo_pointer *pointer, octo_event_type type)
{
    const octo_drag_state *drag = &pointer->drag;
    octo_event *event = octo_next_event(manager, pointer, type);
    event->button = drag->button;
    event->related = drag->source.object;
    octo_event_set_hit(event, &pointer->pick, &drag->drop_hit);
    octo_bubble(manager, &drag->drop_path);
}

static bool can_drop_on(const octo_manager *manager, const octo_pointer *pointer, const octo_path *path)
{
    return octo_object_is_alive(manager, octo_path_target(path)) && octo_drag_is_valid(manager, pointer);
}

void octo_leave_drop_target(octo_manager *manager, octo_pointer *pointer)
{
    octo_path *path = &pointer->drag.drop_path;
    if (path->count > 0 && path->steps[0].is_entered) {
        path->steps[0].is_entered = false;
        notify_drop_target(manager, pointer, OCTO_EVENT_DRAG_LEAVE);
    }
    path->count = 0;
}

/* Builds the path of the object behind the dragged one in the manager's scratch path, which is empty on failure. */
static bool find_drop_target(octo_manager *manager, octo_pointer *pointer)
{
    octo_drag_state *drag = &pointer->drag;
    octo_status status = OCTO_OK;
    drag->drop_hit = octo_miss();
    if (!octo_gui_has(manager, pointer->pick.kind)) {
        status = octo_pick_behind_drag(manager, &pointer->pick, drag->source.object, &drag->moved, &drag->drop_hit);
    }
    const octo_object target = octo_target_of(manager, &drag->drop_hit);
    return octo_record_status(manager, octo_path_build(&manager->scratch, &manager->heap, manager->scene, target)) &&
           octo_record_status(manager, status);
}

bool octo_follow_drop_target(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    const bool is_found = find_drop_target(manager, pointer);
    pointer->needs_pick |= !is_found;
    octo_path *found = &manager->scratch;
    octo_path *current = &pointer->drag.drop_path;
    const bool is_same = found->count == current->count && octo_path_common_count(found, current) == found->count;
    if (!is_same) {
        octo_leave_drop_target(manager, pointer);
        if (can_drop_on(manager, pointer, found)) {
            octo_path_swap(current, found);
            current->steps[0].is_entered = true;
            notify_drop_target(manager, pointer, OCTO_EVENT_DRAG_ENTER);
        }
    }
    if ((has_moved || !is_same) && can_drop_on(manager, pointer, current)) {
        notify_drop_target(manager, pointer, OCTO_EVENT_DRAG_OVER);
    }
    return is_found;
}

void octo_send_drop(octo_manager *manager, const octo_pointer *pointer)
{
    if (can_drop_on(manager, pointer, &pointer->drag.drop_path)) {
        notify_drop_target(manager, pointer, OCTO_EVENT_DROP);
    }
}
