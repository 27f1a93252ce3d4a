/* One object against a region's volume. It touches if some of it is inside, and is enclosed if none is outside too. */
#ifndef OCTO_QUERY_REGION_OBJECT_H
#define OCTO_QUERY_REGION_OBJECT_H

#include "query/common/candidate.h"
#include "query/region/region_volume.h"

typedef struct octo_region_object {
    octo_query_context *context;
    const octo_candidate *candidate;
    const octo_region_volume *volume;
    octo_box box; /* what stands for it at box precision */
    octo_affine box_to_world;
    octo_region_volume local_volume; /* in the space of that box */
} octo_region_object;

/* The sides of the volume's boundary on which something lies, as bits. What is cut away lies on neither. */
typedef unsigned octo_region_sides;
enum { OCTO_HAS_INSIDE = 1, OCTO_HAS_OUTSIDE = 2 };

static inline octo_region_sides octo_sides_of(octo_overlap overlap)
{
    return (overlap != OCTO_OUTSIDE ? OCTO_HAS_INSIDE : 0u) | (overlap != OCTO_INSIDE ? OCTO_HAS_OUTSIDE : 0u);
}

static inline bool octo_sides_select(octo_region_sides sides, octo_region_mode mode)
{
    return mode == OCTO_REGION_ENCLOSED ? sides == OCTO_HAS_INSIDE : (sides & OCTO_HAS_INSIDE) != 0;
}

void octo_region_object_init(octo_region_object *object, octo_query_context *context, const octo_candidate *candidate,
                             const octo_region_volume *volume);

/* For a box in the object's space. OCTO_OUTSIDE if it is cut away, and OCTO_INSIDE only if none of it is. */
octo_overlap octo_kept_box_overlap(const octo_region_object *object, const octo_box *box);

octo_region_sides octo_point_sides(const octo_region_object *object, const float point[3]);
octo_region_sides octo_primitive_sides(const octo_region_object *object, const octo_shape_primitive *primitive);
octo_region_sides octo_numbered_primitive_sides(const octo_region_object *object, uint32_t number);

bool octo_is_object_selected(const octo_region_object *object, octo_region_mode mode);

#endif
