/*
 * Builds a binary tree, and then collapses it by dynamic programming to the eight-wide BVH of least total node area,
 * which is the one with the lowest SAH cost (Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs
 * Through Compressed Wide BVHs", 2017).
 */
#include "broadphase/collapse.h"

#include "base/compiler.h"
#include "base/result.h"

/* An inner node of the binary tree. They are stored in post-order, so an inner right child is the node just before. */
typedef struct binary_node {
    float costs[OCTO_NODE_WIDTH]; /* [i] is the least area of the wide nodes that it needs, given i + 1 lanes. */
    octo_box box;
    uint32_t left_count; /* The number of items on the left side. */
    uint32_t left_node;
} binary_node;

typedef struct binary_tree {
    const octo_splitter *splitter;
    octo_heap *heap;
    binary_node *nodes;
    size_t node_count, node_capacity;
    uint32_t *splits; /* If it is not NULL, octo_split_in_job has split the ranges. */
} binary_tree;

/* A range of items. `node` is its binary node, and means nothing for a leaf. */
typedef struct subtree {
    octo_range range;
    uint32_t node;
} subtree;

static unsigned typical_leaf_size(const binary_tree *tree)
{
    return (2 * tree->splitter->leaf_size + 2) / 3;
}

static void sides_of(const binary_tree *tree, subtree root, subtree sides[2])
{
    const binary_node *split = &tree->nodes[root.node];
    sides[0] = (subtree){{root.range.start, split->left_count}, split->left_node};
    sides[1] = (subtree){{root.range.start + split->left_count, root.range.count - split->left_count}, root.node - 1};
}

static const float *costs_of(const binary_tree *tree, subtree side)
{
    static const float leaf_costs[OCTO_NODE_WIDTH] = {0};
    return octo_range_is_leaf(tree->splitter, side.range) ? leaf_costs : tree->nodes[side.node].costs;
}

static octo_box box_of(const binary_tree *tree, subtree side)
{
    octo_box box;
    if (octo_range_is_leaf(tree->splitter, side.range)) {
        (void)tree->splitter->make_leaf(tree->splitter->context, side.range, &box);
        return box;
    }
    return tree->nodes[side.node].box;
}

/* The area is scaled so that sums cannot overflow. It is never zero, so that fewer nodes win among boxes of no area. */
static float node_cost(const octo_box *box)
{
    return octo_maxf(0x1p-30f * octo_box_area(box), 0x1p-120f);
}

/* A cluster is a binary node that was not split. It becomes either one wide node, or a lane for each item. */
static void compute_cluster_costs(const binary_tree *tree, subtree root)
{
    binary_node *cluster = &tree->nodes[root.node];
    octo_box box = octo_empty_box();
    for (uint32_t i = 0; i < root.range.count; i++) {
        const octo_box item = box_of(tree, (subtree){.range = {root.range.start + i, 1}});
        octo_box_add_box(&box, &item);
    }
    cluster->box = box;
    for (uint32_t i = 0; i < OCTO_NODE_WIDTH; i++) {
        cluster->costs[i] = (float)(i + 1 < root.range.count) * node_cost(&box);
    }
}

/* Computes a binary node's box and costs from those of its two sides. */
static void compute_costs(const binary_tree *tree, subtree root)
{
    subtree sides[2];
    sides_of(tree, root, sides);
    binary_node *split = &tree->nodes[root.node];
    split->box = box_of(tree, sides[0]);
    const octo_box right_box = box_of(tree, sides[1]);
    octo_box_add_box(&split->box, &right_box);

    /* distributed[i] is the least cost of i + 1 lanes distributed between the two sides. */
    const float *left = costs_of(tree, sides[0]);
    const float *right = costs_of(tree, sides[1]);
    float distributed[OCTO_NODE_WIDTH];
    OCTO_UNROLLED
    for (int i = 0; i < OCTO_NODE_WIDTH; i++) {
        float least = INFINITY;
        OCTO_UNROLLED
        for (int left_lanes = 0; left_lanes < i; left_lanes++) {
            least = octo_minf(left[left_lanes] + right[i - 1 - left_lanes], least);
        }
        distributed[i] = least;
    }
    const float as_node = distributed[OCTO_NODE_WIDTH - 1] + node_cost(&split->box);
    for (int i = 0; i < OCTO_NODE_WIDTH; i++) {
        split->costs[i] = octo_minf(distributed[i], as_node);
    }
}

static octo_status build_binary_tree(binary_tree *tree, uint32_t count)
{
    struct step {
        octo_range range;
        uint32_t left_count, left_node;
        unsigned sides_done;
    } path[OCTO_MAX_BVH_HEIGHT] = {{.range = {0, count}}};
    OCTO_TRY(octo_reserve(tree->heap, &tree->nodes, &tree->node_capacity, count / typical_leaf_size(tree),
                          sizeof(binary_node)));
    for (size_t depth = 1; depth > 0;) {
        if (tree->node_count == tree->node_capacity) {
            OCTO_TRY(octo_reserve(tree->heap, &tree->nodes, &tree->node_capacity, tree->node_count + 1,
                                  sizeof(binary_node)));
        }
        struct step *step = &path[depth - 1];
        const octo_range range = step->range;
        if (octo_range_is_leaf(tree->splitter, range)) {
            depth--;
        } else if (octo_range_is_cluster(tree->splitter, range)) {
            compute_cluster_costs(tree, (subtree){range, (uint32_t)tree->node_count++});
            depth--;
        } else if (step->sides_done++ == 0) {
            const bool is_left = depth > 1 && step[-1].sides_done == 1;
            step->left_count = tree->splits ? tree->splits[octo_split_place(range, is_left)]
                                            : octo_split_range(tree->splitter, range, depth);
            path[depth++] = (struct step){.range = {range.start, step->left_count}};
        } else if (step->sides_done == 2) {
            step->left_node = (uint32_t)tree->node_count - 1;
            path[depth++] = (struct step){.range = {range.start + step->left_count, range.count - step->left_count}};
        } else {
            tree->nodes[tree->node_count].left_count = step->left_count;
            tree->nodes[tree->node_count].left_node = step->left_node;
            compute_costs(tree, (subtree){range, (uint32_t)tree->node_count++});
            depth--;
        }
    }
    return OCTO_OK;
}

/* Returns how many of `lanes` the left side gets in the cheapest distribution. */
static unsigned distribute_lanes(const binary_tree *tree, const subtree sides[2], unsigned lanes)
{
    const float *left = costs_of(tree, sides[0]);
    const float *right = costs_of(tree, sides[1]);
    unsigned best = 1;
    float least = INFINITY;
    for (unsigned left_lanes = 1; left_lanes < lanes; left_lanes++) {
        const float cost = left[left_lanes - 1] + right[lanes - left_lanes - 1];
        best = cost < least ? left_lanes : best;
        least = octo_minf(cost, least);
    }
    return best;
}

/* Lists the children of the wide node that replaces a subtree, and returns their number. */
static unsigned collapse_children(const binary_tree *tree, subtree root, subtree children[OCTO_NODE_WIDTH])
{
    struct {
        subtree pending;
        unsigned lanes;
    } stack[OCTO_NODE_WIDTH] = {{root, OCTO_NODE_WIDTH}};
    unsigned count = 0;
    for (unsigned pending = 1; pending > 0;) {
        const subtree next = stack[--pending].pending;
        const unsigned lanes = stack[pending].lanes;
        const float *costs = costs_of(tree, next);
        if (octo_range_is_leaf(tree->splitter, next.range) ||
            (lanes < OCTO_NODE_WIDTH && costs[lanes - 1] == costs[0])) {
            children[count++] = next;
            continue;
        }
        if (tree->splitter->leaf_size == 1 && next.range.count <= lanes) {
            for (uint32_t i = 0; i < next.range.count; i++) {
                children[count++] = (subtree){.range = {next.range.start + i, 1}};
            }
            continue;
        }
        subtree sides[2];
        sides_of(tree, next, sides);
        const unsigned left_lanes = distribute_lanes(tree, sides, lanes);
        stack[pending].pending = sides[1];
        stack[pending++].lanes = lanes - left_lanes;
        stack[pending].pending = sides[0];
        stack[pending++].lanes = left_lanes;
    }
    return count;
}

static octo_status emit_wide_nodes(const binary_tree *tree, subtree all, octo_bvh *bvh)
{
    struct task {
        subtree root;
        octo_lane_ref parent;
        unsigned depth;
    } tasks[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
    tasks[0] = (struct task){all, OCTO_NO_LANE, 1};
    OCTO_TRY(octo_reserve(tree->heap, &bvh->nodes, &bvh->node_capacity,
                          all.range.count / typical_leaf_size(tree) * 6 / 25 + 1, sizeof(octo_node)));
    for (size_t pending = 1; pending > 0;) {
        const struct task task = tasks[--pending];
        OCTO_TRY(octo_reserve(tree->heap, &bvh->nodes, &bvh->node_capacity, bvh->node_count + 1, sizeof(octo_node)));
        const uint32_t number = (uint32_t)bvh->node_count++;
        octo_node *node = &bvh->nodes[number];
        octo_node_clear(node, task.parent);
        if (task.parent != OCTO_NO_LANE) {
            octo_ref_node(bvh, task.parent)->children[octo_ref_lane(task.parent)] = number;
        }
        bvh->height = task.depth > bvh->height ? task.depth : bvh->height;

        subtree children[OCTO_NODE_WIDTH];
        node->count = collapse_children(tree, task.root, children);
        for (unsigned lane = node->count; lane-- > 0;) {
            octo_box box;
            if (octo_range_is_leaf(tree->splitter, children[lane].range)) {
                node->children[lane] =
                    OCTO_LEAF_BIT | tree->splitter->make_leaf(tree->splitter->context, children[lane].range, &box);
            } else {
                box = tree->nodes[children[lane].node].box;
                tasks[pending++] = (struct task){children[lane], octo_make_lane_ref(number, lane), task.depth + 1};
            }
            octo_set_lane_box(node, lane, &box);
        }
    }
    return OCTO_OK;
}

octo_status octo_build_and_collapse(octo_bvh *bvh, octo_heap *heap, const octo_splitter *splitter, size_t count,
                                    octo_job *job)
{
    binary_tree tree = {.splitter = splitter, .heap = heap};
    octo_bvh built = {0};
    octo_status status = OCTO_OK;
    if (job && (job->parallel_for || job->progress)) {
        tree.splits = octo_allocate(heap, count, sizeof *tree.splits);
        status =
            tree.splits ? octo_split_in_job(splitter, (uint32_t)count, job, tree.splits) : OCTO_ERROR_OUT_OF_MEMORY;
    }
    if (status == OCTO_OK) {
        status = build_binary_tree(&tree, (uint32_t)count);
    }
    octo_free(heap, tree.splits, count, sizeof *tree.splits);
    if (status == OCTO_OK) {
        status = emit_wide_nodes(&tree, (subtree){{0, (uint32_t)count}, (uint32_t)tree.node_count - 1}, &built);
    }
    octo_free(heap, tree.nodes, tree.node_capacity, sizeof(binary_node));
    if (status == OCTO_OK) {
        *bvh = built;
    } else {
        octo_bvh_free(&built, heap);
    }
    return status;
}
