#include "broadphase/divide.h"

/* Below this depth splits are even, so hard scenes end within ten more levels. */
enum { DEEPEST_UNEVEN_SPLIT = 24 };

typedef struct task {
    octo_range range;
    octo_place parent;
    unsigned depth;
} task;

typedef struct division {
    const octo_divider *divider;
    octo_tree tree;
    task tasks[OCTO_MAX_TREE_HEIGHT * OCTO_NODE_WIDTH];
    size_t task_count;
} division;

/*
 * Chooses which of a node's ranges to split next, or returns `count`. Ranges too big for one node go first.
 * One that fits a node is split only if all its leaves fit here instead, so that nearly empty nodes are rare.
 */
static unsigned choose_range(const octo_range *ranges, unsigned count, unsigned leaf_size, bool evenly)
{
    unsigned chosen = count;
    float heaviest = -1;
    bool chose_big = false;
    for (unsigned i = 0; i < count; i++) {
        const bool is_big = ranges[i].count > leaf_size * OCTO_NODE_WIDTH;
        const bool dissolves =
            ranges[i].count > leaf_size && ranges[i].count <= leaf_size * (OCTO_NODE_WIDTH + 1 - count);
        const float weight = evenly ? (float)ranges[i].count : ranges[i].weight;
        if ((is_big && !chose_big) || ((is_big || (dissolves && !chose_big)) && weight > heaviest)) {
            chosen = i;
            heaviest = weight;
            chose_big = is_big;
        }
    }
    return chosen;
}

static void fill_node(division *work, const task *job)
{
    const octo_divider *divider = work->divider;
    const bool evenly = job->depth > DEEPEST_UNEVEN_SPLIT;
    octo_range ranges[OCTO_NODE_WIDTH] = {job->range};
    unsigned count = 1;
    while (count < OCTO_NODE_WIDTH) {
        const unsigned chosen = choose_range(ranges, count, divider->leaf_size, evenly);
        if (chosen == count) {
            break;
        }
        octo_range halves[2];
        divider->split(divider->context, &ranges[chosen], evenly, halves);
        ranges[chosen] = halves[0];
        ranges[count++] = halves[1];
    }

    const size_t number = work->tree.node_count++;
    octo_node *node = &work->tree.nodes[number];
    octo_node_clear(node, job->parent);
    node->count = count;
    if (job->parent != OCTO_NOWHERE) {
        octo_place_node(&work->tree, job->parent)->children[octo_place_lane(job->parent)] = (uint32_t)number;
    }
    work->tree.height = job->depth > work->tree.height ? job->depth : work->tree.height;
    for (unsigned lane = 0; lane < count; lane++) {
        if (ranges[lane].count > divider->leaf_size) {
            work->tasks[work->task_count++] = (task){ranges[lane], octo_place_at(number, lane), job->depth + 1};
        } else {
            octo_box box;
            node->children[lane] = OCTO_LEAF_BIT | divider->make_leaf(divider->context, &ranges[lane], &box);
            octo_set_lane_box(node, lane, &box);
        }
    }
}

octo_status octo_divide(octo_tree *tree, octo_heap *heap, const octo_divider *divider, const octo_range *all)
{
    division work;
    work.divider = divider;
    work.tree = (octo_tree){0};
    work.tasks[0] = (task){*all, OCTO_NOWHERE, 1};
    work.task_count = all->count > 0 ? 1 : 0;

    const size_t usual_node_count = all->count / divider->leaf_size / 4;
    while (work.task_count > 0) {
        const size_t needed = work.tree.node_count == 0 ? usual_node_count + 1 : work.tree.node_count + 1;
        if (octo_reserve(heap, &work.tree.nodes, &work.tree.node_capacity, needed, sizeof(octo_node)) != OCTO_OK) {
            octo_tree_free(&work.tree, heap);
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
        const task job = work.tasks[--work.task_count];
        fill_node(&work, &job);
    }
    octo_tree_refit(&work.tree);
    *tree = work.tree;
    return OCTO_OK;
}
