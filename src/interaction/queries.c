/* What is hovered, pressed and dragged. */
#include "base/compiler.h"
#include "interaction/drag.h"

#include <octopick/pointer.h>

typedef bool (*pointer_test)(const octo_pointer *pointer, octo_object object);

static bool hovers(const octo_pointer *pointer, octo_object object)
{
    const octo_path_step *step = octo_path_find(&pointer->hover, object);
    return step && step->is_entered;
}

static bool presses(const octo_pointer *pointer, octo_object object)
{
    for (uint32_t held = pointer->buttons; held != 0; held &= held - 1) {
        if (octo_path_find(&pointer->presses[octo_lowest_bit(held)].path, object)) {
            return true;
        }
    }
    return false;
}

static bool drags(const octo_pointer *pointer, octo_object object)
{
    return pointer->drag.source.object == object;
}

static bool any_pointer(const octo_manager *manager, pointer_test test, octo_object object)
{
    for (size_t i = 0; manager && i < manager->pointers.active_count; i++) {
        if (test(manager->pointers.items[i], object)) {
            return octo_object_is_alive(manager, object);
        }
    }
    return false;
}

bool octo_manager_is_hovered(const octo_manager *manager, octo_object object)
{
    return any_pointer(manager, hovers, object);
}

bool octo_manager_is_pressed(const octo_manager *manager, octo_object object)
{
    return any_pointer(manager, presses, object);
}

bool octo_manager_is_dragged(const octo_manager *manager, octo_object object)
{
    return any_pointer(manager, drags, object);
}

static octo_object if_alive(const octo_manager *manager, octo_object object)
{
    return octo_object_is_alive(manager, object) ? object : OCTO_NONE;
}

static octo_pointer_info describe(const octo_manager *manager, const octo_pointer *pointer)
{
    const octo_object pressed =
        pointer->buttons != 0 ? pointer->presses[octo_lowest_bit(pointer->buttons)].target.object : OCTO_NONE;
    return (octo_pointer_info){
        .is_active = true,
        .x = pointer->pick.x,
        .y = pointer->pick.y,
        .view = pointer->pick.view,
        .buttons = pointer->buttons,
        .hovered = if_alive(manager, octo_path_target(&pointer->hover)),
        .pressed = if_alive(manager, pressed),
        .captured = if_alive(manager, pointer->capture.object),
        .draggable = octo_drag_source_in(manager, &pointer->hover, OCTO_ALL_BUTTONS),
        .dragged = if_alive(manager, pointer->drag.source.object),
        .drop_target = if_alive(manager, octo_path_target(&pointer->drag.drop_path)),
        .hit = pointer->pick.hit,
        .is_dropping = octo_is_dropping(pointer),
    };
}

octo_status octo_manager_get_pointer(const octo_manager *manager, octo_pointer_kind kind, uint64_t pointer,
                                     octo_pointer_info *info)
{
    if (!manager || !info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)kind >= OCTO_POINTER_KIND_COUNT) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    const octo_pointer *found = octo_pointer_find(manager, kind, pointer);
    *info = found ? describe(manager, found) : (octo_pointer_info){.view = OCTO_NO_INDEX, .hit = octo_miss()};
    return OCTO_OK;
}
