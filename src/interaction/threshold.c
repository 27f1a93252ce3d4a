#include "interaction/threshold.h"

#include "base/scalar_cglm.h"
#include "interaction/drag_source.h"
#include "scene/billboard.h"
#include "scene/inheritance.h"

/* A hand's motion counts as the angle that it covers from this many touch radii away, about an arm's length. */
#define ARM_IN_TOUCH_RADII 10.0

/* Where the point of a hit is now. Its object is alive. */
static octo_dvec3 carried_point(octo_scene *scene, const octo_hit *hit, const float eye[3])
{
    const octo_slot slot = octo_slot_of(hit->object);
    const octo_affine world = octo_world_of(scene, slot);
    const octo_viewpoint viewpoint = octo_viewpoint_at(eye);
    const octo_affine drawn = octo_billboard_matrix(octo_extras_of(octo_data_at(scene, slot)), &world, &viewpoint);
    return octo_affine_point(&drawn, octo_to_double(hit->local_point));
}

/* A hand that has moved with what it touches has not moved. */
static double hand_motion_angle(octo_scene *scene, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    const octo_dvec3 step = octo_sub(to->anchor, from->anchor);
    double distance = octo_length(step);
    if (octo_object_exists(scene, from->hit.object)) {
        const octo_dvec3 carried =
            octo_sub(carried_point(scene, &from->hit, from->ray.origin), octo_to_double(from->hit.point));
        distance = fmin(distance, octo_length(octo_sub(step, carried)));
    }
    return distance / (ARM_IN_TOUCH_RADII * from->touch_radius);
}

/*
 * The angle by which `to` misses the point that `from` hit, so that moving a ray sideways counts as motion too. The
 * point counts both where it was and where its object has taken it, since the ray may have moved with the world. In
 * edition 1 the world may only shift, so a ray that turns has moved even if the object has followed it.
 */
static double ray_motion_angle(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    octo_scene *scene = manager->scene;
    const octo_hit *hit = &from->hit;
    const octo_dvec3 direction = octo_to_double(from->ray.direction);
    const octo_dvec3 new_direction = octo_to_double(to->ray.direction);
    const double turn = octo_angle_between(direction, new_direction);
    if (octo_is_touching(from, hit)) {
        return fmax(turn, hand_motion_angle(scene, from, to));
    }
    if (hit->object == OCTO_NONE || !(hit->distance > 0)) {
        return turn;
    }
    const octo_dvec3 origin = octo_to_double(to->ray.origin);
    const octo_dvec3 shift = octo_sub(octo_to_double(from->ray.origin), origin);
    const double angle = octo_angle_between(octo_add_scaled(shift, direction, hit->distance), new_direction);
    if (!octo_object_exists(scene, hit->object)) {
        return angle;
    }
    const octo_dvec3 point = carried_point(scene, hit, to->ray.origin);
    const double angle_to_carried = octo_angle_between(octo_sub(point, origin), new_direction);
    return fmin(angle, octo_follows_edition_2(manager) ? angle_to_carried : fmax(angle_to_carried, turn));
}

bool octo_pick_is_within(const octo_manager *manager, const octo_pointer_pick *from, const octo_pointer_pick *to,
                         float distance)
{
    if (from->kind == OCTO_POINTER_RAY) {
        return ray_motion_angle(manager, from, to) <= distance;
    }
    return hypot((double)to->x - from->x, (double)to->y - from->y) <= (double)distance * from->pixels_per_point;
}

static versors quaternion(const float values[4])
{
    return (versors){{values[0], values[1], values[2], values[3]}};
}

/* The angle by which a ray pointer has turned about its own ray. */
static float roll_between(const octo_pointer_pick *from, const octo_pointer_pick *to)
{
    const versors turn = glms_quat_mul(quaternion(to->orientation), glms_quat_conjugate(quaternion(from->orientation)));
    const float *axis = to->ray.direction;
    return 2 * atan2f(fabsf(turn.x * axis[0] + turn.y * axis[1] + turn.z * axis[2]), fabsf(turn.w));
}

/* A press's drag source may have a threshold of its own, which for a ray is in thousandths of a radian. */
static float threshold_of(const octo_manager *manager, const octo_pointer *pointer, octo_button button)
{
    const octo_object source = octo_drag_source_in(manager, &pointer->presses[button].path, 1u << button);
    float least = INFINITY;
    for (const octo_subscriber *head = octo_first_behavior(&manager->object_listeners, source); head;
         head = head->next) {
        const octo_attachment *attached = head->user;
        if ((attached->drag_buttons >> button & 1u) != 0 && attached->drag_threshold > 0) {
            least = fminf(least, attached->drag_threshold);
        }
    }
    const octo_pointer_kind kind = pointer->input.kind;
    return least == INFINITY ? manager->kinds[kind].threshold : least / (kind == OCTO_POINTER_RAY ? 1000.0f : 1.0f);
}

bool octo_has_passed_threshold(const octo_manager *manager, const octo_pointer *pointer, octo_button button)
{
    const octo_press *press = &pointer->presses[button];
    const float threshold = threshold_of(manager, pointer, button);
    if (!octo_pick_is_within(manager, &press->pick, &pointer->pick, threshold)) {
        return true;
    }
    /* A hand that only rolls can still turn what it holds. */
    return !octo_is_same_orientation(&press->pick, &pointer->pick) &&
           roll_between(&press->pick, &pointer->pick) > threshold &&
           octo_drag_source_in(manager, &press->path, 1u << button) != OCTO_NONE;
}
