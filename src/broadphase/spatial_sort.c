#include "broadphase/spatial_sort.h"

#include "base/compiler.h"
#include "base/result.h"

#include <string.h>

enum { DIGIT_BITS = 10, DIGITS = 1 << DIGIT_BITS, INSERTION_LIMIT = 64, CROWDED = 32, PREFETCH_AHEAD = 32 };

/* One pass of a least-significant-digit radix sort. */
typedef struct radix_pass {
    octo_sort_key *from, *to;
    uint32_t count;
    unsigned shift;
    size_t chunk_count;         /* 1, or that of octo_chunk_count */
    uint32_t (*places)[DIGITS]; /* For each chunk: how many keys have each digit, and then where the next one goes. */
} radix_pass;

static octo_range chunk_of(const radix_pass *pass, size_t chunk)
{
    return pass->chunk_count == 1 ? (octo_range){0, pass->count} : octo_chunk(pass->count, chunk);
}

static void count_digits(size_t chunk, void *context)
{
    const radix_pass pass = *(const radix_pass *)context;
    const octo_range range = chunk_of(&pass, chunk);
    uint32_t *counts = memset(pass.places[chunk], 0, sizeof *pass.places);
    for (size_t i = range.start; i < range.start + range.count; i++) {
        counts[(pass.from[i] >> pass.shift) % DIGITS]++;
    }
}

static void move_keys(size_t chunk, void *context)
{
    const radix_pass pass = *(const radix_pass *)context;
    const octo_range range = chunk_of(&pass, chunk);
    uint32_t *places = pass.places[chunk];
    for (size_t i = range.start; i < range.start + range.count; i++) {
        const octo_sort_key key = pass.from[i];
        pass.to[places[(key >> pass.shift) % DIGITS]++] = key;
    }
}

static void insertion_sort(const radix_pass *pass)
{
    for (uint32_t i = 0; i < pass->count; i++) {
        octo_sort_key *place = &pass->to[i];
        for (; place > pass->to && place[-1] > pass->from[i]; place--) {
            place[0] = place[-1];
        }
        *place = pass->from[i];
    }
}

/* The number of passes is odd, so the result is in `to`. */
static octo_status sort_keys(radix_pass pass, octo_job *job, float share)
{
    if (pass.count <= INSERTION_LIMIT) {
        insertion_sort(&pass);
        return OCTO_OK;
    }
    for (pass.shift = 32; pass.shift < 32 + 3 * DIGIT_BITS; pass.shift += DIGIT_BITS) {
        OCTO_TRY(octo_job_run(job, share / 9, pass.chunk_count, count_digits, &pass));
        uint32_t place = 0;
        for (size_t digit = 0; digit < DIGITS; digit++) {
            for (size_t chunk = 0; chunk < pass.chunk_count; chunk++) {
                const uint32_t count = pass.places[chunk][digit];
                pass.places[chunk][digit] = place;
                place += count;
            }
        }
        OCTO_TRY(octo_job_run(job, share / 4, pass.chunk_count, move_keys, &pass));
        octo_sort_key *sorted = pass.to;
        pass.to = pass.from;
        pass.from = sorted;
    }
    return OCTO_OK;
}

octo_status octo_spatial_sort_init(octo_spatial_sort *sort, octo_heap *heap, uint32_t count, octo_box_source source)
{
    *sort = (octo_spatial_sort){
        .keys = octo_allocate(heap, 2 * (size_t)count, sizeof(octo_sort_key)), .count = count, .source = source};
    if (!sort->keys) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    sort->unsorted = sort->keys + count;
    return OCTO_OK;
}

void octo_spatial_sort_free(octo_spatial_sort *sort, octo_heap *heap)
{
    octo_free(heap, sort->keys, 2 * (size_t)sort->count, sizeof(octo_sort_key));
    *sort = (octo_spatial_sort){0};
}

octo_status octo_spatial_sort_run(const octo_spatial_sort *sort, octo_heap *heap, octo_job *job, float share)
{
    radix_pass pass = {
        .from = sort->unsorted, .to = sort->keys, .count = sort->count, .chunk_count = octo_chunk_count(sort->count)};
    pass.places = octo_allocate(heap, pass.chunk_count, sizeof *pass.places);
    const octo_status status = pass.places ? sort_keys(pass, job, share) : OCTO_ERROR_OUT_OF_MEMORY;
    octo_free(heap, pass.places, pass.chunk_count, sizeof *pass.places);
    return status;
}

/* Gives the centres of up to eight items as boxes of no size, and returns how many there are. */
static unsigned get_centres(const octo_box_source *source, const octo_sort_key *keys, uint32_t left,
                            octo_lane_boxes *centres)
{
    uint32_t items[OCTO_NODE_WIDTH];
    for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
        items[lane] = (uint32_t)keys[lane < left ? lane : 0];
        if (source->items && lane + PREFETCH_AHEAD < left) {
            OCTO_PREFETCH((const char *)source->items + (uint32_t)keys[lane + PREFETCH_AHEAD] * source->item_size);
        }
    }
    source->get_boxes(source->context, items, centres);
    for (int axis = 0; axis < 3; axis++) {
        float(*sides)[OCTO_NODE_WIDTH] = centres->bounds[axis];
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            sides[0][lane] = sides[1][lane] = 0.5f * (sides[0][lane] + sides[1][lane]);
        }
    }
    return left < OCTO_NODE_WIDTH ? left : OCTO_NODE_WIDTH;
}

static bool have_one_code(const octo_sort_key *keys, uint32_t count)
{
    return (keys[0] ^ keys[count - 1]) >> 32 == 0;
}

static void sort_on_own_grid(const octo_spatial_sort *sort, octo_range range)
{
    uint32_t places[1][DIGITS];
    const radix_pass pass = {sort->unsorted + range.start, sort->keys + range.start, range.count, 0, 1, places};
    octo_lane_boxes centres;
    octo_box bounds = octo_empty_box();
    for (uint32_t i = 0; i < range.count; i += OCTO_NODE_WIDTH) {
        (void)get_centres(&sort->source, &pass.to[i], range.count - i, &centres);
        for (unsigned lane = 0; lane < OCTO_NODE_WIDTH; lane++) {
            octo_box_add_point(&bounds, (const float[]){centres.bounds[0][0][lane], centres.bounds[1][0][lane],
                                                        centres.bounds[2][0][lane]});
        }
    }
    const octo_sort_grid grid = octo_fit_sort_grid(&bounds);
    for (uint32_t i = 0; i < range.count; i += OCTO_NODE_WIDTH) {
        const unsigned count = get_centres(&sort->source, &pass.to[i], range.count - i, &centres);
        uint32_t codes[OCTO_NODE_WIDTH];
        octo_sort_codes(&grid, &centres, codes);
        for (unsigned lane = 0; lane < count; lane++) {
            pass.from[i + lane] = octo_make_sort_key(codes[lane], (uint32_t)pass.to[i + lane]);
        }
    }
    (void)sort_keys(pass, &(octo_job){0}, 0);
    if (have_one_code(pass.to, range.count)) {
        /* No grid can tell them apart, so they are numbered, and no part of the range is sorted again. */
        for (uint32_t i = 0; i < range.count; i++) {
            pass.to[i] = octo_make_sort_key(i, (uint32_t)pass.to[i]);
        }
    }
}

uint32_t octo_spatial_split(const octo_spatial_sort *sort, octo_range range)
{
    const octo_sort_key *keys = sort->keys + range.start;
    if (have_one_code(keys, range.count)) {
        if (range.count <= CROWDED) {
            return range.count / 2;
        }
        sort_on_own_grid(sort, range);
    }
    /* A key is on the left if it shares more leading bits with the first key than with the last. */
    const octo_sort_key first = keys[0];
    const octo_sort_key last = keys[range.count - 1];
    uint32_t last_on_left = 0;
    for (uint32_t count = range.count - 1; count > 1; count -= count / 2) {
        const octo_sort_key middle = keys[last_on_left + count / 2];
        last_on_left += count / 2 * ((middle ^ first) < (middle ^ last));
    }
    return last_on_left + 1;
}
