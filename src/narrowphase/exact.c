#include "narrowphase/exact.h"

/* Four determinants of six products, each in two halves. */
enum { MOST_PARTS = 4 * 6 * 2 };

/* A number kept as a sum of doubles whose bits do not overlap, smallest first. */
typedef struct expansion {
    double parts[MOST_PARTS];
    size_t count;
} expansion;

static void add(expansion *sum, double value)
{
    size_t kept = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const double part = sum->parts[i];
        const double rounded = value + part;
        const double part_taken = rounded - value;
        const double lost = (value - (rounded - part_taken)) + (part - part_taken);
        if (lost != 0) {
            sum->parts[kept++] = lost;
        }
        value = rounded;
    }
    sum->parts[kept] = value;
    sum->count = kept + 1;
}

/* Two floats multiply exactly in a double. Each half of that, 26 bits at most, multiplies exactly by the third. */
static void add_product(expansion *sum, double a, double b, double c)
{
    const double product = a * b;
    const double shifted = product * (0x1p27 + 1);
    const double high = shifted - (shifted - product);
    add(sum, high * c);
    add(sum, (product - high) * c);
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

static double value_of(const expansion *sum)
{
    double value = 0;
    for (size_t i = 0; i < sum->count; i++) {
        value += sum->parts[i];
    }
    return value;
}

/* direction . ((a - origin) x (b - origin)): its sign says on which side of the edge from a to b the line passes. */
static double side_of(const octo_line *line, const float a[3], const float b[3])
{
    expansion sum = {0};
    add_determinant(&sum, line->direction, a, b);
    add_determinant(&sum, line->direction, line->origin, a);
    add_determinant(&sum, line->direction, b, line->origin);
    return value_of(&sum);
}

/* (origin - a) . ((b - a) x (c - a)) */
static double volume_of(const float origin[3], const float a[3], const float b[3], const float c[3])
{
    expansion sum = {0};
    add_determinant(&sum, origin, b, c);
    add_determinant(&sum, origin, c, a);
    add_determinant(&sum, origin, a, b);
    add_determinant(&sum, a, c, b);
    return value_of(&sum);
}

bool octo_solve_exactly(const octo_line *line, const octo_block *block, unsigned lane, octo_solution *solution)
{
    const octo_corners corners = octo_block_corners(block, lane);
    bool has_positive = false;
    bool has_negative = false;
    for (int corner = 0; corner < 3; corner++) {
        solution->weights[corner] = side_of(line, corners.at[(corner + 2) % 3], corners.at[(corner + 1) % 3]);
        has_positive |= solution->weights[corner] > 0;
        has_negative |= solution->weights[corner] < 0;
    }
    if (has_positive == has_negative) {
        return false;
    }
    solution->along = volume_of(line->origin, corners.at[0], corners.at[1], corners.at[2]);
    return true;
}
