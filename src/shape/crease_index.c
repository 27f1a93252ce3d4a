#include "shape/crease_index.h"

#include "base/hash.h"
#include "base/result.h"
#include "geometry/welding.h"
#include "shape/bvh_mesh.h"
#include "shape/parts.h"

#include <octopick/snap.h>

/* Both are sharper than any angle. A side is in doubt if rounding, or a hidden part, could make it an edge. */
enum { SIDE_IN_DOUBT = 254, SIDE_UNPAIRED = 255 };

#define DEGREES_PER_RADIAN 57.29577951308232

/* A transform that stretches more than this could flatten a triangle that is not in doubt. */
#define LARGEST_DISTORTION 32

typedef struct side_pairing {
    const octo_mesh *mesh;
    uint8_t *turns;  /* three for each triangle */
    uint32_t *slots; /* a hash table of the first side at each position, plus 1 */
    size_t slot_count;
} side_pairing;

/* A triangle's corners, starting with the ends of one side in a fixed order. */
typedef struct sorted_side {
    float at[3][3];
} sorted_side;

static sorted_side sort_side(const octo_primitive *triangle, uint32_t side)
{
    const float *from = triangle->positions[side];
    const float *to = triangle->positions[(side + 1) % 3];
    const bool is_reversed = octo_position_precedes(octo_to_double(to), octo_to_double(from));
    sorted_side sorted;
    memcpy(sorted.at[is_reversed], from, sizeof sorted.at[0]);
    memcpy(sorted.at[!is_reversed], to, sizeof sorted.at[0]);
    memcpy(sorted.at[2], triangle->positions[(side + 2) % 3], sizeof sorted.at[0]);
    return sorted;
}

/* False for a triangle that is so thin that a search might ignore it. */
static bool get_side_normal(const sorted_side *side, octo_dvec3 *normal)
{
    const octo_dvec3 at[3] = {octo_to_double(side->at[0]), octo_to_double(side->at[1]), octo_to_double(side->at[2])};
    const octo_dvec3 a = octo_sub(at[1], at[0]);
    const octo_dvec3 b = octo_sub(at[2], at[0]);
    const double longest = octo_longest_side(a, b);
    *normal = octo_cross(a, b);
    return octo_length(*normal) > longest * octo_max(0x1p-16 * longest, 2 * octo_triangle_rounding(at));
}

static uint8_t turn_between(const sorted_side *first, const sorted_side *second)
{
    octo_dvec3 normals[2];
    if (!get_side_normal(first, &normals[0]) || !get_side_normal(second, &normals[1])) {
        return SIDE_IN_DOUBT;
    }
    return (uint8_t)(DEGREES_PER_RADIAN * octo_angle_between(normals[0], octo_scale(normals[1], -1)));
}

static void pair_side(side_pairing *pairing, uint32_t number, const sorted_side *side)
{
    const octo_mesh *mesh = pairing->mesh;
    const uint64_t hash = octo_hash_point(octo_hash_point(0, side->at[0]), side->at[1]);
    size_t slot = (size_t)((hash >> 32) * pairing->slot_count >> 32);
    for (; pairing->slots[slot] != 0; slot = slot + 1 < pairing->slot_count ? slot + 1 : 0) {
        const uint32_t first = pairing->slots[slot] - 1;
        octo_primitive triangle = {0};
        mesh->ops->get_primitive(mesh, first / 3, &triangle);
        const sorted_side other = sort_side(&triangle, first % 3);
        if (octo_are_same_floats(side->at[0], other.at[0]) && octo_are_same_floats(side->at[1], other.at[1])) {
            const bool is_pair = pairing->turns[first] == SIDE_UNPAIRED &&
                                 octo_part_of(mesh, first / 3) == octo_part_of(mesh, number / 3);
            pairing->turns[first] = pairing->turns[number] = is_pair ? turn_between(side, &other) : SIDE_IN_DOUBT;
            return;
        }
    }
    pairing->slots[slot] = number + 1;
    pairing->turns[number] = SIDE_UNPAIRED;
}

static uint8_t sharpest(uint8_t least, const uint8_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        least = values[i] > least ? values[i] : least;
    }
    return least;
}

static uint8_t sharpness_of_leaf(const octo_bvh_mesh *mesh, const uint8_t *turns, size_t leaf)
{
    uint8_t sharpness = 0;
    for (size_t number = leaf * mesh->blocks_per_leaf; number < (leaf + 1) * mesh->blocks_per_leaf; number++) {
        octo_block scratch;
        const octo_block *block = mesh->get_block(mesh, number, &scratch);
        for (unsigned lane = 0; octo_block_has_lane(block, lane); lane++) {
            sharpness = sharpest(sharpness, &turns[3 * (size_t)block->primitives[lane]], 3);
        }
    }
    return sharpness;
}

static void fill_crease_index(side_pairing *pairing, octo_crease_index *index)
{
    const octo_bvh_mesh *mesh = (const octo_bvh_mesh *)pairing->mesh;
    memset(pairing->slots, 0, pairing->slot_count * sizeof *pairing->slots);
    for (uint32_t number = 0; number < mesh->base.primitive_count; number++) {
        octo_primitive triangle = {0};
        mesh->base.ops->get_primitive(&mesh->base, number, &triangle);
        for (uint32_t corner = 0; corner < 3; corner++) {
            const sorted_side side = sort_side(&triangle, corner);
            pair_side(pairing, 3 * number + corner, &side);
        }
    }
    /* Every node comes after its parent. */
    memset(index->sharpness, 0, index->node_count * sizeof *index->sharpness);
    for (size_t number = index->node_count; number-- > 0;) {
        octo_node scratch;
        const octo_node *node = octo_get_mesh_node(mesh, (uint32_t)number, &scratch);
        for (unsigned lane = 0; lane < node->count; lane++) {
            const uint32_t child = node->children[lane];
            index->sharpness[number][lane] = octo_is_leaf(child)
                                                 ? sharpness_of_leaf(mesh, pairing->turns, octo_leaf_item(child))
                                                 : sharpest(0, index->sharpness[child], OCTO_NODE_WIDTH);
        }
    }
}

octo_status octo_mesh_index_creases(octo_mesh *mesh)
{
    OCTO_TRY(mesh ? OCTO_OK : OCTO_ERROR_NULL_ARGUMENT);
    OCTO_TRY(mesh->corner_count == 3 ? OCTO_OK : OCTO_ERROR_WRONG_SHAPE);
    const octo_bvh_mesh *self = (const octo_bvh_mesh *)mesh;
    OCTO_TRY(self->has_node_getter ? OCTO_ERROR_UNSUPPORTED_OPTION : OCTO_OK);
    if (mesh->creases) {
        return OCTO_OK;
    }
    const size_t node_count = self->is_quantised ? self->quantised.node_count : self->bvh.node_count;
    const size_t count = mesh->primitive_count;
    side_pairing pairing = {.mesh = mesh, .slot_count = 4 * count};
    pairing.turns = octo_allocate(&mesh->heap, count, 3);
    pairing.slots = pairing.turns ? octo_allocate(&mesh->heap, pairing.slot_count, sizeof *pairing.slots) : NULL;
    mesh->creases = pairing.slots ? octo_allocate(&mesh->heap, 1, octo_crease_index_size(node_count)) : NULL;
    if (mesh->creases) {
        mesh->creases->node_count = node_count;
        fill_crease_index(&pairing, mesh->creases);
    }
    octo_free(&mesh->heap, pairing.slots, pairing.slot_count, sizeof *pairing.slots);
    octo_free(&mesh->heap, pairing.turns, count, 3);
    return mesh->creases ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
}

/*
 * A transform multiplies the tangent of half an angle by at most its condition number k (Wielandt's inequality). In the
 * Frobenius norm, the condition number is at least k + 1/k + 1.
 */
unsigned octo_least_sharpness(const octo_mesh *mesh, const octo_affine *to_world, double angle)
{
    octo_inverse inverse;
    if (!mesh->creases || !octo_affine_invert(to_world, &inverse)) {
        return 0;
    }
    double squares[2] = {0};
    for (int i = 0; i < 3; i++) {
        squares[0] += octo_dot(octo_to_double(to_world->axes[i]), octo_to_double(to_world->axes[i]));
        squares[1] += octo_dot(inverse.rows[i], inverse.rows[i]);
    }
    const double half_sum = octo_max((sqrt(squares[0]) * sqrt(squares[1]) - 1) / 2, 1);
    if (half_sum > LARGEST_DISTORTION / 2.0) {
        return 0;
    }
    const double distortion = half_sum + sqrt(half_sum * half_sum - 1);
    return (unsigned)(2 * DEGREES_PER_RADIAN * atan2(sin(angle / 2), distortion * cos(angle / 2)));
}

typedef struct sharp_nodes {
    const octo_bvh_mesh *mesh;
    unsigned least_sharpness;
} sharp_nodes;

static const octo_node *get_sharp_node(const void *nodes, uint32_t number, octo_node *scratch)
{
    const sharp_nodes *filter = nodes;
    const uint8_t *sharpness = filter->mesh->base.creases->sharpness[number];
    const octo_node *node = octo_get_mesh_node(filter->mesh, number, scratch);
    unsigned kept = 0;
    for (unsigned lane = 0; lane < node->count; lane++) {
        if (sharpness[lane] >= filter->least_sharpness) {
            const octo_box box = octo_lane_box(node, lane);
            octo_set_lane_box(scratch, kept, &box);
            scratch->children[kept++] = node->children[lane];
        }
    }
    scratch->count = kept;
    return scratch;
}

void octo_visit_sharp_triangles(const octo_mesh *mesh, unsigned least_sharpness, octo_search_settings *search,
                                const octo_primitive_visitor *visitor)
{
    const sharp_nodes nodes = {(const octo_bvh_mesh *)mesh, least_sharpness};
    octo_visit_below_nodes(nodes.mesh, &nodes, get_sharp_node, search, visitor);
}
