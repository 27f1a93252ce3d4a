#include "shape/bvh_mesh.h"

#include "broadphase/quantised_node.h"
#include "shape/sphere_search.h"

void octo_bvh_mesh_cast_ray(const octo_mesh *mesh, octo_shape_ray *ray)
{
    static octo_bvh_mesh_kernel *const kernels[] = {OCTO_KERNEL_TABLE(octo_cast_at_blocks)};
    kernels[ray->search->instruction_set]((const octo_bvh_mesh *)mesh, ray);
}

/* Returns the visitor's new limit. */
static float visit_blocks(const octo_bvh_mesh *mesh, size_t first, size_t count, octo_search_settings *search,
                          const octo_primitive_visitor *visitor, float limit)
{
    for (size_t number = first; number < first + count && limit >= 0; number++) {
        octo_block scratch;
        const octo_block *block = mesh->get_block(mesh, number, &scratch);
        search->stats.triangles_tested += OCTO_BLOCK_SIZE;
        for (unsigned lane = 0; octo_block_has_lane(block, lane) && limit >= 0; lane++) {
            const octo_shape_primitive primitive = {block->primitives[lane], mesh->base.corner_count,
                                                    octo_block_corners(block, lane)};
            limit = visitor->visit(&primitive, visitor->user);
        }
    }
    return limit;
}

const octo_node *octo_get_mesh_node(const void *bvh_mesh, uint32_t number, octo_node *scratch)
{
    const octo_bvh_mesh *mesh = bvh_mesh;
    if (mesh->is_quantised) {
        return octo_get_quantised_node(mesh->quantised.nodes, number, scratch);
    }
    return mesh->has_node_getter ? mesh->get_node(mesh, number, scratch) : &mesh->bvh.nodes[number];
}

void octo_visit_below_nodes(const octo_bvh_mesh *mesh, const void *nodes, octo_node_getter get_node,
                            octo_search_settings *search, const octo_primitive_visitor *visitor)
{
    float limit = visitor->limit;
    if (search->is_linear) {
        (void)visit_blocks(mesh, 0, mesh->block_count, search, visitor, limit);
        return;
    }
    octo_best_first traversal;
    octo_best_first_begin(&traversal, nodes, get_node, visitor->score, visitor->user, &search->stats.nodes_visited);
    for (uint32_t leaf = 0; limit >= 0 && octo_best_first_next(&traversal, limit, &leaf);) {
        limit = visit_blocks(mesh, (size_t)leaf * mesh->blocks_per_leaf, mesh->blocks_per_leaf, search, visitor, limit);
    }
}

void octo_bvh_mesh_visit_primitives(const octo_mesh *mesh, octo_search_settings *search,
                                    const octo_primitive_visitor *visitor)
{
    octo_visit_below_nodes((const octo_bvh_mesh *)mesh, mesh, octo_get_mesh_node, search, visitor);
}

void octo_bvh_mesh_find_closest(const octo_mesh *mesh, octo_sphere_search *sphere)
{
    static octo_closest_point_kernel *const kernels[] = {OCTO_KERNEL_TABLE(octo_find_closest_in_blocks)};
    if (sphere->section_plane_count == 0) {
        kernels[sphere->search->instruction_set]((const octo_bvh_mesh *)mesh, sphere);
    } else {
        const octo_primitive_visitor visitor = octo_sphere_visitor(sphere);
        octo_bvh_mesh_visit_primitives(mesh, sphere->search, &visitor);
    }
}
