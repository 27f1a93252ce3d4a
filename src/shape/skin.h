/*
 * A mesh's joints, weights and morph targets, and what it takes to bound the nodes of its BVH in any pose (after Kavan
 * and Žára, "Fast Collision Detection for Skeletally Deformable Models", 2005, with boxes in place of spheres).
 *
 * A node lists, for each joint that moves vertices below it, the bind-pose box of those vertices in each child. Weights
 * are not negative and sum to 1, so a skinned vertex lies in the convex hull of its images under its joints. It is
 * therefore in the box around the images of those boxes. A node also lists the range of each morph target's offsets,
 * which widens the boxes first.
 */
#ifndef OCTO_SHAPE_SKIN_H
#define OCTO_SHAPE_SKIN_H

#include "base/array.h"
#include "shape/vertex_mesh.h"

#include <octopick/skin.h>

/* It has the number of the node of the mesh's BVH that it describes. */
typedef struct octo_skin_node {
    uint32_t children[OCTO_NODE_WIDTH];
    uint32_t count;
    uint32_t joint_count, morph_count;
    size_t first; /* in `boxes` and `owners`, where its joints come before its morphs */
} octo_skin_node;

typedef struct octo_skin {
    /* The counts are the desc's. A skin without joints has no influences, and lists joint 0 for every vertex. */
    uint32_t influence_count, joint_count, morph_count;
    uint16_t *joints;
    float *weights, *morph_offsets;
    octo_instruction_set instruction_set;

    octo_skin_node *nodes;
    size_t node_count;
    OCTO_ARRAY(octo_lane_boxes) boxes; /* A child that a joint does not move has the empty box. */
    OCTO_ARRAY(uint16_t) owners;       /* the joint or morph that each entry of `boxes` belongs to */

    /* The same for the whole mesh, with one of the root's joints or morphs in each lane. */
    struct octo_root_joints *root_joints;
    octo_box *root_offsets;
} octo_skin;

/* The last of these repeats a joint to fill its lanes. */
typedef struct octo_root_joints {
    octo_lane_boxes boxes;
    alignas(64) uint16_t numbers[OCTO_NODE_WIDTH];
} octo_root_joints;

/* A skin without joints is posed with one matrix, the identity. */
static inline size_t octo_matrix_count(const octo_skin *skin)
{
    return skin->joint_count > 0 ? skin->joint_count : 1;
}

static inline size_t octo_root_joint_groups(const octo_skin *skin)
{
    return (skin->nodes->joint_count + OCTO_NODE_WIDTH - 1) / OCTO_NODE_WIDTH;
}

/* Checks all but the contents of the arrays. */
octo_status octo_check_skin_desc(const octo_skin_desc *desc);

/* Gives a skin to a mesh whose BVH is built. After a failure, the mesh holds what is left to free. */
octo_status octo_add_skin(octo_vertex_mesh *mesh, const octo_skin_desc *desc);

/* Makes the nodes and the root's boxes, once the skin has its arrays. */
octo_status octo_build_skin_nodes(octo_vertex_mesh *mesh);

void octo_free_skin(octo_vertex_mesh *mesh);

#endif
