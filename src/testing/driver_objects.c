/* The synthetic pointer's gestures that name an object, and play out at a pixel that shows it. */
#include "base/result.h"
#include "interaction/drag.h"
#include "testing/driver.h"

octo_status octo_driver_find(octo_driver *driver, octo_object object, float pixel[2])
{
    octo_object found = OCTO_NONE;
    return octo_driver_search(driver, object, OCTO_NONE, pixel, &found);
}

octo_status octo_driver_hover_object(octo_driver *driver, octo_object object)
{
    float pixel[2];
    OCTO_TRY(octo_driver_find(driver, object, pixel));
    return octo_driver_move(driver, pixel[0], pixel[1]);
}

octo_status octo_driver_click_object(octo_driver *driver, octo_object object)
{
    float pixel[2];
    OCTO_TRY(octo_driver_find(driver, object, pixel));
    return octo_driver_click(driver, pixel[0], pixel[1]);
}

/* What a press on an object would drag, or OCTO_NONE. */
static octo_object drag_source_of(const octo_driver *driver, octo_object object)
{
    while (object != OCTO_NONE && (octo_drag_buttons(driver->manager, object) >> driver->button & 1u) == 0) {
        object = octo_object_parent(driver->manager->scene, object);
    }
    return object;
}

octo_status octo_driver_drag_onto(octo_driver *driver, octo_object object, octo_object target)
{
    float from[2];
    float to[2];
    octo_object found = OCTO_NONE;
    OCTO_TRY(octo_driver_search(driver, object, OCTO_NONE, from, &found));
    const octo_object source = drag_source_of(driver, found);
    OCTO_TRY(octo_driver_search(driver, target, source != OCTO_NONE ? source : object, to, &found));
    return octo_driver_force_drag(driver, from, to);
}

octo_status octo_driver_drag_handle(octo_driver *driver, octo_object gizmo, octo_handle handle, float right, float down)
{
    octo_object object = OCTO_NONE;
    float pixel[2];
    OCTO_TRY(octo_gizmo_get_handle(driver ? driver->manager : NULL, gizmo, handle, &object));
    OCTO_TRY(octo_driver_find(driver, object, pixel));
    return octo_driver_drag(driver, pixel[0], pixel[1], pixel[0] + right, pixel[1] + down);
}
