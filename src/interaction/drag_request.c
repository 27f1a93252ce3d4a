/* A drag that code starts, in place of a press that passes the threshold. */
#include "base/compiler.h"
#include "interaction/call.h"
#include "interaction/drag.h"

#include <octopick/pointer.h>

/* The pointer that went down last if it is still pressed, or else any that is. */
static const octo_pointer *find_pressed(const octo_manager *manager)
{
    const octo_input *down = &manager->latest_down.input;
    const octo_pointer *pointer = octo_pointer_find(manager, down->kind, down->pointer);
    for (size_t i = manager->pointers.active_count; i > 0 && (!pointer || pointer->buttons == 0); i--) {
        pointer = manager->pointers.items[i - 1];
    }
    return pointer;
}

/* Fills in where the drag starts, and returns the buttons that could hold it. */
static uint32_t find_press(const octo_manager *manager, octo_drag_request *request)
{
    const uint32_t type_bit = manager->dispatch.type_bit;
    const octo_pointer *pointer = type_bit != 0 ? manager->dispatch.pointer : find_pressed(manager);
    const octo_input *down = &manager->latest_down.input;
    if (type_bit == 0 && manager->latest_down.is_held_by_gui) {
        request->is_for_gui_press = true;
        request->pick = (octo_pointer_pick){.kind = down->kind, .pointer = down->pointer};
        return 1u << down->button;
    }
    if (!pointer) {
        return 0;
    }
    request->pick =
        type_bit == 1u << OCTO_EVENT_DRAG_START ? pointer->presses[pointer->drag.button].pick : pointer->pick;
    return pointer->buttons;
}

octo_status octo_manager_start_drag(octo_manager *manager, octo_object object)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!octo_object_is_alive(manager, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    if (manager->drag_request.is_being_served) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_drag_request request = {.object = object};
    const uint32_t held = find_press(manager, &request);
    const uint32_t buttons = held & octo_drag_buttons(manager, object);
    if (buttons == 0) {
        return held == 0 ? OCTO_ERROR_NOT_PRESSED : OCTO_ERROR_NOT_ATTACHED;
    }
    if (octo_manager_is_dragged(manager, object)) {
        return OCTO_OK;
    }
    request.button = (octo_button)octo_lowest_bit(buttons);
    octo_call_begin(manager);
    manager->drag_request = request;
    return octo_call_end(manager);
}
