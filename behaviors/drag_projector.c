#include "drag_projector.h"

#include <octopick/view.h>

/* The sine of about one degree. At a flatter angle, a pixel of movement would throw the object far away. */
static const float grazing_sine = 0.02f;

static vec3s remove_component(vec3s vector, vec3s unit)
{
    return glms_vec3_muladds(unit, -glms_vec3_dot(vector, unit), vector);
}

octo_drag_projector octo_drag_projector_start(const octo_draggable_desc *desc, const octo_event *press,
                                              octo_object object, vec3s origin)
{
    /* With a pick radius, the hit lies beside the ray. Grabbing the nearest point of the ray avoids a jump. */
    const vec3s ray_origin = octo_vec3(press->ray.origin);
    const vec3s direction = octo_vec3(press->ray.direction);
    const vec3s hit = press->hit.object != OCTO_NONE ? octo_vec3(press->hit.point) : origin;
    const float grab_distance = glms_vec3_dot(glms_vec3_sub(hit, ray_origin), direction);
    return (octo_drag_projector){
        .mode = desc->mode,
        .direction = octo_vec3(desc->direction),
        .lift = desc->lift,
        .object = object,
        .origin = origin,
        .grab_point = glms_vec3_muladds(direction, grab_distance, ray_origin),
        .grab_distance = grab_distance,
    };
}

/* Gives the step from the dragged point to where the ray meets the plane through that point. */
static bool intersect_plane(const octo_drag_projector *projector, const octo_ray *ray, vec3s normal, vec3s *step)
{
    const vec3s dragged_point = glms_vec3_add(projector->grab_point, projector->base_translation);
    const octo_plane plane = {{dragged_point.x, dragged_point.y, dragged_point.z}, {normal.x, normal.y, normal.z}};
    octo_plane_hit hit;
    if (fabsf(glms_vec3_dot(octo_vec3(ray->direction), normal)) < grazing_sine ||
        octo_ray_hit_plane(ray, &plane, &hit) != OCTO_OK || !hit.is_hit) {
        return false;
    }
    *step = glms_vec3_sub(octo_vec3(hit.point), dragged_point);
    return true;
}

static bool follow_plane(octo_drag_projector *projector, const octo_ray *ray)
{
    vec3s step;
    if (!intersect_plane(projector, ray, projector->direction, &step)) {
        return false;
    }
    /* Rounding must not carry the object out of its plane. */
    projector->translation = glms_vec3_add(projector->base_translation, remove_component(step, projector->direction));
    return true;
}

/* Moves to the point of the axis that is nearest to the ray. */
static bool follow_axis(octo_drag_projector *projector, const octo_ray *ray)
{
    const vec3s normal = glms_vec3_normalize(remove_component(octo_vec3(ray->direction), projector->direction));
    vec3s step;
    if (!intersect_plane(projector, ray, normal, &step)) {
        return false;
    }
    projector->translation = glms_vec3_scale(projector->direction, glms_vec3_dot(step, projector->direction));
    return true;
}

static bool follow_camera(octo_drag_projector *projector, const octo_event *event)
{
    if (event->kind == OCTO_POINTER_RAY) {
        const vec3s dragged_point =
            glms_vec3_muladds(octo_vec3(event->ray.direction), projector->grab_distance, octo_vec3(event->ray.origin));
        projector->translation = glms_vec3_sub(dragged_point, projector->grab_point);
        return true;
    }
    octo_view view;
    float forward[3];
    if (octo_manager_get_view(event->manager, event->view, &view) != OCTO_OK ||
        octo_camera_forward(&view.camera, forward) != OCTO_OK) {
        return false;
    }
    /*
     * The plane turns with the camera, about the dragged point. Rebasing it on every move would add up rounding errors.
     */
    if (!glms_vec3_eqv(octo_vec3(forward), projector->direction)) {
        projector->direction = octo_vec3(forward);
        projector->base_translation = projector->translation;
    }
    return follow_plane(projector, &event->ray);
}

static bool follow_surface(octo_drag_projector *projector, const octo_event *event)
{
    octo_hit hit;
    if (octo_event_pick_behind(event, projector->object, &hit) != OCTO_OK || hit.object == OCTO_NONE) {
        return false;
    }
    const vec3s destination = glms_vec3_muladds(
        octo_vec3(hit.normal), hit.is_back_face ? -projector->lift : projector->lift, octo_vec3(hit.point));
    projector->translation = glms_vec3_sub(destination, projector->origin);
    return true;
}

bool octo_drag_projector_follow(octo_drag_projector *projector, const octo_event *event)
{
    switch (projector->mode) {
    case OCTO_DRAG_PLANE:
        return follow_plane(projector, &event->ray);
    case OCTO_DRAG_AXIS:
        return follow_axis(projector, &event->ray);
    case OCTO_DRAG_SURFACE:
        return follow_surface(projector, event);
    default:
        return follow_camera(projector, event);
    }
}
