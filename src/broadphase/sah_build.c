/*
 * The binned surface area heuristic (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007).
 * The raycaster tests a whole run in one step, so a side costs its area times its number of runs.
 */
#include "base/result.h"
#include "broadphase/build.h"
#include "broadphase/collapse.h"

#include <cglm/vec4.h>
#include <string.h>

/* A few hundred items tell where to split a range nearly as well as all of them. */
enum { FEWEST_BINS = 6, MOST_BINS = 16, SAMPLE_COUNT = 256 };

typedef struct wide_box {
    vec4 min, max;
} wide_box;

typedef struct builder {
    octo_build_item *items;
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

/* The fourth lanes hold the item's number, as the bits of a tiny float, and padding. No result depends on them. */
static wide_box box_of(const octo_build_item *item)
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

static void doubled_centre(const octo_build_item *item, vec4 centre)
{
    wide_box box = box_of(item);
    glm_vec4_add(box.min, box.max, centre);
}

static float cost_of(const bin *side, float runs_per_item, unsigned run_length)
{
    const octo_box box = narrow_box(&side->box);
    const float runs = (float)side->count * runs_per_item + (float)(run_length - 1) / (float)run_length;
    return octo_box_area(&box) * (float)(int32_t)(runs + 1e-3f);
}

/* Every `stride`th item of a range, in bins along each axis. */
typedef struct survey {
    uint32_t stride;
    int bin_count;
    vec4 low, bins_per_unit;
    bin bins[3][MOST_BINS];
} survey;

static void fill_bins(const octo_build_item *items, uint32_t count, survey *sample)
{
    wide_box centres = empty_box();
    for (uint32_t i = 0; i < count; i += sample->stride) {
        wide_box centre = box_of(&items[i]);
        doubled_centre(&items[i], centre.min);
        glm_vec4_copy(centre.min, centre.max);
        add_box(&centres, centre);
    }
    for (int axis = 0; axis < 4; axis++) {
        sample->low[axis] = centres.min[axis];
        sample->bins_per_unit[axis] =
            ((float)sample->bin_count - 0.01f) / octo_maxf(centres.max[axis] - centres.min[axis], 1e-30f);
    }
    for (int i = 0; i < sample->bin_count; i++) {
        sample->bins[0][i] = sample->bins[1][i] = sample->bins[2][i] = (bin){empty_box(), 0};
    }
    for (uint32_t i = 0; i < count; i += sample->stride) {
        vec4 centre;
        doubled_centre(&items[i], centre);
        int32_t homes[4];
        for (int axis = 0; axis < 4; axis++) {
            homes[axis] = (int32_t)((centre[axis] - sample->low[axis]) * sample->bins_per_unit[axis]);
        }
        for (int axis = 0; axis < 3; axis++) {
            bin *home = &sample->bins[axis][homes[axis]];
            add_box(&home->box, box_of(&items[i]));
            home->count++;
        }
    }
}

static void try_axis(const survey *sample, unsigned run_length, int axis, cut *best)
{
    const bin *bins = sample->bins[axis];
    const float runs_per_item = (float)sample->stride / (float)run_length;
    float cost_above[MOST_BINS];
    bin side = {empty_box(), 0};
    for (int i = sample->bin_count - 1; i > 0; i--) {
        add_box(&side.box, bins[i].box);
        side.count += bins[i].count;
        cost_above[i] = cost_of(&side, runs_per_item, run_length);
    }
    side = (bin){empty_box(), 0};
    float least = INFINITY;
    int wall = 0;
    for (int i = 1; i < sample->bin_count; i++) {
        add_box(&side.box, bins[i - 1].box);
        side.count += bins[i - 1].count;
        /* An empty side costs NaN, and so is never chosen. */
        const float cost = cost_of(&side, runs_per_item, run_length) + cost_above[i];
        wall = cost < least ? i : wall;
        least = octo_minf(cost, least);
    }
    if (least < best->cost) {
        *best = (cut){axis, sample->low[axis] + (float)wall / sample->bins_per_unit[axis], least};
    }
}

static cut choose_cut(const builder *work, octo_range range)
{
    survey sample;
    sample.stride = range.count / SAMPLE_COUNT + 1;
    sample.bin_count = range.count / 8 + FEWEST_BINS < MOST_BINS ? (int)range.count / 8 + FEWEST_BINS : MOST_BINS;
    fill_bins(work->items + range.start, range.count, &sample);
    cut best = {.position = -INFINITY, .cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        try_axis(&sample, work->run_length, axis, &best);
    }
    return best;
}

/* Returns how many go first. Swapping every item leaves no branch to mispredict. */
static uint32_t partition(octo_build_item *items, uint32_t count, cut where)
{
    uint32_t first = 0;
    for (uint32_t i = 0; i < count; i++) {
        const octo_build_item item = items[i];
        const bool goes_first = items[i].min[where.axis] + items[i].max[where.axis] < where.position;
        items[i] = items[first];
        items[first] = item;
        first += goes_first;
    }
    return first;
}

static uint32_t split_by_area(void *context, octo_range range)
{
    const builder *work = context;
    return partition(work->items + range.start, range.count, choose_cut(work, range));
}

static uint32_t make_leaf(void *context, octo_range range, octo_box *box)
{
    const builder *work = context;
    wide_box all = empty_box();
    for (uint32_t i = range.start; i < range.start + range.count; i++) {
        add_box(&all, box_of(&work->items[i]));
    }
    *box = narrow_box(&all);
    return range.start * 8 + range.count - 1;
}

octo_status octo_build_sah(octo_bvh *bvh, octo_heap *heap, octo_build_item *items, size_t count, unsigned run_length)
{
    builder work = {items, run_length};
    octo_bvh roomy;
    OCTO_TRY(
        octo_build_and_collapse(&roomy, heap, &(octo_splitter){split_by_area, make_leaf, &work, run_length}, count));
    const octo_status status = octo_bvh_copy(bvh, heap, &roomy);
    octo_bvh_free(&roomy, heap);
    return status;
}
