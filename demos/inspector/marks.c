/* Marks on the model: the hovered triangle, the snap, the measure, the outline and the section's frame. */
#include "common/widgets.h"
#include "inspector/inspector.h"

enum { MEASURE_INK = 0xffe14d };

/* The mouse's latest pick, if it hovers a part and is not busy with a gesture. */
static bool find_hover(const inspector *self, octo_pointer_info *mouse)
{
    must(octo_manager_get_pointer(self->manager, OCTO_POINTER_MOUSE, 0, mouse));
    return mouse->buttons == 0 && picking_is_part(self, mouse->hovered) && mouse->hit.object == mouse->hovered;
}

static octo_mesh *placed_mesh(const inspector *self, octo_object part, float world[16])
{
    octo_object_info info;
    must(octo_object_get_info(self->document->scene, part, &info));
    must(octo_object_get_world_matrix(self->document->scene, part, world));
    return info.posed_mesh;
}

void marks_add_boxes(const inspector *self)
{
    octo_pointer_info mouse;
    if (self->method == METHOD_BOXES && find_hover(self, &mouse)) {
        float world[16];
        octo_mesh_info mesh;
        must(octo_mesh_get_info(placed_mesh(self, mouse.hovered, world), &mesh));
        renderer_add_box(self->app->renderer, &mesh.bounds, world, rgb(ACCENT));
    }
    const int axis = self->section_axis;
    if (axis != NO_AXIS) {
        octo_box plane = self->document->bounds;
        plane.min[axis] = plane.max[axis] = self->app->environment.section.point[axis];
        renderer_add_box(self->app->renderer, &plane, NULL, rgb(SECTION_INK));
    }
}

static void draw_segment(const demo *app, vec3s from, vec3s to, float width, uint32_t ink)
{
    float ends[2][2];
    if (demo_project(app, from.raw, ends[0]) && demo_project(app, to.raw, ends[1])) {
        overlay_line(app->overlay, ends[0], ends[1], width, rgb(ink));
    }
}

static void draw_dot(const demo *app, vec3s point, uint32_t ink)
{
    float place[2];
    if (demo_project(app, point.raw, place)) {
        overlay_disc(app->overlay, place, 6.0f, rgb(PANEL));
        overlay_disc(app->overlay, place, 4.5f, rgb(ink));
    }
}

static void draw_hover(const inspector *self, const octo_hit *hit)
{
    const demo *app = self->app;
    float world[16];
    octo_primitive primitive;
    if (octo_mesh_get_primitive(placed_mesh(self, hit->object, world), hit->triangle, &primitive) == OCTO_OK) {
        for (int i = 0; i < 3; i++) {
            const vec3s from = glms_mat4_mulv3(mat4_from(world), vec3_from(primitive.positions[i]), 1.0f);
            const vec3s to = glms_mat4_mulv3(mat4_from(world), vec3_from(primitive.positions[(i + 1) % 3]), 1.0f);
            draw_segment(app, from, to, 1.4f, INK);
        }
    }
    char detail[128];
    picking_describe(self->document, hit, detail, sizeof detail);
    widget_tooltip(app->overlay, app->pointer, (const float[2]){app->width, app->height - STATUS_HEIGHT},
                   octo_object_name(self->document->scene, hit->object), detail);
}

static void draw_measure(const inspector *self)
{
    const demo *app = self->app;
    const vec3s *ends = self->measured;
    if (self->measured_count == 2) {
        draw_segment(app, ends[0], ends[1], 4.5f, PANEL);
        draw_segment(app, ends[0], ends[1], 2.0f, MEASURE_INK);
    }
    for (size_t i = 0; i < self->measured_count; i++) {
        draw_dot(app, ends[i], MEASURE_INK);
    }
    float middle[2];
    if (self->measured_count == 2 && demo_project(app, glms_vec3_center(ends[0], ends[1]).raw, middle)) {
        const char *length = LENGTH(glms_vec3_distance(ends[0], ends[1]));
        const text_style style = {.size = 13.0f, .color = rgb(MEASURE_INK), .is_bold = true, .anchor = 0.5f};
        const float width = overlay_measure(app->overlay, style, length) + 18.0f;
        widget_panel(app->overlay, (octo_rect){middle[0] - 0.5f * width, middle[1] - 12.0f, width, 24.0f});
        (void)overlay_text(app->overlay, middle[0], middle[1], style, length);
    }
}

static void draw_loop(const demo *app, const vec2s *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const vec2s from = glms_vec2_divs(pixels[i], app->camera.pixels_per_point);
        const vec2s to = glms_vec2_divs(pixels[(i + 1) % count], app->camera.pixels_per_point);
        overlay_line(app->overlay, from.raw, to.raw, 2.0f, rgb(MEASURE_INK));
    }
}

static void draw_outline(const demo *app, const outline *drawn)
{
    const vec2s *points = drawn->points.items;
    if (drawn->is_lasso) {
        draw_loop(app, points, drawn->points.count);
    } else {
        const vec2s corners[] = {points[0], {{points[1].x, points[0].y}}, points[1], {{points[0].x, points[1].y}}};
        draw_loop(app, corners, COUNT_OF(corners));
    }
}

/* As in CAD programs, a square marks a corner and a triangle a midpoint. */
static void draw_snap(const demo *app, const octo_snap_point *snap)
{
    const size_t sides = snap->kind == OCTO_SNAP_KIND_CORNER ? 4 : snap->kind == OCTO_SNAP_KIND_MIDPOINT ? 3 : 0;
    const float radius = 13.0f * app->camera.pixels_per_point;
    vec2s corners[4];
    for (size_t i = 0; i < sides; i++) {
        const float angle = GLM_PIf * (float)(2 * i + 1) / (float)sides;
        corners[i] = (vec2s){{snap->pixel[0] + radius * sinf(angle), snap->pixel[1] + radius * cosf(angle)}};
    }
    draw_loop(app, corners, sides);
    draw_dot(app, vec3_from(snap->point), ACCENT);
}

void marks_draw(const inspector *self)
{
    overlay_gizmo(self->app->overlay, self->manager, self->gizmo, &self->app->camera);
    overlay_gizmo(self->app->overlay, self->manager, self->section_gizmo, &self->app->camera);
    draw_measure(self);
    if (self->outline.is_pressed && self->outline.has_moved) {
        draw_outline(self->app, &self->outline);
    }
    octo_pointer_info mouse;
    if (find_hover(self, &mouse)) {
        draw_hover(self, &mouse.hit);
    }
    const bool is_moving = mouse.dragged != OCTO_NONE;
    octo_snap_point snap;
    if (mouse.is_active && (is_moving || mouse.buttons == 0) &&
        picking_snap(self, mouse.x, mouse.y, is_moving, &snap)) {
        draw_snap(self->app, &snap);
    }
}
