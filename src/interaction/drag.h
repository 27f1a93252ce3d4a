/* Drag start, drag and drag end. */
#ifndef OCTO_INTERACTION_DRAG_H
#define OCTO_INTERACTION_DRAG_H

#include "interaction/drag_source.h"

static inline bool octo_is_dragging_with(const octo_pointer *pointer, uint32_t buttons)
{
    return pointer->drag.source.object != OCTO_NONE && (buttons >> pointer->drag.button & 1u) != 0;
}

static inline bool octo_is_dropping(const octo_pointer *pointer)
{
    return pointer->drag.is_released && !pointer->must_cancel;
}

static inline bool octo_has_drag_request(const octo_manager *manager, const octo_pointer *pointer)
{
    const octo_drag_request *request = &manager->drag_request;
    return request->object != OCTO_NONE && request->pick.kind == pointer->input.kind &&
           request->pick.pointer == pointer->input.pointer && octo_pointer_holds(pointer, request->button);
}

/* True from the request on. */
static inline bool octo_has_drag_from_code(const octo_manager *manager, const octo_pointer *pointer)
{
    return octo_has_drag_request(manager, pointer) ||
           (pointer->drag.is_from_code && octo_is_dragging_with(pointer, OCTO_ALL_BUTTONS));
}

/* If one of `buttons` can start a drag, captures the pointer for it and returns its source. */
octo_object octo_drag_prepare(octo_manager *manager, octo_pointer *pointer, uint32_t buttons);

/* Where a drag starts, and why. */
typedef struct octo_drag_origin {
    octo_object source;            /* OCTO_NONE if none starts */
    const octo_pointer_pick *pick; /* NULL: that of the press */
    octo_object predecessor;       /* the object whose drag it takes over */
} octo_drag_origin;

/* As octo_drag_prepare, for the pointer's drag request, which it uses up. It ends the drag that the pointer has. */
octo_drag_origin octo_drag_prepare_request(octo_manager *manager, octo_pointer *pointer);

/* Starts the drag that was prepared, unless a callback has since cancelled it or destroyed its source. */
void octo_drag_start(octo_manager *manager, octo_pointer *pointer, const octo_drag_origin *origin);

/* Until the scene's move observer is set back to the result, whatever moves counts as moved by the pointer's drag. */
octo_move_observer octo_drag_observe_moves(octo_manager *manager, octo_pointer *pointer);

/* Sends the drag event if the pointer has moved, and updates the drop target. Returns false on failure. */
bool octo_drag_continue(octo_manager *manager, octo_pointer *pointer, bool has_moved);

/* Sends the drop, if there is a drop target, and ends the drag. */
void octo_drag_release(octo_manager *manager, octo_pointer *pointer);

/* Ends the drag. It counts as cancelled unless it is being dropped. */
void octo_drag_end(octo_manager *manager, octo_pointer *pointer);

#endif
