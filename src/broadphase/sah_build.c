/*
 * The binned SAH build (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007). The raycaster
 * tests a whole leaf in one step, so a side costs its area times its number of leaves.
 */
#include "base/lanes_four.h"
#include "base/result.h"
#include "base/scalar_cglm.h"
#include "broadphase/build.h"
#include "broadphase/collapse.h"

#include <string.h>

/*
 * A few hundred items tell where to split a range of like-sized ones nearly as well as all of them. But a sample misses
 * the few large triangles of a building, so a mesh that is small enough to build quickly anyway is not sampled.
 */
enum { MIN_BINS = 6, MAX_BINS = 16, SAMPLE_COUNT = 256, UNSAMPLED_LIMIT = 1 << 16 };

typedef struct vec4_box {
    vec4 min, max;
} vec4_box;

typedef struct builder {
    octo_build_item *items;
    unsigned leaf_size;
    uint32_t sample_count;
} builder;

/* Items whose doubled centre (min + max) is below `position` on the axis go to the left. */
typedef struct split_plane {
    int axis;
    float position;
    float cost;
} split_plane;

typedef struct bin {
    vec4_box box;
    uint32_t count;
} bin;

static vec4_box empty_box(void)
{
    return (vec4_box){{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

/* The fourth lanes hold the item's number, as the bits of a tiny float, and padding. No result depends on them. */
static vec4_box box_of(const octo_build_item *item)
{
    vec4_box box;
    /* One copy for each corner keeps the box in registers. With a single copy, GCC spills it to the stack. */
    memcpy(box.min, item, sizeof box.min);
    memcpy(box.max, (const char *)item + sizeof box.min, sizeof box.max);
    return box;
}

static void add_box(vec4_box *box, vec4_box other)
{
    octo_min_four(box->min, other.min, box->min);
    octo_max_four(box->max, other.max, box->max);
}

static octo_box to_box(const vec4_box *box)
{
    return (octo_box){{box->min[0], box->min[1], box->min[2]}, {box->max[0], box->max[1], box->max[2]}};
}

static void doubled_centre(const octo_build_item *item, vec4 centre)
{
    vec4_box box = box_of(item);
    octo_add_four(box.min, box.max, centre);
}

/* The side must not be empty. The cost is scaled so that it cannot overflow. */
static float sah_cost(const bin *side, float leaves_per_item, unsigned leaf_size)
{
    const octo_box box = to_box(&side->box);
    const float leaves = (float)side->count * leaves_per_item + (float)(leaf_size - 1) / (float)leaf_size;
    return octo_box_area(&box) * (0x1p-30f * (float)(int32_t)(leaves + 1e-3f));
}

/* A sample of every `stride`th item of a range, sorted into bins along each axis. */
typedef struct binning {
    uint32_t stride;
    int bin_count;
    vec4 low, bins_per_unit;
    bin bins[3][MAX_BINS];
} binning;

static void fill_bins(const octo_build_item *items, uint32_t count, binning *binned)
{
    vec4_box centres = empty_box();
    for (uint32_t i = 0; i < count; i += binned->stride) {
        vec4_box centre = box_of(&items[i]);
        doubled_centre(&items[i], centre.min);
        memcpy(centre.max, centre.min, sizeof(vec4));
        add_box(&centres, centre);
    }
    memcpy(binned->low, centres.min, sizeof(vec4));
    for (int axis = 0; axis < 4; axis++) {
        binned->bins_per_unit[axis] =
            ((float)binned->bin_count - 0.01f) / octo_maxf(centres.max[axis] - centres.min[axis], 1e-30f);
    }
    for (int i = 0; i < binned->bin_count; i++) {
        binned->bins[0][i] = binned->bins[1][i] = binned->bins[2][i] = (bin){empty_box(), 0};
    }
    for (uint32_t i = 0; i < count; i += binned->stride) {
        vec4 centre;
        doubled_centre(&items[i], centre);
        int32_t bin_indices[4];
        for (int axis = 0; axis < 4; axis++) {
            bin_indices[axis] = (int32_t)((centre[axis] - binned->low[axis]) * binned->bins_per_unit[axis]);
        }
        const vec4_box box = box_of(&items[i]);
        OCTO_UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            bin *target = &binned->bins[axis][bin_indices[axis]];
            add_box(&target->box, box);
            target->count++;
        }
    }
}

static void sweep_axis(const binning *binned, unsigned leaf_size, int axis, split_plane *best)
{
    const bin *bins = binned->bins[axis];
    const float leaves_per_item = (float)binned->stride / (float)leaf_size;
    float cost_above[MAX_BINS];
    bin side = {empty_box(), 0};
    for (int i = binned->bin_count - 1; i > 0; i--) {
        add_box(&side.box, bins[i].box);
        side.count += bins[i].count;
        cost_above[i] = sah_cost(&side, leaves_per_item, leaf_size);
    }
    side = (bin){empty_box(), 0};
    float least = INFINITY;
    int best_bin = 0;
    for (int i = 1; i < binned->bin_count; i++) {
        add_box(&side.box, bins[i - 1].box);
        side.count += bins[i - 1].count;
        const float cost = sah_cost(&side, leaves_per_item, leaf_size) + cost_above[i];
        best_bin = cost < least ? i : best_bin;
        least = octo_minf(cost, least);
    }
    if (least < best->cost) {
        *best = (split_plane){axis, binned->low[axis] + (float)best_bin / binned->bins_per_unit[axis], least};
    }
}

static split_plane choose_split(const builder *build, octo_range range)
{
    binning binned;
    binned.stride = range.count / build->sample_count + 1;
    binned.bin_count = range.count / 8 + MIN_BINS < MAX_BINS ? (int)range.count / 8 + MIN_BINS : MAX_BINS;
    fill_bins(build->items + range.start, range.count, &binned);
    split_plane best = {.position = -INFINITY, .cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        /* The first and last bins hold the extreme centres, unless there is no distance between those. */
        if (binned.bins[axis][binned.bin_count - 1].count > 0) {
            sweep_axis(&binned, build->leaf_size, axis, &best);
        }
    }
    return best;
}

/* Returns the size of the left side. Swapping every item leaves no branch to mispredict. */
static uint32_t partition(octo_build_item *items, uint32_t count, split_plane plane)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        const octo_build_item item = items[i];
        const bool goes_left = items[i].min[plane.axis] + items[i].max[plane.axis] < plane.position;
        items[i] = items[left];
        items[left] = item;
        left += goes_left;
    }
    return left;
}

static uint32_t split_by_sah(void *context, octo_range range)
{
    const builder *build = context;
    return partition(build->items + range.start, range.count, choose_split(build, range));
}

static uint32_t make_leaf(void *context, octo_range range, octo_box *box)
{
    const builder *build = context;
    vec4_box all = empty_box();
    for (uint32_t i = range.start; i < range.start + range.count; i++) {
        add_box(&all, box_of(&build->items[i]));
    }
    *box = to_box(&all);
    return range.start * 8 + range.count - 1;
}

octo_status octo_build_sah(octo_bvh *bvh, octo_heap *heap, octo_build_item *items, size_t count, unsigned leaf_size,
                           octo_job *job)
{
    builder build = {items, leaf_size, count <= UNSAMPLED_LIMIT ? UNSAMPLED_LIMIT + 1 : SAMPLE_COUNT};
    octo_bvh oversized;
    const octo_splitter splitter = {split_by_sah, make_leaf, &build, leaf_size};
    OCTO_TRY(octo_build_and_collapse(&oversized, heap, &splitter, count, job));
    const octo_status status = octo_bvh_copy(bvh, heap, &oversized);
    octo_bvh_free(&oversized, heap);
    return status;
}
