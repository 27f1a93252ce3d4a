#include "gizmo_view.h"

#include "gizmo_pick.h"
#include "gizmo_triangles.h"

#include <octopick/manager.h>
#include <octopick/pointer.h>

/* How much of the other handles shows while one moves or scales. */
static const float idle_opacity = 0.3f;

/* The mask of the handles that the desc names and that are neither hidden nor destroyed. */
static uint32_t shown_handles(const octo_gizmo *self, octo_scene *scene)
{
    uint32_t shown = 0;
    for (unsigned handle = 0; handle < OCTO_HANDLE_COUNT; handle++) {
        shown |= (uint32_t)octo_object_is_visible(scene, self->handles[handle]) << handle;
    }
    return shown & self->desc.handles;
}

/* Where the gizmo is now. False if it has no place. */
static bool current_frame(octo_gizmo *self, octo_scene *scene, octo_gizmo_frame *frame)
{
    if (self->is_in_gesture) {
        *frame = self->tracker.layout.frame;
        frame->pivot = glms_vec3_add(frame->pivot, octo_vec3(self->gesture.offset));
        return true;
    }
    if (self->frame_revision != octo_scene_revision(scene)) {
        self->frame_revision = octo_scene_revision(scene);
        self->has_frame = octo_gizmo_frame_of(scene, self->targets, &self->desc, &self->frame);
        octo_gizmo_frame_pin(scene, self->pivot_carrier, self->pivot, &self->frame);
    }
    *frame = self->frame;
    return self->has_frame;
}

bool octo_gizmo_layout_for(octo_gizmo *self, const octo_event *event, octo_gizmo_layout *layout)
{
    octo_gizmo_frame frame;
    if (!current_frame(self, event->scene, &frame)) {
        return false;
    }
    const bool is_ray = event->kind == OCTO_POINTER_RAY;
    octo_view view;
    if (octo_manager_get_view(event->manager, is_ray ? self->desc.ray_view : event->view, &view) == OCTO_OK) {
        return octo_gizmo_layout_in_view(&frame, self->desc.size, &view.camera, layout);
    }
    return is_ray && octo_gizmo_layout_from_eye(&frame, self->desc.size, octo_vec3(event->ray.origin), layout);
}

/* Whether a hit is on another gizmo's handle, and nearer to the pointer. */
static bool is_beaten_by(const octo_scene *scene, const octo_hit *hit, float pixel_distance)
{
    octo_object_info info;
    return octo_object_get_info(scene, hit->object, &info) == OCTO_OK && !info.mesh &&
           hit->pixel_distance < pixel_distance;
}

void octo_gizmo_on_pick(const octo_behavior *behavior, const octo_pick_request *request, octo_hit *hit)
{
    octo_gizmo *self = behavior->state;
    const octo_event pointer = {.manager = behavior->manager,
                                .scene = behavior->scene,
                                .kind = request->kind,
                                .x = request->x,
                                .y = request->y,
                                .ray = request->ray,
                                .view = request->view};
    octo_gizmo_layout layout;
    /* In a gesture the handles stand aside, so that events tell what is really under the pointer. */
    if (self->is_in_gesture || !octo_gizmo_layout_for(self, &pointer, &layout)) {
        return;
    }
    const octo_sight_line line = octo_sight_line_of(&pointer, layout.frame.pivot);
    const float margin = (request->kind == OCTO_POINTER_TOUCH ? 2.0f : 1.0f) * self->desc.margin;
    octo_handle_hit found;
    if (!octo_gizmo_pick(&layout, shown_handles(self, behavior->scene), &line, margin, &found) ||
        is_beaten_by(behavior->scene, hit, found.gap * layout.pixels_per_point)) {
        return;
    }
    *hit = octo_miss();
    hit->outcome = OCTO_HIT;
    hit->object = self->handles[found.handle];
    hit->precision = OCTO_PRECISION_TRIANGLES;
    hit->pixel_distance = found.gap * layout.pixels_per_point;
    hit->distance = fmaxf(glms_vec3_dot(glms_vec3_sub(found.point, octo_vec3(request->ray.origin)), line.direction), 0);
    glm_vec3_copy(found.point.raw, hit->point);
    (void)octo_object_world_to_local(behavior->scene, hit->object, hit->point, hit->local_point);
    glm_vec3_negate_to(octo_vec3(request->ray.direction).raw, hit->normal);
}

size_t octo_gizmo_draw(octo_gizmo *self, const octo_manager *manager, const octo_camera *camera,
                       octo_gizmo_vertex *vertices, size_t capacity)
{
    octo_scene *scene = octo_manager_scene(manager);
    octo_gizmo_frame frame;
    octo_gizmo_layout layout;
    if (!current_frame(self, scene, &frame) || !octo_gizmo_layout_in_view(&frame, self->desc.size, camera, &layout)) {
        return 0;
    }
    const octo_gizmo_gesture *gesture = &self->gesture;
    const octo_handle_progress progress = {self->tracker.axis, self->tracker.spoke, gesture->angle, gesture->scale};
    const bool is_turning = self->is_in_gesture && (OCTO_GIZMO_TURN >> gesture->handle & 1u) != 0;
    const uint32_t shown = shown_handles(self, scene);
    octo_handle order[OCTO_HANDLE_COUNT];
    const size_t count = octo_handles_sorted(&layout, is_turning ? shown & 1u << gesture->handle : shown, order);
    octo_triangle_list list = {vertices, .capacity = capacity};
    for (size_t i = 0; i < count; i++) {
        const octo_handle handle = order[i];
        const bool is_moving = self->is_in_gesture && handle == gesture->handle;
        size_t shade = octo_manager_is_hovered(manager, self->handles[handle]) ? OCTO_HOVER_COLOR
                                                                               : octo_handle_info_of(handle)->axis;
        shade = is_moving || octo_manager_is_pressed(manager, self->handles[handle]) ? OCTO_HELD_COLOR : shade;
        const float *color = self->desc.colors[shade];
        const float opacity =
            is_moving ? 1 : octo_handle_opacity(&layout, handle) * (self->is_in_gesture ? idle_opacity : 1);
        if (opacity > 0) {
            octo_handle_shapes shapes;
            octo_handle_get_shapes(&layout, shown, handle, is_moving ? &progress : NULL, &shapes);
            octo_gizmo_add_triangles(&layout, &shapes,
                                     (const float[]){color[0], color[1], color[2], color[3] * opacity}, &list);
        }
    }
    return list.count;
}
