/* Steps that set how an object appears on screen. */
#include "trust/model/steps.h"

#include <math.h>

octo_appearance appearance_of(const model *state, octo_object handle)
{
    octo_appearance appearance;
    require(octo_object_get_appearance(state->world.scene, handle, &appearance) == OCTO_OK);
    return appearance;
}

static bool is_same_appearance(const octo_appearance *a, const octo_appearance *b)
{
    return a->billboard.facing == b->billboard.facing && a->billboard.points_per_unit == b->billboard.points_per_unit &&
           a->drawn_size == b->drawn_size && a->pick_margin == b->pick_margin && a->depth_bias == b->depth_bias;
}

bool has_plain_appearances(const model *state)
{
    static const octo_appearance plain;
    for (size_t i = 0; i < state->world.count; i++) {
        const octo_appearance appearance = appearance_of(state, state->world.objects[i]);
        if (!is_same_appearance(&appearance, &plain)) {
            return false;
        }
    }
    return true;
}

static float draw_screen_size(call *step)
{
    float points = (float)(20 * draw(step, 3));
    corrupt_length(step, &points);
    note_fault(step, isfinite(points) && points > OCTO_MAX_SCREEN_SIZE, OCTO_ERROR_OUT_OF_RANGE);
    return points;
}

static octo_status set_appearance(call *step, octo_object handle, octo_appearance *wanted)
{
    switch (draw(step, 4)) {
    case 0:
        wanted->billboard.facing = (octo_facing)corrupt_enum(step, draw(step, 3), OCTO_FACING_UPRIGHT + 1);
        wanted->billboard.points_per_unit = draw_screen_size(step);
        return octo_object_set_billboard(SCENE(step), handle, &wanted->billboard);
    case 1:
        wanted->drawn_size = draw_screen_size(step);
        return octo_object_set_drawn_size(SCENE(step), handle, wanted->drawn_size);
    case 2:
        wanted->pick_margin = draw_screen_size(step);
        return octo_object_set_pick_margin(SCENE(step), handle, wanted->pick_margin);
    default:
        wanted->depth_bias = (float)draw(step, 3) - 1;
        corrupt_floats(step, &wanted->depth_bias, 1);
        note_fault(step, isfinite(wanted->depth_bias) && fabsf(wanted->depth_bias) > OCTO_MAX_COORDINATE,
                   OCTO_ERROR_OUT_OF_RANGE);
        return octo_object_set_depth_bias(SCENE(step), handle, wanted->depth_bias);
    }
}

void step_set_appearance(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object(step, &handle);
    const octo_appearance before = object ? appearance_of(step->state, handle) : (octo_appearance){.drawn_size = 0};
    octo_appearance wanted = before;
    const bool is_set = succeeds(step, set_appearance(step, handle, &wanted));
    if (object) {
        const octo_appearance after = appearance_of(step->state, handle);
        require(is_same_appearance(&after, is_set ? &wanted : &before));
    }
}
