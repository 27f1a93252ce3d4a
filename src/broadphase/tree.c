#include "broadphase/tree.h"

#include <string.h>

void octo_node_clear(octo_node *node, octo_place parent)
{
    *node = (octo_node){.parent = parent};
    const octo_box empty = octo_empty_box();
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        octo_set_lane_box(node, lane, &empty);
    }
}

octo_box octo_node_box(const octo_node *node)
{
    octo_box box;
    for (int axis = 0; axis < 3; axis++) {
        /* Folding in halves lets the compiler use vectors, and keeps the chain of comparisons short. */
        float low[4];
        float high[4];
        for (int i = 0; i < 4; i++) {
            low[i] = octo_minf(node->bounds[axis][0][i], node->bounds[axis][0][i + 4]);
            high[i] = octo_maxf(node->bounds[axis][1][i], node->bounds[axis][1][i + 4]);
        }
        box.min[axis] = octo_minf(octo_minf(low[0], low[1]), octo_minf(low[2], low[3]));
        box.max[axis] = octo_maxf(octo_maxf(high[0], high[1]), octo_maxf(high[2], high[3]));
    }
    return box;
}

/* Steps down into the next inner child of the tour's last node, if it has one. */
static bool descend(octo_tour *tour, const octo_tree *tree)
{
    const octo_node *node = &tree->nodes[tour->path[tour->length - 1].node];
    unsigned *lane = &tour->path[tour->length - 1].next_lane;
    while (*lane < node->count) {
        const uint32_t child = node->children[(*lane)++];
        if (!octo_is_leaf(child)) {
            tour->path[tour->length].node = child;
            tour->path[tour->length++].next_lane = 0;
            return true;
        }
    }
    return false;
}

const octo_node *octo_tour_next(octo_tour *tour, const octo_tree *tree)
{
    if (tour->length == 0) {
        *tour = (octo_tour){.length = 1};
        return tree->node_count > 0 ? tree->nodes : NULL;
    }
    for (; tour->length > 0; tour->length--) {
        if (descend(tour, tree)) {
            return &tree->nodes[tour->path[tour->length - 1].node];
        }
    }
    return NULL;
}

void octo_tree_refit(octo_tree *tree)
{
    octo_tour tour = {.length = tree->node_count > 0 ? 1 : 0};
    while (tour.length > 0) {
        if (descend(&tour, tree)) {
            continue;
        }
        const octo_node *finished = &tree->nodes[tour.path[--tour.length].node];
        if (finished->parent != OCTO_NOWHERE) {
            const octo_box box = octo_node_box(finished);
            octo_set_lane_box(octo_place_node(tree, finished->parent), octo_place_lane(finished->parent), &box);
        }
    }
}

octo_status octo_tree_copy(octo_tree *copy, octo_heap *heap, const octo_tree *tree)
{
    octo_node *nodes = octo_allocate(heap, tree->node_count, sizeof *nodes);
    if (!nodes) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memcpy(nodes, tree->nodes, tree->node_count * sizeof *nodes);
    *copy = (octo_tree){nodes, tree->node_count, tree->node_count, tree->height};
    return OCTO_OK;
}

void octo_tree_free(octo_tree *tree, octo_heap *heap)
{
    octo_free(heap, tree->nodes, tree->node_capacity, sizeof *tree->nodes);
    *tree = (octo_tree){0};
}
