#include "shape/volume_search.h"

#include "shape/vertex_mesh.h"

/* A leaf is fetched when it is found, and its corners this many leaves later. It is searched as many later again. */
enum { LEAF_DELAY = 4, LEAF_RING = 2 * LEAF_DELAY };

enum { MOST_IN_QUANTISED_LEAF = 2 * OCTO_BLOCK_SIZE };

typedef struct found_leaf {
    uint32_t number;
    bool is_whole;
    /* The primitives of a quantised BVH's leaf. */
    unsigned count;
    uint32_t primitives[MOST_IN_QUANTISED_LEAF];
} found_leaf;

static void prefetch_leaf(const octo_bvh_mesh *mesh, const found_leaf *leaf)
{
    if (mesh->is_quantised) {
        const octo_quantised_bvh *bvh = &mesh->quantised;
        const uint32_t runs = octo_run_count(bvh);
        if (leaf->number >= runs && leaf->number - runs + MOST_IN_QUANTISED_LEAF <= bvh->sorted_count) {
            OCTO_PREFETCH(&bvh->sorted[leaf->number - runs]);
            OCTO_PREFETCH(&bvh->sorted[leaf->number - runs + MOST_IN_QUANTISED_LEAF - 1]);
        }
    } else if (mesh->leaf_size == sizeof(octo_block)) {
        const octo_block *block = (const octo_block *)mesh->leaves + leaf->number;
        OCTO_PREFETCH(block->primitives);
        octo_prefetch_bytes(block, leaf->is_whole ? 0 : sizeof block->corners);
    }
}

static void list_quantised_leaf(const octo_vertex_mesh *mesh, found_leaf *leaf)
{
    const octo_quantised_bvh *bvh = &mesh->bvh_mesh.quantised;
    const uint32_t runs = octo_run_count(bvh);
    unsigned count = leaf->number < runs ? octo_block_primitives(bvh, leaf->number, leaf->primitives) : 0;
    for (bool has_more = leaf->number >= runs; has_more; count++) {
        const uint32_t entry = bvh->sorted[leaf->number - runs + count];
        leaf->primitives[count] = entry & ~OCTO_LAST_IN_LEAF;
        has_more = entry < OCTO_LAST_IN_LEAF;
    }
    leaf->count = count;
    const octo_strided corners = mesh->topology->indices.first ? mesh->topology->indices : mesh->positions;
    const size_t last_byte = mesh->topology->indices.first ? 0 : sizeof(float[3]) - 1;
    for (unsigned i = 0; i < count && !leaf->is_whole; i++) {
        const unsigned char *first =
            octo_element(corners, (size_t)leaf->primitives[i] * mesh->bvh_mesh.base.corner_count);
        OCTO_PREFETCH(first);
        OCTO_PREFETCH(first + last_byte);
    }
}

static void test_quantised_leaf(const octo_vertex_mesh *mesh, const found_leaf *leaf,
                                const octo_primitive_visitor *visitor)
{
    octo_shape_primitive primitive = {.corner_count = mesh->bvh_mesh.base.corner_count};
    for (unsigned i = 0; i < leaf->count; i++) {
        primitive.number = leaf->primitives[i];
        for (unsigned corner = 0; corner < 3; corner++) {
            memcpy(primitive.corners.at[corner],
                   octo_element(mesh->positions, octo_vertex_of(mesh, primitive.number, corner)),
                   sizeof primitive.corners.at[corner]);
        }
        (void)visitor->visit(&primitive, visitor->user);
    }
}

static void search_blocks_of_leaf(const octo_bvh_mesh *mesh, const found_leaf *leaf,
                                  const octo_primitive_visitor *visitor, octo_primitive_taker take)
{
    for (unsigned i = 0; i < mesh->blocks_per_leaf; i++) {
        octo_block scratch;
        const octo_block *block = mesh->get_block(mesh, (size_t)leaf->number * mesh->blocks_per_leaf + i, &scratch);
        unsigned count = 0;
        for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
            count += octo_block_has_lane(block, lane);
        }
        if (leaf->is_whole) {
            take(block->primitives, count, visitor->user);
        }
        for (unsigned lane = 0; lane < count && !leaf->is_whole; lane++) {
            (void)visitor->visit(&(octo_shape_primitive){block->primitives[lane], mesh->base.corner_count,
                                                         octo_block_corners(block, lane)},
                                 visitor->user);
        }
    }
}

/* Only a vertex mesh has a quantised BVH. */
static void search_leaf(const octo_bvh_mesh *mesh, const found_leaf *leaf, const octo_primitive_visitor *visitor,
                        octo_primitive_taker take)
{
    if (!mesh->is_quantised) {
        search_blocks_of_leaf(mesh, leaf, visitor, take);
    } else if (leaf->is_whole) {
        take(leaf->primitives, leaf->count, visitor->user);
    } else {
        test_quantised_leaf((const octo_vertex_mesh *)mesh, leaf, visitor);
    }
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
    octo_best_first_begin(&traversal, self, octo_get_mesh_node, visitor->score, visitor->user,
                          &search->stats.nodes_visited);
    found_leaf ring[LEAF_RING];
    for (size_t step = 0, found = 0; step < found + LEAF_RING; step++) {
        found_leaf *leaf = &ring[step % LEAF_RING];
        if (step >= LEAF_RING) {
            search_leaf(self, leaf, visitor, take);
        }
        if (step >= LEAF_DELAY && step - LEAF_DELAY < found && self->is_quantised) {
            list_quantised_leaf((const octo_vertex_mesh *)mesh, &ring[(step - LEAF_DELAY) % LEAF_RING]);
        }
        if (step == found && octo_best_first_next(&traversal, visitor->limit, &leaf->number)) {
            found++;
            leaf->is_whole = traversal.score == OCTO_SCORE_WHOLE;
            search->stats.triangles_tested += leaf->is_whole ? 0 : OCTO_BLOCK_SIZE * self->blocks_per_leaf;
            prefetch_leaf(self, leaf);
        }
    }
}

bool octo_shares_vertices(const octo_mesh *mesh)
{
    return !octo_is_vertex_mesh(mesh) || ((const octo_vertex_mesh *)mesh)->topology->indices.first;
}
