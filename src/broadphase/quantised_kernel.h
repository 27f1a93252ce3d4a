/* The steps of a quantised build that use the vector lanes. */
#ifndef OCTO_BROADPHASE_QUANTISED_KERNEL_H
#define OCTO_BROADPHASE_QUANTISED_KERNEL_H

#include "base/kernels.h"
#include "broadphase/spatial_sort.h"

/* What the builder knows of a run. */
typedef union octo_run {
    struct octo_run_leaf {
        uint32_t marker; /* OCTO_RUN_IS_LEAF, which is no Morton code */
        uint32_t code;
        octo_box box;
    } leaf;
    uint32_t codes[OCTO_NODE_WIDTH]; /* Those of its primitives, if it is broken up. */
} octo_run;

#define OCTO_RUN_IS_LEAF UINT32_MAX

/* Gives a leaf's box, and returns the number by which the finished node names it. */
typedef uint32_t (*octo_leaf_getter)(const void *context, uint32_t item, octo_box *box);

typedef struct octo_node_fit {
    octo_quantised_node *nodes;
    octo_box *boxes; /* The exact box of each node that has been fitted. */
    octo_leaf_getter get_leaf;
    const void *context;
} octo_node_fit;

typedef struct octo_quantised_kernels {
    /* Decides which of a range of runs are leaves, and returns how many. */
    uint32_t (*measure_runs)(const octo_quantised_bvh *bvh, const octo_quantised_build *build, octo_range range,
                             octo_run *runs);
    void (*measure_leaf)(const octo_quantised_bvh *bvh, const octo_box_source *primitives, uint32_t leaf,
                         octo_box *box);
    /* Gives a range of nodes their boxes, last first. Their children and counts are set, and later nodes are fitted. */
    void (*fit_nodes)(const octo_node_fit *fit, octo_range range);
} octo_quantised_kernels;

extern const octo_quantised_kernels OCTO_KERNEL_VERSIONS(octo_quantised_kernels);

static inline const octo_quantised_kernels *octo_quantised_kernels_for(const octo_quantised_build *build)
{
    static const octo_quantised_kernels *const kernels[] = {OCTO_KERNEL_TABLE(&octo_quantised_kernels)};
    return kernels[build->instruction_set];
}

#endif
