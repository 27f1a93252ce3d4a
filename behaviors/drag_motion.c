#include "drag_motion.h"

#include "checks.h"
#include "easing.h"

#include <octopick/manager.h>

#include <string.h>

static const float greatest_scale = 1000;

octo_turn octo_drag_current_turn(const octo_draggable *self)
{
    const float *turn = self->drag.turn;
    return (octo_turn){{{turn[0], turn[1], turn[2], turn[3]}}, self->drag.scale};
}

static void write_turn(octo_drag *drag, octo_turn turn)
{
    memcpy(drag->turn, turn.rotation.raw, sizeof drag->turn);
    drag->scale = turn.scale;
}

static octo_world_frame current_frame(const octo_draggable *self)
{
    return octo_world_frame_of(self->drag.manager, self->drag.object, self->drag.view, &self->ray);
}

/* The app has shifted a root along with the world, so the positions that the drag remembers for it shift too. */
static void shift_positions(octo_draggable *self, const octo_world_motion *shift)
{
    float *start = self->start_transform.parts.position;
    glm_vec3_copy(octo_move_point(shift, octo_vec3(start)).raw, start);
    glm_vec3_copy(start, &self->start_transform.matrix[12]);
    glm_vec3_copy(start, self->drag.start.position);
    glm_vec3_copy(octo_move_point(shift, octo_vec3(self->drag.current.position)).raw, self->drag.current.position);
}

static void move_saved_parent(octo_saved_parent *parent, const octo_world_motion *motion)
{
    for (size_t i = 0; i < 4; i++) {
        float *column = &parent->matrix[4 * i];
        glm_vec3_copy((i < 3 ? octo_move_vector : octo_move_point)(motion, octo_vec3(column)).raw, column);
    }
}

/* A follower that is a root has shifted with the world if the app has moved it since the drag last did. */
static void shift_followers(const octo_draggable *self, const octo_scene *scene, const octo_world_motion *motion)
{
    for (size_t i = 0; self->selection && i < self->selection->count; i++) {
        octo_transform_change *change = &self->selection->changes[i];
        octo_transform now;
        octo_saved_parent *parent = octo_selection_start_parent(self->selection, change->object);
        if (parent->object != OCTO_NONE || octo_object_parent(scene, change->object) != OCTO_NONE) {
            move_saved_parent(parent, motion);
        } else if (change->object != self->drag.object &&
                   octo_object_get_transform(scene, change->object, &now) == OCTO_OK) {
            for (size_t axis = 0; axis < 3; axis++) {
                change->before.position[axis] += now.position[axis] - change->after.position[axis];
                change->before_matrix[12 + axis] = change->before.position[axis];
                change->after.position[axis] = now.position[axis];
            }
        }
    }
}

bool octo_drag_follow_world(octo_draggable *self, octo_scene *scene)
{
    const octo_world_frame frame = current_frame(self);
    const bool is_root = frame.parent == OCTO_NONE;
    const bool rests_in_parent = self->phase != OCTO_DRAGGING && !is_root;
    octo_world_motion motion;
    const bool has_moved =
        octo_world_motion_between(&self->frame, &frame, &motion) &&
        (rests_in_parent || octo_viewer_shares_motion(&self->frame, &frame, &motion, self->projector.grab.distance));
    if (has_moved && is_root) {
        shift_positions(self, &motion);
    } else if (has_moved) {
        move_saved_parent(&self->start_parent, &motion);
    }
    self->frame = frame;
    if (has_moved) {
        shift_followers(self, scene, &motion);
        octo_turn_tracker_move(&self->turning, &motion);
        write_turn(&self->drag, octo_turn_with_world(octo_drag_current_turn(self), &motion));
        self->return_turn = octo_turn_with_world(self->return_turn, &motion);
        octo_drag_projector_move(&self->projector, &motion);
        self->anchor = octo_drag_anchor_at(scene, self->drag.object, self->anchor.position.raw);
        self->world_start = octo_move_point(&motion, self->world_start);
        self->world_return_offset = octo_move_vector(&motion, self->world_return_offset);
        glm_vec3_copy(octo_move_vector(&motion, octo_vec3(self->drag.offset)).raw, self->drag.offset);
    }
    return has_moved;
}

static octo_gesture_motion motion_of(const octo_draggable *self, vec3s pivot, vec3s offset)
{
    const octo_turn turn = octo_drag_current_turn(self);
    octo_gesture_motion motion = {.pivot = pivot, .offset = offset, .scale = turn.scale, .is_uniform = true};
    motion.angle = octo_turn_angle(turn, &motion.axis);
    return motion;
}

/* Siblings keep their places beside the object while their parent moves. The others move as it does in the world. */
static void place_followers(const octo_draggable *self, octo_scene *scene)
{
    const octo_drag *drag = &self->drag;
    const octo_object parent = octo_object_parent(scene, drag->object);
    const vec3s start = octo_position_to_world(scene, drag->object, drag->start.position);
    const vec3s offset = glms_vec3_sub(octo_position_to_world(scene, drag->object, drag->current.position), start);
    const octo_gesture_motion in_parent = motion_of(self, start, offset);
    const octo_gesture_motion in_world = motion_of(self, self->world_start, octo_vec3(drag->offset));
    for (size_t i = 0; i < self->selection->count; i++) {
        const octo_transform_change *change = &self->selection->changes[i];
        const octo_object object = change->object;
        const bool is_sibling = parent == self->start_parent.object && parent == octo_object_parent(scene, object);
        if (object != drag->object && !octo_object_is_within(scene, drag->object, object)) {
            octo_selection_place(self->selection, scene, change, is_sibling ? &in_parent : &in_world);
        }
    }
    octo_selection_record_after(self->selection, scene);
}

void octo_drag_restore_followers(const octo_draggable *self, octo_scene *scene)
{
    for (size_t i = 0; self->selection && i < self->selection->count; i++) {
        if (self->selection->changes[i].object != self->drag.object) {
            (void)octo_undo_changes(scene, &self->selection->changes[i], 1);
        }
    }
}

static void move_objects(octo_draggable *self, octo_scene *scene, bool has_turned)
{
    octo_drag *drag = &self->drag;
    vec3s position = octo_vec3(drag->current.position);
    if (has_turned) {
        const vec3s pivot = octo_position_to_world(scene, drag->object, drag->start.position);
        const octo_gesture_motion motion = motion_of(self, pivot, glms_vec3_zero());
        octo_place_object(scene, drag->object, &self->start_transform, &self->start_parent, &motion);
        (void)octo_object_get_transform(scene, drag->object, &drag->current);
        glm_vec3_copy(position.raw, drag->current.position);
    }
    (void)octo_object_set_position(scene, drag->object, position.raw);
    if (self->frame.parent == OCTO_NONE) {
        self->frame.origin = position;
    }
    /* An idle drag has restored its selection exactly. */
    if (self->selection && self->phase != OCTO_DRAG_IDLE) {
        place_followers(self, scene);
    }
}

static void set_pose(octo_draggable *self, const float position[3], vec3s offset, octo_turn turn)
{
    const bool has_turned = !octo_turn_equals(turn, octo_drag_current_turn(self));
    if (!has_turned && glms_vec3_eqv(octo_vec3(position), octo_vec3(self->drag.current.position)) &&
        glms_vec3_eqv(offset, octo_vec3(self->drag.offset))) {
        return;
    }
    glm_vec3_copy(octo_vec3(position).raw, self->drag.current.position);
    glm_vec3_copy(offset.raw, self->drag.offset);
    write_turn(&self->drag, turn);
    if (!self->desc.report_only) {
        move_objects(self, octo_manager_scene(self->drag.manager), has_turned);
    }
    if (self->desc.on_move) {
        self->desc.on_move(&self->drag, self->desc.user);
        /* A parent that the callback moves in the object's place is the drag's own work, and no motion of the world. */
        if (self->desc.report_only) {
            self->frame = current_frame(self);
        }
    }
}

static vec3s offset_at(const octo_draggable *self, octo_scene *scene, const float position[3])
{
    return glms_vec3_sub(octo_position_to_world(scene, self->drag.object, position), self->world_start);
}

static vec3s direction_through(const float matrix[16], vec3s direction)
{
    return octo_unit(glms_mat3_mulv(octo_axes_of(matrix), direction));
}

vec3s octo_drag_aligned_axis(const octo_draggable *self, octo_scene *scene)
{
    const vec3s axis = octo_vec3(self->desc.align_axis);
    if (glms_vec3_eq(axis, 0)) {
        return axis;
    }
    float parent[16];
    octo_parent_matrix(scene, self->drag.object, parent);
    return direction_through(parent, direction_through(self->start_transform.matrix, octo_unit(axis)));
}

/* An object that starts outside its limits is not forced into them. */
static float limit_scale(const octo_draggable *self, float scale)
{
    const double size = octo_vec3_max_abs(octo_vec3(self->drag.start.scale));
    const float *limits = self->desc.scale_limits;
    const double least = size > 0 ? fmin(limits[0] / size, 1) : 0;
    const double greatest = size > 0 && limits[1] > 0 ? fmax(limits[1] / size, 1) : greatest_scale;
    return glm_clamp((float)fmin(fmax(scale, least), greatest), 1 / greatest_scale, greatest_scale);
}

/* The object turns about the grabbed point, or on a surface about its origin. */
static vec3s wanted_origin(const octo_drag_projector *projector, octo_turn turn)
{
    const vec3s origin = glms_vec3_add(projector->origin, glms_vec3_add(projector->translation, projector->slip));
    if (!glms_vec3_eq(projector->normal, 0) || octo_turn_equals(turn, OCTO_NO_TURN)) {
        return origin;
    }
    return glms_vec3_add(origin, octo_turn_displacement(turn, glms_vec3_sub(projector->origin, projector->grab.point)));
}

void octo_drag_place(octo_draggable *self, octo_scene *scene)
{
    octo_drag proposal = self->drag;
    float *position = proposal.current.position;
    octo_turn turn =
        octo_turn_aligned(self->turning.total, octo_drag_aligned_axis(self, scene), self->projector.normal);
    turn.scale = limit_scale(self, turn.scale);
    write_turn(&proposal, turn);
    const vec3s world = wanted_origin(&self->projector, turn);
    if (octo_position_from_world(scene, self->drag.object, &self->anchor, world, position)) {
        octo_constrain(&self->desc, &self->limits, position);
        glm_vec3_copy(offset_at(self, scene, position).raw, proposal.offset);
        const bool is_allowed = !self->desc.adjust || self->desc.adjust(&proposal, self->desc.user);
        if (is_allowed && octo_are_finite(position, 3) && octo_object_exists(scene, self->drag.object)) {
            set_pose(self, position, offset_at(self, scene, position), turn);
        }
    }
    octo_parent_matrix(scene, self->drag.object, self->parent_matrix);
}

void octo_drag_restore_start(octo_draggable *self, octo_scene *scene)
{
    self->phase = OCTO_DRAG_IDLE;
    if (!self->desc.report_only) {
        octo_saved_transform_restore(scene, self->drag.object, &self->start_transform);
        octo_drag_restore_followers(self, scene);
    }
    set_pose(self, self->start_transform.parts.position, glms_vec3_zero(), OCTO_NO_TURN);
    self->drag.current = self->start_transform.parts;
}

void octo_drag_read_transform(octo_draggable *self, octo_scene *scene)
{
    if (!self->desc.report_only &&
        octo_object_get_transform(scene, self->drag.object, &self->drag.current) == OCTO_OK) {
        glm_vec3_copy(offset_at(self, scene, self->drag.current.position).raw, self->drag.offset);
    }
}

void octo_drag_begin_return(octo_draggable *self, octo_scene *scene)
{
    (void)octo_drag_follow_world(self, scene);
    octo_drag_read_transform(self, scene);
    self->phase = OCTO_RETURNING;
    self->return_offset =
        glms_vec3_sub(octo_vec3(self->drag.current.position), octo_vec3(self->start_transform.parts.position));
    self->world_return_offset = octo_vec3(self->drag.offset);
    self->return_turn = octo_drag_current_turn(self);
    self->remaining = 1;
}

void octo_drag_animate_return(octo_draggable *self, octo_scene *scene, float seconds)
{
    (void)octo_drag_follow_world(self, scene);
    self->remaining = octo_ease(self->remaining, 0, OCTO_DEFAULT_EASING_RATE, seconds);
    if (self->remaining == 0) {
        octo_drag_restore_start(self, scene);
        return;
    }
    const vec3s position =
        glms_vec3_muladds(self->return_offset, self->remaining, octo_vec3(self->start_transform.parts.position));
    set_pose(self, position.raw, glms_vec3_scale(self->world_return_offset, self->remaining),
             octo_turn_part(self->return_turn, self->remaining));
}

void octo_drag_cancel_parent_motion(octo_draggable *self, octo_scene *scene)
{
    float parent_matrix[16];
    octo_parent_matrix(scene, self->drag.object, parent_matrix);
    /* Without a camera, only the next drag event can show whether the viewer has moved with the world. */
    if (self->frame.has_camera && octo_drag_follow_world(self, scene)) {
        memcpy(self->parent_matrix, parent_matrix, sizeof parent_matrix);
    } else if (self->has_moved && !octo_matrices_equal(parent_matrix, self->parent_matrix)) {
        octo_drag_place(self, scene);
    }
}
