/* Möller–Trumbore in double precision decides where it is sure. Exact arithmetic settles the rest. */
#include "narrowphase/triangle.h"

#include "narrowphase/exact.h"

/* The weights and the distance, each times the determinant, which is the sum of the weights. */
typedef struct solution {
    double weights[3];
    double along;
} solution;

static solution solve_exactly(const float origin[3], const float direction[3], const octo_corners *corners)
{
    const float *a = corners->at[0];
    const float *b = corners->at[1];
    const float *c = corners->at[2];
    return (solution){{octo_exact_side(origin, direction, c, b), octo_exact_side(origin, direction, a, c),
                       octo_exact_side(origin, direction, b, a)},
                      octo_exact_volume(origin, a, b, c)};
}

static double least(const double values[3])
{
    return octo_min(octo_min(values[0], values[1]), values[2]);
}

static double greatest(const double values[3])
{
    return octo_max(octo_max(values[0], values[1]), values[2]);
}

bool octo_cross_triangle(const float origin[3], const float direction[3], const octo_corners *corners,
                         octo_crossing *crossing)
{
    const octo_vector first = octo_widen(corners->at[0]);
    const octo_vector edge1 = octo_sub(octo_widen(corners->at[1]), first);
    const octo_vector edge2 = octo_sub(octo_widen(corners->at[2]), first);
    const octo_vector offset = octo_sub(octo_widen(origin), first);
    const octo_vector heading = octo_widen(direction);

    const octo_vector normal = octo_cross(edge1, edge2);
    const octo_vector across = octo_cross(offset, heading);
    const double u = octo_dot(edge2, across);
    const double v = -octo_dot(edge1, across);
    double determinant = -octo_dot(heading, normal);
    solution found = {{determinant - u - v, u, v}, octo_dot(offset, normal)};

    /* The sieve's bound on the weights, for 53 bits. */
    const double size = octo_max(octo_largest(edge1), octo_largest(edge2));
    const double error = 0x1p-46 * octo_largest(heading) * size * (size + octo_largest(offset));
    const bool is_clear_inside = least(found.weights) > error || greatest(found.weights) < -error;
    const bool is_distance_sure = fabs(determinant) > 0x1p22 * error;
    if (!is_clear_inside || !is_distance_sure) {
        if ((least(found.weights) < -error && greatest(found.weights) > error) || octo_largest(normal) == 0) {
            return false;
        }
        found = solve_exactly(origin, direction, corners);
        determinant = found.weights[0] + found.weights[1] + found.weights[2];
        if ((least(found.weights) < 0 && greatest(found.weights) > 0) || !(fabs(determinant) > 0)) {
            return false;
        }
    }

    const double share = 1 / determinant;
    *crossing = (octo_crossing){
        .along = found.along * share,
        .weights = {fabs(found.weights[0] * share), fabs(found.weights[1] * share), fabs(found.weights[2] * share)},
        .normal = normal,
        .is_back_face = determinant < 0,
    };
    return true;
}
