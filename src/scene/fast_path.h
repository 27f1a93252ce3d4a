/*
 * The fast path finds the nearest hit on ordinary triangles inline, and reads the object's data only for a filter. It
 * applies when both the object and the options allow it; see octo_takes_fast_path. Both tests below name what the fast
 * path can honour and require the rest to be zero, so a setting that is added later takes the general path by itself.
 */
#ifndef OCTO_SCENE_FAST_PATH_H
#define OCTO_SCENE_FAST_PATH_H

#include "scene/object_data.h"

#include <octopick/hit.h>

bool octo_object_allows_fast_path(const octo_object_data *data);
bool octo_options_allow_fast_path(const octo_pick_options *options);

#endif
