/* An object touches a region if some part of it is inside, and is enclosed if, besides, no part is outside. */
#include "narrowphase/solid_box.h"
#include "query/object_iterator.h"
#include "query/region_volume.h"
#include "query/results.h"
#include "query/section_cap.h"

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
    bool has_inside, has_outside; /* as far as one primitive shows */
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

static octo_overlap section_overlap(const part_search *search, const octo_box *box)
{
    const octo_candidate *candidate = search->candidate;
    return octo_section_overlap(candidate->section_planes, candidate->section_plane_count, &search->box_to_world, box);
}

/* Boxes that are sure to hold such a part come first. */
static float score_mesh_box(const octo_box *box, const void *user)
{
    const part_search *search = user;
    if (section_overlap(search, box) == OCTO_OUTSIDE) {
        return INFINITY;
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

static bool is_on_cap(const part_search *search, const octo_plane *plane, octo_dvec3 point)
{
    const octo_dray ray = {.origin = point, .direction = search->volume->some_ray.direction};
    octo_surface_point unused;
    return octo_find_cap(&search->context->search, search->candidate, &ray, &(octo_section_crossing){0, plane},
                         &unused);
}

static bool is_sought_on_cap(const part_search *search, const octo_plane *plane, octo_dvec3 point)
{
    octo_polygon alone = {.corners = {point}, .count = 1};
    return has_sought_part(search, octo_volume_polygon_overlap(search->volume, &alone)) &&
           is_on_cap(search, plane, point);
}

/*
 * Takes a piece of the cut through a shape's box. The shape's surface has no sought part, so each connected part of the
 * piece that is sought lies wholly in the shape or wholly out of it, and one point of it tells which.
 */
static bool shape_fills_part(const part_search *search, const octo_plane *plane, octo_polygon *piece)
{
    for (size_t i = 0; i < piece->count; i++) {
        if (is_sought_on_cap(search, plane, piece->corners[i])) {
            return true;
        }
    }
    for (size_t i = 0; i < OCTO_FRUSTUM_PLANES; i++) {
        (void)octo_polygon_clip(piece, &search->volume->planes[i]);
    }
    octo_dvec3 middle = {0};
    for (size_t i = 0; i < piece->count; i++) {
        middle = octo_add_scaled(middle, piece->corners[i], 1 / (double)piece->count);
    }
    return piece->count > 0 && is_sought_on_cap(search, plane, middle);
}

/* The middle of a lasso's bounds need not be in the lasso, but this ray is. */
static bool ray_meets_cap(const part_search *search)
{
    const octo_dray *ray = &search->volume->some_ray;
    octo_section_crossing crossings[2];
    octo_find_section_crossings(search->candidate, ray, crossings);
    for (int side = 0; side < 2; side++) {
        const octo_section_crossing *crossing = &crossings[side];
        if (crossing->plane && crossing->t >= ray->span.low && crossing->t <= ray->span.high &&
            is_on_cap(search, crossing->plane, octo_dray_at(ray, crossing->t))) {
            return true;
        }
    }
    return false;
}

/* A box's cap is a fan of triangles, one for each face that its plane crosses. */
static bool cap_has_part(const part_search *search, size_t plane)
{
    const octo_candidate *candidate = search->candidate;
    const octo_half_space cut = octo_half_space_from_section(&candidate->section_planes[plane]);
    octo_dvec3 hub = {0};
    bool has_hub = false;
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_polygon fan = {.count = 0};
        octo_box_face(&search->box, &search->box_to_world, face, &outline);
        for (size_t i = 0; i < outline.count; i++) {
            const octo_dvec3 ends[2] = {outline.corners[i], outline.corners[(i + 1) % outline.count]};
            const double heights[2] = {octo_half_space_at(&cut, ends[0]), octo_half_space_at(&cut, ends[1])};
            if ((heights[0] < 0) != (heights[1] < 0)) {
                fan.corners[fan.count++] = octo_lerp(ends[0], ends[1], heights[0] / (heights[0] - heights[1]));
            }
        }
        if (fan.count != 2) {
            continue;
        }
        hub = has_hub ? hub : fan.corners[0];
        has_hub = true;
        fan.corners[fan.count++] = hub;
        /* Its own plane is left out, since rounding would decide what that keeps. */
        for (size_t other = 0; other < candidate->section_plane_count; other++) {
            const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[other]);
            if (other != plane) {
                (void)octo_polygon_clip(&fan, &kept);
            }
        }
        if (octo_has_visitable_shape(candidate)
                ? shape_fills_part(search, &candidate->section_planes[plane], &fan)
                : fan.count > 0 && has_sought_part(search, octo_volume_polygon_overlap(search->volume, &fan))) {
            return true;
        }
    }
    return false;
}

static bool caps_have_part(const part_search *search)
{
    for (size_t plane = 0; plane < search->candidate->section_plane_count; plane++) {
        if (cap_has_part(search, plane)) {
            return true;
        }
    }
    return false;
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
    return caps_have_part(search) || (search->seeks_inside && ray_passes_through_box(search));
}

static bool has_part(part_search *search, bool inside)
{
    search->seeks_inside = inside;
    search->is_found = false;
    if (!octo_has_visitable_shape(search->candidate)) {
        return box_has_part(search);
    }
    const double tolerance = octo_subpixel_length(&search->local_volume.projection, &search->box);
    octo_visit_primitives(search->context, search->candidate,
                          &(octo_primitive_visitor){score_mesh_box, test_primitive, search, 1, tolerance});
    const bool has_caps =
        search->context->options->section_caps && search->candidate->proxy.mesh->ops->method == OCTO_PICK_SURFACE;
    return search->is_found || (has_caps && ((inside && ray_meets_cap(search)) || caps_have_part(search)));
}

static float score_any_box(const octo_box *box, const void *user)
{
    (void)box;
    (void)user;
    return OCTO_SCORE_WHOLE;
}

static float sample_primitive(const octo_shape_primitive *primitive, void *user)
{
    part_search *search = user;
    octo_polygon polygon;
    polygon.count = primitive->corner_count;
    octo_corners_in_world(search->candidate, primitive, polygon.corners);
    octo_cut_by_sections(search->candidate, &polygon);
    if (polygon.count > 0) {
        const octo_overlap overlap = octo_volume_polygon_overlap(search->volume, &polygon);
        search->has_inside = overlap != OCTO_OUTSIDE;
        search->has_outside = overlap != OCTO_INSIDE;
    }
    return -1;
}

static bool is_selected(octo_query_context *context, const octo_candidate *candidate, const octo_region_volume *volume,
                        octo_region_mode mode)
{
    part_search search = {.context = context, .candidate = candidate, .volume = volume};
    search.box = octo_candidate_box(candidate, &search.box_to_world);
    search.local_volume = octo_volume_to_local(volume, &search.box_to_world);
    const octo_overlap kept = section_overlap(&search, &search.box);
    const octo_overlap overlap =
        kept == OCTO_OUTSIDE ? kept : octo_volume_box_overlap(&search.local_volume, &search.box);
    if (overlap == OCTO_OUTSIDE || (overlap == OCTO_INSIDE && kept == OCTO_INSIDE)) {
        return overlap == OCTO_INSIDE;
    }
    /* Any one primitive answers one of the two questions, or both, so it often saves a search. */
    if (candidate->precision == OCTO_PRECISION_TRIANGLES) {
        octo_visit_primitives(context, candidate,
                              &(octo_primitive_visitor){score_any_box, sample_primitive, &search, 0, 0});
    }
    if (mode == OCTO_REGION_ENCLOSED && (search.has_outside || has_part(&search, false))) {
        return false;
    }
    return search.has_inside || has_part(&search, true);
}

typedef struct region_search {
    octo_query_context context;
    octo_region_volume volume;
    octo_outline lasso;
    octo_object_iterator objects;
} region_search;

static float score_object_box(const octo_box *box, const void *user)
{
    const region_search *search = user;
    const octo_pick_options *options = search->context.options;
    const octo_overlap kept = octo_section_overlap(options->section_planes, options->section_plane_count, NULL, box);
    if (kept == OCTO_OUTSIDE && octo_sections_in_box(&search->objects) > 0) {
        return INFINITY;
    }
    const octo_overlap overlap = octo_volume_box_overlap(&search->volume, box);
    if (overlap == OCTO_OUTSIDE) {
        return INFINITY;
    }
    return overlap == OCTO_INSIDE && kept == OCTO_INSIDE ? OCTO_SCORE_WHOLE : 0;
}

static octo_status open_region(region_search *search, const octo_region *region, octo_scene *scene)
{
    if (!region) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if ((unsigned)region->mode > OCTO_REGION_ENCLOSED) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    OCTO_TRY(octo_volume_from_region(&search->volume, region, &search->lasso));
    OCTO_TRY(octo_context_open(&search->context, scene, region->options));
    octo_context_set_camera(&search->context, region->camera);
    return region->objects || region->object_count > 0
               ? octo_context_set_list(&search->context, region->objects, region->object_count)
               : OCTO_OK;
}

octo_status octo_select(octo_scene *scene, const octo_region *region, octo_object *objects, size_t capacity,
                        size_t *count)
{
    region_search search;
    OCTO_TRY(octo_start_results(objects, capacity, count));
    OCTO_TRY(open_region(&search, region, scene));
    octo_object_list found = {objects, capacity, 0};
    octo_object_iterator_begin(&search.objects, &search.context, OCTO_ALL_OBJECTS, score_object_box, &search);
    for (octo_candidate candidate; !search.volume.is_empty && octo_next_candidate(&search.objects, 0, 0, &candidate);) {
        if (search.objects.is_whole || is_selected(&search.context, &candidate, &search.volume, region->mode)) {
            octo_list_object(&found, octo_candidate_handle(&candidate));
        }
    }
    *count = found.count;
    search.context.search.stats.queries++;
    octo_context_close(&search.context);
    return OCTO_OK;
}
