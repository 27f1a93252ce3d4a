/* What all shapes share: their lifetime, and the public calls that read one. */
#include "base/result.h"
#include "shape/crease_index.h"
#include "shape/parts.h"

#include <string.h>

octo_status octo_mesh_new(const octo_shape_ops *ops, octo_shape shape, uint64_t asset_id,
                          const octo_allocator *allocator, octo_mesh **mesh)
{
    octo_heap heap;
    OCTO_TRY(octo_heap_init(&heap, allocator));
    *mesh = octo_allocate(&heap, 1, ops->size);
    if (!*mesh) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(*mesh, 0, ops->size);
    **mesh = (octo_mesh){.ops = ops, .shape = shape, .asset_id = asset_id, .references = 1, .heap = heap};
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

void octo_mesh_release(octo_mesh *mesh)
{
    if (!mesh || !octo_drop_reference(&mesh->references)) {
        return;
    }
    octo_release_parts(mesh);
    if (mesh->creases) {
        octo_free(&mesh->heap, mesh->creases, 1, octo_crease_index_size(mesh->creases->node_count));
    }
    if (mesh->ops->free) {
        mesh->ops->free(mesh);
    }
    octo_free(&mesh->heap, mesh, 1, mesh->ops->size);
}

octo_surface_point octo_point_on_primitive(const octo_shape_primitive *primitive, octo_dvec3 weights)
{
    const float(*at)[3] = primitive->corners.at;
    const octo_dvec3 corners[3] = {octo_to_double(at[0]), octo_to_double(at[1]), octo_to_double(at[2])};
    octo_surface_point point = {
        .primitive = primitive->number,
        .normal = octo_cross(octo_sub(corners[1], corners[0]), octo_sub(corners[2], corners[0])),
    };
    octo_to_float(weights, point.weights);
    octo_to_float(octo_blend(corners, weights), point.position);
    return point;
}

octo_status octo_refuse_shape(octo_shape shape)
{
    return (unsigned)shape > OCTO_SHAPE_CUSTOM ? OCTO_ERROR_UNKNOWN_ENUM : OCTO_ERROR_WRONG_SHAPE;
}

void octo_describe_plain_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    (void)mesh;
    (void)point;
    memset(hit->barycentric, 0, sizeof hit->barycentric);
}

bool octo_has_no_holes(const octo_mesh *mesh, const octo_surface_point *point)
{
    (void)mesh;
    (void)point;
    return true;
}

octo_status octo_mesh_get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    if (!mesh || !info) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *info = (octo_mesh_info){
        .shape = mesh->shape,
        .bounds = mesh->bounds,
        .primitive_count = mesh->primitive_count,
        .corner_count = mesh->corner_count,
        .part_count = octo_part_count(mesh),
        .asset_id = mesh->asset_id,
        .memory = mesh->heap.bytes_held,
    };
    if (mesh->ops->get_info) {
        mesh->ops->get_info(mesh, info);
    }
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
    mesh->ops->get_primitive(mesh, index, primitive);
    return OCTO_OK;
}
