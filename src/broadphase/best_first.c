#include "broadphase/best_first.h"

void octo_best_first_begin(octo_best_first *search, const octo_bvh *bvh, octo_box_score rate, const void *context,
                           uint64_t *nodes_visited)
{
    search->bvh = bvh;
    search->rate = rate;
    search->context = context;
    search->nodes_visited = nodes_visited;
    search->waiting[0] = (struct octo_rated_child){.score = 0, .child = 0};
    search->waiting_count = bvh->node_count > 0 ? 1 : 0;
}

/* Stacks a node's children with the best on top. */
static void open_node(octo_best_first *search, const octo_node *node)
{
    const size_t first = search->waiting_count;
    for (unsigned lane = 0; lane < node->count; lane++) {
        const octo_box box = octo_lane_box(node, lane);
        const float score = search->rate(&box, search->context);
        if (score < INFINITY) {
            size_t position = search->waiting_count++;
            for (; position > first && search->waiting[position - 1].score < score; position--) {
                search->waiting[position] = search->waiting[position - 1];
            }
            search->waiting[position] = (struct octo_rated_child){score, node->children[lane]};
        }
    }
    ++*search->nodes_visited;
}

bool octo_best_first_next(octo_best_first *search, float limit, uint32_t *item)
{
    while (search->waiting_count > 0) {
        const struct octo_rated_child next = search->waiting[--search->waiting_count];
        if (next.score > limit) {
            continue;
        }
        if (octo_is_leaf(next.child)) {
            *item = octo_leaf_item(next.child);
            return true;
        }
        open_node(search, &search->bvh->nodes[next.child]);
    }
    return false;
}
