#include "support/random_skin.h"

#include "support/dvec.h"

static dvec position_of(const octo_mesh_desc *mesh, size_t vertex)
{
    const size_t stride = mesh->position_stride > 0 ? mesh->position_stride / sizeof(float) : 3;
    return dvec_of(mesh->positions + vertex * stride);
}

static uint32_t influences_of(const octo_skin_desc *skin)
{
    return skin->influence_count > 0 ? skin->influence_count : 4;
}

/* The joints lie in a row along a random axis, and a vertex follows those near it. */
static void make_influences(rng *source, const octo_mesh_desc *mesh, random_skin *skin)
{
    skin->desc.joints = skin->joints;
    skin->desc.weights = skin->weights;
    skin->desc.joint_count = 1 + (uint32_t)random_below(source, SKIN_JOINTS);
    skin->desc.influence_count = (uint32_t)random_below(source, SKIN_INFLUENCES + 1);
    const uint32_t count = influences_of(&skin->desc);
    float axis[3];
    random_direction(source, axis);
    for (size_t i = 0; i < mesh->vertex_count * count; i++) {
        const double along = dvec_dot(position_of(mesh, i / count), dvec_of(axis));
        const double place = (0.5 + 0.49 * sin(along)) * skin->desc.joint_count;
        const size_t joint = (size_t)place + i % count;
        const bool is_used =
            joint < skin->desc.joint_count && (i % count == 0 || sin(9 * place + (double)joint) > -0.5);
        skin->joints[i] = is_used ? (uint16_t)joint : UINT16_MAX;
        skin->weights[i] = is_used ? (float)(130 + 125 * sin(3 * place + (double)joint)) : 0;
    }
}

/* Each morph moves only the vertices on one side of a plane. */
static void make_morphs(rng *source, const octo_mesh_desc *mesh, random_skin *skin)
{
    skin->desc.morph_offsets = skin->offsets;
    skin->desc.morph_count = 1 + (uint32_t)random_below(source, SKIN_MORPHS);
    for (size_t morph = 0; morph < skin->desc.morph_count; morph++) {
        float side[3];
        float push[3];
        random_direction(source, side);
        random_direction(source, push);
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            const double size = fmin(fmax(dvec_dot(position_of(mesh, i), dvec_of(side)), 0), 1);
            dvec_store(dvec_scale(dvec_of(push), size), &skin->offsets[3 * (morph * mesh->vertex_count + i)]);
        }
    }
}

void make_random_skin(rng *source, const octo_mesh_desc *mesh, random_skin *skin)
{
    skin->desc = (octo_skin_desc){0};
    const size_t kind = random_below(source, 5);
    if (kind > 0) {
        make_influences(source, mesh, skin);
    }
    if (kind < 3) {
        make_morphs(source, mesh, skin);
    }
}

void make_random_pose(rng *source, uint32_t joint_count, uint32_t morph_count, float amount, random_pose *pose)
{
    pose->pose = (octo_pose){pose->matrices, joint_count, pose->weights, .morph_count = morph_count};
    for (size_t joint = 0; joint < joint_count; joint++) {
        float *matrix = &pose->matrices[16 * joint];
        float direction[3];
        random_direction(source, direction);
        const dvec axis = dvec_of(direction);
        const double angle = random_between(source, -amount, amount);
        for (size_t column = 0; column < 3; column++) {
            const dvec unit = {column == 0, column == 1, column == 2};
            const dvec turned = dvec_step(dvec_step(dvec_scale(unit, cos(angle)), dvec_cross(axis, unit), sin(angle)),
                                          axis, dvec_dot(axis, unit) * (1 - cos(angle)));
            const float scale = amount > 1 && random_chance(source, 0.2f) ? roundf(random_between(source, -2, 2)) : 1;
            dvec_store(dvec_scale(turned, scale), &matrix[4 * column]);
            matrix[4 * column + 3] = 0;
        }
        random_vector(source, -amount / 2, amount / 2, &matrix[12]);
        matrix[15] = 1;
    }
    for (size_t morph = 0; morph < morph_count; morph++) {
        pose->weights[morph] = random_chance(source, 0.2f) ? 0 : random_between(source, -amount, amount);
    }
}

octo_status new_skinned_torus(rng *source, const octo_allocator *allocator, octo_mesh **mesh)
{
    octo_mesh *plain = NULL;
    octo_mesh_info info = {0};
    octo_status status = octo_mesh_create_torus(&(octo_torus_desc){1, 0.4f, 24, 12, .allocator = NULL}, &plain);
    if (status == OCTO_OK && (status = octo_mesh_get_info(plain, &info)) == OCTO_OK) {
        random_skin skin;
        const octo_mesh_desc desc = {info.positions,
                                     info.vertex_count,
                                     .indices = info.indices,
                                     .index_count = 3 * info.primitive_count,
                                     .uvs = info.uvs,
                                     .allocator = allocator,
                                     .storage = (octo_storage)random_below(source, 2),
                                     .skin = &skin.desc};
        make_random_skin(source, &desc, &skin);
        status = octo_mesh_create(&desc, mesh);
    }
    octo_mesh_release(plain);
    return status;
}

octo_status pose_at_random(rng *source, octo_scene *scene, octo_object object, float amount)
{
    octo_object_info info = {0};
    octo_mesh_info mesh = {0};
    (void)octo_object_get_info(scene, object, &info);
    (void)octo_mesh_get_info(info.mesh, &mesh);
    random_pose pose;
    make_random_pose(source, mesh.joint_count, mesh.morph_count, amount, &pose);
    return octo_object_set_pose(scene, object, &pose.pose);
}

static dvec skin_point(const octo_skin_desc *skin, const octo_pose *pose, size_t vertex, dvec point)
{
    const size_t first = vertex * influences_of(skin);
    const size_t end = first + influences_of(skin);
    double total = 0;
    for (size_t i = first; i < end; i++) {
        total += skin->weights[i];
    }
    dvec columns[4] = {{0}};
    for (size_t i = first; i < end; i++) {
        for (size_t column = 0; column < 4 && skin->weights[i] > 0; column++) {
            const float *values = &pose->joint_matrices[16 * (size_t)skin->joints[i] + 4 * column];
            columns[column] = dvec_step(columns[column], dvec_of(values), skin->weights[i] / total);
        }
    }
    return dvec_step(columns[3], dvec_blend(columns, point), 1);
}

void oracle_skin(const octo_mesh_desc *mesh, const octo_pose *pose, float *positions)
{
    const octo_skin_desc *skin = mesh->skin;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        dvec point = position_of(mesh, vertex);
        for (size_t morph = 0; morph < skin->morph_count; morph++) {
            point = dvec_step(point, dvec_of(&skin->morph_offsets[3 * (morph * mesh->vertex_count + vertex)]),
                              pose->morph_weights[morph]);
        }
        dvec_store(skin->joints ? skin_point(skin, pose, vertex, point) : point, &positions[3 * vertex]);
    }
}
