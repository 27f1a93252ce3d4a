#include "drag_gesture.h"

#include "drag_changes.h"
#include "sight_line.h"

#include <string.h>

octo_object octo_draggable_own_object(const octo_draggable *self)
{
    return self->desc.moves != OCTO_NONE ? self->desc.moves : self->drag.source;
}

void octo_draggable_note_press(octo_draggable *self, const octo_event *down)
{
    self->press =
        (octo_drag_press){down->hit, octo_grab_of(down, octo_vec3(down->hit.point)),
                          octo_world_frame_of(down->manager, octo_draggable_own_object(self), down->view, &down->ray)};
}

static octo_grab grab_for(const octo_draggable *self, const octo_event *start, vec3s origin)
{
    /* An object from a palette is not under the pointer yet, so it is held by its origin. */
    if (start->is_from_code && start->related == OCTO_NONE && start->hit.object == OCTO_NONE) {
        return (octo_grab){.point = origin, .distance = glms_vec3_distance(origin, octo_vec3(start->ray.origin))};
    }
    /* A descendant may have stopped the down, or another pointer may have pressed since. */
    const octo_drag_press *down = &self->press;
    if (start->hit.object == OCTO_NONE || start->hit.object != down->hit.object ||
        !glms_vec3_eqv(octo_vec3(start->hit.point), octo_vec3(down->hit.point))) {
        return octo_grab_of(start, origin);
    }
    octo_grab grab = down->grab;
    octo_world_motion motion;
    /* A drag start has the ray of the press, which cannot show whether the viewer has moved since. */
    if (octo_world_motion_between(&down->frame, &self->frame, &motion) &&
        (!self->frame.has_camera || octo_viewer_shares_motion(&down->frame, &self->frame, &motion, grab.distance))) {
        grab.point = octo_move_point(&motion, grab.point);
    }
    return grab;
}

static void reset_to_start(octo_drag *drag)
{
    drag->current = drag->start;
    glm_vec3_zero(drag->offset);
    memcpy(drag->turn, OCTO_NO_TURN.rotation.raw, sizeof drag->turn);
    drag->scale = 1;
}

/* Takes hold of `drag.object`. One that is grabbed while it springs back keeps the start of the earlier drag. */
static bool record_start(octo_draggable *self, octo_scene *scene)
{
    octo_drag *drag = &self->drag;
    octo_saved_transform saved;
    if (!octo_saved_transform_read(scene, drag->object, &saved)) {
        return false;
    }
    (void)octo_drag_follow_world(self, scene);
    if (self->phase != OCTO_RETURNING) {
        self->start_transform = saved;
        self->start_parent = octo_saved_parent_of(scene, drag->object);
        self->world_start = octo_position_to_world(scene, drag->object, saved.parts.position);
        drag->start = saved.parts;
        reset_to_start(drag);
    }
    self->anchor = octo_drag_anchor_at(scene, drag->object, drag->current.position);
    self->phase = OCTO_DRAGGING;
    return true;
}

static vec3s current_origin(const octo_draggable *self, octo_scene *scene)
{
    return octo_position_to_world(scene, self->drag.object, self->drag.current.position);
}

static void start_projector(octo_draggable *self, octo_scene *scene, octo_grab grab)
{
    /* The projector needs the origin as it would be without the turn that the object already has. */
    const octo_turn turn = octo_drag_current_turn(self);
    const octo_turn inverse = {glms_quat_conjugate(turn.rotation), 1 / turn.scale};
    vec3s origin = current_origin(self, scene);
    if (!octo_turn_equals(turn, OCTO_NO_TURN)) {
        origin = glms_vec3_add(origin, octo_turn_displacement(inverse, glms_vec3_sub(origin, grab.point)));
    }
    self->projector = octo_drag_projector_start(&self->desc, grab, self->drag.object, origin);
    self->turning.total = turn;
}

void octo_draggable_replace_selection(octo_draggable *self, const octo_scene *scene, octo_selection *selection)
{
    octo_selection_destroy(scene, self->selection);
    self->selection = selection;
}

void octo_draggable_begin(octo_draggable *self, octo_scene *scene, const octo_event *start)
{
    if (self->phase == OCTO_RETURNING && self->drag.object != octo_draggable_own_object(self)) {
        octo_drag_restore_start(self, scene);
    }
    if (self->phase != OCTO_RETURNING) {
        octo_draggable_replace_selection(self, scene, NULL);
    }
    self->drag.object = octo_draggable_own_object(self);
    if (!record_start(self, scene)) {
        return;
    }
    start_projector(self, scene, grab_for(self, start, current_origin(self, scene)));
    memcpy(self->turning.orientation.raw, start->orientation, sizeof start->orientation);
    self->drag.surface = &self->projector.surface;
    self->drag.is_from_code = start->is_from_code;
    self->kind = start->kind;
    self->pointer = start->pointer;
    self->has_moved = self->must_spring_back = self->must_rebase = false;
    if (self->desc.on_start) {
        self->desc.on_start(&self->drag, self->desc.user);
    }
}

void octo_draggable_note_pointer(octo_draggable *self, const octo_event *event)
{
    self->drag.x = event->x;
    self->drag.y = event->y;
    self->drag.view = event->view;
    self->drag.modifiers = event->modifiers;
    self->ray = event->ray;
}

/* The event as it would be if the pointer had not moved since the last one. */
static octo_event without_motion(const octo_draggable *self, const octo_event *event)
{
    octo_event still = *event;
    still.ray = self->ray;
    if (event->kind != OCTO_POINTER_RAY) {
        octo_event_aim_at(&still, self->drag.x, self->drag.y);
    }
    return still;
}

static bool is_same_ray(const octo_ray *a, const octo_ray *b)
{
    return glms_vec3_eqv(octo_vec3(a->origin), octo_vec3(b->origin)) &&
           glms_vec3_eqv(octo_vec3(a->direction), octo_vec3(b->direction));
}

/* Takes in a drag event, and absorbs a change of the mode or of an ignored camera. Returns whether to follow it. */
static bool accept_event(octo_draggable *self, octo_scene *scene, const octo_event *event)
{
    const bool ignores_camera = self->desc.ignores_camera && event->kind != OCTO_POINTER_RAY;
    const bool is_still = self->has_moved && event->x == self->drag.x && event->y == self->drag.y;
    const bool may_rebase = ignores_camera || self->must_rebase;
    const octo_event still = may_rebase ? without_motion(self, event) : *event;
    self->must_rebase |= ignores_camera && !is_same_ray(&still.ray, &self->ray);
    octo_draggable_note_pointer(self, event);
    (void)octo_drag_follow_world(self, scene);
    if (ignores_camera && is_still) {
        return false;
    }
    self->must_rebase = self->must_rebase && !octo_drag_projector_rebase(&self->projector, &still);
    return !self->must_rebase;
}

void octo_draggable_continue(octo_draggable *self, octo_scene *scene, const octo_event *event)
{
    if (!accept_event(self, scene, event)) {
        return;
    }
    if (self->desc.turns) {
        octo_turn_tracker_follow_ray(&self->turning, event);
    }
    const octo_drag_projector before = self->projector;
    if (!octo_drag_projector_follow(&self->projector, event)) {
        return;
    }
    const bool is_at_start = glms_vec3_eqv(octo_vec3(self->drag.offset), glms_vec3_zero());
    self->has_moved = true;
    octo_drag_place(self, scene);
    /* The followers are known only once they have moved, so the first step may have landed on one of them. */
    if (is_at_start && self->desc.mode == OCTO_DRAG_SURFACE && !self->must_rebase) {
        const vec3s first = self->projector.translation;
        self->projector = before;
        (void)octo_drag_projector_follow(&self->projector, event);
        if (!glms_vec3_eqv(first, self->projector.translation)) {
            octo_drag_place(self, scene);
        }
    }
}

void octo_draggable_pinch(octo_draggable *self, octo_scene *scene, const octo_event *event)
{
    (void)octo_drag_follow_world(self, scene);
    octo_turn_tracker_follow_pinch(&self->turning, &self->desc, &self->projector, octo_drag_aligned_axis(self, scene),
                                   event);
    if (event->type == OCTO_EVENT_PINCH) {
        self->has_moved = true;
        octo_drag_place(self, scene);
    }
}

void octo_draggable_end(octo_draggable *self, octo_scene *scene, bool cancelled)
{
    (void)octo_drag_follow_world(self, scene);
    if (!cancelled && self->must_spring_back) {
        octo_drag_begin_return(self, scene);
    } else if (!cancelled) {
        self->phase = OCTO_DRAG_IDLE;
        octo_drag_read_transform(self, scene);
    }
    self->outcome = self->drag;
    if (cancelled || self->must_spring_back) {
        self->outcome.cancelled = true;
        reset_to_start(&self->outcome);
    }
    self->owes_end = self->desc.on_end != NULL;
    if (cancelled) {
        octo_drag_restore_start(self, scene);
    }
    octo_drag_report_end(self);
}

void octo_draggable_grab_outermost(octo_draggable *self, octo_scene *scene)
{
    octo_object outermost = self->drag.object;
    while (octo_selection_has_ancestor_of(self->selection, scene, outermost)) {
        outermost = octo_object_parent(scene, outermost);
    }
    if (outermost != self->drag.object) {
        octo_saved_transform_restore(scene, self->drag.object, &self->start_transform);
        self->drag.object = outermost;
        (void)record_start(self, scene);
        start_projector(self, scene, self->projector.grab);
    }
}
