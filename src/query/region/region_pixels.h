/* Picks at the pixels of a region, to find what shows there. */
#ifndef OCTO_QUERY_REGION_PIXELS_H
#define OCTO_QUERY_REGION_PIXELS_H

#include "query/common/candidate.h"
#include "query/region/region_volume.h"

/* It refers to itself, so it must not be copied. */
typedef struct octo_pixel_picker {
    octo_query_context context; /* It lists no objects, so that all can occlude. */
    octo_pick_options options;
    const octo_camera *camera;
    const octo_region_volume *volume;
    double step;
} octo_pixel_picker;

/* Receives the hit at each pixel that shows something. False ends the scan. */
typedef bool (*octo_shown_visitor)(const octo_hit *hit, void *user);

/* `context` is open, and lists no objects yet. The volume is not empty. */
void octo_pixel_picker_init(octo_pixel_picker *picker, const octo_query_context *context, const octo_region *region,
                            const octo_region_volume *volume);

/* The number of pixels in the region's bounding rectangle, after thinning. */
double octo_region_pixel_count(const octo_pixel_picker *picker);

/* Scans the region, or with a candidate only the pixels at which that could show. */
void octo_scan_region_pixels(octo_pixel_picker *picker, const octo_candidate *candidate, octo_shown_visitor visit,
                             void *user);

#endif
