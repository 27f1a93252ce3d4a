/*
 * Builds a binary tree, and then finds the eight-way tree within it whose nodes have the least area in all, so that
 * a ray opens the fewest (Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed
 * Wide BVHs", 2017).
 */
#include "broadphase/collapse.h"

#include "base/compiler.h"
#include "base/result.h"

/* Below this depth ranges are halved, so that no tree is too high. */
enum { DEEPEST_CHOSEN_SPLIT = OCTO_MAX_BVH_HEIGHT - 30 };

/* Where each item is a leaf, this few are kept together. Splitting them would be most of the work, for little gain. */
enum { SMALL_CLUSTER = 4 };

/* A split of the binary tree. Each is stored after those below it, so its second half's fork is the one before. */
typedef struct tree_fork {
    float costs[OCTO_NODE_WIDTH]; /* [i]: the least area of the nodes that it needs, given i + 1 lanes */
    octo_box box;
    uint32_t first_count; /* items in the first half */
    uint32_t first_fork;
} tree_fork;

typedef struct division {
    const octo_splitter *divider;
    octo_heap *heap;
    tree_fork *forks;
    size_t fork_count, fork_capacity;
} division;

/* A range of items, and its fork unless it is a leaf. */
typedef struct part {
    octo_range range;
    uint32_t fork;
} part;

static bool is_leaf(const division *work, octo_range range)
{
    return range.count <= work->divider->leaf_size;
}

static unsigned usual_leaf_size(const division *work)
{
    return (2 * work->divider->leaf_size + 2) / 3;
}

static void halves_of(const division *work, part whole, part halves[2])
{
    const tree_fork *split = &work->forks[whole.fork];
    halves[0] = (part){{whole.range.start, split->first_count}, split->first_fork};
    halves[1] =
        (part){{whole.range.start + split->first_count, whole.range.count - split->first_count}, whole.fork - 1};
}

static const float *costs_of(const division *work, part half)
{
    static const float nothing[OCTO_NODE_WIDTH] = {0};
    return is_leaf(work, half.range) ? nothing : work->forks[half.fork].costs;
}

static octo_box box_of(const division *work, part half)
{
    octo_box box;
    if (is_leaf(work, half.range)) {
        (void)work->divider->make_leaf(work->divider->context, half.range, &box);
        return box;
    }
    return work->forks[half.fork].box;
}

/* Scaled so that sums cannot overflow, and never zero, so that fewer nodes win among boxes of no area. */
static float node_cost(const octo_box *box)
{
    return octo_maxf(0x1p-30f * octo_box_area(box), 0x1p-120f);
}

/* A cluster is a fork without halves: it is either one node, or a lane for each item. */
static void weigh_cluster(const division *work, part whole)
{
    tree_fork *cluster = &work->forks[whole.fork];
    octo_box box = octo_empty_box();
    for (uint32_t i = 0; i < whole.range.count; i++) {
        const octo_box item = box_of(work, (part){.range = {whole.range.start + i, 1}});
        octo_box_add_box(&box, &item);
    }
    cluster->box = box;
    for (uint32_t i = 0; i < OCTO_NODE_WIDTH; i++) {
        cluster->costs[i] = (float)(i + 1 < whole.range.count) * node_cost(&box);
    }
}

/* Works out a fork's box and costs, once its halves have theirs. */
static void weigh(const division *work, part whole)
{
    part halves[2];
    halves_of(work, whole, halves);
    tree_fork *split = &work->forks[whole.fork];
    split->box = box_of(work, halves[0]);
    const octo_box second_box = box_of(work, halves[1]);
    octo_box_add_box(&split->box, &second_box);

    /* shared[i] is the least cost of i + 1 lanes shared between the halves. */
    const float *first = costs_of(work, halves[0]);
    const float *second = costs_of(work, halves[1]);
    float shared[OCTO_NODE_WIDTH];
    OCTO_UNROLLED
    for (int i = 0; i < OCTO_NODE_WIDTH; i++) {
        float least = INFINITY;
        OCTO_UNROLLED
        for (int taken = 0; taken < i; taken++) {
            least = octo_minf(first[taken] + second[i - 1 - taken], least);
        }
        shared[i] = least;
    }
    const float as_node = shared[OCTO_NODE_WIDTH - 1] + node_cost(&split->box);
    for (int i = 0; i < OCTO_NODE_WIDTH; i++) {
        split->costs[i] = octo_minf(shared[i], as_node);
    }
}

static octo_status split_all(division *work, uint32_t count)
{
    struct step {
        octo_range range;
        uint32_t first_count, first_fork;
        unsigned halves_done;
    } path[OCTO_MAX_BVH_HEIGHT] = {{.range = {0, count}}};
    OCTO_TRY(
        octo_reserve(work->heap, &work->forks, &work->fork_capacity, count / usual_leaf_size(work), sizeof(tree_fork)));
    for (size_t depth = 1; depth > 0;) {
        if (work->fork_count == work->fork_capacity) {
            OCTO_TRY(
                octo_reserve(work->heap, &work->forks, &work->fork_capacity, work->fork_count + 1, sizeof(tree_fork)));
        }
        struct step *step = &path[depth - 1];
        const octo_range range = step->range;
        if (is_leaf(work, range)) {
            depth--;
        } else if (work->divider->leaf_size == 1 && range.count <= SMALL_CLUSTER) {
            weigh_cluster(work, (part){range, (uint32_t)work->fork_count++});
            depth--;
        } else if (step->halves_done++ == 0) {
            const uint32_t first =
                depth <= DEEPEST_CHOSEN_SPLIT ? work->divider->split(work->divider->context, range) : 0;
            step->first_count = first == 0 || first == range.count ? range.count / 2 : first;
            path[depth++] = (struct step){.range = {range.start, step->first_count}};
        } else if (step->halves_done == 2) {
            step->first_fork = (uint32_t)work->fork_count - 1;
            path[depth++] = (struct step){.range = {range.start + step->first_count, range.count - step->first_count}};
        } else {
            work->forks[work->fork_count].first_count = step->first_count;
            work->forks[work->fork_count].first_fork = step->first_fork;
            weigh(work, (part){range, (uint32_t)work->fork_count++});
            depth--;
        }
    }
    return OCTO_OK;
}

/* How many of `lanes` the first half should have. */
static unsigned share_lanes(const division *work, const part halves[2], unsigned lanes)
{
    const float *first = costs_of(work, halves[0]);
    const float *second = costs_of(work, halves[1]);
    unsigned best = 1;
    float least = INFINITY;
    for (unsigned taken = 1; taken < lanes; taken++) {
        const float cost = first[taken - 1] + second[lanes - taken - 1];
        best = cost < least ? taken : best;
        least = octo_minf(cost, least);
    }
    return best;
}

/* Lists the children of the node that stands for a part, and returns their number. */
static unsigned children_of(const division *work, part whole, part children[OCTO_NODE_WIDTH])
{
    struct {
        part waiting;
        unsigned lanes;
    } stack[OCTO_NODE_WIDTH] = {{whole, OCTO_NODE_WIDTH}};
    unsigned count = 0;
    for (unsigned waiting = 1; waiting > 0;) {
        const part next = stack[--waiting].waiting;
        const unsigned lanes = stack[waiting].lanes;
        const float *costs = costs_of(work, next);
        if (is_leaf(work, next.range) || (lanes < OCTO_NODE_WIDTH && costs[lanes - 1] == costs[0])) {
            children[count++] = next;
            continue;
        }
        if (work->divider->leaf_size == 1 && next.range.count <= lanes) {
            for (uint32_t i = 0; i < next.range.count; i++) {
                children[count++] = (part){.range = {next.range.start + i, 1}};
            }
            continue;
        }
        part halves[2];
        halves_of(work, next, halves);
        const unsigned taken = share_lanes(work, halves, lanes);
        stack[waiting].waiting = halves[1];
        stack[waiting++].lanes = lanes - taken;
        stack[waiting].waiting = halves[0];
        stack[waiting++].lanes = taken;
    }
    return count;
}

static octo_status make_nodes(const division *work, part all, octo_bvh *bvh)
{
    struct task {
        part whole;
        octo_lane_ref parent;
        unsigned depth;
    } tasks[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
    tasks[0] = (struct task){all, OCTO_NO_LANE, 1};
    OCTO_TRY(octo_reserve(work->heap, &bvh->nodes, &bvh->node_capacity,
                          all.range.count / usual_leaf_size(work) * 2 / 9 + 1, sizeof(octo_node)));
    for (size_t waiting = 1; waiting > 0;) {
        const struct task task = tasks[--waiting];
        OCTO_TRY(octo_reserve(work->heap, &bvh->nodes, &bvh->node_capacity, bvh->node_count + 1, sizeof(octo_node)));
        const uint32_t number = (uint32_t)bvh->node_count++;
        octo_node *node = &bvh->nodes[number];
        octo_node_clear(node, task.parent);
        if (task.parent != OCTO_NO_LANE) {
            octo_ref_node(bvh, task.parent)->children[octo_ref_lane(task.parent)] = number;
        }
        bvh->height = task.depth > bvh->height ? task.depth : bvh->height;

        part children[OCTO_NODE_WIDTH];
        node->count = children_of(work, task.whole, children);
        for (unsigned lane = node->count; lane-- > 0;) {
            octo_box box;
            if (is_leaf(work, children[lane].range)) {
                node->children[lane] =
                    OCTO_LEAF_BIT | work->divider->make_leaf(work->divider->context, children[lane].range, &box);
            } else {
                box = work->forks[children[lane].fork].box;
                tasks[waiting++] = (struct task){children[lane], octo_make_lane_ref(number, lane), task.depth + 1};
            }
            octo_set_lane_box(node, lane, &box);
        }
    }
    return OCTO_OK;
}

octo_status octo_build_and_collapse(octo_bvh *bvh, octo_heap *heap, const octo_splitter *divider, size_t count)
{
    division work = {.divider = divider, .heap = heap};
    octo_bvh built = {0};
    octo_status status = split_all(&work, (uint32_t)count);
    if (status == OCTO_OK) {
        status = make_nodes(&work, (part){{0, (uint32_t)count}, (uint32_t)work.fork_count - 1}, &built);
    }
    octo_free(heap, work.forks, work.fork_capacity, sizeof(tree_fork));
    if (status == OCTO_OK) {
        *bvh = built;
    } else {
        octo_bvh_free(&built, heap);
    }
    return status;
}
