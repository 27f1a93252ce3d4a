#include "query/proximity/closest_point.h"

#include "query/common/raw_hit.h"
#include "query/proximity/proximity.h"

#include <octopick/proximity.h>

typedef struct closest_search {
    octo_proximity proximity; /* first, so that the callback can find the rest */
    bool ranks_as_ray;
    bool is_found;
    octo_closest best;
    octo_candidate owner;
} closest_search;

static double ranked_distance(const closest_search *search, const octo_candidate *candidate, const octo_closest *point)
{
    return octo_drop_noise(point->distance) - (search->ranks_as_ray ? octo_candidate_bias(candidate) : 0);
}

/* Of the faces that meet at an edge, the one that is seen most squarely tells which side the point is on. */
static bool wins_tie_on_object(const closest_search *search, const octo_closest *point)
{
    const octo_closest *best = &search->best;
    const float facings[2] = {(float)octo_facing_cosine(&search->owner, point),
                              (float)octo_facing_cosine(&search->owner, best)};
    if (facings[0] != facings[1]) {
        return fabsf(facings[0]) != fabsf(facings[1]) ? fabsf(facings[0]) > fabsf(facings[1]) : facings[0] > 0;
    }
    return point->surface.primitive < best->surface.primitive;
}

static bool beats_closest(const closest_search *search, const octo_closest *point)
{
    const octo_candidate *candidate = &search->proximity.candidate;
    const octo_candidate *owner = &search->owner;
    const double distances[2] = {ranked_distance(search, candidate, point),
                                 ranked_distance(search, owner, &search->best)};
    if (octo_candidate_priority(candidate) != octo_candidate_priority(owner) &&
        (search->ranks_as_ray || distances[0] == distances[1])) {
        return octo_candidate_priority(candidate) > octo_candidate_priority(owner);
    }
    if (distances[0] != distances[1]) {
        return distances[0] < distances[1];
    }
    if (octo_candidate_bias(candidate) != octo_candidate_bias(owner)) {
        return octo_candidate_bias(candidate) > octo_candidate_bias(owner);
    }
    return candidate->slot != owner->slot ? candidate->data->serial < owner->data->serial
                                          : wins_tie_on_object(search, point);
}

/* The radius beyond which no point of an object with this priority and bias can win. Negative if none can at all. */
static double radius_to_beat(const closest_search *search, int32_t priority, double bias)
{
    const double full = octo_full_radius(&search->proximity);
    if (!search->is_found) {
        return full;
    }
    const int32_t best_priority = octo_candidate_priority(&search->owner);
    if (search->proximity.context.options->any_hit || (search->ranks_as_ray && priority < best_priority)) {
        return -1;
    }
    if (!search->ranks_as_ray) {
        return search->best.distance * (1 + 0x1p-38);
    }
    const double even = ranked_distance(search, &search->owner, &search->best) + bias;
    return priority > best_priority ? full : octo_min(even + 0x1p-38 * (fabs(even) + fabs(bias)), full);
}

static double candidate_radius_to_beat(const closest_search *search)
{
    const octo_candidate *candidate = &search->proximity.candidate;
    return radius_to_beat(search, octo_candidate_priority(candidate), octo_candidate_bias(candidate));
}

static void keep_closest(octo_proximity *proximity, const octo_closest *point)
{
    closest_search *search = (closest_search *)proximity;
    if (search->is_found && !beats_closest(search, point)) {
        return;
    }
    if (!search->is_found || search->owner.slot != proximity->candidate.slot) {
        search->owner = proximity->candidate;
    }
    search->is_found = true;
    search->best = *point;
    proximity->sphere.radius = candidate_radius_to_beat(search);
}

static void find_closest_hit(closest_search *search, bool ranks_as_ray, octo_hit *hit)
{
    octo_proximity *proximity = &search->proximity;
    proximity->on_point = keep_closest;
    proximity->objects.may_repeat = true;
    search->ranks_as_ray = ranks_as_ray;
    search->is_found = false;
    while (octo_next_nearby(proximity, radius_to_beat(search, 0, 0), radius_to_beat(search, INT32_MAX, FLT_MAX))) {
        octo_search_nearby(proximity, candidate_radius_to_beat(search));
        if (search->is_found && proximity->context.options->any_hit) {
            break;
        }
    }
    if (search->is_found) {
        octo_describe_closest(proximity, &search->owner, &search->best, hit);
    }
    octo_proximity_close(proximity);
}

octo_status octo_closest_point(octo_scene *scene, const float point[3], const octo_pick_options *options, octo_hit *hit)
{
    if (!hit) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    closest_search search;
    /* This copies the point first, which may be the hit's own. */
    const octo_status status = octo_proximity_open(&search.proximity, scene, point, INFINITY, options);
    octo_set_miss(hit);
    if (status == OCTO_OK) {
        find_closest_hit(&search, false, hit);
    }
    return status;
}

octo_status octo_find_touched(octo_scene *scene, const float point[3], float radius, bool fills_solids,
                              const octo_pick_options *options, octo_hit *hit)
{
    closest_search search;
    octo_set_miss(hit);
    OCTO_TRY(octo_proximity_open(&search.proximity, scene, point, radius, options));
    search.proximity.fills_solids = fills_solids;
    find_closest_hit(&search, true, hit);
    return OCTO_OK;
}
