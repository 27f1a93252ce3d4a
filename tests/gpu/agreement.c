#include "agreement.h"

#include <math.h>

/* A rasteriser moves vertices by up to half its grid, which is 1/256 of a pixel in Mesa. */
#define NEARBY 0.02f

/* As a share of the distance. */
#define ROUNDING 2e-5f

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

/* Each field may be as far from the central ray's as that of a ray nearby is, and then a little more. */
static bool is_as_near(const octo_hit *gpu, const octo_hit *ray, const octo_hit *nearby)
{
    const float slack = ROUNDING * (ray->distance + 1);
    return gap(&gpu->distance, &ray->distance, 1) <= gap(&nearby->distance, &ray->distance, 1) + slack &&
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
           a->pixel_distance == b->pixel_distance;
}

/* The depth test cannot tell which of two surfaces in one place the ray's rule prefers. */
static bool is_coincident(const rig *on, const octo_pick_options *options, const float pixel[2], const octo_hit *gpu)
{
    octo_hit hits[8];
    size_t count = 0;
    assert_ok(octo_pick_all_screen(on->scene, &on->camera, pixel[0], pixel[1], options, hits, COUNT_OF(hits), &count));
    for (size_t i = 1; i < count; i++) {
        if (hits[i].object == gpu->object && fabsf(hits[i].distance / hits[0].distance - 1) < 5 * ROUNDING) {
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
    bool is_at_edge = false;
    for (unsigned corner = 0; corner < 4; corner++) {
        const octo_hit nearby = ray_pick(on, options, pixel[0] + (corner & 1 ? NEARBY : -NEARBY),
                                         pixel[1] + (corner & 2 ? NEARBY : -NEARBY));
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

size_t assert_agrees_with_rays(const rig *on, const octo_pick_options *options, int step)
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

    size_t hit_count = 0;
    size_t excused = 0;
    for (size_t i = 0; i < count; i++) {
        hit_count += hits[i].outcome != OCTO_MISS;
        excused += !agrees(on, options, pixels[i], &hits[i]);
    }
    test_free(pixels);
    test_free(hits);
    print_message("%zu pixels, %zu hit, %zu excused\n", count, hit_count, excused);
    assert_true(excused * 100 < hit_count);
    return hit_count;
}
