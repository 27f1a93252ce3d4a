/*
 * A shape that the app's callback intersects. Two rules keep a pick equal to brute force whatever it reports: the ray
 * that it gets does not depend on the hits found so far, and no hit leaves the bounds, by which the indexes cull.
 */
#include <octopick/custom_shape.h>

#include "base/result.h"
#include "geometry/checks.h"
#include "geometry/half_space.h"
#include "narrowphase/solid_box.h"
#include "shape/shape.h"

/* The ray overshoots the bounds by this fraction of their coordinates, so that rounding loses no face on them. */
#define OVERSHOOT 0x1p-16

typedef struct custom_shape {
    octo_mesh base;
    octo_custom_raycast raycast;
    void (*release)(void *user);
    void *user;
} custom_shape;

/* Every t is that of `ray`. */
struct octo_hit_collector {
    octo_shape_ray *ray;
    octo_interval inside; /* the bounds */
    double start;         /* of the callback's ray */
    double speed;         /* its distance for each unit of t */
    float max_distance;
};

static void add_hit(const octo_hit_collector *collector, const octo_custom_hit *hit)
{
    octo_shape_ray *ray = collector->ray;
    const octo_dvec3 direction = octo_to_double(ray->line.direction);
    const double t =
        octo_clamp(collector->start + hit->distance / collector->speed, collector->inside.low, collector->inside.high);
    octo_surface_point point = {.primitive = hit->primitive, .normal = octo_to_double(hit->normal)};
    point.is_back_face = octo_dot(point.normal, direction) > 0;
    octo_to_float(octo_add_scaled(octo_to_double(ray->line.origin), direction, t), point.position);
    ray->on_hit(ray, t, &point);
}

float octo_report_hit(octo_hit_collector *collector, const octo_custom_hit *hit)
{
    if (!collector) {
        return -1;
    }
    if (hit && octo_all_finite(&hit->distance, 1) && octo_all_finite(hit->normal, 3) && hit->distance >= 0 &&
        hit->distance <= collector->max_distance) {
        add_hit(collector, hit);
    }
    /* A hit beyond the bounds is moved back onto them, so it still counts if their far side does. */
    const double max_t = collector->ray->max_t;
    const double wanted = max_t < collector->inside.high ? (max_t - collector->start) * collector->speed : INFINITY;
    return (float)octo_clamp(wanted * (1 + 0x1p-22), -1, collector->max_distance);
}

static void cast_ray(const octo_mesh *mesh, octo_shape_ray *ray)
{
    const octo_dvec3 origin = octo_to_double(ray->line.origin);
    const octo_dvec3 direction = octo_to_double(ray->line.direction);
    octo_box padded = mesh->bounds;
    octo_box_pad(&padded, (float)octo_max(OVERSHOOT * octo_max_abs(octo_box_max_abs(&padded)), FLT_MIN));
    octo_box_hit inner;
    octo_box_hit outer;
    if (!octo_intersect_box(origin, direction, &mesh->bounds, &inner) || inner.exit < ray->min_t ||
        inner.entry > ray->max_t || !octo_intersect_box(origin, direction, &padded, &outer)) {
        return;
    }
    octo_hit_collector collector = {
        .ray = ray,
        .inside = {inner.entry, inner.exit},
        .start = octo_max(outer.entry, ray->min_t),
        .speed = octo_length(direction),
    };
    collector.max_distance = (float)octo_max((outer.exit - collector.start) * collector.speed, FLT_MIN);
    octo_ray given = {.max_distance = collector.max_distance};
    octo_to_float(octo_box_clamp(&padded, octo_add_scaled(origin, direction, collector.start)), given.origin);
    octo_to_float(octo_scale(direction, 1 / collector.speed), given.direction);
    const custom_shape *shape = (const custom_shape *)mesh;
    shape->raycast(&given, &collector, shape->user);
}

static void release(octo_mesh *mesh)
{
    const custom_shape *shape = (const custom_shape *)mesh;
    if (shape->release) {
        shape->release(shape->user);
    }
}

static const octo_shape_ops custom_ops = {
    .size = sizeof(custom_shape),
    .method = OCTO_PICK_SURFACE,
    .cast_ray = cast_ray,
    .is_solid = octo_has_no_holes,
    .describe_hit = octo_describe_plain_hit,
    .free = release,
};

static octo_status check_bounds(const octo_box *bounds)
{
    OCTO_TRY(octo_check_floats(bounds->min, 3));
    OCTO_TRY(octo_check_floats(bounds->max, 3));
    const bool is_ordered =
        bounds->min[0] <= bounds->max[0] && bounds->min[1] <= bounds->max[1] && bounds->min[2] <= bounds->max[2];
    return is_ordered && octo_box_is_in_range(bounds) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

octo_status octo_mesh_create_custom(const octo_custom_shape_desc *desc, octo_mesh **mesh)
{
    octo_mesh *made = NULL;
    OCTO_TRY(desc && desc->raycast && mesh ? check_bounds(&desc->bounds) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_mesh_new(&custom_ops, OCTO_SHAPE_CUSTOM, desc->asset_id, desc->allocator, &made));
    custom_shape *shape = (custom_shape *)made;
    made->bounds = desc->bounds;
    shape->raycast = desc->raycast;
    shape->release = desc->release;
    shape->user = desc->user;
    *mesh = made;
    return OCTO_OK;
}
