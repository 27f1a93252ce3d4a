#include "shape/vertex_arrays.h"

#include "base/result.h"
#include "geometry/checks.h"
#include "shape/vertex_kernel.h"

typedef struct reader {
    octo_strided source;
    size_t count;
    unsigned char *copy;
    size_t vertex_count;
    octo_status statuses[OCTO_MAX_CHUNKS];
    octo_box boxes[OCTO_MAX_CHUNKS];
} reader;

static void read_positions(size_t chunk, void *context)
{
    reader *self = context;
    const octo_range range = octo_chunk(self->count, chunk);
    const bool is_finite = octo_best_vertex_kernels()->measure_positions(self->source, range, &self->boxes[chunk]);
    self->statuses[chunk] = is_finite ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
    const octo_strided source = self->source;
    unsigned char *copy = self->copy;
    for (size_t i = range.start; copy && i < range.start + range.count; i++) {
        memcpy(copy + i * sizeof(float[3]), octo_element(source, i), sizeof(float[3]));
    }
}

static void read_uvs(size_t chunk, void *context)
{
    reader *self = context;
    const octo_range range = octo_chunk(self->count, chunk);
    bool is_finite = true;
    for (size_t i = range.start; i < range.start + range.count; i++) {
        float uv[2];
        memcpy(uv, octo_element(self->source, i), sizeof uv);
        is_finite &= octo_all_finite(uv, 2);
        if (self->copy) {
            memcpy(self->copy + i * sizeof uv, uv, sizeof uv);
        }
    }
    self->statuses[chunk] = is_finite ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

static void read_indices(size_t chunk, void *context)
{
    reader *self = context;
    const octo_range range = octo_chunk(self->count, chunk);
    const uint32_t greatest = octo_best_vertex_kernels()->greatest_index(self->source, range);
    self->statuses[chunk] = greatest < self->vertex_count ? OCTO_OK : OCTO_ERROR_BAD_INDEX;
    const octo_strided source = self->source;
    unsigned char *copy = self->copy;
    for (uint32_t i = range.start; copy && i < range.start + range.count; i++) {
        const uint32_t index = octo_vertex_at(source, i);
        memcpy(copy + i * sizeof index, &index, sizeof index);
    }
}

static octo_status run(reader *self, octo_task task, octo_job *job, octo_strided *array, size_t packed_size)
{
    const size_t chunk_count = octo_chunk_count(self->count);
    OCTO_TRY(octo_job_run(job, 0.03f, chunk_count, task, self));
    for (size_t chunk = 0; chunk < chunk_count; chunk++) {
        OCTO_TRY(self->statuses[chunk]);
    }
    *array = self->copy ? (octo_strided){self->copy, packed_size} : *array;
    return OCTO_OK;
}

octo_status octo_check_stride(octo_strided *array, size_t count, size_t width)
{
    const size_t size = width * sizeof(float);
    array->stride = array->stride == 0 ? size : array->stride;
    return array->stride < size || array->stride > PTRDIFF_MAX / count ? OCTO_ERROR_BAD_STRIDE : OCTO_OK;
}

octo_status octo_read_positions(octo_strided *array, size_t count, void *copy, octo_job *job, octo_box *bounds)
{
    OCTO_TRY(octo_check_stride(array, count, 3));
    reader self = {.source = *array, .count = count, .copy = copy};
    OCTO_TRY(run(&self, read_positions, job, array, sizeof(float[3])));
    *bounds = octo_empty_box();
    for (size_t chunk = 0; chunk < octo_chunk_count(count); chunk++) {
        octo_box_add_box(bounds, &self.boxes[chunk]);
    }
    return octo_box_is_in_range(bounds) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

octo_status octo_read_uvs(octo_strided *array, size_t count, void *copy, octo_job *job)
{
    OCTO_TRY(octo_check_stride(array, count, 2));
    return run(&(reader){.source = *array, .count = count, .copy = copy}, read_uvs, job, array, sizeof(float[2]));
}

octo_status octo_read_indices(octo_strided *array, size_t count, void *copy, octo_job *job, size_t vertex_count)
{
    return run(&(reader){.source = *array, .count = count, .copy = copy, .vertex_count = vertex_count}, read_indices,
               job, array, sizeof(uint32_t));
}
