/* The draggable behavior's state, and how it moves its object and its selection. */
#ifndef OCTO_BEHAVIORS_DRAG_MOTION_H
#define OCTO_BEHAVIORS_DRAG_MOTION_H

#include "drag_placement.h"
#include "drag_turn.h"
#include "selection.h"

typedef enum octo_drag_phase { OCTO_NEVER_DRAGGED, OCTO_DRAGGING, OCTO_DRAG_IDLE, OCTO_RETURNING } octo_drag_phase;

/* The latest down, since the world may move before it becomes a drag. */
typedef struct octo_drag_press {
    octo_hit hit;
    octo_grab grab;
    octo_world_frame frame;
} octo_drag_press;

typedef struct octo_draggable {
    octo_turn_tracker turning; /* while dragging */
    octo_turn return_turn;     /* while returning */
    octo_draggable_desc desc;  /* with a unit direction; its limits are copied into `limits` */
    octo_box limits;
    octo_drag_phase phase;
    octo_drag drag;
    octo_saved_transform start_transform;
    vec3s world_start;
    octo_world_frame frame; /* that the world-space fields are in */
    octo_ray ray;           /* of the latest drag event */
    octo_drag_press press;
    octo_saved_parent start_parent;
    octo_selection *selection; /* NULL, or it holds `drag.object` too; kept for a later spring back */

    /* What is left to do if a callback unwinds. */
    bool owes_end;
    bool is_detaching;
    octo_drag outcome;

    /* While dragging. */
    octo_pointer_kind kind;
    uint64_t pointer;
    octo_drag_projector projector;
    octo_drag_anchor anchor;
    bool has_moved;
    bool must_rebase; /* the mode or an ignored camera has changed since the latest event */
    bool must_spring_back;
    float parent_matrix[16]; /* when the object was last placed */

    /* While returning. */
    vec3s return_offset, world_return_offset;
    float remaining;
} octo_draggable;

/* The turn that the object has now. */
octo_turn octo_drag_current_turn(const octo_draggable *self);

/* The desc's `align_axis` in world space, as it pointed before the drag: of unit length, or 0. */
vec3s octo_drag_aligned_axis(const octo_draggable *self, octo_scene *scene);

/* Where the parent and the viewer have moved together, the whole drag moves with them. Returns whether it did. */
bool octo_drag_follow_world(octo_draggable *self, octo_scene *scene);

/* Puts the object where the pointers ask, subject to the grid, the limits and the adjust callback. */
void octo_drag_place(octo_draggable *self, octo_scene *scene);

/* A parent that moves, or that hover scales, must not carry the object out from under the pointer. */
void octo_drag_cancel_parent_motion(octo_draggable *self, octo_scene *scene);

/* Picks up changes that others, such as a drop listener, have made to the object's transform. */
void octo_drag_read_transform(octo_draggable *self, octo_scene *scene);

/* Gives the rest of the selection the transforms that it had before the drag. */
void octo_drag_restore_followers(const octo_draggable *self, octo_scene *scene);

/* These return the object and its selection: at once, or over the next updates. */
void octo_drag_restore_start(octo_draggable *self, octo_scene *scene);
void octo_drag_begin_return(octo_draggable *self, octo_scene *scene);
void octo_drag_animate_return(octo_draggable *self, octo_scene *scene, float seconds);

#endif
