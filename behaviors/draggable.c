/* The draggable as a behavior, and its public calls. */
#include "drag_changes.h"
#include "drag_checks.h"
#include "drag_gesture.h"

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

static void on_event(const octo_behavior *behavior, const octo_event *event)
{
    octo_draggable *self = behavior->state;
    if (event->type == OCTO_EVENT_DOWN && (self->desc.buttons >> event->button & 1u) != 0) {
        octo_draggable_note_press(self, event);
    }
    if ((event->type == OCTO_EVENT_PINCH_START || event->type == OCTO_EVENT_PINCH) && self->phase == OCTO_DRAGGING &&
        (self->desc.turns || self->desc.scales)) {
        octo_draggable_pinch(self, behavior->scene, event);
    }
    /* The drags of descendants bubble through here too, and so may those that another flag or behavior allows. */
    const bool is_drag = event->type >= OCTO_EVENT_DRAG_START && event->type <= OCTO_EVENT_DRAG_END;
    if (!is_drag || event->target != behavior->object || (self->desc.buttons >> event->button & 1u) == 0) {
        return;
    }
    if (event->type != OCTO_EVENT_DRAG) {
        octo_draggable_note_pointer(self, event);
    }
    if (event->type == OCTO_EVENT_DRAG_START) {
        (void)octo_behavior_wake(behavior->manager, behavior->object, &draggable_type);
        octo_draggable_begin(self, behavior->scene, event);
    } else if (event->type == OCTO_EVENT_DRAG_END && self->phase == OCTO_DRAGGING) {
        octo_draggable_end(self, behavior->scene, event->cancelled);
    } else if (event->type == OCTO_EVENT_DRAG && self->phase == OCTO_DRAGGING) {
        octo_draggable_continue(self, behavior->scene, event);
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
        octo_draggable_end(self, behavior->scene, !pointer.is_dropping);
    }
    if (self->phase == OCTO_RETURNING) {
        octo_drag_restore_start(self, behavior->scene);
    }
    octo_draggable_replace_selection(self, behavior->scene, NULL);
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
    glm_vec3_copy(octo_unit_or_up(octo_vec3(self.desc.direction)).raw, self.desc.direction);
    self.drag = (octo_drag){manager, object, .turn = {0, 0, 0, 1}, .scale = 1};
    self.drag.object = octo_draggable_own_object(&self);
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
        octo_draggable_replace_selection(self, scene, selection);
        octo_draggable_grab_outermost(self, scene);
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
    vec3s unit = octo_unit_or_up(octo_vec3(wanted.direction));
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
