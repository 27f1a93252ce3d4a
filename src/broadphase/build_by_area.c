/*
 * The binned surface area heuristic (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007).
 * The raycaster tests a whole run in one step, so a side costs its area times its number of runs.
 */
#include "base/result.h"
#include "broadphase/build.h"
#include "broadphase/divide.h"

#include <cglm/vec4.h>
#include <string.h>

/* A few hundred items tell where to split a range nearly as well as all of them. */
enum { BIN_COUNT = 16, SAMPLE_COUNT = 256 };

typedef struct wide_box {
    vec4 min, max;
} wide_box;

typedef struct builder {
    octo_item *items;
    unsigned run_length;
} builder;

/* Items whose doubled centre is below `position` on the axis go first. */
typedef struct cut {
    int axis;
    float position;
    float cost;
} cut;

typedef struct bin {
    wide_box box;
    uint32_t count;
} bin;

static wide_box empty_box(void)
{
    return (wide_box){{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}};
}

/* The fourth lanes hold the item's number and padding, which nothing reads. */
static wide_box box_of(const octo_item *item)
{
    wide_box box;
    memcpy(&box, item, sizeof box);
    return box;
}

static void add_box(wide_box *box, wide_box other)
{
    glm_vec4_minv(box->min, other.min, box->min);
    glm_vec4_maxv(box->max, other.max, box->max);
}

static octo_box narrow_box(const wide_box *box)
{
    return (octo_box){{box->min[0], box->min[1], box->min[2]}, {box->max[0], box->max[1], box->max[2]}};
}

static octo_range range_of(const octo_item *items, uint32_t start, uint32_t count)
{
    wide_box box = empty_box();
    for (uint32_t i = start; i < start + count; i++) {
        add_box(&box, box_of(&items[i]));
    }
    octo_range range = {.start = start, .count = count, .box = narrow_box(&box)};
    range.weight = octo_box_area(&range.box);
    return range;
}

static float doubled_centre(const octo_item *item, int axis)
{
    return item->min[axis] + item->max[axis];
}

static float cost_of(const bin *side, uint32_t stride, unsigned run_length)
{
    const octo_box box = narrow_box(&side->box);
    const uint32_t runs = (side->count * stride + run_length - 1) / run_length;
    return octo_box_area(&box) * (float)runs;
}

static void try_axis(const builder *work, const octo_range *range, const octo_box *centres, int axis, cut *best)
{
    const uint32_t stride = range->count / SAMPLE_COUNT + 1;
    const float low = centres->min[axis];
    const float bins_per_unit = (BIN_COUNT - 0.01f) / (centres->max[axis] - low);
    if (!isfinite(bins_per_unit)) {
        return;
    }
    bin bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++) {
        bins[i] = (bin){empty_box(), 0};
    }
    for (uint32_t i = range->start; i < range->start + range->count; i += stride) {
        bin *home = &bins[(int)((doubled_centre(&work->items[i], axis) - low) * bins_per_unit)];
        add_box(&home->box, box_of(&work->items[i]));
        home->count++;
    }

    float cost_above[BIN_COUNT];
    bin side = {empty_box(), 0};
    for (int i = BIN_COUNT - 1; i > 0; i--) {
        add_box(&side.box, bins[i].box);
        side.count += bins[i].count;
        cost_above[i] = cost_of(&side, stride, work->run_length);
    }
    side = (bin){empty_box(), 0};
    for (int i = 1; i < BIN_COUNT; i++) {
        add_box(&side.box, bins[i - 1].box);
        side.count += bins[i - 1].count;
        const float cost = cost_of(&side, stride, work->run_length) + cost_above[i];
        if (cost < best->cost) {
            *best = (cut){axis, low + (float)i / bins_per_unit, cost};
        }
    }
}

static cut choose_cut(const builder *work, const octo_range *range)
{
    const uint32_t stride = range->count / SAMPLE_COUNT + 1;
    octo_box centres = octo_empty_box();
    for (uint32_t i = range->start; i < range->start + range->count; i += stride) {
        const octo_item *item = &work->items[i];
        octo_box_add_point(&centres,
                           (const float[]){doubled_centre(item, 0), doubled_centre(item, 1), doubled_centre(item, 2)});
    }
    cut best = {.position = -INFINITY, .cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        try_axis(work, range, &centres, axis, &best);
    }
    return best;
}

/* Returns how many go first. Swapping every item leaves no branch to mispredict. */
static uint32_t partition(octo_item *items, uint32_t count, cut where)
{
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        const octo_item item = items[i];
        const bool goes_first = doubled_centre(&items[i], where.axis) < where.position;
        items[i] = items[first];
        items[first] = item;
        first += goes_first;
    }
    return first;
}

static void split_by_area(void *context, const octo_range *range, bool evenly, octo_range halves[2])
{
    const builder *work = context;
    uint32_t first = evenly ? 0 : partition(work->items + range->start, range->count, choose_cut(work, range));
    if (first == 0 || first == range->count) {
        first = range->count / 2;
    }
    halves[0] = range_of(work->items, range->start, first);
    halves[1] = range_of(work->items, range->start + first, range->count - first);
}

static uint32_t make_leaf(void *context, const octo_range *range, octo_box *box)
{
    (void)context;
    *box = range->box;
    return range->start * 8 + range->count - 1;
}

octo_status octo_build_by_area(octo_tree *tree, octo_heap *heap, octo_item *items, size_t count, unsigned run_length)
{
    builder work = {items, run_length};
    const octo_range all = range_of(items, 0, (uint32_t)count);
    octo_tree roomy;
    OCTO_TRY(octo_divide(&roomy, heap, &(octo_divider){split_by_area, make_leaf, &work, run_length}, &all));
    const octo_status status = octo_tree_copy(tree, heap, &roomy);
    octo_tree_free(&roomy, heap);
    return status;
}
