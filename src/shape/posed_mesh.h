/*
 * A skinned mesh in one pose. It holds only the pose, and works out a node's boxes and a block's corners when a query
 * asks for them. To all but its only owner it is immutable, like any other mesh.
 */
#ifndef OCTO_SHAPE_POSED_MESH_H
#define OCTO_SHAPE_POSED_MESH_H

#include "shape/skin.h"

typedef struct octo_posed_mesh {
    octo_bvh_mesh bvh_mesh;
    octo_vertex_mesh *rest; /* retained */
    float *matrices;        /* There is at least one. The morph weights follow them. */
    float *morph_weights;
    float margin; /* A bound on the rounding errors of a box and a vertex together. */
} octo_posed_mesh;

/*
 * Makes `*posed` the mesh in this pose. It starts as NULL or as an earlier result for the same mesh, which is reused
 * if nothing else refers to it, and released otherwise. `is_change` is false if it had this pose already.
 */
octo_status octo_pose_mesh(octo_mesh *mesh, const octo_pose *pose, const octo_allocator *allocator, octo_mesh **posed,
                           bool *is_change);

/* NULL for a mesh without one, and for NULL. */
const octo_skin *octo_skin_of(const octo_mesh *mesh);

/* Each gives the same bits on every instruction set. */
typedef struct octo_skin_kernels {
    /* Checks the numbers of a pose that has at least one matrix, and gives its box and margin. */
    octo_status (*measure_pose)(const octo_vertex_mesh *rest, const octo_pose *pose, octo_box *bounds, float *margin);
    octo_node_getter get_node;
    const octo_block *(*get_block)(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch);
    void (*get_vertex)(const octo_posed_mesh *mesh, size_t vertex, float position[3]);
} octo_skin_kernels;

extern const octo_skin_kernels OCTO_KERNEL_VERSIONS(octo_skin_kernels);

#endif
