/* Steps that ask what is near a point. The closest point and the sphere must agree with each other. */
#include "trust/model/steps.h"

#include <float.h>
#include <math.h>

static const octo_pick_options *draw_proximity(call *step, float point[3], octo_pick_options *storage)
{
    random_vector(step->source, -RANDOM_SCENE_EXTENT, RANDOM_SCENE_EXTENT, point);
    corrupt_floats(step, point, 3);
    for (int axis = 0; axis < 3; axis++) {
        note_fault(step, isgreater(fabsf(point[axis]), OCTO_MAX_COORDINATE), OCTO_ERROR_OUT_OF_RANGE);
    }
    const octo_pick_options *options = draw_options(step, storage);
    note_fault(step, options && (options->radius != 0 || options->tolerance != 0), OCTO_ERROR_UNSUPPORTED_OPTION);
    return options;
}

static size_t objects_within(const call *step, const float point[3], float radius, const octo_pick_options *options)
{
    const octo_sphere_query query = {{point[0], point[1], point[2]}, radius, .options = options};
    size_t count = 0;
    require(octo_select_in_sphere(step->scene, &query, NULL, 0, &count) == OCTO_OK);
    return count;
}

void step_closest_point(call *step)
{
    octo_pick_options storage;
    float point[3];
    const octo_pick_options *options = draw_proximity(step, point, &storage);
    octo_hit hit = {.outcome = OCTO_HIT};
    if (!succeeds(step, octo_closest_point(SCENE(step), GIVEN(step, 2, point), options, GIVEN(step, 3, &hit)))) {
        require(hit.outcome == OCTO_MISS || step->omitted == 3);
        return;
    }
    require_valid_hit(step, &hit, options);
    const size_t requests = step->state->counts.requests;
    require((objects_within(step, point, fminf(hit.distance, FLT_MAX), options) > 0) == (hit.outcome != OCTO_MISS));
    if (hit.outcome != OCTO_MISS && hit.distance > 0 && !(options && options->any_hit)) {
        require(objects_within(step, point, nextafterf(hit.distance, 0), options) == 0);
    }
    require(step->state->counts.requests == requests);
}

void step_select_in_sphere(call *step)
{
    octo_pick_options storage;
    octo_sphere_query query = {.radius = (float)draw(step, 8), .fills_solids = draw(step, 2)};
    query.options = draw_proximity(step, query.centre, &storage);
    query.kind = (octo_element_kind)corrupt_enum(step, draw(step, 4), OCTO_ELEMENT_VERTEX + 1);
    corrupt_length(step, &query.radius);
    octo_element_id elements[8] = {0};
    size_t count = 0;
    if (!succeeds(step, octo_select_in_sphere(SCENE(step), GIVEN(step, 2, &query), GIVEN(step, 3, elements),
                                              LENGTH(elements), GIVEN(step, 4, &count)))) {
        require(count == 0);
        return;
    }
    for (size_t i = 0; i < count && i < LENGTH(elements); i++) {
        const octo_element_id *element = &elements[i];
        require_findable(step->state, element->object, query.options);
        require(element->reserved[0] == 0);
        require(element->part == OCTO_NO_INDEX ||
                octo_object_is_part_visible(step->scene, element->object, element->part));
    }
}
