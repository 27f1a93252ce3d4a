/* Lists the joints and morphs of each node of a skinned mesh's BVH, from the leaves up. */
#include "base/result.h"
#include "geometry/checks.h"
#include "shape/skin.h"

/* It holds the boxes of the node that is being built. */
typedef struct skin_builder {
    const octo_vertex_mesh *mesh;
    octo_skin *skin;
    octo_heap *heap;
    octo_node *joints, *morphs; /* one for each of the skin's; a joint's `count` is 1 while it is listed */
    uint16_t *listed;
    uint32_t listed_count;
} skin_builder;

static octo_box box_around(const octo_lane_boxes *boxes, unsigned count)
{
    octo_box around = octo_empty_box();
    for (unsigned lane = 0; lane < count; lane++) {
        const octo_box box = octo_box_in_lane(boxes, lane);
        octo_box_add_box(&around, &box);
    }
    return around;
}

static void grow_lane(octo_node *boxes, unsigned lane, const float min[3], const float max[3])
{
    for (int axis = 0; axis < 3; axis++) {
        boxes->bounds[axis][0][lane] = octo_minf(boxes->bounds[axis][0][lane], min[axis]);
        boxes->bounds[axis][1][lane] = octo_maxf(boxes->bounds[axis][1][lane], max[axis]);
    }
}

static octo_node *list_joint(skin_builder *build, uint16_t joint)
{
    if (build->joints[joint].count == 0) {
        build->joints[joint].count = 1;
        build->listed[build->listed_count++] = joint;
    }
    return &build->joints[joint];
}

static void add_vertex(skin_builder *build, unsigned lane, size_t vertex)
{
    const octo_skin *skin = build->skin;
    float position[3];
    memcpy(position, octo_element(build->mesh->positions, vertex), sizeof position);
    if (skin->influence_count == 0) {
        grow_lane(list_joint(build, 0), lane, position, position);
    }
    for (size_t i = vertex * skin->influence_count; i < (vertex + 1) * skin->influence_count; i++) {
        if (skin->weights[i] > 0) {
            grow_lane(list_joint(build, skin->joints[i]), lane, position, position);
        }
    }
    for (size_t morph = 0; morph < skin->morph_count; morph++) {
        const float *offset = &skin->morph_offsets[3 * (morph * build->mesh->vertex_count + vertex)];
        grow_lane(&build->morphs[morph], lane, offset, offset);
    }
}

static void add_leaf(skin_builder *build, unsigned lane, size_t leaf)
{
    const octo_bvh_mesh *mesh = &build->mesh->bvh_mesh;
    for (size_t number = leaf * mesh->blocks_per_leaf; number < (leaf + 1) * mesh->blocks_per_leaf; number++) {
        octo_block scratch;
        const octo_block *block = mesh->get_block(mesh, number, &scratch);
        for (unsigned i = 0; octo_block_has_lane(block, i); i++) {
            for (unsigned corner = 0; corner < mesh->base.corner_count; corner++) {
                add_vertex(build, lane, octo_vertex_of(build->mesh, block->primitives[i], corner));
            }
        }
    }
}

static void add_inner_child(skin_builder *build, unsigned lane, const octo_skin_node *child)
{
    for (size_t i = 0; i < child->joint_count + child->morph_count; i++) {
        const uint16_t owner = build->skin->owners.items[child->first + i];
        const octo_box box = box_around(&build->skin->boxes.items[child->first + i], child->count);
        grow_lane(i < child->joint_count ? list_joint(build, owner) : &build->morphs[owner], lane, box.min, box.max);
    }
}

/* A child that does not list a morph has only zero offsets. Returns false if that is so of them all. */
static bool finish_morph(octo_node *offsets)
{
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        if (offsets->bounds[0][0][lane] == INFINITY) {
            octo_set_lane_box(offsets, lane, &(octo_box){{0}, {0}});
        }
    }
    const octo_box box = octo_node_box(offsets);
    return !octo_all_zero(box.min, 3) || !octo_all_zero(box.max, 3);
}

static void append(octo_skin *skin, const octo_node *boxes, uint16_t owner)
{
    memcpy(skin->boxes.items[skin->boxes.count++].bounds, boxes->bounds, sizeof boxes->bounds);
    skin->owners.items[skin->owners.count++] = owner;
}

static octo_status build_node(skin_builder *build, uint32_t number)
{
    octo_skin *skin = build->skin;
    octo_node scratch;
    const octo_node *source = octo_get_mesh_node(&build->mesh->bvh_mesh, number, &scratch);
    build->listed_count = 0;
    for (unsigned lane = 0; lane < source->count; lane++) {
        if (octo_is_leaf(source->children[lane])) {
            add_leaf(build, lane, octo_leaf_item(source->children[lane]));
        } else {
            add_inner_child(build, lane, &skin->nodes[source->children[lane]]);
        }
    }
    const size_t most = skin->boxes.count + build->listed_count + skin->morph_count;
    OCTO_TRY(OCTO_ARRAY_RESERVE(build->heap, &skin->boxes, most));
    OCTO_TRY(OCTO_ARRAY_RESERVE(build->heap, &skin->owners, most));
    octo_skin_node *node = &skin->nodes[number];
    *node = (octo_skin_node){.count = source->count, .joint_count = build->listed_count, .first = skin->boxes.count};
    memcpy(node->children, source->children, sizeof node->children);
    for (uint32_t i = 0; i < build->listed_count; i++) {
        append(skin, &build->joints[build->listed[i]], build->listed[i]);
        octo_node_clear(&build->joints[build->listed[i]], OCTO_NO_LANE);
    }
    for (uint32_t morph = 0; morph < skin->morph_count; morph++) {
        if (finish_morph(&build->morphs[morph])) {
            append(skin, &build->morphs[morph], (uint16_t)morph);
            node->morph_count++;
        }
        octo_node_clear(&build->morphs[morph], OCTO_NO_LANE);
    }
    return OCTO_OK;
}

static octo_status build_root(octo_skin *skin, octo_heap *heap)
{
    const octo_skin_node *root = skin->nodes;
    skin->root_joints = octo_allocate(heap, octo_root_joint_groups(skin), sizeof *skin->root_joints);
    skin->root_offsets = root->morph_count > 0 ? octo_allocate(heap, root->morph_count, sizeof(octo_box)) : NULL;
    if (!skin->root_joints || (root->morph_count > 0 && !skin->root_offsets)) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < octo_root_joint_groups(skin) * OCTO_NODE_WIDTH; i++) {
        const size_t entry = root->first + (i < root->joint_count ? i : 0);
        const octo_box box = box_around(&skin->boxes.items[entry], root->count);
        octo_root_joints *group = &skin->root_joints[i / OCTO_NODE_WIDTH];
        group->numbers[i % OCTO_NODE_WIDTH] = skin->owners.items[entry];
        for (int axis = 0; axis < 3; axis++) {
            group->boxes.bounds[axis][0][i % OCTO_NODE_WIDTH] = box.min[axis];
            group->boxes.bounds[axis][1][i % OCTO_NODE_WIDTH] = box.max[axis];
        }
    }
    for (size_t i = 0; i < root->morph_count; i++) {
        skin->root_offsets[i] = box_around(&skin->boxes.items[root->first + root->joint_count + i], root->count);
    }
    return OCTO_OK;
}

static octo_status build_nodes(skin_builder *build, size_t joint_count)
{
    octo_skin *skin = build->skin;
    const octo_bvh_mesh *mesh = &build->mesh->bvh_mesh;
    skin->node_count = mesh->is_quantised ? mesh->quantised.node_count : mesh->bvh.node_count;
    skin->nodes = octo_allocate(build->heap, skin->node_count, sizeof *skin->nodes);
    if (!skin->nodes) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(skin->nodes, 0, skin->node_count * sizeof *skin->nodes);
    build->morphs = build->joints + joint_count;
    for (size_t i = 0; i < joint_count + skin->morph_count; i++) {
        octo_node_clear(&build->joints[i], OCTO_NO_LANE);
    }
    /* Every node comes after its parent. */
    for (size_t number = skin->node_count; number-- > 0;) {
        OCTO_TRY(build_node(build, (uint32_t)number));
    }
    /* The boxes are most of a skin, so their array keeps no spare room. */
    OCTO_TRY(octo_shrink(build->heap, &skin->boxes.items, &skin->boxes.capacity, skin->boxes.count,
                         sizeof *skin->boxes.items));
    return build_root(skin, build->heap);
}

octo_status octo_build_skin_nodes(octo_vertex_mesh *mesh)
{
    skin_builder build = {.mesh = mesh, .skin = mesh->skin, .heap = &mesh->bvh_mesh.base.heap};
    const size_t joint_count = octo_matrix_count(build.skin);
    build.joints = octo_allocate(build.heap, joint_count + build.skin->morph_count, sizeof *build.joints);
    build.listed = octo_allocate(build.heap, joint_count, sizeof *build.listed);
    const octo_status status =
        build.joints && build.listed ? build_nodes(&build, joint_count) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_free(build.heap, build.listed, joint_count, sizeof *build.listed);
    octo_free(build.heap, build.joints, joint_count + build.skin->morph_count, sizeof *build.joints);
    return status;
}
