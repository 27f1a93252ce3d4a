/* The gizmo's behavior: its life, its settings and its gestures. */
#include "checks.h"
#include "gizmo_view.h"

#include <octopick/manager.h>

#include <string.h>

static const float greatest_size = 16384;

static void begin_gesture(const octo_behavior *behavior, const octo_event *start)
{
    octo_gizmo *self = behavior->state;
    unsigned handle = 0;
    while (handle < OCTO_HANDLE_COUNT && self->handles[handle] != start->hit.object) {
        handle++;
    }
    octo_gizmo_layout layout;
    if (handle == OCTO_HANDLE_COUNT || !octo_gizmo_layout_for(self, start, &layout)) {
        return;
    }
    self->tracker = octo_gizmo_tracker_start(&layout, (octo_handle)handle, start);
    self->gesture =
        (octo_gizmo_gesture){behavior->manager, behavior->object, (octo_handle)handle, .scale = 1,
                             .x = start->x,     .y = start->y,    .view = start->view, .modifiers = start->modifiers};
    glm_vec3_copy(layout.frame.pivot.raw, self->gesture.pivot);
    glm_vec3_copy(self->tracker.axis.raw, self->gesture.axis);
    self->is_in_gesture = true;
    if (self->desc.on_start) {
        self->desc.on_start(&self->gesture, self->desc.user);
    }
    self->moving = self->targets;
    if (self->moving) {
        octo_selection_record_before(self->moving, behavior->scene);
    }
}

static void clear_motion(octo_gizmo_gesture *gesture)
{
    glm_vec3_zero(gesture->offset);
    gesture->angle = 0;
    gesture->scale = 1;
}

static bool is_usable(const octo_gizmo_gesture *gesture)
{
    return octo_are_finite(gesture->offset, 3) && isfinite(gesture->angle) && isfinite(gesture->scale) &&
           octo_vec3_max_abs(octo_vec3(gesture->offset)) <= OCTO_MAX_COORDINATE;
}

static void place_targets(const octo_gizmo *self, octo_scene *scene)
{
    const octo_gizmo_gesture *gesture = &self->gesture;
    const octo_gesture_motion motion = {octo_vec3(gesture->pivot),
                                        octo_vec3(gesture->axis),
                                        octo_vec3(gesture->offset),
                                        gesture->angle,
                                        gesture->scale,
                                        gesture->handle == OCTO_HANDLE_SCALE_UNIFORM};
    for (size_t i = 0; self->moving && i < self->moving->count; i++) {
        octo_selection_place(self->moving, scene, &self->moving->changes[i], &motion);
    }
}

static void continue_gesture(octo_gizmo *self, const octo_event *event)
{
    self->gesture.x = event->x;
    self->gesture.y = event->y;
    self->gesture.modifiers = event->modifiers;
    octo_gizmo_gesture proposal = self->gesture;
    clear_motion(&proposal);
    if (!octo_gizmo_tracker_follow(&self->tracker, &self->desc, event, &proposal) ||
        (self->desc.adjust && !self->desc.adjust(&proposal, self->desc.user)) || !is_usable(&proposal)) {
        return;
    }
    glm_vec3_copy(proposal.offset, self->gesture.offset);
    self->gesture.angle = proposal.angle;
    self->gesture.scale = glm_clamp(proposal.scale, OCTO_LEAST_FACTOR, OCTO_GREATEST_FACTOR);
    place_targets(self, event->scene);
    if (self->desc.on_change) {
        self->desc.on_change(&self->gesture, self->desc.user);
    }
}

static void release_moving(octo_gizmo *self, const octo_scene *scene)
{
    if (self->moving != self->targets) {
        octo_selection_destroy(scene, self->moving);
    }
    self->moving = NULL;
}

static void end_gesture(octo_gizmo *self, octo_scene *scene, bool cancelled)
{
    octo_gizmo_gesture *gesture = &self->gesture;
    if (cancelled) {
        gesture->cancelled = true;
        clear_motion(gesture);
    }
    if (self->moving) {
        (void)octo_undo_changes(scene, self->moving->changes, cancelled ? self->moving->count : 0);
        octo_selection_record_after(self->moving, scene);
        gesture->changes = self->moving->changes;
        gesture->change_count = self->moving->count;
    }
    self->is_in_gesture = false;
    (void)octo_manager_pick_again(gesture->manager);
    if (self->desc.on_end) {
        self->desc.on_end(gesture, self->desc.user);
    }
    release_moving(self, scene);
}

static void on_event(const octo_behavior *behavior, const octo_event *event)
{
    octo_gizmo *self = behavior->state;
    if (event->target != behavior->object || event->button != OCTO_BUTTON_LEFT) {
        return;
    }
    if (event->type == OCTO_EVENT_DRAG_START && !self->is_in_gesture) {
        begin_gesture(behavior, event);
    } else if (event->type == OCTO_EVENT_DRAG && self->is_in_gesture) {
        continue_gesture(self, event);
    } else if (event->type == OCTO_EVENT_DRAG_END && self->is_in_gesture) {
        end_gesture(self, behavior->scene, event->cancelled);
    }
}

/* If a callback unwinds from here, this runs again and does what is left. */
static void on_destroy(const octo_behavior *behavior)
{
    octo_gizmo *self = behavior->state;
    self->is_being_destroyed = true;
    if (self->is_in_gesture) {
        end_gesture(self, behavior->scene, true);
    }
    octo_selection_destroy(behavior->scene, self->targets);
    self->targets = NULL;
    (void)octo_object_destroy(behavior->scene, behavior->object);
    self->is_being_destroyed = false;
    if (self->desc.on_destroy) {
        self->desc.on_destroy(self->desc.user);
    }
}

static void on_recover(const octo_behavior *behavior)
{
    octo_gizmo *self = behavior->state;
    if (!self->is_in_gesture) {
        release_moving(self, behavior->scene);
    }
    if (self->is_being_destroyed) {
        on_destroy(behavior);
    }
}

static const octo_behavior_type gizmo_type = {.state_size = sizeof(octo_gizmo),
                                              .on_event = on_event,
                                              .on_destroy = on_destroy,
                                              .on_recover = on_recover,
                                              .on_pick = octo_gizmo_on_pick};

static octo_status resolve_desc(const octo_gizmo_desc *given, octo_gizmo_desc *desc)
{
    static const float default_colors[6][4] = {{1, 0.3f, 0.37f, 1},     {0.37f, 0.88f, 0.42f, 1}, {0.3f, 0.62f, 1, 1},
                                               {0.9f, 0.92f, 0.96f, 1}, {1, 0.9f, 0.35f, 1},      {1, 0.76f, 0.1f, 1}};
    const uint32_t all = OCTO_GIZMO_MOVE | OCTO_GIZMO_TURN | OCTO_GIZMO_SCALE;
    *desc = given ? *given : (octo_gizmo_desc){0};
    if (desc->handles > all || (unsigned)desc->pivot > OCTO_PIVOT_FIRST) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (desc->ray_view >= OCTO_MAX_VIEWS) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    const float lengths[] = {desc->size, desc->margin, desc->move_step, desc->turn_step, desc->scale_step};
    octo_status status = octo_check_at_least(lengths, sizeof lengths / sizeof *lengths, 0);
    for (size_t i = 0; i < 6 && status == OCTO_OK; i++) {
        status = octo_check_at_least(desc->colors[i], 4, 0);
        const float *color = desc->colors[i];
        const float greatest = status == OCTO_OK ? fmaxf(glms_vec3_max(octo_vec3(color)), color[3]) : 1;
        status = greatest > 1 ? OCTO_ERROR_OUT_OF_RANGE : status;
        if (greatest == 0) {
            memcpy(desc->colors[i], default_colors[i], sizeof default_colors[i]);
        }
    }
    if (status != OCTO_OK) {
        return status;
    }
    desc->handles = desc->handles != 0 ? desc->handles : all;
    desc->size = desc->size != 0 ? desc->size : 100;
    desc->margin = desc->margin != 0 ? desc->margin : 6;
    return desc->size < 1 || fmaxf(desc->size, desc->margin) > greatest_size ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

octo_status octo_gizmo_create(octo_manager *manager, const octo_gizmo_desc *desc, octo_object *gizmo)
{
    if (!manager || !gizmo) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_scene *scene = octo_manager_scene(manager);
    octo_gizmo self = {0};
    octo_object root = OCTO_NONE;
    octo_status status = resolve_desc(desc, &self.desc);
    status = status == OCTO_OK ? octo_object_create(scene, &(octo_object_desc){.name = "gizmo"}, &root) : status;
    for (unsigned handle = 0; handle < OCTO_HANDLE_COUNT && status == OCTO_OK; handle++) {
        /* The priority tells the manager's hover rules that a handle is in front of everything. */
        const octo_object_desc part = {
            .parent = root, .name = octo_handle_info_of((octo_handle)handle)->name, .priority = INT32_MAX};
        status = octo_object_create(scene, &part, &self.handles[handle]);
    }
    const octo_behavior_desc start = {
        .state = &self, .drag_buttons = 1u << OCTO_BUTTON_LEFT, .drag_threshold = OCTO_NO_THRESHOLD};
    status = status == OCTO_OK ? octo_behavior_attach(manager, root, &gizmo_type, &start) : status;
    if (status == OCTO_OK) {
        *gizmo = root;
    } else {
        (void)octo_object_destroy(scene, root);
    }
    return status;
}

static octo_status find(const octo_manager *manager, octo_object gizmo, octo_gizmo **self)
{
    *self = octo_behavior_state(manager, gizmo, &gizmo_type);
    if (*self || !manager) {
        return *self ? OCTO_OK : OCTO_ERROR_NULL_ARGUMENT;
    }
    return octo_object_exists(octo_manager_scene(manager), gizmo) ? OCTO_ERROR_NOT_ATTACHED : OCTO_ERROR_DEAD_OBJECT;
}

/* The scene's revision has not changed, so the cached frame and the manager's picks must be told. */
static octo_status note_change(octo_manager *manager, octo_gizmo *self)
{
    self->frame_revision = 0;
    return octo_manager_pick_again(manager);
}

octo_status octo_gizmo_configure(octo_manager *manager, octo_object gizmo, const octo_gizmo_desc *desc)
{
    octo_gizmo *self = NULL;
    octo_gizmo_desc resolved;
    octo_status status = find(manager, gizmo, &self);
    status = status == OCTO_OK ? resolve_desc(desc, &resolved) : status;
    if (status != OCTO_OK) {
        return status;
    }
    self->desc = resolved;
    return note_change(manager, self);
}

octo_status octo_gizmo_set_targets(octo_manager *manager, octo_object gizmo, const octo_object *targets, size_t count)
{
    const octo_scene *scene = octo_manager_scene(manager);
    octo_gizmo *self = NULL;
    octo_selection *made = NULL;
    octo_status status = find(manager, gizmo, &self);
    status = status == OCTO_OK ? octo_selection_create(scene, targets, count, &made) : status;
    if (status != OCTO_OK) {
        return status;
    }
    if (self->targets != self->moving) {
        octo_selection_destroy(scene, self->targets);
    }
    self->targets = made;
    self->pivot_carrier = OCTO_NONE;
    return note_change(manager, self);
}

octo_status octo_gizmo_set_pivot(octo_manager *manager, octo_object gizmo, const float point[3])
{
    octo_scene *scene = octo_manager_scene(manager);
    octo_gizmo *self = NULL;
    octo_status status = find(manager, gizmo, &self);
    if (status != OCTO_OK) {
        return status;
    }
    const octo_object carrier = point ? octo_first_target(scene, self->targets) : OCTO_NONE;
    if (point) {
        status = carrier != OCTO_NONE ? octo_object_world_to_local(scene, carrier, point, self->pivot.raw)
                                      : OCTO_ERROR_WRONG_ORDER;
    }
    if (status != OCTO_OK) {
        return status;
    }
    self->pivot_carrier = carrier;
    return note_change(manager, self);
}

octo_status octo_gizmo_get_handle(const octo_manager *manager, octo_object gizmo, octo_handle handle,
                                  octo_object *object)
{
    octo_gizmo *self = NULL;
    const octo_status status = object ? find(manager, gizmo, &self) : OCTO_ERROR_NULL_ARGUMENT;
    if (status != OCTO_OK || (unsigned)handle >= OCTO_HANDLE_COUNT) {
        return status != OCTO_OK ? status : OCTO_ERROR_UNKNOWN_ENUM;
    }
    *object = self->handles[handle];
    return OCTO_OK;
}

octo_status octo_gizmo_get_triangles(const octo_manager *manager, octo_object gizmo, const octo_camera *camera,
                                     octo_gizmo_vertex *vertices, size_t capacity, size_t *count)
{
    if (!camera || !count || (capacity > 0 && !vertices)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_gizmo *self = NULL;
    float forward[3];
    octo_status status = find(manager, gizmo, &self);
    status = status == OCTO_OK ? octo_camera_forward(camera, forward) : status;
    if (status != OCTO_OK && status != OCTO_ERROR_NO_RAY) {
        return status;
    }
    *count = octo_gizmo_draw(self, manager, camera, vertices, capacity);
    return OCTO_OK;
}
