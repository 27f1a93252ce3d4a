#include "geometry/outline.h"

enum { MIN_EDGES_PER_LEAF = 4 };

/* Numbers from `count` on give the first point, which closes the outline. */
static octo_dvec3 point_at(const octo_outline *outline, size_t number)
{
    const float *point = &outline->points[number < outline->count ? 2 * number : 0];
    return (octo_dvec3){point[0], point[1], 0};
}

static const octo_octagon empty_octagon = {{INFINITY, INFINITY, INFINITY, INFINITY},
                                           {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};

static void add_octagon(octo_octagon *bounds, const octo_octagon *other)
{
    for (int axis = 0; axis < 4; axis++) {
        bounds->low[axis] = octo_minf(bounds->low[axis], other->low[axis]);
        bounds->high[axis] = octo_maxf(bounds->high[axis], other->high[axis]);
    }
}

static float clamp_to_float(double value)
{
    return (float)octo_clamp(value, -FLT_MAX, FLT_MAX);
}

/* Rounding keeps values in their order, so the rounded bounds of shapes that meet still meet. */
static void add_point(octo_octagon *bounds, double x, double y)
{
    const float at[4] = {clamp_to_float(x), clamp_to_float(y), clamp_to_float(x + y), clamp_to_float(x - y)};
    add_octagon(bounds, &(octo_octagon){{at[0], at[1], at[2], at[3]}, {at[0], at[1], at[2], at[3]}});
}

static bool octagons_meet(const octo_octagon *a, const octo_octagon *b)
{
    int apart = 0;
    for (int axis = 0; axis < 4; axis++) {
        apart |= (a->low[axis] > b->high[axis]) | (b->low[axis] > a->high[axis]);
    }
    return apart == 0;
}

void octo_outline_init(octo_outline *outline, const float *points, size_t count)
{
    outline->points = points;
    outline->count = count;
    size_t leaves = 1;
    while (leaves < OCTO_OUTLINE_MAX_LEAVES && leaves * MIN_EDGES_PER_LEAF < count) {
        leaves *= 2;
    }
    outline->leaf_count = leaves;
    outline->edges_per_leaf = (count + leaves - 1) / leaves;
    for (size_t leaf = 0; leaf < leaves; leaf++) {
        const size_t first = leaf * outline->edges_per_leaf;
        octo_octagon bounds = empty_octagon;
        for (size_t i = first; first < count && i <= first + outline->edges_per_leaf; i++) {
            const octo_dvec3 point = point_at(outline, i);
            add_point(&bounds, point.x, point.y);
        }
        outline->nodes[leaves + leaf] = bounds;
    }
    for (size_t node = leaves - 1; node > 0; node--) {
        outline->nodes[node] = outline->nodes[2 * node];
        add_octagon(&outline->nodes[node], &outline->nodes[2 * node + 1]);
    }
}

/* Whether the edge from a to b crosses the half line that runs rightwards from a point. */
static bool passes_right_of(octo_dvec3 a, octo_dvec3 b, octo_dvec3 point)
{
    return (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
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

/* A shape to be tested against the outline. */
typedef struct figure {
    octo_interval x, y;
    octo_octagon bounds;
    octo_dvec3 some_point;
    const octo_polygon *polygon; /* NULL: it is the whole rectangle */
} figure;

static bool edge_meets(const figure *shape, octo_dvec3 a, octo_dvec3 b)
{
    const octo_interval x = shape->x;
    const octo_interval y = shape->y;
    if (!intervals_overlap(a.x, b.x, x.low, x.high) || !intervals_overlap(a.y, b.y, y.low, y.high)) {
        return false;
    }
    const octo_polygon *polygon = shape->polygon;
    if (!polygon) {
        const double reach = fabs(b.x - a.x) * (y.high - y.low) + fabs(b.y - a.y) * (x.high - x.low);
        const double rounding = 0x1p-48 * fabs((b.x - a.x) * (y.low - a.y));
        return fabs(orient2d(a, b, (octo_dvec3){(x.low + x.high) / 2, (y.low + y.high) / 2, 0})) <=
               reach / 2 + rounding;
    }
    for (size_t side = 0, previous = polygon->count - 1; side < polygon->count; previous = side++) {
        if (segments_intersect(polygon->corners[previous], polygon->corners[side], a, b)) {
            return true;
        }
    }
    return false;
}

/*
 * Looks for an edge that meets the figure, and meanwhile counts the edges that pass to the right of one of its points.
 * A run whose bounds miss that point does not wind around it, so its chord gives the same parity as all its edges.
 */
static octo_overlap classify(const octo_outline *outline, const figure *shape)
{
    bool is_inside = false;
    size_t node = 1;
    size_t level_start = 1;
    size_t edge_count = outline->leaf_count * outline->edges_per_leaf;
    do {
        const size_t first = (node - level_start) * edge_count;
        octo_dvec3 from = point_at(outline, first);
        if (!octagons_meet(&outline->nodes[node], &shape->bounds)) {
            is_inside ^= passes_right_of(from, point_at(outline, first + edge_count), shape->some_point);
        } else if (node < outline->leaf_count) {
            node *= 2;
            level_start *= 2;
            edge_count /= 2;
            continue;
        } else {
            for (size_t i = first + 1; i <= first + edge_count; i++) {
                const octo_dvec3 to = point_at(outline, i);
                if (edge_meets(shape, from, to)) {
                    return OCTO_INTERSECTING;
                }
                is_inside ^= passes_right_of(from, to, shape->some_point);
                from = to;
            }
        }
        for (; node % 2 == 1; node /= 2) {
            level_start /= 2;
            edge_count *= 2;
        }
        node += node > 0;
    } while (node > 0);
    return is_inside ? OCTO_INSIDE : OCTO_OUTSIDE;
}

octo_overlap octo_outline_overlap(const octo_outline *outline, const octo_polygon *polygon)
{
    figure shape = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}, empty_octagon, polygon->corners[0], polygon};
    bool surrounds_outline = false;
    for (size_t i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        const octo_dvec3 corner = polygon->corners[i];
        shape.x = (octo_interval){octo_min(shape.x.low, corner.x), octo_max(shape.x.high, corner.x)};
        shape.y = (octo_interval){octo_min(shape.y.low, corner.y), octo_max(shape.y.high, corner.y)};
        add_point(&shape.bounds, corner.x, corner.y);
        surrounds_outline ^= passes_right_of(polygon->corners[previous], corner, point_at(outline, 0));
    }
    return surrounds_outline ? OCTO_INTERSECTING : classify(outline, &shape);
}

octo_overlap octo_outline_rectangle_overlap(const octo_outline *outline, octo_interval x, octo_interval y)
{
    const figure shape = {.x = x,
                          .y = y,
                          .bounds = {{clamp_to_float(x.low), clamp_to_float(y.low), clamp_to_float(x.low + y.low),
                                      clamp_to_float(x.low - y.high)},
                                     {clamp_to_float(x.high), clamp_to_float(y.high), clamp_to_float(x.high + y.high),
                                      clamp_to_float(x.high - y.low)}},
                          .some_point = {x.low, y.low, 0}};
    return classify(outline, &shape);
}
