#include "interaction/drag.h"

#include "base/compiler.h"
#include "interaction/dispatch.h"
#include "interaction/picking.h"

#include <octopick/pointer.h>

uint32_t octo_drag_buttons(const octo_manager *manager, octo_object object)
{
    const octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    if (!entry) {
        return 0;
    }
    uint32_t buttons = entry->drag_buttons;
    for (const octo_subscriber *head = entry->behaviors.first; head; head = head->next) {
        buttons |= ((const octo_attachment *)head->user)->drag_buttons;
    }
    return buttons;
}

octo_object octo_drag_source_in(const octo_manager *manager, const octo_path *path, uint32_t buttons)
{
    for (size_t i = 0; i < path->count; i++) {
        const octo_object object = path->steps[i].object;
        if ((octo_drag_buttons(manager, object) & buttons) != 0 && octo_object_is_alive(manager, object)) {
            return object;
        }
    }
    return OCTO_NONE;
}

float octo_drag_threshold(const octo_manager *manager, const octo_pointer *pointer, octo_button button)
{
    const octo_object source = octo_drag_source_in(manager, &pointer->presses[button].path, 1u << button);
    const octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, source);
    float least = INFINITY;
    for (const octo_subscriber *head = entry ? entry->behaviors.first : NULL; head; head = head->next) {
        const octo_attachment *attached = head->user;
        if ((attached->drag_buttons >> button & 1u) != 0 && attached->drag_threshold > 0) {
            least = fminf(least, attached->drag_threshold);
        }
    }
    const octo_pointer_kind kind = pointer->input.kind;
    return least == INFINITY ? manager->kinds[kind].threshold : least / (kind == OCTO_POINTER_RAY ? 1000.0f : 1.0f);
}

bool octo_manager_is_dragged(const octo_manager *manager, octo_object object)
{
    for (size_t i = 0; manager && i < manager->pointers.active_count; i++) {
        if (manager->pointers.items[i]->drag.source.object == object) {
            return octo_object_is_alive(manager, object);
        }
    }
    return false;
}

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
    const octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, drag->source.object);
    for (const octo_subscriber *head = entry ? entry->behaviors.first : NULL; head; head = head->next) {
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

bool octo_drag_is_valid(const octo_manager *manager, const octo_pointer *pointer)
{
    const octo_drag_state *drag = &pointer->drag;
    return !pointer->must_cancel && !drag->is_aborted && octo_weak_ref_is_valid(manager->scene, &drag->source) &&
           (octo_drag_buttons(manager, drag->source.object) >> drag->button & 1u) != 0;
}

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

static void leave_drop_target(octo_manager *manager, octo_pointer *pointer)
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

static bool follow_drop_target(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    const bool is_found = find_drop_target(manager, pointer);
    pointer->needs_pick |= !is_found;
    octo_path *found = &manager->scratch;
    octo_path *current = &pointer->drag.drop_path;
    const bool is_same = found->count == current->count && octo_path_common_count(found, current) == found->count;
    if (!is_same) {
        leave_drop_target(manager, pointer);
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

bool octo_drag_continue(octo_manager *manager, octo_pointer *pointer, bool has_moved)
{
    if (has_moved && octo_drag_is_valid(manager, pointer)) {
        send_drag(manager, pointer);
    }
    return !octo_drag_is_valid(manager, pointer) || follow_drop_target(manager, pointer, has_moved);
}

void octo_drag_end(octo_manager *manager, octo_pointer *pointer)
{
    leave_drop_target(manager, pointer);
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
    if (can_drop_on(manager, pointer, &pointer->drag.drop_path)) {
        notify_drop_target(manager, pointer, OCTO_EVENT_DROP);
    }
    octo_drag_end(manager, pointer);
}
