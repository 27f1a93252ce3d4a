/* An object touches a region if some piece of it does, and is enclosed if, besides, no piece strays outside. */
#include "narrowphase/solid_box.h"
#include "query/iterators.h"
#include "query/region_volume.h"
#include "query/results.h"

#include <string.h>

typedef enum evidence { EVIDENCE_TOUCHES, EVIDENCE_STRAYS } evidence;

/* A search of one object for one kind of evidence. */
typedef struct inquiry {
    octo_query_context *context;
    const octo_candidate *candidate;
    const octo_region_volume *volume;
    octo_region_volume local_volume;
    evidence sought;
} inquiry;

static bool is_evidence(const inquiry *search, octo_overlap overlap)
{
    return overlap != (search->sought == EVIDENCE_TOUCHES ? OCTO_OUTSIDE : OCTO_INSIDE);
}

static bool polygon_is_evidence(const inquiry *search, octo_polygon *polygon)
{
    octo_cut_by_sections(search->context, search->candidate, polygon);
    return polygon->count > 0 && is_evidence(search, octo_volume_polygon_overlap(search->volume, polygon));
}

/* Boxes that are sure to hold evidence come first. */
static float rate_mesh_box(const octo_box *box, const void *context)
{
    const inquiry *search = context;
    for (size_t i = 0; i < search->candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&search->context->options->section_planes[i]);
        const octo_half_space local = octo_half_space_to_local(&kept, &search->candidate->world);
        if (octo_half_space_range(&local, box).high < 0) {
            return INFINITY;
        }
    }
    const octo_overlap overlap = octo_volume_box_overlap(&search->local_volume, box);
    if (!is_evidence(search, overlap)) {
        return INFINITY;
    }
    return overlap == OCTO_INTERSECTING ? 1 : 0;
}

static bool mesh_has_evidence(const inquiry *search)
{
    octo_piece_survey survey;
    octo_survey_pieces(&survey, search->context, search->candidate, rate_mesh_box, search);
    for (octo_piece piece; octo_next_piece(&survey, 1, &piece);) {
        octo_polygon polygon;
        polygon.count = octo_shape_corner_count(search->candidate->proxy.mesh->shape);
        memcpy(polygon.corners, piece.world, sizeof piece.world);
        if (polygon_is_evidence(search, &polygon)) {
            return true;
        }
    }
    return false;
}

/* The volume may pass through what the planes leave of a box without meeting any of its faces. */
static bool ray_passes_through_box(const inquiry *search, const octo_box *box, const octo_affine *transform)
{
    const octo_ray *ray = &search->volume->some_ray;
    const octo_dvec3 origin = octo_to_double(ray->origin);
    const octo_dvec3 direction = octo_to_double(ray->direction);
    octo_interval kept = {ray->min_distance, ray->max_distance};
    octo_clip_by_sections(search->context, search->candidate, origin, direction, &kept);
    octo_inverse inverse;
    if (!octo_affine_invert(transform, &inverse)) {
        return false;
    }
    octo_ray local;
    octo_to_float(octo_inverse_point(&inverse, transform, origin), local.origin);
    octo_to_float(octo_inverse_direction(&inverse, direction), local.direction);
    octo_box_hit intersection;
    return octo_intersect_box(local.origin, local.direction, box, &intersection) &&
           octo_max(kept.low, intersection.entry) <= octo_min(kept.high, intersection.exit);
}

static bool box_has_evidence(const inquiry *search, const octo_box *box, const octo_affine *transform)
{
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon polygon;
        octo_box_face(box, transform, face, &polygon);
        if (polygon_is_evidence(search, &polygon)) {
            return true;
        }
    }
    return search->sought == EVIDENCE_TOUCHES && ray_passes_through_box(search, box, transform);
}

static bool has_evidence(inquiry *search, evidence sought, const octo_box *box, const octo_affine *transform)
{
    search->sought = sought;
    return search->candidate->precision == OCTO_PRECISION_TRIANGLES ? mesh_has_evidence(search)
                                                                    : box_has_evidence(search, box, transform);
}

static bool is_selected(octo_query_context *context, const octo_candidate *candidate, const octo_region_volume *volume,
                        octo_region_mode mode)
{
    octo_affine transform;
    const octo_box box = octo_candidate_box(candidate, &transform);
    inquiry search = {context, candidate, volume, octo_volume_to_local(volume, &transform), EVIDENCE_TOUCHES};
    const octo_overlap overlap = octo_volume_box_overlap(&search.local_volume, &box);
    if (overlap == OCTO_OUTSIDE || (overlap == OCTO_INSIDE && candidate->section_plane_count == 0)) {
        return overlap == OCTO_INSIDE;
    }
    return has_evidence(&search, EVIDENCE_TOUCHES, &box, &transform) &&
           (mode == OCTO_REGION_TOUCHING || !has_evidence(&search, EVIDENCE_STRAYS, &box, &transform));
}

static float rate_object_box(const octo_box *box, const void *volume)
{
    return octo_volume_box_overlap(volume, box) == OCTO_OUTSIDE ? INFINITY : 0;
}

static octo_status open_region(const octo_region *region, octo_scene *scene, octo_query_context *context,
                               octo_region_volume *volume)
{
    if (!region) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)region->mode > OCTO_REGION_ENCLOSED) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_volume_from_region(volume, region));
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
    OCTO_TRY(octo_start_results(objects, capacity, count));
    OCTO_TRY(open_region(region, scene, &context, &volume));
    octo_object_list found = {objects, capacity, 0};
    octo_object_survey survey;
    octo_survey_objects(&survey, &context, false, rate_object_box, &volume);
    for (octo_candidate candidate; !volume.is_empty && octo_next_subject(&survey, 0, 0, &candidate);) {
        if (is_selected(&context, &candidate, &volume, region->mode)) {
            octo_list_object(&found, octo_make_handle(candidate.slot, candidate.proxy.generation));
        }
    }
    *count = found.count;
    context.work.queries++;
    octo_context_close(&context);
    return OCTO_OK;
}
