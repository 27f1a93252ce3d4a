/* Checking the caller's arrays, and copying them. Each call runs in chunks on a job's threads. */
#ifndef OCTO_SHAPE_VERTEX_ARRAYS_H
#define OCTO_SHAPE_VERTEX_ARRAYS_H

#include "shape/vertex_mesh.h"

/*
 * `array` starts as the caller's, where a stride of 0 means packed. If `copy` is not NULL, the elements are packed
 * there, with indices widened to 32 bits, and `array` ends up naming that copy.
 */
octo_status octo_read_positions(octo_strided *array, size_t count, void *copy, octo_job *job, octo_box *bounds);
octo_status octo_read_uvs(octo_strided *array, size_t count, void *copy, octo_job *job);
octo_status octo_read_indices(octo_strided *array, size_t count, void *copy, octo_job *job, size_t vertex_count);

/* Replaces a stride of 0, and checks it for elements of `width` floats. */
octo_status octo_check_stride(octo_strided *array, size_t count, size_t width);

#endif
