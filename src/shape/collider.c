/* Exact spheres, capsules and cylinders. */
#include <octopick/collider.h>

#include "base/result.h"
#include "geometry/box.h"
#include "geometry/checks.h"
#include "shape/collider_closest.h"
#include "shape/collider_facets.h"

typedef struct collider {
    octo_mesh base;
    octo_round_solid solid;
} collider;

static void cast_ray(const octo_mesh *mesh, octo_shape_ray *ray)
{
    octo_round_hit hits[2];
    if (!octo_intersect_round_solid(&ray->line, &((const collider *)mesh)->solid, hits)) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        octo_surface_point point = {.primitive = OCTO_NO_INDEX, .is_back_face = i == 1, .normal = hits[i].normal};
        octo_to_float(hits[i].position, point.position);
        ray->on_hit(ray, hits[i].along, &point);
    }
}

static void visit_primitives(const octo_mesh *mesh, octo_search_settings *search, const octo_primitive_visitor *visitor)
{
    if (visitor->tolerance > 0) {
        octo_visit_facets(&((const collider *)mesh)->solid, search, visitor);
    }
}

static void find_closest_on_collider(const octo_mesh *mesh, octo_sphere_search *sphere)
{
    octo_find_closest_on_round_solid(&((const collider *)mesh)->solid, sphere);
}

static const octo_shape_ops collider_ops = {
    .size = sizeof(collider),
    .method = OCTO_PICK_SURFACE,
    .cast_ray = cast_ray,
    .visit_primitives = visit_primitives,
    .find_closest = find_closest_on_collider,
    .is_solid = octo_has_no_holes,
    .describe_hit = octo_describe_plain_hit,
};

static octo_status find_bounds(const octo_collider_desc *desc, octo_box *bounds)
{
    OCTO_TRY(octo_check_length(desc->radius));
    OCTO_TRY(octo_check_length(desc->height));
    const float radius = desc->radius > 0 ? desc->radius : 0.5f;
    float top = desc->height / 2;
    if (radius > OCTO_MAX_COORDINATE) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    switch (desc->shape) {
    case OCTO_SHAPE_SPHERE:
        OCTO_TRY(desc->height > 0 ? OCTO_ERROR_CONFLICTING_FIELDS : OCTO_OK);
        top = radius;
        break;
    case OCTO_SHAPE_CAPSULE:
        top = desc->height > 0 ? top : 2 * radius;
        OCTO_TRY(top < radius ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK);
        break;
    case OCTO_SHAPE_CYLINDER:
        top = desc->height > 0 ? top : 0.5f;
        break;
    default:
        return octo_refuse_shape(desc->shape);
    }
    *bounds = (octo_box){{-radius, -top, -radius}, {radius, top, radius}};
    return octo_box_is_in_range(bounds) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

octo_status octo_mesh_create_collider(const octo_collider_desc *desc, octo_mesh **mesh)
{
    octo_box bounds = {0};
    octo_mesh *made = NULL;
    OCTO_TRY(desc && mesh ? find_bounds(desc, &bounds) : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(octo_mesh_new(&collider_ops, desc->shape, desc->asset_id, desc->allocator, &made));
    const bool has_flat_ends = desc->shape == OCTO_SHAPE_CYLINDER;
    const double radius = bounds.max[0];
    made->bounds = bounds;
    ((collider *)made)->solid = (octo_round_solid){radius, bounds.max[1] - (has_flat_ends ? 0 : radius), has_flat_ends};
    *mesh = made;
    return OCTO_OK;
}
