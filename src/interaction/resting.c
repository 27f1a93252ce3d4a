#include "interaction/resting.h"

#include "base/result.h"
#include "interaction/picking.h"

#include <math.h>

/* How far an object's effect scale is from rest. 0 if it is dead. */
static float swelling_of(const octo_scene *scene, octo_object object)
{
    const octo_object_data *record = octo_living_data(scene, object);
    if (!record || !record->has_effect) {
        return 0;
    }
    const float *scale = record->effect_scale;
    return fabsf(scale[0] - 1) + fabsf(scale[1] - 1) + fabsf(scale[2] - 1);
}

static octo_object_info info_of(const octo_scene *scene, octo_object object)
{
    octo_object_info info = {0};
    (void)octo_object_get_info(scene, object, &info);
    return info;
}

/* Whether a hit at rest would have won the pick against the real one. */
static bool wins(const octo_manager *manager, const octo_aim *aim, const octo_hit *resting)
{
    const octo_object_info info = info_of(manager->scene, resting->object);
    /* Only a replaced picker can know where a deformed object is. */
    if (resting->object == OCTO_NONE || (info.is_deformed && manager->picker)) {
        return false;
    }
    const octo_hit *real = &aim->hit;
    if (real->object == OCTO_NONE) {
        return true;
    }
    if (manager->kinds[aim->kind].radius > 0 && resting->pixel_distance != real->pixel_distance) {
        return resting->pixel_distance < real->pixel_distance;
    }
    const int32_t real_priority = info_of(manager->scene, real->object).priority;
    return info.priority != real_priority ? info.priority > real_priority : resting->distance <= real->distance;
}

/* A ring grows out from under the pointer. It stays hovered if the ray would hit it at rest. */
static octo_status keep_swollen(const octo_manager *manager, const octo_path *hover, octo_aim *aim)
{
    for (size_t i = 0; i < hover->count; i++) {
        const octo_object object = hover->steps[i].object;
        if (swelling_of(manager->scene, object) == 0) {
            continue;
        }
        if (octo_object_is_within(manager->scene, aim->hit.object, object)) {
            break;
        }
        octo_hit resting;
        OCTO_TRY(octo_aim_pick_within(manager, aim, object, true, &resting));
        if (wins(manager, aim, &resting)) {
            aim->hit = resting;
            break;
        }
    }
    return OCTO_OK;
}

/*
 * A ring that was left shrinks through a pointer that lies between its two sizes. To enter it then would make it
 * grow, leave and shrink again for ever, so it is ignored unless the ray would hit it at rest.
 */
static octo_status ignore_shrinking(const octo_manager *manager, octo_pointer *pointer, octo_aim *aim)
{
    const octo_object shed = pointer->shed;
    const float before = pointer->shed_swelling;
    pointer->shed_swelling = swelling_of(manager->scene, shed);
    if (pointer->shed_swelling == 0 || octo_path_find(&pointer->hover, shed)) {
        pointer->shed = OCTO_NONE;
        return OCTO_OK;
    }
    if (pointer->shed_swelling >= before || !octo_object_is_within(manager->scene, aim->hit.object, shed)) {
        return OCTO_OK;
    }
    octo_hit resting;
    OCTO_TRY(octo_aim_pick_within(manager, aim, shed, true, &resting));
    if (resting.object != OCTO_NONE) {
        return OCTO_OK;
    }
    /* It may stop shrinking where it is, and then the scene's revision calls for no further look. */
    pointer->is_stale = true;
    return octo_aim_pick(manager, aim, shed, &aim->hit);
}

octo_status octo_resting_correct(octo_manager *manager, octo_pointer *pointer, octo_aim *aim, bool is_still)
{
    if (is_still && pointer->shed != OCTO_NONE) {
        OCTO_TRY(ignore_shrinking(manager, pointer, aim));
    }
    return aim->hit.object == octo_path_target(&pointer->hover) ? OCTO_OK : keep_swollen(manager, &pointer->hover, aim);
}

void octo_resting_note_leave(const octo_scene *scene, octo_pointer *pointer, octo_object object)
{
    const float swelling = swelling_of(scene, object);
    if (swelling > 0) {
        pointer->shed = object;
        pointer->shed_swelling = swelling;
    }
}
