#include "checks.h"
#include "drag_placement.h"
#include "drag_projector.h"
#include "easing.h"

#include <octopick/behavior.h>
#include <octopick/manager.h>
#include <octopick/pointer.h>

#include <string.h>

typedef enum phase { NEVER_DRAGGED, DRAGGING, IDLE, RETURNING } phase;

/* The latest down, since the world may move before it becomes a drag. */
typedef struct press {
    octo_hit hit;
    octo_grab grab;
    octo_world_frame frame;
} press;

typedef struct draggable {
    octo_draggable_desc desc; /* with a unit direction; its limits are copied into `limits` */
    octo_box limits;
    phase phase;
    octo_drag drag;
    octo_saved_transform start_transform;
    vec3s world_start;
    octo_world_frame frame; /* that the world-space fields are in */
    octo_ray ray;           /* of the latest drag event */
    press press;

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
    bool must_spring_back;
    float parent_matrix[16]; /* when the object was last placed */

    /* While returning. */
    vec3s return_offset, world_return_offset;
    float remaining;
} draggable;

static void on_event(const octo_behavior *behavior, const octo_event *event);
static bool on_update(const octo_behavior *behavior, float seconds);
static void on_destroy(const octo_behavior *behavior);
static void on_recover(const octo_behavior *behavior);

static const octo_behavior_type draggable_type = {.state_size = sizeof(draggable),
                                                  .on_event = on_event,
                                                  .on_update = on_update,
                                                  .on_destroy = on_destroy,
                                                  .on_recover = on_recover};

static octo_world_frame current_frame(const draggable *self)
{
    return octo_world_frame_of(self->drag.manager, self->drag.object, self->drag.view, &self->ray);
}

/* The app has shifted a root along with the world, so the positions that the drag remembers for it shift too. */
static void shift_positions(draggable *self, const octo_world_motion *shift)
{
    float *start = self->start_transform.parts.position;
    glm_vec3_copy(octo_move_point(shift, octo_vec3(start)).raw, start);
    glm_vec3_copy(start, &self->start_transform.matrix[12]);
    glm_vec3_copy(start, self->drag.start.position);
    glm_vec3_copy(octo_move_point(shift, octo_vec3(self->drag.current.position)).raw, self->drag.current.position);
}

/* Where the parent and the viewer have moved together, the whole drag moves with them. Returns whether it did. */
static bool follow_world(draggable *self, octo_scene *scene)
{
    const octo_world_frame frame = current_frame(self);
    const bool is_root = frame.parent == OCTO_NONE;
    const bool rests_in_parent = self->phase != DRAGGING && !is_root;
    octo_world_motion motion;
    const bool has_moved =
        octo_world_motion_between(&self->frame, &frame, &motion) &&
        (rests_in_parent || octo_viewer_shares_motion(&self->frame, &frame, &motion, self->projector.grab.distance));
    if (has_moved && is_root) {
        shift_positions(self, &motion);
    }
    self->frame = frame;
    if (has_moved) {
        octo_drag_projector_move(&self->projector, &motion);
        self->anchor = octo_drag_anchor_at(scene, self->drag.object, self->anchor.position.raw);
        self->world_start = octo_move_point(&motion, self->world_start);
        self->world_return_offset = octo_move_vector(&motion, self->world_return_offset);
        glm_vec3_copy(octo_move_vector(&motion, octo_vec3(self->drag.offset)).raw, self->drag.offset);
    }
    return has_moved;
}

static void set_position(draggable *self, const float position[3], vec3s offset)
{
    if (glms_vec3_eqv(octo_vec3(position), octo_vec3(self->drag.current.position)) &&
        glms_vec3_eqv(offset, octo_vec3(self->drag.offset))) {
        return;
    }
    glm_vec3_copy(octo_vec3(position).raw, self->drag.current.position);
    glm_vec3_copy(offset.raw, self->drag.offset);
    if (!self->desc.report_only) {
        (void)octo_object_set_position(octo_manager_scene(self->drag.manager), self->drag.object, position);
        if (self->frame.parent == OCTO_NONE) {
            self->frame.origin = octo_vec3(position);
        }
    }
    if (self->desc.on_move) {
        self->desc.on_move(&self->drag, self->desc.user);
        /* A parent that the callback moves in the object's place is the drag's own work, and no motion of the world. */
        if (self->desc.report_only) {
            self->frame = current_frame(self);
        }
    }
}

static vec3s offset_at(const draggable *self, octo_scene *scene, const float position[3])
{
    return glms_vec3_sub(octo_position_to_world(scene, self->drag.object, position), self->world_start);
}

/* Moves the object by the projector's translation, subject to the grid, the limits and the adjust callback. */
static void place(draggable *self, octo_scene *scene)
{
    octo_drag proposal = self->drag;
    float *position = proposal.current.position;
    const vec3s world = glms_vec3_add(self->projector.origin, self->projector.translation);
    if (octo_position_from_world(scene, self->drag.object, &self->anchor, world, position)) {
        octo_constrain(&self->desc, &self->limits, position);
        glm_vec3_copy(offset_at(self, scene, position).raw, proposal.offset);
        const bool is_allowed = !self->desc.adjust || self->desc.adjust(&proposal, self->desc.user);
        if (is_allowed && octo_check_at_least(position, 3, -INFINITY) == OCTO_OK &&
            octo_object_exists(scene, self->drag.object)) {
            set_position(self, position, offset_at(self, scene, position));
        }
    }
    octo_parent_matrix(scene, self->drag.object, self->parent_matrix);
}

static void restore_start(draggable *self, octo_scene *scene)
{
    self->phase = IDLE;
    if (!self->desc.report_only) {
        octo_saved_transform_restore(scene, self->drag.object, &self->start_transform);
    }
    set_position(self, self->start_transform.parts.position, glms_vec3_zero());
    self->drag.current = self->start_transform.parts;
}

/* Picks up changes that others, such as a drop listener, have made to the object's transform. */
static void read_current_transform(draggable *self, octo_scene *scene)
{
    if (!self->desc.report_only &&
        octo_object_get_transform(scene, self->drag.object, &self->drag.current) == OCTO_OK) {
        glm_vec3_copy(offset_at(self, scene, self->drag.current.position).raw, self->drag.offset);
    }
}

static void begin_return(draggable *self, octo_scene *scene)
{
    (void)follow_world(self, scene);
    read_current_transform(self, scene);
    self->phase = RETURNING;
    self->return_offset =
        glms_vec3_sub(octo_vec3(self->drag.current.position), octo_vec3(self->start_transform.parts.position));
    self->world_return_offset = octo_vec3(self->drag.offset);
    self->remaining = 1;
    (void)octo_behavior_wake(self->drag.manager, self->drag.source, &draggable_type);
}

static void note_press(draggable *self, const octo_event *down)
{
    self->press = (press){down->hit, octo_grab_of(down, octo_vec3(down->hit.point)),
                          octo_world_frame_of(down->manager, self->drag.object, down->view, &down->ray)};
}

static octo_grab grab_for(const draggable *self, const octo_event *start, vec3s origin)
{
    /* A descendant may have stopped the down, or another pointer may have pressed since. */
    const press *down = &self->press;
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

static void begin_drag(draggable *self, octo_scene *scene, const octo_event *start)
{
    const octo_object object = self->drag.object;
    octo_saved_transform saved;
    if (!octo_saved_transform_read(scene, object, &saved)) {
        return;
    }
    (void)follow_world(self, scene);
    /* An object that is grabbed while it springs back keeps the start transform of the earlier drag. */
    if (self->phase != RETURNING) {
        self->start_transform = saved;
        self->world_start = octo_position_to_world(scene, object, saved.parts.position);
        self->drag.start = self->drag.current = saved.parts;
        glm_vec3_zero(self->drag.offset);
    }
    const float *position = self->drag.current.position;
    const vec3s origin = octo_position_to_world(scene, object, position);
    self->projector = octo_drag_projector_start(&self->desc, grab_for(self, start, origin), object, origin);
    self->anchor = octo_drag_anchor_at(scene, object, position);
    self->kind = start->kind;
    self->pointer = start->pointer;
    self->phase = DRAGGING;
    self->has_moved = self->must_spring_back = false;
    (void)octo_behavior_wake(self->drag.manager, self->drag.source, &draggable_type);
}

static void continue_drag(draggable *self, octo_scene *scene, const octo_event *event)
{
    (void)follow_world(self, scene);
    const vec3s before = self->projector.translation;
    if (!octo_drag_projector_follow(&self->projector, event)) {
        return;
    }
    const bool is_at_start = glms_vec3_eqv(octo_vec3(self->drag.offset), glms_vec3_zero());
    self->has_moved = true;
    place(self, scene);
    /* The followers are known only once they have moved, so the first step may have landed on one of them. */
    if (is_at_start && self->desc.mode == OCTO_DRAG_SURFACE) {
        const vec3s first = self->projector.translation;
        self->projector.translation = before;
        (void)octo_drag_projector_follow(&self->projector, event);
        if (!glms_vec3_eqv(first, self->projector.translation)) {
            place(self, scene);
        }
    }
}

static void report_end(draggable *self)
{
    if (self->owes_end) {
        self->owes_end = false;
        self->desc.on_end(&self->outcome, self->desc.user);
    }
}

static void end_drag(draggable *self, octo_scene *scene, bool cancelled)
{
    (void)follow_world(self, scene);
    if (!cancelled && self->must_spring_back) {
        begin_return(self, scene);
    } else if (!cancelled) {
        self->phase = IDLE;
        read_current_transform(self, scene);
    }
    self->outcome = self->drag;
    if (cancelled || self->must_spring_back) {
        self->outcome.cancelled = true;
        self->outcome.current = self->outcome.start;
        glm_vec3_zero(self->outcome.offset);
    }
    self->owes_end = self->desc.on_end != NULL;
    if (cancelled) {
        restore_start(self, scene);
    }
    report_end(self);
}

static void on_event(const octo_behavior *behavior, const octo_event *event)
{
    draggable *self = behavior->state;
    if (event->type == OCTO_EVENT_DOWN && (self->desc.buttons >> event->button & 1u) != 0) {
        note_press(self, event);
    }
    /* The drags of descendants bubble through here too, and so may those that another flag or behavior allows. */
    const bool is_drag = event->type >= OCTO_EVENT_DRAG_START && event->type <= OCTO_EVENT_DRAG_END;
    if (!is_drag || event->target != behavior->object || (self->desc.buttons >> event->button & 1u) == 0) {
        return;
    }
    self->drag.x = event->x;
    self->drag.y = event->y;
    self->drag.view = event->view;
    self->ray = event->ray;
    self->drag.modifiers = event->modifiers;
    if (event->type == OCTO_EVENT_DRAG_START) {
        begin_drag(self, behavior->scene, event);
    } else if (event->type == OCTO_EVENT_DRAG_END && self->phase == DRAGGING) {
        end_drag(self, behavior->scene, event->cancelled);
    } else if (event->type == OCTO_EVENT_DRAG && self->phase == DRAGGING) {
        continue_drag(self, behavior->scene, event);
    }
}

static void animate_return(draggable *self, octo_scene *scene, float seconds)
{
    (void)follow_world(self, scene);
    self->remaining = octo_ease(self->remaining, 0, OCTO_DEFAULT_EASING_RATE, seconds);
    if (self->remaining == 0) {
        restore_start(self, scene);
        return;
    }
    const vec3s position =
        glms_vec3_muladds(self->return_offset, self->remaining, octo_vec3(self->start_transform.parts.position));
    set_position(self, position.raw, glms_vec3_scale(self->world_return_offset, self->remaining));
}

/* A parent that moves, or that hover scales, must not carry the object out from under the pointer. */
static void cancel_parent_motion(draggable *self, octo_scene *scene)
{
    float parent_matrix[16];
    octo_parent_matrix(scene, self->drag.object, parent_matrix);
    /* Without a camera, only the next drag event can show whether the viewer has moved with the world. */
    if (self->frame.has_camera && follow_world(self, scene)) {
        memcpy(self->parent_matrix, parent_matrix, sizeof parent_matrix);
    } else if (self->has_moved && !octo_matrices_equal(parent_matrix, self->parent_matrix)) {
        place(self, scene);
    }
}

static bool on_update(const octo_behavior *behavior, float seconds)
{
    draggable *self = behavior->state;
    if (self->phase == DRAGGING) {
        cancel_parent_motion(self, behavior->scene);
    } else if (self->phase == RETURNING) {
        animate_return(self, behavior->scene, seconds);
    }
    return self->phase == DRAGGING || self->phase == RETURNING;
}

static void on_destroy(const octo_behavior *behavior)
{
    draggable *self = behavior->state;
    self->is_detaching = true;
    if (self->phase == DRAGGING) {
        /* A drop listener may detach the behavior to lock the object where it fell. */
        octo_pointer_info pointer = {0};
        (void)octo_manager_get_pointer(behavior->manager, self->kind, self->pointer, &pointer);
        end_drag(self, behavior->scene, !pointer.is_dropping);
    }
    if (self->phase == RETURNING) {
        restore_start(self, behavior->scene);
    }
    self->is_detaching = false;
    if (self->desc.on_detach) {
        self->desc.on_detach(self->desc.user);
    }
}

static void on_recover(const octo_behavior *behavior)
{
    draggable *self = behavior->state;
    report_end(self);
    if (self->is_detaching) {
        on_destroy(behavior);
    }
}

static octo_status check_limits(const octo_box *limits)
{
    for (size_t axis = 0; limits && axis < 3; axis++) {
        const float min = limits->min[axis];
        const float max = limits->max[axis];
        if (isnan(min) || isnan(max) || min == INFINITY || max == -INFINITY) {
            return OCTO_ERROR_NOT_FINITE;
        }
        if (min > max) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
    }
    return OCTO_OK;
}

static octo_status check_desc(const octo_manager *manager, const octo_draggable_desc *desc)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)desc->mode > OCTO_DRAG_SURFACE) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (desc->moves != OCTO_NONE && !octo_object_exists(octo_manager_scene(manager), desc->moves)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    if (!isfinite(desc->lift) || octo_check_at_least(desc->direction, 3, -INFINITY) != OCTO_OK ||
        octo_check_at_least(desc->grid_origin, 3, -INFINITY) != OCTO_OK) {
        return OCTO_ERROR_NOT_FINITE;
    }
    const octo_status status = octo_check_at_least(desc->grid, 3, 0);
    return status != OCTO_OK ? status : check_limits(desc->limits);
}

static vec3s unit_or_up(vec3s direction)
{
    return glms_vec3_eq(direction, 0) ? (vec3s){{0, 1, 0}} : octo_unit(direction);
}

octo_status octo_draggable_attach(octo_manager *manager, octo_object object, const octo_draggable_desc *desc)
{
    static const octo_box everywhere = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    draggable self = {.desc = desc ? *desc : (octo_draggable_desc){0}};
    const octo_status status = check_desc(manager, &self.desc);
    if (status != OCTO_OK) {
        return status;
    }
    self.limits = self.desc.limits ? *self.desc.limits : everywhere;
    self.desc.limits = NULL;
    self.desc.buttons = self.desc.buttons != 0 ? self.desc.buttons : 1u << OCTO_BUTTON_LEFT;
    glm_vec3_copy(unit_or_up(octo_vec3(self.desc.direction)).raw, self.desc.direction);
    self.drag = (octo_drag){manager, object, .object = self.desc.moves != OCTO_NONE ? self.desc.moves : object};
    const octo_behavior_desc start = {.state = &self,
                                      .drag_buttons = self.desc.buttons,
                                      .drag_moves = self.drag.object,
                                      .drag_threshold = self.desc.threshold};
    return octo_behavior_attach(manager, object, &draggable_type, &start);
}

octo_status octo_draggable_detach(octo_manager *manager, octo_object object)
{
    return octo_behavior_detach(manager, object, &draggable_type);
}

octo_status octo_draggable_spring_back(octo_manager *manager, octo_object object)
{
    /* Waking is harmless, and names the cause if there is no such behavior. */
    const octo_status status = octo_behavior_wake(manager, object, &draggable_type);
    if (status != OCTO_OK) {
        return status;
    }
    draggable *self = octo_behavior_state(manager, object, &draggable_type);
    if (self->phase == DRAGGING) {
        self->must_spring_back = true;
    } else if (self->phase == IDLE) {
        begin_return(self, octo_manager_scene(manager));
    }
    return self->phase == NEVER_DRAGGED ? OCTO_ERROR_NOT_DRAGGED : OCTO_OK;
}
