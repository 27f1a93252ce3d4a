/* The input that stands for a pixel. A ray pointer gets the ray through that pixel. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/state.h"
#include "testing/driver.h"

#include <octopick/transform.h>

/*
 * Floats cannot place a ray within a pixel if it starts on a very distant near plane, so then it starts just clear of
 * the scene. That distance is a power of two, so that it seldom changes as objects move.
 */
static void shorten_distant_ray(octo_scene *scene, const octo_screen_query *query, octo_ray *ray)
{
    octo_dray exact = query->exact;
    const double pixel = octo_pixel_size(query, exact.origin);
    octo_box bounds;
    if (-exact.start < 0x1p18 * pixel || octo_object_get_world_bounds(scene, OCTO_NONE, &bounds) != OCTO_OK ||
        bounds.min[0] > bounds.max[0]) {
        return;
    }
    const octo_half_space depth = {.gradient = exact.direction};
    const double clearance = 2 * fmax(-octo_half_space_range(&depth, &bounds).low, 0) + 0x1p10 * pixel;
    exact.start = exact.span.low = fmax(exact.start, -exp2(ceil(log2(clearance))));
    *ray = octo_dray_to_float(&exact);
}

octo_status octo_driver_input(const octo_driver *driver, float x, float y, octo_input *input)
{
    if (!driver || !driver->manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_stored_view *stored = octo_view_find(driver->manager, driver->view);
    *input = (octo_input){
        .kind = driver->kind,
        .pointer = driver->pointer,
        .x = x,
        .y = y,
        .button = driver->button,
        .modifiers = driver->modifiers,
        .pressure = driver->pressure,
        .window = stored ? stored->view.window : 0,
    };
    if (driver->kind != OCTO_POINTER_RAY) {
        return OCTO_OK;
    }
    memcpy(input->orientation, driver->orientation, sizeof input->orientation);
    input->touch_radius = driver->touch_radius;
    OCTO_TRY(octo_check_length(driver->touch_radius));
    OCTO_TRY(octo_check_length(driver->hand_distance));
    if (!stored) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    OCTO_TRY(octo_check_floats((float[]){x, y}, 2));
    octo_pointer_pick pick;
    octo_screen_query query;
    octo_pointer_pick_init(driver->manager, &(octo_input){.x = x, .y = y}, driver->view, &pick, &query);
    input->ray = pick.ray;
    if (pick.can_pick && !query.projection.is_perspective) {
        shorten_distant_ray(driver->manager->scene, &query, &input->ray);
    }
    if (driver->hand_distance > 0) {
        const octo_dvec3 hand =
            octo_add_scaled(octo_to_double(pick.ray.origin), octo_to_double(pick.ray.direction), driver->hand_distance);
        OCTO_TRY(octo_max_abs(hand) <= OCTO_MAX_COORDINATE ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE);
        octo_to_float(hand, input->ray.origin);
    }
    return octo_check_direction(pick.ray.direction, 3) == OCTO_OK ? OCTO_OK : OCTO_ERROR_NO_RAY;
}
