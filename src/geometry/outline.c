/*
 * A point is inside if an odd number of edges pass to its right. For an edge that misses a cell, that answer changes
 * within the cell only at the height of an end that lies to the right of it. So each edge's share of the parity is
 * taken together with one for each such end below the point. Those cancel around the whole outline, and they make the
 * share of every edge that misses a cell constant in it.
 */
#include "geometry/outline.h"

#include "base/compiler.h"

enum { OUTLINE_DEPTH = 10, OUTLINE_SIDE = 1 << OUTLINE_DEPTH };

/* A cell with no more edges than this is never split, and any other after this many scans. */
enum { FEW_EDGES = 3, SCANS_BEFORE_SPLIT = 1, NEVER_SPLIT = UINT8_MAX };

/* A full tree starts again once tests have read each edge this many times over. */
enum { SCANS_BEFORE_RESTART = 4 };

/* A cell, and the square of the smallest cells that it covers. */
typedef struct outline_square {
    unsigned cell, column, row, side;
} outline_square;

/* A rectangle, as tests of edges use it. */
typedef struct centred_rectangle {
    octo_pixel_bounds bounds;
    octo_dvec3 centre, half_size;
} centred_rectangle;

/* The number `count` gives the first point, which closes the outline. */
static octo_dvec3 outline_point(const octo_outline *outline, size_t number)
{
    const float *point = &outline->points[number < outline->count ? 2 * number : 0];
    return (octo_dvec3){point[0], point[1], 0};
}

static double orient2d(octo_dvec3 a, octo_dvec3 b, octo_dvec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool intervals_overlap(double a, double b, double c, double d)
{
    return octo_min(a, b) <= octo_max(c, d) && octo_min(c, d) <= octo_max(a, b);
}

/* Whether the edge from a to b crosses the half line that runs rightwards from a point. */
OCTO_ALWAYS_INLINE bool passes_right_of(octo_dvec3 a, octo_dvec3 b, octo_dvec3 point)
{
    const int straddles = (a.y > point.y) != (b.y > point.y);
    const int is_left_of_line = (orient2d(a, b, point) > 0) == (b.y > a.y);
    return straddles & (point.x < octo_max(a.x, b.x)) & ((point.x < octo_min(a.x, b.x)) | is_left_of_line);
}

static centred_rectangle centre_rectangle(const octo_pixel_bounds *bounds)
{
    const octo_dvec3 low = {bounds->x.low, bounds->y.low, 0};
    const octo_dvec3 high = {bounds->x.high, bounds->y.high, 0};
    const octo_dvec3 centre = octo_scale(octo_add(low, high), 0.5);
    return (centred_rectangle){*bounds, centre,
                               octo_add_scaled(octo_scale(octo_sub(high, low), 0.5), octo_abs(centre), 0x1p-50)};
}

/* It errs towards true. */
OCTO_ALWAYS_INLINE bool edge_meets_rectangle(octo_dvec3 a, octo_dvec3 b, const centred_rectangle *rectangle)
{
    const double reach = fabs(b.x - a.x) * rectangle->half_size.y + fabs(b.y - a.y) * rectangle->half_size.x;
    const double rounding = 0x1p-48 * (reach + fabs((b.x - a.x) * (rectangle->centre.y - a.y)));
    const octo_pixel_bounds *bounds = &rectangle->bounds;
    return fabs(orient2d(a, b, rectangle->centre)) <= reach + rounding &&
           intervals_overlap(a.x, b.x, bounds->x.low, bounds->x.high) &&
           intervals_overlap(a.y, b.y, bounds->y.low, bounds->y.high);
}

static void restart_outline(octo_outline *outline)
{
    outline->runs[0] = (octo_edge_run){0, (uint16_t)(outline->count - 1)};
    outline->cells[0] = (octo_outline_cell){.run_count = 1, .scans_left = SCANS_BEFORE_SPLIT, .is_built = true};
    outline->cell_count = outline->run_count = 1;
    outline->restart_at = UINT64_MAX;
}

void octo_outline_init(octo_outline *outline, const float *points, size_t count, const octo_pixel_bounds *window)
{
    outline->points = points;
    outline->count = count;
    outline->window = *window;
    outline->scale[0] = OUTLINE_SIDE / (window->x.high - window->x.low + 1);
    outline->scale[1] = OUTLINE_SIDE / (window->y.high - window->y.low + 1);
    outline->step[0] = 1 / outline->scale[0];
    outline->step[1] = 1 / outline->scale[1];
    outline->edges_tested = 0;
    restart_outline(outline);
}

static unsigned outline_column(const octo_outline *outline, double x)
{
    return (unsigned)octo_clamp((x - outline->window.x.low) * outline->scale[0], 0, OUTLINE_SIDE - 1);
}

static unsigned outline_row(const octo_outline *outline, double y)
{
    return (unsigned)octo_clamp((y - outline->window.y.low) * outline->scale[1], 0, OUTLINE_SIDE - 1);
}

/* It is padded, for the rounding of a point's column and row. */
static centred_rectangle square_in_pixels(const octo_outline *outline, outline_square square)
{
    const double x = outline->window.x.low;
    const double y = outline->window.y.low;
    const double padding = 0x1p-6;
    return centre_rectangle(&(octo_pixel_bounds){
        {x + (square.column - padding) * outline->step[0],
         x + (square.column + square.side + padding) * outline->step[0]},
        {y + (square.row - padding) * outline->step[1], y + (square.row + square.side + padding) * outline->step[1]}});
}

/* The share of the ends of a cell's edges in the parity of a point at height `y`. Those inside a run cancel. */
static bool parity_of_ends(const octo_outline *outline, const octo_outline_cell *cell, unsigned column, double y)
{
    const double x = outline->window.x.low + column * outline->step[0];
    int parity = 0;
    for (size_t run = cell->first_run; run < (size_t)cell->first_run + cell->run_count; run++) {
        const octo_dvec3 from = outline_point(outline, outline->runs[run].first);
        const octo_dvec3 to = outline_point(outline, outline->runs[run].last + (size_t)1);
        parity ^= ((from.y > y) & (from.x > x)) ^ ((to.y > y) & (to.x > x));
    }
    return parity;
}

static bool note_full_outline(octo_outline *outline)
{
    outline->restart_at = outline->edges_tested + SCANS_BEFORE_RESTART * outline->count;
    return false;
}

/* Adds an edge to the newest cell. False if there is no room. */
static bool add_edge_to_cell(octo_outline *outline, octo_outline_cell *cell, size_t edge)
{
    if (cell->run_count == 0 || outline->runs[outline->run_count - 1].last + (size_t)1 != edge) {
        if (outline->run_count == OCTO_OUTLINE_RUNS) {
            return false;
        }
        outline->runs[outline->run_count++].first = (uint16_t)edge;
        cell->run_count++;
    }
    outline->runs[outline->run_count - 1].last = (uint16_t)edge;
    return true;
}

/* Keeps those of the parent's edges that meet the cell, and folds the others into its backdrop. */
static bool build_cell(octo_outline *outline, const octo_outline_cell *parent, outline_square square)
{
    const centred_rectangle area = square_in_pixels(outline, square);
    octo_outline_cell cell = {.first_run = (uint16_t)outline->run_count, .is_built = true};
    bool parity = parent->backdrop ^ parity_of_ends(outline, parent, square.column & ~square.side, area.centre.y);
    size_t kept = 0;
    for (size_t run = parent->first_run; run < (size_t)parent->first_run + parent->run_count; run++) {
        const octo_edge_run edges = outline->runs[run];
        outline->edges_tested += edges.last - edges.first + 1u;
        for (size_t edge = edges.first; edge <= edges.last; edge++) {
            const octo_dvec3 from = outline_point(outline, edge);
            const octo_dvec3 to = outline_point(outline, edge + 1);
            if (!edge_meets_rectangle(from, to, &area)) {
                parity ^= passes_right_of(from, to, area.centre);
            } else if (add_edge_to_cell(outline, &cell, edge)) {
                kept++;
            } else {
                return note_full_outline(outline);
            }
        }
    }
    cell.backdrop = parity ^ parity_of_ends(outline, &cell, square.column, area.centre.y);
    cell.scans_left = kept > FEW_EDGES && square.side > 1 ? SCANS_BEFORE_SPLIT : NEVER_SPLIT;
    outline->cells[square.cell] = cell;
    return true;
}

/* Builds a quarter of a cell, if that is worth while and there is room. */
static bool build_quarter(octo_outline *outline, octo_outline_cell *parent, outline_square *square)
{
    if (parent->scans_left == NEVER_SPLIT || outline->restart_at != UINT64_MAX) {
        return false;
    }
    if (parent->scans_left > 0) {
        parent->scans_left--;
        return false;
    }
    if (parent->children == 0) {
        if (outline->cell_count + 4 > OCTO_OUTLINE_CELLS) {
            return note_full_outline(outline);
        }
        parent->children = (uint16_t)outline->cell_count;
        square->cell += parent->children;
        for (int i = 0; i < 4; i++) {
            outline->cells[outline->cell_count++].is_built = false;
        }
    }
    return build_cell(outline, parent, *square);
}

/* Gives the quarter of a square that holds a column and row. False if the square itself has to be scanned. */
OCTO_ALWAYS_INLINE bool enter_quarter(octo_outline *outline, outline_square square, unsigned column, unsigned row,
                                      outline_square *quarter)
{
    octo_outline_cell *parent = &outline->cells[square.cell];
    const unsigned half = square.side / 2;
    *quarter = (outline_square){parent->children + (column & half ? 1u : 0u) + (row & half ? 2u : 0u),
                                square.column | (column & half), square.row | (row & half), half};
    return (parent->children != 0 && outline->cells[quarter->cell].is_built) ||
           (parent->scans_left != NEVER_SPLIT && build_quarter(outline, parent, quarter));
}

static outline_square outline_root(octo_outline *outline)
{
    if (outline->edges_tested >= outline->restart_at) {
        restart_outline(outline);
    }
    return (outline_square){.side = OUTLINE_SIDE};
}

octo_overlap octo_outline_point_overlap(octo_outline *outline, double x, double y)
{
    const octo_dvec3 point = {x, y, 0};
    const unsigned column = outline_column(outline, x);
    const unsigned row = outline_row(outline, y);
    outline_square square = outline_root(outline);
    for (outline_square quarter; enter_quarter(outline, square, column, row, &quarter);) {
        square = quarter;
    }
    const octo_outline_cell *cell = &outline->cells[square.cell];
    bool is_inside = cell->backdrop ^ parity_of_ends(outline, cell, square.column, y);
    for (size_t run = cell->first_run; run < (size_t)cell->first_run + cell->run_count; run++) {
        const octo_edge_run edges = outline->runs[run];
        outline->edges_tested += edges.last - edges.first + 1u;
        for (size_t edge = edges.first; edge <= edges.last; edge++) {
            const octo_dvec3 from = outline_point(outline, edge);
            const octo_dvec3 to = outline_point(outline, edge + 1);
            if (orient2d(from, to, point) == 0 && intervals_overlap(from.x, to.x, x, x) &&
                intervals_overlap(from.y, to.y, y, y)) {
                return OCTO_INTERSECTING;
            }
            is_inside ^= passes_right_of(from, to, point);
        }
    }
    return is_inside ? OCTO_INSIDE : OCTO_OUTSIDE;
}

static bool cell_has_edge(octo_outline *outline, const octo_outline_cell *cell, const centred_rectangle *area,
                          octo_edge_test test, const void *user)
{
    for (size_t run = cell->first_run; run < (size_t)cell->first_run + cell->run_count; run++) {
        for (size_t edge = outline->runs[run].first; edge <= outline->runs[run].last; edge++) {
            const octo_dvec3 from = outline_point(outline, edge);
            const octo_dvec3 to = outline_point(outline, edge + 1);
            outline->edges_tested++;
            if (edge_meets_rectangle(from, to, area) && (!test || test(from, to, user))) {
                return true;
            }
        }
    }
    return false;
}

bool octo_outline_has_edge(octo_outline *outline, const octo_pixel_bounds *rectangle, octo_edge_test test,
                           const void *user)
{
    const centred_rectangle area = centre_rectangle(rectangle);
    const unsigned columns[2] = {outline_column(outline, rectangle->x.low), outline_column(outline, rectangle->x.high)};
    const unsigned rows[2] = {outline_row(outline, rectangle->y.low), outline_row(outline, rectangle->y.high)};
    outline_square stack[3 * OUTLINE_DEPTH + 2];
    stack[0] = outline_root(outline);
    for (size_t size = 1; size > 0;) {
        const outline_square square = stack[--size];
        const unsigned half = square.side / 2;
        const size_t size_before = size;
        const bool is_covered = columns[0] <= square.column && columns[1] >= square.column + square.side - 1 &&
                                rows[0] <= square.row && rows[1] >= square.row + square.side - 1;
        bool is_split = !is_covered && outline->cells[square.cell].scans_left != NEVER_SPLIT;
        for (unsigned i = rows[0] >= square.row + half; is_split && i <= (rows[1] >= square.row + half); i++) {
            for (unsigned j = columns[0] >= square.column + half; is_split && j <= (columns[1] >= square.column + half);
                 j++) {
                is_split = enter_quarter(outline, square, j * half, i * half, &stack[size++]);
            }
        }
        if (!is_split) {
            size = size_before;
            if (cell_has_edge(outline, &outline->cells[square.cell], &area, test, user)) {
                return true;
            }
        }
    }
    return false;
}

static bool edge_meets_side(octo_dvec3 a, octo_dvec3 b, const void *user)
{
    const octo_polygon *polygon = user;
    for (size_t side = 0, previous = polygon->count - 1; side < polygon->count; previous = side++) {
        const octo_dvec3 c = polygon->corners[previous];
        const octo_dvec3 d = polygon->corners[side];
        if (intervals_overlap(a.x, b.x, c.x, d.x) && intervals_overlap(a.y, b.y, c.y, d.y) &&
            orient2d(a, b, c) * orient2d(a, b, d) <= 0 && orient2d(c, d, a) * orient2d(c, d, b) <= 0) {
            return true;
        }
    }
    return false;
}

octo_overlap octo_outline_overlap(octo_outline *outline, const octo_polygon *polygon)
{
    octo_pixel_bounds bounds = octo_no_pixels();
    bool surrounds_outline = false;
    for (size_t i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        octo_add_pixel(&bounds, polygon->corners[i].x, polygon->corners[i].y);
        surrounds_outline ^=
            passes_right_of(polygon->corners[previous], polygon->corners[i], outline_point(outline, 0));
    }
    return surrounds_outline || octo_outline_has_edge(outline, &bounds, edge_meets_side, polygon)
               ? OCTO_INTERSECTING
               : octo_outline_point_overlap(outline, polygon->corners[0].x, polygon->corners[0].y);
}

octo_overlap octo_outline_rectangle_overlap(octo_outline *outline, const octo_pixel_bounds *rectangle)
{
    return octo_outline_has_edge(outline, rectangle, NULL, NULL)
               ? OCTO_INTERSECTING
               : octo_outline_point_overlap(outline, rectangle->x.low, rectangle->y.low);
}
