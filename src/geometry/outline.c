#include "geometry/outline.h"

#include "geometry/outline_cell.h"

/* A rectangle would have to visit several quarters, so it reads this many edges instead. */
enum { FEW_OUTLINE_EDGES = 8 };

static double orient2d(octo_dvec3 a, octo_dvec3 b, octo_dvec3 c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool intervals_overlap(double a, double b, double c, double d)
{
    return octo_min(a, b) <= octo_max(c, d) && octo_min(c, d) <= octo_max(a, b);
}

static unsigned outline_column(const octo_outline *outline, double x)
{
    return (unsigned)octo_clamp((x - outline->window.x.low) * outline->scale[0], 0, OCTO_OUTLINE_SIDE - 1);
}

static unsigned outline_row(const octo_outline *outline, double y)
{
    return (unsigned)octo_clamp((y - outline->window.y.low) * outline->scale[1], 0, OCTO_OUTLINE_SIDE - 1);
}

/* Gives the quarter of a square that holds a column and row. False if the square itself has to be scanned. */
OCTO_ALWAYS_INLINE bool enter_quarter(octo_outline *outline, octo_outline_square square, unsigned column, unsigned row,
                                      octo_outline_square *quarter)
{
    octo_outline_cell *parent = &outline->cells[square.cell];
    const unsigned half = square.side / 2;
    *quarter = (octo_outline_square){parent->children + octo_quarter_at(column, row, half),
                                     square.column | (column & half), square.row | (row & half), half};
    return (parent->children != 0 && outline->cells[quarter->cell].is_built) ||
           (parent->credit <= 0 && half > 0 && octo_build_quarter(outline, parent, quarter));
}

/* The columns and rows of a rectangle's corners. */
typedef struct outline_span {
    unsigned columns[2], rows[2];
} outline_span;

/* Goes down towards a column and row, until a quarter would split a span whose ends differ in these bits. */
OCTO_ALWAYS_INLINE octo_outline_square descend_outline(octo_outline *outline, octo_outline_square square,
                                                       unsigned column, unsigned row, unsigned differing_bits)
{
    for (octo_outline_square quarter;
         differing_bits < square.side / 2 && enter_quarter(outline, square, column, row, &quarter);) {
        square = quarter;
    }
    return square;
}

static octo_outline_square outline_root(octo_outline *outline, unsigned column, unsigned row)
{
    if (outline->is_full) {
        octo_prune_outline(outline, column, row);
    }
    return (octo_outline_square){.side = OCTO_OUTLINE_SIDE};
}

static void charge_cell(octo_outline *outline, octo_outline_cell *cell, uint32_t edges)
{
    outline->edges_tested += edges;
    cell->credit -= cell->credit > 0 ? (int32_t)edges : 0;
}

static octo_overlap point_overlap_in(octo_outline *outline, octo_outline_square square, octo_dvec3 point)
{
    octo_outline_cell *cell = &outline->cells[square.cell];
    if (cell->edge_count == 0) {
        return cell->backdrop ? OCTO_INSIDE : OCTO_OUTSIDE;
    }
    charge_cell(outline, cell, cell->edge_count);
    bool is_inside = cell->backdrop ^ octo_parity_of_ends(outline, cell, square.column, point.y);
    octo_edge_cursor cursor = octo_first_edge_of(outline, cell);
    for (uint32_t left = cell->edge_count; left > 0; left--) {
        octo_dvec3 ends[2];
        (void)octo_take_edge(outline, &cursor, point, ends);
        if (octo_swept_area(ends[0], ends[1]) == 0 && octo_dot(ends[0], ends[1]) <= 0) {
            return OCTO_INTERSECTING;
        }
        is_inside ^= octo_passes_right_of_origin(ends[0], ends[1]);
    }
    return is_inside ? OCTO_INSIDE : OCTO_OUTSIDE;
}

octo_overlap octo_outline_point_overlap(octo_outline *outline, double x, double y)
{
    const unsigned column = outline_column(outline, x);
    const unsigned row = outline_row(outline, y);
    const octo_outline_square square = descend_outline(outline, outline_root(outline, column, row), column, row, 0);
    return point_overlap_in(outline, square, (octo_dvec3){x, y, 0});
}

static bool cell_has_edge(octo_outline *outline, octo_outline_cell *cell, const octo_centred_rectangle *area,
                          octo_edge_test test, const void *user)
{
    octo_edge_cursor cursor = octo_first_edge_of(outline, cell);
    bool is_found = false;
    uint32_t read = 0;
    for (; read < cell->edge_count && !is_found; read++) {
        octo_dvec3 ends[2];
        const size_t edge = octo_take_edge(outline, &cursor, area->centre, ends);
        is_found = octo_edge_meets_rectangle(ends[0], ends[1], area->half_size) &&
                   (!test || test(octo_outline_point(outline, edge), octo_outline_point(outline, edge + 1), user));
    }
    charge_cell(outline, cell, read);
    return is_found;
}

/* Pushes the quarters of a square that a span reaches, and returns their number. 0: the square has to be scanned. */
static size_t push_quarters(octo_outline *outline, octo_outline_square square, const outline_span *span,
                            octo_outline_square *stack)
{
    const unsigned half = square.side / 2;
    const bool is_covered = span->columns[0] <= square.column && span->columns[1] >= square.column + square.side - 1 &&
                            span->rows[0] <= square.row && span->rows[1] >= square.row + square.side - 1;
    if (is_covered || outline->cells[square.cell].edge_count <= FEW_OUTLINE_EDGES) {
        return 0;
    }
    size_t count = 0;
    for (unsigned i = span->rows[0] >= square.row + half; i <= (span->rows[1] >= square.row + half); i++) {
        for (unsigned j = span->columns[0] >= square.column + half; j <= (span->columns[1] >= square.column + half);
             j++) {
            if (!enter_quarter(outline, square, j * half, i * half, &stack[count++])) {
                return 0;
            }
        }
    }
    return count;
}

/* It also gives a square that holds all of the rectangle. */
static bool find_outline_edge(octo_outline *outline, const octo_pixel_bounds *rectangle, octo_edge_test test,
                              const void *user, octo_outline_square *around)
{
    const outline_span span = {{outline_column(outline, rectangle->x.low), outline_column(outline, rectangle->x.high)},
                               {outline_row(outline, rectangle->y.low), outline_row(outline, rectangle->y.high)}};
    *around = descend_outline(outline, outline_root(outline, span.columns[0], span.rows[0]), span.columns[0],
                              span.rows[0], (span.columns[0] ^ span.columns[1]) | (span.rows[0] ^ span.rows[1]));
    const octo_centred_rectangle area = octo_centre_rectangle(rectangle);
    octo_outline_square stack[3 * OCTO_OUTLINE_DEPTH + 2];
    stack[0] = *around;
    for (size_t size = outline->cells[around->cell].edge_count > 0; size > 0;) {
        const octo_outline_square square = stack[--size];
        const size_t pushed = push_quarters(outline, square, &span, &stack[size]);
        size += pushed;
        if (pushed == 0 && cell_has_edge(outline, &outline->cells[square.cell], &area, test, user)) {
            return true;
        }
    }
    return false;
}

bool octo_outline_has_edge(octo_outline *outline, const octo_pixel_bounds *rectangle, octo_edge_test test,
                           const void *user)
{
    octo_outline_square unused;
    return find_outline_edge(outline, rectangle, test, user, &unused);
}

/* What no edge meets lies as any one of its points does. */
static octo_overlap figure_overlap(octo_outline *outline, const octo_pixel_bounds *bounds, octo_edge_test test,
                                   const void *user, octo_dvec3 point)
{
    octo_outline_square around;
    if (find_outline_edge(outline, bounds, test, user, &around)) {
        return OCTO_INTERSECTING;
    }
    return point_overlap_in(
        outline, descend_outline(outline, around, outline_column(outline, point.x), outline_row(outline, point.y), 0),
        point);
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
    const octo_dvec3 start = octo_outline_point(outline, 0);
    bool surrounds_outline = false;
    for (size_t i = 0, previous = polygon->count - 1; i < polygon->count; previous = i++) {
        octo_add_pixel(&bounds, polygon->corners[i].x, polygon->corners[i].y);
        surrounds_outline ^= octo_passes_right_of_origin(octo_sub(polygon->corners[previous], start),
                                                         octo_sub(polygon->corners[i], start));
    }
    return surrounds_outline ? OCTO_INTERSECTING
                             : figure_overlap(outline, &bounds, edge_meets_side, polygon, polygon->corners[0]);
}

octo_overlap octo_outline_rectangle_overlap(octo_outline *outline, const octo_pixel_bounds *rectangle)
{
    return figure_overlap(outline, rectangle, NULL, NULL, (octo_dvec3){rectangle->x.low, rectangle->y.low, 0});
}
