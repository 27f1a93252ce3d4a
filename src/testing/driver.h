/* What the driver's gestures and its search for objects share. */
#ifndef OCTO_TESTING_DRIVER_H
#define OCTO_TESTING_DRIVER_H

#include <octopick/driver.h>

/* The move that the driver would feed at a pixel. */
octo_status octo_driver_input(const octo_driver *driver, float x, float y, octo_input *input);

/* As octo_driver_drag, but it is a drag even if its ends are within the threshold. */
octo_status octo_driver_force_drag(octo_driver *driver, const float from[2], const float to[2]);

/* As octo_driver_find, skipping `exclude` if it is set. `found` is the object or descendant at the pixel. */
octo_status octo_driver_search(octo_driver *driver, octo_object object, octo_object exclude, float pixel[2],
                               octo_object *found);

#endif
