#include "agreement.h"

#include <math.h>

/* A rasteriser moves vertices by up to half its grid, which is 1/256 of a pixel in Mesa. */
#define NEARBY 0.02f

/* As a share of the distance. */
#define ROUNDING 2e-5f

/* The depth of the deepest scene. A longer distance comes from a far-off near plane, which excuses nothing. */
#define DEEPEST 100

static octo_hit ray_pick(const rig *on, const octo_pick_options *options, float x, float y)
{
    octo_hit hit;
    assert_ok(octo_pick_screen(on->scene, &on->camera, x, y, options, &hit));
    return hit;
}

static float gap(const float *a, const float *b, size_t count)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++) {
        const float difference = fabsf(a[i] - b[i]);
        largest = difference <= largest ? largest : difference; /* NaN stays. */
    }
    return largest;
}

static bool is_same_face(const octo_hit *a, const octo_hit *b)
{
    return a->object == b->object && a->triangle == b->triangle && gap(a->normal, b->normal, 3) < 0.02f;
}

/* How far rounding may move a point. */
static float rounding_of(const octo_hit *hit)
{
    return ROUNDING * (fminf(hit->distance, DEEPEST) + 1) + 0x1p-22f * gap(hit->point, VEC3(0, 0, 0), 3);
}

/* Each field may be as far from the central ray's as that of a ray nearby is, and then a little more. */
static bool is_as_near(const octo_hit *gpu, const octo_hit *ray, const octo_hit *nearby)
{
    const float slack = rounding_of(ray);
    return gap(&gpu->distance, &ray->distance, 1) <=
               gap(&nearby->distance, &ray->distance, 1) + slack + 0x1p-23f * ray->distance &&
           gap(gpu->normal, ray->normal, 3) <= 1e-4f &&
           gap(gpu->point, ray->point, 3) <= gap(nearby->point, ray->point, 3) + slack &&
           gap(gpu->local_point, ray->local_point, 3) <= gap(nearby->local_point, ray->local_point, 3) + 4 * slack &&
           gap(gpu->barycentric, ray->barycentric, 3) <= gap(nearby->barycentric, ray->barycentric, 3) + 2e-3f &&
           gap(gpu->uv, ray->uv, 2) <= gap(nearby->uv, ray->uv, 2) + 1e-3f &&
           gap(gpu->grid, ray->grid, 2) <= gap(nearby->grid, ray->grid, 2) + 1e-2f;
}

static bool has_same_labels(const octo_hit *a, const octo_hit *b)
{
    return a->outcome == b->outcome && a->instance == b->instance && a->precision == b->precision &&
           a->is_back_face == b->is_back_face && a->has_uv == b->has_uv && a->asset_id == b->asset_id &&
           a->pixel_distance == b->pixel_distance && a->part == b->part && a->is_cap == b->is_cap;
}

/* The depth test cannot tell which of two surfaces in one place the ray's rule prefers. */
static bool is_coincident(const rig *on, const octo_pick_options *options, const float pixel[2], const octo_hit *gpu)
{
    octo_hit hits[8];
    size_t count = 0;
    octo_pick_options all = options ? *options : (octo_pick_options){0};
    all.one_hit_per_object = false;
    assert_ok(octo_pick_all_screen(on->scene, &on->camera, pixel[0], pixel[1], &all, hits, COUNT_OF(hits), &count));
    for (size_t i = 1; i < count; i++) {
        if (is_same_face(&hits[i], gpu) && gap(hits[i].point, hits[0].point, 3) < 5 * rounding_of(&hits[0])) {
            return true;
        }
    }
    return false;
}

/* Returns false where the two differ with an excuse. */
static bool agrees(const rig *on, const octo_pick_options *options, const float pixel[2], const octo_hit *gpu)
{
    const octo_hit ray = ray_pick(on, options, pixel[0], pixel[1]);
    const bool is_same = is_same_face(gpu, &ray) && has_same_labels(gpu, &ray);
    if (is_same && (ray.outcome == OCTO_MISS || is_as_near(gpu, &ray, &ray))) {
        return true;
    }
    /* Far from the origin, floats blur an edge further. */
    const float reach = NEARBY * (1 + gap(ray.point, VEC3(0, 0, 0), 3) / 1000);
    bool is_at_edge = false;
    for (unsigned corner = 0; corner < 4; corner++) {
        const octo_hit nearby =
            ray_pick(on, options, pixel[0] + (corner & 1 ? reach : -reach), pixel[1] + (corner & 2 ? reach : -reach));
        const bool is_on_face = is_same_face(&nearby, &ray);
        if (is_same && is_on_face && is_as_near(gpu, &ray, &nearby)) {
            return true;
        }
        is_at_edge |= !is_on_face;
    }
    if (!is_at_edge && (is_same_face(gpu, &ray) || !is_coincident(on, options, pixel, gpu))) {
        fail_msg("at (%g, %g) the GPU hits triangle %u of %llx at %.9g, and the ray triangle %u of %llx at %.9g",
                 pixel[0], pixel[1], gpu->triangle, (unsigned long long)gpu->object, gpu->distance, ray.triangle,
                 (unsigned long long)ray.object, ray.distance);
    }
    return false;
}

void compare_with_rays(const rig *on, const octo_pick_options *options, int step, agreement *total)
{
    const octo_rect *view = &on->camera.viewport;
    const size_t columns = (size_t)view->width / (size_t)step;
    const size_t count = columns * ((size_t)view->height / (size_t)step);
    float(*pixels)[2] = test_malloc(count * sizeof *pixels);
    octo_hit *hits = test_malloc(count * sizeof *hits);
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        pixels[i][0] = ceilf(view->x) + (float)(i % columns * (size_t)step) + 0.5f;
        pixels[i][1] = ceilf(view->y) + (float)(row * (size_t)step) + 0.5f;
    }
    const octo_gl_batch_desc desc = {.camera = &on->camera, .pixels = pixels[0], .count = count, .options = options};
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(on->picker, &desc, &ticket));
    assert_int_equal(collect(on, ticket, hits, count), count);

    total->pixels += count;
    for (size_t i = 0; i < count; i++) {
        total->hits += hits[i].outcome != OCTO_MISS;
        total->lines_and_points += hits[i].pixel_distance > 0;
        total->excused += !agrees(on, options, pixels[i], &hits[i]);
    }
    test_free(pixels);
    test_free(hits);
}

void assert_few_excused(const agreement *total)
{
    print_message("%zu pixels, %zu hit, %zu on lines and points, %zu excused\n", total->pixels, total->hits,
                  total->lines_and_points, total->excused);
    assert_true(total->excused * 100 < total->hits);
}

size_t assert_agrees_with_rays(const rig *on, const octo_pick_options *options, int step)
{
    agreement total = {0};
    compare_with_rays(on, options, step, &total);
    assert_few_excused(&total);
    return total.hits;
}
