/* A sphere that rolls over the ground, and selects the props that it touches. */
#include "common/widgets.h"
#include "editor/editor.h"

static const float brush_radius = 1.0f;

/* While the brush is out, only the ground takes the pointer, so that a stroke drags nothing. */
void brush_toggle(editor *self)
{
    self->has_brush = !self->has_brush;
    must(octo_manager_cancel_all(self->manager));
    must(octo_manager_set_pick_options(self->manager,
                                       self->has_brush ? &(octo_pick_options){.root = self->ground} : NULL));
    must(octo_object_set_visible(self->scene, self->gizmo, !self->has_brush));
    demo_say(self->app, "brush: %s", self->has_brush ? "on" : "off");
}

static void select_around(editor *self, const float centre[3])
{
    const octo_sphere_query sphere = {{centre[0], centre[1], centre[2]}, brush_radius, .options = &self->only_props};
    octo_element_id *found = allocate(self->props_made, sizeof *found);
    size_t count = 0;
    must(octo_select_in_sphere(self->scene, &sphere, found, self->props_made, &count));
    for (size_t i = 0; i < count; i++) {
        if (place_in_selection(self, found[i].object) == self->selected.count) {
            list_add(&self->selected, found[i].object);
        }
    }
    free(found);
    must(octo_gizmo_set_targets(self->manager, self->gizmo, self->selected.items, self->selected.count));
}

static void on_stroke(octo_event *event, void *user)
{
    editor *self = user;
    if (!self->has_brush || !(event->buttons & 1u << OCTO_BUTTON_LEFT)) {
        return;
    }
    if (event->type == OCTO_EVENT_DOWN && event->button == OCTO_BUTTON_LEFT) {
        octo_event_claim(event);
        self->selected.count = event->modifiers & OCTO_MODIFIER_SHIFT ? self->selected.count : 0;
    }
    select_around(self, event->hit.point);
}

void brush_start(editor *self)
{
    must(octo_manager_on(self->manager, self->ground, OCTO_EVENT_DOWN, on_stroke, self));
    must(octo_manager_on(self->manager, self->ground, OCTO_EVENT_MOVE, on_stroke, self));
}

static void draw_line(const demo *app, vec3s from, vec3s to, color stroke)
{
    float ends[2][2];
    if (demo_project(app, from.raw, ends[0]) && demo_project(app, to.raw, ends[1])) {
        overlay_line(app->overlay, ends[0], ends[1], 2.0f, stroke);
    }
}

static void draw_ring(const demo *app, vec3s centre, vec3s normal)
{
    enum { SIDES = 48 };
    vec3s spoke = glms_vec3_scale_as(glms_vec3_ortho(normal), brush_radius);
    for (int i = 0; i < SIDES; i++) {
        const vec3s next = glms_vec3_rotate(spoke, 2 * GLM_PIf / SIDES, normal);
        draw_line(app, glms_vec3_add(centre, spoke), glms_vec3_add(centre, next), rgb(ACCENT));
        spoke = next;
    }
}

/* A line leads to the prop that the brush would touch first, and lights up once it does. */
void brush_draw(const editor *self)
{
    octo_pointer_info mouse;
    must(octo_manager_get_pointer(self->manager, OCTO_POINTER_MOUSE, 0, &mouse));
    if (!self->has_brush || mouse.hit.outcome != OCTO_HIT) {
        return;
    }
    draw_ring(self->app, vec3_from(mouse.hit.point), vec3_from(mouse.hit.normal));
    const octo_pick_options nearby = {.root = self->props, .max_distance = 3 * brush_radius};
    octo_hit nearest;
    float place[2];
    must(octo_closest_point(self->scene, mouse.hit.point, &nearby, &nearest));
    if (nearest.outcome == OCTO_HIT && demo_project(self->app, nearest.point, place)) {
        const color stroke = nearest.distance <= brush_radius ? rgb(ACCENT) : rgba(INK, 0.6f);
        draw_line(self->app, vec3_from(mouse.hit.point), vec3_from(nearest.point), stroke);
        overlay_disc(self->app->overlay, place, 4.0f, stroke);
    }
}
