#include "broadphase/octree.h"

#include "base/compiler.h"
#include "base/result.h"
#include "broadphase/octree_edit.h"

enum {
    REFIT_ALL_SHARE = 8, /* once one item in this many is edited, one sweep beats refitting path by path */
    REBUILD_SHARE = 6,   /* an insertion costs about this many items' share of a build */
    MISFIT_SHARE = 16,   /* a few far-off items do not call for a new lattice */
    FEWEST_TO_REBUILD = 64,
    PREFETCH_AHEAD = 8,
    MOST_ARRIVALS_KEPT = 256 /* a larger list is freed after its round */
};

static octo_lane_ref place_of(const octo_octree *octree, uint32_t item)
{
    return item < octree->place_capacity ? octree->places[item] : OCTO_NO_LANE;
}

void octo_octree_begin(octo_octree *octree, size_t edit_limit, size_t number_limit)
{
    octree->edit_limit = edit_limit;
    octree->number_limit = number_limit;
    octree->arrival_count = 0;
}

static octo_status make_room_for_round(octo_octree *octree, octo_heap *heap)
{
    const size_t known_places = octree->place_capacity;
    OCTO_TRY(octo_reserve(heap, &octree->places, &octree->place_capacity, octree->number_limit, sizeof(octo_lane_ref)));
    for (size_t i = known_places; i < octree->place_capacity; i++) {
        octree->places[i] = OCTO_NO_LANE;
    }
    return octo_reserve(heap, &octree->arrivals, &octree->arrival_capacity, octree->edit_limit,
                        sizeof(octo_build_item));
}

octo_status octo_octree_put(octo_octree *octree, octo_heap *heap, uint32_t item, const octo_box *box)
{
    OCTO_TRY(octree->arrival_count == 0 ? make_room_for_round(octree, heap) : OCTO_OK);
    octree->arrivals[octree->arrival_count++] = octo_make_build_item(box, item);
    return OCTO_OK;
}

void octo_octree_remove(octo_octree *octree, uint32_t item)
{
    if (place_of(octree, item) != OCTO_NO_LANE) {
        octo_octree_remove_leaf(octree, item);
    }
}

/* Adds the items that stay where they are to the arrivals. */
static octo_status gather_all(octo_octree *octree, octo_heap *heap)
{
    size_t total = octree->item_count;
    for (size_t i = 0; i < octree->arrival_count; i++) {
        total += octree->places[octree->arrivals[i].number] == OCTO_NO_LANE;
    }
    OCTO_TRY(octo_reserve(heap, &octree->arrivals, &octree->arrival_capacity, total, sizeof(octo_build_item)));
    if (total == octree->arrival_count) {
        return OCTO_OK;
    }
    /* The leaf bit is borrowed to mark the items whose box in the tree is out of date. */
    for (size_t i = 0; i < octree->arrival_count; i++) {
        octree->places[octree->arrivals[i].number] |= OCTO_LEAF_BIT;
    }
    for (size_t number = 0; number < octree->bvh.node_count; number++) {
        const octo_node *node = &octree->bvh.nodes[number];
        for (unsigned lane = 0; lane < node->count; lane++) {
            if (!octo_is_leaf(node->children[lane])) {
                continue;
            }
            const uint32_t item = octo_leaf_item(node->children[lane]);
            if (!octo_is_leaf(octree->places[item])) {
                const octo_box box = octo_lane_box(node, lane);
                octree->arrivals[octree->arrival_count++] = octo_make_build_item(&box, item);
            }
            octree->places[item] = octo_make_lane_ref(number, lane);
        }
    }
    return OCTO_OK;
}

static octo_status build_afresh(octo_octree *octree, octo_heap *heap)
{
    OCTO_TRY(gather_all(octree, heap));
    octo_bvh built;
    octo_morton_grid grid;
    OCTO_TRY(octo_build_morton(&built, heap, octree->arrivals, octree->arrival_count, &grid));
    octo_bvh_free(&octree->bvh, heap);
    octree->bvh = built;
    octree->grid = grid;
    octree->misfit_count = 0;
    octree->item_count = octree->arrival_count;
    octree->first_spare_node = 0;
    octree->spare_node_count = 0;
    octree->build_count++;
    for (uint32_t node = (uint32_t)built.node_count; node-- > 0;) {
        octo_octree_link_children(octree, node);
    }
    return OCTO_OK;
}

static void prefetch_home(const octo_octree *octree, size_t arrival)
{
    const octo_lane_ref place =
        arrival < octree->arrival_count ? octree->places[octree->arrivals[arrival].number] : OCTO_NO_LANE;
    if (place != OCTO_NO_LANE) {
        octo_prefetch_bytes(octo_ref_node(&octree->bvh, place), sizeof(octo_node));
    }
}

/* Gives an item its new box where it is, unless it is new or has left its node's cell. Returns that node, or NULL. */
static const octo_node *move_in_place(octo_octree *octree, const octo_build_item *item)
{
    const octo_lane_ref place = octree->places[item->number];
    if (place == OCTO_NO_LANE) {
        return NULL;
    }
    octo_node *node = octo_ref_node(&octree->bvh, place);
    const octo_box box = octo_item_box(item);
    if ((octo_morton_encode(&octree->grid, &box) ^ node->code) > node->free_bits) {
        return NULL;
    }
    octo_set_lane_box(node, octo_ref_lane(place), &box);
    return node;
}

/*
 * Takes the items that can stay where they are off the list of arrivals. Gives up, and returns false, once more than
 * `most_strays` cannot; the tree is then good only for build_afresh.
 */
static bool sift_arrivals(octo_octree *octree, size_t most_strays)
{
    const bool refits_at_end = octree->arrival_count * REFIT_ALL_SHARE > octree->item_count;
    size_t strays = 0;
    for (size_t i = 0; i < octree->arrival_count; i++) {
        prefetch_home(octree, i + PREFETCH_AHEAD);
        const octo_node *home = move_in_place(octree, &octree->arrivals[i]);
        if (home && !refits_at_end) {
            octo_refit_ancestors(&octree->bvh, home);
        }
        if (!home) {
            /* A swap keeps the list whole, in case this gives up. */
            const octo_build_item stray = octree->arrivals[i];
            octree->arrivals[i] = octree->arrivals[strays];
            octree->arrivals[strays++] = stray;
        }
        if (strays > most_strays) {
            return false;
        }
    }
    octree->arrival_count = strays;
    if (refits_at_end) {
        octo_bvh_refit(&octree->bvh);
    }
    return true;
}

/* An insertion adds at most one level. The noted height only ever rises, so near the limit it is measured anew. */
static bool has_room_to_grow(octo_bvh *bvh)
{
    if (bvh->height + 1 >= OCTO_MAX_BVH_HEIGHT) {
        bvh->height = 0;
        for (octo_node_iterator iterator = {0}; octo_next_node(&iterator, bvh);) {
            bvh->height = iterator.length > bvh->height ? iterator.length : bvh->height;
        }
    }
    return bvh->height + 1 < OCTO_MAX_BVH_HEIGHT;
}

static octo_status insert_arrivals(octo_octree *octree, octo_heap *heap)
{
    for (size_t i = 0; i < octree->arrival_count; i++) {
        if (!has_room_to_grow(&octree->bvh)) {
            return build_afresh(octree, heap);
        }
        prefetch_home(octree, i + 1);
        const octo_build_item *arrival = &octree->arrivals[i];
        const octo_box box = octo_item_box(arrival);
        OCTO_TRY(octo_octree_reserve_insert(octree, heap));
        octo_octree_remove(octree, arrival->number);
        octo_octree_insert_leaf(octree, arrival->number, &box);
    }
    return OCTO_OK;
}

static void free_arrivals(octo_octree *octree, octo_heap *heap)
{
    octo_free(heap, octree->arrivals, octree->arrival_capacity, sizeof(octo_build_item));
    octree->arrivals = NULL;
    octree->arrival_capacity = 0;
}

static bool has_outgrown_lattice(const octo_octree *octree)
{
    return octree->misfit_count > octree->item_count / MISFIT_SHARE + OCTO_NODE_WIDTH &&
           !octo_morton_grid_spans(&octree->grid, &octree->bounds);
}

static octo_status apply_arrivals(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    const bool may_rebuild = rebuild != OCTO_REBUILD_NEVER;
    if (rebuild == OCTO_REBUILD_ALWAYS || (may_rebuild && (octree->item_count == 0 || has_outgrown_lattice(octree)))) {
        return build_afresh(octree, heap);
    }
    if (sift_arrivals(octree, may_rebuild ? FEWEST_TO_REBUILD + octree->item_count / REBUILD_SHARE : SIZE_MAX)) {
        return insert_arrivals(octree, heap);
    }
    const octo_status status = build_afresh(octree, heap);
    if (status != OCTO_OK) {
        octo_bvh_refit(&octree->bvh);
    }
    return status;
}

octo_status octo_octree_commit(octo_octree *octree, octo_heap *heap, octo_rebuild rebuild)
{
    if (octree->item_count == 0 && octree->arrival_count == 0) {
        return OCTO_OK;
    }
    OCTO_TRY(apply_arrivals(octree, heap, rebuild));
    octree->bounds = octo_node_box(octree->bvh.nodes);
    octree->arrival_count = 0;
    if (octree->arrival_capacity > MOST_ARRIVALS_KEPT) {
        free_arrivals(octree, heap);
    }
    return OCTO_OK;
}

void octo_octree_free(octo_octree *octree, octo_heap *heap)
{
    free_arrivals(octree, heap);
    octo_free(heap, octree->places, octree->place_capacity, sizeof(octo_lane_ref));
    octo_bvh_free(&octree->bvh, heap);
}
