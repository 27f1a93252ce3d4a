/* Makes the leaves of a quantised BVH, and sorts them for the builder of its nodes. */
#include "base/compiler.h"
#include "base/result.h"
#include "broadphase/quantised_tree.h"

/* Up to this many leaves' worth of primitives is cut into as few leaves as can hold it. */
enum { PACKED_LEAVES = 3, PREFETCH_AHEAD = 64, PREFETCHED_KEYS = 2048 };

typedef struct sorted_leaf {
    octo_box box;
    uint32_t number;
} sorted_leaf;

/*
 * Each array of `starts` holds a count for each chunk, and then where each chunk's output starts, with the total last.
 * Among the leaves, an item is a run, or the number of runs plus a place in `sorted_leaves`.
 */
typedef struct leaf_builder {
    octo_quantised_bvh *bvh;
    const octo_quantised_build *build;
    octo_run *runs;
    uint32_t run_count;
    uint32_t run_leaf_starts[OCTO_MAX_CHUNKS + 1];
    octo_spatial_sort primitives;
    uint32_t primitive_starts[OCTO_MAX_CHUNKS + 1];
    sorted_leaf *sorted_leaves;
    uint32_t sorted_leaf_count;
    uint32_t sorted_leaf_starts[OCTO_MAX_CHUNKS + 1];
    octo_spatial_sort leaves;
} leaf_builder;

static uint32_t counts_to_starts(uint32_t *starts, size_t chunk_count)
{
    uint32_t total = 0;
    for (size_t chunk = 0; chunk <= chunk_count; chunk++) {
        const uint32_t count = starts[chunk];
        starts[chunk] = total;
        total += count;
    }
    return total;
}

static void measure_runs(size_t chunk, void *context)
{
    leaf_builder *self = context;
    self->run_leaf_starts[chunk] =
        octo_quantised_kernels_for(self->build)
            ->measure_runs(self->bvh, self->build, octo_chunk(self->run_count, chunk), self->runs);
}

static bool is_leaf(const octo_run *run)
{
    return run->codes[0] == OCTO_RUN_IS_LEAF;
}

static void list_primitives(size_t chunk, void *context)
{
    const leaf_builder *self = context;
    const octo_range range = octo_chunk(self->run_count, chunk);
    if (self->run_leaf_starts[chunk + 1] - self->run_leaf_starts[chunk] == range.count) {
        return;
    }
    octo_sort_key *key =
        &self->primitives.unsorted[(size_t)OCTO_NODE_WIDTH * (range.start - self->run_leaf_starts[chunk])];
    for (uint32_t run = range.start; run < range.start + range.count; run++) {
        const uint32_t first = run * OCTO_NODE_WIDTH;
        const uint32_t count = is_leaf(&self->runs[run]) ? 0 : self->bvh->primitive_count - first;
        for (uint32_t lane = 0; lane < count && lane < OCTO_NODE_WIDTH; lane++) {
            *key++ = octo_make_sort_key(self->runs[run].codes[lane], first + lane);
        }
    }
}

/* No cell is divided between two chunks, because a crowded one must be sorted again as a whole. */
static void choose_primitive_chunks(leaf_builder *self)
{
    const octo_spatial_sort *sort = &self->primitives;
    uint32_t end = 0;
    for (size_t chunk = 0; chunk < octo_chunk_count(sort->count); chunk++) {
        const octo_range even = octo_chunk(sort->count, chunk);
        end = end > even.start + even.count ? end : even.start + even.count;
        while (end < sort->count && (sort->keys[end] ^ sort->keys[end - 1]) >> 32 == 0) {
            end++;
        }
        self->primitive_starts[chunk + 1] = end;
    }
}

/* Moves a split by as little as it takes for the two sides to need no more leaves than the whole. */
static uint32_t pack_split(uint32_t left, uint32_t count, uint32_t leaf_size)
{
    const uint32_t spare = (leaf_size - count % leaf_size) % leaf_size;
    const uint32_t above = (left + leaf_size - 1) / leaf_size * leaf_size;
    const uint32_t below = above - leaf_size;
    if (above - left <= spare && above < count) {
        return left;
    }
    return below == 0 || (above < count && above - spare - left <= left - below) ? above - spare : below;
}

static void cut_into_leaves(size_t chunk, void *context)
{
    leaf_builder *self = context;
    const uint32_t leaf_size = OCTO_NODE_WIDTH * self->bvh->blocks_per_leaf;
    uint32_t leaf_count = 0;
    octo_range prefetched = {0}; /* Without this, the binary searches mostly wait for memory. */
    octo_range stack[32] = {
        {self->primitive_starts[chunk], self->primitive_starts[chunk + 1] - self->primitive_starts[chunk]}};
    for (size_t pending = stack[0].count > 0; pending > 0;) {
        const octo_range range = stack[--pending];
        if (range.count <= leaf_size) {
            for (uint32_t i = range.start; i < range.start + range.count; i++) {
                self->bvh->sorted[i] = (uint32_t)self->primitives.keys[i];
            }
            self->bvh->sorted[range.start + range.count - 1] |= OCTO_LAST_IN_LEAF;
            leaf_count++;
            continue;
        }
        if (range.count <= PREFETCHED_KEYS && range.start - prefetched.start >= prefetched.count) {
            prefetched = range;
            octo_prefetch_bytes(&self->primitives.keys[range.start], range.count * sizeof(octo_sort_key));
        }
        uint32_t left = octo_spatial_split(&self->primitives, range);
        left = range.count <= PACKED_LEAVES * leaf_size ? pack_split(left, range.count, leaf_size) : left;
        /* The smaller side goes on top, so the stack holds at most one range for each halving. */
        const bool is_left_smaller = 2 * left < range.count;
        stack[pending + is_left_smaller] = (octo_range){range.start, left};
        stack[pending + !is_left_smaller] = (octo_range){range.start + left, range.count - left};
        pending += 2;
    }
    self->sorted_leaf_starts[chunk] = leaf_count;
}

/* Sorts the primitives of the runs that are not leaves, and cuts them into leaves. */
static octo_status sort_primitives(leaf_builder *self)
{
    octo_quantised_bvh *bvh = self->bvh;
    const octo_quantised_build *build = self->build;
    OCTO_TRY(octo_spatial_sort_init(&self->primitives, build->heap, bvh->sorted_count, build->primitives));
    bvh->sorted = octo_allocate(build->heap, bvh->sorted_count, sizeof *bvh->sorted);
    if (!bvh->sorted) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const float share = (float)bvh->sorted_count / (float)bvh->primitive_count;
    OCTO_TRY(octo_job_run(build->job, 0.05f * share, octo_chunk_count(self->run_count), list_primitives, self));
    OCTO_TRY(octo_spatial_sort_run(&self->primitives, build->heap, build->job, 0.3f * share));
    choose_primitive_chunks(self);
    const size_t chunk_count = octo_chunk_count(bvh->sorted_count);
    OCTO_TRY(octo_job_run(build->job, 0.2f * share, chunk_count, cut_into_leaves, self));
    octo_spatial_sort_free(&self->primitives, build->heap);
    self->sorted_leaf_count = counts_to_starts(self->sorted_leaf_starts, chunk_count);
    self->sorted_leaves = octo_allocate(build->heap, self->sorted_leaf_count, sizeof *self->sorted_leaves);
    return self->sorted_leaves ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY;
}

/* These come first among the keys of the leaves. */
static void list_sorted_leaves(size_t chunk, void *context)
{
    const leaf_builder *self = context;
    const octo_box_source *source = &self->build->primitives;
    const octo_quantised_kernels *kernels = octo_quantised_kernels_for(self->build);
    const octo_sort_grid grid = octo_fit_sort_grid(&self->build->bounds);
    const uint32_t *sorted = self->bvh->sorted;
    uint32_t place = self->primitive_starts[chunk];
    for (uint32_t i = self->sorted_leaf_starts[chunk]; i < self->sorted_leaf_starts[chunk + 1]; i++) {
        sorted_leaf *leaf = &self->sorted_leaves[i];
        leaf->number = self->run_count + place;
        if (source->prefetch && place + PREFETCH_AHEAD < self->bvh->sorted_count) {
            uint32_t ahead[OCTO_NODE_WIDTH];
            for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
                ahead[lane] = sorted[place + PREFETCH_AHEAD / 3 + lane] & ~OCTO_LAST_IN_LEAF;
            }
            source->prefetch(source->context, ahead);
        }
        kernels->measure_leaf(self->bvh, source, leaf->number, &leaf->box);
        self->leaves.unsorted[i] = octo_make_sort_key(octo_sort_code(&grid, &leaf->box), self->run_count + i);
        do {
            if (source->items && place + PREFETCH_AHEAD < self->bvh->sorted_count) {
                const char *item = (const char *)source->items +
                                   (sorted[place + PREFETCH_AHEAD] & ~OCTO_LAST_IN_LEAF) * source->item_size;
                OCTO_PREFETCH(item);
                OCTO_PREFETCH(item + source->item_size / 2);
            }
        } while (sorted[place++] < OCTO_LAST_IN_LEAF);
    }
}

static void list_run_leaves(size_t chunk, void *context)
{
    const leaf_builder *self = context;
    octo_sort_key *key = &self->leaves.unsorted[self->sorted_leaf_count + self->run_leaf_starts[chunk]];
    const octo_sort_key *end = &self->leaves.unsorted[self->sorted_leaf_count + self->run_leaf_starts[chunk + 1]];
    for (uint32_t run = octo_chunk(self->run_count, chunk).start; key < end; run++) {
        if (is_leaf(&self->runs[run])) {
            *key++ = octo_make_sort_key(self->runs[run].leaf.code, run);
        }
    }
}

static uint32_t get_leaf(const void *context, uint32_t item, octo_box *box)
{
    const leaf_builder *self = context;
    if (item < self->run_count) {
        *box = self->runs[item].leaf.box;
        return item;
    }
    *box = self->sorted_leaves[item - self->run_count].box;
    return self->sorted_leaves[item - self->run_count].number;
}

static void get_leaf_boxes(const void *context, const uint32_t items[OCTO_NODE_WIDTH], octo_lane_boxes *boxes)
{
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        octo_box box;
        (void)get_leaf(context, items[lane], &box);
        for (int axis = 0; axis < 3; axis++) {
            boxes->bounds[axis][0][lane] = box.min[axis];
            boxes->bounds[axis][1][lane] = box.max[axis];
        }
    }
}

static octo_status build_all(leaf_builder *self)
{
    octo_quantised_bvh *bvh = self->bvh;
    const octo_quantised_build *build = self->build;
    const size_t run_chunks = octo_chunk_count(self->run_count);
    OCTO_TRY(octo_job_run(build->job, 0.35f, run_chunks, measure_runs, self));
    const uint32_t run_leaf_count = counts_to_starts(self->run_leaf_starts, run_chunks);
    bvh->sorted_count = is_leaf(&self->runs[self->run_count - 1])
                            ? OCTO_NODE_WIDTH * (self->run_count - run_leaf_count)
                            : bvh->primitive_count - OCTO_NODE_WIDTH * run_leaf_count;
    if (bvh->sorted_count > 0) {
        OCTO_TRY(sort_primitives(self));
    }
    const uint32_t leaf_count = run_leaf_count + self->sorted_leaf_count;
    OCTO_TRY(octo_spatial_sort_init(&self->leaves, build->heap, leaf_count,
                                    (octo_box_source){.get_boxes = get_leaf_boxes, .context = self}));
    OCTO_TRY(octo_job_run(build->job, 0.5f * (float)self->sorted_leaf_count / (float)leaf_count,
                          octo_chunk_count(bvh->sorted_count), list_sorted_leaves, self));
    OCTO_TRY(octo_job_run(build->job, 0.05f, run_chunks, list_run_leaves, self));
    OCTO_TRY(octo_spatial_sort_run(&self->leaves, build->heap, build->job, 0.25f));
    return octo_build_quantised_nodes(bvh, build, &self->leaves, get_leaf);
}

octo_status octo_build_quantised(octo_quantised_bvh *bvh, const octo_quantised_build *build)
{
    /* Points have no area to judge a run by, so all are sorted. Their larger leaves make up for the memory. */
    *bvh =
        (octo_quantised_bvh){.primitive_count = build->primitive_count, .blocks_per_leaf = build->are_points ? 2 : 1};
    leaf_builder self = {.bvh = bvh, .build = build, .run_count = octo_run_count(bvh)};
    self.runs = octo_allocate(build->heap, self.run_count, sizeof *self.runs);
    const octo_status status = self.runs ? build_all(&self) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_spatial_sort_free(&self.leaves, build->heap);
    octo_spatial_sort_free(&self.primitives, build->heap);
    octo_free(build->heap, self.sorted_leaves, self.sorted_leaf_count, sizeof *self.sorted_leaves);
    octo_free(build->heap, self.runs, self.run_count, sizeof *self.runs);
    return status;
}
