/* One region's texels, and the hit that each stands for. */
#ifndef OCTO_GL_IMAGE_H
#define OCTO_GL_IMAGE_H

#include "gl/batch.h"

typedef struct octo_gl_image {
    const octo_gl_batch *batch;
    const octo_gl_pick_region *region;
    const uint32_t *texels; /* The whole batch's. */
} octo_gl_image;

/* False outside the region, and where nothing shows. */
bool octo_gl_read_fragment(const octo_gl_image *image, int32_t x, int32_t y, octo_gl_fragment *fragment);

static inline const octo_gl_drawn_object *octo_gl_object_of(const octo_gl_image *image,
                                                            const octo_gl_fragment *fragment)
{
    return &image->batch->objects.items[fragment->id];
}

static inline double octo_gl_ranked_depth(const octo_gl_image *image, const octo_gl_fragment *fragment)
{
    return octo_gl_biased_depth(image->batch, fragment->pixel, fragment->depth,
                                octo_gl_object_of(image, fragment)->appearance.depth_bias);
}

/* The hit at the centre of the fragment's pixel. */
octo_hit octo_gl_fragment_hit(const octo_gl_image *image, const octo_gl_fragment *fragment);

/* The point at a depth on the ray through a pixel's centre. */
octo_dvec3 octo_gl_point_at(const octo_gl_image *image, int32_t x, int32_t y, double depth);

#endif
