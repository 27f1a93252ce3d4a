#include "interaction/hovering.h"

#include "interaction/dispatch.h"
#include "interaction/hysteresis.h"

static void bubble_crossing(octo_manager *manager, octo_pointer *pointer, octo_event_type type, octo_object related)
{
    pointer->is_over = type == OCTO_EVENT_OVER;
    if (octo_has_listener_for(manager, type)) {
        octo_event *event = octo_next_event(manager, pointer, type);
        event->related = related;
        octo_bubble(manager, &pointer->hover);
    }
}

static void send_crossing(octo_manager *manager, const octo_pointer *pointer, octo_event_type type,
                          octo_path_step *step, octo_object related)
{
    step->is_entered = type == OCTO_EVENT_ENTER;
    if (octo_has_listener_for(manager, type) && octo_object_is_alive(manager, step->object)) {
        octo_event *event = octo_next_event(manager, pointer, type);
        event->related = related;
        octo_send(manager, step->object);
    }
}

static void bubble_part_crossing(octo_manager *manager, octo_pointer *pointer, octo_event_type type,
                                 octo_object related)
{
    pointer->is_in_part = type == OCTO_EVENT_PART_ENTER;
    if (octo_has_listener_for(manager, type)) {
        octo_event *event = octo_next_event(manager, pointer, type);
        event->related = related;
        octo_event_set_hit(event, &pointer->pick, &pointer->part_hit);
        octo_bubble(manager, &pointer->hover);
    }
}

/* During a capture, the pointer may really be on something other than its target. */
static uint32_t part_under(const octo_pointer *pointer, octo_object target)
{
    return pointer->pick.hit.object == target ? pointer->pick.hit.part : OCTO_NO_INDEX;
}

/* If the ancestors change, the part is left and entered again, so that each of them hears both halves. */
static void leave_part(octo_manager *manager, octo_pointer *pointer, const octo_path *next)
{
    const octo_path *old = &pointer->hover;
    const octo_object target = octo_path_target(next);
    if (pointer->is_in_part && (part_under(pointer, target) != pointer->part_hit.part || old->count != next->count ||
                                octo_path_common_count(old, next) != old->count)) {
        bubble_part_crossing(manager, pointer, OCTO_EVENT_PART_LEAVE, target);
    }
}

static void enter_part(octo_manager *manager, octo_pointer *pointer, octo_object old_target)
{
    const octo_object target = octo_path_target(&pointer->hover);
    if (part_under(pointer, target) != OCTO_NO_INDEX && !pointer->is_in_part && pointer->is_over &&
        octo_object_is_alive(manager, target)) {
        pointer->part_hit = pointer->pick.hit;
        bubble_part_crossing(manager, pointer, OCTO_EVENT_PART_ENTER, old_target);
    }
}

/*
 * Marks the objects that are in both paths, which get no leave and no second enter. They are the common ancestors,
 * unless objects have been reparented.
 */
static void mark_shared(const octo_scene *scene, octo_path *old, octo_path *next, bool may_be_reparented)
{
    const size_t common = octo_path_common_count(old, next);
    for (size_t i = 0; i < old->count; i++) {
        octo_path_step *match = NULL;
        if (old->count - i <= common) {
            match = &next->steps[next->count - (old->count - i)];
        } else if (may_be_reparented) {
            match = octo_path_find_by_depth(next, scene, old->steps[i].object);
        }
        old->steps[i].is_shared = match != NULL;
        if (match) {
            match->is_entered = old->steps[i].is_entered;
        }
    }
}

static void leave_old(octo_manager *manager, octo_pointer *pointer, octo_object new_target)
{
    if (pointer->is_over && new_target != octo_path_target(&pointer->hover)) {
        bubble_crossing(manager, pointer, OCTO_EVENT_OUT, new_target);
    }
    for (size_t i = 0; i < pointer->hover.count; i++) {
        octo_path_step *step = &pointer->hover.steps[i];
        if (step->is_entered && !step->is_shared) {
            octo_hysteresis_note_leave(manager->scene, pointer, step->object);
            send_crossing(manager, pointer, OCTO_EVENT_LEAVE, step, new_target);
        }
    }
}

static void enter_new(octo_manager *manager, octo_pointer *pointer, octo_object old_target)
{
    if (!pointer->is_over) {
        /* With no target to get the over, its ancestors' enters wait for the next pick too. */
        if (!octo_object_is_alive(manager, octo_path_target(&pointer->hover))) {
            return;
        }
        bubble_crossing(manager, pointer, OCTO_EVENT_OVER, old_target);
    }
    for (size_t i = pointer->hover.count; i-- > 0;) {
        octo_path_step *step = &pointer->hover.steps[i];
        if (!step->is_entered) {
            send_crossing(manager, pointer, OCTO_EVENT_ENTER, step, old_target);
        }
    }
}

bool octo_hover_move_to(octo_manager *manager, octo_pointer *pointer, octo_object target)
{
    const octo_object old_target = octo_path_target(&pointer->hover);
    const uint64_t revision = manager->scene->revision;
    const bool scene_changed = revision != pointer->hover_revision;
    if (target == old_target && !scene_changed) {
        leave_part(manager, pointer, &pointer->hover);
        enter_part(manager, pointer, old_target);
        return true;
    }
    octo_path *next = &manager->scratch;
    const bool is_built = octo_record_status(manager, octo_path_build(next, &manager->heap, manager->scene, target));
    pointer->needs_pick |= !is_built;
    pointer->hover_revision = revision;
    mark_shared(manager->scene, &pointer->hover, next, scene_changed);
    leave_part(manager, pointer, next);
    leave_old(manager, pointer, octo_path_target(next));
    octo_path_swap(&pointer->hover, next);
    enter_new(manager, pointer, old_target);
    enter_part(manager, pointer, old_target);
    return is_built;
}
