#include "narrowphase/exact.h"

#include <string.h>

/* A sum has four determinants of six products, and each product is split in two. */
enum { MAX_COMPONENTS = 4 * 6 * 2 };

/* A number kept as a sum of doubles whose bits do not overlap, smallest first. */
typedef struct expansion {
    double components[MAX_COMPONENTS];
    size_t count;
} expansion;

static void grow_expansion(expansion *sum, double value)
{
    size_t kept = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const double component = sum->components[i];
        const double rounded = value + component;
        const double virtual_component = rounded - value;
        const double error = (value - (rounded - virtual_component)) + (component - virtual_component);
        if (error != 0) {
            sum->components[kept++] = error;
        }
        value = rounded;
    }
    sum->components[kept] = value;
    sum->count = kept + 1;
}

/*
 * Two floats multiply exactly in a double. Each half of that, 26 bits at most, multiplies exactly by the third. No
 * product here is rounded, so a compiler that fuses multiply-adds changes nothing.
 */
static void add_product(expansion *sum, double a, double b, double c)
{
    const double product = a * b;
    uint64_t bits = 0;
    memcpy(&bits, &product, sizeof bits);
    bits = bits >> 27 << 27;
    double high = 0;
    memcpy(&high, &bits, sizeof high);
    grow_expansion(sum, high * c);
    grow_expansion(sum, (product - high) * c);
}

static void add_determinant(expansion *sum, const float a[3], const float b[3], const float c[3])
{
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        add_product(sum, a[i], b[j], c[k]);
        add_product(sum, -a[i], b[k], c[j]);
    }
}

static double estimate(const expansion *sum)
{
    double value = 0;
    for (size_t i = 0; i < sum->count; i++) {
        value += sum->components[i];
    }
    return value;
}

/* direction . ((a - origin) x (b - origin)): its sign says on which side of the edge from a to b the line passes. */
static double edge_function(const octo_line *line, const float a[3], const float b[3])
{
    expansion sum = {0};
    add_determinant(&sum, line->direction, a, b);
    add_determinant(&sum, line->direction, line->origin, a);
    add_determinant(&sum, line->direction, b, line->origin);
    return estimate(&sum);
}

/* (origin - a) . ((b - a) x (c - a)) */
static double signed_volume(const float origin[3], const float a[3], const float b[3], const float c[3])
{
    expansion sum = {0};
    add_determinant(&sum, origin, b, c);
    add_determinant(&sum, origin, c, a);
    add_determinant(&sum, origin, a, b);
    add_determinant(&sum, a, c, b);
    return estimate(&sum);
}

bool octo_solve_exactly(const octo_line *line, const octo_block *block, unsigned lane, octo_solution *solution)
{
    const octo_corners corners = octo_block_corners(block, lane);
    bool has_positive = false;
    bool has_negative = false;
    for (int corner = 0; corner < 3; corner++) {
        solution->weights[corner] = edge_function(line, corners.at[(corner + 2) % 3], corners.at[(corner + 1) % 3]);
        has_positive |= solution->weights[corner] > 0;
        has_negative |= solution->weights[corner] < 0;
    }
    if (has_positive == has_negative) {
        return false;
    }
    solution->along = signed_volume(line->origin, corners.at[0], corners.at[1], corners.at[2]);
    return true;
}
