#include "shape/vertex_mesh.h"

#include <string.h>

void octo_vertex_mesh_describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    const float *uvs = self->topology->uvs;
    if (uvs) {
        uint32_t vertices[3];
        octo_primitive_vertices(self, point->primitive, vertices);
        octo_interpolate_uv(&uvs[2 * (size_t)vertices[0]], &uvs[2 * (size_t)vertices[1]], &uvs[2 * (size_t)vertices[2]],
                            point, hit);
    }
}

void octo_vertex_mesh_get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3])
{
    memcpy(position, &((const octo_vertex_mesh *)mesh)->positions[3 * (size_t)vertex], 3 * sizeof *position);
}

void octo_vertex_mesh_get_primitive(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    octo_primitive_vertices(self, number, primitive->vertices);
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t vertex = primitive->vertices[corner];
        octo_vertex_mesh_get_vertex(mesh, vertex, primitive->positions[corner]);
        if (self->topology->uvs) {
            memcpy(primitive->uvs[corner], &self->topology->uvs[2 * (size_t)vertex], sizeof primitive->uvs[corner]);
        }
    }
}

void octo_vertex_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    info->vertex_count = self->vertex_count;
    info->positions = self->positions;
    info->uvs = self->topology->uvs;
    info->indices = self->topology->indices;
    info->memory += self->topology->heap.bytes_held;
    info->has_uvs = info->uvs != NULL;
}

void octo_vertex_mesh_free(octo_mesh *mesh)
{
    octo_vertex_mesh *self = (octo_vertex_mesh *)mesh;
    octo_topology *topology = self->topology;
    if (topology && octo_drop_reference(&topology->references)) {
        octo_free(&topology->heap, topology->indices, topology->index_count, sizeof(uint32_t));
        octo_free(&topology->heap, topology->uvs, topology->uv_count, sizeof(float));
        octo_free(&topology->heap, topology, 1, sizeof *topology);
    }
    octo_bvh_free(&self->bvh_mesh.bvh, &mesh->heap);
    octo_free(&mesh->heap, self->blocks, self->bvh_mesh.block_count, sizeof(octo_block));
    octo_free(&mesh->heap, self->positions, 3 * self->vertex_count, sizeof(float));
}

const octo_shape_ops octo_triangle_ops = {
    .size = sizeof(octo_vertex_mesh),
    .method = OCTO_PICK_SURFACE,
    .has_fast_path = true,
    .cast_ray = octo_bvh_mesh_cast_ray,
    .visit_primitives = octo_bvh_mesh_visit_primitives,
    .is_solid = octo_has_no_holes,
    .describe_hit = octo_vertex_mesh_describe_hit,
    .get_primitive = octo_vertex_mesh_get_primitive,
    .get_vertex = octo_vertex_mesh_get_vertex,
    .get_info = octo_vertex_mesh_get_info,
    .free = octo_vertex_mesh_free,
};

const octo_shape_ops octo_line_and_point_ops = {
    .size = sizeof(octo_vertex_mesh),
    .method = OCTO_PICK_TOLERANCE,
    .visit_primitives = octo_bvh_mesh_visit_primitives,
    .is_solid = octo_has_no_holes,
    .describe_hit = octo_vertex_mesh_describe_hit,
    .get_primitive = octo_vertex_mesh_get_primitive,
    .get_vertex = octo_vertex_mesh_get_vertex,
    .get_info = octo_vertex_mesh_get_info,
    .free = octo_vertex_mesh_free,
};
