/*
 * The raycaster's second step: one ray against one triangle, with the answer that exact arithmetic gives.
 * Möller–Trumbore in double precision decides where it is sure, and exact.h settles the rest.
 */
#ifndef OCTO_NARROWPHASE_TRIANGLE_H
#define OCTO_NARROWPHASE_TRIANGLE_H

#include "base/compiler.h"
#include "geometry/vector.h"
#include "narrowphase/exact.h"

typedef struct octo_crossing {
    double along;       /* in lengths of the direction; negative behind the origin */
    double weights[3];  /* barycentric */
    octo_vector normal; /* out of the front face, of any length */
    bool is_back_face;
} octo_crossing;

OCTO_ALWAYS_INLINE octo_vector triangle_corner(const octo_block *block, unsigned lane, int corner)
{
    return (octo_vector){block->corners[corner][0][lane], block->corners[corner][1][lane],
                         block->corners[corner][2][lane]};
}

/*
 * `float_error` is the sieve's bound on the lane's weights. Edges and corners count. A triangle of no area, or one seen
 * exactly edge-on, is missed.
 */
OCTO_ALWAYS_INLINE bool octo_cross_triangle(const octo_line *line, const octo_block *block, unsigned lane,
                                            float float_error, octo_crossing *crossing)
{
    const octo_vector first = triangle_corner(block, lane, 0);
    const octo_vector edge1 = octo_sub(triangle_corner(block, lane, 1), first);
    const octo_vector edge2 = octo_sub(triangle_corner(block, lane, 2), first);
    const octo_vector offset = octo_sub(octo_widen(line->origin), first);
    const octo_vector heading = octo_widen(line->direction);

    const octo_vector normal = octo_cross(edge1, edge2);
    const octo_vector across = octo_cross(offset, heading);
    double determinant = -octo_dot(heading, normal);
    double u = octo_dot(edge2, across);
    double v = -octo_dot(edge1, across);
    double w = determinant - u - v;
    double along = octo_dot(offset, normal);

    /* Doubles have 29 more bits. The distance is sure if the determinant is, to nearly a float's precision. */
    const double error = 0x1p-29 * float_error;
    const double sign = copysign(1, determinant);
    const double least = octo_min(octo_min(u * sign, v * sign), w * sign);
    if (OCTO_UNLIKELY(!(least > error && fabs(determinant) > 0x1p22 * error))) {
        octo_solution exact;
        const bool is_clear_miss = least < -error && octo_max(octo_max(u * sign, v * sign), w * sign) > error;
        if (is_clear_miss || octo_largest(normal) == 0 || !octo_solve_exactly(line, block, lane, &exact)) {
            return false;
        }
        w = exact.weights[0];
        u = exact.weights[1];
        v = exact.weights[2];
        along = exact.along;
        determinant = w + u + v;
    }
    const double share = 1 / determinant;
    *crossing =
        (octo_crossing){along * share, {fabs(w * share), fabs(u * share), fabs(v * share)}, normal, determinant < 0};
    return true;
}

#endif
