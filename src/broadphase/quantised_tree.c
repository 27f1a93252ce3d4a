/*
 * The nodes are first planned from the top down, which counts them, and then written and fitted from the bottom up.
 * The calling thread does the top of the tree, and each subtree below it is a task.
 */
#include "broadphase/quantised_tree.h"

#include "base/result.h"

enum { LEAST_SUBTREE = 4096, TINY_PART_BITS = 3 * 5 };

/* A node whose inner children are numbered within their own array of plans. */
typedef struct node_plan {
    octo_range range;
    uint32_t children[OCTO_NODE_WIDTH];
    uint16_t count, depth;
} node_plan;

typedef struct tree_builder {
    const octo_quantised_build *build;
    const octo_spatial_sort *leaves;
    uint32_t subtree_size; /* A node of the top with no more leaves than this is the root of a subtree. */
    node_plan *top;
    size_t top_capacity;
    uint32_t top_count;
    node_plan *below; /* A subtree has fewer nodes than leaves, so it uses the same range here as among the leaves. */
    octo_range *descendants; /* For each node of the top: the finished nodes below it, if it is a subtree's root. */
    octo_node_fit fit;
} tree_builder;

/* The highest bit of this tells the size of the cell that holds a range. */
static uint32_t differing_bits(const tree_builder *tree, octo_range range)
{
    return (uint32_t)((tree->leaves->keys[range.start] ^ tree->leaves->keys[range.start + range.count - 1]) >> 32);
}

/*
 * Splits the largest part until there are eight, or each part fits in one node. Returns the number of parts. A part
 * that is tiny beside the whole is left to a node of its own, since its sides' boxes would quantise to the same one.
 */
static unsigned split_range(const tree_builder *tree, const node_plan *plan, octo_range parts[OCTO_NODE_WIDTH])
{
    parts[0] = plan->range;
    unsigned count = 1;
    for (; count < OCTO_NODE_WIDTH; count++) {
        octo_range *largest = parts;
        for (unsigned i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        if (largest->count <= OCTO_NODE_WIDTH ||
            differing_bits(tree, *largest) < differing_bits(tree, plan->range) >> TINY_PART_BITS) {
            break;
        }
        const uint32_t left =
            plan->depth < OCTO_MAX_HEURISTIC_DEPTH ? octo_spatial_split(tree->leaves, *largest) : largest->count / 2;
        parts[count] = (octo_range){largest->start + left, largest->count - left};
        largest->count = left;
    }
    return count;
}

/* Chooses a node's children, and appends a plan for each inner one. A part that fits in the free lanes needs none. */
static void plan_node(const tree_builder *tree, node_plan *plan, node_plan *plans, uint32_t *plan_count)
{
    octo_range parts[OCTO_NODE_WIDTH];
    const unsigned part_count = split_range(tree, plan, parts);
    uint32_t free_lanes = OCTO_NODE_WIDTH - part_count;
    uint16_t count = 0;
    for (const octo_range *part = parts; part < parts + part_count; part++) {
        if (part->count - 1 <= free_lanes) {
            free_lanes -= part->count - 1;
            for (uint32_t i = part->start; i < part->start + part->count; i++) {
                plan->children[count++] = OCTO_LEAF_BIT | (uint32_t)tree->leaves->keys[i];
            }
        } else {
            plan->children[count++] = *plan_count;
            plans[(*plan_count)++] = (node_plan){.range = *part, .depth = (uint16_t)(plan->depth + 1)};
        }
    }
    plan->count = count;
}

static bool is_subtree(const tree_builder *tree, size_t number)
{
    return tree->top[number].range.count <= tree->subtree_size;
}

static octo_status plan_top(tree_builder *tree)
{
    octo_heap *heap = tree->build->heap;
    OCTO_TRY(octo_reserve(heap, &tree->top, &tree->top_capacity, 1, sizeof(node_plan)));
    tree->top[tree->top_count++] = (node_plan){.range = {0, tree->leaves->count}};
    for (uint32_t i = 0; i < tree->top_count; i++) {
        if (!is_subtree(tree, i)) {
            OCTO_TRY(octo_reserve(heap, &tree->top, &tree->top_capacity, tree->top_count + OCTO_NODE_WIDTH,
                                  sizeof(node_plan)));
            plan_node(tree, &tree->top[i], tree->top, &tree->top_count);
        }
    }
    return OCTO_OK;
}

static void plan_subtree(size_t root, void *context)
{
    const tree_builder *tree = context;
    uint32_t count = 0;
    if (is_subtree(tree, root)) {
        node_plan *plans = tree->below + tree->top[root].range.start;
        plan_node(tree, &tree->top[root], plans, &count);
        for (uint32_t i = 0; i < count; i++) {
            plan_node(tree, &plans[i], plans, &count);
        }
    }
    tree->descendants[root].count = count;
}

/* `first_child` is the node that the plans' child 0 has become. */
static void write_nodes(const tree_builder *tree, const node_plan *plans, octo_range range, uint32_t first_child)
{
    for (uint32_t i = 0; i < range.count; i++) {
        octo_quantised_node *node = &tree->fit.nodes[range.start + i];
        node->count = (uint8_t)plans[i].count;
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            const uint32_t child = plans[i].children[lane];
            node->children[lane] = octo_is_leaf(child) ? child : first_child + child;
        }
    }
    octo_quantised_kernels_for(tree->build)->fit_nodes(&tree->fit, range);
}

static void write_subtree(size_t root, void *context)
{
    const tree_builder *tree = context;
    if (is_subtree(tree, root)) {
        const octo_range descendants = tree->descendants[root];
        write_nodes(tree, tree->below + tree->top[root].range.start, descendants, descendants.start);
        write_nodes(tree, &tree->top[root], (octo_range){(uint32_t)root, 1}, descendants.start);
    }
}

static octo_status build_tree(tree_builder *tree, octo_quantised_bvh *bvh)
{
    octo_heap *heap = tree->build->heap;
    OCTO_TRY(plan_top(tree));
    tree->below = octo_allocate(heap, tree->leaves->count, sizeof *tree->below);
    tree->descendants = octo_allocate(heap, tree->top_count, sizeof *tree->descendants);
    if (!tree->below || !tree->descendants) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    OCTO_TRY(octo_job_run(tree->build->job, 0.4f, tree->top_count, plan_subtree, tree));

    bvh->node_count = tree->top_count;
    for (uint32_t i = 0; i < tree->top_count; i++) {
        tree->descendants[i].start = bvh->node_count;
        bvh->node_count += tree->descendants[i].count;
    }
    tree->fit.nodes = bvh->nodes = octo_allocate(heap, bvh->node_count, sizeof *bvh->nodes);
    tree->fit.boxes = octo_allocate(heap, bvh->node_count, sizeof *tree->fit.boxes);
    if (!bvh->nodes || !tree->fit.boxes) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    OCTO_TRY(octo_job_run(tree->build->job, 0.95f, tree->top_count, write_subtree, tree));
    for (uint32_t i = tree->top_count; i-- > 0;) {
        if (!is_subtree(tree, i)) {
            write_nodes(tree, &tree->top[i], (octo_range){i, 1}, 0);
        }
    }
    return OCTO_OK;
}

octo_status octo_build_quantised_nodes(octo_quantised_bvh *bvh, const octo_quantised_build *build,
                                       const octo_spatial_sort *leaves, octo_leaf_getter get_leaf)
{
    tree_builder tree = {.build = build,
                         .leaves = leaves,
                         .subtree_size = leaves->count / OCTO_MAX_CHUNKS + LEAST_SUBTREE,
                         .fit = {.get_leaf = get_leaf, .context = leaves->source.context}};
    const octo_status status = build_tree(&tree, bvh);
    octo_free(build->heap, tree.fit.boxes, bvh->node_count, sizeof *tree.fit.boxes);
    octo_free(build->heap, tree.descendants, tree.top_count, sizeof *tree.descendants);
    octo_free(build->heap, tree.below, leaves->count, sizeof *tree.below);
    octo_free(build->heap, tree.top, tree.top_capacity, sizeof *tree.top);
    return status;
}

typedef struct refit {
    const octo_quantised_bvh *bvh;
    const octo_quantised_build *build;
} refit;

static uint32_t measure_again(const void *context, uint32_t leaf, octo_box *box)
{
    const refit *self = context;
    octo_quantised_kernels_for(self->build)->measure_leaf(self->bvh, &self->build->primitives, leaf, box);
    return leaf;
}

octo_status octo_refit_quantised(octo_quantised_bvh *bvh, const octo_quantised_bvh *original,
                                 const octo_quantised_build *build)
{
    *bvh = *original;
    bvh->nodes = octo_allocate_copy(build->heap, original->nodes, bvh->node_count, sizeof *bvh->nodes);
    if (original->sorted) {
        bvh->sorted = octo_allocate_copy(build->heap, original->sorted, bvh->sorted_count, sizeof *bvh->sorted);
    }
    if (!bvh->nodes || (original->sorted && !bvh->sorted)) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    octo_box *boxes = octo_allocate(build->heap, bvh->node_count, sizeof *boxes);
    if (!boxes) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const octo_node_fit fit = {bvh->nodes, boxes, measure_again, &(refit){bvh, build}};
    octo_quantised_kernels_for(build)->fit_nodes(&fit, (octo_range){0, bvh->node_count});
    octo_free(build->heap, boxes, bvh->node_count, sizeof *boxes);
    return OCTO_OK;
}
