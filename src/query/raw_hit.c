#include "query/raw_hit.h"

#include "base/compiler.h"
#include "shape/alpha_mask.h"
#include "shape/tile_map.h"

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
    if (a->slot != b->slot) {
        return octo_data_at(scene, a->slot)->serial < octo_data_at(scene, b->slot)->serial;
    }
    return a->primitive < b->primitive;
}

static inline void interpolate_uv(const octo_mesh *mesh, const octo_raw_hit *raw, float uv[2])
{
    float corners[3][2];
    octo_mesh_uvs_of(mesh, raw->rank.primitive, corners);
    for (int i = 0; i < 2; i++) {
        uv[i] = corners[0][i] + raw->weights[1] * (corners[1][i] - corners[0][i]) +
                raw->weights[2] * (corners[2][i] - corners[0][i]);
    }
}

/* All but the instance and the normal. */
OCTO_ALWAYS_INLINE void describe_basics(const octo_pick_proxy *proxy, const octo_raw_hit *raw, octo_hit *hit)
{
    hit->outcome = OCTO_HIT;
    hit->object = octo_make_handle(raw->rank.slot, proxy->generation);
    hit->distance = raw->rank.distance;
    for (int i = 0; i < 3; i++) {
        hit->point[i] = raw->point[i];
        hit->local_point[i] = raw->local_point[i];
        hit->barycentric[i] = raw->weights[i];
    }
    hit->triangle = raw->rank.primitive;
    hit->precision = OCTO_PRECISION_TRIANGLES;
    hit->is_back_face = raw->is_back_face;
    hit->has_uv = proxy->mesh->has_uvs && raw->rank.primitive != OCTO_NO_INDEX;
    hit->pixel_distance = raw->pixel_distance;
    hit->asset_id = proxy->mesh->asset_id;
    if (hit->has_uv) {
        interpolate_uv(proxy->mesh, raw, hit->uv);
    }
}

void octo_describe_plain(const octo_scene *scene, const octo_raw_hit *raw, octo_hit *hit)
{
    const octo_pick_proxy *proxy = &scene->proxies[raw->rank.slot];
    const octo_inverse inverse = octo_proxy_inverse(proxy);
    const octo_dvec3 normal = octo_normalize(octo_inverse_normal(&inverse, raw->normal));
    octo_set_miss(hit);
    describe_basics(proxy, raw, hit);
    octo_to_float(normal, hit->normal);
    if (proxy->is_instance) {
        hit->instance = octo_data_at(scene, raw->rank.slot)->instance;
    }
}

/* Zero if the object is collapsed to a line, so that it has none. */
static octo_inverse inverse_of(const octo_candidate *candidate)
{
    octo_inverse inverse = octo_proxy_inverse(&candidate->proxy);
    if (candidate->proxy.is_ill_conditioned &&
        !octo_affine_invert_flat(&candidate->world, &candidate->proxy.mesh->bounds, &inverse)) {
        return (octo_inverse){0};
    }
    return inverse;
}

static void locate_in_grid(const octo_mesh *mesh, octo_hit *hit)
{
    double grid[2];
    octo_mesh_locate(mesh, octo_to_double(hit->local_point), grid);
    /* Rounding up must not carry a point into the next cell. */
    for (int axis = 0; axis < 2; axis++) {
        hit->grid[axis] = (float)grid[axis];
        hit->grid[axis] = floorf(hit->grid[axis]) > grid[axis] ? nextafterf(hit->grid[axis], 0) : hit->grid[axis];
    }
}

void octo_describe(const octo_candidate *candidate, const octo_ray *ray, const octo_raw_hit *raw, octo_hit *hit)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    octo_set_miss(hit);
    describe_basics(&candidate->proxy, raw, hit);
    hit->outcome = candidate->is_unavailable ? OCTO_UNAVAILABLE : OCTO_HIT;
    hit->instance = candidate->data->instance;
    hit->precision = candidate->precision;

    const octo_inverse inverse = inverse_of(candidate);
    const octo_dvec3 normal =
        hit->precision == OCTO_PRECISION_WORLD_BOX ? raw->normal : octo_inverse_normal(&inverse, raw->normal);
    octo_to_float(octo_length(normal) > 0 ? octo_normalize(normal) : octo_scale(octo_to_double(ray->direction), -1),
                  hit->normal);
    if (hit->precision != OCTO_PRECISION_TRIANGLES) {
        octo_to_float(octo_inverse_point(&inverse, &candidate->world, octo_to_double(raw->point)), hit->local_point);
    } else if (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD || mesh->shape == OCTO_SHAPE_TILE_MAP) {
        locate_in_grid(mesh, hit);
    }
}

static bool is_solid(const octo_candidate *candidate, const octo_raw_hit *raw)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    const octo_faces unwanted = raw->is_back_face ? OCTO_FACES_FRONT : OCTO_FACES_BACK;
    if (candidate->faces == unwanted && !octo_mesh_is_thin(mesh)) {
        return false;
    }
    if (mesh->shape == OCTO_SHAPE_TILE_MAP && !octo_tile_at(mesh, octo_to_double(raw->local_point)).is_hit) {
        return false;
    }
    if (!candidate->data->alpha_mask || !mesh->has_uvs) {
        return true;
    }
    float uv[2];
    interpolate_uv(mesh, raw, uv);
    return octo_alpha_mask_is_solid(candidate->data->alpha_mask, uv);
}

bool octo_accept(const octo_query_context *context, const octo_candidate *candidate, const octo_ray *ray,
                 const octo_raw_hit *raw)
{
    if (candidate->precision == OCTO_PRECISION_TRIANGLES && !is_solid(candidate, raw)) {
        return false;
    }
    if (!context->options->hit_filter) {
        return true;
    }
    octo_hit hit;
    octo_describe(candidate, ray, raw, &hit);
    return context->options->hit_filter(&hit, context->options->filter_user);
}
