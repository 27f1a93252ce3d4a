/* Handles are ordinary draggable objects. Their priority lets them be grabbed through the model. */
#include "inspector/inspector.h"

#include "common/scenery.h"

static const float arrow_points = 96.0f;

static vec3s axis_direction(int axis)
{
    vec3s direction = {{0.0f, 0.0f, 0.0f}};
    direction.raw[axis] = 1.0f;
    return direction;
}

static void add_piece(const inspector *self, const handle *owner, octo_object_desc desc)
{
    desc.parent = owner->object;
    desc.name = octo_object_name(self->document->scene, owner->object);
    desc.layers = LAYER_HANDLES;
    desc.priority = 1;
    desc.is_pickable = true;
    must(octo_object_create(self->document->scene, &desc, NULL));
}

static void begin_handle(const inspector *self, handle *made, const char *name, octo_object parent, uint32_t tint)
{
    *made = (handle){.resting_color = rgb(tint)};
    must(octo_object_create(self->document->scene, &(octo_object_desc){.name = name, .parent = parent}, &made->object));
}

static void point_along(const inspector *self, const handle *arrow, vec3s direction)
{
    const versors turn = glms_quat_from_vecs(xyz(0.0f, 1.0f, 0.0f), direction);
    must(octo_object_set_rotation(self->document->scene, arrow->object, turn.raw));
}

/* One unit long, along +y. The fat shaft has no look, so it is grabbed but not drawn. */
static void add_arrow(const inspector *self, handle *arrow)
{
    const gizmo *shapes = &self->gizmo;
    octo_object_desc shaft = {.mesh = shapes->shaft, .position = {0, 0.16f, 0}, .scale = {0.085f, 0.84f, 0.085f}};
    add_piece(self, arrow, shaft);
    shaft.scale[0] = shaft.scale[2] = 0.02f;
    shaft.scale[1] = 0.62f;
    shaft.user_data = &arrow->look;
    add_piece(self, arrow, shaft);
    const octo_object_desc head = {
        .mesh = shapes->head, .position = {0, 0.76f, 0}, .scale = {0.08f, 0.24f, 0.08f}, .user_data = &arrow->look};
    add_piece(self, arrow, head);
}

/* Brings the gizmo to the vertex under the pointer, as nearly as the handle's axis allows. */
static bool snap_to_vertex(octo_drag *drag, void *user)
{
    const inspector *self = user;
    octo_snap_point vertex;
    if (picking_snap(self, drag->x, drag->y, true, &vertex)) {
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            if (drag->source == self->gizmo.centre.object || drag->source == self->gizmo.axes[axis].object) {
                drag->current.position[axis] = vertex.point[axis];
            }
        }
    }
    return true;
}

static void move_selection(const octo_drag *drag, void *user)
{
    document_offset_selection(((inspector *)user)->document, vec3_from(drag->offset));
}

static void finish_move(const octo_drag *drag, void *user)
{
    inspector *self = user;
    if (drag->cancelled) {
        inspector_say(self, "move cancelled");
        return;
    }
    document_commit_move(self->document);
    inspector_say(self, "moved by %s %s %s", LENGTH(drag->offset[0]), LENGTH(drag->offset[1]), LENGTH(drag->offset[2]));
}

static void make_mover(inspector *self, const handle *grip, octo_drag_mode mode, vec3s direction)
{
    const octo_draggable_desc desc = {
        .mode = mode,
        .direction = {direction.x, direction.y, direction.z},
        .moves = self->gizmo.root,
        .adjust = snap_to_vertex,
        .on_move = move_selection,
        .on_end = finish_move,
        .user = self,
    };
    must(octo_draggable_attach(self->manager, grip->object, &desc));
}

void gizmo_build(inspector *self)
{
    static const char *const names[AXIS_COUNT] = {"x handle", "y handle", "z handle"};
    static const uint32_t tints[AXIS_COUNT] = {0xff4d5e, 0x5fe06a, 0x4d9dff};
    gizmo *made = &self->gizmo;
    made->shaft = scenery_prism(12, 1.0f);
    made->head = scenery_prism(16, 0.0f);
    must(octo_mesh_create_sphere(&(octo_sphere_desc){.radius = 0.075f, .segments = 16, .rings = 8}, &made->ball));
    must(octo_object_create(self->document->scene, &(octo_object_desc){.name = "gizmo"}, &made->root));
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        handle *arrow = &made->axes[axis];
        begin_handle(self, arrow, names[axis], made->root, tints[axis]);
        add_arrow(self, arrow);
        point_along(self, arrow, axis_direction(axis));
        make_mover(self, arrow, OCTO_DRAG_AXIS, axis_direction(axis));
    }
    begin_handle(self, &made->centre, "centre handle", made->root, 0xffffff);
    add_piece(self, &made->centre, (octo_object_desc){.mesh = made->ball, .user_data = &made->centre.look});
    make_mover(self, &made->centre, OCTO_DRAG_CAMERA_PLANE, xyz(0.0f, 0.0f, 0.0f));
    begin_handle(self, &made->section_arrow, "section handle", OCTO_NONE, 0xff8ad8);
    add_arrow(self, &made->section_arrow);
}

void gizmo_free(inspector *self)
{
    octo_mesh_release(self->gizmo.shaft);
    octo_mesh_release(self->gizmo.head);
    octo_mesh_release(self->gizmo.ball);
}

void gizmo_centre_on_selection(inspector *self)
{
    const octo_box bounds = document_selection_bounds(self->document);
    must(octo_object_set_position(self->document->scene, self->gizmo.root, box_centre(&bounds).raw));
    gizmo_update(self);
}

/* Keeps an object the same size on screen. */
static void fit(const inspector *self, octo_object object, bool is_wanted)
{
    octo_scene *scene = self->document->scene;
    const octo_camera *camera = &self->app->camera;
    octo_transform now;
    must(octo_object_get_transform(scene, object, &now));
    const vec4s in_view = glms_mat4_mulv(mat4_from(camera->view), glms_vec4(vec3_from(now.position), 1.0f));
    const float clip_w = glms_mat4_mulv(mat4_from(camera->projection), in_view).w;
    const float size = arrow_points * 2.0f * clip_w / (camera->projection[5] * self->app->height);
    const bool is_shown = is_wanted && isnormal(size) && size > 0.0f;
    if (is_shown != octo_object_is_visible(scene, object)) {
        must(octo_object_set_visible(scene, object, is_shown));
    }
    if (is_shown && size != now.scale[0]) {
        must(octo_object_set_scale(scene, object, glms_vec3_fill(size).raw));
    }
}

static void tint(const inspector *self, handle *grip)
{
    grip->look.color = octo_manager_is_hovered(self->manager, grip->object) ? rgb(0xffe14d) : grip->resting_color;
}

void gizmo_update(inspector *self)
{
    gizmo *handles = &self->gizmo;
    fit(self, handles->root, self->document->selected_count > 0 && self->tool != TOOL_MEASURE);
    fit(self, handles->section_arrow.object, self->section_axis != NO_AXIS);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        tint(self, &handles->axes[axis]);
    }
    tint(self, &handles->centre);
    tint(self, &handles->section_arrow);
}

bool gizmo_is_dragged(const inspector *self)
{
    const gizmo *handles = &self->gizmo;
    bool is_dragged = octo_manager_is_dragged(self->manager, handles->centre.object) ||
                      octo_manager_is_dragged(self->manager, handles->section_arrow.object);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        is_dragged |= octo_manager_is_dragged(self->manager, handles->axes[axis].object);
    }
    return is_dragged;
}

static void cut_at(inspector *self, const float point[3])
{
    memcpy(self->app->environment.section.point, point, sizeof(float[3]));
    picking_apply(self);
}

static void announce_section(inspector *self)
{
    const int axis = self->section_axis;
    inspector_say(self, "section at %c = %s", 'x' + axis, LENGTH(self->app->environment.section.point[axis]));
}

static void move_section(const octo_drag *drag, void *user)
{
    cut_at(user, drag->current.position);
}

static void finish_section(const octo_drag *drag, void *user)
{
    (void)drag;
    announce_section(user);
}

static void place_section(inspector *self, vec3s point)
{
    must(octo_object_set_position(self->document->scene, self->gizmo.section_arrow.object, point.raw));
    cut_at(self, point.raw);
    gizmo_update(self);
    announce_section(self);
}

void gizmo_set_section_axis(inspector *self, int axis)
{
    const handle *arrow = &self->gizmo.section_arrow;
    (void)octo_draggable_detach(self->manager, arrow->object);
    self->section_axis = axis;
    self->app->environment.section = (octo_plane){0};
    if (axis == NO_AXIS) {
        picking_apply(self);
        inspector_say(self, "section off");
        return;
    }
    /* The half that is cut away is the one nearer to the camera. */
    self->app->environment.section.normal[axis] = self->app->camera.view[4 * axis + 2] < 0.0f ? -1.0f : 1.0f;
    const vec3s normal = vec3_from(self->app->environment.section.normal);
    point_along(self, arrow, normal);
    const octo_box *bounds = &self->document->bounds;
    const octo_draggable_desc desc = {
        .mode = OCTO_DRAG_AXIS,
        .direction = {normal.x, normal.y, normal.z},
        .limits = bounds,
        .on_move = move_section,
        .on_end = finish_section,
        .user = self,
    };
    must(octo_draggable_attach(self->manager, arrow->object, &desc));
    vec3s on_edge = box_centre(bounds);
    const int across = axis == 1 ? 0 : 1;
    on_edge.raw[across] = bounds->max[across];
    place_section(self, on_edge);
}

void gizmo_slide_section(inspector *self, float fraction_of_model)
{
    const int axis = self->section_axis;
    if (axis != NO_AXIS) {
        const float low = self->document->bounds.min[axis];
        const float high = self->document->bounds.max[axis];
        vec3s point = vec3_from(self->app->environment.section.point);
        point.raw[axis] = glm_clamp(point.raw[axis] + fraction_of_model * (high - low), low, high);
        place_section(self, point);
    }
}
