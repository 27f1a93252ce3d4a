/* Checking, copying and freeing a skin. */
#include "shape/skin.h"

#include "base/result.h"
#include "geometry/checks.h"
#include "shape/vertex_kernel.h"

enum { DEFAULT_INFLUENCES = 4 };

octo_status octo_check_skin_desc(const octo_skin_desc *desc)
{
    const bool has_joints = desc->joints || desc->weights || desc->joint_count > 0;
    if ((has_joints && (!desc->joints || !desc->weights)) || (desc->morph_count > 0 && !desc->morph_offsets)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (desc->joint_count == 0 && (has_joints || desc->morph_count == 0)) {
        return OCTO_ERROR_BAD_COUNT;
    }
    const bool is_within_limits = desc->joint_count <= OCTO_MAX_JOINTS && desc->morph_count <= OCTO_MAX_MORPHS &&
                                  desc->influence_count <= OCTO_MAX_INFLUENCES;
    return is_within_limits ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

static octo_status check_influences(const octo_skin *skin, size_t vertex)
{
    const uint16_t *joints = &skin->joints[vertex * skin->influence_count];
    const float *weights = &skin->weights[vertex * skin->influence_count];
    for (uint32_t i = 0; i < skin->influence_count; i++) {
        OCTO_TRY(octo_check_length(weights[i]));
        if (weights[i] > 0 && joints[i] >= skin->joint_count) {
            return OCTO_ERROR_BAD_INDEX;
        }
    }
    return octo_all_zero(weights, skin->influence_count) ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

static octo_status copy_influences(octo_skin *skin, octo_heap *heap, const octo_skin_desc *desc, size_t vertex_count)
{
    skin->influence_count = desc->influence_count > 0 ? desc->influence_count : DEFAULT_INFLUENCES;
    skin->joints = octo_allocate_copy(heap, desc->joints, vertex_count, skin->influence_count * sizeof *skin->joints);
    skin->weights =
        octo_allocate_copy(heap, desc->weights, vertex_count, skin->influence_count * sizeof *skin->weights);
    if (!skin->joints || !skin->weights) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        OCTO_TRY(check_influences(skin, vertex));
    }
    return OCTO_OK;
}

static octo_status copy_morphs(octo_skin *skin, octo_heap *heap, const octo_skin_desc *desc, size_t vertex_count)
{
    skin->morph_offsets =
        octo_allocate_copy(heap, desc->morph_offsets, vertex_count, skin->morph_count * sizeof(float[3]));
    if (!skin->morph_offsets) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const size_t count = 3 * vertex_count * skin->morph_count;
    OCTO_TRY(octo_check_floats(skin->morph_offsets, count));
    for (size_t i = 0; i < count; i++) {
        if (fabsf(skin->morph_offsets[i]) > OCTO_MAX_COORDINATE) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
    }
    return OCTO_OK;
}

octo_status octo_add_skin(octo_vertex_mesh *mesh, const octo_skin_desc *desc)
{
    octo_heap *heap = &mesh->bvh_mesh.base.heap;
    octo_skin *skin = mesh->skin = octo_allocate(heap, 1, sizeof *skin);
    if (!skin) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *skin = (octo_skin){.joint_count = desc->joint_count,
                        .morph_count = desc->morph_count,
                        .instruction_set = octo_mesh_instruction_set()};
    OCTO_TRY(skin->joint_count > 0 ? copy_influences(skin, heap, desc, mesh->vertex_count) : OCTO_OK);
    OCTO_TRY(skin->morph_count > 0 ? copy_morphs(skin, heap, desc, mesh->vertex_count) : OCTO_OK);
    return octo_build_skin_nodes(mesh);
}

void octo_free_skin(octo_vertex_mesh *mesh)
{
    octo_heap *heap = &mesh->bvh_mesh.base.heap;
    octo_skin *skin = mesh->skin;
    if (skin->nodes) {
        octo_free(heap, skin->root_joints, octo_root_joint_groups(skin), sizeof *skin->root_joints);
        octo_free(heap, skin->root_offsets, skin->nodes->morph_count, sizeof *skin->root_offsets);
    }
    OCTO_ARRAY_FREE(heap, &skin->owners);
    OCTO_ARRAY_FREE(heap, &skin->boxes);
    octo_free(heap, skin->nodes, skin->node_count, sizeof *skin->nodes);
    octo_free(heap, skin->morph_offsets, mesh->vertex_count, skin->morph_count * sizeof(float[3]));
    octo_free(heap, skin->weights, mesh->vertex_count, skin->influence_count * sizeof *skin->weights);
    octo_free(heap, skin->joints, mesh->vertex_count, skin->influence_count * sizeof *skin->joints);
    octo_free(heap, skin, 1, sizeof *skin);
}
