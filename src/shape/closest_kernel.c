/*
 * Finds the primitives that may be in a sphere, nearest first, eight boxes or primitives at a time. These tests only
 * discard, and allow for their own rounding, so the answer is the same on every instruction set.
 */
#include "broadphase/quantised_node.h"
#include "shape/bvh_mesh.h"
#include "shape/sphere_search.h"

/* Of the children in the sphere, only the nearest few are likely to stay in it. They are sorted and prefetched. */
enum { NEAREST_CHILDREN = 3 };

/* The search's aligned transform in floats. It is scaled so that no coordinate is above about 2^24. */
typedef struct lane_sphere {
    octo_lanes terms[3][4];
    octo_lanes least[3], greatest[3]; /* of the mesh's bounds */
    unsigned low_sides[3][3];         /* the side of a box that makes each term least */
    double scale, margin;
} lane_sphere;

typedef struct waiting_child {
    float squared_distance;
    uint32_t child;
} waiting_child;

OCTO_ALWAYS_INLINE void load_lane_sphere(lane_sphere *lanes, const octo_sphere_search *sphere, const octo_box *bounds)
{
    const octo_dvec3 reach = octo_box_max_abs(bounds);
    const double extent = octo_max_abs(octo_affine_extent(sphere->to_world, reach));
    const double origin = octo_max_abs(sphere->origin);
    lanes->scale = 0x1p24 / octo_max(extent + origin, 0x1p-90 * octo_affine_norm(sphere->to_world) + 0x1p-300);
    double sheared = 0;
    for (int row = 0; row < 3; row++) {
        const double *terms = sphere->aligned[row];
        for (int column = 0; column < 4; column++) {
            lanes->terms[row][column] = lanes_splat((float)(lanes->scale * terms[column]));
        }
        for (int column = 0; column < 3; column++) {
            lanes->low_sides[row][column] = terms[column] < 0;
        }
        const octo_dvec3 across = {row != 0 ? terms[0] : 0, row != 1 ? terms[1] : 0, row != 2 ? terms[2] : 0};
        sheared += octo_dot(octo_abs(across), reach);
        lanes->least[row] = lanes_splat(bounds->min[row]);
        lanes->greatest[row] = lanes_splat(bounds->max[row]);
    }
    /*
     * For a point in the sphere, no term of a row is larger than the radius, the origin and the sheared terms. The rest
     * allows for the exact test's own rounding, which goes with the whole extent.
     */
    lanes->margin = 0x1p-19 * lanes->scale * (origin + sheared) + 0x1p-20;
}

/* Negative once the search has ended. */
OCTO_ALWAYS_INLINE float squared_lane_radius(const lane_sphere *lanes, const octo_sphere_search *sphere)
{
    const double radius = octo_min(sphere->radius * lanes->scale, 0x1p28) * (1 + 0x1p-18) + lanes->margin;
    return sphere->radius < 0 ? -1 : (float)(radius * radius);
}

OCTO_ALWAYS_INLINE octo_lanes lanes_dot_product(const octo_lanes a[3], const octo_lanes b[3])
{
    return lanes_add(lanes_add(lanes_mul(a[0], b[0]), lanes_mul(a[1], b[1])), lanes_mul(a[2], b[2]));
}

OCTO_ALWAYS_INLINE octo_lanes aligned_coordinate(const lane_sphere *lanes, int row, const octo_lanes point[3])
{
    return lanes_add(lanes_dot_product(lanes->terms[row], point), lanes->terms[row][3]);
}

OCTO_ALWAYS_INLINE octo_lanes distance_from_range(octo_lanes low, octo_lanes high)
{
    const octo_lanes zero = lanes_splat(0);
    return lanes_sub(lanes_max(low, zero), lanes_min(high, zero));
}

OCTO_ALWAYS_INLINE octo_lanes squared_box_distances(const lane_sphere *lanes, const octo_node *node)
{
    octo_lanes sides[3][2];
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        /* An unused lane holds infinities, which a zero term would turn into NaN. */
        sides[axis][0] = lanes_min(lanes_load(node->bounds[axis][0]), lanes->greatest[axis]);
        sides[axis][1] = lanes_max(lanes_load(node->bounds[axis][1]), lanes->least[axis]);
    }
    octo_lanes gaps[3];
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        const unsigned *low = lanes->low_sides[row];
        const octo_lanes least[3] = {sides[0][low[0]], sides[1][low[1]], sides[2][low[2]]};
        const octo_lanes greatest[3] = {sides[0][1 - low[0]], sides[1][1 - low[1]], sides[2][1 - low[2]]};
        gaps[row] =
            distance_from_range(aligned_coordinate(lanes, row, least), aligned_coordinate(lanes, row, greatest));
    }
    return lanes_dot_product(gaps, gaps);
}

/*
 * Two lower bounds on the distances to a block's primitives. One is to each one's box. The other is to its nearest
 * corner, measured along the direction of its centroid, which is much the tighter from far off.
 */
typedef struct block_distances {
    octo_lanes to_box;      /* squared */
    octo_lanes to_centroid; /* squared, and times 9 */
    octo_lanes to_corner;   /* squared, and times `to_centroid` */
} block_distances;

OCTO_ALWAYS_INLINE block_distances measure_block(const lane_sphere *lanes, const octo_block *block)
{
    octo_lanes corners[3][3];
    OCTO_UNROLLED
    for (int corner = 0; corner < 3; corner++) {
        const float(*axes)[OCTO_BLOCK_SIZE] = block->corners[corner];
        const octo_lanes point[3] = {lanes_load(axes[0]), lanes_load(axes[1]), lanes_load(axes[2])};
        OCTO_UNROLLED
        for (int row = 0; row < 3; row++) {
            corners[corner][row] = aligned_coordinate(lanes, row, point);
        }
    }
    octo_lanes gaps[3];
    octo_lanes sum[3];
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        gaps[row] = distance_from_range(lanes_min(lanes_min(corners[0][row], corners[1][row]), corners[2][row]),
                                        lanes_max(lanes_max(corners[0][row], corners[1][row]), corners[2][row]));
        sum[row] = lanes_add(lanes_add(corners[0][row], corners[1][row]), corners[2][row]);
    }
    octo_lanes along = lanes_min(lanes_dot_product(sum, corners[0]), lanes_dot_product(sum, corners[1]));
    along = lanes_max(lanes_min(along, lanes_dot_product(sum, corners[2])), lanes_splat(0));
    return (block_distances){lanes_dot_product(gaps, gaps), lanes_dot_product(sum, sum), lanes_mul(along, along)};
}

OCTO_ALWAYS_INLINE unsigned lanes_in_sphere(const block_distances *distances, float squared_radius)
{
    const octo_lanes limit = lanes_splat(squared_radius);
    const octo_lanes corner_limit = lanes_add(lanes_mul(limit, distances->to_centroid), lanes_splat(FLT_MIN));
    return lanes_less_equal(distances->to_box, limit) & lanes_less_equal(distances->to_corner, corner_limit);
}

/* Returns the new squared radius. The primitive with the nearest centroid goes first, and may rule the others out. */
OCTO_ALWAYS_INLINE float search_block(const lane_sphere *lanes, const octo_bvh_mesh *mesh, size_t number,
                                      octo_sphere_search *sphere, float squared_radius)
{
    octo_block scratch;
    const octo_block *block = mesh->get_block(mesh, number, &scratch);
    const block_distances distances = measure_block(lanes, block);
    sphere->search->stats.triangles_tested += OCTO_BLOCK_SIZE;
    unsigned left = lanes_in_sphere(&distances, squared_radius);
    if (left == 0) {
        return squared_radius;
    }
    const unsigned nearest = lanes_less_equal(distances.to_centroid, lanes_splat(lanes_least(distances.to_centroid)));
    while (left != 0) {
        const unsigned lane = octo_lowest_bit(left & nearest ? left & nearest : left);
        if (octo_block_has_lane(block, lane)) {
            octo_report_closest(sphere, &(octo_shape_primitive){block->primitives[lane], mesh->base.corner_count,
                                                                octo_block_corners(block, lane)});
            squared_radius = squared_lane_radius(lanes, sphere);
        }
        left &= lanes_in_sphere(&distances, squared_radius) & ~(1u << lane);
    }
    return squared_radius;
}

OCTO_ALWAYS_INLINE void prefetch_waiting_child(const octo_bvh_mesh *mesh, const void *nodes, size_t node_size,
                                               uint32_t child)
{
    const size_t size = octo_is_leaf(child) ? mesh->leaf_size : node_size;
    octo_prefetch_bytes((const char *)(octo_is_leaf(child) ? mesh->leaves : nodes) + octo_leaf_item(child) * size,
                        size);
}

OCTO_ALWAYS_INLINE void search_nodes(const octo_bvh_mesh *mesh, const void *nodes, size_t node_size,
                                     octo_node_getter get_node, octo_sphere_search *sphere)
{
    lane_sphere lanes;
    load_lane_sphere(&lanes, sphere, &mesh->base.bounds);
    float squared_radius = squared_lane_radius(&lanes, sphere);
    waiting_child stack[OCTO_MAX_BVH_HEIGHT * OCTO_NODE_WIDTH];
    stack[0] = (waiting_child){0};
    for (size_t top = 1; top > 0;) {
        const waiting_child next = stack[--top];
        if (next.squared_distance > squared_radius) {
            continue;
        }
        if (octo_is_leaf(next.child)) {
            const size_t first = (size_t)octo_leaf_item(next.child) * mesh->blocks_per_leaf;
            for (size_t number = first; number < first + mesh->blocks_per_leaf; number++) {
                squared_radius = search_block(&lanes, mesh, number, sphere, squared_radius);
            }
            continue;
        }
        octo_node scratch;
        const octo_node *node = get_node(nodes, next.child, &scratch);
        const octo_lanes squares = squared_box_distances(&lanes, node);
        float distances[OCTO_NODE_WIDTH];
        lanes_store(distances, squares);
        sphere->search->stats.nodes_visited++;
        const size_t bottom = top;
        for (unsigned left = lanes_less_equal(squares, lanes_splat(squared_radius)) & ((1u << node->count) - 1);
             left != 0; left &= left - 1) {
            const unsigned lane = octo_lowest_bit(left);
            size_t place = top++;
            for (; place > bottom && place + NEAREST_CHILDREN > top &&
                   stack[place - 1].squared_distance < distances[lane];
                 place--) {
                stack[place] = stack[place - 1];
            }
            stack[place] = (waiting_child){distances[lane], node->children[lane]};
        }
        for (size_t place = top; place > bottom && place + NEAREST_CHILDREN > top; place--) {
            prefetch_waiting_child(mesh, nodes, node_size, stack[place - 1].child);
        }
    }
}

void OCTO_WITH_ISA_SUFFIX(octo_find_closest_in_blocks)(const octo_bvh_mesh *mesh, octo_sphere_search *sphere)
{
    if (mesh->is_quantised) {
        search_nodes(mesh, mesh->quantised.nodes, sizeof(octo_quantised_node), octo_get_quantised_node, sphere);
    } else if (mesh->has_node_getter) {
        search_nodes(mesh, mesh, 0, mesh->get_node, sphere);
    } else {
        search_nodes(mesh, mesh->bvh.nodes, sizeof(octo_node), octo_get_stored_node, sphere);
    }
}
