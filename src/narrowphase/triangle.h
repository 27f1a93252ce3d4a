/*
 * The raycaster's second step: one ray against one triangle, with the answer that exact arithmetic gives.
 * Möller–Trumbore in double precision decides the cases outside its error bound, and exact.h decides the rest.
 */
#ifndef OCTO_NARROWPHASE_TRIANGLE_H
#define OCTO_NARROWPHASE_TRIANGLE_H

#include "base/compiler.h"
#include "geometry/dvec3.h"
#include "narrowphase/exact.h"

typedef struct octo_triangle_hit {
    double along;      /* The ray parameter, in lengths of the direction. Negative behind the origin. */
    double weights[3]; /* Barycentric. */
    octo_dvec3 normal; /* It points out of the front face, and has any length. */
    bool is_back_face;
} octo_triangle_hit;

OCTO_ALWAYS_INLINE octo_dvec3 triangle_corner(const octo_block *block, unsigned lane, int corner)
{
    return (octo_dvec3){block->corners[corner][0][lane], block->corners[corner][1][lane],
                        block->corners[corner][2][lane]};
}

/*
 * `float_error` is the prefilter's error bound on the lane's weights. Edges and corners count as hits. A triangle of no
 * area, or one seen exactly edge-on, is missed.
 */
OCTO_ALWAYS_INLINE bool octo_intersect_triangle(const octo_line *line, const octo_block *block, unsigned lane,
                                                float float_error, octo_triangle_hit *hit)
{
    const octo_dvec3 first = triangle_corner(block, lane, 0);
    const octo_dvec3 edge1 = octo_sub(triangle_corner(block, lane, 1), first);
    const octo_dvec3 edge2 = octo_sub(triangle_corner(block, lane, 2), first);
    const octo_dvec3 offset = octo_sub(octo_to_double(line->origin), first);
    const octo_dvec3 direction = octo_to_double(line->direction);

    const octo_dvec3 normal = octo_cross(edge1, edge2);
    const octo_dvec3 q = octo_cross(offset, direction);
    double determinant = -octo_dot(direction, normal);
    double u = octo_dot(edge2, q);
    double v = -octo_dot(edge1, q);
    double w = determinant - u - v;
    double along = octo_dot(offset, normal);

    /*
     * Doubles have 29 more bits than floats. The distance is reliable if the determinant is accurate to nearly float
     * precision.
     */
    const double error = 0x1p-29 * float_error;
    const double sign = copysign(1, determinant);
    const double least = octo_min(octo_min(u * sign, v * sign), w * sign);
    if (OCTO_UNLIKELY(!(least > error && fabs(determinant) > 0x1p22 * error))) {
        octo_solution exact;
        const bool is_clear_miss = least < -error && octo_max(octo_max(u * sign, v * sign), w * sign) > error;
        if (is_clear_miss || octo_max_abs(normal) == 0 || !octo_solve_exactly(line, block, lane, &exact)) {
            return false;
        }
        w = exact.weights[0];
        u = exact.weights[1];
        v = exact.weights[2];
        along = exact.along;
        determinant = w + u + v;
    }
    const double inverse = 1 / determinant;
    *hit = (octo_triangle_hit){
        along * inverse, {fabs(w * inverse), fabs(u * inverse), fabs(v * inverse)}, normal, determinant < 0};
    return true;
}

#endif
