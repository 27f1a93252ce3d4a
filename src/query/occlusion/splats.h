/* Draws points and lines that have a drawn size into the depth buffer, so that a scan hides whole boxes. */
#ifndef OCTO_QUERY_SPLATS_H
#define OCTO_QUERY_SPLATS_H

#include "query/occlusion/depth_buffer.h"

/*
 * Draws those that the context admits, from the front, so that octo_find_cover would find a cover for any point that
 * the buffer then hides. It stops after `budget` objects and primitives. Returns how many it looked at.
 */
size_t octo_draw_splats(octo_depth_buffer *buffer, octo_query_context *context, const octo_screen_query *screen,
                        size_t budget);

#endif
