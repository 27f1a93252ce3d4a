#include "trust/invariants.h"

#include "broadphase/quantised_node.h"
#include "scene/billboard.h"
#include "scene/groups.h"
#include "scene/inheritance.h"
#include "shape/posed_mesh.h"
#include "trust/require.h"

#include <stdlib.h>

static bool same_box(octo_box a, octo_box b)
{
    return octo_box_contains(&a, &b) && octo_box_contains(&b, &a);
}

typedef struct bvh_counts {
    size_t nodes, leaves;
} bvh_counts;

static size_t check_node(const octo_bvh *bvh, const octo_node *node)
{
    size_t leaves = 0;
    require(node->count >= 1 && node->count <= OCTO_NODE_WIDTH);
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        const uint32_t child = node->children[lane];
        if (lane >= node->count) {
            require(same_box(octo_lane_box(node, lane), octo_empty_box()));
        } else if (octo_is_leaf(child)) {
            leaves++;
        } else {
            require(child != bvh->root && child < bvh->node_capacity);
            require(bvh->nodes[child].parent == octo_make_lane_ref((size_t)(node - bvh->nodes), lane));
            require(same_box(octo_lane_box(node, lane), octo_node_box(&bvh->nodes[child])));
        }
    }
    return leaves;
}

static bvh_counts check_bvh(const octo_bvh *bvh)
{
    bvh_counts found = {0};
    octo_node_iterator iterator = {0};
    require(bvh->node_count <= bvh->node_capacity && bvh->height <= OCTO_MAX_BVH_HEIGHT);
    require(bvh->node_count == 0 || bvh->nodes[bvh->root].parent == OCTO_NO_LANE);
    for (const octo_node *node = octo_next_node(&iterator, bvh); node; node = octo_next_node(&iterator, bvh)) {
        require(iterator.length <= bvh->height);
        found.leaves += check_node(bvh, node);
        found.nodes++;
    }
    return found;
}

/* A node sums up its children's masks and heights, and its cell holds their cells. */
static void check_summary(const octo_octree_pool *pool, const octo_node *node)
{
    octo_cell cell = pool->cells[node - pool->nodes].cell;
    const uint32_t rank = cell.rank;
    octo_filter_mask mask = 0;
    uint32_t below = 0;
    for (const uint32_t *child = node->children; child < node->children + node->count; child++) {
        mask |= octo_child_mask(pool, *child);
        if (!octo_is_leaf(*child)) {
            below = pool->nodes[*child].height > below ? pool->nodes[*child].height : below;
            octo_expand_cell(&cell, &pool->cells[*child].cell);
        }
    }
    require(node->mask == mask && node->height == below + 1 && cell.rank == rank);
}

static void check_octree(const octo_octree *octree)
{
    const octo_bvh bvh = octo_octree_bvh(octree);
    const bvh_counts found = check_bvh(&bvh);
    require(found.leaves == octree->item_count && found.nodes == octree->node_count);
    octo_node_iterator iterator = {0};
    for (const octo_node *node = octo_next_node(&iterator, &bvh); node; node = octo_next_node(&iterator, &bvh)) {
        check_summary(octree->pool, node);
    }
}

static octo_lane_ref place_in(const octo_octree *index, size_t item)
{
    return item < index->pool->leaf_capacity ? index->pool->leaves[item] : OCTO_NO_LANE;
}

static const octo_octree *index_of(const octo_scene *scene, const octo_object_data *data)
{
    return &octo_const_space_at(&scene->spaces, data->indexed_space)->indexes[data->index];
}

static void check_index(const octo_scene *scene, const octo_octree *index)
{
    const bool is_current = scene->pending_count == 0;
    const octo_bvh bvh = octo_octree_bvh(index);
    check_octree(index);
    require(!is_current || index->item_count == 0 || same_box(index->bounds, octo_node_box(&bvh.nodes[bvh.root])));
    size_t placed = 0;
    for (size_t item = 0; item < scene->slot_count; item++) {
        const octo_lane_ref place = place_in(index, item);
        const octo_object_data *data = octo_data_at(scene, (octo_slot)item);
        require(place == OCTO_NO_LANE || data->index != OCTO_INDEX_NONE);
        if (place != OCTO_NO_LANE && index == index_of(scene, data)) {
            const octo_node *node = octo_ref_node(&bvh, place);
            require(octo_ref_lane(place) < node->count);
            require(node->children[octo_ref_lane(place)] == (OCTO_LEAF_BIT | item));
            placed++;
        }
    }
    require(placed == index->item_count);
}

/* What is not marked as changed must be indexed just as it would be afresh. */
static void check_indexed(const octo_scene *scene, octo_slot slot, const octo_object_data *data)
{
    octo_pick_proxy fresh;
    octo_box box;
    const bool is_member = data->space != OCTO_WORLD_SPACE && octo_is_findable(data);
    octo_box member_box;
    const bool is_in_space = is_member && octo_member_box(scene, slot, &member_box);
    const octo_affine world = is_member && !is_in_space ? octo_world_of(scene, slot) : *octo_stored_world(data);
    octo_make_pick_proxy(data, &world, &fresh, &box);
    box = is_in_space ? member_box : box;
    const octo_extras *extras = octo_extras_of(data);
    if (octo_is_billboard(data) && is_in_space) {
        require(octo_member_reach_on_screen(scene, slot) <= scene->largest.billboard);
    } else if (octo_is_billboard(data) && fresh.mesh) {
        require(octo_billboard_box(extras, &world, &fresh.mesh->bounds, &box) <= scene->largest.billboard ||
                data->index == OCTO_INDEX_NONE);
        fresh.mesh = octo_box_is_in_range(&box) ? fresh.mesh : NULL;
    }
    const octo_pick_proxy *kept = &scene->proxies[slot];
    require(!data->is_stale && kept->mesh == fresh.mesh);
    require((data->index == OCTO_INDEX_NONE) == (fresh.mesh == NULL && !is_in_space));
    if (data->index != OCTO_INDEX_NONE) {
        require(data->indexed_space == (is_in_space ? data->space : OCTO_WORLD_SPACE));
        const octo_octree *index = index_of(scene, data);
        const octo_lane_ref place = place_in(index, slot);
        require(place != OCTO_NO_LANE);
        require(same_box(box, octo_lane_box(&index->pool->nodes[place / OCTO_NODE_WIDTH], octo_ref_lane(place))));
        require(index->pool->masks[slot] == octo_mask_of_layers(data->layers, data->is_hidden_in_hierarchy));
        require(kept->generation == fresh.generation && kept->allows_fast_path == fresh.allows_fast_path);
        require(kept->is_ill_conditioned == fresh.is_ill_conditioned &&
                memcmp((const char *)kept->axes, (const char *)fresh.axes, sizeof fresh.axes) == 0);
        require(((OCTO_BILLBOARD_KINDS >> data->index & 1) != 0) == octo_is_billboard(data));
        require((OCTO_MARGIN_KINDS >> data->index & 1) != 0 || extras->pick_margin == 0);
        require(octo_any_has_priorities(1u << data->index) ==
                (data->settings.priority != 0 || extras->depth_bias != 0));
        require(extras->drawn_size <= scene->largest.drawn_size && extras->pick_margin <= scene->largest.pick_margin);
        require(data->index != (data->is_static ? OCTO_INDEX_MOVING : OCTO_INDEX_STATIC));
    }
}

static void check_links(const octo_scene *scene, octo_slot slot, const octo_object_data *data)
{
    const octo_object_data *parent = octo_data_at(scene, data->parent);
    const octo_slot follower = data->next_sibling != OCTO_ROOT_SLOT ? data->next_sibling : parent->first_child;
    require(data->parent == OCTO_ROOT_SLOT || parent->is_alive);
    require(data->is_all_stale || (!parent->is_all_stale && data->depth == parent->depth + 1));
    require(data->parent == OCTO_ROOT_SLOT || parent->is_height_stale ||
            (!data->is_height_stale && parent->height > data->height));
    require(octo_data_at(scene, follower)->previous_sibling == slot);
    require(octo_data_at(scene, follower)->parent == data->parent);
    if (!data->is_stale) {
        require(!parent->is_stale || data->space != OCTO_WORLD_SPACE);
        require(data->is_hidden_in_hierarchy == (data->is_hidden || parent->is_hidden_in_hierarchy));
        require(data->is_held == (data->holds > 0 || parent->is_held));
    }
}

static void check_nesting(const octo_scene *scene, const octo_space *space)
{
    const uint32_t outer = octo_data_at(scene, space->group)->space;
    require(space->outer == (outer != OCTO_WORLD_SPACE ? scene->spaces.by_number[outer] : NULL));
    require(!space->outer ||
            space == (space->previous_sibling ? space->previous_sibling->next_sibling : space->outer->first_inner));
    for (const octo_space *inner = space->first_inner; inner; inner = inner->next_sibling) {
        require(inner->outer == space);
    }
}

void require_sound_scene(const octo_scene *scene)
{
    size_t living = 0;
    size_t pending = 0;
    for (octo_slot slot = 1; slot < scene->slot_count; slot++) {
        const octo_object_data *data = octo_data_at(scene, slot);
        living += data->is_alive;
        require(octo_is_living(scene, octo_handle_at(scene, slot)) == data->is_alive);
        pending += data->is_pending;
        if (data->is_alive) {
            check_links(scene, slot, data);
        }
        if (!data->is_pending) {
            check_indexed(scene, slot, data);
        }
    }
    require(living == scene->object_count && pending == scene->pending_count);
    size_t spaces_in_use = 0;
    for (size_t number = 0; number < scene->spaces.count; number++) {
        const octo_space *space = octo_const_space_at(&scene->spaces, number);
        for (size_t kind = 0; space && kind < OCTO_INDEX_COUNT; kind++) {
            check_index(scene, &space->indexes[kind]);
        }
        if (space && pending == 0) {
            check_nesting(scene, space);
        }
        spaces_in_use += space && number != OCTO_WORLD_SPACE && space->indexes_in_use != 0;
    }
    check_octree(&scene->spaces.index);
    require(pending > 0 || scene->spaces.index.item_count == spaces_in_use);
}

static size_t check_block(const octo_bvh_mesh *mesh, size_t number, const octo_box *box, bool *is_seen)
{
    octo_block spare;
    const octo_block *block = mesh->get_block(mesh, number, &spare);
    unsigned lane = 0;
    for (; octo_block_has_lane(block, lane); lane++) {
        octo_primitive primitive;
        require(octo_mesh_get_primitive(&mesh->base, block->primitives[lane], &primitive) == OCTO_OK);
        require(!is_seen[block->primitives[lane]]);
        is_seen[block->primitives[lane]] = true;
        const octo_corners corners = octo_block_corners(block, lane);
        for (int corner = 0; corner < 3; corner++) {
            for (int axis = 0; axis < 3; axis++) {
                const float value = primitive.positions[corner][axis];
                require(corners.at[corner][axis] == value && value >= box->min[axis] && value <= box->max[axis]);
            }
        }
    }
    return lane;
}

static size_t check_leaf(const octo_bvh_mesh *mesh, uint32_t leaf, const octo_box *box, bool *is_seen)
{
    size_t seen = 0;
    for (size_t part = 0; part < mesh->blocks_per_leaf; part++) {
        seen += check_block(mesh, (size_t)octo_leaf_item(leaf) * mesh->blocks_per_leaf + part, box, is_seen);
    }
    return seen;
}

static size_t check_stored_nodes(const octo_bvh_mesh *mesh, bool *is_seen)
{
    require(check_bvh(&mesh->bvh).nodes == mesh->bvh.node_count);
    size_t seen = 0;
    for (const octo_node *node = mesh->bvh.nodes; node < mesh->bvh.nodes + mesh->bvh.node_count; node++) {
        for (unsigned lane = 0; lane < node->count; lane++) {
            const octo_box box = octo_lane_box(node, lane);
            require(octo_box_contains(&mesh->base.bounds, &box));
            seen += octo_is_leaf(node->children[lane]) ? check_leaf(mesh, node->children[lane], &box, is_seen) : 0;
        }
    }
    return seen;
}

/* A computed box may reach outside its parent's, so a leaf must lie in the overlap of all the boxes above it. */
static size_t check_computed_nodes(const octo_bvh_mesh *mesh, octo_node_getter get_node, const void *nodes,
                                   size_t node_count, bool *is_seen)
{
    struct reached {
        octo_box overlap;
        unsigned depth;
    } *reached = calloc(node_count, sizeof *reached);
    require(reached);
    reached[0] = (struct reached){mesh->base.bounds, 1};
    size_t seen = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        octo_node scratch;
        const octo_node *node = get_node(nodes, i, &scratch);
        require(reached[i].depth >= 1 && reached[i].depth <= OCTO_MAX_BVH_HEIGHT);
        for (unsigned lane = 0; lane < node->count; lane++) {
            octo_box box = octo_lane_box(node, lane);
            for (int axis = 0; axis < 3; axis++) {
                box.min[axis] = octo_maxf(box.min[axis], reached[i].overlap.min[axis]);
                box.max[axis] = octo_minf(box.max[axis], reached[i].overlap.max[axis]);
            }
            const uint32_t child = node->children[lane];
            if (octo_is_leaf(child)) {
                seen += check_leaf(mesh, child, &box, is_seen);
            } else {
                require(child > i && child < node_count && reached[child].depth == 0);
                reached[child] = (struct reached){box, reached[i].depth + 1};
            }
        }
    }
    free(reached);
    return seen;
}

/* Each primitive is in exactly one leaf, whose box holds it. */
void require_sound_mesh(const octo_mesh *shape)
{
    if (shape->corner_count == 0) {
        require(shape->primitive_count == 0);
        return;
    }
    const octo_bvh_mesh *mesh = (const octo_bvh_mesh *)shape;
    bool *is_seen = calloc(shape->primitive_count + 1, sizeof *is_seen);
    require(is_seen);
    size_t seen = 0;
    if (mesh->is_quantised) {
        seen = check_computed_nodes(mesh, octo_get_quantised_node, mesh->quantised.nodes, mesh->quantised.node_count,
                                    is_seen);
    } else if (mesh->has_node_getter) {
        const size_t node_count = ((const octo_posed_mesh *)mesh)->rest->skin->node_count;
        seen = check_computed_nodes(mesh, mesh->get_node, mesh, node_count, is_seen);
    } else {
        seen = check_stored_nodes(mesh, is_seen);
    }
    free(is_seen);
    require(seen == shape->primitive_count);
}
