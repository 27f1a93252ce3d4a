#include "support/oracle_crossing.h"

oracle_ray oracle_aim(const octo_ray *given, const octo_pick_options *options)
{
    static const octo_pick_options defaults;
    oracle_ray ray = {.options = options ? options : &defaults,
                      .origin = dvec_of(given->origin),
                      .direction = dvec_unit(dvec_of(given->direction)),
                      .min_distance = given->min_distance,
                      .max_distance = given->max_distance > 0 ? given->max_distance : INFINITY};
    if (ray.options->max_distance > 0) {
        ray.max_distance = fmin(ray.max_distance, ray.options->max_distance);
    }
    const dvec aside = fabs(ray.direction.x) < 0.5 ? (dvec){1, 0, 0} : (dvec){0, 1, 0};
    ray.across = dvec_unit(dvec_cross(ray.direction, aside));
    ray.up = dvec_cross(ray.direction, ray.across);
    return ray;
}

static certainty weakest(certainty a, certainty b)
{
    return a < b ? a : b;
}

/* Whether a value between low and high is at most 0. */
static certainty not_positive(double low, double high)
{
    if (high < 0) {
        return SURE;
    }
    return low <= 0 ? POSSIBLE : NEVER;
}

/* Twice the signed areas into which a point divides a triangle in the plane z = 0. */
static dvec areas_at(const dvec flat[3], dvec point)
{
    const dvec a = dvec_sub(flat[0], point);
    const dvec b = dvec_sub(flat[1], point);
    const dvec c = dvec_sub(flat[2], point);
    return (dvec){dvec_cross(b, c).z, dvec_cross(c, a).z, dvec_cross(a, b).z};
}

static dvec weights_at(const dvec flat[3], dvec point)
{
    const dvec areas = areas_at(flat, point);
    return dvec_scale(areas, 1 / (areas.x + areas.y + areas.z));
}

/* Meets the ray's whole line with a triangle. `flat` receives the corners as seen along the ray. */
static crossing cross_triangle(const oracle_ray *ray, const dvec corners[3], dvec flat[3])
{
    double depths[3];
    for (int i = 0; i < 3; i++) {
        const dvec offset = dvec_sub(corners[i], ray->origin);
        flat[i] = (dvec){dvec_dot(offset, ray->across), dvec_dot(offset, ray->up), 0};
        depths[i] = dvec_dot(offset, ray->direction);
    }
    double to_edge = INFINITY;
    for (int i = 0; i < 3; i++) {
        to_edge = fmin(to_edge, dvec_distance_to_segment(flat[i], flat[(i + 1) % 3], (dvec){0}));
    }
    const dvec areas = areas_at(flat, (dvec){0});
    const bool is_inside = (areas.x > 0 && areas.y > 0 && areas.z > 0) || (areas.x < 0 && areas.y < 0 && areas.z < 0);
    if (!is_inside && to_edge > ray->margin) {
        return (crossing){.certainty = NEVER};
    }
    const dvec weights = weights_at(flat, (dvec){0});
    const dvec normal = dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    const double distance = dvec_dot(weights, (dvec){depths[0], depths[1], depths[2]});
    const double slack = 2 * ray->margin / fabs(dvec_dot(normal, ray->direction));
    const bool is_sure = to_edge > ray->margin;
    /* Edge on, the first bounds are NaN, and fmax and fmin then take the second. */
    return (crossing){
        .certainty = is_sure ? SURE : POSSIBLE,
        .nearest = fmax(distance - slack, fmin(fmin(depths[0], depths[1]), depths[2]) - ray->margin),
        .farthest = fmin(distance + slack, fmax(fmax(depths[0], depths[1]), depths[2]) + ray->margin),
        .normal = is_sure ? normal : (dvec){0},
    };
}

static size_t wrap_texel(double coordinate, uint32_t size, octo_wrap wrap)
{
    const double texel = floor(coordinate * size);
    if (wrap == OCTO_WRAP_CLAMP) {
        return (size_t)fmin(fmax(texel, 0), size - 1);
    }
    const double tile = floor(texel / size);
    const double within = texel - tile * size;
    return (size_t)(wrap == OCTO_WRAP_MIRROR && fmod(tile, 2) != 0 ? size - 1 - within : within);
}

static dvec blend_positions(const octo_primitive *primitive, dvec weights)
{
    const float(*positions)[3] = primitive->positions;
    return dvec_blend((dvec[3]){dvec_of(positions[0]), dvec_of(positions[1]), dvec_of(positions[2])}, weights);
}

static bool is_solid_at(const oracle_object *object, const octo_primitive *primitive, dvec weights)
{
    const octo_mesh_info *mesh = &object->mesh;
    if (mesh->shape == OCTO_SHAPE_TILE_MAP) {
        const dvec local = blend_positions(primitive, weights);
        octo_tile_hit tile = {0};
        octo_mesh_get_tile(object->info.mesh,
                           (uint32_t)wrap_texel(local.x / mesh->bounds.max[0], mesh->columns, OCTO_WRAP_CLAMP),
                           (uint32_t)wrap_texel(local.y / mesh->bounds.max[1], mesh->rows, OCTO_WRAP_CLAMP), &tile);
        if (!tile.is_hit) {
            return false;
        }
    }
    octo_alpha_mask_info mask;
    if (!oracle_has_uvs(object) || octo_alpha_mask_get_info(object->info.alpha_mask, &mask) != OCTO_OK) {
        return true;
    }
    const dvec uv = oracle_blend_uvs(primitive, weights);
    const size_t texel =
        wrap_texel(uv.y, mask.height, mask.wrap_v) * mask.width + wrap_texel(uv.x, mask.width, mask.wrap_u);
    return (mask.bits[texel / 8] >> (texel % 8)) & 1;
}

/* Alpha masks and empty tiles, sampled all round the ray. */
static certainty solidity(const oracle_ray *ray, const oracle_object *object, const octo_primitive *primitive,
                          const dvec flat[3])
{
    if (!object->info.alpha_mask && object->mesh.shape != OCTO_SHAPE_TILE_MAP) {
        return SURE;
    }
    int solid = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const dvec weights = weights_at(flat, (dvec){column * ray->margin, row * ray->margin, 0});
            if (!(dvec_distance(weights, weights_at(flat, (dvec){0})) < 0.01)) {
                return POSSIBLE;
            }
            solid += is_solid_at(object, primitive, weights);
        }
    }
    if (solid == 0) {
        return NEVER;
    }
    return solid == 9 ? SURE : POSSIBLE;
}

static certainty survives_planes(const oracle_ray *ray, const oracle_object *object, double nearest, double farthest)
{
    certainty result = SURE;
    for (size_t i = 0; object->is_sectioned && i < ray->options->section_plane_count; i++) {
        const octo_plane *plane = &ray->options->section_planes[i];
        const dvec normal = dvec_unit(dvec_of(plane->normal));
        const double start = dvec_dot(dvec_sub(ray->origin, dvec_of(plane->point)), normal);
        const double a = start + nearest * dvec_dot(ray->direction, normal);
        const double b = start + farthest * dvec_dot(ray->direction, normal);
        result = weakest(result, not_positive(fmin(a, b) - ray->margin, fmax(a, b) + ray->margin));
    }
    return result;
}

static certainty shows_right_face(const oracle_ray *ray, const oracle_object *object, dvec normal)
{
    const octo_faces faces = ray->options->faces != OCTO_FACES_DEFAULT ? ray->options->faces : object->info.faces;
    if (faces == OCTO_FACES_DEFAULT || faces == OCTO_FACES_BOTH) {
        return SURE;
    }
    const double facing = dvec_dot(normal, ray->direction) * (faces == OCTO_FACES_FRONT ? 1 : -1);
    return not_positive(facing, facing);
}

static certainty within_limits(const oracle_ray *ray, double nearest, double farthest)
{
    return weakest(not_positive(ray->min_distance - farthest, ray->min_distance - nearest),
                   not_positive(nearest - ray->max_distance, farthest - ray->max_distance));
}

void oracle_apply_options(const oracle_ray *ray, const oracle_object *object, dvec normal, crossing *found)
{
    found->certainty = weakest(found->certainty, within_limits(ray, found->nearest, found->farthest));
    found->certainty = weakest(found->certainty, shows_right_face(ray, object, normal));
    found->certainty = weakest(found->certainty, survives_planes(ray, object, found->nearest, found->farthest));
}

crossing oracle_cross_primitive(const oracle_ray *ray, const oracle_object *object, size_t index)
{
    dvec corners[3];
    dvec flat[3];
    const octo_primitive primitive = oracle_primitive(object, index, corners);
    crossing found = cross_triangle(ray, corners, flat);
    if (found.certainty != NEVER) {
        found.triangle = (uint32_t)index;
        found.normal = dvec_scale(found.normal, object->rank == 3 ? object->handedness : 0);
        oracle_apply_options(ray, object, found.normal, &found);
        found.certainty = weakest(found.certainty, solidity(ray, object, &primitive, flat));
        found.certainty = oracle_is_hidden(object, index) ? NEVER : found.certainty;
    }
    return found;
}

crossing oracle_cross_box(const oracle_ray *ray, const oracle_object *object)
{
    double may_enter = INFINITY;
    double may_leave = -INFINITY;
    double has_entered = INFINITY;
    double has_not_left = -INFINITY;
    for (size_t i = 0; i < BOX_TRIANGLES; i++) {
        dvec corners[3];
        dvec flat[3];
        oracle_primitive(object, i, corners);
        const crossing face = cross_triangle(ray, corners, flat);
        if (face.certainty != NEVER) {
            may_enter = fmin(may_enter, face.nearest);
            may_leave = fmax(may_leave, face.farthest);
        }
        if (face.certainty == SURE) {
            has_entered = fmin(has_entered, face.farthest);
            has_not_left = fmax(has_not_left, face.nearest);
        }
    }
    crossing found = {.nearest = fmax(may_enter, ray->min_distance), .triangle = OCTO_NO_INDEX};
    if (may_enter > ray->max_distance || may_leave < ray->min_distance) {
        return found;
    }
    const double entry = fmax(has_entered, ray->min_distance);
    const bool is_sure = has_entered < ray->max_distance && has_not_left > ray->min_distance && object->rank >= 2 &&
                         survives_planes(ray, object, found.nearest, entry) == SURE;
    found.farthest = is_sure ? entry : may_leave;
    found.certainty = is_sure ? SURE : weakest(POSSIBLE, survives_planes(ray, object, found.nearest, may_leave));
    return found;
}
