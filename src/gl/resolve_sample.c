#include "gl/resolve_sample.h"

/*
 * The plane of a drawer's surface is only estimated. It hides a line that lies behind it by this many times the line's
 * distance from the pixel's ray, as the surface under the pointer does in a ray pick.
 */
#define CLEARLY_BEHIND 4

static int32_t priority_of(const octo_gl_image *image, const octo_gl_fragment *fragment)
{
    return octo_gl_object_of(image, fragment)->priority;
}

static int32_t squared_offset(const int32_t a[2], const int32_t b[2])
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

static bool is_better_near_miss(const octo_gl_image *image, const int32_t asked[2], const octo_gl_fragment *a,
                                const octo_gl_fragment *b)
{
    if (priority_of(image, a) != priority_of(image, b)) {
        return priority_of(image, a) > priority_of(image, b);
    }
    const int order = OCTO_GL_COMPARE(squared_offset(a->pixel, asked), squared_offset(b->pixel, asked));
    return order != 0 ? order < 0 : octo_gl_ranked_depth(image, a) < octo_gl_ranked_depth(image, b);
}

/* How far from a fragment a pointer may be, in pixels. The core applies the margins of all but the drawers. */
static float reach_of(const octo_gl_image *image, const octo_gl_fragment *fragment, bool is_by_margin)
{
    const octo_gl_drawn_object *drawn = octo_gl_object_of(image, fragment);
    if (!is_by_margin) {
        return image->batch->radius;
    }
    return drawn->mesh ? 0 : fminf(drawn->appearance.margin, OCTO_GL_MAX_RADIUS);
}

/* The best pixel that shows something within the radius, or that shows a drawer within its margin. */
static bool find_near_miss(const octo_gl_image *image, const int32_t asked[2], bool is_by_margin,
                           octo_gl_fragment *best)
{
    const octo_gl_batch *batch = image->batch;
    const int32_t reach = (int32_t)(is_by_margin ? batch->drawer_margin : batch->radius);
    bool is_found = false;
    for (int32_t y = asked[1] - reach; y <= asked[1] + reach && reach > 0; y++) {
        for (int32_t x = asked[0] - reach; x <= asked[0] + reach; x++) {
            octo_gl_fragment fragment;
            if (!octo_gl_read_fragment(image, x, y, &fragment)) {
                continue;
            }
            const float limit = reach_of(image, &fragment, is_by_margin);
            if (limit > 0 && (float)squared_offset(fragment.pixel, asked) <= limit * limit &&
                octo_rect_contains(&batch->camera.viewport, (float)x + 0.5f, (float)y + 0.5f) &&
                (!is_found || is_better_near_miss(image, asked, &fragment, best))) {
                *best = fragment;
                is_found = true;
            }
        }
    }
    return is_found;
}

/* `offset` is how many pixels the sample's ray hit lies from this one. */
static bool drawer_hides(const octo_gl_image *image, const int32_t pixel[2], double offset,
                         const octo_gl_sample *sample, const octo_hit *hit)
{
    octo_gl_fragment fragment;
    if (!octo_gl_read_fragment(image, pixel[0], pixel[1], &fragment) || octo_gl_object_of(image, &fragment)->mesh) {
        return false;
    }
    if (priority_of(image, &fragment) != sample->ray.priority) {
        return priority_of(image, &fragment) > sample->ray.priority;
    }
    const octo_dvec3 point = octo_to_double(hit->point);
    const double depth = octo_half_space_at(&image->region->depth, point);
    const octo_dvec3 on_ray = octo_gl_point_at(image, pixel[0], pixel[1], depth);
    const double pixel_size = octo_length(octo_sub(octo_gl_point_at(image, pixel[0] + 1, pixel[1], depth), on_ray));
    const double margin = CLEARLY_BEHIND * octo_max(offset, 0.5) * pixel_size;
    const float bias = sample->ray.appearance.depth_bias - octo_gl_object_of(image, &fragment)->appearance.depth_bias;
    const double biased_depth = octo_gl_biased_depth(image->batch, pixel, depth, bias);
    const octo_dvec3 biased =
        octo_add(point, octo_sub(octo_gl_point_at(image, pixel[0], pixel[1], biased_depth), on_ray));
    const octo_hit surface = octo_gl_fragment_hit(image, &fragment);
    return biased_depth - fragment.depth > margin &&
           octo_dot(octo_to_double(surface.normal), octo_sub(octo_to_double(surface.point), biased)) > margin;
}

static bool is_hidden_at_own_pixel(const octo_gl_image *image, const octo_gl_sample *sample, const octo_hit *hit)
{
    double shown[2] = {0};
    (void)octo_project(&image->batch->projection, octo_to_double(hit->point), shown);
    const int32_t own_pixel[2] = {(int32_t)floor(octo_clamp(shown[0], INT32_MIN, INT32_MAX)),
                                  (int32_t)floor(octo_clamp(shown[1], INT32_MIN, INT32_MAX))};
    return drawer_hides(image, own_pixel, 0, sample, hit);
}

/* The rules by which a hit may have been found. With none of them, it was found by the radius. */
typedef struct hit_rules {
    bool covers_pointer, is_in_margin, is_in_tolerance;
} hit_rules;

static hit_rules rules_of(const octo_gl_batch *batch, const octo_gl_ranking *ranking, const octo_hit *hit)
{
    const float offset = hit->pixel_distance;
    const float drawn_radius = ranking->appearance.drawn_radius;
    return (hit_rules){.covers_pointer = ranking->is_line ? drawn_radius > 0 && offset <= drawn_radius : offset == 0,
                       .is_in_margin = offset > 0 && offset <= ranking->appearance.margin,
                       .is_in_tolerance = ranking->is_line && offset <= batch->tolerance};
}

/* The core has held a ray's hit against everything but the drawers. `rival` is what the texels answer, or NULL. */
static bool ray_hit_wins(const octo_gl_image *image, const octo_gl_sample *sample, const octo_hit *hit,
                         const octo_gl_fragment *rival)
{
    const hit_rules rules = rules_of(image->batch, &sample->ray, hit);
    const bool is_drawer = rival && !octo_gl_object_of(image, rival)->mesh;
    const double offset = rival ? sqrt(squared_offset(rival->pixel, sample->pixel)) : 0;
    const int order = rival ? OCTO_GL_COMPARE(sample->ray.priority, priority_of(image, rival)) : 1;
    const bool is_over_drawer = is_drawer && offset == 0;
    if (rules.covers_pointer) {
        const double depth = octo_gl_biased_depth(image->batch, sample->pixel,
                                                  octo_half_space_at(&image->region->depth, octo_to_double(hit->point)),
                                                  sample->ray.appearance.depth_bias);
        if (!is_over_drawer || (order != 0 ? order > 0 : depth <= octo_gl_ranked_depth(image, rival))) {
            return true;
        }
    }
    if (!rules.is_in_margin && !rules.is_in_tolerance) {
        return !is_drawer || (offset > 0 && (order != 0 ? order > 0 : hit->pixel_distance < offset));
    }
    const bool beats_by_margin =
        rules.is_in_margin &&
        (!is_over_drawer || order > 0 || (order == 0 && octo_gl_object_of(image, rival)->appearance.margin == 0));
    return (beats_by_margin ||
            (rules.is_in_tolerance && !drawer_hides(image, sample->pixel, hit->pixel_distance, sample, hit))) &&
           !is_hidden_at_own_pixel(image, sample, hit);
}

static octo_hit hit_from(const octo_gl_image *image, const octo_gl_sample *sample, const octo_gl_fragment *fragment)
{
    octo_hit hit = octo_gl_fragment_hit(image, fragment);
    if (hit.outcome != OCTO_MISS) {
        hit.pixel_distance = sqrtf((float)squared_offset(fragment->pixel, sample->pixel));
    }
    return hit;
}

/* `ranking` is that of `hit`, which is the best at the asked pixel but for the drawers' margins. */
static bool margin_wins(const octo_gl_image *image, const int32_t asked[2], const octo_gl_fragment *in_margin,
                        const octo_gl_ranking *ranking, const octo_hit *hit)
{
    const hit_rules rules = rules_of(image->batch, ranking, hit);
    const int32_t squared = squared_offset(in_margin->pixel, asked);
    const int order = OCTO_GL_COMPARE(priority_of(image, in_margin), ranking->priority);
    if (squared == 0) {
        return false; /* It has been ranked as an exact hit. */
    }
    if (hit->outcome == OCTO_MISS || !(rules.covers_pointer || rules.is_in_margin || rules.is_in_tolerance)) {
        return true;
    }
    if (order != 0) {
        return order > 0;
    }
    return rules.covers_pointer ? ranking->appearance.margin == 0 : sqrt(squared) < hit->pixel_distance;
}

void octo_gl_resolve_sample(const octo_gl_image *image, const octo_gl_sample *sample, octo_hit *hit)
{
    octo_gl_fragment fragment;
    const bool is_found = octo_gl_read_fragment(image, sample->pixel[0], sample->pixel[1], &fragment) ||
                          find_near_miss(image, sample->pixel, false, &fragment);
    octo_gl_ranking ranking = sample->ray;
    if (!sample->has_ray_hit || !ray_hit_wins(image, sample, hit, is_found ? &fragment : NULL)) {
        *hit = is_found ? hit_from(image, sample, &fragment) : octo_miss();
        if (is_found) {
            const octo_gl_drawn_object *drawn = octo_gl_object_of(image, &fragment);
            ranking = (octo_gl_ranking){drawn->priority, drawn->appearance, .is_line = false};
        }
    }
    if (find_near_miss(image, sample->pixel, true, &fragment) &&
        margin_wins(image, sample->pixel, &fragment, &ranking, hit)) {
        *hit = hit_from(image, sample, &fragment);
    }
}
