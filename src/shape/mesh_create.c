/* Making a mesh from the caller's vertices and indices. */
#include "base/result.h"
#include "shape/parts.h"
#include "shape/skin.h"
#include "shape/vertex_arrays.h"

static const octo_shape_ops bounds_ops = {.size = sizeof(octo_mesh), .method = OCTO_PICK_BOUNDS};

/* The shapes that octo_mesh_create makes. The others have constructors of their own. */
static const struct {
    const octo_shape_ops *ops, *quantised_ops;
    unsigned corner_count;
} shapes[] = {
    [OCTO_SHAPE_TRIANGLES] = {&octo_triangle_ops, &octo_gathered_triangle_ops, 3},
    [OCTO_SHAPE_BOUNDS] = {&bounds_ops, &bounds_ops, 0},
    [OCTO_SHAPE_LINES] = {&octo_line_and_point_ops, &octo_line_and_point_ops, 2},
    [OCTO_SHAPE_POINTS] = {&octo_line_and_point_ops, &octo_line_and_point_ops, 1},
};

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
        return octo_refuse_shape(desc->shape);
    }
    if ((unsigned)desc->storage > OCTO_STORAGE_BORROWED) {
        return OCTO_ERROR_UNKNOWN_ENUM;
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
    if (desc->skin) {
        OCTO_TRY(has_primitives ? octo_check_skin_desc(desc->skin) : OCTO_ERROR_UNSUPPORTED_OPTION);
    }
    const bool is_whole = !has_primitives || (corners_in(desc) > 0 && corners_in(desc) % corner_count == 0);
    OCTO_TRY(desc->vertex_count > 0 && is_whole ? OCTO_OK : OCTO_ERROR_BAD_COUNT);
    if (!has_primitives) {
        return desc->part_count == 0 ? OCTO_OK : OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    return octo_check_parts(desc->part_starts, desc->part_count, corners_in(desc) / corner_count);
}

static octo_strided positions_of(const octo_mesh_desc *desc)
{
    return (octo_strided){(const void *)desc->positions, desc->position_stride};
}

static octo_job job_of(const octo_mesh_desc *desc)
{
    return (octo_job){desc->parallel_for, desc->parallel_user, desc->progress, desc->user, 0};
}

static octo_status set_positions(octo_vertex_mesh *mesh, octo_strided source, size_t count, bool copies, octo_job *job)
{
    octo_mesh *base = &mesh->bvh_mesh.base;
    OCTO_TRY(octo_check_stride(&source, count, 3));
    mesh->positions = source;
    mesh->vertex_count = count;
    mesh->copied_positions = copies ? octo_allocate(&base->heap, 3 * count, sizeof(float)) : NULL;
    if (copies && !mesh->copied_positions) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    return octo_read_positions(&mesh->positions, count, mesh->copied_positions, job, &base->bounds);
}

static octo_status set_topology(octo_vertex_mesh *mesh, const octo_mesh_desc *desc, bool copies, octo_job *job)
{
    const size_t index_words = copies && has_indices(desc) ? desc->index_count : 0;
    const size_t uv_words = copies && desc->uvs ? 2 * desc->vertex_count : 0;
    const size_t word_count = sizeof(octo_topology) / sizeof(uint32_t) + index_words + uv_words;
    octo_topology *topology = mesh->topology = octo_allocate(&mesh->bvh_mesh.base.heap, word_count, sizeof(uint32_t));
    if (!topology) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *topology = (octo_topology){.references = 1, .storage = desc->storage, .word_count = (uint32_t)word_count};
    uint32_t *words = (uint32_t *)(topology + 1);
    if (has_indices(desc)) {
        topology->indices = desc->indices ? (octo_strided){(const void *)desc->indices, sizeof(uint32_t)}
                                          : (octo_strided){(const void *)desc->indices16, sizeof(uint16_t)};
        OCTO_TRY(
            octo_read_indices(&topology->indices, desc->index_count, copies ? words : NULL, job, desc->vertex_count));
    }
    if (desc->uvs) {
        topology->uvs = (octo_strided){(const void *)desc->uvs, desc->uv_stride};
        OCTO_TRY(octo_read_uvs(&topology->uvs, desc->vertex_count, copies ? words + index_words : NULL, job));
    }
    return OCTO_OK;
}

octo_status octo_vertex_mesh_fill(octo_vertex_mesh *mesh, const octo_mesh_desc *desc)
{
    octo_job job = job_of(desc);
    const bool copies = desc->storage != OCTO_STORAGE_BORROWED;
    OCTO_TRY(set_positions(mesh, positions_of(desc), desc->vertex_count, copies, &job));
    OCTO_TRY(set_topology(mesh, desc, copies, &job));
    mesh->bvh_mesh.base.corner_count = shapes[desc->shape].corner_count;
    mesh->bvh_mesh.base.primitive_count = corners_in(desc) / mesh->bvh_mesh.base.corner_count;
    OCTO_TRY(octo_add_parts(&mesh->bvh_mesh.base, desc->part_starts, desc->part_count));
    OCTO_TRY(octo_vertex_mesh_build(mesh, &job));
    OCTO_TRY(desc->skin ? octo_add_skin(mesh, desc->skin) : OCTO_OK);
    return octo_job_advance(&job, 1);
}

static octo_status fill_bounds(octo_mesh *mesh, const octo_mesh_desc *desc)
{
    octo_job job = job_of(desc);
    octo_strided positions = positions_of(desc);
    OCTO_TRY(octo_read_positions(&positions, desc->vertex_count, NULL, &job, &mesh->bounds));
    return octo_job_advance(&job, 1);
}

octo_status octo_mesh_create(const octo_mesh_desc *desc, octo_mesh **mesh)
{
    if (!desc || !mesh) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(check_desc(desc));
    const octo_shape_ops *ops =
        desc->storage == OCTO_STORAGE_FAST ? shapes[desc->shape].ops : shapes[desc->shape].quantised_ops;
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(ops, desc->shape, desc->asset_id, desc->allocator, &made));
    octo_vertex_mesh *vertex_mesh = ops == &bounds_ops ? NULL : (octo_vertex_mesh *)made;
    OCTO_TRY(
        octo_mesh_finish(made, vertex_mesh ? octo_vertex_mesh_fill(vertex_mesh, desc) : fill_bounds(made, desc), mesh));
    if (vertex_mesh && desc->storage == OCTO_STORAGE_BORROWED) {
        vertex_mesh->topology->release = desc->release;
        vertex_mesh->topology->user = desc->user;
    } else if (desc->release) {
        desc->release(desc->user);
    }
    return OCTO_OK;
}

static octo_status fill_refit(octo_vertex_mesh *mesh, const octo_vertex_mesh *original, octo_strided positions)
{
    OCTO_TRY(set_positions(mesh, positions, original->vertex_count, true, &(octo_job){0}));
    mesh->topology = original->topology;
    octo_add_reference(&mesh->topology->references);
    octo_share_parts(&mesh->bvh_mesh.base, &original->bvh_mesh.base);
    const octo_part_table *parts = mesh->bvh_mesh.base.parts;
    const size_t shared_words = (size_t)mesh->topology->word_count + (parts ? parts->word_count : 0);
    mesh->bvh_mesh.base.heap.bytes_held += shared_words * sizeof(uint32_t);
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
    if (!octo_is_vertex_mesh(mesh)) {
        return OCTO_ERROR_WRONG_SHAPE;
    }
    const octo_vertex_mesh *original = (const octo_vertex_mesh *)mesh;
    if (original->skin) {
        return OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    if (vertex_count != original->vertex_count) {
        return OCTO_ERROR_BAD_COUNT;
    }
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(mesh->ops, mesh->shape, mesh->asset_id, &mesh->heap.allocator, &made));
    const octo_strided source = {(const void *)positions, position_stride};
    return octo_mesh_finish(made, fill_refit((octo_vertex_mesh *)made, original, source), refitted);
}
