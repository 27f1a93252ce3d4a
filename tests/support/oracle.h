/*
 * Judges ray picks by testing every triangle in double precision, in world space.
 *
 * Rounding may turn a ray that grazes an edge either way. So the oracle sorts crossings into the sure and the merely
 * possible: every reported hit must be possible, and no sure one may be passed over.
 * It knows every option but `hit_filter`, `radius` and `at_rest`, and passes no verdict on lines and points.
 * The checks return NULL for a right answer, and else a static phrase that says what is wrong.
 */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <octopick/octopick.h>

/* The most hits that can be judged at once. */
#define ORACLE_MAX_HITS 256

/* Judges the result of octo_pick(). The options may be NULL. */
const char *oracle_check_hit(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                             const octo_hit *hit);

/* Judges the result of octo_pick_all(). */
const char *oracle_check_hits(octo_scene *scene, const octo_ray *ray, const octo_pick_options *options,
                              const octo_hit *hits, size_t capacity, size_t count);

/* Says whether every field of two hits has the same bits. */
bool same_hit(const octo_hit *a, const octo_hit *b);

#endif
