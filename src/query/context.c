#include "query/context.h"

#include "geometry/checks.h"
#include "scene/hierarchy.h"
#include "shape/mesh.h"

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

octo_status octo_check_options(const octo_scene *scene, const octo_pick_options *options)
{
    if ((unsigned)options->precision > OCTO_PRECISION_TRIANGLES || (unsigned)options->faces > OCTO_FACES_BOTH) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_check_length(options->max_distance == INFINITY ? 0 : options->max_distance));
    OCTO_TRY(octo_check_length(options->tolerance));
    OCTO_TRY(octo_check_length(options->radius));
    OCTO_TRY(check_section_planes(options));
    const bool needs_root = options->root != OCTO_NONE || options->root_only || options->at_rest;
    return needs_root && !octo_living_data(scene, options->root) ? OCTO_ERROR_DEAD_OBJECT : OCTO_OK;
}

static bool is_plain(const octo_pick_options *options)
{
    const bool tests_triangles =
        options->precision == OCTO_PRECISION_BEST || options->precision == OCTO_PRECISION_TRIANGLES;
    const bool takes_all = (options->layers == 0 || options->layers == OCTO_ALL_LAYERS) && options->root == OCTO_NONE &&
                           options->exclude == OCTO_NONE && !options->object_filter && !options->hit_filter;
    return tests_triangles && takes_all && options->faces == OCTO_FACES_DEFAULT && options->section_plane_count == 0 &&
           !options->any_hit;
}

/* The indexes would have to pass over most of the scene to find one object, and know nothing of resting places. */
static bool lists_root(const octo_scene *scene, const octo_pick_options *options)
{
    return options->root != OCTO_NONE &&
           (options->root_only || options->at_rest ||
            octo_data_at(scene, octo_slot_of(options->root))->first_child == OCTO_ROOT_SLOT);
}

octo_status octo_context_set_options(octo_query_context *context, const octo_pick_options *options)
{
    OCTO_TRY(octo_check_options(context->scene, options));
    context->options = options;
    context->is_plain = is_plain(options);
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

void octo_add_stats(octo_query_stats *total, const octo_query_stats *work)
{
    total->queries += work->queries;
    total->nodes_visited += work->nodes_visited;
    total->objects_tested += work->objects_tested;
    total->triangles_tested += work->triangles_tested;
}

/* Where an object would be if neither it nor an ancestor up to `root` had an effect scale. */
static octo_affine resting_world(const octo_scene *scene, const octo_object_data *data, octo_slot root)
{
    octo_affine resting = data->local;
    bool has_effect = data->has_effect;
    const octo_object_data *above = data;
    while (above != octo_data_at(scene, root)) {
        above = octo_data_at(scene, above->parent);
        resting = octo_affine_multiply(&above->local, &resting);
        has_effect |= above->has_effect;
    }
    return has_effect ? octo_affine_multiply(&octo_data_at(scene, above->parent)->world, &resting) : data->world;
}

void octo_make_candidate(const octo_query_context *context, octo_slot slot, octo_candidate *candidate)
{
    const octo_pick_options *options = context->options;
    const octo_object_data *data = octo_data_at(context->scene, slot);
    const octo_precision asked = options->precision != OCTO_PRECISION_BEST ? options->precision : data->precision;
    const bool is_cut = options->section_layers == 0 || (options->section_layers & data->layers) != 0;
    *candidate = (octo_candidate){
        .slot = slot,
        .data = data,
        .proxy = context->scene->proxies[slot],
        .world = data->world,
        .precision = asked,
        .faces = options->faces != OCTO_FACES_DEFAULT ? options->faces : data->faces,
        .section_plane_count = is_cut ? options->section_plane_count : 0,
    };
    if (asked == OCTO_PRECISION_BEST || asked == OCTO_PRECISION_TRIANGLES) {
        const bool can_be_tested = data->mesh->shape != OCTO_SHAPE_BOUNDS && !data->is_deformed;
        candidate->precision = can_be_tested ? OCTO_PRECISION_TRIANGLES : OCTO_PRECISION_ORIENTED_BOX;
        candidate->is_unavailable = !can_be_tested && options->precision == OCTO_PRECISION_TRIANGLES;
    }
    if (options->at_rest) {
        octo_box unused;
        candidate->world = resting_world(context->scene, data, octo_slot_of(options->root));
        octo_make_pick_proxy(data, &candidate->world, &candidate->proxy, &unused);
    }
}

static bool is_in_reach(const octo_scene *scene, const octo_pick_options *options, octo_slot slot)
{
    const octo_slot root = octo_slot_of(options->root);
    if (root != OCTO_ROOT_SLOT && (options->root_only ? slot != root : !octo_is_within(scene, slot, root))) {
        return false;
    }
    return !octo_living_data(scene, options->exclude) || !octo_is_within(scene, slot, octo_slot_of(options->exclude));
}

bool octo_context_admits(const octo_query_context *context, octo_slot slot, octo_candidate *candidate)
{
    const octo_pick_options *options = context->options;
    const octo_object_data *data = octo_data_at(context->scene, slot);
    if (!octo_is_findable(data) || (data->is_hidden_in_hierarchy && !options->include_hidden) ||
        (options->layers != 0 && (options->layers & data->layers) == 0) ||
        !is_in_reach(context->scene, options, slot)) {
        return false;
    }
    octo_make_candidate(context, slot, candidate);
    return candidate->proxy.mesh &&
           (!options->object_filter ||
            options->object_filter(octo_make_handle(slot, data->generation), options->filter_user));
}

bool octo_context_next_listed(const octo_query_context *context, size_t *cursor, octo_slot *slot)
{
    if (context->list) {
        *slot = *cursor < context->list_length ? octo_slot_of(context->list[(*cursor)++]) : OCTO_ROOT_SLOT;
        return *slot != OCTO_ROOT_SLOT;
    }
    const octo_slot root = octo_slot_of(context->options->root);
    if (*cursor == 0) {
        *slot = root;
    } else {
        *slot =
            context->options->root_only ? OCTO_ROOT_SLOT : octo_next_within(context->scene, root, (octo_slot)*cursor);
    }
    *cursor = *slot;
    return *slot != OCTO_ROOT_SLOT;
}

void octo_clip_by_sections(const octo_query_context *context, const octo_candidate *candidate, octo_dvec3 from,
                           octo_dvec3 step, octo_interval *span)
{
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&context->options->section_planes[i]);
        octo_half_space_clip(&kept, from, step, span);
    }
}

void octo_cut_by_sections(const octo_query_context *context, const octo_candidate *candidate, octo_polygon *polygon)
{
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&context->options->section_planes[i]);
        (void)octo_polygon_clip(polygon, &kept);
    }
}

octo_box octo_candidate_box(const octo_candidate *candidate, octo_affine *transform)
{
    const octo_box *bounds = &candidate->proxy.mesh->bounds;
    const bool is_aligned = candidate->precision == OCTO_PRECISION_WORLD_BOX;
    *transform = is_aligned ? octo_affine_identity() : candidate->world;
    return is_aligned ? octo_affine_box(&candidate->world, bounds) : *bounds;
}
