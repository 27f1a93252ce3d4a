/* The section plane. A gizmo of one arrow slides an empty object, and the plane passes through that. */
#include "inspector/inspector.h"

static void cut(inspector *self)
{
    octo_transform marker;
    must(octo_object_get_transform(self->document->scene, self->section_marker, &marker));
    glm_vec3_copy(marker.position, self->app->environment.section.point);
    picking_apply(self);
}

static void announce(inspector *self)
{
    const int axis = self->section_axis;
    cut(self);
    inspector_say(self, "section at %c = %s", 'x' + axis,
                  COORDINATE(self->document, self->app->environment.section.point, axis));
}

static float within_model(const inspector *self, float coordinate)
{
    const octo_box *bounds = &self->document->bounds;
    return glm_clamp(coordinate, bounds->min[self->section_axis], bounds->max[self->section_axis]);
}

static bool keep_within_model(octo_gizmo_gesture *gesture, void *user)
{
    const inspector *self = user;
    const int axis = self->section_axis;
    gesture->offset[axis] = within_model(self, gesture->pivot[axis] + gesture->offset[axis]) - gesture->pivot[axis];
    return true;
}

static void on_change(const octo_gizmo_gesture *gesture, void *user)
{
    (void)gesture;
    cut(user);
}

static void on_end(const octo_gizmo_gesture *gesture, void *user)
{
    (void)gesture;
    announce(user);
}

void section_build(inspector *self)
{
    const color ink = rgb(SECTION_INK);
    const octo_gizmo_desc desc = {
        .handles = 1u << OCTO_HANDLE_MOVE_Y,
        .is_local = true,
        .colors[1] = {ink.r, ink.g, ink.b, ink.a},
        .adjust = keep_within_model,
        .on_change = on_change,
        .on_end = on_end,
        .user = self,
    };
    must(octo_gizmo_create(self->manager, &desc, &self->section_gizmo));
    must(octo_object_create(self->document->scene, NULL, &self->section_marker));
}

static void place(inspector *self, vec3s point)
{
    must(octo_object_set_position(self->document->scene, self->section_marker, point.raw));
    announce(self);
}

void section_set_axis(inspector *self, int axis)
{
    octo_plane *plane = &self->app->environment.section;
    *plane = (octo_plane){0};
    self->section_axis = axis;
    must(octo_gizmo_set_targets(self->manager, self->section_gizmo, &self->section_marker, axis != NO_AXIS));
    if (axis == NO_AXIS) {
        picking_apply(self);
        inspector_say(self, "section off");
        return;
    }
    /* The half that is cut away is the one nearer to the camera. */
    plane->normal[axis] = self->app->camera.view[4 * axis + 2] < 0.0f ? -1.0f : 1.0f;
    const versors turn = glms_quat_from_vecs(xyz(0.0f, 1.0f, 0.0f), vec3_from(plane->normal));
    must(octo_object_set_rotation(self->document->scene, self->section_marker, turn.raw));
    const octo_box *bounds = &self->document->bounds;
    vec3s on_edge = box_centre(bounds);
    const int up = self->document->is_z_up ? 2 : 1;
    const int across = axis == up ? 0 : up;
    on_edge.raw[across] = bounds->max[across];
    place(self, on_edge);
}

void section_slide(inspector *self, float fraction_of_model)
{
    const int axis = self->section_axis;
    if (axis != NO_AXIS) {
        const octo_box *bounds = &self->document->bounds;
        vec3s point = vec3_from(self->app->environment.section.point);
        point.raw[axis] =
            within_model(self, point.raw[axis] + fraction_of_model * (bounds->max[axis] - bounds->min[axis]));
        place(self, point);
    }
}
