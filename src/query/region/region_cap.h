/* An object's section caps against a region's volume. */
#ifndef OCTO_QUERY_REGION_CAP_H
#define OCTO_QUERY_REGION_CAP_H

#include "query/region/region_object.h"

/* Whether some of a cap lies on one side of the volume's boundary, given that none of the object's surface does. */
bool octo_caps_have_side(const octo_region_object *object, octo_region_sides side);

#endif
