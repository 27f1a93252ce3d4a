#include "query/region/region_pixels.h"

#include "query/pick/near_miss.h"
#include "query/ray/kernel.h"

/* As for the GPU pass's rectangle. It lets a line or point without a drawn size show at the pixels beside it. */
#define SHOWN_TOLERANCE 1.0f

/* Pixels are picked in square tiles, since neighbours hit the same things. */
enum { PIXEL_TILE_SIDE = 16 };

/* The columns or rows to pick at: `count` multiples of the step, from the `first` multiple on. */
typedef struct pixel_range {
    double first, count;
} pixel_range;

void octo_pixel_picker_init(octo_pixel_picker *picker, const octo_query_context *context, const octo_region *region,
                            const octo_region_volume *volume)
{
    picker->options = *context->options;
    picker->options.tolerance = SHOWN_TOLERANCE;
    picker->options.radius = 0;
    picker->options.any_hit = false;
    picker->context = *context;
    picker->context.options = &picker->options;
    picker->context.ignores_margins = true;
    picker->camera = region->camera;
    picker->volume = volume;
    picker->step = region->pixel_step > 0 ? region->pixel_step : 1;
}

static pixel_range overlapped_pixels(octo_interval span, double step)
{
    const double first = ceil(floor(span.low) / step);
    return (pixel_range){first, span.low < span.high ? ceil(ceil(span.high) / step) - first : 0};
}

double octo_region_pixel_count(const octo_pixel_picker *picker)
{
    const octo_pixel_bounds *extent = &picker->volume->extent;
    return overlapped_pixels(extent->x, picker->step).count * overlapped_pixels(extent->y, picker->step).count;
}

/* False if the pixel shows nothing. */
static bool pick_what_shows(octo_pixel_picker *picker, double x, double y, octo_hit *hit)
{
    octo_screen_query screen;
    if (octo_max(fabs(x), fabs(y)) > FLT_MAX ||
        octo_screen_query_from_camera(&screen, picker->camera, (float)x, (float)y) != OCTO_OK || !screen.is_on_screen) {
        return false;
    }
    octo_ray_query query;
    octo_ray_query_begin(&query, &picker->context, &screen.ray, octo_orthographic_ray(&screen), OCTO_FIND_NEAREST);
    picker->context.eye = query.ray.origin;
    octo_ray_query_run(&query);
    if (octo_may_have_near_misses(&picker->context)) {
        octo_find_near_misses(&query, &screen);
    }
    octo_ray_query_result(&query, hit);
    picker->context.eye = NULL;
    return hit->outcome != OCTO_MISS;
}

static double pixel_centre(const octo_pixel_picker *picker, pixel_range range, double index)
{
    return (range.first + index) * picker->step + 0.5;
}

static bool scan_tile(octo_pixel_picker *picker, pixel_range columns, pixel_range rows, octo_shown_visitor visit,
                      void *user)
{
    octo_outline *lasso = picker->volume->lasso;
    for (int row = 0; row < rows.count; row++) {
        for (int column = 0; column < columns.count; column++) {
            const double x = pixel_centre(picker, columns, column);
            const double y = pixel_centre(picker, rows, row);
            octo_pixel_bounds centre = {{x, x}, {y, y}};
            const bool is_in_region = !lasso || (octo_clip_pixels(&centre, &picker->volume->extent) &&
                                                 octo_outline_point_overlap(lasso, x, y) != OCTO_OUTSIDE);
            octo_hit hit;
            if (is_in_region && pick_what_shows(picker, x, y, &hit) && !visit(&hit, user)) {
                return false;
            }
        }
    }
    return true;
}

/* Narrows `area` to where a candidate could show. */
static bool clip_to_candidate(const octo_pixel_picker *picker, const octo_candidate *candidate, octo_pixel_bounds *area)
{
    octo_affine to_world;
    const octo_box box = octo_candidate_box(candidate, &to_world);
    const octo_projection local = octo_projection_to_local(&picker->volume->projection, &to_world);
    octo_pixel_bounds image;
    if (!octo_project_box_to_pixels(&local, &box, &image)) {
        return octo_half_space_range(&local.near_plane, &box).high >= 0;
    }
    /* A pixel more allows for the rounding of rays, and for a centre that lies outside the rectangle. */
    const double drawn_size = octo_extras_of(candidate->data)->drawn_size;
    const double reach = octo_max(drawn_size / 2 * octo_pixels_per_point(picker->camera), SHOWN_TOLERANCE) + 1;
    return octo_clip_pixels(area, &(octo_pixel_bounds){{image.x.low - reach, image.x.high + reach},
                                                       {image.y.low - reach, image.y.high + reach}});
}

static pixel_range tile_of(pixel_range range, int32_t start)
{
    return (pixel_range){range.first + start, octo_min(range.count - start, PIXEL_TILE_SIDE)};
}

void octo_scan_region_pixels(octo_pixel_picker *picker, const octo_candidate *candidate, octo_shown_visitor visit,
                             void *user)
{
    octo_pixel_bounds area = picker->volume->extent;
    if (candidate && !clip_to_candidate(picker, candidate, &area)) {
        return;
    }
    const pixel_range columns = overlapped_pixels(area.x, picker->step);
    const pixel_range rows = overlapped_pixels(area.y, picker->step);
    for (int32_t row = 0; row < rows.count && columns.count > 0; row += PIXEL_TILE_SIDE) {
        for (int32_t column = 0; column < columns.count; column += PIXEL_TILE_SIDE) {
            if (!scan_tile(picker, tile_of(columns, column), tile_of(rows, row), visit, user)) {
                return;
            }
        }
    }
}
