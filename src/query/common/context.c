#include "query/common/context.h"

#include "geometry/checks.h"
#include "scene/fast_path.h"
#include "scene/hierarchy.h"

static octo_status check_section_planes(const octo_pick_options *options)
{
    if (options->section_plane_count > OCTO_MAX_SECTION_PLANES) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    if (options->section_plane_count > 0 && !options->section_planes) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t i = 0; i < options->section_plane_count; i++) {
        OCTO_TRY(octo_check_plane(&options->section_planes[i]));
    }
    return OCTO_OK;
}

OCTO_ALWAYS_INLINE octo_status check_options(const octo_scene *scene, const octo_pick_options *options)
{
    if ((unsigned)options->precision > OCTO_PRECISION_TRIANGLES || (unsigned)options->faces > OCTO_FACES_BOTH) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    if (octo_float_bits(&options->max_distance) | octo_float_bits(&options->tolerance) |
        octo_float_bits(&options->radius)) {
        OCTO_TRY(octo_check_length(options->max_distance == INFINITY ? 0 : options->max_distance));
        OCTO_TRY(octo_check_length(options->tolerance));
        OCTO_TRY(octo_check_length(options->radius));
    }
    OCTO_TRY(check_section_planes(options));
    const bool needs_root = options->root != OCTO_NONE || options->root_only || options->at_rest;
    return needs_root && !octo_living_data(scene, options->root) ? OCTO_ERROR_DEAD_OBJECT : OCTO_OK;
}

octo_status octo_check_options(const octo_scene *scene, const octo_pick_options *options)
{
    return check_options(scene, options);
}

/* The indexes are a slow way to find a few objects, and the world's do not hold the boxes that `at_rest` needs. */
static bool lists_root(const octo_scene *scene, const octo_pick_options *options)
{
    enum { FEW_OBJECTS = 16 };
    const octo_slot root = octo_slot_of(options->root);
    if (root == OCTO_ROOT_SLOT || options->root_only || options->at_rest) {
        return root != OCTO_ROOT_SLOT;
    }
    octo_slot slot = root;
    for (int count = 0; count < FEW_OBJECTS && slot != OCTO_ROOT_SLOT; count++) {
        slot = octo_next_within(scene, root, slot);
    }
    return slot == OCTO_ROOT_SLOT;
}

octo_status octo_context_set_options(octo_query_context *context, const octo_pick_options *options)
{
    OCTO_TRY(check_options(context->scene, options));
    context->options = options;
    context->allows_fast_path = octo_options_allow_fast_path(options);
    context->is_listed = lists_root(context->scene, options);
    return OCTO_OK;
}

octo_status octo_context_set_list(octo_query_context *context, const octo_object *objects, size_t count)
{
    static const octo_object nothing = OCTO_NONE;
    if (!objects && count > 0) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        if (!octo_living_data(context->scene, objects[i])) {
            return OCTO_ERROR_DEAD_OBJECT;
        }
    }
    context->list = objects ? objects : &nothing;
    context->list_length = count;
    context->is_listed = true;
    return OCTO_OK;
}

bool octo_context_viewpoint(const octo_query_context *context, octo_viewpoint *viewpoint)
{
    if (context->has_camera) {
        *viewpoint = context->camera_viewpoint;
    } else if (context->eye) {
        *viewpoint = octo_viewpoint_at(context->eye);
    }
    return context->has_camera || context->eye;
}

void octo_add_stats(octo_query_stats *total, const octo_query_stats *stats)
{
    total->queries += stats->queries;
    total->nodes_visited += stats->nodes_visited;
    total->objects_tested += stats->objects_tested;
    total->triangles_tested += stats->triangles_tested;
}
