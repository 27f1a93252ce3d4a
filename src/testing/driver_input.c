/* The input that stands for a pixel. A ray pointer gets the ray through that pixel. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/views.h"
#include "testing/driver.h"

octo_status octo_driver_input(const octo_driver *driver, float x, float y, octo_input *input)
{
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
    if (!stored) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    OCTO_TRY(octo_check_floats((float[]){x, y}, 2));
    octo_pointer_pick pick;
    octo_screen_query query;
    octo_pointer_pick_init(driver->manager, &(octo_input){.x = x, .y = y}, driver->view, &pick, &query);
    input->ray = pick.ray;
    return octo_check_direction(pick.ray.direction, 3) == OCTO_OK ? OCTO_OK : OCTO_ERROR_NO_RAY;
}
