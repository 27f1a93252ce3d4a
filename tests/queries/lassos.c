/* The index of a lasso's edges: its answers, and its work. */
#include "geometry/outline.h"
#include "support/picks.h"
#include "support/random.h"

typedef enum lasso_shape { CIRCLE, ZIGZAG, TANGLE, ON_A_GRID, VAST, LASSO_SHAPES } lasso_shape;

static const octo_pixel_bounds window = {{0, 800}, {0, 800}};
static float points[OCTO_MAX_LASSO_POINTS][2];
static octo_outline outline;

static void make_lasso(lasso_shape shape, size_t count, rng *source)
{
    for (size_t i = 0; i < count; i++) {
        const double angle = 6.283185307 * (double)i / (double)count;
        const double radius = shape == ZIGZAG && i % 2 ? 370 : 390;
        for (int axis = 0; axis < 2; axis++) {
            const float anywhere = random_between(source, -50, 850);
            points[i][axis] = shape <= ZIGZAG               ? (float)(400 + radius * (axis ? sin(angle) : cos(angle)))
                              : shape == ON_A_GRID          ? 25 * roundf(anywhere / 25)
                              : shape == VAST && i % 3 == 0 ? anywhere * 1e6f
                                                            : anywhere;
        }
    }
    octo_outline_init(&outline, points[0], count, &window);
}

static octo_overlap brute_force(double x, double y)
{
    bool is_inside = false;
    for (size_t i = 0; i < outline.count; i++) {
        const float *a = points[i];
        const float *b = points[(i + 1) % outline.count];
        if ((a[0] - x) * (b[1] - y) == (a[1] - y) * (b[0] - x) &&
            (a[0] - x) * (b[0] - x) + (a[1] - y) * (b[1] - y) <= 0) {
            return OCTO_INTERSECTING;
        }
        is_inside ^= (a[0] > x) != (b[0] > x) && y < a[1] + (x - a[0]) * ((double)b[1] - a[1]) / ((double)b[0] - a[0]);
    }
    return is_inside ? OCTO_INSIDE : OCTO_OUTSIDE;
}

/* Narrows a span of a segment to where one coordinate lies in an interval. */
static octo_interval clip_to_slab(octo_interval span, double from, double to, octo_interval slab)
{
    if (from == to) {
        return from >= slab.low && from <= slab.high ? span : (octo_interval){1, 0};
    }
    const double ends[2] = {(slab.low - from) / (to - from), (slab.high - from) / (to - from)};
    return (octo_interval){octo_max(span.low, ends[from > to]), octo_min(span.high, ends[from < to])};
}

static octo_overlap brute_force_rectangle(const octo_pixel_bounds *area)
{
    for (size_t i = 0; i < outline.count; i++) {
        const float *a = points[i];
        const float *b = points[(i + 1) % outline.count];
        const octo_interval span =
            clip_to_slab(clip_to_slab((octo_interval){0, 1}, a[0], b[0], area->x), a[1], b[1], area->y);
        if (span.low <= span.high) {
            return OCTO_INTERSECTING;
        }
    }
    return brute_force(area->x.low, area->y.low);
}

/* The tests wander, so that the index grows deep, fills up and starts again. */
static void index_gives_the_answers_of_all_the_edges(uint64_t seed)
{
    static const size_t counts[] = {3, 40, 2000, 9000};
    const lasso_shape shape = (lasso_shape)(seed % LASSO_SHAPES);
    rng source = {seed};
    make_lasso(shape, counts[seed % COUNT_OF(counts)], &source);
    const float *near = points[0];
    for (size_t i = 0; i < 1500000 / (outline.count + 200); i++) {
        near = i % 20 == 0 ? points[random_below(&source, outline.count)] : near;
        const double x = fmod(fabs((double)near[0] + random_between(&source, -9, 9)), 780);
        const double y = fmod(fabs((double)near[1] + random_between(&source, -9, 9)), 780) + 0x1p-30;
        assert_int_equal(octo_outline_point_overlap(&outline, x, y), brute_force(x, y));
        if (shape == ON_A_GRID) {
            assert_int_equal(octo_outline_point_overlap(&outline, round(x), round(y)), brute_force(round(x), round(y)));
        }
        const double right = x + pow(10, random_between(&source, -2, 1.3f));
        const double bottom = y + (i % 2 ? pow(10, random_between(&source, -2, 1.3f)) : 0);
        const octo_pixel_bounds area = {{x, right}, {y, bottom}};
        const octo_polygon corners = {i % 2 ? 4 : 2, {{x, y, 0}, {right, y, 0}, {right, bottom, 0}, {x, bottom, 0}}};
        const octo_overlap overlap = brute_force_rectangle(&area);
        assert_int_equal(octo_outline_rectangle_overlap(&outline, &area), overlap);
        assert_int_equal(octo_outline_overlap(&outline, &corners), overlap);
    }
}

/* Tests a grid of small squares in Morton order, as a traversal would. Returns the edges read for each. */
static double edges_for_each_test(lasso_shape shape, size_t count)
{
    enum { BITS = 7, TESTS = 1 << 2 * BITS };
    make_lasso(shape, count, &(rng){1});
    for (unsigned i = 0; i < TESTS; i++) {
        double at[2] = {0, 0};
        for (unsigned bit = 0; bit < 2 * BITS; bit++) {
            at[bit % 2] += (i >> bit & 1u) * (6u << bit / 2);
        }
        (void)octo_outline_rectangle_overlap(&outline, &(octo_pixel_bounds){{at[0], at[0] + 1}, {at[1], at[1] + 1}});
    }
    return (double)outline.edges_tested / TESTS;
}

static void a_test_reads_few_of_the_edges(void **state)
{
    (void)state;
    assert_true(edges_for_each_test(CIRCLE, 20) < 2);
    assert_true(edges_for_each_test(CIRCLE, 2000) < 10);
    assert_true(edges_for_each_test(ZIGZAG, 2000) < 15);
    assert_true(edges_for_each_test(TANGLE, 2000) < 100);
    assert_true(edges_for_each_test(CIRCLE, OCTO_MAX_LASSO_POINTS) < 250);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(index_gives_the_answers_of_all_the_edges, 20),
        cmocka_unit_test(a_test_reads_few_of_the_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
