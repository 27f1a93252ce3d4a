/* A pick whose input has been checked. */
#ifndef OCTO_QUERY_PICK_H
#define OCTO_QUERY_PICK_H

#include "query/common/context.h"
#include "query/common/screen_query.h"

/* `ray` has been through octo_normalize_ray. */
void octo_pick_in_context(octo_query_context *context, const octo_ray *ray, octo_hit *hit);

/* The same for up to OCTO_INTERLEAVED_RAYS rays at once. The conditions are in kernel.h. */
void octo_pick_interleaved(octo_query_context *context, const octo_ray *rays, size_t count, octo_hit *hits);

/* A pick under a pointer. Outside the image it is a miss. */
octo_status octo_pick_on_screen(octo_scene *scene, const octo_screen_query *screen, const octo_pick_options *options,
                                octo_hit *hit);

#endif
