/* The synthetic pointer's gesture on a gizmo. */
#include "base/result.h"
#include "base/strict_math.h"

#include <octopick/driver.h>

octo_status octo_driver_drag_handle(octo_driver *driver, octo_object gizmo, octo_handle handle, float right, float down)
{
    octo_object object = OCTO_NONE;
    float pixel[2];
    OCTO_TRY(octo_gizmo_get_handle(driver ? driver->manager : NULL, gizmo, handle, &object));
    OCTO_TRY(octo_driver_find(driver, object, pixel));
    return octo_driver_drag(driver, pixel[0], pixel[1], pixel[0] + right, pixel[1] + down);
}
