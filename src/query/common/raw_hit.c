#include "query/common/raw_hit.h"

#include "narrowphase/solid_box.h"
#include "shape/alpha_mask.h"
#include "shape/parts.h"

octo_hit octo_miss(void)
{
    octo_hit hit;
    octo_set_miss(&hit);
    return hit;
}

bool octo_rank_precedes(const octo_scene *scene, const octo_rank *a, const octo_rank *b)
{
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    if (a->depth != b->depth) {
        return a->depth < b->depth;
    }
    if (a->slot != b->slot) {
        return octo_data_at(scene, a->slot)->serial < octo_data_at(scene, b->slot)->serial;
    }
    return a->primitive < b->primitive;
}

octo_rank octo_rank_hit(const octo_object_data *data, const octo_dray *orthographic, const float point[3],
                        float distance)
{
    const double bias = octo_extras_of(data)->depth_bias;
    octo_rank rank = {
        .priority = data->settings.priority, .distance = distance, .depth = octo_tie_depth(orthographic, point)};
    if (bias != 0) {
        /* An orthographic distance may have been rounded by more than the bias. */
        const double biased =
            (orthographic ? octo_dray_nearest(orthographic, octo_to_double(point)) - orthographic->start : distance) -
            bias;
        rank.distance = octo_round_distance(octo_max(biased, 0));
        rank.depth = orthographic ? rank.depth - bias : biased - rank.distance;
    }
    return rank;
}

octo_raw_hit octo_make_raw_hit(const octo_candidate *candidate, const octo_dray *orthographic, octo_dvec3 point,
                               float distance, const octo_surface_point *surface)
{
    octo_raw_hit raw = {.distance = distance, .surface = *surface};
    octo_to_float(point, raw.point);
    raw.rank = octo_rank_hit(candidate->data, orthographic, raw.point, distance);
    raw.rank.slot = candidate->slot;
    raw.rank.primitive = surface->is_cap ? OCTO_NO_INDEX : surface->primitive;
    return raw;
}

/* Zero if the object is collapsed to a line, so that it has none. */
static octo_inverse inverse_of(const octo_pick_proxy *proxy, const octo_affine *world)
{
    octo_inverse inverse;
    if (!proxy->is_ill_conditioned) {
        return octo_proxy_inverse(proxy);
    }
    return octo_affine_invert_flat(world, &proxy->mesh->bounds, &inverse) ? inverse : (octo_inverse){0};
}

/*
 * A flattening transform takes a whole line to the point, and its inverse lands anywhere on that line. The ray's local
 * direction runs along the same line, so following it leads back into the bounds.
 */
static octo_dvec3 local_point_on_box(const octo_box *bounds, const octo_affine *world, const octo_inverse *inverse,
                                     const octo_hit *hit, const octo_ray *ray)
{
    octo_dvec3 point = octo_inverse_point(inverse, world, octo_to_double(hit->point));
    if (!octo_affine_is_flat(world)) {
        /* A world box is larger than the bounds, so its points may really lie outside them. */
        return hit->precision == OCTO_PRECISION_WORLD_BOX ? point : octo_box_clamp(bounds, point);
    }
    const octo_dvec3 direction = octo_inverse_direction(inverse, octo_to_double(ray->direction));
    if (octo_max_abs(direction) > 0) {
        const octo_dray line = {.origin = point, .direction = octo_normalize(direction)};
        octo_box_hit crossing;
        const bool crosses = octo_intersect_box(line.origin, line.direction, bounds, &crossing);
        point = octo_dray_at(&line, crosses ? crossing.entry : octo_dray_nearest(&line, octo_box_centre(bounds)));
    }
    return octo_box_clamp(bounds, point);
}

void octo_build_hit(const octo_pick_proxy *proxy, const octo_affine *world, octo_precision precision,
                    const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit)
{
    const octo_surface_point *surface = &raw->surface;
    const octo_inverse inverse = inverse_of(proxy, world);
    const octo_dvec3 normal = precision == OCTO_PRECISION_WORLD_BOX || surface->is_cap
                                  ? surface->normal
                                  : octo_inverse_normal(&inverse, surface->normal);
    const double length = octo_length(normal);
    octo_set_miss(hit);
    hit->outcome = OCTO_HIT;
    hit->object = octo_make_handle(raw->rank.slot, proxy->generation);
    hit->distance = raw->distance;
    hit->is_cap = surface->is_cap;
    hit->precision = precision;
    hit->pixel_distance = raw->pixel_distance;
    hit->asset_id = proxy->mesh->asset_id;
    memcpy(hit->point, raw->point, sizeof hit->point);
    octo_to_float(length > 0 ? octo_scale(normal, 1 / length) : octo_scale(octo_to_double(ray->direction), -1),
                  hit->normal);
    if (precision != OCTO_PRECISION_TRIANGLES) {
        octo_to_float(local_point_on_box(&proxy->mesh->bounds, world, &inverse, hit, ray), hit->local_point);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        const octo_box *bounds = &proxy->mesh->bounds;
        hit->local_point[axis] = octo_minf(octo_maxf(surface->position[axis], bounds->min[axis]), bounds->max[axis]);
    }
    hit->is_back_face = surface->is_back_face;
    hit->part = octo_part_of(proxy->mesh, surface->primitive);
    if (!surface->is_cap) {
        memcpy(hit->barycentric, surface->weights, sizeof hit->barycentric);
        hit->triangle = surface->primitive;
        proxy->mesh->ops->describe_hit(proxy->mesh, surface, hit);
    }
}

static octo_precision precision_of(const octo_candidate *candidate, const octo_raw_hit *raw)
{
    const bool has_fallen_back = candidate->precision == OCTO_PRECISION_TRIANGLES && raw->surface.is_on_bounds;
    return has_fallen_back ? OCTO_PRECISION_ORIENTED_BOX : candidate->precision;
}

void octo_describe_hit(const octo_candidate *candidate, const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit)
{
    octo_build_hit(&candidate->proxy, &candidate->world, precision_of(candidate, raw), ray, raw, hit);
    hit->outcome = candidate->is_unavailable ? OCTO_UNAVAILABLE : OCTO_HIT;
    hit->instance = candidate->data->instance;
}

static bool stops_ray(const octo_candidate *candidate, const octo_surface_point *surface)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    const octo_alpha_mask *mask = candidate->data->settings.alpha_mask;
    const octo_faces other_side = surface->is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK;
    const bool is_culled = candidate->faces == other_side && mesh->ops->method == OCTO_PICK_SURFACE;
    if (is_culled || (!surface->is_cap && !mesh->ops->is_solid(mesh, surface))) {
        return false;
    }
    if (!mask || surface->is_cap) {
        return true;
    }
    octo_hit hit;
    hit.has_uv = false;
    mesh->ops->describe_hit(mesh, surface, &hit);
    return !hit.has_uv || octo_alpha_mask_is_solid(mask, hit.uv);
}

bool octo_accept_hit(const octo_query_context *context, const octo_candidate *candidate, const octo_ray *ray,
                     const octo_raw_hit *raw)
{
    if (precision_of(candidate, raw) == OCTO_PRECISION_TRIANGLES && !stops_ray(candidate, &raw->surface)) {
        return false;
    }
    if (!context->options->hit_filter) {
        return true;
    }
    octo_hit hit;
    octo_describe_hit(candidate, ray, raw, &hit);
    return context->options->hit_filter(&hit, context->options->filter_user);
}
