/* Chooses the fragment or the ray hit that answers a position. */
#ifndef OCTO_GL_RESOLVE_SAMPLE_H
#define OCTO_GL_RESOLVE_SAMPLE_H

#include "gl/image.h"

/* `hit` holds the sample's ray hit, if it has one. */
void octo_gl_resolve_sample(const octo_gl_image *image, const octo_gl_sample *sample, octo_hit *hit);

#endif
