/* A mesh's life, and reading from one. */
#include "shape/mesh.h"

#include "base/result.h"

#include <string.h>

octo_status octo_mesh_new(const octo_allocator *allocator, octo_shape shape, uint64_t asset_id, octo_mesh **mesh)
{
    octo_heap heap;
    OCTO_TRY(octo_heap_init(&heap, allocator));
    *mesh = octo_allocate(&heap, 1, sizeof **mesh);
    if (!*mesh) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    **mesh = (octo_mesh){.shape = shape, .asset_id = asset_id, .references = 1, .heap = heap};
    return OCTO_OK;
}

octo_status octo_mesh_finish(octo_mesh *made, octo_status status, octo_mesh **mesh)
{
    if (status == OCTO_OK) {
        *mesh = made;
    } else {
        octo_mesh_release(made);
    }
    return status;
}

octo_mesh *octo_mesh_retain(octo_mesh *mesh)
{
    if (mesh) {
        octo_add_reference(&mesh->references);
    }
    return mesh;
}

static void release_topology(octo_topology *topology)
{
    if (topology && octo_drop_reference(&topology->references)) {
        octo_free(&topology->heap, topology->indices, topology->index_count, sizeof(uint32_t));
        octo_free(&topology->heap, topology->uvs, topology->uv_count, sizeof(float));
        octo_free(&topology->heap, topology, 1, sizeof *topology);
    }
}

void octo_mesh_release(octo_mesh *mesh)
{
    if (!mesh || !octo_drop_reference(&mesh->references)) {
        return;
    }
    octo_heap *heap = &mesh->heap;
    const size_t grid_size = (size_t)mesh->grid.columns * mesh->grid.rows;
    release_topology(mesh->topology);
    octo_bvh_free(&mesh->bvh, heap);
    octo_free(heap, mesh->blocks, mesh->block_count, sizeof(octo_block));
    octo_free(heap, mesh->positions, 3 * mesh->vertex_count, sizeof(float));
    octo_free(heap, mesh->grid.heights, grid_size, sizeof(float));
    octo_free(heap, mesh->grid.tiles, grid_size * mesh->grid.layers, sizeof(uint32_t));
    octo_free(heap, mesh, 1, sizeof *mesh);
}

void octo_mesh_position_of(const octo_mesh *mesh, uint32_t vertex, float position[3])
{
    if (mesh->shape == OCTO_SHAPE_HEIGHT_FIELD) {
        octo_height_field_position(&mesh->grid, vertex % mesh->grid.columns, vertex / mesh->grid.columns, position);
    } else {
        memcpy(position, &mesh->positions[3 * (size_t)vertex], 3 * sizeof *position);
    }
}

unsigned octo_mesh_blocks_per_leaf(const octo_mesh *mesh)
{
    return mesh->shape == OCTO_SHAPE_HEIGHT_FIELD ? OCTO_BLOCKS_PER_PATCH : 1;
}

const octo_block *octo_mesh_block(const octo_mesh *mesh, size_t number, octo_block *spare)
{
    if (mesh->blocks) {
        return &mesh->blocks[number];
    }
    octo_height_field_block(&mesh->grid, number, spare);
    return spare;
}

octo_status octo_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    if (!mesh || !info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_topology *topology = mesh->topology;
    *info = (octo_mesh_info){
        .shape = mesh->shape,
        .bounds = mesh->bounds,
        .vertex_count = mesh->vertex_count,
        .primitive_count = mesh->primitive_count,
        .positions = mesh->positions,
        .uvs = topology ? topology->uvs : NULL,
        .indices = topology ? topology->indices : NULL,
        .columns = mesh->grid.columns,
        .rows = mesh->grid.rows,
        .layers = mesh->grid.layers,
        .asset_id = mesh->asset_id,
        .memory = mesh->heap.bytes_held + (topology ? topology->heap.bytes_held : 0),
    };
    return OCTO_OK;
}

octo_status octo_mesh_get_primitive(const octo_mesh *mesh, uint32_t index, octo_primitive *primitive)
{
    if (!mesh || !primitive) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (index >= mesh->primitive_count) {
        return OCTO_ERROR_BAD_INDEX;
    }
    *primitive = (octo_primitive){0};
    octo_mesh_vertices_of(mesh, index, primitive->vertices);
    for (int corner = 0; corner < 3; corner++) {
        octo_mesh_position_of(mesh, primitive->vertices[corner], primitive->positions[corner]);
    }
    if (mesh->has_uvs) {
        octo_mesh_uvs_of(mesh, index, primitive->uvs);
    }
    return OCTO_OK;
}
