#include "interaction/hysteresis.h"

#include "base/result.h"
#include "interaction/picking.h"
#include "scene/extras.h"

#include <math.h>

/* How far an object's effect scale is from 1, summed over the axes. It is 0 for a dead object. */
static float scale_deviation(const octo_scene *scene, octo_object object)
{
    const octo_object_data *data = octo_living_data(scene, object);
    if (!data || !data->has_effect) {
        return 0;
    }
    const float *scale = data->effect_scale;
    return fabsf(scale[0] - 1) + fabsf(scale[1] - 1) + fabsf(scale[2] - 1);
}

static octo_object_info info_of(const octo_scene *scene, octo_object object)
{
    octo_object_info info = {0};
    (void)octo_object_get_info(scene, object, &info);
    return info;
}

static const octo_extras *extras_of(const octo_manager *manager, const octo_hit *hit)
{
    return octo_extras_of(octo_living_data(manager->scene, hit->object));
}

static bool is_in_margin(const octo_manager *manager, const octo_pointer_pick *pick, const octo_hit *hit)
{
    return hit->pixel_distance > 0 &&
           hit->pixel_distance <= extras_of(manager, hit)->pick_margin * pick->pixels_per_point;
}

/* Beside a hit in a margin, the nearer in pixels wins, but an exact hit on an object without a margin comes last. */
static float offset_beside_margin(const octo_manager *manager, const octo_hit *hit)
{
    return hit->pixel_distance == 0 && extras_of(manager, hit)->pick_margin == 0 ? INFINITY : hit->pixel_distance;
}

/* Whether a hit on `root` or a descendant, at rest, would rank ahead of the actual hit. */
static bool wins(const octo_manager *manager, const octo_pointer_pick *pick, octo_object root, const octo_hit *rest_hit)
{
    const octo_object_info info = info_of(manager->scene, rest_hit->object);
    /* Only a replaced picker can know where a deformed object is. */
    if (rest_hit->object == OCTO_NONE || (info.is_deformed && manager->picker)) {
        return false;
    }
    const bool is_rest_in_margin = is_in_margin(manager, pick, rest_hit);
    if (is_rest_in_margin && octo_is_hit_hidden(manager, pick, rest_hit, root)) {
        return false;
    }
    const octo_hit *actual = &pick->hit;
    if (actual->object == OCTO_NONE) {
        return true;
    }
    if (octo_is_touching(pick, rest_hit) != octo_is_touching(pick, actual)) {
        return octo_is_touching(pick, rest_hit);
    }
    const bool has_margin_hit = is_rest_in_margin || is_in_margin(manager, pick, actual);
    const bool offsets_differ = rest_hit->pixel_distance != actual->pixel_distance;
    if (!has_margin_hit && manager->kinds[pick->kind].radius > 0 && offsets_differ) {
        return rest_hit->pixel_distance < actual->pixel_distance;
    }
    const int32_t actual_priority = info_of(manager->scene, actual->object).priority;
    if (info.priority != actual_priority) {
        return info.priority > actual_priority;
    }
    if (has_margin_hit && offsets_differ) {
        return offset_beside_margin(manager, rest_hit) < offset_beside_margin(manager, actual);
    }
    return (double)rest_hit->distance - extras_of(manager, rest_hit)->depth_bias <=
           (double)actual->distance - extras_of(manager, actual)->depth_bias;
}

/* A hovered torus can grow out from under the pointer. It stays hovered if the ray would hit it at rest. */
static octo_status keep_scaled_hover(const octo_manager *manager, const octo_path *hover, octo_pointer_pick *pick)
{
    for (size_t i = 0; i < hover->count; i++) {
        const octo_object object = hover->steps[i].object;
        if (scale_deviation(manager->scene, object) == 0) {
            continue;
        }
        if (octo_object_is_within(manager->scene, pick->hit.object, object)) {
            break;
        }
        octo_hit rest_hit;
        OCTO_TRY(octo_pick_subtree_at_pointer(manager, pick, object, true, &rest_hit));
        if (wins(manager, pick, object, &rest_hit)) {
            pick->hit = rest_hit;
            break;
        }
    }
    return OCTO_OK;
}

/*
 * After the pointer leaves a torus, it shrinks back through a pointer that lies between its two sizes. Entering it then
 * would make it grow, leave and shrink for ever, so it is ignored unless the ray would hit it at rest.
 */
static octo_status ignore_shrinking(const octo_manager *manager, octo_pointer *pointer, octo_pointer_pick *pick)
{
    const octo_object last_left = pointer->last_left;
    const float before = pointer->last_left_deviation;
    pointer->last_left_deviation = scale_deviation(manager->scene, last_left);
    if (pointer->last_left_deviation == 0 || octo_path_find(&pointer->hover, last_left)) {
        pointer->last_left = OCTO_NONE;
        return OCTO_OK;
    }
    if (pointer->last_left_deviation >= before || !octo_object_is_within(manager->scene, pick->hit.object, last_left)) {
        return OCTO_OK;
    }
    octo_hit rest_hit;
    OCTO_TRY(octo_pick_subtree_at_pointer(manager, pick, last_left, true, &rest_hit));
    if (rest_hit.object != OCTO_NONE) {
        return OCTO_OK;
    }
    /* It may stop shrinking here, and then no change of the scene's revision would trigger another pick. */
    pointer->needs_pick = true;
    return octo_pick_at_pointer(manager, pick, last_left, &pick->hit);
}

octo_status octo_hysteresis_apply(octo_manager *manager, octo_pointer *pointer, octo_pointer_pick *pick, bool is_still)
{
    if (is_still && pointer->last_left != OCTO_NONE) {
        OCTO_TRY(ignore_shrinking(manager, pointer, pick));
    }
    return pick->hit.object == octo_path_target(&pointer->hover) ? OCTO_OK
                                                                 : keep_scaled_hover(manager, &pointer->hover, pick);
}

void octo_hysteresis_note_leave(const octo_scene *scene, octo_pointer *pointer, octo_object object)
{
    const float deviation = scale_deviation(scene, object);
    if (deviation > 0) {
        pointer->last_left = object;
        pointer->last_left_deviation = deviation;
    }
}
