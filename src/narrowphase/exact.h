/*
 * Sums of determinants of floats, without rounding (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast
 * Robust Geometric Predicates", 1997). The result has the true sign, so triangles that share an edge agree on it.
 */
#ifndef OCTO_NARROWPHASE_EXACT_H
#define OCTO_NARROWPHASE_EXACT_H

#include "geometry/line.h"
#include "narrowphase/block.h"

/* The barycentric weights and the ray parameter, not yet divided by the sum of the weights. */
typedef struct octo_solution {
    double weights[3];
    double along;
} octo_solution;

/* Returns false if the line misses the lane's triangle, or lies in its plane. */
bool octo_solve_exactly(const octo_line *line, const octo_block *block, unsigned lane, octo_solution *solution);

#endif
