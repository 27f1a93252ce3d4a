#include "interaction/behaviors.h"

#include "base/result.h"
#include "interaction/dispatch.h"

#include <stdalign.h>
#include <string.h>

typedef struct attachment {
    octo_subscriber subscriber; /* first, so that freeing it frees the whole */
    octo_ring awake;
    const octo_behavior_type *type;
    octo_behavior behavior;
    uint32_t drag_buttons;
    alignas(16) unsigned char state[];
} attachment;

static void ring_leave(octo_ring *member)
{
    member->previous->next = member->next;
    member->next->previous = member->previous;
    octo_ring_init(member);
}

/* `member` must be alone. */
static void ring_insert_before(octo_ring *place, octo_ring *member)
{
    *member = (octo_ring){place->previous, place};
    place->previous->next = member;
    place->previous = member;
}

static void wake(octo_manager *manager, attachment *attached)
{
    if (attached->type->on_update && attached->awake.next == &attached->awake) {
        ring_insert_before(&manager->awake_behaviors, &attached->awake);
    }
}

static attachment *find(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    const octo_roster *roster = octo_roster_find(&manager->rosters, object);
    for (octo_subscriber *head = roster ? roster->behaviors.first : NULL; head; head = head->next) {
        attachment *attached = head->user;
        if (attached->type == type) {
            return attached;
        }
    }
    return NULL;
}

static void relay_event(octo_event *event, void *user)
{
    const attachment *attached = user;
    attached->type->on_event(&attached->behavior, event);
}

static void finish(octo_manager *manager, octo_subscriber *head)
{
    attachment *attached = head->user;
    ring_leave(&attached->awake);
    (void)octo_object_release_pickable(manager->scene, head->object);
    if (attached->type->on_destroy) {
        attached->type->on_destroy(&attached->behavior);
    }
}

static octo_status check_object(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    if (!manager || !type) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return octo_lives(manager, object) ? OCTO_OK : OCTO_ERROR_DEAD_OBJECT;
}

static octo_status subscribe(octo_manager *manager, octo_roster *roster, const octo_behavior_type *type,
                             octo_subscriber **head)
{
    if (roster->behaviors.count == OCTO_MAX_BEHAVIORS) {
        return OCTO_ERROR_TOO_MANY_LISTENERS;
    }
    const octo_subscriber model = {.object = roster->object,
                                   .callback = relay_event,
                                   .on_removed = finish,
                                   .size = (uint32_t)(sizeof(attachment) + type->state_size),
                                   .types = type->on_event ? OCTO_ALL_EVENT_TYPES : 0};
    OCTO_TRY(octo_subscribe(manager, &roster->behaviors, &model, head));
    /* Last, so that a refusal leaves the scene untouched. It cannot fail on a living object. */
    (void)octo_object_hold_pickable(manager->scene, roster->object);
    return OCTO_OK;
}

static void start(octo_manager *manager, attachment *attached, const octo_behavior_type *type,
                  const octo_behavior_desc *desc)
{
    attached->subscriber.user = attached;
    attached->type = type;
    attached->behavior =
        (octo_behavior){manager, manager->scene, attached->subscriber.object, .state = attached->state};
    attached->drag_buttons = desc->drag_buttons;
    if (desc->state) {
        memcpy(attached->state, desc->state, type->state_size);
    } else {
        memset(attached->state, 0, type->state_size);
    }
    octo_ring_init(&attached->awake);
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
    if (find(manager, object, type)) {
        return OCTO_ERROR_ALREADY_ATTACHED;
    }
    octo_roster *roster = NULL;
    OCTO_TRY(octo_roster_make(manager, object, &roster));
    octo_subscriber *head = NULL;
    OCTO_TRY(subscribe(manager, roster, type, &head));
    start(manager, (attachment *)head, type, &resolved);
    return OCTO_OK;
}

static octo_status look_up(const octo_manager *manager, octo_object object, const octo_behavior_type *type,
                           attachment **attached)
{
    OCTO_TRY(check_object(manager, object, type));
    *attached = find(manager, object, type);
    return *attached ? OCTO_OK : OCTO_ERROR_NOT_ATTACHED;
}

octo_status octo_behavior_detach(octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    attachment *attached = NULL;
    OCTO_TRY(look_up(manager, object, type, &attached));
    octo_roster *roster = octo_roster_find(&manager->rosters, object);
    octo_unsubscribe(manager, &roster->behaviors, &attached->subscriber);
    return OCTO_OK;
}

octo_status octo_behavior_wake(octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    attachment *attached = NULL;
    OCTO_TRY(look_up(manager, object, type, &attached));
    wake(manager, attached);
    return OCTO_OK;
}

void *octo_behavior_state(const octo_manager *manager, octo_object object, const octo_behavior_type *type)
{
    attachment *attached = NULL;
    return look_up(manager, object, type, &attached) == OCTO_OK ? attached->state : NULL;
}

void octo_behaviors_update(octo_manager *manager, float seconds)
{
    /* Those woken from here on line up behind the marker, and wait for the next update. */
    octo_ring *ring = &manager->awake_behaviors;
    octo_ring *marker = &manager->update_marker;
    ring_insert_before(ring, marker);
    while (ring->next != marker) {
        attachment *attached = (attachment *)(void *)((char *)ring->next - offsetof(attachment, awake));
        ring_leave(&attached->awake);
        if (octo_subscriber_begin(manager, &attached->subscriber)) {
            if (attached->type->on_update(&attached->behavior, seconds)) {
                wake(manager, attached);
            }
            octo_subscriber_end(manager, &attached->subscriber);
        }
    }
    ring_leave(marker);
}

uint32_t octo_drag_buttons(const octo_manager *manager, octo_object object)
{
    const octo_roster *roster = octo_roster_find(&manager->rosters, object);
    if (!roster) {
        return 0;
    }
    uint32_t buttons = roster->drag_buttons;
    for (const octo_subscriber *head = roster->behaviors.first; head; head = head->next) {
        buttons |= ((const attachment *)head->user)->drag_buttons;
    }
    return buttons;
}
