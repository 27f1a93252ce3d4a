#include "shape/parts.h"

#include <string.h>

octo_status octo_check_parts(const uint32_t *starts, size_t count, size_t primitive_count)
{
    if (count > 0 && !starts) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (count > primitive_count) {
        return OCTO_ERROR_BAD_COUNT;
    }
    for (size_t part = 0; part < count; part++) {
        if (starts[part] >= primitive_count) {
            return OCTO_ERROR_BAD_INDEX;
        }
        if (part == 0 ? starts[part] != 0 : starts[part] <= starts[part - 1]) {
            return OCTO_ERROR_NOT_ASCENDING;
        }
    }
    return OCTO_OK;
}

octo_status octo_add_parts(octo_mesh *mesh, const uint32_t *starts, size_t count)
{
    if (count == 0) {
        return OCTO_OK;
    }
    uint32_t shift = 0;
    while (mesh->primitive_count >> shift > count / 2) {
        shift++;
    }
    /* One more bucket than is needed bounds the search in the last. */
    const size_t bucket_count = (mesh->primitive_count >> shift) + 2;
    const size_t word_count = sizeof(octo_part_table) / sizeof(uint32_t) + count + 1 + bucket_count;
    octo_part_table *parts = mesh->parts = octo_allocate(&mesh->heap, word_count, sizeof(uint32_t));
    if (!parts) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *parts = (octo_part_table){
        .references = 1, .count = (uint32_t)count, .bucket_shift = shift, .word_count = (uint32_t)word_count};
    memcpy(parts->starts, starts, count * sizeof *starts);
    parts->starts[count] = (uint32_t)mesh->primitive_count;
    uint32_t *buckets = parts->starts + count + 1;
    uint32_t part = 0;
    for (size_t bucket = 0; bucket < bucket_count; bucket++) {
        while (part + 1 < count && starts[part + 1] <= bucket << shift) {
            part++;
        }
        buckets[bucket] = part;
    }
    return OCTO_OK;
}

void octo_share_parts(octo_mesh *mesh, const octo_mesh *original)
{
    mesh->parts = original->parts;
    if (mesh->parts) {
        octo_add_reference(&mesh->parts->references);
    }
}

void octo_release_parts(octo_mesh *mesh)
{
    if (mesh->parts && octo_drop_reference(&mesh->parts->references)) {
        octo_free(&mesh->heap, mesh->parts, mesh->parts->word_count, sizeof(uint32_t));
    }
}

uint32_t octo_find_part(const octo_part_table *parts, uint32_t primitive)
{
    const uint32_t *bucket = parts->starts + parts->count + 1 + (primitive >> parts->bucket_shift);
    uint32_t low = bucket[0];
    for (uint32_t high = bucket[1]; low < high;) {
        const uint32_t middle = high - (high - low) / 2;
        if (parts->starts[middle] <= primitive) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

octo_status octo_mesh_get_part(const octo_mesh *mesh, uint32_t part, uint32_t *first, uint32_t *count)
{
    if (!mesh || !first || !count) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (part >= octo_part_count(mesh)) {
        return OCTO_ERROR_BAD_INDEX;
    }
    *first = mesh->parts->starts[part];
    *count = mesh->parts->starts[part + 1] - *first;
    return OCTO_OK;
}
