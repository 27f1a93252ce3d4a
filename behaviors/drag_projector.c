#include "drag_projector.h"

#include "sight_line.h"

/* The sine of about one degree. At a flatter angle, a pixel of movement would throw the object far away. */
static const float grazing_sine = 0.02f;

/* An axis that passes the eye within this sine has no direction on the screen. */
static const float end_on_sine = 1e-3f;

octo_grab octo_grab_of(const octo_event *press, vec3s origin)
{
    if (press->is_touching) {
        return (octo_grab){octo_vec3(press->ray.origin), 0, OCTO_GRAB_BY_HAND};
    }
    /* With a pick radius, the hit lies beside the ray. Grabbing the nearest point of the ray avoids a jump. */
    const vec3s hit = press->hit.object != OCTO_NONE ? octo_vec3(press->hit.point) : origin;
    const octo_sight_line line = octo_sight_line_of(press, hit);
    const float distance = glms_vec3_dot(glms_vec3_sub(hit, line.origin), line.direction);
    return (octo_grab){glms_vec3_muladds(line.direction, distance, line.origin), distance, OCTO_GRAB_BY_RAY};
}

octo_drag_projector octo_drag_projector_start(const octo_draggable_desc *desc, octo_grab grab, octo_object object,
                                              vec3s origin)
{
    return (octo_drag_projector){
        .mode = desc->mode,
        .direction = octo_vec3(desc->direction),
        .lift = desc->lift,
        .object = object,
        .origin = origin,
        .grab = grab,
        .surface = octo_miss(),
    };
}

void octo_drag_projector_move(octo_drag_projector *projector, const octo_world_motion *motion)
{
    projector->origin = octo_move_point(motion, projector->origin);
    projector->grab.point = octo_move_point(motion, projector->grab.point);
    if (!motion->is_shift) {
        projector->direction = glms_vec3_normalize(octo_move_vector(motion, projector->direction));
        projector->base_translation = octo_move_vector(motion, projector->base_translation);
        projector->translation = octo_move_vector(motion, projector->translation);
        projector->slip = octo_move_vector(motion, projector->slip);
        projector->normal = octo_unit(octo_move_vector(motion, projector->normal));
    }
}

/* The point that the plane or the axis passes through. */
static vec3s dragged_point(const octo_drag_projector *projector)
{
    return glms_vec3_add(projector->grab.point, projector->base_translation);
}

/* Gives the step from the dragged point to where the line meets the plane through that point. */
static bool intersect_plane(const octo_drag_projector *projector, const octo_sight_line *line, vec3s normal,
                            vec3s *step)
{
    const vec3s to_origin = glms_vec3_sub(line->origin, dragged_point(projector));
    const float rate = glms_vec3_dot(line->direction, normal);
    if (fabsf(rate) < grazing_sine) {
        return false;
    }
    const float distance = -glms_vec3_dot(to_origin, normal) / rate;
    *step = glms_vec3_muladds(line->direction, distance, to_origin);
    return isfinite(distance) && distance >= line->reach[0] && distance <= line->reach[1];
}

static bool follow_plane(octo_drag_projector *projector, const octo_sight_line *line)
{
    vec3s step;
    if (!intersect_plane(projector, line, projector->direction, &step)) {
        return false;
    }
    /* Rounding must not carry the object out of its plane. */
    projector->translation =
        glms_vec3_add(projector->base_translation, octo_remove_component(step, projector->direction));
    return true;
}

/*
 * Turns a line about the eye until it meets the axis, by the shortest way across the screen. Without this, the point of
 * the axis that is nearest to the line would turn back as the pointer passes beside the vanishing point.
 */
static bool aim_at_axis(const octo_drag_projector *projector, octo_sight_line *line)
{
    const vec3s to_axis = glms_vec3_normalize(glms_vec3_sub(dragged_point(projector), line->origin));
    const vec3s normal = glms_vec3_cross(to_axis, projector->direction);
    const vec3s across = octo_remove_component(normal, line->forward);
    if (glms_vec3_norm(across) < end_on_sine) {
        return false;
    }
    const float amount = glms_vec3_dot(line->direction, normal) / glms_vec3_norm2(across);
    line->direction = glms_vec3_normalize(glms_vec3_muladds(across, -amount, line->direction));
    return true;
}

static bool follow_axis(octo_drag_projector *projector, octo_sight_line line)
{
    if (!line.is_parallel && !aim_at_axis(projector, &line)) {
        return false;
    }
    const vec3s normal = glms_vec3_normalize(octo_remove_component(line.direction, projector->direction));
    vec3s step;
    if (!intersect_plane(projector, &line, normal, &step)) {
        return false;
    }
    projector->translation =
        glms_vec3_muladds(projector->direction, glms_vec3_dot(step, projector->direction), projector->base_translation);
    return true;
}

static bool follow_camera(octo_drag_projector *projector, const octo_event *event, const octo_sight_line *line)
{
    if (event->kind == OCTO_POINTER_RAY) {
        const vec3s on_ray = glms_vec3_muladds(line->direction, projector->grab.distance, line->origin);
        projector->translation = glms_vec3_sub(on_ray, projector->grab.point);
        return true;
    }
    /* The plane turns with the camera, about the dragged point. Rebasing it at each move would add up errors. */
    if (!glms_vec3_eqv(line->forward, projector->direction)) {
        projector->direction = line->forward;
        projector->base_translation = projector->translation;
    }
    return follow_plane(projector, line);
}

/* The object makes as much of the hand's motion as its constraint allows. */
static void follow_hand(octo_drag_projector *projector, vec3s hand)
{
    vec3s step = glms_vec3_sub(hand, dragged_point(projector));
    if (projector->mode == OCTO_DRAG_PLANE) {
        step = octo_remove_component(step, projector->direction);
    } else if (projector->mode == OCTO_DRAG_AXIS) {
        step = glms_vec3_scale(projector->direction, glms_vec3_dot(step, projector->direction));
    }
    projector->translation = glms_vec3_add(projector->base_translation, step);
}

static bool follow_surface(octo_drag_projector *projector, const octo_event *event)
{
    octo_hit *hit = &projector->surface;
    if (octo_event_pick_behind(event, projector->object, hit) != OCTO_OK || hit->object == OCTO_NONE) {
        return false;
    }
    projector->normal = glms_vec3_scale(octo_vec3(hit->normal), hit->is_back_face ? -1 : 1);
    projector->slip = glms_vec3_zero();
    const vec3s destination = glms_vec3_muladds(projector->normal, projector->lift, octo_vec3(hit->point));
    projector->translation = glms_vec3_sub(destination, projector->origin);
    return true;
}

bool octo_drag_projector_follow(octo_drag_projector *projector, const octo_event *event)
{
    if (projector->mode == OCTO_DRAG_SURFACE) {
        return follow_surface(projector, event);
    }
    if (projector->grab.kind == OCTO_GRAB_BY_HAND) {
        follow_hand(projector, octo_vec3(event->ray.origin));
        return true;
    }
    const octo_sight_line line = octo_sight_line_of(event, projector->grab.point);
    switch (projector->mode) {
    case OCTO_DRAG_PLANE:
        return follow_plane(projector, &line);
    case OCTO_DRAG_AXIS:
        return follow_axis(projector, line);
    default:
        return follow_camera(projector, event, &line);
    }
}

void octo_drag_projector_set_mode(octo_drag_projector *projector, octo_drag_mode mode, vec3s direction)
{
    /* A surface holds the object by its origin. */
    if (!glms_vec3_eq(projector->normal, 0)) {
        projector->grab.point = projector->origin;
    }
    projector->mode = mode;
    projector->direction = direction;
    projector->surface = octo_miss();
    projector->normal = glms_vec3_zero();
}

bool octo_drag_projector_rebase(octo_drag_projector *projector, const octo_event *event)
{
    if (projector->mode == OCTO_DRAG_SURFACE) {
        return true;
    }
    const vec3s total = glms_vec3_add(projector->translation, projector->slip);
    projector->base_translation = projector->translation = total;
    projector->grab.distance =
        glms_vec3_distance(glms_vec3_add(projector->grab.point, total), octo_vec3(event->ray.origin));
    const bool is_met = octo_drag_projector_follow(projector, event);
    projector->slip = glms_vec3_sub(total, projector->translation);
    return is_met;
}

bool octo_drag_projector_span(const octo_drag_projector *projector, const octo_event *event, const float pixels[4],
                              vec3s *span, vec3s *normal)
{
    octo_drag_projector plane = *projector;
    plane.base_translation = glms_vec3_add(projector->translation, projector->slip);
    octo_event finger = *event;
    vec3s steps[2];
    for (size_t i = 0; i < 2; i++) {
        octo_event_aim_at(&finger, pixels[2 * i], pixels[2 * i + 1]);
        const octo_sight_line line = octo_sight_line_of(&finger, projector->grab.point);
        *normal = projector->mode == OCTO_DRAG_PLANE ? projector->direction : line.forward;
        if (!intersect_plane(&plane, &line, *normal, &steps[i])) {
            return false;
        }
    }
    *span = glms_vec3_sub(steps[1], steps[0]);
    return true;
}
