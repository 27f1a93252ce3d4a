#include "support/oracle.h"

#include "support/oracle_object.h"

#include <float.h>
#include <string.h>

typedef enum certainty { NEVER, POSSIBLE, SURE } certainty;

typedef struct crossing {
    certainty certainty;
    double nearest, farthest; /* between these lies the distance */
    uint32_t triangle;
    dvec normal; /* zero where rounding could change it or its side */
} crossing;

typedef struct trial {
    const octo_pick_options *options;
    dvec origin, direction, across, up;
    double min_distance, max_distance;
    double margin; /* how far rounding may move the ray, at the object in hand */
    const octo_hit *hits;
    size_t count;
    bool is_full; /* the list may have been cut short */
    bool is_matched[ORACLE_MAX_HITS];
    const char *verdict;
} trial;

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

/* The weights of a point within a triangle in the plane z = 0. */
static dvec weights_at(const dvec flat[3], dvec point)
{
    const dvec a = dvec_sub(flat[0], point);
    const dvec b = dvec_sub(flat[1], point);
    const dvec c = dvec_sub(flat[2], point);
    const dvec areas = {dvec_cross(b, c).z, dvec_cross(c, a).z, dvec_cross(a, b).z};
    return dvec_scale(areas, 1 / (areas.x + areas.y + areas.z));
}

/* Meets the ray's whole line with a triangle. `flat` receives the corners as seen along the ray. */
static crossing cross_triangle(const trial *test, const dvec corners[3], dvec flat[3])
{
    double depths[3];
    for (int i = 0; i < 3; i++) {
        const dvec offset = dvec_sub(corners[i], test->origin);
        flat[i] = (dvec){dvec_dot(offset, test->across), dvec_dot(offset, test->up), 0};
        depths[i] = dvec_dot(offset, test->direction);
    }
    double to_edge = INFINITY;
    for (int i = 0; i < 3; i++) {
        to_edge = fmin(to_edge, dvec_distance_to_segment(flat[i], flat[(i + 1) % 3], (dvec){0}));
    }
    const dvec weights = weights_at(flat, (dvec){0});
    const bool is_inside = weights.x > 0 && weights.y > 0 && weights.z > 0;
    if (!is_inside && to_edge > test->margin) {
        return (crossing){.certainty = NEVER};
    }
    const dvec normal = dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    const double distance = dvec_dot(weights, (dvec){depths[0], depths[1], depths[2]});
    const double slack = 2 * test->margin / fabs(dvec_dot(normal, test->direction));
    const bool is_sure = to_edge > test->margin;
    /* Edge on, the first bounds are NaN, and fmax and fmin then take the second. */
    return (crossing){
        .certainty = is_sure ? SURE : POSSIBLE,
        .nearest = fmax(distance - slack, fmin(fmin(depths[0], depths[1]), depths[2]) - test->margin),
        .farthest = fmin(distance + slack, fmax(fmax(depths[0], depths[1]), depths[2]) + test->margin),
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

static dvec blend_uvs(const octo_primitive *primitive, dvec weights)
{
    const float(*uvs)[2] = primitive->uvs;
    return dvec_blend((dvec[3]){{uvs[0][0], uvs[0][1], 0}, {uvs[1][0], uvs[1][1], 0}, {uvs[2][0], uvs[2][1], 0}},
                      weights);
}

static dvec blend_positions(const octo_primitive *primitive, dvec weights)
{
    const float(*positions)[3] = primitive->positions;
    return dvec_blend((dvec[3]){dvec_of(positions[0]), dvec_of(positions[1]), dvec_of(positions[2])}, weights);
}

static bool has_uvs(const oracle_object *object)
{
    return object->mesh.uvs || object->mesh.shape == OCTO_SHAPE_HEIGHT_FIELD;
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
    if (!has_uvs(object) || octo_alpha_mask_get_info(object->info.alpha_mask, &mask) != OCTO_OK) {
        return true;
    }
    const dvec uv = blend_uvs(primitive, weights);
    const size_t texel =
        wrap_texel(uv.y, mask.height, mask.wrap_v) * mask.width + wrap_texel(uv.x, mask.width, mask.wrap_u);
    return (mask.bits[texel / 8] >> (texel % 8)) & 1;
}

/* Alpha masks and empty tiles, sampled all round the ray. */
static certainty solidity(const trial *test, const oracle_object *object, const octo_primitive *primitive,
                          const dvec flat[3])
{
    if (!object->info.alpha_mask && object->mesh.shape != OCTO_SHAPE_TILE_MAP) {
        return SURE;
    }
    int solid = 0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            const dvec weights = weights_at(flat, (dvec){column * test->margin, row * test->margin, 0});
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

static certainty survives_planes(const trial *test, const oracle_object *object, double nearest, double farthest)
{
    certainty result = SURE;
    for (size_t i = 0; object->is_sectioned && i < test->options->section_plane_count; i++) {
        const octo_plane *plane = &test->options->section_planes[i];
        const dvec normal = dvec_unit(dvec_of(plane->normal));
        const double start = dvec_dot(dvec_sub(test->origin, dvec_of(plane->point)), normal);
        const double a = start + nearest * dvec_dot(test->direction, normal);
        const double b = start + farthest * dvec_dot(test->direction, normal);
        result = weakest(result, not_positive(fmin(a, b) - test->margin, fmax(a, b) + test->margin));
    }
    return result;
}

static certainty shows_right_face(const trial *test, const oracle_object *object, dvec normal)
{
    const octo_faces faces = test->options->faces != OCTO_FACES_DEFAULT ? test->options->faces : object->info.faces;
    if (faces == OCTO_FACES_DEFAULT || faces == OCTO_FACES_BOTH) {
        return SURE;
    }
    const double facing = dvec_dot(normal, test->direction) * (faces == OCTO_FACES_FRONT ? 1 : -1);
    return not_positive(facing, facing);
}

static certainty within_limits(const trial *test, double nearest, double farthest)
{
    return weakest(not_positive(test->min_distance - farthest, test->min_distance - nearest),
                   not_positive(nearest - test->max_distance, farthest - test->max_distance));
}

static crossing cross_primitive(const trial *test, const oracle_object *object, size_t index)
{
    dvec corners[3];
    dvec flat[3];
    const octo_primitive primitive = oracle_primitive(object, index, corners);
    crossing found = cross_triangle(test, corners, flat);
    if (found.certainty != NEVER) {
        found.triangle = (uint32_t)index;
        found.normal = dvec_scale(found.normal, object->rank == 3 ? object->handedness : 0);
        found.certainty = weakest(found.certainty, within_limits(test, found.nearest, found.farthest));
        found.certainty = weakest(found.certainty, shows_right_face(test, object, found.normal));
        found.certainty = weakest(found.certainty, survives_planes(test, object, found.nearest, found.farthest));
        found.certainty = weakest(found.certainty, solidity(test, object, &primitive, flat));
    }
    return found;
}

/* A box is hit at the first point of the ray that is in it. */
static crossing cross_box(const trial *test, const oracle_object *object)
{
    double may_enter = INFINITY;
    double may_leave = -INFINITY;
    double has_entered = INFINITY;
    double has_not_left = -INFINITY;
    for (size_t i = 0; i < BOX_TRIANGLES; i++) {
        dvec corners[3];
        dvec flat[3];
        oracle_primitive(object, i, corners);
        const crossing face = cross_triangle(test, corners, flat);
        if (face.certainty != NEVER) {
            may_enter = fmin(may_enter, face.nearest);
            may_leave = fmax(may_leave, face.farthest);
        }
        if (face.certainty == SURE) {
            has_entered = fmin(has_entered, face.farthest);
            has_not_left = fmax(has_not_left, face.nearest);
        }
    }
    crossing found = {.nearest = fmax(may_enter, test->min_distance), .triangle = OCTO_NO_INDEX};
    if (may_enter > test->max_distance || may_leave < test->min_distance) {
        return found;
    }
    const double entry = fmax(has_entered, test->min_distance);
    const bool is_sure = has_entered < test->max_distance && has_not_left > test->min_distance && object->rank >= 2 &&
                         survives_planes(test, object, found.nearest, entry) == SURE;
    found.farthest = is_sure ? entry : may_leave;
    found.certainty = is_sure ? SURE : weakest(POSSIBLE, survives_planes(test, object, found.nearest, may_leave));
    return found;
}

static bool is_close(dvec a, dvec b, double tolerance)
{
    return dvec_distance(a, b) <= tolerance;
}

static const char *check_triangle(const trial *test, const oracle_object *object, const crossing *found,
                                  const octo_hit *hit)
{
    dvec corners[3];
    const octo_primitive primitive = oracle_primitive(object, hit->triangle, corners);
    const dvec weights = dvec_of(hit->barycentric);
    const double tolerance = test->margin + found->farthest - found->nearest;
    if (!(fmin(fmin(weights.x, weights.y), weights.z) >= 0 && fabs(weights.x + weights.y + weights.z - 1) < 1e-5) ||
        !is_close(dvec_blend(corners, weights), dvec_of(hit->point), tolerance)) {
        return "the barycentric weights are wrong";
    }
    if (!is_close(dvec_transform(object->matrix, dvec_of(hit->local_point)), dvec_of(hit->point), tolerance)) {
        return "the local point is wrong";
    }
    const dvec uv = {hit->uv[0], hit->uv[1], 0};
    if (hit->has_uv != has_uvs(object) || !is_close(blend_uvs(&primitive, weights), uv, 1e-4)) {
        return "the UV is wrong";
    }
    if (dvec_length(found->normal) > 0 && (!is_close(found->normal, dvec_of(hit->normal), 1e-2) ||
                                           hit->is_back_face != (dvec_dot(found->normal, test->direction) > 0))) {
        return "the normal or the face is wrong";
    }
    return NULL;
}

static const char *check_details(const trial *test, const oracle_object *object, const crossing *found,
                                 const octo_hit *hit)
{
    if (!(hit->distance >= found->nearest && hit->distance <= found->farthest)) {
        return "the distance is wrong";
    }
    if (!is_close(dvec_step(test->origin, test->direction, hit->distance), dvec_of(hit->point), test->margin)) {
        return "the point is not at that distance along the ray";
    }
    if (hit->outcome != object->outcome || hit->precision != object->precision) {
        return "the outcome or the precision is wrong";
    }
    if (hit->instance != object->info.instance || hit->asset_id != object->mesh.asset_id) {
        return "the instance or the asset is wrong";
    }
    if (!(fabs(dvec_length(dvec_of(hit->normal)) - 1) < 1e-5)) {
        return "the normal is not of unit length";
    }
    if (hit->triangle != OCTO_NO_INDEX) {
        return check_triangle(test, object, found, hit);
    }
    return hit->has_uv || dvec_length(dvec_of(hit->barycentric)) != 0 ? "a box hit has a UV or weights" : NULL;
}

static int32_t priority_of(const octo_scene *scene, const octo_hit *hit)
{
    octo_object_info info = {0};
    octo_object_get_info(scene, hit->object, &info);
    return info.priority;
}

static bool is_before(const octo_scene *scene, int32_t priority, double distance, const octo_hit *hit)
{
    const int32_t other = priority_of(scene, hit);
    return priority != other ? priority > other : distance < hit->distance;
}

static void weigh(trial *test, const octo_scene *scene, const oracle_object *object, crossing found)
{
    if (found.certainty == NEVER || test->verdict) {
        return;
    }
    bool is_listed = false;
    for (size_t i = 0; i < test->count && !test->verdict; i++) {
        const octo_hit *hit = &test->hits[i];
        if (hit->object != object->handle) {
            continue;
        }
        is_listed |=
            hit->distance <= found.farthest && (hit->distance >= found.nearest || test->options->one_hit_per_object);
        if (hit->triangle == found.triangle && !test->is_matched[i]) {
            test->is_matched[i] = true;
            test->verdict = check_details(test, object, &found, hit);
        }
    }
    const bool is_crowded_out =
        test->is_full && (test->options->any_hit ||
                          !is_before(scene, object->info.priority, found.farthest, &test->hits[test->count - 1]));
    if (found.certainty == SURE && !is_listed && !is_crowded_out) {
        test->verdict = "a hit is missing";
    }
}

static void try_object(trial *test, const octo_scene *scene, const oracle_object *object)
{
    const dvec centre = dvec_scale(dvec_step(object->box[0], object->box[7], 1), 0.5);
    double radius = 0;
    for (int i = 0; i < 4; i++) {
        radius = fmax(radius, dvec_distance(object->box[i], centre));
    }
    const double reach = dvec_length(test->origin) + dvec_length(dvec_of(object->matrix + 12)) + dvec_length(centre);
    test->margin = 4 * FLT_EPSILON * object->condition * (reach + radius);
    if (dvec_length(dvec_cross(dvec_sub(centre, test->origin), test->direction)) > radius + test->margin) {
        return;
    }
    if (object->precision != OCTO_PRECISION_TRIANGLES) {
        weigh(test, scene, object, cross_box(test, object));
        return;
    }
    for (size_t i = 0; i < object->mesh.primitive_count; i++) {
        weigh(test, scene, object, cross_primitive(test, object, i));
    }
}

static trial open_trial(const octo_ray *ray, const octo_pick_options *options)
{
    static const octo_pick_options defaults;
    trial test = {.options = options ? options : &defaults,
                  .origin = dvec_of(ray->origin),
                  .direction = dvec_unit(dvec_of(ray->direction)),
                  .min_distance = ray->min_distance,
                  .max_distance = ray->max_distance > 0 ? ray->max_distance : INFINITY};
    if (test.options->max_distance > 0) {
        test.max_distance = fmin(test.max_distance, test.options->max_distance);
    }
    const dvec aside = fabs(test.direction.x) < 0.5 ? (dvec){1, 0, 0} : (dvec){0, 1, 0};
    test.across = dvec_unit(dvec_cross(test.direction, aside));
    test.up = dvec_cross(test.direction, test.across);
    return test;
}

const char *oracle_check_hits(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                              const octo_hit *hits, size_t capacity, size_t count)
{
    if (capacity == 0 || count > capacity || count > ORACLE_MAX_HITS) {
        return "the count is out of range";
    }
    trial test = open_trial(ray, options);
    test.hits = hits;
    test.count = count;
    test.is_full = count == capacity || (count > 0 && test.options->any_hit);
    for (octo_object handle = OCTO_NONE; (handle = octo_object_next(scene, OCTO_NONE, handle)) != OCTO_NONE;) {
        oracle_object object;
        if (!oracle_read(scene, handle, test.options, &object)) {
            continue;
        }
        if (object.mesh.shape != OCTO_SHAPE_LINES && object.mesh.shape != OCTO_SHAPE_POINTS) {
            try_object(&test, scene, &object);
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            if (hits[i].object == handle) {
                return NULL;
            }
        }
    }
    for (size_t i = 0; i < count && !test.verdict; i++) {
        if (!test.is_matched[i]) {
            return "a hit is on nothing that the ray can meet, or is listed twice";
        }
        if (i > 0 && is_before(scene, priority_of(scene, &hits[i]), hits[i].distance, &hits[i - 1])) {
            return "the hits are out of order";
        }
    }
    return test.verdict;
}

const char *oracle_check_hit(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                             const octo_hit *hit)
{
    const bool is_miss = hit->outcome == OCTO_MISS;
    if (is_miss && (hit->object != OCTO_NONE || hit->distance != INFINITY)) {
        return "a miss has an object or a distance";
    }
    return oracle_check_hits(scene, ray, options, hit, 1, is_miss ? 0 : 1);
}

static bool same_bits(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

#define SAME(field) same_bits(&a->field, &b->field, sizeof a->field)

bool same_hit(const octo_hit *a, const octo_hit *b)
{
    return SAME(outcome) && SAME(object) && SAME(distance) && SAME(point) && SAME(local_point) && SAME(normal) &&
           SAME(barycentric) && SAME(triangle) && SAME(instance) && SAME(precision) && SAME(is_back_face) &&
           SAME(has_uv) && SAME(uv) && SAME(grid) && SAME(pixel_distance) && SAME(asset_id);
}
