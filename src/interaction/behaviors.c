#include "interaction/behaviors.h"

#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/dispatch.h"
#include "interaction/drag_source.h"
#include "interaction/listeners.h"

#include <string.h>

static void list_unlink(octo_list_node *member)
{
    member->previous->next = member->next;
    member->next->previous = member->previous;
    octo_list_init(member);
}

/* `member` must be unlinked. */
static void list_insert_before(octo_list_node *place, octo_list_node *member)
{
    *member = (octo_list_node){place->previous, place};
    place->previous->next = member;
    place->previous = member;
}

static void wake(octo_manager *manager, octo_attachment *attached)
{
    if (attached->type->on_update && attached->awake.next == &attached->awake) {
        list_insert_before(&manager->awake_behaviors, &attached->awake);
        attached->woken_at = manager->clock.now.time;
    }
}

static octo_attachment *find(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    for (const octo_subscriber *head = octo_first_behavior(&manager->object_listeners, object); head;
         head = head->next) {
        octo_attachment *attached = head->user;
        if (attached->type == type) {
            return attached;
        }
    }
    return NULL;
}

static void forward_event(octo_event *event, void *user)
{
    const octo_attachment *attached = user;
    attached->type->on_event(&attached->behavior, event);
}

/* A drag ends with the behavior that carries it out or is the last to allow it, even if another is attached at once. */
static void abort_drag(octo_manager *manager, const octo_attachment *attached)
{
    const octo_object object = attached->behavior.object;
    const uint32_t still_allowed = attached->drag_moves == OCTO_NONE ? octo_drag_buttons(manager, object) : 0;
    const uint32_t buttons = attached->drag_buttons & ~still_allowed;
    for (size_t i = 0; buttons != 0 && i < manager->pointers.active_count; i++) {
        octo_drag_state *drag = &manager->pointers.items[i]->drag;
        drag->is_aborted |= drag->source.object == object && (buttons >> drag->button & 1u) != 0;
    }
}

static void on_removed(octo_manager *manager, octo_subscriber *head)
{
    octo_attachment *attached = head->user;
    list_unlink(&attached->awake);
    list_unlink(&attached->picking);
    (void)octo_object_release_pickable(manager->scene, head->object);
    abort_drag(manager, attached);
    if (attached->type->on_destroy) {
        attached->is_in_on_destroy = true;
        attached->type->on_destroy(&attached->behavior);
        attached->is_in_on_destroy = false;
    }
}

static octo_status check_object(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    if (!manager || !type) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return octo_object_is_alive(manager, object) ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT;
}

static octo_status subscribe(octo_manager *manager, octo_object_listeners *entry, const octo_behavior_type *type,
                             const octo_behavior_desc *desc, octo_subscriber **head)
{
    if (entry->behaviors.count == OCTO_MAX_BEHAVIORS) {
        return OCTO_ERROR_TOO_MANY_LISTENERS;
    }
    const uint32_t types = octo_edition_types(manager) | (desc->takes_pinch ? OCTO_PINCH_TYPES : 0u);
    const octo_subscriber prototype = {.object = entry->object,
                                       .callback = forward_event,
                                       .on_removed = on_removed,
                                       .size = (uint32_t)(sizeof(octo_attachment) + type->state_size),
                                       .types = type->on_event ? types : 0};
    OCTO_TRY(octo_listener_list_append(manager, &entry->behaviors, &prototype, head));
    /* This comes last, so that a refusal leaves the scene untouched. It cannot fail on a living object. */
    (void)octo_object_hold_pickable(manager->scene, entry->object);
    return OCTO_OK;
}

static void init_attachment(octo_manager *manager, octo_attachment *attached, const octo_behavior_type *type,
                            const octo_behavior_desc *desc)
{
    attached->subscriber.user = attached;
    attached->type = type;
    attached->behavior =
        (octo_behavior){manager, manager->scene, attached->subscriber.object, .state = attached->state};
    attached->drag_buttons = desc->drag_buttons;
    attached->drag_threshold = desc->drag_threshold;
    attached->takes_pinch = desc->takes_pinch;
    attached->drag_moves = desc->drag_moves;
    attached->is_in_on_destroy = false;
    if (desc->state) {
        memcpy(attached->state, desc->state, type->state_size);
    } else {
        memset(attached->state, 0, type->state_size);
    }
    octo_list_init(&attached->awake);
    octo_list_init(&attached->picking);
    if (type->on_pick) {
        list_insert_before(&manager->picking_behaviors, &attached->picking);
    }
    if (desc->is_awake) {
        wake(manager, attached);
    }
}

octo_status octo_behavior_attach(octo_manager *manager, octo_object object, const octo_behavior_type *type,
                                 const octo_behavior_desc *desc)
{
    OCTO_TRY(check_object(manager, object, type));
    const octo_behavior_desc resolved = desc ? *desc : (octo_behavior_desc){0};
    if (type->state_size > OCTO_MAX_BEHAVIOR_STATE) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    if (resolved.drag_buttons > OCTO_ALL_BUTTONS) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_check_length(resolved.drag_threshold));
    if (find(manager, object, type)) {
        return OCTO_ERROR_ALREADY_ATTACHED;
    }
    octo_object_listeners *entry = NULL;
    OCTO_TRY(octo_listener_table_ensure(manager, object, &entry));
    octo_subscriber *head = NULL;
    OCTO_TRY(subscribe(manager, entry, type, &resolved, &head));
    init_attachment(manager, (octo_attachment *)head, type, &resolved);
    return OCTO_OK;
}

static octo_status look_up(const octo_manager *manager, octo_object object, const octo_behavior_type *type,
                           octo_attachment **attached)
{
    OCTO_TRY(check_object(manager, object, type));
    *attached = find(manager, object, type);
    return *attached ? OCTO_OK : OCTO_ERROR_NOT_ATTACHED;
}

octo_status octo_behavior_detach(octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    octo_attachment *attached = NULL;
    OCTO_TRY(look_up(manager, object, type, &attached));
    octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    octo_unsubscribe(manager, &entry->behaviors, &attached->subscriber);
    return OCTO_OK;
}

octo_status octo_behavior_wake(octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    octo_attachment *attached = NULL;
    OCTO_TRY(look_up(manager, object, type, &attached));
    wake(manager, attached);
    return OCTO_OK;
}

void *octo_behavior_state(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    octo_attachment *attached = NULL;
    return look_up(manager, object, type, &attached) == OCTO_OK ? attached->state : NULL;
}

void octo_behaviors_update(octo_manager *manager, float seconds)
{
    /* Behaviors that are woken from here on go behind the marker, and wait for the next update. */
    octo_list_node *awake = &manager->awake_behaviors;
    octo_list_node *marker = &manager->update_marker;
    list_insert_before(awake, marker);
    while (awake->next != marker) {
        octo_attachment *attached = (octo_attachment *)(void *)((char *)awake->next - offsetof(octo_attachment, awake));
        list_unlink(&attached->awake);
        if (octo_subscriber_begin(manager, &attached->subscriber)) {
            const double part = octo_clock_part_after(&manager->clock, attached->woken_at, seconds);
            if (attached->type->on_update(&attached->behavior, (float)part)) {
                wake(manager, attached);
            }
            octo_subscriber_end(manager, &attached->subscriber);
        }
    }
    list_unlink(marker);
}

static octo_attachment *as_attachment(const octo_subscriber *subscriber)
{
    return subscriber && subscriber->callback == forward_event ? subscriber->user : NULL;
}

static void call_on_recover(const octo_attachment *attached)
{
    if (attached->type->on_recover) {
        attached->type->on_recover(&attached->behavior);
    }
}

void octo_behaviors_recover(octo_manager *manager)
{
    octo_attachment *running = as_attachment(manager->subscriptions.running);
    if (running && manager->update_marker.next != &manager->update_marker) {
        wake(manager, running);
    }
    list_unlink(&manager->update_marker);
    for (const octo_subscriber *head = manager->subscriptions.removed; head; head = head->next_removed) {
        octo_attachment *attached = as_attachment(head);
        if (attached && attached->is_in_on_destroy) {
            call_on_recover(attached);
            attached->is_in_on_destroy = false;
        }
    }
    if (running) {
        call_on_recover(running);
    }
}
