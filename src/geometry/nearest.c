#include "geometry/nearest.h"

#include "geometry/welding.h"

/* The nearest point so far on some segments, by its weights. */
typedef struct nearest_weights {
    octo_dvec3 weights;
    double squared_distance;
} nearest_weights;

/* The ends are put in order, so that the direction of the segment changes no bit. */
static void keep_nearest_on_segment(const octo_dvec3 *points, const octo_dvec3 *weights, size_t from, size_t to,
                                    nearest_weights *nearest)
{
    const size_t first = octo_position_precedes(points[to], points[from]) ? to : from;
    const size_t second = from + to - first;
    const octo_dvec3 step = octo_sub(points[second], points[first]);
    const double along = -octo_dot(points[first], step);
    const double whole = octo_dot(step, step);
    const double fraction = along <= 0 ? 0 : along / octo_max(whole, along);
    const octo_dvec3 point = octo_lerp(points[first], points[second], fraction);
    if (octo_dot(point, point) < nearest->squared_distance) {
        *nearest = (nearest_weights){octo_lerp(weights[first], weights[second], fraction), octo_dot(point, point)};
    }
}

octo_dvec3 octo_nearest_on_triangle(const octo_dvec3 corners[3], unsigned corner_count)
{
    static const octo_dvec3 weights[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    nearest_weights nearest = {weights[0], INFINITY};
    if (corner_count < 3) {
        keep_nearest_on_segment(corners, weights, 0, corner_count - 1, &nearest);
        return nearest.weights;
    }
    const octo_dvec3 edges[3] = {octo_sub(corners[2], corners[1]), octo_sub(corners[0], corners[2]),
                                 octo_sub(corners[1], corners[0])};
    const octo_dvec3 normal = octo_cross(edges[0], edges[1]);
    const double size = octo_dot(edges[0], edges[0]) + octo_dot(edges[1], edges[1]);
    /* In a thinner triangle, rounding would move the weights by more than its width. */
    const bool has_area = octo_dot(normal, normal) > 0x1p-52 * size * size;
    double areas[3];
    for (size_t i = 0; i < 3; i++) {
        areas[i] = has_area ? octo_dot(normal, octo_cross(corners[(i + 1) % 3], edges[i])) : 0;
        if (areas[i] <= 0) {
            keep_nearest_on_segment(corners, weights, (i + 1) % 3, (i + 2) % 3, &nearest);
        }
    }
    const double sum = areas[0] + areas[1] + areas[2];
    return nearest.squared_distance < INFINITY ? nearest.weights
                                               : (octo_dvec3){areas[0] / sum, areas[1] / sum, areas[2] / sum};
}

octo_dvec3 octo_nearest_on_outline(const octo_dvec3 corners[3], const octo_polygon *piece)
{
    nearest_weights nearest = {piece->corners[0], INFINITY};
    for (size_t i = 0; i < piece->count; i++) {
        const octo_dvec3 weights[2] = {piece->corners[i], piece->corners[(i + 1) % piece->count]};
        const octo_dvec3 ends[2] = {octo_blend(corners, weights[0]), octo_blend(corners, weights[1])};
        keep_nearest_on_segment(ends, weights, 0, 1, &nearest);
    }
    return nearest.weights;
}

static void rotate_vector_pair(octo_dvec3 *a, octo_dvec3 *b, double cosine, double sine)
{
    const octo_dvec3 turned = octo_add_scaled(octo_scale(*a, cosine), *b, -sine);
    *b = octo_add_scaled(octo_scale(*b, cosine), *a, sine);
    *a = turned;
}

/* Returns false if they were at right angles already. */
static bool make_axes_orthogonal(octo_ellipsoid *ellipsoid, unsigned i, unsigned j)
{
    octo_dvec3 *axes = ellipsoid->axes;
    const double squares[2] = {octo_dot(axes[i], axes[i]), octo_dot(axes[j], axes[j])};
    const double product = 2 * octo_dot(axes[i], axes[j]);
    if (fabs(product) <= 0x1p-50 * (squares[0] + squares[1])) {
        return false;
    }
    const double difference = squares[1] - squares[0];
    const double tangent = product / (difference + copysign(hypot(difference, product), difference));
    const double cosine = 1 / sqrt(1 + tangent * tangent);
    rotate_vector_pair(&axes[i], &axes[j], cosine, cosine * tangent);
    rotate_vector_pair(&ellipsoid->sources[i], &ellipsoid->sources[j], cosine, cosine * tangent);
    return true;
}

/* The singular value decomposition by one-sided Jacobi rotations. */
void octo_find_principal_axes(octo_ellipsoid *ellipsoid)
{
    enum { MOST_SWEEPS = 16 };
    bool has_turned = true;
    for (int sweep = 0; sweep < MOST_SWEEPS && has_turned; sweep++) {
        has_turned = make_axes_orthogonal(ellipsoid, 0, 1);
        for (unsigned i = 0; i < 2 && ellipsoid->axis_count == 3; i++) {
            has_turned |= make_axes_orthogonal(ellipsoid, i, 2);
        }
    }
}

/*
 * Where the distance is stationary, the point's coordinate on each axis is pull / (gap + m), for an m that makes their
 * squares sum to 1. A gap is the axis's squared length less that of the shortest.
 */
typedef struct secular_equation {
    double pulls[3], gaps[3];
} secular_equation;

/*
 * Newton's method on one over the point's length. That is concave between its poles, so from a start beside the pole at
 * 0, where the length is at least 1, each step moves away from the pole and none passes the root.
 */
static octo_dvec3 solve_secular_equation(const octo_ellipsoid *ellipsoid, const secular_equation *equation, double m)
{
    enum { MOST_STEPS = 100 };
    octo_dvec3 point = ellipsoid->sources[0];
    for (int step = 0; step < MOST_STEPS; step++) {
        octo_dvec3 next = {0};
        double slope = 0;
        for (unsigned i = 0; i < ellipsoid->axis_count; i++) {
            const double divisor = equation->gaps[i] + m;
            if (equation->pulls[i] == 0) {
                continue;
            }
            if (2 * fabs(divisor) < fabs(equation->pulls[i])) {
                return point; /* It has come to another pole, so there was no root. */
            }
            const double coordinate = equation->pulls[i] / divisor;
            next = octo_add_scaled(next, ellipsoid->sources[i], coordinate);
            slope += coordinate * coordinate / divisor;
        }
        const double length = octo_length(next);
        point = length > 0.5 ? octo_scale(next, 1 / length) : point;
        if (length <= 1 + 0x1p-48 || slope * m <= 0) {
            break;
        }
        m += (length - 1) * length * length / slope;
    }
    return point;
}

/* The nearest point has m above 0, and the other local minimum has the first root below 0. */
void octo_nearest_on_ellipsoid(const octo_ellipsoid *ellipsoid, octo_dvec3 centre, octo_dvec3 directions[2])
{
    secular_equation equation = {0};
    unsigned shortest = 0;
    double magnitude = 0;
    for (unsigned i = 0; i < ellipsoid->axis_count; i++) {
        equation.pulls[i] = -octo_dot(ellipsoid->axes[i], centre);
        equation.gaps[i] = octo_dot(ellipsoid->axes[i], ellipsoid->axes[i]);
        shortest = equation.gaps[i] < equation.gaps[shortest] ? i : shortest;
        magnitude += fabs(equation.pulls[i]) + equation.gaps[i];
    }
    /* With no pull along the shortest axis there would be no pole. This one is far too slight to change a distance. */
    const double pull = octo_max(fabs(equation.pulls[shortest]), octo_max(0x1p-100 * magnitude, 0x1p-900));
    equation.pulls[shortest] = copysign(pull, equation.pulls[shortest]);
    const double least_square = equation.gaps[shortest];
    double start = 0;
    for (unsigned i = 0; i < ellipsoid->axis_count; i++) {
        equation.gaps[i] -= least_square;
        start = octo_max(start, fabs(equation.pulls[i]) - equation.gaps[i]);
    }
    directions[0] = solve_secular_equation(ellipsoid, &equation, start);
    directions[1] = solve_secular_equation(ellipsoid, &equation, -pull);
}
