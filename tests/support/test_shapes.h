/* The shapes without primitives, as the oracle knows them. */
#ifndef TESTS_SUPPORT_TEST_SHAPES_H
#define TESTS_SUPPORT_TEST_SHAPES_H

#include <octopick/octopick.h>

/* A sphere, a capsule, a cylinder and a custom block. */
#define SOLID_KINDS 4

/* The block fills the lower half of its bounds, so five of its faces lie on them. */
octo_box block_within(const octo_box *bounds);

/* Beside its true hits, the block's callback reports ones that are NaN, infinite or beyond its bounds. */
octo_status create_block(const octo_box *bounds, const octo_allocator *allocator, octo_mesh **mesh);

/* Each is between one and two times `size` across. */
octo_status create_solid(size_t kind, float size, const octo_allocator *allocator, octo_mesh **mesh);

#endif
