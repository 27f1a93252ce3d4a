/*
 * Each part of the solid is convex, so the ray is inside it for one interval. A discriminant comes from the ray's
 * distance to the centre or axis, since the textbook one cancels for a solid that is small or far off.
 */
#include "narrowphase/round_solid.h"

#include "geometry/half_space.h"

static const octo_interval never = {INFINITY, -INFINITY};
static const octo_interval always = {-INFINITY, INFINITY};

static octo_dvec3 across_axis(octo_dvec3 v)
{
    return (octo_dvec3){v.x, 0, v.z};
}

/* For a sphere around the origin. Without their y, the same vectors give the endless cylinder around the axis. */
static octo_interval within_radius(octo_dvec3 origin, octo_dvec3 direction, double radius)
{
    const double rate = octo_dot(direction, direction);
    if (rate == 0) {
        return octo_dot(origin, origin) <= radius * radius ? always : never;
    }
    const octo_dvec3 moment = octo_cross(origin, direction);
    const double discriminant = radius * radius * rate - octo_dot(moment, moment);
    if (discriminant < 0) {
        return never;
    }
    const double middle = -octo_dot(origin, direction);
    const double half = sqrt(discriminant);
    return (octo_interval){(middle - half) / rate, (middle + half) / rate};
}

static octo_interval between_ends(double origin, double direction, double half_length)
{
    if (direction == 0) {
        return fabs(origin) <= half_length ? always : never;
    }
    const double ahead = copysign(half_length, direction);
    return (octo_interval){(-ahead - origin) / direction, (ahead - origin) / direction};
}

bool octo_intersect_round_solid(const octo_line *line, const octo_round_solid *solid, octo_round_hit hits[2])
{
    /* Starting from the point nearest to the centre keeps every term as small as the solid. */
    const octo_dvec3 direction = octo_to_double(line->direction);
    const double start = -octo_dot(octo_to_double(line->origin), direction) / octo_dot(direction, direction);
    const octo_dvec3 origin = octo_add_scaled(octo_to_double(line->origin), direction, start);

    const octo_interval side = within_radius(across_axis(origin), across_axis(direction), solid->radius);
    if (side.low > side.high) {
        return false;
    }
    const octo_interval ends = between_ends(origin.y, direction.y, solid->half_length);
    octo_interval inside = {octo_max(side.low, ends.low), octo_min(side.high, ends.high)};
    inside = inside.low <= inside.high ? inside : never;
    for (int end = -1; end <= 1 && !solid->has_flat_ends; end += 2) {
        const octo_dvec3 from_centre = {origin.x, origin.y - end * solid->half_length, origin.z};
        const octo_interval ball = within_radius(from_centre, direction, solid->radius);
        inside = (octo_interval){octo_min(inside.low, ball.low), octo_max(inside.high, ball.high)};
    }
    if (inside.low > inside.high) {
        return false;
    }

    for (int i = 0; i < 2; i++) {
        const double t = i == 0 ? inside.low : inside.high;
        const octo_dvec3 position = octo_add_scaled(origin, direction, t);
        octo_dvec3 normal = across_axis(position);
        if (!solid->has_flat_ends) {
            normal.y = position.y - octo_clamp(position.y, -solid->half_length, solid->half_length);
        } else if (t == (i == 0 ? ends.low : ends.high)) {
            normal = (octo_dvec3){0, i == 0 ? -direction.y : direction.y, 0};
        }
        hits[i] = (octo_round_hit){start + t, position, normal};
    }
    return true;
}
