/* Checking and copying the caller's vertices and indices. */
#include "base/result.h"
#include "geometry/checks.h"
#include "shape/mesh_bvh.h"

#include <string.h>

/* The caller's array of vectors, which need not be aligned. */
typedef struct strided {
    const float *first;
    size_t count;
    size_t stride;
    size_t width; /* floats in each */
} strided;

static octo_status check_stride(strided *source)
{
    const size_t size = source->width * sizeof(float);
    source->stride = source->stride == 0 ? size : source->stride;
    return source->stride < size || source->stride > PTRDIFF_MAX / source->count ? OCTO_ERROR_BAD_STRIDE : OCTO_OK;
}

static void read_vector(const strided *source, size_t index, float *vector, size_t width)
{
    memcpy(vector, (const unsigned char *)source->first + index * source->stride, width * sizeof(float));
}

/* Finds the mesh's bounds, and keeps the positions unless the bounds are all that is wanted. */
static octo_status read_positions(octo_mesh *mesh, strided source)
{
    OCTO_TRY(check_stride(&source));
    if (mesh->shape != OCTO_SHAPE_BOUNDS) {
        mesh->vertex_count = source.count;
        mesh->positions = octo_allocate(&mesh->heap, 3 * source.count, sizeof(float));
        if (!mesh->positions) {
            return OCTO_ERROR_OUT_OF_MEMORY;
        }
    }
    octo_box bounds = octo_empty_box();
    for (size_t i = 0; i < source.count; i++) {
        float position[3];
        read_vector(&source, i, position, 3);
        if (!octo_all_finite(position, 3)) {
            return OCTO_ERROR_NOT_FINITE;
        }
        octo_box_add_point(&bounds, position);
        if (mesh->positions) {
            memcpy(&mesh->positions[3 * i], position, sizeof position);
        }
    }
    mesh->bounds = bounds;
    return octo_box_is_in_range(&bounds) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

static octo_status read_uvs(octo_topology *topology, strided source)
{
    OCTO_TRY(check_stride(&source));
    topology->uv_count = 2 * source.count;
    topology->uvs = octo_allocate(&topology->heap, topology->uv_count, sizeof(float));
    if (!topology->uvs) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < source.count; i++) {
        read_vector(&source, i, &topology->uvs[2 * i], 2);
    }
    return octo_check_floats(topology->uvs, topology->uv_count);
}

static octo_status read_indices(octo_topology *topology, const octo_mesh_desc *desc)
{
    topology->index_count = desc->index_count;
    topology->indices = octo_allocate(&topology->heap, desc->index_count, sizeof(uint32_t));
    if (!topology->indices) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < desc->index_count; i++) {
        topology->indices[i] = desc->indices ? desc->indices[i] : desc->indices16[i];
        if (topology->indices[i] >= desc->vertex_count) {
            return OCTO_ERROR_BAD_INDEX;
        }
    }
    return OCTO_OK;
}

static bool has_indices(const octo_mesh_desc *desc)
{
    return desc->indices || desc->indices16;
}

static size_t corners_in(const octo_mesh_desc *desc)
{
    return has_indices(desc) ? desc->index_count : desc->vertex_count;
}

static octo_status check_desc(const octo_mesh_desc *desc)
{
    if ((unsigned)desc->shape > OCTO_SHAPE_POINTS) {
        return (unsigned)desc->shape > OCTO_SHAPE_TILE_MAP ? OCTO_ERROR_UNKNOWN_ENUM : OCTO_ERROR_WRONG_SHAPE;
    }
    if (!desc->positions || (desc->index_count > 0 && !has_indices(desc))) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (desc->indices && desc->indices16) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    const bool has_primitives = desc->shape != OCTO_SHAPE_BOUNDS;
    const size_t corner_count = octo_shape_corner_count(desc->shape);
    if (desc->vertex_count > OCTO_MAX_VERTICES ||
        (has_primitives && corners_in(desc) / corner_count > OCTO_MAX_PRIMITIVES)) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    const bool is_whole = corners_in(desc) > 0 && corners_in(desc) % corner_count == 0;
    return desc->vertex_count == 0 || (has_primitives && !is_whole) ? OCTO_ERROR_BAD_COUNT : OCTO_OK;
}

static octo_status fill(octo_mesh *mesh, const octo_mesh_desc *desc)
{
    OCTO_TRY(read_positions(mesh, (strided){desc->positions, desc->vertex_count, desc->position_stride, 3}));
    if (mesh->shape == OCTO_SHAPE_BOUNDS) {
        return OCTO_OK;
    }
    octo_heap heap = {.allocator = mesh->heap.allocator};
    mesh->topology = octo_allocate(&heap, 1, sizeof *mesh->topology);
    if (!mesh->topology) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *mesh->topology = (octo_topology){.references = 1, .heap = heap};
    if (has_indices(desc)) {
        OCTO_TRY(read_indices(mesh->topology, desc));
    }
    if (desc->uvs) {
        OCTO_TRY(read_uvs(mesh->topology, (strided){desc->uvs, desc->vertex_count, desc->uv_stride, 2}));
        mesh->has_uvs = true;
    }
    mesh->primitive_count = corners_in(desc) / octo_shape_corner_count(mesh->shape);
    return octo_mesh_build_index(mesh);
}

octo_status octo_mesh_create(const octo_mesh_desc *desc, octo_mesh **mesh)
{
    if (!desc || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(check_desc(desc));
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(desc->allocator, desc->shape, desc->asset_id, &made));
    return octo_mesh_finish(made, fill(made, desc), mesh);
}

static octo_status fill_refit(octo_mesh *mesh, const octo_mesh *original, strided positions)
{
    OCTO_TRY(read_positions(mesh, positions));
    mesh->topology = original->topology;
    octo_add_reference(&mesh->topology->references);
    mesh->has_uvs = original->has_uvs;
    mesh->primitive_count = original->primitive_count;
    return octo_mesh_refit_index(mesh, original);
}

octo_status octo_mesh_refit(const octo_mesh *mesh, const float *positions, size_t vertex_count, size_t position_stride,
                            octo_mesh **refitted)
{
    if (!mesh || !positions || !refitted) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!mesh->topology || mesh->shape == OCTO_SHAPE_TILE_MAP) {
        return OCTO_ERROR_WRONG_SHAPE;
    }
    if (vertex_count != mesh->vertex_count) {
        return OCTO_ERROR_BAD_COUNT;
    }
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(&mesh->heap.allocator, mesh->shape, mesh->asset_id, &made));
    return octo_mesh_finish(made, fill_refit(made, mesh, (strided){positions, vertex_count, position_stride, 3}),
                            refitted);
}
