#include "broadphase/best_first.h"

void octo_best_first_begin(octo_best_first *traversal, const void *nodes, octo_node_getter get_node,
                           octo_box_score rate, const void *context, uint64_t *nodes_visited)
{
    traversal->nodes = nodes;
    traversal->get_node = get_node;
    traversal->filter = (octo_item_filter){0};
    traversal->rate = rate;
    traversal->context = context;
    traversal->nodes_visited = nodes_visited;
    traversal->stack[0] = (struct octo_scored_child){.score = 0, .child = 0};
    traversal->stack_size = 1;
}

void octo_best_first_begin_octree(octo_best_first *traversal, const octo_octree *octree, octo_filter_mask wanted,
                                  octo_box_score rate, const void *context, uint64_t *nodes_visited)
{
    octo_best_first_begin(traversal, octree->pool->nodes, octo_get_stored_node, rate, context, nodes_visited);
    traversal->filter = octo_octree_filter(octree, wanted);
    traversal->stack[0].child = octree->root;
    traversal->stack_size = octree->item_count > 0 ? 1 : 0;
}

/* Pushes a node's children in order, with the lowest score on top. */
static void push_children(octo_best_first *traversal, const octo_node *node)
{
    const size_t first = traversal->stack_size;
    for (unsigned lane = 0; lane < node->count; lane++) {
        if (!octo_filter_passes(traversal->filter, node->children[lane])) {
            continue;
        }
        const octo_box box = octo_lane_box(node, lane);
        traversal->child = node->children[lane];
        const float score =
            traversal->score == OCTO_SCORE_WHOLE ? OCTO_SCORE_WHOLE : traversal->rate(&box, traversal->context);
        if (score < INFINITY) {
            size_t position = traversal->stack_size++;
            for (; position > first && traversal->stack[position - 1].score < score; position--) {
                traversal->stack[position] = traversal->stack[position - 1];
            }
            traversal->stack[position] = (struct octo_scored_child){score, node->children[lane]};
        }
    }
    ++*traversal->nodes_visited;
}

bool octo_best_first_next(octo_best_first *traversal, float limit, uint32_t *item)
{
    while (traversal->stack_size > 0) {
        const struct octo_scored_child next = traversal->stack[--traversal->stack_size];
        if (next.score > limit) {
            continue;
        }
        traversal->score = next.score;
        if (octo_is_leaf(next.child)) {
            *item = octo_leaf_item(next.child);
            return true;
        }
        octo_node scratch;
        push_children(traversal, traversal->get_node(traversal->nodes, next.child, &scratch));
    }
    return false;
}
