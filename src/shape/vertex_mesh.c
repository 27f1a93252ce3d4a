#include "shape/vertex_mesh.h"

#include "shape/skin.h"

void octo_vertex_mesh_describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    if (self->topology->uvs.first) {
        float uvs[3][2];
        for (unsigned corner = 0; corner < 3; corner++) {
            memcpy(uvs[corner], octo_element(self->topology->uvs, octo_vertex_of(self, point->primitive, corner)),
                   sizeof uvs[corner]);
        }
        octo_interpolate_uv(uvs[0], uvs[1], uvs[2], point, hit);
    }
}

void octo_vertex_mesh_get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3])
{
    memcpy(position, octo_element(((const octo_vertex_mesh *)mesh)->positions, vertex), 3 * sizeof *position);
}

void octo_vertex_mesh_get_primitive(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    for (unsigned corner = 0; corner < 3; corner++) {
        const uint32_t vertex = primitive->vertices[corner] = octo_vertex_of(self, number, corner);
        octo_vertex_mesh_get_vertex(mesh, vertex, primitive->positions[corner]);
        if (self->topology->uvs.first) {
            memcpy(primitive->uvs[corner], octo_element(self->topology->uvs, vertex), sizeof primitive->uvs[corner]);
        }
    }
}

/* Whether an array is absent, or is a plain array with `width` numbers of 32 bits for each element. */
static bool is_plain(octo_strided array, size_t width)
{
    return !array.first || (array.stride == width * sizeof(uint32_t) && (uintptr_t)array.first % sizeof(uint32_t) == 0);
}

void octo_vertex_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    const octo_vertex_mesh *self = (const octo_vertex_mesh *)mesh;
    const octo_topology *topology = self->topology;
    info->vertex_count = self->vertex_count;
    if (is_plain(self->positions, 3) && is_plain(topology->uvs, 2) && is_plain(topology->indices, 1)) {
        info->positions = (const void *)self->positions.first;
        info->uvs = (const void *)topology->uvs.first;
        info->indices = (const void *)topology->indices.first;
    }
    info->has_uvs = topology->uvs.first != NULL;
    info->storage = topology->storage;
    info->joint_count = self->skin ? self->skin->joint_count : 0;
    info->morph_count = self->skin ? self->skin->morph_count : 0;
}

void octo_vertex_mesh_free(octo_mesh *mesh)
{
    octo_vertex_mesh *self = (octo_vertex_mesh *)mesh;
    octo_topology *topology = self->topology;
    if (topology && octo_drop_reference(&topology->references)) {
        if (topology->release) {
            topology->release(topology->user);
        }
        octo_free(&mesh->heap, topology, topology->word_count, sizeof(uint32_t));
    }
    if (self->skin) {
        octo_free_skin(self);
    }
    if (self->bvh_mesh.is_quantised) {
        octo_quantised_bvh_free(&self->bvh_mesh.quantised, &mesh->heap);
    } else {
        octo_bvh_free(&self->bvh_mesh.bvh, &mesh->heap);
    }
    octo_free(&mesh->heap, self->blocks, self->bvh_mesh.block_count, sizeof(octo_block));
    octo_free(&mesh->heap, self->copied_positions, 3 * self->vertex_count, sizeof(float));
}

#define VERTEX_MESH_OPS                                                                                                \
    .size = sizeof(octo_vertex_mesh), .visit_primitives = octo_bvh_mesh_visit_primitives,                              \
    .find_closest = octo_bvh_mesh_find_closest, .is_solid = octo_has_no_holes,                                         \
    .describe_hit = octo_vertex_mesh_describe_hit, .get_primitive = octo_vertex_mesh_get_primitive,                    \
    .get_vertex = octo_vertex_mesh_get_vertex, .get_info = octo_vertex_mesh_get_info, .free = octo_vertex_mesh_free

const octo_shape_ops octo_triangle_ops = {VERTEX_MESH_OPS, .method = OCTO_PICK_SURFACE, .has_fast_path = true,
                                          .cast_ray = octo_bvh_mesh_cast_ray};
const octo_shape_ops octo_gathered_triangle_ops = {VERTEX_MESH_OPS, .method = OCTO_PICK_SURFACE,
                                                   .cast_ray = octo_bvh_mesh_cast_ray};
const octo_shape_ops octo_line_and_point_ops = {VERTEX_MESH_OPS, .method = OCTO_PICK_TOLERANCE};
