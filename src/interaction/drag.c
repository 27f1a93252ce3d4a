#include "interaction/drag.h"

#include "base/compiler.h"
#include "interaction/dispatch.h"
#include "interaction/drop_target.h"
#include "interaction/picking.h"

#include <octopick/pointer.h>

static bool can_start(const octo_manager *manager, octo_object source, octo_button button)
{
    return (octo_drag_buttons(manager, source) >> button & 1u) != 0 && !octo_manager_is_dragged(manager, source);
}

static void capture_for_drag(const octo_manager *manager, octo_pointer *pointer, octo_object source, octo_button button)
{
    octo_press *press = &pointer->presses[button];
    pointer->capture = octo_weak_ref_to(manager->scene, source);
    pointer->drag.button = button;
    press->is_handled = press->has_moved = true;
    press->may_click = press->may_long_press = false;
}

octo_object octo_drag_prepare(octo_manager *manager, octo_pointer *pointer, uint32_t buttons)
{
    for (; buttons != 0 && !octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS); buttons &= buttons - 1) {
        const octo_button button = (octo_button)octo_lowest_bit(buttons);
        const octo_object source = octo_drag_source_in(manager, &pointer->presses[button].path, 1u << button);
        if (pointer->presses[button].may_drag && can_start(manager, source, button)) {
            capture_for_drag(manager, pointer, source, button);
            return source;
        }
    }
    return OCTO_NONE;
}

/* A drag starts on its own object if the pointer is on that, or else on the one that it takes over from. */
static void find_grab(octo_manager *manager, octo_pointer_pick *pick, const octo_drag_origin *origin)
{
    (void)octo_record_status(manager, octo_pick_subtree_at_pointer(manager, pick, origin->source, false, &pick->hit));
    if (pick->hit.object == OCTO_NONE && origin->predecessor != OCTO_NONE) {
        (void)octo_record_status(manager,
                                 octo_pick_subtree_at_pointer(manager, pick, origin->predecessor, false, &pick->hit));
    }
}

octo_drag_origin octo_drag_prepare_request(octo_manager *manager, octo_pointer *pointer)
{
    octo_drag_request *request = &manager->drag_request;
    const octo_drag_origin origin = {request->object, &request->pick, pointer->drag.source.object};
    request->object = OCTO_NONE;
    if (!can_start(manager, origin.source, request->button)) {
        return (octo_drag_origin){0};
    }
    find_grab(manager, &request->pick, &origin);
    if (origin.predecessor != OCTO_NONE) {
        octo_drag_end(manager, pointer);
    }
    capture_for_drag(manager, pointer, origin.source, request->button);
    return origin;
}

static void note_moved(octo_object object, void *context)
{
    octo_manager *manager = context;
    octo_map *moved = &manager->dragging->moved;
    if (object != OCTO_NONE && object != manager->dragging->source.object && !octo_map_find(moved, object) &&
        octo_record_status(manager, octo_map_reserve(moved, &manager->heap))) {
        octo_map_add(moved, object, 0);
    }
}

static void note_declared_moves(octo_manager *manager, octo_drag_state *drag)
{
    manager->dragging = drag;
    for (const octo_subscriber *head = octo_first_behavior(&manager->object_listeners, drag->source.object); head;
         head = head->next) {
        const octo_attachment *attached = head->user;
        if ((attached->drag_buttons >> drag->button & 1u) != 0) {
            note_moved(attached->drag_moves, manager);
        }
    }
}

octo_move_observer octo_drag_observe_moves(octo_manager *manager, octo_pointer *pointer)
{
    const octo_move_observer outer = manager->scene->move_observer;
    manager->dragging = &pointer->drag;
    manager->scene->move_observer = (octo_move_observer){note_moved, manager};
    return outer;
}

static void send_drag(octo_manager *manager, octo_pointer *pointer)
{
    const octo_move_observer outer = octo_drag_observe_moves(manager, pointer);
    octo_bubble_button(manager, pointer, OCTO_EVENT_DRAG, pointer->drag.button, &pointer->drag.path);
    manager->scene->move_observer = outer;
}

void octo_drag_start(octo_manager *manager, octo_pointer *pointer, const octo_drag_origin *origin)
{
    const octo_object source = origin->source;
    octo_drag_state *drag = &pointer->drag;
    if (pointer->must_cancel || !octo_object_is_alive(manager, source) ||
        !octo_record_status(manager, octo_path_build(&drag->path, &manager->heap, manager->scene, source))) {
        return;
    }
    drag->source = octo_weak_ref_to(manager->scene, source);
    drag->is_aborted = false;
    drag->is_from_code = origin->pick != NULL;
    octo_map_free(&drag->moved, &manager->heap);
    note_declared_moves(manager, drag);
    octo_event *event = octo_next_event(manager, pointer, OCTO_EVENT_DRAG_START);
    octo_event_set_pick(event, origin->pick ? origin->pick : &pointer->presses[drag->button].pick);
    event->related = origin->predecessor;
    event->is_from_code = drag->is_from_code;
    event->button = drag->button;
    octo_bubble(manager, &drag->path);
}

bool octo_drag_continue(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    if (has_moved && octo_drag_is_valid(manager, pointer)) {
        send_drag(manager, pointer);
    }
    return !octo_drag_is_valid(manager, pointer) || octo_follow_drop_target(manager, pointer, has_moved);
}

void octo_drag_end(octo_manager *manager, octo_pointer *pointer)
{
    octo_leave_drop_target(manager, pointer);
    pointer->drag.source.object = OCTO_NONE;
    octo_event *event = octo_next_event(manager, pointer, OCTO_EVENT_DRAG_END);
    event->button = pointer->drag.button;
    event->cancelled = !octo_is_dropping(pointer);
    octo_bubble(manager, &pointer->drag.path);
    pointer->drag.is_released = false;
}

void octo_drag_release(octo_manager *manager, octo_pointer *pointer)
{
    /* This is decided before the drop, because a drop listener may destroy the dragged object. */
    pointer->drag.is_released = octo_drag_is_valid(manager, pointer);
    octo_send_drop(manager, pointer);
    octo_drag_end(manager, pointer);
}
