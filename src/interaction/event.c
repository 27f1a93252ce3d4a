/* What a listener can do about an event. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/picking.h"

static const char *const type_names[OCTO_EVENT_TYPE_COUNT] = {
    [OCTO_EVENT_ENTER] = "enter",
    [OCTO_EVENT_LEAVE] = "leave",
    [OCTO_EVENT_OVER] = "over",
    [OCTO_EVENT_OUT] = "out",
    [OCTO_EVENT_MOVE] = "move",
    [OCTO_EVENT_DOWN] = "down",
    [OCTO_EVENT_UP] = "up",
    [OCTO_EVENT_CANCEL] = "cancel",
    [OCTO_EVENT_CLICK] = "click",
    [OCTO_EVENT_DOUBLE_CLICK] = "double_click",
    [OCTO_EVENT_LONG_PRESS] = "long_press",
    [OCTO_EVENT_WHEEL] = "wheel",
    [OCTO_EVENT_DRAG_START] = "drag_start",
    [OCTO_EVENT_DRAG] = "drag",
    [OCTO_EVENT_DRAG_END] = "drag_end",
    [OCTO_EVENT_DRAG_ENTER] = "drag_enter",
    [OCTO_EVENT_DRAG_OVER] = "drag_over",
    [OCTO_EVENT_DRAG_LEAVE] = "drag_leave",
    [OCTO_EVENT_DROP] = "drop",
    [OCTO_EVENT_GOT_CAPTURE] = "got_capture",
    [OCTO_EVENT_LOST_CAPTURE] = "lost_capture",
    [OCTO_EVENT_PART_ENTER] = "part_enter",
    [OCTO_EVENT_PART_LEAVE] = "part_leave",
    [OCTO_EVENT_PINCH_START] = "pinch_start",
    [OCTO_EVENT_PINCH] = "pinch",
    [OCTO_EVENT_PINCH_END] = "pinch_end",
};

const char *octo_event_type_name(octo_event_type type)
{
    return (unsigned)type < OCTO_EVENT_TYPE_COUNT ? type_names[type] : "unknown";
}

static octo_pointer *pointer_of(const octo_event *event)
{
    return event && event->manager ? octo_pointer_find(event->manager, event->kind, event->pointer) : NULL;
}

static void claim_presses(octo_pointer *pointer)
{
    for (octo_button button = 0; (unsigned)button < OCTO_BUTTON_COUNT; button++) {
        pointer->presses[button].is_handled |= octo_pointer_holds(pointer, button);
    }
}

/* The event is not const, so that behaviors cannot stop one. */
void octo_event_stop(octo_event *event)
{
    if (event && event->manager) {
        event->manager->is_stopped = true;
    }
}

void octo_event_claim(const octo_event *event)
{
    octo_pointer *pointer = pointer_of(event);
    if (pointer) {
        event->manager->is_claimed = true;
        if (event->type != OCTO_EVENT_WHEEL) {
            claim_presses(pointer);
        }
    }
}

void octo_event_suppress_click(const octo_event *event)
{
    octo_pointer *pointer = pointer_of(event);
    if (pointer && (unsigned)event->button < OCTO_BUTTON_COUNT) {
        pointer->presses[event->button].may_click = false;
    }
}

octo_status octo_event_capture(const octo_event *event, octo_object object)
{
    if (!event || !event->manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!octo_object_exists(event->manager->scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    octo_pointer *pointer = pointer_of(event);
    if (!pointer || pointer->buttons == 0) {
        return OCTO_ERROR_NOT_PRESSED;
    }
    pointer->capture = octo_weak_ref_to(event->manager->scene, object);
    pointer->needs_pick = true;
    claim_presses(pointer);
    return OCTO_OK;
}

void octo_event_release_capture(const octo_event *event)
{
    octo_pointer *pointer = pointer_of(event);
    if (pointer) {
        pointer->capture.object = OCTO_NONE;
        pointer->needs_pick = true;
    }
}

octo_status octo_event_pick_behind(const octo_event *event, octo_object object, octo_hit *hit)
{
    if (hit) {
        *hit = octo_miss();
    }
    if (!event || !event->manager || !hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)event->kind >= OCTO_POINTER_KIND_COUNT) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (object != OCTO_NONE && !octo_object_exists(event->manager->scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    const octo_pointer *pointer = pointer_of(event);
    const octo_input input = {.kind = event->kind,
                              .pointer = event->pointer,
                              .x = event->x,
                              .y = event->y,
                              .ray = event->ray,
                              .touch_radius = pointer ? pointer->input.touch_radius : 0};
    octo_pointer_pick pick;
    octo_screen_query query;
    octo_pointer_pick_init(event->manager, &input, event->view, &pick, &query);
    const bool is_dragging = object != OCTO_NONE && pointer && pointer->drag.source.object != OCTO_NONE;
    return is_dragging ? octo_pick_behind_drag(event->manager, &pick, object, &pointer->drag.moved, hit)
                       : octo_pick_at_pointer(event->manager, &pick, object, hit);
}
