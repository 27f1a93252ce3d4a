/* Reading an alpha mask. */
#ifndef OCTO_SHAPE_ALPHA_MASK_H
#define OCTO_SHAPE_ALPHA_MASK_H

#include "geometry/half_space.h"

#include <octopick/alpha_mask.h>

octo_status octo_check_mask_desc(const octo_alpha_mask_desc *desc);
octo_status octo_check_image_size(uint32_t width, uint32_t height);

bool octo_alpha_mask_is_solid(const octo_alpha_mask *mask, const float uv[2]);

/* True only if it is solid at every UV within these ranges. */
bool octo_alpha_mask_is_solid_within(const octo_alpha_mask *mask, const octo_interval uv[2]);

#endif
