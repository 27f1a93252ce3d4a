/*
 * The keys fix a binary tree, so all that edits can spoil is how it is collapsed into wide nodes. After a few changes
 * below a node, the treelet of its largest descendants is collapsed anew, as a build would do it (compare Karras and
 * Aila, "Fast Parallel Construction of High-Quality Bounding Volume Hierarchies", 2013). That counts as one change
 * below its parent, so each level is repaired less often than the one below. Wear hardly reaches the top of a deep
 * tree, so now and then an insertion also repairs one of its ancestors.
 */
#include "broadphase/octree_repair.h"

#include "base/result.h"
#include "broadphase/collapse.h"
#include "broadphase/octree_node.h"

enum { MAX_ENTRIES = 64, WEAR_TO_REPAIR = 3, INSERTS_A_TURN = 64, ARENA_SIZE = 32 << 10 };

/* The least area makes a long chain of ever larger items, so above this height a repair aims at the least height. */
enum { TALL = 14 };

typedef struct octo_treelet {
    /* The builder's memory, so that a repair allocates nothing. One that would need more is left out. */
    alignas(OCTO_CACHE_LINE) unsigned char arena[ARENA_SIZE];
    size_t arena_used;
    octo_keyed_entry entries[2 * MAX_ENTRIES]; /* The treelet's leaves, and from MAX_ENTRIES on its new nodes. */
    float areas[MAX_ENTRIES];                  /* Negative for an entry that cannot be opened. */
    uint8_t order[MAX_ENTRIES];
    uint32_t old_nodes[MAX_ENTRIES];
    unsigned entry_count, old_node_count;
    const octo_node *nodes;
    bool is_tall;
} octo_treelet;

_Static_assert(sizeof(octo_treelet) <= OCTO_POOL_SCRATCH_SIZE, "A treelet lives in the pool's scratch memory.");

static void *allocate_from_arena(size_t size, size_t alignment, void *context)
{
    octo_treelet *treelet = context;
    const size_t start = (treelet->arena_used + alignment - 1) / alignment * alignment;
    if (start + size > ARENA_SIZE) {
        return NULL;
    }
    treelet->arena_used = start + size;
    return treelet->arena + start;
}

static void release_to_arena(void *block, size_t size, void *context)
{
    (void)block, (void)size, (void)context;
}

/* In a tall treelet an entry poses as a box that grows with its height, so that the tallest is kept near the top. */
static octo_box box_to_build_by(const octo_treelet *treelet, unsigned index)
{
    const octo_entry *entry = &treelet->entries[index].entry;
    if (!treelet->is_tall) {
        return entry->box;
    }
    const float side = ldexpf(1, (octo_is_leaf(entry->child) ? 0 : (int)treelet->nodes[entry->child].height) - 4);
    return (octo_box){.max = {side, side, side}};
}

/* Puts a node's children in the treelet, with the first at `position`. Items that share a key are left as they are. */
static void open_node(const octo_octree *octree, octo_treelet *treelet, uint32_t number, unsigned position)
{
    treelet->old_nodes[treelet->old_node_count++] = number;
    for (unsigned lane = 0; lane < octree->pool->nodes[number].count; lane++) {
        const unsigned i = lane == 0 ? position : treelet->entry_count++;
        treelet->entries[i] = octo_keyed_entry_at(octree, number, lane, treelet->old_nodes[0]);
        const octo_box box = box_to_build_by(treelet, i);
        treelet->areas[i] = treelet->entries[i].cell.rank > 0 ? octo_box_area(&box) : -1;
        treelet->order[i] = (uint8_t)i;
    }
}

static void grow_treelet(const octo_octree *octree, octo_treelet *treelet, uint32_t root)
{
    treelet->nodes = octree->pool->nodes;
    treelet->is_tall = treelet->nodes[root].height > TALL;
    treelet->arena_used = 0;
    treelet->entry_count = 1;
    treelet->old_node_count = 0;
    open_node(octree, treelet, root, 0);
    for (;;) {
        unsigned largest = 0;
        for (unsigned i = 1; i < treelet->entry_count; i++) {
            largest = treelet->areas[i] > treelet->areas[largest] ? i : largest;
        }
        const uint32_t child = treelet->entries[largest].entry.child;
        if (treelet->areas[largest] < 0 || treelet->entry_count - 1 + octree->pool->nodes[child].count > MAX_ENTRIES) {
            return;
        }
        open_node(octree, treelet, child, largest);
    }
}

static uint32_t split_entries(void *context, octo_range range)
{
    octo_treelet *treelet = context;
    return octo_partition_by_key(treelet->entries, treelet->order + range.start, range.count);
}

static uint32_t make_leaf(void *context, octo_range range, octo_box *box)
{
    const octo_treelet *treelet = context;
    *box = box_to_build_by(treelet, treelet->order[range.start]);
    return treelet->order[range.start];
}

static void replace_treelet(octo_octree *octree, octo_treelet *treelet, const octo_bvh *built)
{
    const octo_lane_ref ref = octree->pool->nodes[treelet->old_nodes[0]].parent;
    for (unsigned i = 0; i < treelet->old_node_count; i++) {
        octo_free_node(octree, treelet->old_nodes[i]);
    }
    for (size_t i = built->node_count; i-- > 0;) {
        const octo_node *node = &built->nodes[i];
        uint8_t children[OCTO_NODE_WIDTH] = {0};
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH && lane < node->count; lane++) {
            const uint32_t child = node->children[lane];
            children[lane] = (uint8_t)(octo_is_leaf(child) ? octo_leaf_item(child) : MAX_ENTRIES + child);
        }
        treelet->entries[MAX_ENTRIES + i] = octo_make_node(octree, treelet->entries, children, node->count);
    }
    octo_attach_subtree(octree, ref, &treelet->entries[MAX_ENTRIES].entry);
}

static octo_status repair(octo_octree *octree, octo_heap *heap, uint32_t number)
{
    octo_octree_pool *pool = octree->pool;
    pool->nodes[number].wear = 0;
    if (!octo_is_repairable(pool, number) || octree->node_count == 1) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_pool_reserve_scratch(pool, heap));
    octo_treelet *treelet = pool->scratch;
    grow_treelet(octree, treelet, number);
    octo_heap arena = {.allocator = {.allocate = allocate_from_arena, .release = release_to_arena, .context = treelet}};
    const octo_splitter splitter = {.split = split_entries, .make_leaf = make_leaf, .context = treelet, .leaf_size = 1};
    octo_bvh built;
    if (octo_build_and_collapse(&built, &arena, &splitter, treelet->entry_count, NULL) == OCTO_OK &&
        octo_octree_height(octree) + built.height < OCTO_MAX_BVH_HEIGHT) {
        OCTO_TRY(octo_pool_reserve_nodes(pool, heap, built.node_count));
        replace_treelet(octree, treelet, &built);
    }
    return OCTO_OK;
}

static octo_status add_wear(octo_octree *octree, octo_heap *heap, uint32_t number)
{
    const octo_octree_pool *pool = octree->pool;
    while (number != OCTO_NO_NODE &&
           (++pool->nodes[number].wear >= WEAR_TO_REPAIR || pool->nodes[number].height > TALL)) {
        const uint32_t parent = octo_parent_of(pool, number);
        OCTO_TRY(repair(octree, heap, number));
        number = parent;
    }
    return OCTO_OK;
}

/* Returns one of an item's ancestors. Successive turns take each depth in order. */
static uint32_t ancestor_in_turn(const octo_octree_pool *pool, uint32_t item, uint64_t turn)
{
    uint32_t path[OCTO_MAX_BVH_HEIGHT];
    size_t length = 0;
    uint32_t number = pool->leaves[item] / OCTO_NODE_WIDTH;
    do {
        path[length++] = number;
        number = octo_parent_of(pool, number);
    } while (number != OCTO_NO_NODE);
    return path[length - 1 - turn % length];
}

octo_status octo_octree_repair(octo_octree *octree, octo_heap *heap, uint32_t item, uint32_t worn)
{
    OCTO_TRY(add_wear(octree, heap, worn));
    if (++octree->insert_count % INSERTS_A_TURN != 0) {
        return OCTO_OK;
    }
    return repair(octree, heap, ancestor_in_turn(octree->pool, item, octree->insert_count / INSERTS_A_TURN));
}
