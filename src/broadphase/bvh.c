#include "broadphase/bvh.h"

void octo_node_clear(octo_node *node, octo_lane_ref parent)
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
    OCTO_UNROLLED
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

/* Descends into the next inner child of the iterator's current node. Returns false if there is none. */
static bool descend(octo_node_iterator *iterator, const octo_bvh *bvh)
{
    const octo_node *node = &bvh->nodes[iterator->path[iterator->length - 1].node];
    unsigned *lane = &iterator->path[iterator->length - 1].next_lane;
    while (*lane < node->count) {
        const uint32_t child = node->children[(*lane)++];
        if (!octo_is_leaf(child)) {
            iterator->path[iterator->length].node = child;
            iterator->path[iterator->length++].next_lane = 0;
            return true;
        }
    }
    return false;
}

const octo_node *octo_next_node(octo_node_iterator *iterator, const octo_bvh *bvh)
{
    if (iterator->length == 0) {
        *iterator = (octo_node_iterator){.path = {{.node = bvh->root}}, .length = 1};
        return bvh->node_count > 0 ? &bvh->nodes[bvh->root] : NULL;
    }
    for (; iterator->length > 0; iterator->length--) {
        if (descend(iterator, bvh)) {
            return &bvh->nodes[iterator->path[iterator->length - 1].node];
        }
    }
    return NULL;
}

void octo_bvh_refit(octo_bvh *bvh)
{
    octo_node_iterator iterator = {.path = {{.node = bvh->root}}, .length = bvh->node_count > 0 ? 1 : 0};
    while (iterator.length > 0) {
        if (descend(&iterator, bvh)) {
            const octo_node *node = &bvh->nodes[iterator.path[iterator.length - 1].node];
            for (unsigned lane = 0; node->height > 1 && lane < node->count; lane++) {
                octo_prefetch_bytes(octo_is_leaf(node->children[lane]) ? node : &bvh->nodes[node->children[lane]],
                                    sizeof *node);
            }
            continue;
        }
        const octo_node *finished = &bvh->nodes[iterator.path[--iterator.length].node];
        if (finished->parent != OCTO_NO_LANE) {
            const octo_box box = octo_node_box(finished);
            octo_set_lane_box(octo_ref_node(bvh, finished->parent), octo_ref_lane(finished->parent), &box);
        }
    }
}

octo_status octo_bvh_copy(octo_bvh *copy, octo_heap *heap, const octo_bvh *bvh)
{
    octo_node *nodes = octo_allocate_copy(heap, bvh->nodes, bvh->node_count, sizeof *nodes);
    if (!nodes) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *copy = (octo_bvh){nodes, bvh->node_count, bvh->node_count, bvh->height, bvh->root};
    return OCTO_OK;
}

void octo_bvh_free(octo_bvh *bvh, octo_heap *heap)
{
    octo_free(heap, bvh->nodes, bvh->node_capacity, sizeof *bvh->nodes);
    *bvh = (octo_bvh){0};
}
