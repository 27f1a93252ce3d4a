/* The BVH of a vertex mesh, and the blocks that its leaves name. */
#include "base/result.h"
#include "broadphase/build.h"
#include "shape/vertex_mesh.h"

#include <string.h>

static const float *position_of(const octo_vertex_mesh *mesh, uint32_t vertex)
{
    return &mesh->positions[3 * (size_t)vertex];
}

/* Gives a block the corners of the primitives that it names, and returns their box. */
static octo_box fill_block(const octo_vertex_mesh *mesh, octo_block *block)
{
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
        uint32_t vertices[3];
        octo_primitive_vertices(mesh, block->primitives[octo_block_has_lane(block, lane) ? lane : 0], vertices);
        for (unsigned corner = 0; corner < 3; corner++) {
            octo_block_set_corner(block, lane, corner, position_of(mesh, vertices[corner]));
        }
    }
    octo_node lanes;
    for (int axis = 0; axis < 3; axis++) {
        for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
            const float a = block->corners[0][axis][lane];
            const float b = block->corners[1][axis][lane];
            const float c = block->corners[2][axis][lane];
            lanes.bounds[axis][0][lane] = octo_minf(octo_minf(a, b), c);
            lanes.bounds[axis][1][lane] = octo_maxf(octo_maxf(a, b), c);
        }
    }
    return octo_node_box(&lanes);
}

static size_t count_leaves(const octo_bvh *bvh)
{
    size_t children = 0;
    for (size_t i = 0; i < bvh->node_count; i++) {
        children += bvh->nodes[i].count;
    }
    return children - (bvh->node_count - 1);
}

static const octo_block *get_stored_block(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch)
{
    (void)scratch;
    return &((const octo_vertex_mesh *)mesh)->blocks[number];
}

static octo_status allocate_blocks(octo_vertex_mesh *mesh)
{
    octo_bvh_mesh *bvh_mesh = &mesh->bvh_mesh;
    bvh_mesh->block_count = count_leaves(&bvh_mesh->bvh);
    bvh_mesh->blocks_per_leaf = 1;
    bvh_mesh->get_block = get_stored_block;
    bvh_mesh->leaves = mesh->blocks = octo_allocate(&bvh_mesh->base.heap, bvh_mesh->block_count, sizeof(octo_block));
    bvh_mesh->leaf_size = sizeof(octo_block);
    return mesh->blocks ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
}

/* Turns each leaf's items into a block. Neighbours in the BVH become neighbours in memory. */
static octo_status pack_leaves(octo_vertex_mesh *mesh, const octo_build_item *items)
{
    OCTO_TRY(allocate_blocks(mesh));
    uint32_t number = 0;
    for (size_t i = 0; i < mesh->bvh_mesh.bvh.node_count; i++) {
        octo_node *node = &mesh->bvh_mesh.bvh.nodes[i];
        for (uint32_t *child = node->children; child < node->children + node->count; child++) {
            if (!octo_is_leaf(*child)) {
                continue;
            }
            octo_block *block = &mesh->blocks[number];
            for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
                block->primitives[lane] =
                    lane < octo_leaf_count(*child) ? items[octo_leaf_first(*child) + lane].number : OCTO_NO_INDEX;
            }
            (void)fill_block(mesh, block);
            *child = OCTO_LEAF_BIT | number++;
        }
    }
    return OCTO_OK;
}

octo_status octo_vertex_mesh_build(octo_vertex_mesh *mesh)
{
    octo_heap *heap = &mesh->bvh_mesh.base.heap;
    const size_t count = mesh->bvh_mesh.base.primitive_count;
    octo_build_item *items = octo_allocate(heap, count, sizeof *items);
    if (!items) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t primitive = 0; primitive < count; primitive++) {
        uint32_t vertices[3];
        octo_primitive_vertices(mesh, primitive, vertices);
        octo_box box = octo_empty_box();
        for (int corner = 0; corner < 3; corner++) {
            octo_box_add_point(&box, position_of(mesh, vertices[corner]));
        }
        items[primitive] = octo_make_build_item(&box, primitive);
    }
    octo_status status = octo_build_sah(&mesh->bvh_mesh.bvh, heap, items, count, OCTO_BLOCK_SIZE);
    if (status == OCTO_OK) {
        status = pack_leaves(mesh, items);
    }
    octo_free(heap, items, count, sizeof *items);
    return status;
}

octo_status octo_vertex_mesh_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original)
{
    OCTO_TRY(octo_bvh_copy(&mesh->bvh_mesh.bvh, &mesh->bvh_mesh.base.heap, &original->bvh_mesh.bvh));
    OCTO_TRY(allocate_blocks(mesh));
    for (size_t i = 0; i < mesh->bvh_mesh.bvh.node_count; i++) {
        octo_node *node = &mesh->bvh_mesh.bvh.nodes[i];
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (octo_is_leaf(node->children[lane])) {
                const uint32_t number = octo_leaf_item(node->children[lane]);
                octo_block *block = &mesh->blocks[number];
                memcpy(block->primitives, original->blocks[number].primitives, sizeof block->primitives);
                const octo_box box = fill_block(mesh, block);
                octo_set_lane_box(node, lane, &box);
            }
        }
    }
    octo_bvh_refit(&mesh->bvh_mesh.bvh);
    return OCTO_OK;
}
