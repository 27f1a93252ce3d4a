/*
 * Sums of determinants of floats, without rounding (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast
 * Robust Geometric Predicates", 1997). The result has the true sign, so triangles that share an edge agree on it.
 */
#ifndef OCTO_NARROWPHASE_EXACT_H
#define OCTO_NARROWPHASE_EXACT_H

/* direction . ((a - origin) x (b - origin)): its sign says on which side of the edge from a to b a ray passes. */
double octo_exact_side(const float origin[3], const float direction[3], const float a[3], const float b[3]);

/* (origin - a) . ((b - a) x (c - a)) */
double octo_exact_volume(const float origin[3], const float a[3], const float b[3], const float c[3]);

#endif
