#include "geometry/outline_cell.h"

#include <string.h>

/* A cell is split once tests have read its edges twice over, and some more for the fixed cost of a split. */
enum { SCANS_BEFORE_SPLIT = 2, EDGES_BEFORE_SPLIT = 32 };

void octo_outline_init(octo_outline *outline, const float *points, size_t count, const octo_pixel_bounds *window)
{
    outline->points = points;
    outline->count = count;
    outline->window = *window;
    outline->scale[0] = OCTO_OUTLINE_SIDE / (window->x.high - window->x.low + 1);
    outline->scale[1] = OCTO_OUTLINE_SIDE / (window->y.high - window->y.low + 1);
    outline->step[0] = 1 / outline->scale[0];
    outline->step[1] = 1 / outline->scale[1];
    outline->edges_tested = 0;
    outline->is_full = false;
    outline->runs[0] = (octo_edge_run){0, (uint16_t)(count - 1)};
    outline->cells[0] = (octo_outline_cell){(uint32_t)count, (int32_t)count, .run_count = 1, .is_built = true};
    outline->cell_count = outline->run_count = 1;
}

/* It is padded, for the rounding of a point's column and row. */
static octo_centred_rectangle square_in_pixels(const octo_outline *outline, octo_outline_square square)
{
    const double x = outline->window.x.low;
    const double y = outline->window.y.low;
    const double padding = 0x1p-6;
    return octo_centre_rectangle(&(octo_pixel_bounds){
        {x + (square.column - padding) * outline->step[0],
         x + (square.column + square.side + padding) * outline->step[0]},
        {y + (square.row - padding) * outline->step[1], y + (square.row + square.side + padding) * outline->step[1]}});
}

bool octo_parity_of_ends(const octo_outline *outline, const octo_outline_cell *cell, unsigned column, double y)
{
    const double x = outline->window.x.low + column * outline->step[0];
    int parity = 0;
    for (size_t run = cell->first_run; run < (size_t)cell->first_run + cell->run_count; run++) {
        const octo_dvec3 from = octo_outline_point(outline, outline->runs[run].first);
        const octo_dvec3 to = octo_outline_point(outline, outline->runs[run].last + (size_t)1);
        parity ^= ((from.y > y) & (from.x > x)) ^ ((to.y > y) & (to.x > x));
    }
    return parity;
}

/* Keeps those of the parent's edges that meet the cell, and folds the others into its backdrop. */
static bool build_cell(octo_outline *outline, const octo_outline_cell *parent, octo_outline_square square)
{
    const octo_centred_rectangle area = square_in_pixels(outline, square);
    int parity = parent->backdrop ^ octo_parity_of_ends(outline, parent, square.column & ~square.side, area.centre.y);
    uint32_t kept = 0;
    size_t run_count = outline->run_count;
    unsigned was_kept = 0;
    size_t previous = 0;
    octo_edge_cursor cursor = octo_first_edge_of(outline, parent);
    for (uint32_t left = parent->edge_count; left > 0 && run_count < OCTO_OUTLINE_RUNS; left--) {
        octo_dvec3 ends[2];
        const size_t edge = octo_take_edge(outline, &cursor, area.centre, ends);
        const unsigned is_kept = octo_edge_meets_rectangle(ends[0], ends[1], area.half_size);
        parity ^= !is_kept & octo_passes_right_of_origin(ends[0], ends[1]);
        /* What is not needed is written just past the last run. */
        outline->runs[run_count].first = (uint16_t)edge;
        run_count += is_kept & !(was_kept & (edge == previous + 1));
        outline->runs[run_count - is_kept].last = (uint16_t)edge;
        kept += is_kept;
        was_kept = is_kept;
        previous = edge;
    }
    outline->edges_tested += parent->edge_count;
    if (run_count == OCTO_OUTLINE_RUNS) {
        return false;
    }
    octo_outline_cell *cell = &outline->cells[square.cell];
    *cell =
        (octo_outline_cell){kept, (int32_t)(SCANS_BEFORE_SPLIT * kept + EDGES_BEFORE_SPLIT),
                            (uint16_t)outline->run_count, (uint16_t)(run_count - outline->run_count), .is_built = true};
    cell->backdrop = parity ^ octo_parity_of_ends(outline, cell, square.column, area.centre.y);
    outline->run_count = run_count;
    return true;
}

static void add_quarters(octo_outline *outline, octo_outline_cell *parent)
{
    parent->children = (uint16_t)outline->cell_count;
    for (int i = 0; i < 4; i++) {
        outline->cells[outline->cell_count++].is_built = false;
    }
}

bool octo_build_quarter(octo_outline *outline, octo_outline_cell *parent, octo_outline_square *square)
{
    if (parent->children == 0 && outline->cell_count + 4 <= OCTO_OUTLINE_CELLS) {
        add_quarters(outline, parent);
        square->cell += parent->children;
    }
    const bool is_built = parent->children != 0 && build_cell(outline, parent, *square);
    parent->credit = is_built ? parent->credit : (int32_t)parent->edge_count;
    outline->is_full |= !is_built;
    return is_built;
}

void octo_prune_outline(octo_outline *outline, unsigned column, unsigned row)
{
    outline->cell_count = outline->run_count = 1;
    outline->is_full = false;
    octo_outline_cell *parent = outline->cells;
    for (unsigned half = OCTO_OUTLINE_SIDE / 2; parent->children != 0; half /= 2) {
        const unsigned quarter = octo_quarter_at(column, row, half);
        const octo_outline_cell kept = outline->cells[parent->children + quarter];
        add_quarters(outline, parent);
        if (!kept.is_built) {
            return;
        }
        parent = &outline->cells[parent->children + quarter];
        *parent = kept;
        parent->first_run = (uint16_t)outline->run_count;
        memmove(&outline->runs[parent->first_run], &outline->runs[kept.first_run],
                kept.run_count * sizeof(octo_edge_run));
        outline->run_count += kept.run_count;
    }
}
