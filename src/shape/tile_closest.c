/* Halving the grid again and again gives a BVH that is never stored. */
#include "shape/tile_closest.h"

#include "shape/sphere_search.h"

/* A run this short is quicker to look through for a tile than to halve. */
enum { FEW_CELLS = 64 };

typedef struct cell_range {
    uint32_t first[2], end[2];
    float score;
} cell_range;

typedef struct cell_search {
    const octo_mesh *mesh;
    const octo_grid *grid;
    octo_cell_test is_filled;
    octo_sphere_search sphere; /* a copy, whose radius shrinks to the closest point so far */
    octo_shape_primitive triangle;
    octo_closest closest;
    size_t stack_size;
    cell_range stack[2 * 32 + 1];
} cell_search;

static uint64_t cells_in_range(const cell_range *range)
{
    return (uint64_t)(range->end[0] - range->first[0]) * (range->end[1] - range->first[1]);
}

static bool range_has_tile(const cell_search *search, const cell_range *range)
{
    for (uint32_t row = range->first[1]; row < range->end[1]; row++) {
        for (uint32_t column = range->first[0]; column < range->end[0]; column++) {
            if (search->is_filled(search->mesh, column, row)) {
                return true;
            }
        }
    }
    return false;
}

static bool range_meets_triangle(const cell_search *search, const cell_range *range)
{
    const uint64_t columns = search->grid->columns;
    const uint64_t rows = search->grid->rows;
    return search->triangle.number == 0 ? range->first[1] * columns <= range->end[0] * rows
                                        : range->end[1] * columns >= range->first[0] * rows;
}

static float score_cell_range(const cell_search *search, const cell_range *range)
{
    if (!range_meets_triangle(search, range)) {
        return INFINITY;
    }
    octo_box box = {0};
    for (int axis = 0; axis < 2; axis++) {
        box.min[axis] = (float)(range->first[axis] * (double)search->grid->spacing[axis] * (1 - 0x1p-23));
        box.max[axis] = (float)(range->end[axis] * (double)search->grid->spacing[axis] * (1 + 0x1p-23));
    }
    return octo_score_box_by_distance(&box, &search->sphere);
}

/* Pushes the nearer half last. */
static void push_range_halves(cell_search *search, const cell_range *range)
{
    const int axis = range->end[1] - range->first[1] > range->end[0] - range->first[0];
    cell_range halves[2] = {*range, *range};
    halves[0].end[axis] = halves[1].first[axis] = range->first[axis] + (range->end[axis] - range->first[axis]) / 2;
    halves[0].score = score_cell_range(search, &halves[0]);
    halves[1].score = score_cell_range(search, &halves[1]);
    const int nearer = halves[1].score < halves[0].score;
    search->stack[search->stack_size++] = halves[1 - nearer];
    search->stack[search->stack_size++] = halves[nearer];
}

/* A point on a cell's border may round into the next cell, which a hit would then name. */
static float move_into_cell(float position, uint32_t cell, float spacing)
{
    const double place = (double)position / spacing;
    if (place < cell) {
        return nextafterf(position, FLT_MAX);
    }
    return place >= cell + 1.0 ? nextafterf(position, 0) : position;
}

static void search_cell(cell_search *search, const cell_range *cell)
{
    const double width = search->grid->spacing[0];
    const double height = search->grid->spacing[1];
    const octo_half_space sides[] = {{{1, 0, 0}, -width * cell->first[0], 0},
                                     {{-1, 0, 0}, width * cell->end[0], 0},
                                     {{0, 1, 0}, -height * cell->first[1], 0},
                                     {{0, -1, 0}, height * cell->end[1], 0}};
    octo_closest closest;
    if (octo_closest_on_primitive(&search->sphere, &search->triangle, sides, 4, &closest)) {
        float *position = closest.surface.position;
        for (int axis = 0; axis < 2; axis++) {
            position[axis] = move_into_cell(position[axis], cell->first[axis], search->grid->spacing[axis]);
        }
        search->closest = closest;
        search->sphere.radius = closest.distance;
    }
}

static void search_cells(cell_search *search)
{
    search->stack[0] = (cell_range){.end = {search->grid->columns, search->grid->rows}};
    search->stack_size = 1;
    while (search->stack_size > 0) {
        const cell_range range = search->stack[--search->stack_size];
        if (range.score > octo_distance_to_limit(search->sphere.radius) ||
            (cells_in_range(&range) <= FEW_CELLS && !range_has_tile(search, &range))) {
            continue;
        }
        if (cells_in_range(&range) > 1) {
            search->sphere.search->stats.nodes_visited++;
            push_range_halves(search, &range);
        } else {
            search->sphere.search->stats.triangles_tested++;
            search_cell(search, &range);
        }
    }
}

/* The nearer triangle goes first, since its point usually rules the other out. */
void octo_find_closest_on_cells(const octo_mesh *mesh, const octo_grid *grid, octo_cell_test is_filled,
                                octo_sphere_search *sphere)
{
    const octo_shape_primitive triangles[2] = {octo_primitive_at(mesh, 0), octo_primitive_at(mesh, 1)};
    double distances[2];
    for (int i = 0; i < 2; i++) {
        octo_closest whole;
        distances[i] = octo_closest_on_primitive(sphere, &triangles[i], NULL, 0, &whole) ? whole.distance : INFINITY;
    }
    for (int i = 0; i < 2 && sphere->radius >= 0; i++) {
        cell_search search = {
            mesh, grid, is_filled, *sphere, triangles[i ^ (distances[1] < distances[0])], .closest.distance = INFINITY};
        search_cells(&search);
        if (search.closest.distance < INFINITY) {
            sphere->on_point(sphere, &search.closest);
        }
    }
}
