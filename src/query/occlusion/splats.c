/*
 * A splat is often smaller than a cell of the buffer, so they are drawn on a finer grid. A sample there keeps the
 * nearest splat that covers all of its square, and a cell takes the farthest of its samples.
 */
#include "query/occlusion/splats.h"

#include "query/common/object_iterator.h"

enum { SAMPLES_PER_CELL = 4, SAMPLES = OCTO_DEPTH_BUFFER_SIDE * SAMPLES_PER_CELL };

typedef struct splat_drawing {
    octo_candidate candidate;
    octo_depth_buffer *buffer;
    const octo_screen_query *screen;
    octo_dvec3 steps[3];
    double pixel_size; /* the largest in the buffer; in perspective, at a distance of 1 */
    size_t count, budget;

    const octo_affine *space;   /* of the boxes being scored; NULL for the world */
    octo_projection projection; /* in that space */
    double radius;              /* of the splats in those boxes, in pixels */
    double slack;               /* what rounding and a negative bias add to their distances */

    float nearness[SAMPLES][SAMPLES];
} splat_drawing;

/* The part of a segment that can cover the buffer. */
typedef struct splat {
    double ends[2][2];
    octo_screen_box bounds;
} splat;

static double sample_width(const splat_drawing *draw)
{
    return draw->buffer->radius * (2.0 / SAMPLES);
}

static size_t sample_at(const splat_drawing *draw, double coordinate)
{
    return (size_t)(int)octo_clamp((coordinate + draw->buffer->radius) / sample_width(draw), 0, SAMPLES - 1);
}

/* The share of a perspective distance, or else the length, by which a point has to lie behind a splat. */
static double clearance(const splat_drawing *draw)
{
    return OCTO_CLEARLY_BEHIND * draw->radius * draw->pixel_size;
}

/* What is less near than this is clearly behind both ends, anywhere within the bounds. */
static double hiding_nearness(const splat_drawing *draw, const octo_dvec3 ends[2], const octo_screen_box *bounds)
{
    const octo_dray *ray = &draw->screen->exact;
    if (!draw->screen->projection.is_perspective) {
        return -octo_max(octo_dray_nearest(ray, ends[0]), octo_dray_nearest(ray, ends[1])) - clearance(draw) -
               draw->slack;
    }
    const double distance =
        octo_max(octo_length(octo_sub(ends[0], ray->origin)), octo_length(octo_sub(ends[1], ray->origin)));
    return octo_max(octo_view_ray_lengths(draw->steps, bounds).low, 0) * (1 - clearance(draw)) /
           (distance * (1 + 0x1p-18) + draw->slack);
}

static bool make_splat(const splat_drawing *draw, const octo_shape_primitive *primitive, splat *made)
{
    const octo_projection *projection = &draw->screen->projection;
    const double reach = draw->buffer->radius + draw->radius;
    const octo_half_space sides[] = {projection->near_plane,
                                     projection->far_plane,
                                     octo_half_space_mix(&projection->w, reach, &projection->x, 1),
                                     octo_half_space_mix(&projection->w, reach, &projection->x, -1),
                                     octo_half_space_mix(&projection->w, reach, &projection->y, 1),
                                     octo_half_space_mix(&projection->w, reach, &projection->y, -1)};
    octo_dvec3 corners[3];
    octo_corners_in_world(&draw->candidate, primitive, corners);
    const octo_dvec3 step = octo_sub(corners[1], corners[0]);
    octo_interval span = octo_kept_span(&draw->candidate, corners[0], corners[1]);
    for (size_t i = 0; i < sizeof sides / sizeof sides[0]; i++) {
        octo_half_space_clip(&sides[i], corners[0], step, &span);
    }
    if (span.low > span.high) {
        return false;
    }
    const octo_dvec3 ends[2] = {octo_add_scaled(corners[0], step, span.low),
                                octo_add_scaled(corners[0], step, span.high)};
    double(*at)[2] = made->ends;
    if (!octo_project(projection, ends[0], at[0]) || !octo_project(projection, ends[1], at[1])) {
        return false;
    }
    made->bounds.x =
        (octo_interval){octo_min(at[0][0], at[1][0]) - draw->radius, octo_max(at[0][0], at[1][0]) + draw->radius};
    made->bounds.y =
        (octo_interval){octo_min(at[0][1], at[1][1]) - draw->radius, octo_max(at[0][1], at[1][1]) + draw->radius};
    made->bounds.nearness = hiding_nearness(draw, ends, &made->bounds);
    return true;
}

static double squared_distance_to_splat(const splat *shape, double x, double y)
{
    const double run[2] = {shape->ends[1][0] - shape->ends[0][0], shape->ends[1][1] - shape->ends[0][1]};
    const double offset[2] = {x - shape->ends[0][0], y - shape->ends[0][1]};
    const double length = run[0] * run[0] + run[1] * run[1];
    const double along = length > 0 ? octo_clamp(offset[0] * run[0] + offset[1] * run[1], 0, length) / length : 0;
    const double across[2] = {offset[0] - along * run[0], offset[1] - along * run[1]};
    return across[0] * across[0] + across[1] * across[1];
}

static void splat_in_cell(splat_drawing *draw, const splat *shape, size_t cell_row, size_t cell_column)
{
    const double width = sample_width(draw);
    const double inner_radius = draw->radius * (1 - 0x1p-16) - 0.71 * width;
    const double origin = width / 2 - draw->buffer->radius;
    const double nearness = shape->bounds.nearness;
    const float rounded_down = (float)octo_clamp(nearness - 0x1p-23 * fabs(nearness), -FLT_MAX, FLT_MAX);
    float farthest = FLT_MAX;
    for (size_t row = cell_row * SAMPLES_PER_CELL; row < (cell_row + 1) * SAMPLES_PER_CELL; row++) {
        for (size_t column = cell_column * SAMPLES_PER_CELL; column < (cell_column + 1) * SAMPLES_PER_CELL; column++) {
            float *sample = &draw->nearness[row][column];
            if (*sample < rounded_down && inner_radius > 0 &&
                squared_distance_to_splat(shape, origin + (double)(int)column * width,
                                          origin + (double)(int)row * width) < inner_radius * inner_radius) {
                *sample = rounded_down;
            }
            farthest = octo_minf(farthest, *sample);
        }
    }
    double *cell = &draw->buffer->nearness[cell_row][cell_column];
    *cell = octo_max(*cell, farthest);
}

static float draw_splat(const octo_shape_primitive *primitive, void *user)
{
    splat_drawing *draw = user;
    splat shape;
    if (make_splat(draw, primitive, &shape)) {
        const octo_screen_box *bounds = &shape.bounds;
        const size_t last[2] = {sample_at(draw, bounds->x.high) / SAMPLES_PER_CELL,
                                sample_at(draw, bounds->y.high) / SAMPLES_PER_CELL};
        for (size_t row = sample_at(draw, bounds->y.low) / SAMPLES_PER_CELL; row <= last[1]; row++) {
            for (size_t column = sample_at(draw, bounds->x.low) / SAMPLES_PER_CELL; column <= last[0]; column++) {
                if (draw->buffer->nearness[row][column] < bounds->nearness) {
                    splat_in_cell(draw, &shape, row, column);
                }
            }
        }
    }
    return ++draw->count < draw->budget ? FLT_MAX : -1;
}

/* Nearer boxes come first. One that could bring the buffer only a little nearer is not worth drawing. */
static float score_splat_box(const octo_box *box, const void *user)
{
    const splat_drawing *draw = user;
    const double radius = draw->buffer->radius;
    if (!octo_may_be_drawn_within(&draw->projection, box, radius + draw->radius)) {
        return INFINITY;
    }
    octo_screen_box bounds;
    if (octo_bound_on_screen(draw->screen, &draw->projection, draw->space, box, radius, &bounds)) {
        bounds.nearness -= 2 * clearance(draw) * (draw->projection.is_perspective ? bounds.nearness : 1);
        if (octo_depth_buffer_hides(draw->buffer, &bounds, 2 * radius)) {
            return INFINITY;
        }
    }
    const octo_dray *ray = &draw->screen->exact;
    const octo_half_space depth = octo_half_space_through(octo_dray_at(ray, ray->start), ray->direction);
    return (float)octo_clamp(octo_half_space_range_in(&depth, draw->space, box).low, 0, FLT_MAX);
}

static void draw_candidate_splats(splat_drawing *draw, octo_query_context *context)
{
    const octo_candidate *candidate = &draw->candidate;
    draw->radius = octo_drawn_radius(candidate, draw->screen);
    if (candidate->precision != OCTO_PRECISION_TRIANGLES || candidate->data->settings.alpha_mask) {
        return;
    }
    draw->space = &candidate->world;
    draw->projection = octo_projection_to_local(&draw->screen->projection, draw->space);
    draw->slack = octo_occluder_slack(context->scene, candidate);
    octo_depth_buffer_admit(draw->buffer, candidate);
    octo_visit_primitives(context, candidate, &(octo_primitive_visitor){score_splat_box, draw_splat, draw, FLT_MAX, 0});
}

size_t octo_draw_splats(octo_depth_buffer *buffer, octo_query_context *context, const octo_screen_query *screen,
                        size_t budget)
{
    /* A cover is judged by the pixel size at the point that it hides, which may be larger than at the pointer. */
    const double pixel_size = octo_pixel_size_at_unit_distance(screen);
    const double shrinkage = screen->projection.is_perspective ? buffer->radius * pixel_size : 0;
    if (shrinkage > 0.75) {
        return 0;
    }
    splat_drawing draw;
    draw.buffer = buffer;
    draw.screen = screen;
    octo_pixel_steps(screen, draw.steps);
    draw.pixel_size = pixel_size / (1 - shrinkage);
    draw.budget = budget;
    for (size_t sample = 0; sample < (size_t)SAMPLES * SAMPLES; sample++) {
        draw.nearness[sample / SAMPLES][sample % SAMPLES] = -FLT_MAX;
    }
    octo_object_iterator objects;
    octo_object_iterator_begin(&objects, context, OCTO_OBJECTS_WITH_DRAWN_SIZE, score_splat_box, &draw);
    for (draw.count = 0; draw.count < budget; draw.count++) {
        draw.space = NULL;
        draw.projection = screen->projection;
        draw.radius = octo_points_to_pixels(screen, context->scene->largest.drawn_size / 2);
        if (!octo_next_candidate(&objects, FLT_MAX, FLT_MAX, &draw.candidate)) {
            break;
        }
        draw_candidate_splats(&draw, context);
    }
    return draw.count;
}
