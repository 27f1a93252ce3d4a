#include "drag_changes.h"
#include "drag_checks.h"
#include "sight_line.h"

#include <octopick/behavior.h>
#include <octopick/manager.h>
#include <octopick/pointer.h>

#include <string.h>

static void on_event(const octo_behavior *behavior, const octo_event *event);
static bool on_update(const octo_behavior *behavior, float seconds);
static void on_destroy(const octo_behavior *behavior);
static void on_recover(const octo_behavior *behavior);

static const octo_behavior_type draggable_type = {.state_size = sizeof(octo_draggable),
                                                  .on_event = on_event,
                                                  .on_update = on_update,
                                                  .on_destroy = on_destroy,
                                                  .on_recover = on_recover};

static octo_object own_object(const octo_draggable *self)
{
    return self->desc.moves != OCTO_NONE ? self->desc.moves : self->drag.source;
}

static void note_press(octo_draggable *self, const octo_event *down)
{
    self->press = (octo_drag_press){down->hit, octo_grab_of(down, octo_vec3(down->hit.point)),
                                    octo_world_frame_of(down->manager, own_object(self), down->view, &down->ray)};
}

static octo_grab grab_for(const octo_draggable *self, const octo_event *start, vec3s origin)
{
    /* An object from a palette is not under the pointer yet, so it is held by its origin. */
    if (start->is_from_code && start->related == OCTO_NONE && start->hit.object == OCTO_NONE) {
        return (octo_grab){origin, glms_vec3_distance(origin, octo_vec3(start->ray.origin))};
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
        drag->start = drag->current = saved.parts;
        glm_vec3_zero(drag->offset);
        memcpy(drag->turn, OCTO_NO_TURN.rotation.raw, sizeof drag->turn);
        drag->scale = 1;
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

static void replace_selection(octo_draggable *self, const octo_scene *scene, octo_selection *selection)
{
    octo_selection_destroy(scene, self->selection);
    self->selection = selection;
}

static void begin_drag(octo_draggable *self, octo_scene *scene, const octo_event *start)
{
    if (self->phase == OCTO_RETURNING && self->drag.object != own_object(self)) {
        octo_drag_restore_start(self, scene);
    }
    if (self->phase != OCTO_RETURNING) {
        replace_selection(self, scene, NULL);
    }
    self->drag.object = own_object(self);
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
    (void)octo_behavior_wake(self->drag.manager, self->drag.source, &draggable_type);
    if (self->desc.on_start) {
        self->desc.on_start(&self->drag, self->desc.user);
    }
}

static void note_pointer(octo_draggable *self, const octo_event *event)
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
    note_pointer(self, event);
    (void)octo_drag_follow_world(self, scene);
    if (ignores_camera && is_still) {
        return false;
    }
    self->must_rebase = self->must_rebase && !octo_drag_projector_rebase(&self->projector, &still);
    return !self->must_rebase;
}

static void continue_drag(octo_draggable *self, octo_scene *scene, const octo_event *event)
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

static void continue_pinch(octo_draggable *self, octo_scene *scene, const octo_event *event)
{
    (void)octo_drag_follow_world(self, scene);
    octo_turn_tracker_follow_pinch(&self->turning, &self->desc, &self->projector, octo_drag_aligned_axis(self, scene),
                                   event);
    if (event->type == OCTO_EVENT_PINCH) {
        self->has_moved = true;
        octo_drag_place(self, scene);
    }
}

static void end_drag(octo_draggable *self, octo_scene *scene, bool cancelled)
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
        self->outcome.current = self->outcome.start;
        glm_vec3_zero(self->outcome.offset);
        memcpy(self->outcome.turn, OCTO_NO_TURN.rotation.raw, sizeof self->outcome.turn);
        self->outcome.scale = 1;
    }
    self->owes_end = self->desc.on_end != NULL;
    if (cancelled) {
        octo_drag_restore_start(self, scene);
    }
    octo_drag_report_end(self);
}

static void on_event(const octo_behavior *behavior, const octo_event *event)
{
    octo_draggable *self = behavior->state;
    if (event->type == OCTO_EVENT_DOWN && (self->desc.buttons >> event->button & 1u) != 0) {
        note_press(self, event);
    }
    if ((event->type == OCTO_EVENT_PINCH_START || event->type == OCTO_EVENT_PINCH) && self->phase == OCTO_DRAGGING &&
        (self->desc.turns || self->desc.scales)) {
        continue_pinch(self, behavior->scene, event);
    }
    /* The drags of descendants bubble through here too, and so may those that another flag or behavior allows. */
    const bool is_drag = event->type >= OCTO_EVENT_DRAG_START && event->type <= OCTO_EVENT_DRAG_END;
    if (!is_drag || event->target != behavior->object || (self->desc.buttons >> event->button & 1u) == 0) {
        return;
    }
    if (event->type != OCTO_EVENT_DRAG) {
        note_pointer(self, event);
    }
    if (event->type == OCTO_EVENT_DRAG_START) {
        begin_drag(self, behavior->scene, event);
    } else if (event->type == OCTO_EVENT_DRAG_END && self->phase == OCTO_DRAGGING) {
        end_drag(self, behavior->scene, event->cancelled);
    } else if (event->type == OCTO_EVENT_DRAG && self->phase == OCTO_DRAGGING) {
        continue_drag(self, behavior->scene, event);
    }
}

static bool on_update(const octo_behavior *behavior, float seconds)
{
    octo_draggable *self = behavior->state;
    if (self->phase == OCTO_DRAGGING) {
        octo_drag_cancel_parent_motion(self, behavior->scene);
    } else if (self->phase == OCTO_RETURNING) {
        octo_drag_animate_return(self, behavior->scene, seconds);
    }
    return self->phase == OCTO_DRAGGING || self->phase == OCTO_RETURNING;
}

static void on_destroy(const octo_behavior *behavior)
{
    octo_draggable *self = behavior->state;
    self->is_detaching = true;
    if (self->phase == OCTO_DRAGGING) {
        /* A drop listener may detach the behavior to lock the object where it fell. */
        octo_pointer_info pointer = {0};
        (void)octo_manager_get_pointer(behavior->manager, self->kind, self->pointer, &pointer);
        end_drag(self, behavior->scene, !pointer.is_dropping);
    }
    if (self->phase == OCTO_RETURNING) {
        octo_drag_restore_start(self, behavior->scene);
    }
    replace_selection(self, behavior->scene, NULL);
    self->is_detaching = false;
    if (self->desc.on_detach) {
        self->desc.on_detach(self->desc.user);
    }
}

static void on_recover(const octo_behavior *behavior)
{
    octo_draggable *self = behavior->state;
    octo_drag_report_end(self);
    if (self->is_detaching) {
        on_destroy(behavior);
    }
}

static vec3s unit_or_up(vec3s direction)
{
    return glms_vec3_eq(direction, 0) ? (vec3s){{0, 1, 0}} : octo_unit(direction);
}

octo_status octo_draggable_attach(octo_manager *manager, octo_object object, const octo_draggable_desc *desc)
{
    static const octo_box everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    octo_draggable self = {.desc = desc ? *desc : (octo_draggable_desc){0}};
    const octo_status status = octo_draggable_check_desc(manager, &self.desc);
    if (status != OCTO_OK) {
        return status;
    }
    self.limits = self.desc.limits ? *self.desc.limits : everywhere;
    self.desc.limits = NULL;
    self.desc.buttons = self.desc.buttons != 0 ? self.desc.buttons : 1u << OCTO_BUTTON_LEFT;
    glm_vec3_copy(unit_or_up(octo_vec3(self.desc.direction)).raw, self.desc.direction);
    self.drag = (octo_drag){manager, object, .turn = {0, 0, 0, 1}, .scale = 1};
    self.drag.object = own_object(&self);
    const octo_behavior_desc start = {.state = &self,
                                      .drag_buttons = self.desc.buttons,
                                      .drag_moves = self.drag.object,
                                      .drag_threshold = self.desc.threshold,
                                      .takes_pinch = self.desc.turns || self.desc.scales};
    return octo_behavior_attach(manager, object, &draggable_type, &start);
}

octo_status octo_draggable_detach(octo_manager *manager, octo_object object)
{
    return octo_behavior_detach(manager, object, &draggable_type);
}

static octo_status find(octo_manager *manager, octo_object object, octo_draggable **self)
{
    /* Waking is harmless, and names the cause if there is no such behavior. */
    *self = octo_behavior_state(manager, object, &draggable_type);
    return octo_behavior_wake(manager, object, &draggable_type);
}

/* If the object is inside a selected one, the drag moves the outermost of those in its place. */
static void grab_outermost(octo_draggable *self, octo_scene *scene)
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

octo_status octo_drag_set_selection(const octo_drag *drag, const octo_object *objects, size_t count)
{
    if (!drag || (count > 0 && !objects)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_draggable *self = NULL;
    octo_status status = find(drag->manager, drag->source, &self);
    if (status != OCTO_OK) {
        return status;
    }
    if (self->desc.report_only) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    if (self->phase != OCTO_DRAGGING || self->has_moved) {
        return OCTO_ERROR_WRONG_ORDER;
    }
    octo_scene *scene = octo_manager_scene(drag->manager);
    octo_selection *selection = NULL;
    status = octo_drag_make_selection(self, scene, objects, count, &selection);
    if (status == OCTO_OK) {
        octo_drag_restore_followers(self, scene);
        replace_selection(self, scene, selection);
        grab_outermost(self, scene);
        octo_selection_record_before(selection, scene);
    }
    return status;
}

octo_status octo_draggable_set_mode(octo_manager *manager, octo_object object, octo_drag_mode mode,
                                    const float direction[3])
{
    octo_draggable_desc wanted = {.mode = mode};
    if (direction) {
        memcpy(wanted.direction, direction, sizeof wanted.direction);
    }
    octo_draggable *self = NULL;
    octo_status status = octo_draggable_check_desc(manager, &wanted);
    status = status != OCTO_OK ? status : find(manager, object, &self);
    if (status != OCTO_OK) {
        return status;
    }
    vec3s unit = unit_or_up(octo_vec3(wanted.direction));
    if (mode != self->desc.mode || !glms_vec3_eqv(unit, octo_vec3(self->desc.direction))) {
        self->desc.mode = mode;
        glm_vec3_copy(unit.raw, self->desc.direction);
        octo_drag_projector_set_mode(&self->projector, mode, unit);
        /* The object keeps the alignment that a surface gave it. */
        self->turning.total.rotation = octo_drag_current_turn(self).rotation;
        self->must_rebase = true;
    }
    return OCTO_OK;
}

octo_status octo_draggable_spring_back(octo_manager *manager, octo_object object)
{
    octo_draggable *self = NULL;
    const octo_status status = find(manager, object, &self);
    if (status != OCTO_OK) {
        return status;
    }
    if (self->phase == OCTO_DRAGGING) {
        self->must_spring_back = true;
    } else if (self->phase == OCTO_DRAG_IDLE) {
        octo_drag_begin_return(self, octo_manager_scene(manager));
    }
    return self->phase == OCTO_NEVER_DRAGGED ? OCTO_ERROR_NOT_DRAGGED : OCTO_OK;
}
