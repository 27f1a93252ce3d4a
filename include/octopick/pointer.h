/** @file
 * What the pointers are doing now.
 */
#ifndef OCTOPICK_POINTER_H
#define OCTOPICK_POINTER_H

#include <octopick/event.h>

OCTO_BEGIN_DECLARATIONS

/** The state of one pointer, as of the events sent so far. A handle that does not apply is #OCTO_NONE. */
typedef struct octo_pointer_info {
    bool is_active;       /**< It is hovering in the window, or holds a button. */
    float x;              /**< Its latest position. */
    float y;              /**< As `x`, but downwards. */
    uint32_t view;        /**< The view that it is in or was pressed in, or #OCTO_NO_INDEX. */
    uint32_t buttons;     /**< The buttons held, each as `1 << button`. */
    octo_object hovered;  /**< The object that it hovers. */
    octo_object pressed;  /**< The target of its lowest held button. */
    octo_object captured; /**< What has captured it. */
    /** The innermost drag source, for any button, that it hovers. Use it to choose a cursor. */
    octo_object draggable;
    octo_object dragged;     /**< What it drags. */
    octo_object drop_target; /**< The object that the dragged one is over. */
    octo_hit hit;            /**< Its latest pick. */
    /** Its drag was released and not cancelled, and the drop and the drag end are being sent. */
    bool is_dropping;
    uint64_t reserved[8]; /**< Always zero. */
} octo_pointer_info;

/** Describes a pointer. One that the manager does not know is not active, which is not an error. */
OCTO_API octo_status octo_manager_get_pointer(const octo_manager *manager, octo_pointer_kind kind, uint64_t pointer,
                                              octo_pointer_info *info);

/** Says whether an object exists and is between its enter and its leave, for any pointer. */
OCTO_API bool octo_manager_is_hovered(const octo_manager *manager, octo_object object);

/** Says whether an object exists and a press on it or a descendant is under way. */
OCTO_API bool octo_manager_is_pressed(const octo_manager *manager, octo_object object);

/** Says whether an object exists and is between its drag start and its drag end. */
OCTO_API bool octo_manager_is_dragged(const octo_manager *manager, octo_object object);

OCTO_END_DECLARATIONS

#endif
