#include "scene/fast_path.h"

#include "shape/shape.h"

#include <string.h>

/* The size is a multiple of four. */
static bool is_zeroed(const void *start, size_t size)
{
    uint32_t any = 0;
    for (size_t i = 0; i < size; i += sizeof any) {
        uint32_t word = 0;
        memcpy(&word, (const char *)start + i, sizeof word);
        any |= word;
    }
    return any == 0;
}

bool octo_object_allows_fast_path(const octo_object_data *data)
{
    static const octo_pick_settings defaults;
    if (!data->mesh->ops->has_fast_path || data->is_hidden_in_hierarchy) {
        return false;
    }
    if (memcmp((const char *)&data->settings, (const char *)&defaults, sizeof defaults) == 0) {
        return true;
    }
    octo_pick_settings rest;
    memcpy(&rest, &data->settings, sizeof rest);
    rest.precision = rest.precision == OCTO_PRECISION_TRIANGLES ? OCTO_PRECISION_BEST : rest.precision;
    rest.faces = rest.faces == OCTO_FACES_BOTH ? OCTO_FACES_DEFAULT : rest.faces;
    return is_zeroed(&rest, sizeof rest);
}

/* The caller's padding bytes may hold anything, so the fields of release 1.0, which end at `stats`, are named. */
bool octo_options_allow_fast_path(const octo_pick_options *options)
{
    const size_t later_fields = offsetof(octo_pick_options, stats) + sizeof(octo_query_stats *);
    const bool tests_triangles =
        options->precision == OCTO_PRECISION_BEST || options->precision == OCTO_PRECISION_TRIANGLES;
    return tests_triangles && options->root == OCTO_NONE && !options->hit_filter && options->section_plane_count == 0 &&
           is_zeroed((const char *)options + later_fields, sizeof *options - later_fields);
}
