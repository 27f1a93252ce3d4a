#include "shape/volume_search.h"

#include "broadphase/quantised_node.h"
#include "shape/vertex_mesh.h"

static void take_block(const octo_bvh_mesh *mesh, size_t number, octo_primitive_taker take, void *user)
{
    octo_block scratch;
    if (mesh->is_quantised) {
        take(scratch.primitives, octo_block_primitives(&mesh->quantised, (uint32_t)number, scratch.primitives), user);
        return;
    }
    const octo_block *block = mesh->get_block(mesh, number, &scratch);
    unsigned count = 0;
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
        count += octo_block_has_lane(block, lane);
    }
    take(block->primitives, count, user);
}

static void test_block(const octo_bvh_mesh *mesh, size_t number, const octo_primitive_visitor *visitor)
{
    octo_block scratch;
    const octo_block *block = mesh->get_block(mesh, number, &scratch);
    for (unsigned lane = 0; octo_block_has_lane(block, lane); lane++) {
        (void)visitor->visit(
            &(octo_shape_primitive){block->primitives[lane], mesh->base.corner_count, octo_block_corners(block, lane)},
            visitor->user);
    }
}

static void begin_volume_traversal(const octo_bvh_mesh *mesh, octo_search_settings *search,
                                   const octo_primitive_visitor *visitor, octo_best_first *traversal)
{
    const void *nodes = mesh->is_quantised ? (const void *)mesh->quantised.nodes : mesh;
    const octo_node_getter get_node = mesh->is_quantised ? octo_get_quantised_node : mesh->get_node;
    const bool is_stored = !mesh->is_quantised && !mesh->has_node_getter;
    octo_best_first_begin_with(traversal, is_stored ? mesh->bvh.nodes : nodes,
                               is_stored ? octo_get_stored_node : get_node, visitor->score, visitor->user,
                               &search->stats.nodes_visited);
}

void octo_search_volume(const octo_mesh *mesh, octo_search_settings *search, const octo_primitive_visitor *visitor,
                        octo_primitive_taker take)
{
    if (mesh->ops->visit_primitives != octo_bvh_mesh_visit_primitives) {
        mesh->ops->visit_primitives(mesh, search, visitor);
        return;
    }
    const octo_bvh_mesh *self = (const octo_bvh_mesh *)mesh;
    octo_best_first traversal;
    begin_volume_traversal(self, search, visitor, &traversal);
    for (uint32_t leaf = 0; octo_best_first_next(&traversal, visitor->limit, &leaf);) {
        const size_t first = (size_t)leaf * self->blocks_per_leaf;
        for (size_t number = first; number < first + self->blocks_per_leaf; number++) {
            if (traversal.score == OCTO_SCORE_WHOLE) {
                take_block(self, number, take, visitor->user);
            } else {
                search->stats.triangles_tested += OCTO_BLOCK_SIZE;
                test_block(self, number, visitor);
            }
        }
    }
}

bool octo_shares_vertices(const octo_mesh *mesh)
{
    return !octo_is_vertex_mesh(mesh) || ((const octo_vertex_mesh *)mesh)->topology->indices.first;
}
