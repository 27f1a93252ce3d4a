/* Ray traversal yields a mesh's leaves near to far, and the raycaster tests their blocks. */
#include "broadphase/quantised_node.h"
#include "broadphase/ray_traversal.h"
#include "broadphase/shifted_ray.h"
#include "narrowphase/raycaster.h"
#include "shape/bvh_mesh.h"

OCTO_ALWAYS_INLINE void test_blocks(const octo_bvh_mesh *mesh, size_t first, size_t count, octo_shape_ray *ray)
{
    for (size_t number = first; number < first + count; number++) {
        octo_block scratch;
        const octo_block *block = mesh->get_block(mesh, number, &scratch);
        ray->search->stats.triangles_tested += OCTO_BLOCK_SIZE;
        octo_block_hits hits;
        octo_raycast_block(&ray->line, block, &hits);
        octo_triangle_hit hit;
        for (uint32_t primitive = 0; octo_next_block_hit(&ray->line, block, &hits, &hit, &primitive);) {
            octo_surface_point point;
            octo_triangle_point(&ray->line, &hit, primitive, &point);
            ray->on_hit(ray, hit.along, &point);
        }
    }
}

/* Returns the t from which the traversal counts. */
OCTO_ALWAYS_INLINE double make_slab_ray(const octo_shape_ray *ray, const octo_box *bounds, octo_slab_ray *slab_ray)
{
    if (ray->min_t >= 0) {
        octo_slab_ray_from_line(slab_ray, &ray->line, (float)octo_min(ray->min_t, FLT_MAX), bounds);
        return 0;
    }
    const octo_dray line = {
        octo_to_double(ray->line.origin), octo_to_double(ray->line.direction), {ray->min_t, ray->max_t}, 0};
    return octo_slab_ray_from_dray(slab_ray, &line, bounds);
}

OCTO_ALWAYS_INLINE void traverse(const octo_bvh_mesh *mesh, const void *nodes, size_t node_size,
                                 octo_node_getter get_node, octo_shape_ray *ray)
{
    octo_slab_ray slab_ray;
    const double shift = make_slab_ray(ray, &mesh->base.bounds, &slab_ray);
    octo_traversal_stack stack;
    octo_ray_traversal traversal;
    octo_ray_traversal_begin_with(&traversal, nodes, node_size, &slab_ray, mesh->leaves, mesh->leaf_size, &stack);
    for (uint32_t leaf = 0;
         octo_ray_traversal_next_with(&traversal, get_node, octo_shifted_limit(ray->max_t, shift), &leaf);) {
        test_blocks(mesh, (size_t)leaf * mesh->blocks_per_leaf, mesh->blocks_per_leaf, ray);
    }
    ray->search->stats.nodes_visited += traversal.nodes_visited;
}

void OCTO_WITH_ISA_SUFFIX(octo_cast_at_blocks)(const octo_bvh_mesh *mesh, octo_shape_ray *ray)
{
    if (ray->search->is_linear) {
        test_blocks(mesh, 0, mesh->block_count, ray);
    } else if (mesh->is_quantised) {
        traverse(mesh, mesh->quantised.nodes, sizeof(octo_quantised_node), octo_get_quantised_node, ray);
    } else if (mesh->has_node_getter) {
        traverse(mesh, mesh, 0, mesh->get_node, ray);
    } else {
        traverse(mesh, mesh->bvh.nodes, sizeof(octo_node), octo_get_stored_node, ray);
    }
}
