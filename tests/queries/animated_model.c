/* A real character, in the poses of its own clip and in random ones, against the same mesh skinned by the test. */
#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_skin.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

enum { INFLUENCES = 8, MOST_JOINTS = 64, POSES = 8, RAYS = 600 };

typedef struct aiMatrix4x4 matrix;

/* One of the character's meshes. Scene 0 has it posed, and scene 1 skinned by the test. */
typedef struct piece {
    const struct aiScene *model;
    const struct aiMesh *source;
    uint16_t *joints;
    float *weights, *posed;
    uint32_t *indices;
    octo_skin_desc skin;
    octo_mesh_desc desc;
    octo_scene *scenes[2];
    octo_object object;
} piece;

static void read_skin(piece *part)
{
    const struct aiMesh *source = part->source;
    part->joints = test_calloc(source->mNumVertices, INFLUENCES * sizeof *part->joints);
    part->weights = test_calloc(source->mNumVertices, INFLUENCES * sizeof *part->weights);
    assert_in_range(source->mNumBones, 1, MOST_JOINTS);
    for (unsigned joint = 0; joint < source->mNumBones; joint++) {
        for (unsigned i = 0; i < source->mBones[joint]->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &source->mBones[joint]->mWeights[i];
            size_t place = (size_t)weight->mVertexId * INFLUENCES;
            while (part->weights[place] > 0) {
                assert_int_not_equal(++place % INFLUENCES, 0);
            }
            part->joints[place] = (uint16_t)joint;
            part->weights[place] = weight->mWeight;
        }
    }
    part->skin = (octo_skin_desc){part->joints, part->weights, INFLUENCES, .joint_count = source->mNumBones};
}

static void open_piece(piece *part, octo_storage storage)
{
    const struct aiMesh *source = part->source;
    read_skin(part);
    part->posed = test_calloc(source->mNumVertices, sizeof(float[3]));
    part->indices = test_calloc(source->mNumFaces, sizeof(uint32_t[3]));
    for (size_t i = 0; i < source->mNumFaces; i++) {
        memcpy(&part->indices[3 * i], source->mFaces[i].mIndices, sizeof(uint32_t[3]));
    }
    part->desc = (octo_mesh_desc){(const float *)source->mVertices,
                                  source->mNumVertices,
                                  .indices = part->indices,
                                  .index_count = 3 * (size_t)source->mNumFaces,
                                  .storage = storage,
                                  .skin = &part->skin};
    octo_object_desc desc = {.is_pickable = true};
    assert_ok(octo_mesh_create(&part->desc, &desc.mesh));
    for (int i = 0; i < 2; i++) {
        part->scenes[i] = new_scene(&(octo_scene_desc){.has_repeatable_handles = true});
        part->object = new_object(part->scenes[i], &desc);
    }
    octo_mesh_release(desc.mesh);
}

static void close_piece(piece *part)
{
    octo_scene_destroy(part->scenes[0]);
    octo_scene_destroy(part->scenes[1]);
    test_free(part->indices);
    test_free(part->posed);
    test_free(part->weights);
    test_free(part->joints);
}

/* A node's transform at the key that lies `share` of the way through the clip, or else turned at random. */
static matrix local_matrix(const piece *part, const struct aiNode *node, float share, rng *source)
{
    matrix local = node->mTransformation;
    const struct aiAnimation *clip = part->model->mAnimations[0];
    for (unsigned i = 0; i < clip->mNumChannels && !source; i++) {
        const struct aiNodeAnim *keys = clip->mChannels[i];
        if (strcmp(keys->mNodeName.data, node->mName.data) == 0) {
            aiMatrix4FromScalingQuaternionPosition(
                &local, &keys->mScalingKeys[(size_t)(share * (float)keys->mNumScalingKeys)].mValue,
                &keys->mRotationKeys[(size_t)(share * (float)keys->mNumRotationKeys)].mValue,
                &keys->mPositionKeys[(size_t)(share * (float)keys->mNumPositionKeys)].mValue);
        }
    }
    if (source) {
        float axis[3];
        random_direction(source, axis);
        matrix turn;
        aiMatrix4FromRotationAroundAxis(&turn, &(struct aiVector3D){axis[0], axis[1], axis[2]},
                                        random_between(source, -1.5f, 1.5f));
        aiMultiplyMatrix4(&local, &turn);
    }
    return local;
}

/* NOLINTNEXTLINE(misc-no-recursion): the skeleton is a few levels deep */
static void pose_node(const piece *part, const struct aiNode *node, matrix world, float share, rng *source,
                      matrix joints[MOST_JOINTS])
{
    const matrix local = local_matrix(part, node, share, source);
    aiMultiplyMatrix4(&world, &local);
    for (unsigned joint = 0; joint < part->source->mNumBones; joint++) {
        if (strcmp(part->source->mBones[joint]->mName.data, node->mName.data) == 0) {
            joints[joint] = world;
            aiMultiplyMatrix4(&joints[joint], &part->source->mBones[joint]->mOffsetMatrix);
            aiTransposeMatrix4(&joints[joint]);
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        pose_node(part, node->mChildren[i], world, share, source, joints);
    }
}

static void pose_piece(const piece *part, float share, rng *source)
{
    matrix joints[MOST_JOINTS] = {0};
    matrix identity;
    aiIdentityMatrix4(&identity);
    pose_node(part, part->model->mRootNode, identity, share, source, joints);
    const octo_pose pose = {(const float *)joints, .joint_count = part->skin.joint_count};
    assert_ok(octo_object_set_pose(part->scenes[0], part->object, &pose));
    oracle_skin(&part->desc, &pose, part->posed);
    octo_mesh *plain = NULL;
    assert_ok(octo_mesh_create(&(octo_mesh_desc){part->posed, part->desc.vertex_count, .indices = part->indices,
                                                 .index_count = part->desc.index_count},
                               &plain));
    assert_ok(octo_object_set_mesh(part->scenes[1], part->object, plain));
    octo_mesh_release(plain);
}

/* The rays aim at vertices and edges. A plain mesh is watertight there, so one with the same hits is too. */
static void compare_piece(const piece *part, rng *source)
{
    size_t hit_count = 0;
    for (int i = 0; i < RAYS; i++) {
        const uint32_t *corners = &part->indices[3 * random_below(source, part->source->mNumFaces)];
        const dvec from = dvec_of(&part->posed[3 * (size_t)corners[0]]);
        const dvec edge = dvec_sub(dvec_of(&part->posed[3 * (size_t)corners[1]]), from);
        octo_ray ray = {0};
        random_direction(source, ray.direction);
        dvec_store(dvec_step(dvec_step(from, edge, i % 2 ? 0 : 0.4), dvec_of(ray.direction), -3), ray.origin);
        const octo_hit hit =
            i < 4 ? verified_pick(part->scenes[0], &part->object, 1, &ray, NULL) : pick_ray(part->scenes[0], ray, NULL);
        const octo_hit twin = pick_ray(part->scenes[1], ray, NULL);
        assert_true(same_hit(&hit, &twin));
        assert_int_equal(count_hits(part->scenes[0], ray, NULL), count_hits(part->scenes[1], ray, NULL));
        hit_count += hit.outcome == OCTO_HIT;
    }
    assert_true(hit_count > RAYS * 3 / 4);
}

static void compare_poses(const struct aiScene *model, bool is_random)
{
    rng source = {1};
    for (unsigned i = 0; i < 3 * model->mNumMeshes; i++) {
        piece part = {.model = model, .source = model->mMeshes[i / 3]};
        open_piece(&part, (octo_storage)(i % 3));
        double travel = 0;
        for (int pose = 0; pose < POSES; pose++) {
            const dvec before = dvec_of(part.posed);
            pose_piece(&part, (float)pose / POSES, is_random ? &source : NULL);
            travel += pose > 0 ? dvec_distance(before, dvec_of(part.posed)) : 0;
            compare_piece(&part, &source);
        }
        assert_true(travel > 0.01);
        close_piece(&part);
    }
}

static void character_equals_its_skinned_twin_through_its_clip(void **state)
{
    compare_poses(*(const struct aiScene **)*state, false);
}

static void character_equals_its_skinned_twin_under_random_rotations(void **state)
{
    compare_poses(*(const struct aiScene **)*state, true);
}

int main(void)
{
    const char *path = ASSIMP_MODELS "/X/BCN_Epileptic.X";
    const struct aiScene *model = aiImportFile(path, aiProcess_Triangulate | aiProcess_JoinIdenticalVertices);
    if (!model || model->mNumMeshes == 0 || model->mNumAnimations == 0) {
        print_error("%s: %s\n", path, aiGetErrorString());
        return 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(character_equals_its_skinned_twin_through_its_clip, (void *)&model),
        cmocka_unit_test_prestate(character_equals_its_skinned_twin_under_random_rotations, (void *)&model),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    aiReleaseImport(model);
    return failures;
}
