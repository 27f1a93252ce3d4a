#include "drag_turn.h"

#include <string.h>

/* Far from overflow, and yet beyond the desc's limits, so that fingers can pass those and come back. */
static const float greatest_total_scale = 1e9f;

static versors quaternion(vec3s imaginary, float real)
{
    return (versors){{imaginary.x, imaginary.y, imaginary.z, real}};
}

static bool is_same_rotation(versors a, versors b)
{
    return glms_vec3_eqv(octo_vec3(a.raw), octo_vec3(b.raw)) && a.w == b.w;
}

/* The rotation that makes one and then the other. */
static versors compose(versors first, versors second)
{
    return glms_quat_normalize(glms_quat_mul(second, first));
}

bool octo_turn_equals(octo_turn a, octo_turn b)
{
    return is_same_rotation(a.rotation, b.rotation) && a.scale == b.scale;
}

float octo_turn_angle(octo_turn turn, vec3s *axis)
{
    const vec3s imaginary = glms_vec3_scale(octo_vec3(turn.rotation.raw), copysignf(1, turn.rotation.w));
    *axis = octo_unit_or_up(imaginary);
    return 2 * atan2f(glms_vec3_norm(imaginary), fabsf(turn.rotation.w));
}

octo_turn octo_turn_part(octo_turn turn, float part)
{
    vec3s axis;
    const float angle = octo_turn_angle(turn, &axis);
    return (octo_turn){glms_quatv(angle * part, axis), powf(turn.scale, part)};
}

vec3s octo_turn_displacement(octo_turn turn, vec3s vector)
{
    return glms_vec3_sub(glms_vec3_scale(glms_quat_rotatev(turn.rotation, vector), turn.scale), vector);
}

octo_turn octo_turn_with_world(octo_turn turn, const octo_world_motion *motion)
{
    if (!motion->is_shift) {
        const vec3s imaginary = octo_vec3(turn.rotation.raw);
        const vec3s axis = octo_unit(octo_move_vector(motion, imaginary));
        turn.rotation = quaternion(glms_vec3_scale(axis, glms_vec3_norm(imaginary)), turn.rotation.w);
    }
    return turn;
}

octo_turn octo_turn_aligned(octo_turn turn, vec3s axis, vec3s normal)
{
    if (glms_vec3_eq(axis, 0) || glms_vec3_eq(normal, 0)) {
        return turn;
    }
    /* cglm's own function takes an angle of up to a quarter of a degree for none. */
    const vec3s from = glms_quat_rotatev(turn.rotation, axis);
    vec3s across = glms_vec3_cross(from, normal);
    const float sine = glms_vec3_norm(across);
    const float cosine = glms_vec3_dot(from, normal);
    if (sine < 1e-5f) {
        across = octo_vec3_perpendicular(from);
    }
    turn.rotation =
        compose(turn.rotation, glms_quatv(atan2f(sine, cosine), octo_unit(octo_remove_component(across, from))));
    return turn;
}

void octo_turn_tracker_move(octo_turn_tracker *tracker, const octo_world_motion *motion)
{
    tracker->total = octo_turn_with_world(tracker->total, motion);
    if (!motion->is_shift) {
        mat3s axes;
        axes.col[0] = octo_unit(motion->linear.col[0]);
        axes.col[1] = octo_unit(octo_remove_component(motion->linear.col[1], axes.col[0]));
        axes.col[2] = glms_vec3_cross(axes.col[0], axes.col[1]);
        tracker->orientation = glms_quat_mul(glms_mat3_quat(axes), tracker->orientation);
    }
}

void octo_turn_tracker_follow_ray(octo_turn_tracker *tracker, const octo_event *event)
{
    const versors before = tracker->orientation;
    const versors now = quaternion(octo_vec3(event->orientation), event->orientation[3]);
    if (glms_quat_norm(now) == 0) {
        return;
    }
    tracker->orientation = now;
    if (glms_quat_norm(before) > 0 && !is_same_rotation(before, now)) {
        tracker->total.rotation = compose(tracker->total.rotation, compose(glms_quat_conjugate(before), now));
    }
}

/* The axis that fingers turn the object about. An aligned axis stands for the normal that it will be turned to. */
static vec3s spin_axis(const octo_turn_tracker *tracker, const octo_drag_projector *projector, vec3s aligned_axis,
                       vec3s plane_normal)
{
    const bool is_on_surface = !glms_vec3_eq(projector->normal, 0);
    if (!is_on_surface && projector->mode != OCTO_DRAG_AXIS) {
        return plane_normal;
    }
    const vec3s axis = is_on_surface ? projector->normal : projector->direction;
    const bool is_aligned = is_on_surface && !glms_vec3_eq(aligned_axis, 0);
    return glms_vec3_scale(is_aligned ? glms_quat_rotatev(tracker->total.rotation, aligned_axis) : axis,
                           copysignf(1, glms_vec3_dot(axis, plane_normal)));
}

void octo_turn_tracker_follow_pinch(octo_turn_tracker *tracker, const octo_draggable_desc *desc,
                                    const octo_drag_projector *projector, vec3s aligned_axis, const octo_event *event)
{
    const float *span = event->pinch.span;
    if (fmaxf(fmaxf(fabsf(event->x), fabsf(event->y)), fmaxf(fabsf(span[0]), fabsf(span[1]))) > OCTO_MAX_COORDINATE) {
        return;
    }
    const float fingers[] = {event->x - span[0] / 2, event->y - span[1] / 2, event->x + span[0] / 2,
                             event->y + span[1] / 2};
    vec3s before;
    vec3s now;
    vec3s normal;
    /* Both spans are measured with the camera as it is now, so that its own motion turns nothing. */
    const bool has_before = event->type == OCTO_EVENT_PINCH &&
                            octo_drag_projector_span(projector, event, tracker->fingers, &before, &normal) &&
                            !glms_vec3_eq(before, 0);
    if (has_before) {
        if (!octo_drag_projector_span(projector, event, fingers, &now, &normal) || glms_vec3_eq(now, 0)) {
            return;
        }
        const vec3s from = octo_unit(before);
        const vec3s to = octo_unit(now);
        if (desc->turns) {
            const float angle = atan2f(glms_vec3_dot(glms_vec3_cross(from, to), normal), glms_vec3_dot(from, to));
            tracker->total.rotation = compose(tracker->total.rotation,
                                              glms_quatv(angle, spin_axis(tracker, projector, aligned_axis, normal)));
        }
        if (desc->scales) {
            const double scale = (double)tracker->total.scale * glms_vec3_dot(now, to) / glms_vec3_dot(before, from);
            tracker->total.scale = (float)fmin(fmax(scale, 1 / greatest_total_scale), greatest_total_scale);
        }
    }
    memcpy(tracker->fingers, fingers, sizeof fingers);
}
