#include "geometry/polygon.h"

#include <string.h>

bool octo_polygon_clip(octo_polygon *polygon, const octo_half_space *space)
{
    double distances[OCTO_MAX_POLYGON_CORNERS];
    bool is_cut = false;
    for (size_t i = 0; i < polygon->count; i++) {
        distances[i] = octo_half_space_at(space, polygon->corners[i]);
        is_cut |= distances[i] < 0;
    }
    if (!is_cut) {
        return false;
    }
    octo_dvec3 kept[OCTO_MAX_POLYGON_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < polygon->count && count + 2 <= OCTO_MAX_POLYGON_CORNERS; i++) {
        const size_t next = (i + 1) % polygon->count;
        if (distances[i] >= 0) {
            kept[count++] = polygon->corners[i];
        }
        const bool is_edge = polygon->count != 2 || i == 0;
        if (is_edge && (distances[i] < 0) != (distances[next] < 0)) {
            kept[count++] =
                octo_lerp(polygon->corners[i], polygon->corners[next], distances[i] / (distances[i] - distances[next]));
        }
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
    return true;
}

void octo_box_face(const octo_box *box, const octo_affine *transform, size_t face, octo_polygon *polygon)
{
    static const unsigned corners[OCTO_BOX_FACES][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                                        {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    for (polygon->count = 0; polygon->count < 4; polygon->count++) {
        polygon->corners[polygon->count] =
            octo_affine_point(transform, octo_box_corner(box, corners[face][polygon->count]));
    }
}

static octo_dvec3 outline_point(const octo_outline *outline, size_t number)
{
    const float *point = &outline->points[number < outline->count ? 2 * number : 0];
    return (octo_dvec3){point[0], point[1], 0};
}

/* Whether the edge from a to b crosses the half line that runs rightwards from a point. */
static bool passes_right_of(octo_dvec3 a, octo_dvec3 b, double x, double y)
{
    return (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
}

bool octo_outline_contains(const octo_outline *outline, double x, double y)
{
    bool is_inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        is_inside ^= passes_right_of(outline_point(outline, i), outline_point(outline, i + 1), x, y);
    }
    return is_inside;
}

static double orient2d(octo_dvec3 a, octo_dvec3 b, octo_dvec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool intervals_overlap(double a, double b, double c, double d)
{
    return octo_min(a, b) <= octo_max(c, d) && octo_min(c, d) <= octo_max(a, b);
}

static bool segments_intersect(octo_dvec3 a, octo_dvec3 b, octo_dvec3 c, octo_dvec3 d)
{
    return intervals_overlap(a.x, b.x, c.x, d.x) && intervals_overlap(a.y, b.y, c.y, d.y) &&
           orient2d(a, b, c) * orient2d(a, b, d) <= 0 && orient2d(c, d, a) * orient2d(c, d, b) <= 0;
}

octo_overlap octo_outline_overlap(const octo_outline *outline, const octo_polygon *polygon)
{
    const octo_dvec3 start = outline_point(outline, 0);
    bool surrounds_outline = false;
    for (size_t side = 0; side < polygon->count; side++) {
        const octo_dvec3 from = polygon->corners[side];
        const octo_dvec3 to = polygon->corners[(side + 1) % polygon->count];
        for (size_t i = 0; i < outline->count; i++) {
            if (segments_intersect(from, to, outline_point(outline, i), outline_point(outline, i + 1))) {
                return OCTO_INTERSECTING;
            }
        }
        surrounds_outline ^= passes_right_of(from, to, start.x, start.y);
    }
    if (surrounds_outline) {
        return OCTO_INTERSECTING;
    }
    return octo_outline_contains(outline, polygon->corners[0].x, polygon->corners[0].y) ? OCTO_INSIDE : OCTO_OUTSIDE;
}
