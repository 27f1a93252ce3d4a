#include "query/common/candidate.h"

#include "scene/hierarchy.h"

void octo_current_proxy(const octo_scene *scene, octo_slot slot, octo_affine *world, octo_pick_proxy *proxy)
{
    const octo_object_data *data = octo_data_at(scene, slot);
    if (octo_const_space_at(&scene->spaces, data->space)->has_moved) {
        octo_box unused;
        *world = octo_world_of(scene, slot);
        octo_make_pick_proxy(data, world, proxy, &unused);
    } else {
        *world = *octo_stored_world(data);
        *proxy = scene->proxies[slot];
    }
}

void octo_make_candidate(const octo_query_context *context, octo_slot slot, octo_candidate *candidate)
{
    const octo_pick_options *options = context->options;
    const octo_object_data *data = octo_data_at(context->scene, slot);
    const octo_pick_settings *own = &data->settings;
    const octo_precision asked = options->precision != OCTO_PRECISION_BEST ? options->precision : own->precision;
    const octo_faces faces = options->faces != OCTO_FACES_DEFAULT ? options->faces : own->faces;
    const bool is_cut = options->section_layers == 0 || (options->section_layers & data->layers) != 0;
    *candidate = (octo_candidate){
        .slot = slot,
        .data = data,
        .precision = asked,
        .faces = faces != OCTO_FACES_DEFAULT ? faces : OCTO_FACES_BOTH,
        .section_planes = options->section_planes,
        .section_plane_count = is_cut ? options->section_plane_count : 0,
    };
    if (asked == OCTO_PRECISION_BEST || asked == OCTO_PRECISION_TRIANGLES) {
        const bool can_be_tested = octo_can_be_tested(data);
        candidate->precision = can_be_tested ? OCTO_PRECISION_TRIANGLES : OCTO_PRECISION_ORIENTED_BOX;
        candidate->is_unavailable = !can_be_tested && options->precision == OCTO_PRECISION_TRIANGLES;
    }
    if (options->at_rest) {
        octo_box unused;
        candidate->world = octo_world_at_rest(context->scene, slot, octo_slot_of(options->root));
        octo_make_pick_proxy(data, &candidate->world, &candidate->proxy, &unused);
    } else {
        octo_current_proxy(context->scene, slot, &candidate->world, &candidate->proxy);
    }
    octo_viewpoint viewpoint;
    if (octo_is_billboard(data) && candidate->proxy.mesh && octo_context_viewpoint(context, &viewpoint)) {
        octo_box unused;
        candidate->world = octo_billboard_matrix(own->extras, &candidate->world, &viewpoint);
        octo_make_pick_proxy(data, &candidate->world, &candidate->proxy, &unused);
    }
}

static bool hierarchy_admits(const octo_scene *scene, const octo_pick_options *options, octo_slot slot)
{
    const octo_slot root = octo_slot_of(options->root);
    if (root != OCTO_ROOT_SLOT && (options->root_only ? slot != root : !octo_is_within(scene, slot, root))) {
        return false;
    }
    return !octo_living_data(scene, options->exclude) || !octo_is_within(scene, slot, octo_slot_of(options->exclude));
}

bool octo_options_admit(const octo_query_context *context, octo_slot slot)
{
    const octo_pick_options *options = context->options;
    const octo_object_data *data = octo_data_at(context->scene, slot);
    return (data->is_pickable || data->is_held) && (!data->is_hidden_in_hierarchy || options->include_hidden) &&
           (data->layers & octo_wanted_layers(options)) != 0 && hierarchy_admits(context->scene, options, slot);
}

bool octo_options_admit_space(const octo_query_context *context, const octo_space *space)
{
    const octo_scene *scene = context->scene;
    const octo_pick_options *options = context->options;
    const octo_slot root = octo_slot_of(options->root);
    const bool is_excluded = octo_living_data(scene, options->exclude) &&
                             octo_is_within(scene, space->group, octo_slot_of(options->exclude));
    const bool is_hidden = octo_data_at(scene, space->group)->is_hidden_in_hierarchy && !options->include_hidden;
    return !is_excluded && !is_hidden &&
           (octo_is_within(scene, space->group, root) || octo_data_at(scene, root)->space == space->number);
}

bool octo_filter_admits(const octo_query_context *context, octo_slot slot)
{
    const octo_pick_options *options = context->options;
    return !options->object_filter ||
           options->object_filter(octo_handle_at(context->scene, slot), options->filter_user);
}

bool octo_context_admits(const octo_query_context *context, octo_slot slot, octo_candidate *candidate)
{
    if (!octo_options_admit(context, slot)) {
        return false;
    }
    octo_make_candidate(context, slot, candidate);
    return candidate->proxy.mesh && octo_filter_admits(context, slot);
}

octo_box octo_candidate_box(const octo_candidate *candidate, octo_affine *transform)
{
    const octo_box *bounds = &candidate->proxy.mesh->bounds;
    const bool is_aligned = candidate->precision == OCTO_PRECISION_WORLD_BOX;
    *transform = is_aligned ? octo_affine_identity() : candidate->world;
    return is_aligned ? octo_affine_box(&candidate->world, bounds) : *bounds;
}

void octo_corners_in_world(const octo_candidate *candidate, const octo_shape_primitive *primitive,
                           octo_dvec3 corners[3])
{
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = octo_affine_point(&candidate->world, octo_to_double(primitive->corners.at[corner]));
    }
}

bool octo_is_back_face(const octo_candidate *candidate, octo_dvec3 local_normal, octo_dvec3 view)
{
    octo_inverse inverse;
    return octo_affine_invert_flat(&candidate->world, &candidate->proxy.mesh->bounds, &inverse) &&
           octo_dot(octo_inverse_normal(&inverse, local_normal), view) > 0;
}

void octo_clip_by_sections(const octo_candidate *candidate, octo_dvec3 from, octo_dvec3 step, octo_interval *span)
{
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        octo_half_space_clip(&kept, from, step, span);
    }
}

octo_overlap octo_section_overlap(const octo_plane *planes, size_t count, const octo_affine *space, const octo_box *box)
{
    bool is_cut = false;
    for (size_t i = 0; i < count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&planes[i]);
        const octo_interval heights = octo_half_space_range_in(&kept, space, box);
        if (heights.high < 0) {
            return OCTO_OUTSIDE;
        }
        is_cut |= heights.low < 0;
    }
    return is_cut ? OCTO_INTERSECTING : OCTO_INSIDE;
}

void octo_cut_by_sections(const octo_candidate *candidate, octo_polygon *polygon)
{
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        (void)octo_polygon_clip(polygon, &kept);
    }
}
