#include "shape/posed_mesh.h"

#include "base/result.h"
#include "shape/parts.h"

static const octo_skin_kernels *kernels_of(const octo_skin *skin)
{
    static const octo_skin_kernels *const kernels[] = {OCTO_KERNEL_TABLE(&octo_skin_kernels)};
    return kernels[skin->instruction_set];
}

static const octo_mesh *rest_of(const octo_mesh *mesh)
{
    return &((const octo_posed_mesh *)mesh)->rest->bvh_mesh.base;
}

static size_t matrix_floats(const octo_skin *skin)
{
    return 16 * octo_matrix_count(skin);
}

static void describe_hit(const octo_mesh *mesh, const octo_surface_point *point, octo_hit *hit)
{
    octo_vertex_mesh_describe_hit(rest_of(mesh), point, hit);
}

static void get_vertex(const octo_mesh *mesh, uint32_t vertex, float position[3])
{
    const octo_posed_mesh *self = (const octo_posed_mesh *)mesh;
    kernels_of(self->rest->skin)->get_vertex(self, vertex, position);
}

static void get_primitive(const octo_mesh *mesh, uint32_t number, octo_primitive *primitive)
{
    octo_vertex_mesh_get_primitive(rest_of(mesh), number, primitive);
    for (int corner = 0; corner < 3; corner++) {
        get_vertex(mesh, primitive->vertices[corner], primitive->positions[corner]);
    }
}

static void get_info(const octo_mesh *mesh, octo_mesh_info *info)
{
    octo_vertex_mesh_get_info(rest_of(mesh), info);
    info->positions = NULL;
    info->joint_count = info->morph_count = 0;
}

static void free_pose(octo_mesh *mesh)
{
    octo_posed_mesh *self = (octo_posed_mesh *)mesh;
    const octo_skin *skin = self->rest->skin;
    octo_free(&mesh->heap, self->matrices, matrix_floats(skin) + skin->morph_count, sizeof(float));
    octo_mesh_release(&self->rest->bvh_mesh.base);
}

#define POSED_MESH_OPS                                                                                                 \
    .size = sizeof(octo_posed_mesh), .visit_primitives = octo_bvh_mesh_visit_primitives,                               \
    .find_closest = octo_bvh_mesh_find_closest, .is_solid = octo_has_no_holes, .describe_hit = describe_hit,           \
    .get_primitive = get_primitive, .get_vertex = get_vertex, .get_info = get_info, .free = free_pose

static const octo_shape_ops triangle_ops = {POSED_MESH_OPS, .method = OCTO_PICK_SURFACE,
                                            .cast_ray = octo_bvh_mesh_cast_ray};
static const octo_shape_ops line_and_point_ops = {POSED_MESH_OPS, .method = OCTO_PICK_TOLERANCE};

const octo_skin *octo_skin_of(const octo_mesh *mesh)
{
    return mesh && octo_is_vertex_mesh(mesh) ? ((const octo_vertex_mesh *)mesh)->skin : NULL;
}

/* It leaves the pose and the bounds to be set. */
static octo_status new_posed_mesh(octo_mesh *rest, const octo_allocator *allocator, octo_mesh **posed)
{
    octo_mesh *made = NULL;
    OCTO_TRY(octo_mesh_new(rest->ops->method == OCTO_PICK_SURFACE ? &triangle_ops : &line_and_point_ops, rest->shape,
                           rest->asset_id, allocator, &made));
    made->corner_count = rest->corner_count;
    made->primitive_count = rest->primitive_count;
    octo_share_parts(made, rest);
    octo_posed_mesh *self = (octo_posed_mesh *)made;
    self->rest = (octo_vertex_mesh *)octo_mesh_retain(rest);
    const octo_skin *skin = self->rest->skin;
    self->bvh_mesh.has_node_getter = true;
    self->bvh_mesh.get_node = kernels_of(skin)->get_node;
    self->bvh_mesh.get_block = kernels_of(skin)->get_block;
    self->bvh_mesh.blocks_per_leaf = self->rest->bvh_mesh.blocks_per_leaf;
    self->bvh_mesh.block_count = self->rest->bvh_mesh.block_count;
    self->bvh_mesh.leaves = self->rest->bvh_mesh.leaves;
    self->bvh_mesh.leaf_size = self->rest->bvh_mesh.leaf_size;
    self->matrices = octo_allocate(&made->heap, matrix_floats(skin) + skin->morph_count, sizeof(float));
    self->morph_weights = self->matrices ? self->matrices + matrix_floats(skin) : NULL;
    return octo_mesh_finish(made, self->matrices ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY, posed);
}

static bool has_pose(const octo_posed_mesh *mesh, const octo_pose *pose)
{
    /* NOLINTBEGIN(bugprone-suspicious-memory-comparison): other bits for the same numbers only count as a change */
    return memcmp(mesh->matrices, pose->joint_matrices, pose->joint_count * sizeof(float[16])) == 0 &&
           (pose->morph_count == 0 ||
            memcmp(mesh->morph_weights, pose->morph_weights, pose->morph_count * sizeof(float)) == 0);
    /* NOLINTEND(bugprone-suspicious-memory-comparison) */
}

octo_status octo_pose_mesh(octo_mesh *mesh, const octo_pose *pose, const octo_allocator *allocator, octo_mesh **posed,
                           bool *is_change)
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    const octo_vertex_mesh *rest = (const octo_vertex_mesh *)mesh;
    if (pose->joint_count != rest->skin->joint_count || pose->morph_count != rest->skin->morph_count) {
        return OCTO_ERROR_BAD_COUNT;
    }
    const octo_pose full = {.joint_matrices = pose->joint_count > 0 ? pose->joint_matrices : identity,
                            .joint_count = octo_matrix_count(rest->skin),
                            .morph_weights = pose->morph_weights,
                            .morph_count = pose->morph_count};
    if (!full.joint_matrices || (full.morph_count > 0 && !full.morph_weights)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    *is_change = !*posed || !has_pose((const octo_posed_mesh *)*posed, &full);
    if (!*is_change) {
        return OCTO_OK;
    }
    octo_box bounds;
    float margin = 0;
    OCTO_TRY(kernels_of(rest->skin)->measure_pose(rest, &full, &bounds, &margin));
    if (!*posed || (*posed)->references > 1) {
        octo_mesh *shared = *posed;
        OCTO_TRY(new_posed_mesh(mesh, allocator, posed));
        octo_mesh_release(shared);
    }
    octo_posed_mesh *self = (octo_posed_mesh *)*posed;
    self->bvh_mesh.base.bounds = bounds;
    self->margin = margin;
    memcpy(self->matrices, full.joint_matrices, full.joint_count * sizeof(float[16]));
    if (full.morph_count > 0) {
        memcpy(self->morph_weights, full.morph_weights, full.morph_count * sizeof(float));
    }
    return OCTO_OK;
}
