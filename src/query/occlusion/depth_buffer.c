/*
 * A cell counts as covered only if no ray can slip through it. Triangles that face one way run along a shared edge in
 * opposite directions, so each cell sums a signed hash of the edges that touch it. When the sum is zero, no boundary
 * crosses the cell (the odds of a false zero are 1 in 2^64), and if its centre is covered then all of it is. Only the
 * triangles of one mesh are watertight, so each object has sums of its own.
 */
#include "query/occlusion/depth_buffer.h"

#include "base/hash.h"
#include "query/common/object_iterator.h"

enum { SIDE = OCTO_DEPTH_BUFFER_SIDE };

/* The triangles that touch a cell, since it was last found to be covered. */
typedef struct coverage {
    uint64_t edge_sum;
    double nearness;
    bool has_centre;
} coverage;

static const coverage no_coverage = {.nearness = INFINITY};

typedef struct drawing {
    octo_depth_buffer *buffer;
    const octo_occluder *occluder;
    octo_projection projection; /* this and the plane are in the mesh's space */
    octo_half_space seed_plane;
    double margin;         /* in pixels */
    double least_approach; /* for facets in perspective, and otherwise 0 */
    size_t triangles, budget;
    coverage cells[SIDE][SIDE];
} drawing;

typedef struct edge {
    uint64_t hash;
    octo_screen_box bounds;
} edge;

void octo_depth_buffer_clear(octo_depth_buffer *buffer, double radius)
{
    buffer->radius = radius;
    buffer->priority = INT32_MAX;
    for (size_t cell = 0; cell < (size_t)SIDE * SIDE; cell++) {
        buffer->nearness[cell / SIDE][cell % SIDE] = -INFINITY;
    }
}

/* The row or column that holds a coordinate, or else the nearest. */
static size_t cell_at(const octo_depth_buffer *buffer, double coordinate)
{
    return (size_t)(int)octo_clamp((coordinate + buffer->radius) * (SIDE / 2.0 / buffer->radius), 0, SIDE - 1);
}

static octo_interval cell_span(const octo_depth_buffer *buffer, size_t cell)
{
    const double width = buffer->radius * (2.0 / SIDE);
    const double low = (double)(int)cell * width - buffer->radius;
    return (octo_interval){low, low + width};
}

bool octo_depth_buffer_hides(const octo_depth_buffer *buffer, const octo_screen_box *box, double radius)
{
    if (octo_max(octo_max(-box->x.low, box->x.high), octo_max(-box->y.low, box->y.high)) > buffer->radius) {
        return false;
    }
    const size_t columns[2] = {cell_at(buffer, box->x.low), cell_at(buffer, box->x.high)};
    for (size_t row = cell_at(buffer, box->y.low), last = cell_at(buffer, box->y.high); row <= last; row++) {
        for (size_t column = columns[0]; column <= columns[1]; column++) {
            if (box->nearness < buffer->nearness[row][column]) {
                continue;
            }
            const double x = octo_distance_from_zero(cell_span(buffer, column));
            const double y = octo_distance_from_zero(cell_span(buffer, row));
            if (x * x + y * y <= radius * radius) {
                return false;
            }
        }
    }
    return true;
}

bool octo_may_be_drawn_within(const octo_projection *projection, const octo_box *box, double radius)
{
    const double reach = radius * octo_half_space_range(&projection->w, box).high;
    return octo_distance_from_zero(octo_half_space_range(&projection->x, box)) <= reach &&
           octo_distance_from_zero(octo_half_space_range(&projection->y, box)) <= reach;
}

static octo_interval to_pixels(octo_interval values, octo_interval w, double radius)
{
    return (octo_interval){octo_max(values.low / (values.low < 0 ? w.low : w.high), -radius),
                           octo_min(values.high / (values.high > 0 ? w.low : w.high), radius)};
}

bool octo_bound_on_screen(const octo_screen_query *screen, const octo_projection *projection, const octo_affine *space,
                          const octo_box *box, double radius, octo_screen_box *bounds)
{
    const octo_interval w = octo_half_space_range(&projection->w, box);
    if (w.low <= 0) {
        return false;
    }
    bounds->x = to_pixels(octo_half_space_range(&projection->x, box), w, radius);
    bounds->y = to_pixels(octo_half_space_range(&projection->y, box), w, radius);
    const octo_half_space depth = octo_half_space_through(screen->exact.origin, screen->exact.direction);
    bounds->nearness = projection->is_perspective ? 1 / w.low : -octo_half_space_range_in(&depth, space, box).low;
    return true;
}

static bool comes_within(octo_interval a, octo_interval b, double margin)
{
    return a.low - margin <= b.high && b.low <= a.high + margin;
}

static bool boxes_touch(const octo_screen_box *a, const octo_screen_box *b, double margin)
{
    return comes_within(a->x, b->x, margin) && comes_within(a->y, b->y, margin);
}

static void draw_in_cell(drawing *draw, const octo_shadow *shadow, const edge edges[3], size_t row, size_t column)
{
    const octo_screen_box cell = {cell_span(draw->buffer, column), cell_span(draw->buffer, row), 0};
    coverage own = {.has_centre = true};
    for (size_t i = 0; i < shadow->side_count; i++) {
        const octo_interval side = octo_range_on_screen(shadow->sides[i], &cell, draw->margin);
        if ((i < 3 ? side.high : side.low) < 0) {
            return;
        }
        if (i < 3 && side.low <= 0 && boxes_touch(&edges[i].bounds, &cell, draw->margin)) {
            own.edge_sum += edges[i].hash;
        }
        own.has_centre &= side.low + side.high >= 0;
    }
    if ((draw->least_approach > 0 &&
         octo_range_on_screen(shadow->approach, &cell, draw->margin).low < draw->least_approach) ||
        !octo_shadow_is_solid(shadow, &cell, draw->margin)) {
        return;
    }
    own.nearness = octo_range_on_screen(shadow->nearness, &cell, draw->margin).low;
    if (own.edge_sum != 0) {
        coverage *sum = &draw->cells[row][column];
        own = (coverage){sum->edge_sum + own.edge_sum, octo_min(sum->nearness, own.nearness),
                         sum->has_centre || own.has_centre};
        *sum = own.edge_sum == 0 ? no_coverage : own;
    }
    if (own.edge_sum == 0 && own.has_centre) {
        draw->buffer->nearness[row][column] = octo_max(draw->buffer->nearness[row][column], own.nearness);
    }
}

static octo_screen_box join(const octo_screen_box *a, const octo_screen_box *b)
{
    return (octo_screen_box){{octo_min(a->x.low, b->x.low), octo_max(a->x.high, b->x.high)},
                             {octo_min(a->y.low, b->y.low), octo_max(a->y.high, b->y.high)},
                             0};
}

/* An edge that reaches behind the eye has no bounds. */
static void make_edges(const drawing *draw, const octo_shape_primitive *primitive, const octo_dvec3 corners[3],
                       edge edges[3])
{
    edge ends[3];
    for (int i = 0; i < 3; i++) {
        double at[2];
        ends[i].hash = octo_hash_point(0, primitive->corners.at[i]);
        ends[i].bounds = octo_project(&draw->occluder->screen->projection, corners[i], at)
                             ? (octo_screen_box){{at[0], at[0]}, {at[1], at[1]}, 0}
                             : (octo_screen_box){{-INFINITY, INFINITY}, {-INFINITY, INFINITY}, 0};
    }
    for (int i = 0; i < 3; i++) {
        const edge *from = &ends[i];
        const edge *to = &ends[(i + 1) % 3];
        edges[i] = (edge){octo_hash(from->hash, 2 * to->hash) - octo_hash(to->hash, 2 * from->hash),
                          join(&from->bounds, &to->bounds)};
    }
}

static float draw_triangle(const octo_shape_primitive *primitive, void *user)
{
    drawing *draw = user;
    const octo_depth_buffer *buffer = draw->buffer;
    octo_dvec3 corners[3];
    octo_corners_in_world(draw->occluder->candidate, primitive, corners);
    edge edges[3];
    make_edges(draw, primitive, corners, edges);
    const octo_screen_box bounds = join(&edges[0].bounds, &edges[1].bounds);
    const octo_interval span = {-buffer->radius, buffer->radius};
    octo_shadow shadow;
    if (boxes_touch(&bounds, &(octo_screen_box){span, span, 0}, draw->margin) &&
        octo_make_shadow(&shadow, draw->occluder, primitive->number, corners)) {
        const size_t first[2] = {cell_at(buffer, bounds.x.low - draw->margin),
                                 cell_at(buffer, bounds.y.low - draw->margin)};
        const size_t last[2] = {cell_at(buffer, bounds.x.high + draw->margin),
                                cell_at(buffer, bounds.y.high + draw->margin)};
        for (size_t row = first[1]; row <= last[1]; row++) {
            for (size_t column = first[0]; column <= last[0]; column++) {
                draw_in_cell(draw, &shadow, edges, row, column);
            }
        }
    }
    return ++draw->triangles < draw->budget ? FLT_MAX : -1;
}

/* One layer has to be whole before the next begins, so boxes come in order of their distance from the seed's plane. */
static float score_box(const octo_box *box, const void *user)
{
    const drawing *draw = user;
    const double radius = draw->buffer->radius + draw->margin;
    const octo_projection *projection = &draw->projection;
    if (!octo_may_be_drawn_within(projection, box, radius)) {
        return INFINITY;
    }
    octo_screen_box bounds;
    const bool is_hidden = octo_bound_on_screen(draw->occluder->screen, projection, &draw->occluder->candidate->world,
                                                box, draw->buffer->radius, &bounds) &&
                           octo_depth_buffer_hides(draw->buffer, &bounds, 2 * radius);
    return is_hidden ? INFINITY
                     : (float)octo_min(octo_distance_from_zero(octo_half_space_range(&draw->seed_plane, box)), FLT_MAX);
}

size_t octo_depth_buffer_draw(octo_depth_buffer *buffer, octo_query_context *context, const octo_occluder *occluder,
                              const octo_half_space *plane, size_t budget)
{
    const octo_candidate *candidate = occluder->candidate;
    const octo_interval span = {-buffer->radius, buffer->radius};
    drawing draw = {.buffer = buffer,
                    .occluder = occluder,
                    .projection = octo_projection_to_local(&occluder->screen->projection, &candidate->world),
                    .seed_plane = octo_half_space_to_local(plane, &candidate->world),
                    .margin = occluder->margin + occluder->margin_slope * buffer->radius,
                    .least_approach =
                        occluder->screen->projection.is_perspective
                            ? occluder->least_cosine *
                                  octo_view_ray_lengths(occluder->steps, &(octo_screen_box){span, span, 0}).high
                            : 0,
                    .budget = budget};
    for (size_t cell = 0; cell < (size_t)SIDE * SIDE; cell++) {
        draw.cells[cell / SIDE][cell % SIDE] = no_coverage;
    }
    octo_depth_buffer_admit(buffer, candidate);
    const octo_primitive_visitor visitor = {score_box, draw_triangle, &draw, FLT_MAX, occluder->tolerance};
    octo_search_primitives(context, candidate, &visitor, false);
    return draw.triangles;
}
