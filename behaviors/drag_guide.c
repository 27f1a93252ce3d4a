#include "drag_guide.h"

#include <octopick/view.h>

/* The sine of about one degree. At a flatter angle, a pixel of movement would throw the object far away. */
static const float grazing_sine = 0.02f;

static vec3s without(vec3s vector, vec3s unit)
{
    return octo_vec3_along(vector, unit, -glms_vec3_dot(vector, unit));
}

octo_drag_guide octo_drag_guide_start(const octo_draggable_desc *desc, const octo_event *press, octo_object object,
                                      vec3s origin)
{
    /* A fat finger's hit lies beside its ray. Holding the nearest point of the ray instead avoids a jump. */
    const vec3s eye = octo_vec3(press->ray.origin);
    const vec3s sight = octo_vec3(press->ray.direction);
    const vec3s hit = press->hit.object != OCTO_NONE ? octo_vec3(press->hit.point) : origin;
    const float reach = glms_vec3_dot(glms_vec3_sub(hit, eye), sight);
    return (octo_drag_guide){
        .mode = desc->mode,
        .direction = octo_vec3(desc->direction),
        .lift = desc->lift,
        .object = object,
        .origin = origin,
        .grabbed = octo_vec3_along(eye, sight, reach),
        .reach = reach,
    };
}

/* From the held point to where the ray meets the plane through that point. */
static bool meet_plane(const octo_drag_guide *guide, const octo_ray *ray, vec3s normal, vec3s *step)
{
    const vec3s held = glms_vec3_add(guide->grabbed, guide->base);
    const octo_plane plane = {{held.x, held.y, held.z}, {normal.x, normal.y, normal.z}};
    octo_plane_hit hit;
    if (fabsf(glms_vec3_dot(octo_vec3(ray->direction), normal)) < grazing_sine ||
        octo_ray_hit_plane(ray, &plane, &hit) != OCTO_OK || !hit.is_hit) {
        return false;
    }
    *step = glms_vec3_sub(octo_vec3(hit.point), held);
    return true;
}

static bool follow_plane(octo_drag_guide *guide, const octo_ray *ray)
{
    vec3s step;
    if (!meet_plane(guide, ray, guide->direction, &step)) {
        return false;
    }
    /* Rounding must not carry the object out of its plane. */
    guide->travel = glms_vec3_add(guide->base, without(step, guide->direction));
    return true;
}

/* To the point of the axis that is nearest to the ray. */
static bool follow_axis(octo_drag_guide *guide, const octo_ray *ray)
{
    const vec3s normal = glms_vec3_normalize(without(octo_vec3(ray->direction), guide->direction));
    vec3s step;
    if (!meet_plane(guide, ray, normal, &step)) {
        return false;
    }
    guide->travel = glms_vec3_scale(guide->direction, glms_vec3_dot(step, guide->direction));
    return true;
}

static bool follow_camera(octo_drag_guide *guide, const octo_event *event)
{
    if (event->kind == OCTO_POINTER_RAY) {
        const vec3s held = octo_vec3_along(octo_vec3(event->ray.origin), octo_vec3(event->ray.direction), guide->reach);
        guide->travel = glms_vec3_sub(held, guide->grabbed);
        return true;
    }
    octo_view view;
    float forward[3];
    if (octo_manager_get_view(event->manager, event->view, &view) != OCTO_OK ||
        octo_camera_forward(&view.camera, forward) != OCTO_OK) {
        return false;
    }
    /* The plane turns with the camera, about the held point. Moving its base at other times would let it creep. */
    if (!octo_floats_equal(forward, guide->direction.raw, 3)) {
        guide->direction = octo_vec3(forward);
        guide->base = guide->travel;
    }
    return follow_plane(guide, &event->ray);
}

static bool follow_surface(octo_drag_guide *guide, const octo_event *event)
{
    octo_hit hit;
    if (octo_event_pick_behind(event, guide->object, &hit) != OCTO_OK || hit.object == OCTO_NONE) {
        return false;
    }
    const vec3s spot =
        octo_vec3_along(octo_vec3(hit.point), octo_vec3(hit.normal), hit.is_back_face ? -guide->lift : guide->lift);
    guide->travel = glms_vec3_sub(spot, guide->origin);
    return true;
}

bool octo_drag_guide_follow(octo_drag_guide *guide, const octo_event *event)
{
    switch (guide->mode) {
    case OCTO_DRAG_PLANE:
        return follow_plane(guide, &event->ray);
    case OCTO_DRAG_AXIS:
        return follow_axis(guide, &event->ray);
    case OCTO_DRAG_SURFACE:
        return follow_surface(guide, event);
    default:
        return follow_camera(guide, event);
    }
}
