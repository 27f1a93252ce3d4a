/* Checking and copying the caller's vertices and indices. */
#include "base/result.h"
#include "geometry/checks.h"
#include "shape/vertex_mesh.h"

#include <string.h>

static const octo_shape_ops bounds_ops = {.size = sizeof(octo_mesh), .method = OCTO_PICK_BOUNDS};

/* The shapes that octo_mesh_create makes. The others have constructors of their own. */
static const struct {
    const octo_shape_ops *ops;
    unsigned corner_count;
} shapes[] = {
    [OCTO_SHAPE_TRIANGLES] = {&octo_triangle_ops, 3},
    [OCTO_SHAPE_BOUNDS] = {&bounds_ops, 0},
    [OCTO_SHAPE_LINES] = {&octo_line_and_point_ops, 2},
    [OCTO_SHAPE_POINTS] = {&octo_line_and_point_ops, 1},
};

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

/* Checks the positions and finds their bounds. `copy` may be NULL. */
static octo_status read_positions(strided source, float *copy, octo_box *bounds)
{
    octo_box box = octo_empty_box();
    for (size_t i = 0; i < source.count; i++) {
        float position[3];
        read_vector(&source, i, position, 3);
        if (!octo_all_finite(position, 3)) {
            return OCTO_ERROR_NOT_FINITE;
        }
        octo_box_add_point(&box, position);
        if (copy) {
            memcpy(&copy[3 * i], position, sizeof position);
        }
    }
    *bounds = box;
    return octo_box_is_in_range(&box) ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

static octo_status copy_positions(octo_vertex_mesh *mesh, strided source)
{
    octo_mesh *base = &mesh->bvh_mesh.base;
    OCTO_TRY(check_stride(&source));
    mesh->vertex_count = source.count;
    mesh->positions = octo_allocate(&base->heap, 3 * source.count, sizeof(float));
    return mesh->positions ? read_positions(source, mesh->positions, &base->bounds) : OCTO_ERROR_OUT_OF_MEMORY;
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
    const size_t corner_count = shapes[desc->shape].corner_count;
    const bool has_primitives = corner_count > 0;
    if (desc->vertex_count > OCTO_MAX_VERTICES ||
        (has_primitives && corners_in(desc) / corner_count > OCTO_MAX_PRIMITIVES)) {
        return OCTO_ERROR_MESH_TOO_LARGE;
    }
    const bool is_whole = !has_primitives || (corners_in(desc) > 0 && corners_in(desc) % corner_count == 0);
    return desc->vertex_count > 0 && is_whole ? OCTO_OK : OCTO_ERROR_BAD_COUNT;
}

static strided positions_of(const octo_mesh_desc *desc)
{
    return (strided){desc->positions, desc->vertex_count, desc->position_stride, 3};
}

octo_status octo_vertex_mesh_fill(octo_vertex_mesh *mesh, const octo_mesh_desc *desc)
{
    OCTO_TRY(copy_positions(mesh, positions_of(desc)));
    octo_heap heap = {.allocator = mesh->bvh_mesh.base.heap.allocator};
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
    }
    mesh->bvh_mesh.base.corner_count = shapes[desc->shape].corner_count;
    mesh->bvh_mesh.base.primitive_count = corners_in(desc) / mesh->bvh_mesh.base.corner_count;
    return octo_vertex_mesh_build(mesh);
}

static octo_status fill_bounds(octo_mesh *mesh, strided positions)
{
    OCTO_TRY(check_stride(&positions));
    return read_positions(positions, NULL, &mesh->bounds);
}

octo_status octo_mesh_create(const octo_mesh_desc *desc, octo_mesh **mesh)
{
    if (!desc || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(check_desc(desc));
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(shapes[desc->shape].ops, desc->shape, desc->asset_id, desc->allocator, &made));
    const octo_status status = made->ops == &bounds_ops ? fill_bounds(made, positions_of(desc))
                                                        : octo_vertex_mesh_fill((octo_vertex_mesh *)made, desc);
    return octo_mesh_finish(made, status, mesh);
}

static octo_status fill_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original, strided positions)
{
    OCTO_TRY(copy_positions(mesh, positions));
    mesh->topology = original->topology;
    octo_add_reference(&mesh->topology->references);
    mesh->bvh_mesh.base.corner_count = original->bvh_mesh.base.corner_count;
    mesh->bvh_mesh.base.primitive_count = original->bvh_mesh.base.primitive_count;
    return octo_vertex_mesh_refit(mesh, original);
}

octo_status octo_mesh_refit(const octo_mesh *mesh, const float *positions, size_t vertex_count, size_t position_stride,
                            octo_mesh **refitted)
{
    if (!mesh || !positions || !refitted) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (mesh->ops != &octo_triangle_ops && mesh->ops != &octo_line_and_point_ops) {
        return OCTO_ERROR_WRONG_SHAPE;
    }
    const octo_vertex_mesh *original = (const octo_vertex_mesh *)mesh;
    if (vertex_count != original->vertex_count) {
        return OCTO_ERROR_BAD_COUNT;
    }
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(mesh->ops, mesh->shape, mesh->asset_id, &mesh->heap.allocator, &made));
    const strided source = {positions, vertex_count, position_stride, 3};
    return octo_mesh_finish(made, fill_refit((octo_vertex_mesh *)made, original, source), refitted);
}
