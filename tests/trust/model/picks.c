/* Steps that cast rays. The raycaster, handed every object, is the brute force that they must equal. */
#include "support/dvec.h"
#include "support/oracle.h"
#include "trust/model/steps.h"

enum { MOST_HITS = 12 };

void require_valid_hit(call *step, const octo_hit *hit, const octo_pick_options *options)
{
    if (hit->outcome == OCTO_MISS) {
        const octo_hit miss = octo_miss();
        require(same_hit(hit, &miss));
        return;
    }
    step->state->totals->hits++;
    require_findable(step->state, hit->object, options);
    require(hit->instance == model_find(step->state, hit->object)->info.instance);
    require(hit->part == OCTO_NO_INDEX || octo_object_is_part_visible(step->scene, hit->object, hit->part));
    require(isfinite(hit->distance) && hit->distance >= 0);
    require(isfinite(dvec_length(dvec_of(hit->point))));
    require(fabs(dvec_length(dvec_of(hit->normal)) - 1) < 1e-5);
}

static bool oracle_can_judge(const call *step, const octo_pick_options *options)
{
    return !step->is_extreme && !step->state->is_extreme && has_plain_appearances(step->state) &&
           (!options || (!options->hit_filter && options->radius == 0 && !options->at_rest && !options->section_caps));
}

static void require_no_mismatch(const char *mismatch)
{
    if (mismatch) {
        report_violation(mismatch, __FILE__, __LINE__);
    }
}

static octo_hit brute_force(const call *step, const octo_ray *ray, const octo_pick_options *options)
{
    const random_scene *world = &step->state->world;
    octo_hit hit;
    require(octo_raycast(world->scene, ray, world->objects, world->count, options, &hit) == OCTO_OK);
    return hit;
}

static void require_candidate(call *step, const octo_ray *ray, octo_object object)
{
    octo_object candidates[MODEL_OBJECTS];
    size_t count = 0;
    require(octo_scene_query_ray(step->scene, ray, candidates, MODEL_OBJECTS, &count) == OCTO_OK);
    size_t times_listed = 0;
    for (size_t i = 0; i < count; i++) {
        require_findable(step->state, candidates[i], NULL);
        times_listed += candidates[i] == object;
    }
    require(times_listed == 1);
}

void step_pick(call *step)
{
    octo_pick_options storage;
    const octo_ray ray = draw_ray(step);
    const octo_pick_options *options = draw_options(step, &storage);
    octo_hit hit = {.outcome = OCTO_HIT};
    if (!succeeds(step, octo_pick(SCENE(step), GIVEN(step, 2, &ray), options, GIVEN(step, 3, &hit)))) {
        require(hit.outcome == OCTO_MISS || step->omitted == 3);
        return;
    }
    require_valid_hit(step, &hit, options);
    const size_t requests = step->state->counts.requests;
    const octo_hit expected = brute_force(step, &ray, options);
    if (options && options->any_hit) {
        require((hit.outcome == OCTO_MISS) == (expected.outcome == OCTO_MISS));
    } else {
        require(same_hit(&hit, &expected));
    }
    if (!options && hit.outcome == OCTO_HIT && hit.barycentric[2] > 0 && hit.pixel_distance == 0) {
        require_candidate(step, &ray, hit.object);
    }
    require(step->state->counts.requests == requests);
    if (oracle_can_judge(step, options) && draw(step, 4) == 0) {
        require_no_mismatch(oracle_check_hit(step->scene, &ray, options, &hit));
    }
}

static bool is_in_order(model *state, const octo_hit *first, const octo_hit *second)
{
    const model_object *a = model_find(state, first->object);
    const model_object *b = model_find(state, second->object);
    if (a->info.priority != b->info.priority) {
        return a->info.priority > b->info.priority;
    }
    const double biases[2] = {appearance_of(state, first->object).depth_bias,
                              appearance_of(state, second->object).depth_bias};
    if (biases[0] != 0 || biases[1] != 0) {
        return first->distance - biases[0] <=
               second->distance - biases[1] + 1e-6 * (second->distance + fabs(biases[1]));
    }
    if (first->distance != second->distance) {
        return first->distance < second->distance;
    }
    if (a == b && first->triangle == second->triangle) {
        return !first->is_back_face && second->is_back_face; /* A solid is entered and left at one distance. */
    }
    return a != b ? a < b : first->triangle < second->triangle;
}

void step_pick_all(call *step)
{
    octo_pick_options storage;
    const octo_ray ray = draw_ray(step);
    const octo_pick_options *options = draw_options(step, &storage);
    const size_t capacity = 1 + draw(step, MOST_HITS);
    octo_hit room[MOST_HITS];
    octo_hit *hits = room + MOST_HITS - capacity; /* so that a sanitizer sees one write too many */
    size_t count = 0;
    if (!succeeds(step, octo_pick_all(SCENE(step), GIVEN(step, 2, &ray), options, GIVEN(step, 3, hits), capacity,
                                      GIVEN(step, 4, &count)))) {
        return;
    }
    require(count <= capacity);
    for (size_t i = 0; i < count; i++) {
        require_valid_hit(step, &hits[i], options);
        require(hits[i].outcome != OCTO_MISS && (i == 0 || is_in_order(step->state, &hits[i - 1], &hits[i])));
    }
    if (oracle_can_judge(step, options) && draw(step, 4) == 0) {
        require_no_mismatch(oracle_check_hits(step->scene, &ray, options, hits, capacity, count));
    }
}

void step_pick_strict(call *step)
{
    octo_pick_options strict = {0};
    const octo_ray ray = draw_ray(step);
    const octo_pick_options *options = draw_options(step, &strict);
    strict.precision = OCTO_PRECISION_BEST;
    allow_status(step, step->faults == (uint64_t)1 << OCTO_ERROR_UNKNOWN_ENUM, OCTO_OK);
    octo_hit hit = {0};
    octo_object unavailable[2] = {0};
    size_t count = 0;
    if (!succeeds(step, octo_pick_strict(SCENE(step), GIVEN(step, 2, &ray), options, GIVEN(step, 3, &hit),
                                         GIVEN(step, 4, unavailable), LENGTH(unavailable), GIVEN(step, 5, &count)))) {
        return;
    }
    require((count > 0) == (hit.outcome == OCTO_UNAVAILABLE));
    for (size_t i = 0; i < count && i < LENGTH(unavailable); i++) {
        require_findable(step->state, unavailable[i], options);
    }
    strict.precision = OCTO_PRECISION_TRIANGLES;
    strict.any_hit = false;
    const octo_hit expected = brute_force(step, &ray, &strict);
    require(same_hit(&hit, &expected));
}

void step_pick_tile(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *map = draw_object(step, &handle);
    octo_mesh_info info = {0};
    (void)octo_mesh_get_info(map ? map->info.mesh : NULL, &info);
    note_fault(step, info.shape != OCTO_SHAPE_TILE_MAP, OCTO_ERROR_NOT_A_TILE_MAP);
    allow_status(step, true, OCTO_ERROR_SINGULAR_TRANSFORM);
    octo_tile_hit hit = {0};
    octo_status status = OCTO_OK;
    if (draw(step, 2)) {
        const octo_ray ray = draw_ray(step);
        status = octo_pick_tile(SCENE(step), handle, GIVEN(step, 2, &ray), GIVEN(step, 3, &hit));
    } else {
        float point[3];
        random_vector(step->source, -2, 2, point);
        corrupt_floats(step, point, 3);
        status = octo_pick_tile_at(SCENE(step), handle, GIVEN(step, 2, point), GIVEN(step, 3, &hit));
    }
    if (succeeds(step, status) && hit.is_hit && map) {
        octo_tile_hit cell;
        require(octo_mesh_get_tile(map->info.mesh, hit.column, hit.row, &cell) == OCTO_OK);
        require(cell.is_hit && cell.tile == hit.tile && cell.layer == hit.layer);
    }
}
