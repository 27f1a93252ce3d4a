/* Brute-force answers to selections, and scenes and regions to ask about. */
#ifndef TESTS_QUERIES_REGION_ORACLE_H
#define TESTS_QUERIES_REGION_ORACLE_H

#include "screen.h"

enum { MOST_ELEMENTS = 60000 };

typedef struct element_set {
    size_t count;
    octo_element_id elements[MOST_ELEMENTS];
} element_set;

/* By the even-odd rule. */
bool polygon_contains(const polygon *outline, dvec point);

polygon outline_of(const octo_region *region);

/* For a region that has options. It ignores `visible_only` and section caps, and lists each element once. */
void oracle_select(const random_scene *world, const octo_region *region, octo_element_kind kind, element_set *set);

void add_element(element_set *set, octo_object object, uint32_t instance, uint32_t part, uint32_t primitive,
                 uint32_t vertex);

/* Sorts the set, and drops its repeats. */
void make_distinct(element_set *set);

/* The set must be distinct. */
bool has_element(const element_set *set, const octo_element_id *element);

/*
 * Asserts that the selection is this distinct set: with room to spare, with just enough, and with too little. For
 * objects it asks octo_select() too.
 */
void assert_selects(octo_scene *scene, const octo_region *region, octo_element_kind kind, const element_set *expected);

/* A near scene whose storage depends on the seed, with parts, hidden parts, posed meshes and a group that moves as one.
 */
void open_scene_with_parts(uint64_t seed, size_t object_count, random_scene *world);

/* Turns some objects into billboards, and some into colliders and custom shapes. */
void add_billboards_and_solids(random_scene *world);

enum { RANDOM_LASSO_POINTS = 9 };

/* It lies within `size` pixels of `centre`. `number` chooses its kind and mode, and whether it lists objects. */
octo_region random_region(random_scene *world, int number, const float centre[2], float size,
                          float lasso[2 * RANDOM_LASSO_POINTS]);

#endif
