/* The part that the SAH and Morton builders share: build a binary tree, and collapse it to eight-wide nodes. */
#ifndef OCTO_BROADPHASE_COLLAPSE_H
#define OCTO_BROADPHASE_COLLAPSE_H

#include "broadphase/splitter.h"

/* `count` is at least 1. `job` may be NULL. Its threads may split ranges at once, which never overlap. */
octo_status octo_build_and_collapse(octo_bvh *bvh, octo_heap *heap, const octo_splitter *splitter, size_t count,
                                    octo_job *job);

#endif
