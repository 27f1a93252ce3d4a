/* The linear raycaster: an iterator over the triangles of one block that a ray hits. */
#ifndef OCTO_NARROWPHASE_RAYCASTER_H
#define OCTO_NARROWPHASE_RAYCASTER_H

#include "narrowphase/prefilter.h"
#include "narrowphase/triangle.h"

typedef struct octo_block_hits {
    unsigned lanes; /* a bit for each that the prefilter left, and that has yet to be tested */
    float errors[OCTO_BLOCK_SIZE];
} octo_block_hits;

OCTO_ALWAYS_INLINE void octo_raycast_block(const octo_line *line, const octo_block *block, octo_block_hits *hits)
{
    hits->lanes = octo_prefilter_block(line, block, hits->errors);
}

/* Gives the next hit, in lane order. It may lie behind the line's origin. */
OCTO_ALWAYS_INLINE bool octo_next_block_hit(const octo_line *line, const octo_block *block, octo_block_hits *hits,
                                            octo_triangle_hit *hit, uint32_t *primitive)
{
    while (hits->lanes != 0 && octo_block_has_lane(block, octo_lowest_bit(hits->lanes))) {
        const unsigned lane = octo_lowest_bit(hits->lanes);
        hits->lanes &= hits->lanes - 1;
        if (octo_intersect_triangle(line, block, lane, hits->errors[lane], hit)) {
            *primitive = block->primitives[lane];
            return true;
        }
    }
    return false;
}

#endif
