#include "query/region/region_object.h"

#include "narrowphase/solid_box.h"
#include "query/common/object_iterator.h"
#include "query/region/region_cap.h"

void octo_region_object_init(octo_region_object *object, octo_query_context *context, const octo_candidate *candidate,
                             const octo_region_volume *volume)
{
    object->context = context;
    object->candidate = candidate;
    object->volume = volume;
    object->box = octo_candidate_box(candidate, &object->box_to_world);
    octo_volume_to_local(volume, &object->box_to_world, &object->local_volume);
}

static octo_overlap box_section_overlap(const octo_region_object *object, const octo_box *box)
{
    const octo_candidate *candidate = object->candidate;
    return octo_section_overlap(candidate->section_planes, candidate->section_plane_count, &object->box_to_world, box);
}

octo_overlap octo_kept_box_overlap(const octo_region_object *object, const octo_box *box)
{
    const octo_overlap kept = box_section_overlap(object, box);
    const octo_overlap overlap = kept == OCTO_OUTSIDE ? kept : octo_volume_box_overlap(&object->local_volume, box);
    return overlap == OCTO_INSIDE ? kept : overlap;
}

/* It overwrites the polygon. */
static octo_region_sides kept_polygon_sides(const octo_region_object *object, octo_polygon *polygon)
{
    octo_cut_by_sections(object->candidate, polygon);
    return polygon->count > 0 ? octo_sides_of(octo_volume_polygon_overlap(object->volume, polygon)) : 0;
}

octo_region_sides octo_point_sides(const octo_region_object *object, const float point[3])
{
    const octo_candidate *candidate = object->candidate;
    if (candidate->section_plane_count > 0 &&
        !octo_is_point_kept(candidate, octo_affine_point(&candidate->world, octo_to_double(point)))) {
        return 0;
    }
    return octo_sides_of(octo_volume_point_overlap(&object->local_volume, octo_to_double(point)));
}

octo_region_sides octo_primitive_sides(const octo_region_object *object, const octo_shape_primitive *primitive)
{
    if (primitive->corner_count == 1) {
        return octo_point_sides(object, primitive->corners.at[0]);
    }
    octo_polygon polygon;
    polygon.count = primitive->corner_count;
    octo_corners_in_world(object->candidate, primitive, polygon.corners);
    return kept_polygon_sides(object, &polygon);
}

octo_region_sides octo_numbered_primitive_sides(const octo_region_object *object, uint32_t number)
{
    const octo_shape_primitive primitive = octo_primitive_at(object->candidate->proxy.mesh, number);
    object->context->search.stats.triangles_tested++;
    return octo_primitive_sides(object, &primitive);
}

/* A search of one object for something on one side of the volume's boundary. */
typedef struct side_search {
    const octo_region_object *object;
    octo_region_sides sought;
    octo_region_sides found; /* every side that has been seen */
} side_search;

/* Boxes that are sure to lie on the sought side come first. */
static float score_box_for_side(const octo_box *box, const void *user)
{
    const side_search *search = user;
    if (box_section_overlap(search->object, box) == OCTO_OUTSIDE) {
        return INFINITY;
    }
    const octo_region_sides sides = octo_sides_of(octo_volume_box_overlap(&search->object->local_volume, box));
    if ((sides & search->sought) == 0) {
        return INFINITY;
    }
    return sides == search->sought ? 0 : 1;
}

static float note_primitive_sides(const octo_shape_primitive *primitive, void *user)
{
    side_search *search = user;
    search->found |= octo_primitive_sides(search->object, primitive);
    return (search->found & search->sought) != 0 ? -1 : 1;
}

/* The volume may pass through what the section planes leave of a box without meeting any of its faces. */
static bool ray_passes_through_box(const octo_region_object *object)
{
    const octo_dray *ray = &object->volume->some_ray;
    octo_interval kept = ray->span;
    octo_clip_by_sections(object->candidate, ray->origin, ray->direction, &kept);
    octo_inverse inverse;
    octo_box_hit hit;
    return octo_affine_invert(&object->box_to_world, &inverse) &&
           octo_intersect_box(octo_inverse_point(&inverse, &object->box_to_world, ray->origin),
                              octo_inverse_direction(&inverse, ray->direction), &object->box, &hit) &&
           octo_max(kept.low, hit.entry) <= octo_min(kept.high, hit.exit);
}

static bool box_has_side(const octo_region_object *object, octo_region_sides side)
{
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon polygon;
        octo_box_face(&object->box, &object->box_to_world, face, &polygon);
        if ((kept_polygon_sides(object, &polygon) & side) != 0) {
            return true;
        }
    }
    return octo_caps_have_side(object, side) || (side == OCTO_HAS_INSIDE && ray_passes_through_box(object));
}

static bool object_has_side(side_search *search, octo_region_sides side)
{
    const octo_region_object *object = search->object;
    if ((search->found & side) != 0) {
        return true;
    }
    if (!octo_has_visitable_shape(object->candidate)) {
        return box_has_side(object, side);
    }
    search->sought = side;
    const double tolerance = octo_subpixel_length(&object->local_volume.projection, &object->box);
    octo_visit_primitives(object->context, object->candidate,
                          &(octo_primitive_visitor){score_box_for_side, note_primitive_sides, search, 1, tolerance});
    const bool has_caps =
        object->context->options->section_caps && object->candidate->proxy.mesh->ops->method == OCTO_PICK_SURFACE;
    return (search->found & side) != 0 || (has_caps && octo_caps_have_side(object, side));
}

/* A few primitives from all over the mesh often lie on the sought side, which saves a search. */
static octo_region_sides sample_sides(const octo_region_object *object, octo_region_sides sought)
{
    enum { SAMPLES = 4 };
    const octo_candidate *candidate = object->candidate;
    const size_t count = octo_has_visitable_shape(candidate) ? candidate->proxy.mesh->primitive_count : 0;
    octo_region_sides found = 0;
    /* Golden-ratio steps do not line up with the rows of a regular mesh. */
    for (uint64_t i = 0; i < SAMPLES && i < count && (found & sought) == 0; i++) {
        const uint32_t number = (uint32_t)((i * 2654435769u % (1ull << 32)) * count >> 32);
        found |= octo_candidate_hides(candidate, number) ? 0 : octo_numbered_primitive_sides(object, number);
    }
    return found;
}

bool octo_is_object_selected(const octo_region_object *object, octo_region_mode mode)
{
    const octo_overlap overlap = octo_kept_box_overlap(object, &object->box);
    if (overlap != OCTO_INTERSECTING) {
        return overlap == OCTO_INSIDE;
    }
    side_search search = {.object = object};
    search.found = sample_sides(object, mode == OCTO_REGION_ENCLOSED ? OCTO_HAS_OUTSIDE : OCTO_HAS_INSIDE);
    return !(mode == OCTO_REGION_ENCLOSED && object_has_side(&search, OCTO_HAS_OUTSIDE)) &&
           object_has_side(&search, OCTO_HAS_INSIDE);
}
