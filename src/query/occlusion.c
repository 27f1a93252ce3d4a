#include "query/occlusion.h"

#include "query/kernel.h"
#include "scene/inheritance.h"

/*
 * A point still lies on a surface if moving it sideways by this many pixels would put it there. Like a renderer's
 * slope-scaled polygon offset, this keeps an edge that is tessellated apart from its face.
 */
#define POLYGON_OFFSET_PIXELS 0.1

/* A bound on how far rounding can have moved a hit, or its object's vertices, along the normal. */
static double rounding_along(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface,
                             double slope)
{
    const octo_object_data *data = octo_data_at(scene, octo_slot_of(surface->object));
    const octo_affine world = octo_world_of(scene, octo_slot_of(surface->object));
    const octo_dvec3 position = octo_to_double(world.origin);
    const octo_dvec3 magnitude =
        octo_add(octo_abs(position), octo_affine_extent(&world, octo_box_max_abs(&data->mesh->bounds)));
    /* The ray is rounded to floats at the eye, or without one where it passes the object. */
    const double travel = screen->projection.is_perspective
                              ? surface->distance
                              : slope * octo_length(octo_sub(octo_to_double(surface->point), position));
    return 0x1p-21 * octo_dot(octo_abs(octo_to_double(surface->normal)), magnitude) + 0x1p-20 * travel;
}

bool octo_is_behind_surface(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface,
                            octo_dvec3 point, double margin)
{
    const octo_dvec3 normal = octo_to_double(surface->normal);
    const octo_dvec3 on_surface = octo_to_double(surface->point);
    const octo_dvec3 view = octo_view_direction(screen, on_surface);
    const double depth = octo_dot(normal, octo_sub(point, on_surface)) * copysign(1, octo_dot(normal, view));
    const double slope = octo_length(octo_cross(normal, view));
    return depth > margin + slope * POLYGON_OFFSET_PIXELS * octo_pixel_size(screen, point) +
                       rounding_along(scene, screen, surface, slope);
}

static bool can_occlude(octo_object object, void *user)
{
    const octo_occlusion_test *test = user;
    const octo_pick_options *occluders = test->occluders;
    return octo_data_at(test->context.scene, octo_slot_of(object))->settings.priority >= test->priority &&
           (!occluders->object_filter || occluders->object_filter(object, occluders->filter_user));
}

static bool hides_point(const octo_hit *hit, void *user)
{
    const octo_occlusion_test *test = user;
    const octo_pick_options *occluders = test->occluders;
    return octo_is_behind_surface(test->context.scene, test->screen, hit, test->point, 0) &&
           (!occluders->hit_filter || occluders->hit_filter(hit, occluders->filter_user));
}

void octo_occlusion_test_init(octo_occlusion_test *test, const octo_query_context *context,
                              const octo_pick_options *occluders, const octo_screen_query *screen)
{
    test->options = *occluders;
    test->options.precision = OCTO_PRECISION_TRIANGLES;
    test->options.max_distance = 0;
    test->options.any_hit = true;
    test->options.one_hit_per_object = false;
    test->options.object_filter = can_occlude;
    test->options.hit_filter = hides_point;
    test->options.filter_user = test;
    test->context = *context;
    test->context.options = &test->options;
    test->context.allows_fast_path = false;
    test->context.search.stats = (octo_query_stats){0};
    test->occluders = occluders;
    test->screen = screen;
}

bool octo_is_occluded(octo_occlusion_test *test, octo_dvec3 point, int32_t priority)
{
    const octo_projection *projection = &test->screen->projection;
    double pixel[2];
    octo_dray exact;
    if (!octo_project(projection, point, pixel) || !octo_unproject(projection, pixel[0], pixel[1], &exact)) {
        return false;
    }
    exact.span.high = octo_dray_nearest(&exact, point);
    const octo_ray ray = octo_dray_to_float(&exact);
    test->point = point;
    test->priority = priority;
    octo_ray_query query;
    octo_ray_query_begin(&query, &test->context, &ray, projection->is_perspective ? NULL : &exact,
                         OCTO_FIND_NEAREST_AVAILABLE);
    octo_ray_query_run(&query);
    return query.best.rank.slot != OCTO_ROOT_SLOT;
}
