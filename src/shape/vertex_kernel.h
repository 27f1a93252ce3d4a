/* Reading a vertex mesh's arrays, eight elements at a time. */
#ifndef OCTO_SHAPE_VERTEX_KERNEL_H
#define OCTO_SHAPE_VERTEX_KERNEL_H

#include "base/instruction_set.h"
#include "shape/vertex_mesh.h"

typedef struct octo_vertex_kernels {
    /* Gives the box around a range of positions, and returns false if one is not finite. */
    bool (*measure_positions)(octo_strided positions, octo_range range, octo_box *box);
    uint32_t (*greatest_index)(octo_strided indices, octo_range range);
    /* Sets a block's corners to those of eight primitives. */
    void (*gather_corners)(const octo_vertex_mesh *mesh, const uint32_t primitives[OCTO_BLOCK_SIZE], octo_block *block);
    /* The `get_block` of a mesh with a quantised BVH. */
    const octo_block *(*gather_block)(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch);
    /* The `get_boxes` of an octo_box_source whose context is the mesh. */
    void (*gather_boxes)(const void *mesh, const uint32_t primitives[OCTO_BLOCK_SIZE], octo_lane_boxes *boxes);
} octo_vertex_kernels;

extern const octo_vertex_kernels OCTO_KERNEL_VERSIONS(octo_vertex_kernels);

/* A mesh belongs to no scene, so it uses the best instruction set. They all give the same bits. */
static inline octo_instruction_set octo_mesh_instruction_set(void)
{
    octo_instruction_set set = OCTO_INSTRUCTIONS_PORTABLE;
    (void)octo_choose_instruction_set(OCTO_INSTRUCTIONS_BEST, &set);
    return set;
}

static inline const octo_vertex_kernels *octo_vertex_kernels_for(octo_instruction_set set)
{
    static const octo_vertex_kernels *const kernels[] = {OCTO_KERNEL_TABLE(&octo_vertex_kernels)};
    return kernels[set];
}

static inline const octo_vertex_kernels *octo_best_vertex_kernels(void)
{
    return octo_vertex_kernels_for(octo_mesh_instruction_set());
}

#endif
