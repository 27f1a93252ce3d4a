#include "broadphase/quantised_kernel.h"

#include "broadphase/quantised_node.h"

enum { RUNS_AHEAD = 3 };

OCTO_ALWAYS_INLINE octo_box box_around(const octo_lane_boxes *boxes)
{
    octo_box box;
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = lanes_least(lanes_load(boxes->bounds[axis][0]));
        box.max[axis] = lanes_greatest(lanes_load(boxes->bounds[axis][1]));
    }
    return box;
}

/*
 * Whether a run's box has at most three times the area of its primitives' boxes. Judging by length would break up
 * long thin triangles that lie side by side. A trace of the squared length is added for boxes that have no area.
 */
OCTO_ALWAYS_INLINE bool is_compact(const octo_lane_boxes *boxes, const octo_box *box)
{
    octo_lanes sides[3];
    OCTO_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        sides[axis] = lanes_sub(lanes_load(boxes->bounds[axis][1]), lanes_load(boxes->bounds[axis][0]));
    }
    const octo_lanes longest = lanes_max(lanes_max(sides[0], sides[1]), sides[2]);
    const octo_lanes areas =
        lanes_add(lanes_add(lanes_mul(sides[0], lanes_add(sides[1], sides[2])), lanes_mul(sides[1], sides[2])),
                  lanes_mul(longest, lanes_mul(longest, lanes_splat(0x1p-20f))));
    const float length = octo_box_longest_side(box);
    return (octo_box_area(box) + 0x1p-20f * length * length) * (1.0f / 3) <= lanes_sum(areas);
}

static uint32_t measure_runs(const octo_quantised_bvh *bvh, const octo_quantised_build *build, octo_range range,
                             octo_run *runs)
{
    const octo_sort_grid grid = octo_fit_sort_grid(&build->bounds);
    const bool is_tiny = octo_run_count(bvh) <= 2 && !build->are_points; /* Sorting could not make fewer leaves. */
    uint32_t leaf_count = 0;
    for (uint32_t run = range.start; run < range.start + range.count; run++) {
        uint32_t primitives[OCTO_NODE_WIDTH];
        (void)octo_block_primitives(bvh, run, primitives);
        octo_lane_boxes boxes;
        build->primitives.get_boxes(build->primitives.context, primitives, &boxes);
        const octo_box box = box_around(&boxes);
        if (is_tiny || (!build->are_points && is_compact(&boxes, &box))) {
            runs[run].leaf = (struct octo_run_leaf){OCTO_RUN_IS_LEAF, octo_sort_code(&grid, &box), box};
            leaf_count++;
        } else {
            octo_sort_codes(&grid, &boxes, runs[run].codes);
            /* A scattered run is most likely followed by others, whose vertices are not in the cache. */
            if (build->primitives.prefetch && run + RUNS_AHEAD < octo_run_count(bvh)) {
                (void)octo_block_primitives(bvh, run + RUNS_AHEAD, primitives);
                build->primitives.prefetch(build->primitives.context, primitives);
            }
        }
    }
    return leaf_count;
}

static void measure_leaf(const octo_quantised_bvh *bvh, const octo_box_source *primitives, uint32_t leaf, octo_box *box)
{
    octo_box all = octo_empty_box();
    for (unsigned block = 0; block < bvh->blocks_per_leaf; block++) {
        uint32_t numbers[OCTO_NODE_WIDTH];
        (void)octo_block_primitives(bvh, leaf * bvh->blocks_per_leaf + block, numbers);
        octo_lane_boxes boxes;
        primitives->get_boxes(primitives->context, numbers, &boxes);
        const octo_box part = box_around(&boxes);
        octo_box_add_box(&all, &part);
    }
    *box = all;
}

static void fit_nodes(const octo_node_fit *fit, octo_range range)
{
    for (uint32_t number = range.start + range.count; number-- > range.start;) {
        octo_quantised_node *node = &fit->nodes[number];
        octo_box leaf_boxes[OCTO_NODE_WIDTH];
        const void *corners[2][OCTO_NODE_WIDTH] = {{NULL}};
        unsigned lane = 0;
        do {
            const uint32_t child = node->children[lane];
            if (octo_is_leaf(child)) {
                node->children[lane] =
                    OCTO_LEAF_BIT | fit->get_leaf(fit->context, octo_leaf_item(child), &leaf_boxes[lane]);
            }
            const octo_box *box = octo_is_leaf(child) ? &leaf_boxes[lane] : &fit->boxes[child];
            corners[0][lane] = box->min;
            corners[1][lane] = box->max;
        } while (++lane < node->count);
        for (unsigned i = 0; i < OCTO_NODE_WIDTH; i++) {
            corners[0][i] = corners[0][i < lane ? i : 0];
            corners[1][i] = corners[1][i < lane ? i : 0];
        }
        octo_lanes low[3];
        octo_lanes high[3];
        lanes_gather_points(corners[0], low);
        lanes_gather_points(corners[1], high);
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            octo_quantise_axis(node, axis, low[axis], high[axis], &fit->boxes[number]);
        }
    }
}

const octo_quantised_kernels OCTO_WITH_ISA_SUFFIX(octo_quantised_kernels) = {measure_runs, measure_leaf, fit_nodes};
