#include "interaction/pinch.h"

#include "interaction/dispatch.h"
#include "interaction/drag.h"

#include <float.h>
#include <math.h>

enum { LEFT = 1 << OCTO_BUTTON_LEFT };

/* Fingers that are closer than this many points give no scale and no direction. */
static const double least_span = 4;

static bool is_pressed_finger(const octo_pointer *pointer, uint32_t buttons)
{
    return pointer->input.kind == OCTO_POINTER_TOUCH && (pointer->buttons & buttons) != 0;
}

static void suppress_clicks(octo_pointer *pointer)
{
    for (size_t button = 0; button < OCTO_BUTTON_COUNT; button++) {
        pointer->presses[button].may_click = false;
        pointer->presses[button].may_long_press = false;
    }
}

void octo_pinch_void_clicks(octo_manager *manager, octo_pointer *finger)
{
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_pointer *other = manager->pointers.items[i];
        if (other != finger && is_pressed_finger(other, OCTO_ALL_BUTTONS)) {
            suppress_clicks(other);
            suppress_clicks(finger);
        }
    }
}

/* What a finger drags, or would drag. */
static octo_object source_of(const octo_manager *manager, const octo_pointer *finger)
{
    const octo_press *press = &finger->presses[OCTO_BUTTON_LEFT];
    if (octo_is_dragging_with(finger, LEFT)) {
        return finger->drag.source.object;
    }
    return press->may_drag ? octo_drag_source_in(manager, &press->path, LEFT) : OCTO_NONE;
}

static bool takes_pinch(const octo_manager *manager, octo_object source)
{
    for (const octo_subscriber *head = octo_first_behavior(&manager->object_listeners, source); head;
         head = head->next) {
        const octo_attachment *attached = head->user;
        if (attached->takes_pinch && (attached->drag_buttons & LEFT) != 0) {
            return true;
        }
    }
    return false;
}

/* A finger that the scene has a use for does not pinch, unless that use was an earlier pinch. */
static bool is_free(const octo_manager *manager, const octo_pointer *finger)
{
    const octo_press *press = &finger->presses[OCTO_BUTTON_LEFT];
    return source_of(manager, finger) != OCTO_NONE ? manager->desc.pinch_overrides_drags
                                                   : !press->is_handled || press->has_pinched;
}

static bool is_scene_pinched(const octo_manager *manager, uint32_t view)
{
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        const octo_pointer *finger = manager->pointers.items[i];
        if (finger->pinch.is_first && finger->pinch.target == OCTO_NONE && finger->press_view == view) {
            return true;
        }
    }
    return false;
}

static float to_finite(double value)
{
    return (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

static double length_of(const float vector[2])
{
    return hypot((double)vector[0], (double)vector[1]);
}

static void measure(octo_pointer *first)
{
    const octo_pointer_pick *a = &first->pick;
    const octo_pointer_pick *b = &first->pinch.partner->pick;
    octo_pinch_state *pinch = &first->pinch;
    const float span[2] = {to_finite((double)b->x - a->x), to_finite((double)b->y - a->y)};
    pinch->middle[0] = a->x / 2 + b->x / 2;
    pinch->middle[1] = a->y / 2 + b->y / 2;
    if (length_of(span) >= least_span * fmax(a->pixels_per_point, 0.25)) {
        pinch->span[0] = span[0];
        pinch->span[1] = span[1];
    }
}

static void join(const octo_manager *manager, octo_pointer *first, octo_pointer *second, octo_object target)
{
    first->pinch = (octo_pinch_state){.partner = second, .is_first = true, .target = target};
    second->pinch = (octo_pinch_state){.partner = first};
    measure(first);
    octo_press *presses[] = {&first->presses[OCTO_BUTTON_LEFT], &second->presses[OCTO_BUTTON_LEFT]};
    presses[0]->has_pinched = presses[1]->has_pinched = true;
    if (target != OCTO_NONE) {
        presses[1]->may_drag = false;
        presses[1]->is_handled = true;
    } else if (manager->desc.pinch_overrides_drags) {
        presses[0]->may_drag = presses[1]->may_drag = false;
    }
}

static bool is_single_finger(const octo_pointer *pointer)
{
    return is_pressed_finger(pointer, LEFT) && !pointer->pinch.partner && pointer->press_view != OCTO_NO_INDEX;
}

void octo_pinch_pair(octo_manager *manager, octo_pointer *second)
{
    if (!is_single_finger(second) || octo_is_dragging_with(second, OCTO_ALL_BUTTONS)) {
        return;
    }
    const bool is_second_free = is_free(manager, second);
    octo_pointer *scene_partner = NULL;
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_pointer *first = manager->pointers.items[i];
        if (first == second || !is_single_finger(first) || first->press_view != second->press_view) {
            continue;
        }
        const octo_object source = source_of(manager, first);
        if (takes_pinch(manager, source) && (is_second_free || source_of(manager, second) == source)) {
            join(manager, first, second, source);
            return;
        }
        scene_partner = !scene_partner && is_free(manager, first) ? first : scene_partner;
    }
    if (scene_partner && is_second_free && !is_scene_pinched(manager, second->press_view)) {
        join(manager, scene_partner, second, OCTO_NONE);
    }
}

static bool has_moved(const octo_pointer *first)
{
    return first->presses[OCTO_BUTTON_LEFT].has_moved || first->pinch.partner->presses[OCTO_BUTTON_LEFT].has_moved;
}

bool octo_pinch_awaits_drag(const octo_pointer *first)
{
    return first->pinch.target != OCTO_NONE && has_moved(first) && !octo_is_dragging_with(first, OCTO_ALL_BUTTONS);
}

/* Reports the change from `before` to `now`. */
static void send(octo_manager *manager, octo_pointer *first, octo_event_type type, const octo_pinch_state *before,
                 bool cancelled)
{
    const octo_pinch_state *now = type == OCTO_EVENT_PINCH ? &first->pinch : before;
    const double dot = (double)before->span[0] * now->span[0] + (double)before->span[1] * now->span[1];
    const double cross = (double)before->span[0] * now->span[1] - (double)before->span[1] * now->span[0];
    octo_event *event = octo_next_event(manager, first, type);
    event->x = now->middle[0];
    event->y = now->middle[1];
    event->cancelled = cancelled;
    event->pinch = (octo_pinch){
        .pan = {to_finite((double)now->middle[0] - before->middle[0]),
                to_finite((double)now->middle[1] - before->middle[1])},
        .scale = to_finite(fmax(length_of(now->span) / length_of(before->span), FLT_MIN)),
        .twist = (float)atan2(cross, dot),
        .span = {now->span[0], now->span[1]},
    };
    octo_send(manager, now->target);
}

static void start(octo_manager *manager, octo_pointer *first)
{
    octo_pointer *fingers[] = {first, first->pinch.partner};
    const bool is_on_scene = first->pinch.target == OCTO_NONE;
    for (size_t i = 0; i < 2 && (!is_on_scene || manager->desc.pinch_overrides_drags); i++) {
        suppress_clicks(fingers[i]);
        if (is_on_scene && octo_is_dragging_with(fingers[i], LEFT)) {
            octo_drag_end(manager, fingers[i]);
        }
    }
    first->pinch.is_started = true;
    send(manager, first, OCTO_EVENT_PINCH_START, &first->pinch, false);
}

static bool can_go_on(const octo_manager *manager, const octo_pointer *first)
{
    const octo_object target = first->pinch.target;
    return !first->must_cancel && !first->pinch.partner->must_cancel &&
           (target == OCTO_NONE || (first->drag.source.object == target && octo_drag_is_valid(manager, first)));
}

void octo_pinch_follow(octo_manager *manager, octo_pointer *first)
{
    octo_pinch_state *pinch = &first->pinch;
    if (length_of(pinch->span) == 0) {
        measure(first);
        return;
    }
    if (!pinch->is_started && has_moved(first) && can_go_on(manager, first)) {
        start(manager, first);
    }
    if (!pinch->is_started || !can_go_on(manager, first)) {
        return;
    }
    const octo_pinch_state before = *pinch;
    measure(first);
    if (before.middle[0] != pinch->middle[0] || before.middle[1] != pinch->middle[1] ||
        before.span[0] != pinch->span[0] || before.span[1] != pinch->span[1]) {
        const octo_move_observer outer =
            pinch->target != OCTO_NONE ? octo_drag_observe_moves(manager, first) : manager->scene->move_observer;
        send(manager, first, OCTO_EVENT_PINCH, &before, false);
        manager->scene->move_observer = outer;
    }
}

void octo_pinch_end(octo_manager *manager, octo_pointer *pointer, uint32_t buttons, bool cancelled)
{
    octo_pointer *partner = pointer->pinch.partner;
    if (!partner || (buttons & LEFT) == 0) {
        return;
    }
    octo_pointer *first = pointer->pinch.is_first ? pointer : partner;
    const octo_pinch_state last = first->pinch;
    pointer->pinch = partner->pinch = (octo_pinch_state){0};
    if (last.is_started) {
        send(manager, first, OCTO_EVENT_PINCH_END, &last, cancelled);
    }
}
