/* The BVH of a vertex mesh, and the blocks that its leaves name. */
#include "base/result.h"
#include "broadphase/build.h"
#include "shape/vertex_kernel.h"

/* What the tasks of a build share. */
typedef struct block_builder {
    octo_vertex_mesh *mesh;
    const octo_vertex_kernels *kernels;
    octo_build_item *items;
    uint32_t first_blocks[OCTO_MAX_CHUNKS]; /* of each chunk of nodes */
} block_builder;

/* Gives a block the corners of the primitives that it names. */
static void fill_block(const block_builder *build, octo_block *block)
{
    uint32_t primitives[OCTO_BLOCK_SIZE];
    for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
        primitives[lane] = block->primitives[octo_block_has_lane(block, lane) ? lane : 0];
    }
    build->kernels->gather_corners(build->mesh, primitives, block);
}

static octo_box block_box(const octo_block *block)
{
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

static uint32_t count_leaves(const octo_bvh *bvh, octo_range nodes)
{
    uint32_t leaves = 0;
    for (const octo_node *node = &bvh->nodes[nodes.start]; node < &bvh->nodes[nodes.start + nodes.count]; node++) {
        for (unsigned lane = 0; lane < node->count; lane++) {
            leaves += octo_is_leaf(node->children[lane]);
        }
    }
    return leaves;
}

static const octo_block *get_stored_block(const octo_bvh_mesh *mesh, size_t number, octo_block *scratch)
{
    (void)scratch;
    return &((const octo_vertex_mesh *)mesh)->blocks[number];
}

static octo_status allocate_blocks(octo_vertex_mesh *mesh, size_t count)
{
    octo_bvh_mesh *bvh_mesh = &mesh->bvh_mesh;
    bvh_mesh->block_count = count;
    bvh_mesh->blocks_per_leaf = 1;
    bvh_mesh->get_block = get_stored_block;
    bvh_mesh->leaves = mesh->blocks = octo_allocate(&bvh_mesh->base.heap, bvh_mesh->block_count, sizeof(octo_block));
    bvh_mesh->leaf_size = sizeof(octo_block);
    return mesh->blocks ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
}

static void make_items(size_t chunk, void *context)
{
    const block_builder *build = context;
    const octo_range range = octo_chunk(build->mesh->bvh_mesh.base.primitive_count, chunk);
    const uint32_t end = range.start + range.count;
    for (uint32_t first = range.start; first < end; first += OCTO_BLOCK_SIZE) {
        uint32_t primitives[OCTO_BLOCK_SIZE];
        for (uint32_t lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
            primitives[lane] = first + lane < end ? first + lane : first;
        }
        octo_lane_boxes boxes;
        build->kernels->gather_boxes(build->mesh, primitives, &boxes);
        for (uint32_t lane = 0; lane < OCTO_BLOCK_SIZE && first + lane < end; lane++) {
            const octo_box box = octo_box_in_lane(&boxes, lane);
            build->items[first + lane] = octo_make_build_item(&box, first + lane);
        }
    }
}

/* Turns each leaf's items into a block. Neighbours in the BVH become neighbours in memory. */
static void pack_leaves(size_t chunk, void *context)
{
    const block_builder *build = context;
    const octo_bvh *bvh = &build->mesh->bvh_mesh.bvh;
    const octo_range range = octo_chunk(bvh->node_count, chunk);
    uint32_t number = build->first_blocks[chunk];
    for (octo_node *node = &bvh->nodes[range.start]; node < &bvh->nodes[range.start + range.count]; node++) {
        for (uint32_t *child = node->children; child < node->children + node->count; child++) {
            if (!octo_is_leaf(*child)) {
                continue;
            }
            octo_block *block = &build->mesh->blocks[number];
            for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
                block->primitives[lane] = lane < octo_leaf_count(*child)
                                              ? build->items[octo_leaf_first(*child) + lane].number
                                              : OCTO_NO_INDEX;
            }
            fill_block(build, block);
            *child = OCTO_LEAF_BIT | number++;
        }
    }
}

static octo_status build_with_blocks(block_builder *build, octo_job *job)
{
    octo_bvh_mesh *mesh = &build->mesh->bvh_mesh;
    const size_t count = mesh->base.primitive_count;
    OCTO_TRY(octo_job_run(job, 0.03f, octo_chunk_count(count), make_items, build));
    OCTO_TRY(octo_build_sah(&mesh->bvh, &mesh->base.heap, build->items, count, OCTO_BLOCK_SIZE, job));
    const size_t chunk_count = octo_chunk_count(mesh->bvh.node_count);
    uint32_t block_count = 0;
    for (size_t chunk = 0; chunk < chunk_count; chunk++) {
        build->first_blocks[chunk] = block_count;
        block_count += count_leaves(&mesh->bvh, octo_chunk(mesh->bvh.node_count, chunk));
    }
    OCTO_TRY(allocate_blocks(build->mesh, block_count));
    return octo_job_run(job, 0.9f, chunk_count, pack_leaves, build);
}

static octo_status refit_with_blocks(octo_vertex_mesh *mesh, const octo_vertex_mesh *original)
{
    OCTO_TRY(octo_bvh_copy(&mesh->bvh_mesh.bvh, &mesh->bvh_mesh.base.heap, &original->bvh_mesh.bvh));
    OCTO_TRY(allocate_blocks(mesh, original->bvh_mesh.block_count));
    const block_builder build = {.mesh = mesh, .kernels = octo_best_vertex_kernels()};
    for (size_t i = 0; i < mesh->bvh_mesh.bvh.node_count; i++) {
        octo_node *node = &mesh->bvh_mesh.bvh.nodes[i];
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (octo_is_leaf(node->children[lane])) {
                const uint32_t number = octo_leaf_item(node->children[lane]);
                octo_block *block = &mesh->blocks[number];
                memcpy(block->primitives, original->blocks[number].primitives, sizeof block->primitives);
                fill_block(&build, block);
                const octo_box box = block_box(block);
                octo_set_lane_box(node, lane, &box);
            }
        }
    }
    octo_bvh_refit(&mesh->bvh_mesh.bvh);
    return OCTO_OK;
}

/* For 32-bit indices. The vertices that 16 bits can name fit in the cache. */
static void prefetch_vertices(const void *context, const uint32_t primitives[OCTO_BLOCK_SIZE])
{
    const octo_vertex_mesh *mesh = context;
    const octo_strided indices = {mesh->topology->indices.first, sizeof(uint32_t)};
    const unsigned corner_count = mesh->bvh_mesh.base.corner_count;
    for (unsigned corner = 0; corner < corner_count; corner++) {
        OCTO_UNROLLED
        for (unsigned lane = 0; lane < OCTO_BLOCK_SIZE; lane++) {
            OCTO_PREFETCH(
                octo_element(mesh->positions, octo_vertex_at(indices, primitives[lane] * corner_count + corner)));
        }
    }
}

/* Builds a quantised BVH, or refits that of `original` if it is not NULL. */
static octo_status make_quantised(octo_vertex_mesh *mesh, const octo_vertex_mesh *original, octo_job *job)
{
    octo_bvh_mesh *bvh_mesh = &mesh->bvh_mesh;
    octo_mesh *base = &bvh_mesh->base;
    const octo_instruction_set set = octo_mesh_instruction_set();
    const octo_vertex_kernels *kernels = octo_vertex_kernels_for(set);
    const octo_strided corners = mesh->topology->indices.first ? mesh->topology->indices : mesh->positions;
    const octo_quantised_build build = {
        .primitives = {kernels->gather_boxes, mesh, corners.first, corners.stride * base->corner_count,
                       mesh->topology->indices.stride == sizeof(uint32_t) ? prefetch_vertices : NULL},
        .primitive_count = (uint32_t)base->primitive_count,
        .are_points = base->corner_count == 1,
        .bounds = base->bounds,
        .instruction_set = set,
        .heap = &base->heap,
        .job = job,
    };
    bvh_mesh->is_quantised = true;
    OCTO_TRY(original ? octo_refit_quantised(&bvh_mesh->quantised, &original->bvh_mesh.quantised, &build)
                      : octo_build_quantised(&bvh_mesh->quantised, &build));
    bvh_mesh->block_count = octo_run_count(&bvh_mesh->quantised);
    bvh_mesh->blocks_per_leaf = bvh_mesh->quantised.blocks_per_leaf;
    bvh_mesh->get_block = kernels->gather_block;
    bvh_mesh->leaves = mesh;
    return OCTO_OK;
}

octo_status octo_vertex_mesh_build(octo_vertex_mesh *mesh, octo_job *job)
{
    if (mesh->topology->storage != OCTO_STORAGE_FAST) {
        return make_quantised(mesh, NULL, job);
    }
    octo_mesh *base = &mesh->bvh_mesh.base;
    block_builder build = {.mesh = mesh,
                           .kernels = octo_best_vertex_kernels(),
                           .items = octo_allocate(&base->heap, base->primitive_count, sizeof(octo_build_item))};
    const octo_status status = build.items ? build_with_blocks(&build, job) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_free(&base->heap, build.items, base->primitive_count, sizeof(octo_build_item));
    return status;
}

octo_status octo_vertex_mesh_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original)
{
    return original->bvh_mesh.is_quantised ? make_quantised(mesh, original, &(octo_job){0})
                                           : refit_with_blocks(mesh, original);
}
