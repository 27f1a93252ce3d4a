/* The gizmo that moves, turns and scales the selection. */
#include "inspector/inspector.h"

/* Brings the pivot to the vertex under the pointer, as nearly as the handle's axis or plane allows. */
static bool snap_to_vertex(octo_gizmo_gesture *gesture, void *user)
{
    octo_snap_point vertex;
    if (gesture->handle <= OCTO_HANDLE_MOVE_SCREEN && picking_snap(user, gesture->x, gesture->y, true, &vertex)) {
        const vec3s axis = vec3_from(gesture->axis);
        vec3s offset = glms_vec3_sub(vec3_from(vertex.point), vec3_from(gesture->pivot));
        const vec3s along = glms_vec3_scale(axis, glms_vec3_dot(offset, axis));
        if (gesture->handle != OCTO_HANDLE_MOVE_SCREEN) {
            offset = gesture->handle <= OCTO_HANDLE_MOVE_Z ? along : glms_vec3_sub(offset, along);
        }
        glm_vec3_copy(offset.raw, gesture->offset);
    }
    return true;
}

static void finish(const octo_gizmo_gesture *gesture, void *user)
{
    inspector *self = user;
    const float *offset = gesture->offset;
    if (gesture->cancelled) {
        inspector_say(self, "move cancelled");
        return;
    }
    document_record(self->document, gesture->changes, gesture->change_count);
    if (OCTO_GIZMO_TURN >> gesture->handle & 1u) {
        inspector_say(self, "turned by %.1f degrees", glm_deg(gesture->angle));
    } else if (OCTO_GIZMO_SCALE >> gesture->handle & 1u) {
        inspector_say(self, "scaled by %.3g", gesture->scale);
    } else {
        inspector_say(self, "moved by %s %s %s", LENGTH(offset[0] + 0.0f), LENGTH(offset[1] + 0.0f),
                      LENGTH(offset[2] + 0.0f));
    }
}

void moves_configure(inspector *self)
{
    const octo_gizmo_desc desc = {
        .handles = self->handles,
        .is_local = self->is_local,
        .pivot = OCTO_PIVOT_BOUNDS,
        .turn_step = self->snaps ? glm_rad(15.0f) : 0.0f,
        .scale_step = self->snaps ? 0.1f : 0.0f,
        .colors = {[4] = {0.5f, 1.0f, 1.0f, 1.0f}, [5] = {0.1f, 0.9f, 1.0f, 1.0f}}, /* Yellow is lost on a selection. */
        .adjust = snap_to_vertex,
        .on_end = finish,
        .user = self,
    };
    must(octo_gizmo_configure(self->manager, self->gizmo, &desc));
    must(octo_object_set_visible(self->document->scene, self->gizmo, self->tool != TOOL_MEASURE));
}

void moves_follow_selection(inspector *self)
{
    const document *open = self->document;
    LIST_OF(octo_object) selected = {0};
    for (size_t i = 0; i < open->model.part_count; i++) {
        if (document_is_selected(open, open->model.parts[i])) {
            list_add(&selected, open->model.parts[i]);
        }
    }
    must(octo_gizmo_set_targets(self->manager, self->gizmo, selected.items, selected.count));
    free(selected.items);
}
