/*
 * A cap lies within the cut through its object's box. None of the shape's surface is on the sought side, so each
 * connected piece of that cut which is on that side lies wholly in the shape or wholly out of it, and one point tells.
 */
#include "query/region/region_cap.h"

#include "query/common/section_cap.h"

/* A convex piece of the cut that one plane makes. */
typedef struct cut_piece {
    const octo_region_object *object;
    const octo_plane *plane;
    octo_polygon polygon;
} cut_piece;

static bool is_point_on_cap(const octo_region_object *object, const octo_plane *plane, octo_dvec3 point)
{
    const octo_dray ray = {.origin = point, .direction = object->volume->some_ray.direction};
    octo_surface_point unused;
    return octo_find_cap(&object->context->search, object->candidate, &ray, &(octo_section_crossing){0, plane},
                         &unused);
}

static bool is_sought_on_cap(const cut_piece *piece, octo_region_sides side, octo_dvec3 point)
{
    return (octo_sides_of(octo_volume_point_overlap(piece->object->volume, point)) & side) != 0 &&
           is_point_on_cap(piece->object, piece->plane, point);
}

/* Gives the ends of the chord that a plane cuts from a convex polygon, or returns false if it misses. */
static bool find_chord(const octo_polygon *polygon, const octo_half_space *cut, octo_dvec3 chord[2])
{
    size_t count = 0;
    for (size_t i = 0; i < polygon->count && count < 2; i++) {
        const octo_dvec3 ends[2] = {polygon->corners[i], polygon->corners[(i + 1) % polygon->count]};
        const double heights[2] = {octo_half_space_at(cut, ends[0]), octo_half_space_at(cut, ends[1])};
        if ((heights[0] < 0) != (heights[1] < 0)) {
            chord[count++] = octo_lerp(ends[0], ends[1], heights[0] / (heights[0] - heights[1]));
        }
    }
    return count == 2;
}

/* What is drawn beyond a pixel, in a direction on screen. */
static octo_half_space beyond_pixel(const octo_projection *projection, octo_dvec3 pixel, octo_dvec3 direction)
{
    const octo_half_space along = octo_half_space_mix(&projection->x, direction.x, &projection->y, direction.y);
    return octo_half_space_mix(&along, 1, &projection->w, -octo_dot(pixel, direction));
}

/* An edge of the lasso that starts inside the piece is joined to one that enters it, so only those are tested. */
static bool edge_enters_cap(octo_dvec3 from, octo_dvec3 to, const void *user)
{
    const cut_piece *piece = user;
    const octo_projection *projection = &piece->object->volume->projection;
    const octo_dvec3 along = octo_sub(to, from);
    const octo_half_space beside = beyond_pixel(projection, from, (octo_dvec3){-along.y, along.x, 0});
    octo_dvec3 chord[2];
    if (!find_chord(&piece->polygon, &beside, chord)) {
        return false;
    }
    const octo_half_space after_start = beyond_pixel(projection, from, along);
    const octo_half_space before_end = beyond_pixel(projection, to, octo_scale(along, -1));
    octo_interval span = {0, 1};
    octo_half_space_clip(&after_start, chord[0], octo_sub(chord[1], chord[0]), &span);
    const bool enters = span.high - span.low > 1 - 0x1p-20;
    octo_half_space_clip(&before_end, chord[0], octo_sub(chord[1], chord[0]), &span);
    return enters && span.low <= span.high &&
           is_point_on_cap(piece->object, piece->plane, octo_lerp(chord[0], chord[1], (span.low + span.high) / 2));
}

/* The lasso's outline lies on both sides. */
static bool outline_enters_cap(const cut_piece *piece)
{
    const octo_region_volume *volume = piece->object->volume;
    octo_pixel_bounds image = octo_no_pixels();
    for (size_t i = 0; i < piece->polygon.count; i++) {
        double pixel[2];
        if (octo_project(&volume->projection, piece->polygon.corners[i], pixel)) {
            octo_add_pixel(&image, pixel[0], pixel[1]);
        }
    }
    return octo_clip_pixels(&image, &volume->extent) &&
           octo_outline_has_edge(volume->lasso, &image, edge_enters_cap, piece);
}

static bool shape_fills_side(cut_piece *piece, octo_region_sides side)
{
    octo_polygon *polygon = &piece->polygon;
    for (size_t i = 0; i < polygon->count; i++) {
        if (is_sought_on_cap(piece, side, polygon->corners[i])) {
            return true;
        }
    }
    const octo_region_volume *volume = piece->object->volume;
    for (size_t i = 0; i < OCTO_FRUSTUM_PLANES; i++) {
        (void)octo_polygon_clip(polygon, &volume->planes[i]);
    }
    octo_dvec3 middle = {0};
    for (size_t i = 0; i < polygon->count; i++) {
        middle = octo_add_scaled(middle, polygon->corners[i], 1 / (double)polygon->count);
    }
    return polygon->count > 0 &&
           (is_sought_on_cap(piece, side, middle) || (volume->lasso && outline_enters_cap(piece)));
}

/* This finds a region that has no area, or that lies wholly within a piece. */
static bool ray_meets_cap(const octo_region_object *object)
{
    const octo_dray *ray = &object->volume->some_ray;
    octo_section_crossing crossings[2];
    octo_find_section_crossings(object->candidate, ray, crossings);
    for (int end = 0; end < 2; end++) {
        const octo_section_crossing *crossing = &crossings[end];
        if (crossing->plane && crossing->t >= ray->span.low && crossing->t <= ray->span.high &&
            is_point_on_cap(object, crossing->plane, octo_dray_at(ray, crossing->t))) {
            return true;
        }
    }
    return false;
}

static bool piece_has_side(cut_piece *piece, octo_region_sides side)
{
    const octo_candidate *candidate = piece->object->candidate;
    /* Its own plane is left out, since rounding would decide what that keeps. */
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&candidate->section_planes[i]);
        if (&candidate->section_planes[i] != piece->plane) {
            (void)octo_polygon_clip(&piece->polygon, &kept);
        }
    }
    return octo_has_visitable_shape(candidate)
               ? shape_fills_side(piece, side)
               : piece->polygon.count > 0 &&
                     (octo_sides_of(octo_volume_polygon_overlap(piece->object->volume, &piece->polygon)) & side) != 0;
}

/* The cut through a box is a fan of triangles, one for each face that the plane crosses. */
static bool cap_has_side(const octo_region_object *object, const octo_plane *plane, octo_region_sides side)
{
    const octo_half_space cut = octo_half_space_from_section(plane);
    octo_dvec3 hub = {0};
    bool has_hub = false;
    cut_piece piece;
    piece.object = object;
    piece.plane = plane;
    for (size_t face = 0; face < OCTO_BOX_FACES; face++) {
        octo_polygon outline;
        octo_box_face(&object->box, &object->box_to_world, face, &outline);
        if (find_chord(&outline, &cut, piece.polygon.corners)) {
            piece.polygon.corners[2] = hub = has_hub ? hub : piece.polygon.corners[0];
            piece.polygon.count = 3;
            has_hub = true;
            if (piece_has_side(&piece, side)) {
                return true;
            }
        }
    }
    return false;
}

bool octo_caps_have_side(const octo_region_object *object, octo_region_sides side)
{
    const octo_candidate *candidate = object->candidate;
    if (side == OCTO_HAS_INSIDE && octo_has_visitable_shape(candidate) && ray_meets_cap(object)) {
        return true;
    }
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        if (cap_has_side(object, &candidate->section_planes[i], side)) {
            return true;
        }
    }
    return false;
}
