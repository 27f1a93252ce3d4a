#include "support/oracle.h"

#include "support/oracle_solid.h"

#include <float.h>
#include <string.h>

typedef struct trial {
    oracle_ray ray;
    const octo_hit *hits;
    size_t count;
    bool is_full; /* the list may have been cut short */
    bool is_matched[ORACLE_MAX_HITS];
    const char *verdict;
} trial;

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
    const double tolerance = test->ray.margin + found->farthest - found->nearest;
    if (!(fmin(fmin(weights.x, weights.y), weights.z) >= 0 && fabs(weights.x + weights.y + weights.z - 1) < 1e-5) ||
        !is_close(dvec_blend(corners, weights), dvec_of(hit->point), tolerance)) {
        return "the barycentric weights are wrong";
    }
    if (!is_close(dvec_transform(object->matrix, dvec_of(hit->local_point)), dvec_of(hit->point), tolerance)) {
        return "the local point is wrong";
    }
    const dvec uv = {hit->uv[0], hit->uv[1], 0};
    if (hit->has_uv != oracle_has_uvs(object) || !is_close(oracle_blend_uvs(&primitive, weights), uv, 1e-4)) {
        return "the UV is wrong";
    }
    if (dvec_length(found->normal) > 0 && (!is_close(found->normal, dvec_of(hit->normal), 1e-2) ||
                                           hit->is_back_face != (dvec_dot(found->normal, test->ray.direction) > 0))) {
        return "the normal or the face is wrong";
    }
    return NULL;
}

static const char *check_solid(const trial *test, const oracle_object *object, const crossing *found,
                               const octo_hit *hit)
{
    const double tolerance = test->ray.margin + found->farthest - found->nearest;
    if (!is_close(dvec_transform(object->matrix, dvec_of(hit->local_point)), dvec_of(hit->point), tolerance)) {
        return "the local point is wrong";
    }
    if (dvec_length(found->normal) > 0 && !is_close(found->normal, dvec_of(hit->normal), 1e-2)) {
        return "the normal is wrong";
    }
    return hit->has_uv || dvec_length(dvec_of(hit->barycentric)) != 0 ? "a solid's hit has a UV or weights" : NULL;
}

static const char *check_details(const trial *test, const oracle_object *object, const crossing *found,
                                 const octo_hit *hit)
{
    if (!(hit->distance >= found->nearest && hit->distance <= found->farthest)) {
        return "the distance is wrong";
    }
    if (!is_close(dvec_step(test->ray.origin, test->ray.direction, hit->distance), dvec_of(hit->point),
                  test->ray.margin)) {
        return "the point is not at that distance along the ray";
    }
    if (hit->outcome != object->outcome || hit->precision != object->precision) {
        return "the outcome or the precision is wrong";
    }
    if (hit->instance != object->info.instance || hit->asset_id != object->mesh.asset_id) {
        return "the instance or the asset is wrong";
    }
    if (hit->part != oracle_part(object, hit->triangle)) {
        return "the part is wrong";
    }
    if (!(fabs(dvec_length(dvec_of(hit->normal)) - 1) < 1e-5)) {
        return "the normal is not of unit length";
    }
    if (oracle_is_solid(object)) {
        return check_solid(test, object, found, hit);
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
        is_listed |= hit->distance <= found.farthest &&
                     (hit->distance >= found.nearest || test->ray.options->one_hit_per_object);
        const bool is_same_side = !oracle_is_solid(object) || hit->is_back_face == found.is_exit;
        if (hit->triangle == found.triangle && is_same_side && !test->is_matched[i]) {
            test->is_matched[i] = true;
            test->verdict = check_details(test, object, &found, hit);
        }
    }
    const bool is_crowded_out =
        test->is_full && (test->ray.options->any_hit ||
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
    const double reach =
        dvec_length(test->ray.origin) + dvec_length(dvec_of(object->matrix + 12)) + dvec_length(centre);
    test->ray.margin = 4 * FLT_EPSILON * object->condition * (reach + radius);
    if (dvec_length(dvec_cross(dvec_sub(centre, test->ray.origin), test->ray.direction)) > radius + test->ray.margin) {
        return;
    }
    if (object->precision != OCTO_PRECISION_TRIANGLES) {
        weigh(test, scene, object, oracle_cross_box(&test->ray, object));
        return;
    }
    if (oracle_is_solid(object)) {
        crossing found[2];
        oracle_cross_solid(&test->ray, object, found);
        weigh(test, scene, object, found[0]);
        weigh(test, scene, object, found[1]);
    }
    for (size_t i = 0; i < object->mesh.primitive_count; i++) {
        weigh(test, scene, object, oracle_cross_primitive(&test->ray, object, i));
    }
}

const char *oracle_check_hits(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                              const octo_hit *hits, size_t capacity, size_t count)
{
    if (capacity == 0 || count > capacity || count > ORACLE_MAX_HITS) {
        return "the count is out of range";
    }
    trial test = {.ray = oracle_aim(ray, options), .hits = hits, .count = count};
    test.is_full = count == capacity || (count > 0 && test.ray.options->any_hit);
    for (octo_object handle = OCTO_NONE; (handle = octo_object_next(scene, OCTO_NONE, handle)) != OCTO_NONE;) {
        oracle_object object;
        if (!oracle_read(scene, handle, test.ray.options, &object)) {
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
           SAME(has_uv) && SAME(uv) && SAME(grid) && SAME(pixel_distance) && SAME(asset_id) && SAME(is_cap) &&
           SAME(part);
}
