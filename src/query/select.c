/* An object touches a region if some part of it is inside, and is enclosed if, besides, no part is outside. */
#include "narrowphase/solid_box.h"
#include "query/object_iterator.h"
#include "query/region_volume.h"
#include "query/results.h"

/* A search of one object for a part that is inside the volume, or for one that is outside it. */
typedef struct part_search {
    octo_query_context *context;
    const octo_candidate *candidate;
    const octo_region_volume *volume;
    octo_box box;
    octo_affine box_to_world;
    octo_region_volume local_volume;
    bool seeks_inside;
    bool is_found;
} part_search;

static bool has_sought_part(const part_search *search, octo_overlap overlap)
{
    return overlap != (search->seeks_inside ? OCTO_OUTSIDE : OCTO_INSIDE);
}

static bool polygon_has_part(const part_search *search, octo_polygon *polygon)
{
    octo_cut_by_sections(search->candidate, polygon);
    return polygon->count > 0 && has_sought_part(search, octo_volume_polygon_overlap(search->volume, polygon));
}

/* Boxes that are sure to hold such a part come first. */
static float score_mesh_box(const octo_box *box, const void *user)
{
    const part_search *search = user;
    for (size_t i = 0; i < search->candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&search->candidate->section_planes[i]);
        const octo_half_space local = octo_half_space_to_local(&kept, &search->candidate->world);
        if (octo_half_space_range(&local, box).high < 0) {
            return INFINITY;
        }
    }
    const octo_overlap overlap = octo_volume_box_overlap(&search->local_volume, box);
    if (!has_sought_part(search, overlap)) {
        return INFINITY;
    }
    return overlap == OCTO_INTERSECTING ? 1 : 0;
}

static float test_primitive(const octo_shape_primitive *primitive, void *user)
{
    part_search *search = user;
    octo_polygon polygon;
    polygon.count = primitive->corner_count;
    octo_corners_in_world(search->candidate, primitive, polygon.corners);
    search->is_found = polygon_has_part(search, &polygon);
    return search->is_found ? -1 : 1;
}

/* The volume may pass through what the section planes leave of a box without meeting any of its faces. */
static bool ray_passes_through_box(const part_search *search)
{
    const octo_dray *ray = &search->volume->some_ray;
    octo_interval kept = ray->span;
    octo_clip_by_sections(search->candidate, ray->origin, ray->direction, &kept);
    octo_inverse inverse;
    octo_box_hit hit;
    return octo_affine_invert(&search->box_to_world, &inverse) &&
           octo_intersect_box(octo_inverse_point(&inverse, &search->box_to_world, ray->origin),
                              octo_inverse_direction(&inverse, ray->direction), &search->box, &hit) &&
           octo_max(kept.low, hit.entry) <= octo_min(kept.high, hit.exit);
}

static bool box_has_part(const part_search *search)
{
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon polygon;
        octo_box_face(&search->box, &search->box_to_world, face, &polygon);
        if (polygon_has_part(search, &polygon)) {
            return true;
        }
    }
    return search->seeks_inside && ray_passes_through_box(search);
}

static bool has_part(part_search *search, bool inside)
{
    search->seeks_inside = inside;
    search->is_found = false;
    if (search->candidate->precision != OCTO_PRECISION_TRIANGLES) {
        return box_has_part(search);
    }
    octo_visit_primitives(search->context, search->candidate,
                          &(octo_primitive_visitor){score_mesh_box, test_primitive, search, 1});
    return search->is_found;
}

static bool is_selected(octo_query_context *context, const octo_candidate *candidate, const octo_region_volume *volume,
                        octo_region_mode mode)
{
    part_search search = {.context = context, .candidate = candidate, .volume = volume};
    search.box = octo_candidate_box(candidate, &search.box_to_world);
    search.local_volume = octo_volume_to_local(volume, &search.box_to_world);
    const octo_overlap overlap = octo_volume_box_overlap(&search.local_volume, &search.box);
    if (overlap == OCTO_OUTSIDE || (overlap == OCTO_INSIDE && candidate->section_plane_count == 0)) {
        return overlap == OCTO_INSIDE;
    }
    return has_part(&search, true) && (mode == OCTO_REGION_TOUCHING || !has_part(&search, false));
}

static float score_object_box(const octo_box *box, const void *volume)
{
    return octo_volume_box_overlap(volume, box) == OCTO_OUTSIDE ? INFINITY : 0;
}

static octo_status open_region(const octo_region *region, octo_scene *scene, octo_query_context *context,
                               octo_region_volume *volume, octo_outline *lasso)
{
    if (!region) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)region->mode > OCTO_REGION_ENCLOSED) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_volume_from_region(volume, region, lasso));
    OCTO_TRY(octo_context_open(context, scene, region->options));
    return region->objects || region->object_count > 0
               ? octo_context_set_list(context, region->objects, region->object_count)
               : OCTO_OK;
}

octo_status octo_select(octo_scene *scene, const octo_region *region, octo_object *objects, size_t capacity,
                        size_t *count)
{
    octo_query_context context;
    octo_region_volume volume;
    octo_outline lasso;
    OCTO_TRY(octo_start_results(objects, capacity, count));
    OCTO_TRY(open_region(region, scene, &context, &volume, &lasso));
    octo_object_list found = {objects, capacity, 0};
    octo_object_iterator iterator;
    octo_object_iterator_begin(&iterator, &context, false, score_object_box, &volume);
    for (octo_candidate candidate; !volume.is_empty && octo_next_candidate(&iterator, 0, 0, &candidate);) {
        if (is_selected(&context, &candidate, &volume, region->mode)) {
            octo_list_object(&found, octo_candidate_handle(&candidate));
        }
    }
    *count = found.count;
    context.search.stats.queries++;
    octo_context_close(&context);
    return OCTO_OK;
}
