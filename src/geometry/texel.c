#include <octopick/texel.h>

#include "base/result.h"
#include "geometry/checks.h"

#include <float.h>
#include <string.h>

enum { ID, INDEX, DEPTH, RESERVED };

octo_status octo_texel_pack(const octo_texel *texel, uint32_t channels[4])
{
    if (!texel || !channels) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(&texel->depth, 1));
    if (texel->id == OCTO_PICK_EMPTY) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    channels[ID] = texel->id;
    channels[INDEX] = texel->index;
    memcpy(&channels[DEPTH], &texel->depth, sizeof texel->depth);
    channels[RESERVED] = 0;
    return OCTO_OK;
}

octo_status octo_texel_decode(const uint32_t channels[4], octo_texel *texel)
{
    if (!channels || !texel) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (channels[ID] == OCTO_PICK_EMPTY) {
        *texel = (octo_texel){.id = OCTO_PICK_EMPTY, .index = OCTO_NO_INDEX, .depth = INFINITY};
        return OCTO_OK;
    }
    float depth = 0;
    memcpy(&depth, &channels[DEPTH], sizeof depth);
    OCTO_TRY(octo_check_floats(&depth, 1));
    *texel = (octo_texel){.id = channels[ID], .index = channels[INDEX], .depth = depth};
    return OCTO_OK;
}

octo_status octo_texel_reconstruct(float depth, const octo_ray *view_ray, float view_point[3])
{
    if (!view_ray || !view_point) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_check_floats(&depth, 1));
    OCTO_TRY(octo_check_floats(view_ray->origin, 3));
    OCTO_TRY(octo_check_floats(view_ray->direction, 3));
    if (view_ray->direction[2] == 0) {
        return OCTO_ERROR_ZERO_DIRECTION;
    }
    const double steps = (-(double)depth - view_ray->origin[2]) / view_ray->direction[2];
    const double x = view_ray->origin[0] + steps * view_ray->direction[0];
    const double y = view_ray->origin[1] + steps * view_ray->direction[1];
    if (fabs(x) > FLT_MAX || fabs(y) > FLT_MAX) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    view_point[0] = (float)x;
    view_point[1] = (float)y;
    view_point[2] = -depth;
    return OCTO_OK;
}
