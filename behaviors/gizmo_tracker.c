#include "gizmo_tracker.h"

#include "sight_line.h"

/* Within this sine of edge-on, a ring is too thin on screen to circle. */
static const float edge_on_sine = 0.2f;

/*
 * The direction from the pivot to where a line meets a ring's plane. It is worked out without dividing by the line's
 * slope, so it goes on smoothly past the plane's horizon. It is 0 near the pivot, where it would swing about.
 */
static vec3s spoke_at(const octo_gizmo_tracker *tracker, const octo_event *event)
{
    const vec3s pivot = tracker->layout.frame.pivot;
    const octo_sight_line line = octo_sight_line_of(event, pivot);
    const vec3s passing = octo_remove_component(glms_vec3_sub(line.origin, pivot), line.direction);
    const vec3s spoke = glms_vec3_sub(glms_vec3_scale(passing, glms_vec3_dot(line.direction, tracker->axis)),
                                      glms_vec3_scale(line.direction, glms_vec3_dot(passing, tracker->axis)));
    const bool is_clear = octo_vec3_max_abs(spoke) > 0.005f * tracker->layout.unit;
    return is_clear ? glms_vec3_scale(octo_unit(spoke), tracker->side) : glms_vec3_zero();
}

static bool follow_spoke(octo_gizmo_tracker *tracker, const octo_event *event)
{
    const vec3s spoke = spoke_at(tracker, event);
    if (glms_vec3_eq(spoke, 0)) {
        return false;
    }
    if (!tracker->has_grab) {
        tracker->has_grab = true;
        tracker->spoke = spoke;
    }
    const vec3s turning = glms_vec3_cross(tracker->spoke, glms_vec3_sub(spoke, tracker->spoke));
    const float angle = atan2f(glms_vec3_dot(turning, tracker->axis), glms_vec3_dot(tracker->spoke, spoke));
    tracker->angle = angle + 2 * GLM_PIf * roundf((tracker->angle - angle) / (2 * GLM_PIf));
    return true;
}

/* Gives how far the grabbed point has come, which is exactly 0 when the pointer is back at the press. */
static bool follow_projector(octo_gizmo_tracker *tracker, const octo_event *event, vec3s *offset)
{
    if (!octo_drag_projector_follow(&tracker->projector, event)) {
        return false;
    }
    if (!tracker->has_grab) {
        tracker->has_grab = true;
        tracker->grab = tracker->projector.translation;
    }
    *offset = glms_vec3_sub(tracker->projector.translation, tracker->grab);
    return true;
}

octo_gizmo_tracker octo_gizmo_tracker_start(const octo_gizmo_layout *layout, octo_handle handle,
                                            const octo_event *press)
{
    const vec3s pivot = layout->frame.pivot;
    const octo_sight_line line = octo_sight_line_of(press, pivot);
    const octo_handle_kind kind = octo_handle_info_of(handle)->kind;
    octo_gizmo_tracker tracker = {*layout, handle, .axis = octo_handle_direction(layout, handle)};
    const float slope = glms_vec3_dot(line.direction, tracker.axis);
    vec3s direction = tracker.axis;
    if (kind == OCTO_KIND_RING) {
        if (fabsf(slope) >= edge_on_sine) {
            tracker.side = copysignf(1, slope);
            (void)follow_spoke(&tracker, press);
            return tracker;
        }
        /* The ring rolls along the tangent at its nearest point. */
        direction = octo_unit(glms_vec3_cross(line.direction, tracker.axis));
        tracker.spoke = glms_vec3_cross(direction, tracker.axis);
    }
    const octo_drag_mode flat_mode = kind == OCTO_KIND_PLANE ? OCTO_DRAG_PLANE : OCTO_DRAG_CAMERA_PLANE;
    const octo_draggable_desc constraint = {
        .mode = kind == OCTO_KIND_PLANE || kind == OCTO_KIND_CENTRE ? flat_mode : OCTO_DRAG_AXIS,
        .direction = {direction.x, direction.y, direction.z}};
    /* A ray pointer keeps the distance at which it meets the centre's disc. */
    const vec3s facing = fabsf(slope) >= edge_on_sine ? glms_vec3_divs(tracker.axis, slope) : line.direction;
    const octo_grab grab = {pivot, glms_vec3_dot(glms_vec3_sub(pivot, line.origin), facing), OCTO_GRAB_BY_RAY};
    tracker.projector = octo_drag_projector_start(&constraint, grab, OCTO_NONE, pivot);
    vec3s offset;
    (void)follow_projector(&tracker, press, &offset);
    return tracker;
}

static float snapped(double value, float step)
{
    return (float)(step > 0 ? step * round(value / step) : value);
}

static vec3s snapped_offset(const octo_gizmo_frame *frame, vec3s offset, float step)
{
    vec3s sum = {{0}};
    for (size_t axis = 0; axis < 3; axis++) {
        sum = glms_vec3_muladds(frame->axes[axis], snapped(glms_vec3_dot(offset, frame->axes[axis]), step), sum);
    }
    return step > 0 ? sum : offset;
}

/* It is the factor that keeps the grabbed point under the pointer. Snapping stops at the last step above 0. */
static float factor_for(const octo_gizmo_tracker *tracker, vec3s offset, float step)
{
    const float arm = fmaxf(glms_vec3_dot(tracker->grab, tracker->axis), 0.1f * tracker->layout.unit);
    const double growth = fmin((double)glms_vec3_dot(offset, tracker->axis) / arm, OCTO_GREATEST_FACTOR);
    const double least = step > 0 ? -step * floor((1.0 - OCTO_LEAST_FACTOR) / step) : OCTO_LEAST_FACTOR - 1.0;
    return glm_clamp(1 + snapped(fmax(growth, least), step), OCTO_LEAST_FACTOR, OCTO_GREATEST_FACTOR);
}

bool octo_gizmo_tracker_follow(octo_gizmo_tracker *tracker, const octo_gizmo_desc *desc, const octo_event *event,
                               octo_gizmo_gesture *gesture)
{
    const bool snaps = desc->snap_modifiers == 0 || (desc->snap_modifiers & event->modifiers) != 0;
    vec3s offset = {{0}};
    if (tracker->side != 0 ? !follow_spoke(tracker, event) : !follow_projector(tracker, event, &offset)) {
        return false;
    }
    switch (octo_handle_info_of(tracker->handle)->kind) {
    case OCTO_KIND_RING:
        if (tracker->side == 0) {
            const double radius = (double)octo_ring_radius(tracker->handle) * tracker->layout.unit;
            tracker->angle = (float)fmin(fmax(glms_vec3_dot(offset, tracker->projector.direction) / radius, -1e6), 1e6);
        }
        gesture->angle = snapped(tracker->angle, snaps ? desc->turn_step : 0);
        break;
    case OCTO_KIND_SCALE:
        gesture->scale = factor_for(tracker, offset, snaps ? desc->scale_step : 0);
        break;
    default:
        glm_vec3_copy(snapped_offset(&tracker->layout.frame, offset, snaps ? desc->move_step : 0).raw, gesture->offset);
    }
    return true;
}
