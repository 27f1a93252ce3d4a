/* What the model makes of a manager's events. Pointer n is of kind n / 2, and has n as its id. */
#include "trust/model/steps.h"

#include <math.h>

static void toggle(unsigned *bits, unsigned number, bool begins)
{
    require((*bits >> number & 1) == !begins);
    *bits ^= 1u << number;
}

static void switch_to(bool *flag, bool begins)
{
    require(*flag == !begins);
    *flag = begins;
}

void watch_event(octo_event *event, void *user)
{
    model *state = user;
    if (event->manager != state->manager) {
        return; /* It was destroyed from a callback, and is finishing its dispatch. */
    }
    require(event->pointer < MODEL_POINTERS && event->kind == event->pointer / 2);
    model_pointer *pointer = &state->pointers[event->pointer];
    model_object *target = model_find(state, event->target);
    switch (event->type) {
    case OCTO_EVENT_ENTER:
    case OCTO_EVENT_LEAVE:
        require(target);
        toggle(&target->entered, (unsigned)event->pointer, event->type == OCTO_EVENT_ENTER);
        break;
    case OCTO_EVENT_DOWN:
    case OCTO_EVENT_UP:
    case OCTO_EVENT_CANCEL:
        toggle(&pointer->buttons, event->button, event->type == OCTO_EVENT_DOWN);
        break;
    case OCTO_EVENT_DRAG_START:
    case OCTO_EVENT_DRAG_END:
        switch_to(&pointer->is_dragging, event->type == OCTO_EVENT_DRAG_START);
        break;
    case OCTO_EVENT_DRAG_ENTER:
    case OCTO_EVENT_DRAG_LEAVE:
        switch_to(&pointer->is_over_drop_target, event->type == OCTO_EVENT_DRAG_ENTER);
        break;
    case OCTO_EVENT_GOT_CAPTURE:
    case OCTO_EVENT_LOST_CAPTURE:
        switch_to(&pointer->is_captured, event->type == OCTO_EVENT_GOT_CAPTURE);
        break;
    case OCTO_EVENT_PINCH_START:
    case OCTO_EVENT_PINCH_END:
        switch_to(&pointer->is_pinching, event->type == OCTO_EVENT_PINCH_START);
        break;
    case OCTO_EVENT_PINCH:
        require(pointer->is_pinching && isnormal(event->pinch.scale) && isfinite(event->pinch.twist));
        break;
    case OCTO_EVENT_DRAG:
    case OCTO_EVENT_DRAG_OVER:
    case OCTO_EVENT_DROP:
        require(pointer->is_dragging);
        break;
    default:
        break;
    }
}

static void use_event(call *step, octo_event *event)
{
    octo_object handle = OCTO_NONE;
    octo_hit hit = {0};
    switch (draw(step, 12)) {
    case 1:
        octo_event_stop(event);
        break;
    case 2:
        octo_event_claim(event);
        break;
    case 3:
        octo_event_suppress_click(event);
        break;
    case 4:
        octo_event_release_capture(event);
        break;
    case 5:
        (void)draw_object(step, &handle);
        allow_status(step, true, OCTO_ERROR_NOT_PRESSED);
        (void)succeeds(step, octo_event_capture(GIVEN(step, 1, event), handle));
        break;
    case 6:
        note_fault(step, event->target != OCTO_NONE && !model_find(step->state, event->target), OCTO_ERROR_DEAD_OBJECT);
        if (succeeds(step, octo_event_pick_behind(GIVEN(step, 1, event), event->target, GIVEN(step, 2, &hit)))) {
            require(hit.outcome == OCTO_MISS || model_find(step->state, hit.object));
        }
        break;
    default:
        break;
    }
}

void scripted_listener(octo_event *event, void *user)
{
    model *state = user;
    require(event->current == OCTO_NONE || model_find(state, event->current));
    if (!state->is_muted) {
        call step = begin_call(state);
        use_event(&step, event);
        step_from_callback(state);
    }
}

void require_same_pointers(model *state)
{
    for (unsigned number = 0; number < MODEL_POINTERS; number++) {
        const model_pointer *pointer = &state->pointers[number];
        octo_pointer_info info;
        require(octo_manager_get_pointer(state->manager, (octo_pointer_kind)(number / 2), number, &info) == OCTO_OK);
        require(info.buttons == pointer->buttons);
        require(pointer->buttons != 0 || (!pointer->is_dragging && !pointer->is_captured && !pointer->is_pinching));
        require(pointer->is_dragging || !pointer->is_over_drop_target);
    }
    for (const model_object *object = state->objects; object < state->objects + state->object_count; object++) {
        require(octo_manager_is_hovered(state->manager, object->handle) == (object->is_alive && object->entered != 0));
    }
}
