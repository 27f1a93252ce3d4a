#include "trust/invariants.h"

#include "scene/mesh.h"
#include "scene/scene.h"
#include "trust/require.h"

#include <stdlib.h>

static bool same_box(octo_box a, octo_box b)
{
    return octo_box_contains(&a, &b) && octo_box_contains(&b, &a);
}

typedef struct census {
    size_t nodes, leaves;
} census;

static size_t check_node(const octo_tree *tree, const octo_node *node)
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
            require(child > 0 && child < tree->node_count);
            require(tree->nodes[child].parent == octo_place_at((size_t)(node - tree->nodes), lane));
            require(same_box(octo_lane_box(node, lane), octo_node_box(&tree->nodes[child])));
        }
    }
    return leaves;
}

static census check_tree(const octo_tree *tree)
{
    census found = {0};
    octo_tour tour = {0};
    require(tree->node_count <= tree->node_capacity && tree->height <= OCTO_MAX_TREE_HEIGHT);
    require(tree->node_count == 0 || tree->nodes[0].parent == OCTO_NOWHERE);
    for (const octo_node *node = octo_tour_next(&tour, tree); node; node = octo_tour_next(&tour, tree)) {
        require(tour.length <= tree->height);
        found.leaves += check_node(tree, node);
        found.nodes++;
    }
    return found;
}

static octo_place place_in(const octo_octree *index, size_t item)
{
    return item < index->place_capacity ? index->places[item] : OCTO_NOWHERE;
}

static void check_index(const octo_scene *scene, const octo_octree *index)
{
    const bool is_current = scene->pending_count == 0;
    const census found = check_tree(&index->tree);
    require(found.leaves == index->item_count);
    require(found.nodes + index->spare_node_count == index->tree.node_count);
    require(!is_current || found.leaves == 0 || same_box(index->bounds, octo_node_box(index->tree.nodes)));
    size_t placed = 0;
    for (size_t item = 0; item < scene->slot_count; item++) {
        const octo_place place = place_in(index, item);
        if (place != OCTO_NOWHERE) {
            const octo_node *node = octo_place_node(&index->tree, place);
            require(octo_place_lane(place) < node->count);
            require(node->children[octo_place_lane(place)] == (OCTO_LEAF_BIT | item));
            require(index == &scene->indexes[octo_record_at(scene, (octo_slot)item)->index]);
            placed++;
        }
    }
    require(placed == index->item_count);
}

/* What is not marked as changed must be indexed just as it would be afresh. */
static void check_indexed(const octo_scene *scene, octo_slot slot, const octo_record *record)
{
    octo_target fresh;
    octo_box box;
    octo_make_target(record, &record->world, &fresh, &box);
    const octo_target *kept = &scene->targets[slot];
    require(!record->is_stale && kept->mesh == fresh.mesh);
    require((record->index == OCTO_INDEX_NONE) == (fresh.mesh == NULL));
    if (fresh.mesh) {
        const octo_octree *index = &scene->indexes[record->index];
        const octo_place place = place_in(index, slot);
        require(place != OCTO_NOWHERE);
        require(same_box(box, octo_lane_box(octo_place_node(&index->tree, place), octo_place_lane(place))));
        require(kept->generation == fresh.generation && kept->is_plain == fresh.is_plain);
        require(record->index == OCTO_INDEX_THIN || (record->index == OCTO_INDEX_RANKED) == (record->priority != 0));
        require(record->index != (record->is_static ? OCTO_INDEX_MOVING : OCTO_INDEX_STATIC));
    }
}

static void check_links(const octo_scene *scene, octo_slot slot, const octo_record *record)
{
    const octo_record *parent = octo_record_at(scene, record->parent);
    const octo_slot follower = record->next_sibling != OCTO_TOP ? record->next_sibling : parent->first_child;
    require(record->parent == OCTO_TOP || parent->is_alive);
    require(record->depth == parent->depth + 1);
    require(octo_record_at(scene, follower)->previous_sibling == slot);
    require(octo_record_at(scene, follower)->parent == record->parent);
    if (!record->is_stale) {
        require(!parent->is_stale);
        require(record->is_concealed == (record->is_hidden || parent->is_concealed));
        require(record->is_held == (record->holds > 0 || parent->is_held));
    }
}

void require_sound_scene(const octo_scene *scene)
{
    size_t living = 0;
    size_t pending = 0;
    for (octo_slot slot = 1; slot < scene->slot_count; slot++) {
        const octo_record *record = octo_record_at(scene, slot);
        living += record->is_alive;
        pending += record->is_pending;
        if (record->is_alive) {
            check_links(scene, slot, record);
        }
        if (!record->is_pending) {
            check_indexed(scene, slot, record);
        }
    }
    require(living == scene->object_count && pending == scene->pending_count);
    for (size_t kind = 0; kind < OCTO_INDEX_COUNT; kind++) {
        check_index(scene, &scene->indexes[kind]);
    }
}

static size_t check_block(const octo_mesh *mesh, size_t number, const octo_box *box, bool *is_seen)
{
    octo_block spare;
    const octo_block *block = octo_mesh_block(mesh, number, &spare);
    unsigned lane = 0;
    for (; octo_block_has_lane(block, lane); lane++) {
        octo_primitive primitive;
        require(octo_mesh_get_primitive(mesh, block->primitives[lane], &primitive) == OCTO_OK);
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

/* Each primitive is in exactly one leaf, whose box holds it. */
void require_sound_mesh(const octo_mesh *mesh)
{
    require(check_tree(&mesh->tree).nodes == mesh->tree.node_count);
    bool *is_seen = calloc(mesh->primitive_count + 1, sizeof *is_seen);
    require(is_seen);
    const size_t per_leaf = octo_mesh_blocks_per_leaf(mesh);
    size_t seen = 0;
    for (size_t i = 0; i < mesh->tree.node_count; i++) {
        const octo_node *node = &mesh->tree.nodes[i];
        for (unsigned lane = 0; lane < node->count; lane++) {
            const octo_box box = octo_lane_box(node, lane);
            require(octo_box_contains(&mesh->bounds, &box));
            for (size_t part = 0; part < per_leaf && octo_is_leaf(node->children[lane]); part++) {
                seen += check_block(mesh, octo_leaf_item(node->children[lane]) * per_leaf + part, &box, is_seen);
            }
        }
    }
    free(is_seen);
    require(seen == mesh->primitive_count);
}
