#include "query/scope.h"

#include "geometry/checks.h"
#include "scene/hierarchy.h"
#include "scene/mesh.h"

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
    return needs_root && !octo_living_record(scene, options->root) ? OCTO_ERROR_DEAD_OBJECT : OCTO_OK;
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
    return options->root != OCTO_NONE && (options->root_only || options->at_rest ||
                                          octo_record_at(scene, octo_slot_of(options->root))->first_child == OCTO_TOP);
}

octo_status octo_scope_take_options(octo_scope *scope, const octo_pick_options *options)
{
    OCTO_TRY(octo_check_options(scope->scene, options));
    scope->options = options;
    scope->is_plain = is_plain(options);
    scope->is_listed = lists_root(scope->scene, options);
    return OCTO_OK;
}

octo_status octo_scope_set_list(octo_scope *scope, const octo_object *objects, size_t count)
{
    static const octo_object nothing = OCTO_NONE;
    if (!objects && count > 0) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    for (size_t i = 0; i < count; i++) {
        if (!octo_living_record(scope->scene, objects[i])) {
            return OCTO_ERROR_DEAD_OBJECT;
        }
    }
    scope->list = objects ? objects : &nothing;
    scope->list_length = count;
    scope->is_listed = true;
    return OCTO_OK;
}

void octo_add_work(octo_query_stats *total, const octo_query_stats *work)
{
    total->queries += work->queries;
    total->nodes_visited += work->nodes_visited;
    total->objects_tested += work->objects_tested;
    total->triangles_tested += work->triangles_tested;
}

/* Where an object would be if neither it nor an ancestor up to `root` had an effect scale. */
static octo_affine resting_world(const octo_scene *scene, const octo_record *record, octo_slot root)
{
    octo_affine resting = record->local;
    bool has_effect = record->has_effect;
    const octo_record *above = record;
    while (above != octo_record_at(scene, root)) {
        above = octo_record_at(scene, above->parent);
        resting = octo_affine_multiply(&above->local, &resting);
        has_effect |= above->has_effect;
    }
    return has_effect ? octo_affine_multiply(&octo_record_at(scene, above->parent)->world, &resting) : record->world;
}

void octo_scope_subject(const octo_scope *scope, octo_slot slot, octo_subject *subject)
{
    const octo_pick_options *options = scope->options;
    const octo_record *record = octo_record_at(scope->scene, slot);
    const octo_precision asked = options->precision != OCTO_PRECISION_BEST ? options->precision : record->precision;
    const bool is_cut = options->section_layers == 0 || (options->section_layers & record->layers) != 0;
    *subject = (octo_subject){
        .slot = slot,
        .record = record,
        .target = scope->scene->targets[slot],
        .world = record->world,
        .precision = asked,
        .faces = options->faces != OCTO_FACES_DEFAULT ? options->faces : record->faces,
        .section_plane_count = is_cut ? options->section_plane_count : 0,
    };
    if (asked == OCTO_PRECISION_BEST || asked == OCTO_PRECISION_TRIANGLES) {
        const bool can_be_tested = record->mesh->shape != OCTO_SHAPE_BOUNDS && !record->is_deformed;
        subject->precision = can_be_tested ? OCTO_PRECISION_TRIANGLES : OCTO_PRECISION_ORIENTED_BOX;
        subject->is_unavailable = !can_be_tested && options->precision == OCTO_PRECISION_TRIANGLES;
    }
    if (options->at_rest) {
        octo_box unused;
        subject->world = resting_world(scope->scene, record, octo_slot_of(options->root));
        octo_make_target(record, &subject->world, &subject->target, &unused);
    }
}

static bool is_in_reach(const octo_scene *scene, const octo_pick_options *options, octo_slot slot)
{
    const octo_slot root = octo_slot_of(options->root);
    if (root != OCTO_TOP && (options->root_only ? slot != root : !octo_is_within(scene, slot, root))) {
        return false;
    }
    return !octo_living_record(scene, options->exclude) || !octo_is_within(scene, slot, octo_slot_of(options->exclude));
}

bool octo_scope_admits(const octo_scope *scope, octo_slot slot, octo_subject *subject)
{
    const octo_pick_options *options = scope->options;
    const octo_record *record = octo_record_at(scope->scene, slot);
    if (!octo_record_is_findable(record) || (record->is_concealed && !options->include_hidden) ||
        (options->layers != 0 && (options->layers & record->layers) == 0) ||
        !is_in_reach(scope->scene, options, slot)) {
        return false;
    }
    octo_scope_subject(scope, slot, subject);
    return subject->target.mesh &&
           (!options->object_filter ||
            options->object_filter(octo_make_handle(slot, record->generation), options->filter_user));
}

bool octo_scope_next_listed(const octo_scope *scope, size_t *cursor, octo_slot *slot)
{
    if (scope->list) {
        *slot = *cursor < scope->list_length ? octo_slot_of(scope->list[(*cursor)++]) : OCTO_TOP;
        return *slot != OCTO_TOP;
    }
    const octo_slot root = octo_slot_of(scope->options->root);
    if (*cursor == 0) {
        *slot = root;
    } else {
        *slot = scope->options->root_only ? OCTO_TOP : octo_next_within(scope->scene, root, (octo_slot)*cursor);
    }
    *cursor = *slot;
    return *slot != OCTO_TOP;
}

void octo_clip_by_sections(const octo_scope *scope, const octo_subject *subject, octo_vector from, octo_vector step,
                           octo_interval *span)
{
    for (size_t i = 0; i < subject->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_behind(&scope->options->section_planes[i]);
        octo_half_space_clip(&kept, from, step, span);
    }
}

void octo_cut_by_sections(const octo_scope *scope, const octo_subject *subject, octo_polygon *polygon)
{
    for (size_t i = 0; i < subject->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_behind(&scope->options->section_planes[i]);
        (void)octo_polygon_clip(polygon, &kept);
    }
}

octo_box octo_subject_box(const octo_subject *subject, octo_affine *transform)
{
    const octo_box *bounds = &subject->target.mesh->bounds;
    const bool is_aligned = subject->precision == OCTO_PRECISION_WORLD_BOX;
    *transform = is_aligned ? octo_affine_identity() : subject->world;
    return is_aligned ? octo_affine_box(&subject->world, bounds) : *bounds;
}
