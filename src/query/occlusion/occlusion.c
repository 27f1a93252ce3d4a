#include "query/occlusion/occlusion.h"

#include "geometry/welding.h"
#include "query/occlusion/splats.h"
#include "query/ray/kernel.h"
#include "scene/extras.h"
#include "scene/inheritance.h"

/* A ray costs as much as drawing about this many triangles. Drawing waits until the stopped rays have cost as much. */
enum { TRIANGLES_PER_RAY = 16, FIRST_PRICE = 128 };

/*
 * One in this many of the points that a recent shadow hides gets a ray all the same. Only a ray leads to a drawing, and
 * only a drawing culls the boxes that straddle the edge between two triangles.
 */
enum { POINTS_PER_RAY = 8 };

/* The depth buffer is of little use over more pixels than this. */
#define LARGEST_BUFFER_RADIUS 4096

/* A bound on how far rounding can have moved a hit, or its object's vertices, along the normal. */
static double rounding_along(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface,
                             double slope)
{
    const octo_object_data *data = octo_data_at(scene, octo_slot_of(surface->object));
    const octo_affine world = octo_world_of(scene, octo_slot_of(surface->object));
    const octo_dvec3 position = octo_to_double(world.origin);
    const octo_dvec3 magnitude =
        octo_add(octo_abs(position), octo_affine_extent(&world, octo_box_max_abs(&octo_picked_mesh(data)->bounds)));
    /* The ray is rounded to floats at the eye, or without one where it passes the object. */
    const double travel = screen->projection.is_perspective
                              ? surface->distance
                              : slope * octo_length(octo_sub(octo_to_double(surface->point), position));
    return 0x1p-21 * octo_dot(octo_abs(octo_to_double(surface->normal)), magnitude) + 0x1p-20 * travel;
}

octo_dvec3 octo_ranked_point(const octo_scene *scene, const octo_screen_query *screen, octo_slot slot,
                             const float point[3])
{
    return octo_biased_point(screen, octo_to_double(point), octo_extras_of(octo_data_at(scene, slot))->depth_bias);
}

octo_half_space octo_behind_surface(const octo_scene *scene, const octo_screen_query *screen, const octo_hit *surface)
{
    const octo_dvec3 normal = octo_to_double(surface->normal);
    const octo_dvec3 on_surface = octo_ranked_point(scene, screen, octo_slot_of(surface->object), surface->point);
    const octo_dvec3 view = octo_view_direction(screen, octo_to_double(surface->point));
    const double slope = octo_length(octo_cross(normal, view));
    octo_half_space depth =
        octo_half_space_through(on_surface, octo_scale(normal, copysign(1, octo_dot(normal, view))));
    depth.offset -= rounding_along(scene, screen, surface, slope);
    return octo_half_space_mix(&depth, 1, &screen->projection.w,
                               -slope * OCTO_POLYGON_OFFSET_PIXELS * octo_pixel_size_at_unit_w(screen));
}

static bool can_occlude(octo_object object, void *user)
{
    const octo_occlusion_test *test = user;
    const octo_pick_options *occluders = test->occluders;
    return octo_slot_of(object) != test->self &&
           octo_data_at(test->context.scene, octo_slot_of(object))->settings.priority >= test->priority &&
           (!occluders->object_filter || occluders->object_filter(object, occluders->filter_user));
}

static bool hides_point(const octo_hit *hit, void *user)
{
    const octo_occlusion_test *test = user;
    const octo_pick_options *occluders = test->occluders;
    const octo_half_space behind = octo_behind_surface(test->context.scene, test->screen, hit);
    return hit->is_cap == test->options.section_caps && octo_half_space_at(&behind, test->point) > 0 &&
           (!occluders->hit_filter || occluders->hit_filter(hit, occluders->filter_user));
}

void octo_occlusion_test_init(octo_occlusion_test *test, const octo_query_context *context,
                              const octo_pick_options *occluders, const octo_screen_query *screen)
{
    test->options = *occluders;
    test->options.precision = OCTO_PRECISION_TRIANGLES;
    test->options.max_distance = 0;
    test->options.any_hit = true;
    test->options.section_caps = false;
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
    test->self = OCTO_ROOT_SLOT;
    test->shadow_count = 0;
    test->rays_saved = 0;
    test->stopped_count = 0;
    test->buffer.radius = 0;
    test->credit = 0;
    test->price = FIRST_PRICE;
}

static bool is_in_buffer(const octo_depth_buffer *buffer, const octo_screen_box *box, double radius, int32_t priority)
{
    return buffer->radius > 0 && buffer->priority >= priority && octo_depth_buffer_hides(buffer, box, radius);
}

static bool is_in_recent_shadow(const octo_occlusion_test *test, const octo_screen_box *box, int32_t priority)
{
    for (size_t i = 0; i < test->shadow_count && i < OCTO_RECENT_SHADOWS; i++) {
        if (test->recent[i].priority >= priority && octo_shadow_hides(&test->recent[i], box)) {
            return true;
        }
    }
    return false;
}

bool octo_is_in_shadow(const octo_occlusion_test *test, const octo_screen_box *box, double radius, int32_t priority)
{
    return is_in_buffer(&test->buffer, box, radius, priority) || is_in_recent_shadow(test, box, priority);
}

/* Counts a hidden point towards the next drawing. If that is due, it makes the buffer ready and returns true. */
static bool begin_drawing(octo_occlusion_test *test, double radius)
{
    test->credit += TRIANGLES_PER_RAY;
    if (test->credit < test->price) {
        return false;
    }
    octo_depth_buffer *buffer = &test->buffer;
    const double wanted = octo_min(radius, LARGEST_BUFFER_RADIUS);
    if (buffer->radius < wanted || buffer->radius > 4 * wanted || buffer->priority < test->priority) {
        octo_depth_buffer_clear(buffer, wanted);
    }
    return true;
}

/* The price doubles whenever a drawing fails to hide the point that led to it, which bounds the work that is wasted. */
static void pay_for_drawing(octo_occlusion_test *test, size_t drawn, double radius)
{
    test->credit = drawn < test->credit / 2 ? test->credit / 2 : 0;
    if (drawn >= test->price || !is_in_buffer(&test->buffer, &test->point_on_screen, radius, test->priority)) {
        test->price = test->price < SIZE_MAX / 4 ? 2 * test->price : test->price;
    }
}

/* A hit filter may make holes anywhere, and brute force takes no short cuts. */
static bool may_use_shadows(const octo_occlusion_test *test)
{
    return !test->occluders->hit_filter && !test->context.search.is_linear;
}

void octo_note_cover(octo_occlusion_test *test, float radius)
{
    const double rendered = octo_rendered_radius(test->screen, radius);
    if (may_use_shadows(test) && begin_drawing(test, rendered)) {
        pay_for_drawing(test, octo_draw_splats(&test->buffer, &test->context, test->screen, test->credit), rendered);
    }
}

/* Keeps the shadow of the triangle that was hit, and sets the occluder's facing: that side is not culled. */
static bool keep_shadow(octo_occlusion_test *test, octo_occluder *occluder, const octo_hit *hit)
{
    const octo_affine *world = &occluder->candidate->world;
    if (hit->triangle == OCTO_NO_INDEX) {
        const octo_dvec3 normal = octo_cross(octo_to_double(world->axes[0]), octo_to_double(world->axes[1]));
        occluder->facing = (octo_dot(normal, octo_to_double(world->axes[2])) < 0) != hit->is_back_face ? 1 : -1;
        return true;
    }
    const octo_shape_primitive triangle = octo_primitive_at(occluder->candidate->proxy.mesh, hit->triangle);
    octo_dvec3 corners[3];
    octo_corners_in_world(occluder->candidate, &triangle, corners);
    octo_shadow shadow;
    if (!octo_make_shadow(&shadow, occluder, hit->triangle, corners)) {
        return false;
    }
    test->recent[test->shadow_count++ % OCTO_RECENT_SHADOWS] = shadow;
    occluder->facing = shadow.facing;
    return true;
}

static void remember_occluder(octo_occlusion_test *test, const octo_ray_query *query, double radius)
{
    octo_candidate candidate;
    octo_make_candidate(&test->context, query->best.rank.slot, &candidate);
    /* An object with a margin does not hide itself. */
    if (test->self != OCTO_ROOT_SLOT && !test->context.ignores_margins &&
        octo_extras_of(candidate.data)->pick_margin > 0) {
        return;
    }
    octo_hit hit;
    octo_describe_hit(&candidate, &query->ray, &query->best, &hit);
    const octo_dvec3 point = octo_to_double(hit.point);
    octo_occluder occluder;
    if (octo_make_occluder(&occluder, test->context.scene, test->screen, &candidate, point) &&
        keep_shadow(test, &occluder, &hit) && begin_drawing(test, radius)) {
        const octo_half_space plane = octo_half_space_through(point, octo_to_double(hit.normal));
        pay_for_drawing(test, octo_depth_buffer_draw(&test->buffer, &test->context, &occluder, &plane, test->credit),
                        radius);
    }
}

static bool is_ray_stopped(octo_occlusion_test *test, double x, double y, bool only_caps, octo_ray_query *query)
{
    octo_dray exact;
    if (!octo_unproject(&test->screen->projection, x, y, &exact)) {
        return false;
    }
    /* A bias can bring a surface forward from beyond the point. */
    exact.span.high = octo_dray_nearest(&exact, test->point) + test->context.scene->largest_depth_bias;
    const octo_ray ray = octo_dray_to_float(&exact);
    test->options.section_caps = only_caps;
    octo_ray_query_begin(query, &test->context, &ray, test->screen->projection.is_perspective ? NULL : &exact,
                         OCTO_FIND_NEAREST_AVAILABLE);
    octo_ray_query_run(query);
    test->options.section_caps = false;
    return query->best.rank.slot != OCTO_ROOT_SLOT;
}

static bool was_recently_stopped(const octo_occlusion_test *test)
{
    for (size_t i = 0; i < test->stopped_count && i < OCTO_RECENT_POINTS; i++) {
        const octo_hidden_point *recent = &test->recent_points[i];
        if (octo_is_same_position(recent->point, test->point) && recent->priority == test->priority &&
            recent->self == test->self) {
            return true;
        }
    }
    return false;
}

bool octo_is_occluded(octo_occlusion_test *test, octo_dvec3 point, int32_t priority, float radius)
{
    const octo_screen_query *screen = test->screen;
    const octo_projection *projection = &screen->projection;
    test->point = point;
    test->priority = priority;
    double pixel[2];
    if (!octo_project(projection, point, pixel)) {
        return false;
    }
    const octo_screen_box box = {{pixel[0], pixel[0]},
                                 {pixel[1], pixel[1]},
                                 projection->is_perspective ? 1 / octo_half_space_at(&projection->w, point)
                                                            : -octo_dray_nearest(&screen->exact, point)};
    test->point_on_screen = box;
    if (is_in_buffer(&test->buffer, &box, INFINITY, priority) || was_recently_stopped(test) ||
        (is_in_recent_shadow(test, &box, priority) && ++test->rays_saved % POINTS_PER_RAY != 0)) {
        return true;
    }
    octo_ray_query query;
    if (is_ray_stopped(test, pixel[0], pixel[1], false, &query)) {
        test->recent_points[test->stopped_count++ % OCTO_RECENT_POINTS] =
            (octo_hidden_point){point, priority, test->self};
        if (may_use_shadows(test)) {
            remember_occluder(test, &query, octo_rendered_radius(screen, radius));
        }
        return true;
    }
    /*
     * Caps are tried last, since they cast no shadows, and the far side of their solid does. This ray passes a fraction
     * of a pixel aside, since the point is often on a seam, where a crack would make the solid seem open.
     */
    return test->occluders->section_caps && is_ray_stopped(test, pixel[0] + 0.11, pixel[1] + 0.07, true, &query);
}
