/* Posed meshes, against twins that the test skins itself and picks as plain meshes. */
#include "support/counting_allocator.h"
#include "support/dvec.h"
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_skin.h"

#include <fenv.h>
#include <string.h>

/* Scene 0 has the posed object, and scene 1 its twin. Both have the same handle. */
typedef struct twins {
    octo_scene *scenes[2];
    octo_object object;
    octo_mesh *torus; /* It lends its arrays. */
    octo_mesh_desc desc;
    random_skin skin;
    float posed[3 * SKIN_VERTICES];
} twins;

static void make_twins(twins *both, uint64_t seed, rng *source, octo_shape shape)
{
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){1, 0.4f, 36, 20, .allocator = NULL}, &both->torus));
    const octo_mesh_info info = mesh_info(both->torus);
    both->desc = (octo_mesh_desc){
        info.positions,          info.vertex_count, .indices = info.indices, .index_count = 3 * info.primitive_count,
        .uvs = info.uvs,         .shape = shape,    .asset_id = 7,           .storage = (octo_storage)(seed % 3),
        .skin = &both->skin.desc};
    make_random_skin(source, &both->desc, &both->skin);
    octo_object_desc desc = {.is_pickable = true, .scale = {2, -1.5f, 2.5f}};
    random_rotation(source, desc.rotation);
    assert_ok(octo_mesh_create(&both->desc, &desc.mesh));
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const octo_instruction_set set = sets[random_below(source, supported_instruction_sets(sets))];
    for (int i = 0; i < 2; i++) {
        both->scenes[i] = new_scene(&(octo_scene_desc){.has_repeatable_handles = true, .instruction_set = set});
        both->object = new_object(both->scenes[i], &desc);
    }
    octo_mesh_release(desc.mesh);
}

static void pose_twins(twins *both, rng *source, float amount)
{
    random_pose pose;
    make_random_pose(source, both->skin.desc.joint_count, both->skin.desc.morph_count, amount, &pose);
    assert_ok(octo_object_set_pose(both->scenes[0], both->object, &pose.pose));
    oracle_skin(&both->desc, &pose.pose, both->posed);
    memset(&pose, 0xff, sizeof pose);
    octo_mesh_desc plain = both->desc;
    plain.positions = both->posed;
    plain.storage = OCTO_STORAGE_FAST;
    plain.skin = NULL;
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&plain, &mesh));
    assert_ok(octo_object_set_mesh(both->scenes[1], both->object, mesh));
    octo_mesh_release(mesh);
}

static void free_twins(twins *both)
{
    octo_scene_destroy(both->scenes[0]);
    octo_scene_destroy(both->scenes[1]);
    octo_mesh_release(both->torus);
}

/* From anywhere, through a vertex, where a box that is too small would show. */
static octo_ray ray_at_vertex(const twins *both, rng *source)
{
    float matrix[16];
    assert_ok(octo_object_get_world_matrix(both->scenes[0], both->object, matrix));
    octo_ray ray = {0};
    random_vector(source, -6, 6, ray.origin);
    const dvec target = dvec_of(&both->posed[3 * random_below(source, both->desc.vertex_count)]);
    dvec_store(dvec_sub(dvec_transform(matrix, target), dvec_of(ray.origin)), ray.direction);
    return ray;
}

static void rays_give_the_bits_of_brute_force_and_of_the_twin(uint64_t seed)
{
    rng source = {seed};
    twins both;
    make_twins(&both, seed, &source, OCTO_SHAPE_TRIANGLES);
    size_t hit_count = 0;
    for (int frame = 0; frame < 3; frame++) {
        pose_twins(&both, &source, frame == 0 ? 0.2f : 0.9f * (float)frame);
        octo_ray rays[200];
        octo_hit batch[COUNT_OF(rays)];
        for (size_t i = 0; i < COUNT_OF(rays); i++) {
            rays[i] = ray_at_vertex(&both, &source);
        }
        assert_ok(octo_pick_batch(both.scenes[0], rays, COUNT_OF(rays), NULL, batch));
        for (size_t i = 0; i < COUNT_OF(rays); i++) {
            const octo_hit hit = i < 10 && frame < 2 ? verified_pick(both.scenes[0], &both.object, 1, &rays[i], NULL)
                                                     : pick_ray(both.scenes[0], rays[i], NULL);
            const octo_hit twin = pick_ray(both.scenes[1], rays[i], NULL);
            assert_true(same_hit(&hit, &twin));
            assert_true(same_hit(&hit, &batch[i]));
            assert_int_equal(count_hits(both.scenes[0], rays[i], NULL), count_hits(both.scenes[1], rays[i], NULL));
            hit_count += hit.outcome == OCTO_HIT;
        }
    }
    assert_true(hit_count > 400);
    free_twins(&both);
}

static size_t compare_snaps(const twins *both, const octo_snap_query *query)
{
    octo_snap_point points[2][4];
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(octo_snap(both->scenes[i], query, points[i], 4, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    for (size_t i = 0; i < counts[0]; i++) {
        assert_vec3_near(points[0][i].point, points[1][i].point, 0);
        assert_false(points[0][i].is_rest_pose);
    }
    return counts[0];
}

static size_t compare_regions(const twins *both, const octo_region *region)
{
    size_t counts[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(octo_select(both->scenes[i], region, NULL, 0, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    return counts[0];
}

static void screen_queries_find_what_they_find_on_the_twin(uint64_t seed)
{
    static const octo_shape shapes[] = {OCTO_SHAPE_TRIANGLES, OCTO_SHAPE_LINES, OCTO_SHAPE_POINTS};
    rng source = {seed};
    twins both;
    make_twins(&both, seed, &source, shapes[seed / 3 % 3]);
    pose_twins(&both, &source, 0.8f);
    const octo_camera camera = stage_perspective();
    size_t found[3] = {0};
    for (int i = 0; i < 60; i++) {
        const float x = random_between(&source, 320, 480);
        const float y = random_between(&source, 220, 380);
        const octo_hit hits[] = {pick_pixel(both.scenes[0], camera, x, y, NULL),
                                 pick_pixel(both.scenes[1], camera, x, y, NULL)};
        assert_true(same_hit(&hits[0], &hits[1]));
        found[0] += hits[0].outcome == OCTO_HIT;
        const octo_snap_feature feature = i % 2 ? OCTO_SNAP_EDGES : OCTO_SNAP_VERTICES;
        found[1] +=
            compare_snaps(&both, &(octo_snap_query){&camera, NULL, x, y, feature, 20, .unoccluded_only = i < 20});
        const float reach = i % 2 ? 3 : 150;
        found[2] += compare_regions(&both, &(octo_region){&camera,
                                                          OCTO_REGION_RECTANGLE,
                                                          {x - reach, y - reach},
                                                          {x + reach, y + reach},
                                                          .mode = i % 2 ? OCTO_REGION_TOUCHING : OCTO_REGION_ENCLOSED});
    }
    assert_true(found[0] > 0 && found[1] > 0 && found[2] > 0);
    octo_box boxes[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(octo_object_get_world_bounds(both.scenes[i], both.object, &boxes[i]));
    }
    for (int axis = 0; axis < 3; axis++) {
        assert_true(boxes[0].min[axis] <= boxes[1].min[axis] && boxes[0].max[axis] >= boxes[1].max[axis]);
    }
    free_twins(&both);
}

static void ray_skins_only_the_triangles_near_it(uint64_t seed)
{
    enum { RAYS = 100 };
    rng source = {seed};
    twins both;
    make_twins(&both, seed, &source, OCTO_SHAPE_TRIANGLES);
    pose_twins(&both, &source, 0.1f);
    uint64_t tested = 0;
    for (int i = 0; i < RAYS; i++) {
        octo_query_stats stats = {0};
        (void)pick_ray(both.scenes[0], ray_at_vertex(&both, &source), OPTIONS(.stats = &stats));
        tested += stats.triangles_tested;
    }
    assert_in_range(tested / RAYS, 8, both.desc.index_count / 3 / 10);
    free_twins(&both);
}

/* A triangle about the origin whose corners follow joint 1, and that morph 0 moves by 1 along y. */
typedef struct flag {
    uint16_t joints[3][4];
    float weights[3][4];
    float offsets[3][3];
    octo_skin_desc skin;
    octo_mesh_desc desc;
    float matrices[2][16];
    float morph_weight;
    octo_pose pose;
} flag;

static void make_flag(flag *made)
{
    static const float positions[] = {-0.5f, -0.5f, 0, 0.5f, -0.5f, 0, 0, 0.5f, 0};
    *made = (flag){
        .joints = {{1, 9}, {1, 9}, {1, 9}},
        .weights = {{255}, {0.5f}, {1}},
        .offsets = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}},
        .skin = {made->joints[0], made->weights[0], 0, 2, made->offsets[0], .morph_count = 1},
        .desc = {positions, 3, .skin = &made->skin},
        .pose = {made->matrices[0], 2, &made->morph_weight, .morph_count = 1},
    };
    memcpy(made->matrices[0], TRANSLATION(0, 0, 0), sizeof made->matrices[0]);
    memcpy(made->matrices[1], TRANSLATION(2, 0, 0), sizeof made->matrices[1]);
}

static octo_object stage_flag(octo_scene *scene, flag *made)
{
    make_flag(made);
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&made->desc, &mesh));
    return stage_object(scene, "flag", mesh, VEC3(0, 0, 0));
}

static void morphs_come_before_joints_and_joints_before_the_transform(void **state)
{
    flag made;
    const octo_object object = stage_flag(*state, &made);
    made.matrices[1][5] = 3;
    made.morph_weight = -2;
    assert_ok(octo_object_set_pose(*state, object, &made.pose));
    assert_ok(octo_object_set_scale(*state, object, VEC3(10, 1, 1)));
    const octo_hit hit = pick_at(*state, 20, -6, NULL);
    assert_hit(hit, object, 10);
    assert_vec3_near(hit.local_point, VEC3(2, -6, 0), 1e-5);
}

static void each_object_has_its_own_pose_until_its_mesh_changes(void **state)
{
    octo_scene *scene = *state;
    flag made;
    const octo_object first = stage_flag(scene, &made);
    octo_mesh *mesh = object_info(scene, first).mesh;
    assert_int_equal(mesh_info(mesh).joint_count, 2);
    assert_int_equal(mesh_info(mesh).morph_count, 1);
    assert_ok(octo_object_set_pose(scene, first, &made.pose));
    const octo_object second = stage_object(scene, NULL, octo_mesh_retain(mesh), VEC3(0, 0, 0));
    assert_ptr_equal(object_info(scene, second).posed_mesh, mesh);
    assert_hit(pick_at(scene, 0, 0, NULL), second, 10);
    assert_ok(octo_object_set_mesh(scene, first, mesh));
    assert_ok(octo_object_set_depth_bias(scene, first, 0.1f));
    assert_ok(octo_object_set_depth_bias(scene, first, 0));
    assert_hit(pick_at(scene, 2, 0, NULL), first, 10);

    const uint64_t revision = octo_scene_revision(scene);
    assert_ok(octo_object_set_pose(scene, first, &made.pose));
    assert_ok(octo_object_set_pose(scene, second, NULL));
    assert_int_equal(octo_scene_revision(scene), revision);

    assert_ok(octo_object_set_pose(scene, first, NULL));
    assert_miss(pick_at(scene, 2, 0, NULL));
    assert_ok(octo_object_set_pose(scene, first, &made.pose));
    assert_ok(octo_object_set_mesh(scene, first, NULL));
    assert_ok(octo_object_set_mesh(scene, first, mesh));
    assert_miss(pick_at(scene, 2, 0, NULL));
}

static void only_a_first_or_retained_pose_allocates(void **state)
{
    (void)state;
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    octo_scene *scene = new_scene(&(octo_scene_desc){.allocator = &allocator});
    flag made;
    const octo_object object = stage_flag(scene, &made);
    assert_ok(octo_object_set_pose(scene, object, &made.pose));
    assert_ok(octo_scene_refresh(scene));
    const size_t requests = counts.requests;
    made.matrices[1][12] = 4;
    assert_ok(octo_object_set_pose(scene, object, &made.pose));
    assert_hit(pick_at(scene, 4, 0, NULL), object, 10);
    assert_int_equal(counts.requests, requests);

    octo_mesh *kept = octo_mesh_retain(object_info(scene, object).posed_mesh);
    made.matrices[1][12] = 6;
    counts.fail_at = counts.requests + 2;
    assert_status(octo_object_set_pose(scene, object, &made.pose), OCTO_ERROR_OUT_OF_MEMORY);
    assert_hit(pick_at(scene, 4, 0, NULL), object, 10);
    assert_ok(octo_object_set_pose(scene, object, &made.pose));
    assert_hit(pick_at(scene, 6, 0, NULL), object, 10);
    const octo_object statue = stage_object(scene, NULL, octo_mesh_retain(kept), VEC3(0, 0, 0));
    assert_hit(pick_at(scene, 4, 0, NULL), statue, 10);
    assert_status(octo_object_set_pose(scene, statue, &made.pose), OCTO_ERROR_WRONG_SHAPE);
    octo_scene_destroy(scene);

    octo_primitive primitive;
    assert_ok(octo_mesh_get_primitive(kept, 0, &primitive));
    assert_vec3_near(primitive.positions[2], VEC3(4, 0.5f, 0), 0);
    octo_mesh_release(kept);
    assert_int_equal(counts.live_bytes, 0);
}

static void pose_is_followed_inside_a_large_group_that_has_moved(void **state)
{
    octo_scene *scene = *state;
    flag made;
    const octo_object object = stage_flag(scene, &made);
    const octo_object group = new_object(scene, NULL);
    assert_ok(octo_object_set_parent(scene, object, group));
    for (int i = 0; i < 300; i++) {
        assert_ok(octo_object_set_parent(scene, stage_cube(scene, NULL, (float)i, 50, 0), group));
    }
    for (int frame = 1; frame < 5; frame++) {
        assert_ok(octo_object_set_position(scene, group, VEC3(0, (float)frame, 0)));
        made.matrices[1][12] = -10 * (float)frame;
        assert_ok(octo_object_set_pose(scene, object, &made.pose));
        assert_hit(pick_at(scene, made.matrices[1][12], (float)frame, NULL), object, 10);
    }
}

static void hover_follows_an_animation_under_a_still_pointer(void **state)
{
    octo_scene *scene = *state;
    flag made;
    const octo_object object = stage_flag(scene, &made);
    const octo_camera camera = stage_orthographic();
    octo_manager *manager = NULL;
    assert_ok(octo_manager_create(scene, NULL, &manager));
    assert_ok(octo_manager_set_camera(manager, &camera));
    assert_ok(octo_manager_feed(manager, &(octo_input){.x = 600, .y = 300}, NULL));
    for (int frame = 0; frame < 5; frame++) {
        made.matrices[1][12] = (float)frame;
        assert_ok(octo_object_set_pose(scene, object, &made.pose));
        assert_ok(octo_manager_update(manager, 0.02f));
        assert_int_equal(octo_manager_is_hovered(manager, object), frame == 2);
    }
    octo_manager_destroy(manager);
}

#define assert_skin_refused(change, expected)                                                                          \
    do {                                                                                                               \
        make_flag(&made);                                                                                              \
        made.desc.allocator = &allocator;                                                                              \
        made.change;                                                                                                   \
        assert_status(octo_mesh_create(&made.desc, &mesh), expected);                                                  \
    } while (0)

static void bad_skin_is_refused_with_its_cause(void **state)
{
    (void)state;
    allocation_counts counts = {0};
    const octo_allocator allocator = counting_allocator(&counts);
    flag made;
    octo_mesh *mesh = NULL;
    assert_skin_refused(joints[2][0] = 2, OCTO_ERROR_BAD_INDEX);
    assert_skin_refused(weights[2][1] = 1e-30f, OCTO_ERROR_BAD_INDEX);
    assert_skin_refused(weights[2][3] = -1e-30f, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(weights[2][0] = 0, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(weights[2][3] = NAN, OCTO_ERROR_NOT_FINITE);
    assert_skin_refused(weights[0][0] = INFINITY, OCTO_ERROR_NOT_FINITE);
    assert_skin_refused(offsets[2][2] = NAN, OCTO_ERROR_NOT_FINITE);
    assert_skin_refused(offsets[2][2] = -2e18f, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(skin.joints = NULL, OCTO_ERROR_NULL_ARGUMENT);
    assert_skin_refused(skin.weights = NULL, OCTO_ERROR_NULL_ARGUMENT);
    assert_skin_refused(skin.morph_offsets = NULL, OCTO_ERROR_NULL_ARGUMENT);
    assert_skin_refused(skin.joint_count = 0, OCTO_ERROR_BAD_COUNT);
    assert_skin_refused(skin = (octo_skin_desc){0}, OCTO_ERROR_BAD_COUNT);
    assert_skin_refused(skin.joint_count = OCTO_MAX_JOINTS + 1, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(skin.influence_count = OCTO_MAX_INFLUENCES + 1, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(skin.morph_count = OCTO_MAX_MORPHS + 1, OCTO_ERROR_OUT_OF_RANGE);
    assert_skin_refused(desc.shape = OCTO_SHAPE_BOUNDS, OCTO_ERROR_UNSUPPORTED_OPTION);
    assert_null(mesh);
    assert_int_equal(counts.live_bytes, 0);

    make_flag(&made);
    assert_ok(octo_mesh_create(&made.desc, &mesh));
    octo_mesh *refitted = NULL;
    assert_status(octo_mesh_refit(mesh, made.desc.positions, 3, 0, &refitted), OCTO_ERROR_UNSUPPORTED_OPTION);
    octo_mesh_release(mesh);
}

#define assert_pose_refused(change, expected)                                                                          \
    do {                                                                                                               \
        make_flag(&made);                                                                                              \
        made.matrices[1][12] = 5;                                                                                      \
        made.change;                                                                                                   \
        assert_status(octo_object_set_pose(scene, object, &made.pose), expected);                                      \
    } while (0)

static void bad_pose_is_refused_with_its_cause_and_the_last_one_stays(void **state)
{
    octo_scene *scene = *state;
    flag made;
    const octo_object object = stage_flag(scene, &made);
    assert_ok(octo_object_set_pose(scene, object, &made.pose));
    assert_status(octo_object_set_pose(NULL, object, &made.pose), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_object_set_pose(scene, OCTO_NONE, &made.pose), OCTO_ERROR_DEAD_OBJECT);
    assert_status(octo_object_set_pose(scene, new_object(scene, NULL), &made.pose), OCTO_ERROR_WRONG_SHAPE);
    assert_status(octo_object_set_pose(scene, stage_cube(scene, NULL, 0, 9, 0), &made.pose), OCTO_ERROR_WRONG_SHAPE);
    const uint64_t revision = octo_scene_revision(scene);
    assert_pose_refused(pose.joint_count = 1, OCTO_ERROR_BAD_COUNT);
    assert_pose_refused(pose.joint_count = 3, OCTO_ERROR_BAD_COUNT);
    assert_pose_refused(pose.morph_count = 0, OCTO_ERROR_BAD_COUNT);
    assert_pose_refused(pose.joint_matrices = NULL, OCTO_ERROR_NULL_ARGUMENT);
    assert_pose_refused(pose.morph_weights = NULL, OCTO_ERROR_NULL_ARGUMENT);
    assert_pose_refused(matrices[0][9] = NAN, OCTO_ERROR_NOT_FINITE);
    assert_pose_refused(matrices[1][15] = -INFINITY, OCTO_ERROR_NOT_FINITE);
    assert_pose_refused(morph_weight = NAN, OCTO_ERROR_NOT_FINITE);
    assert_pose_refused(matrices[1][7] = -0.1f, OCTO_ERROR_NOT_AFFINE);
    assert_pose_refused(matrices[0][15] = -1, OCTO_ERROR_NOT_AFFINE);
    assert_pose_refused(matrices[1][15] = 2, OCTO_ERROR_NOT_AFFINE);
    assert_pose_refused(matrices[1][0] = 3e38f, OCTO_ERROR_OUT_OF_RANGE);
    assert_pose_refused(matrices[1][0] = made.matrices[1][12] = 9e17f, OCTO_ERROR_OUT_OF_RANGE);
    assert_pose_refused(morph_weight = -3e38f, OCTO_ERROR_OUT_OF_RANGE);
    assert_int_equal(octo_scene_revision(scene), revision);
    assert_hit(pick_at(scene, 2, 0, NULL), object, 10);
}

static void skin_at_every_limit_is_picked(void **state)
{
    flag made;
    make_flag(&made);
    uint16_t joints[3][OCTO_MAX_INFLUENCES];
    float weights[3][OCTO_MAX_INFLUENCES];
    for (size_t i = 0; i < 3 * COUNT_OF(joints[0]); i++) {
        joints[i % 3][i / 3] = (uint16_t)(OCTO_MAX_JOINTS - 1 - i);
        weights[i % 3][i / 3] = 3e38f;
    }
    float(*offsets)[9] = test_calloc(OCTO_MAX_MORPHS, sizeof *offsets);
    float *morph_weights = test_calloc(OCTO_MAX_MORPHS, sizeof *morph_weights);
    float(*matrices)[16] = test_calloc(OCTO_MAX_JOINTS, sizeof *matrices);
    for (size_t i = 0; i < OCTO_MAX_JOINTS; i++) {
        memcpy(matrices[i], made.matrices[1], sizeof matrices[i]);
        memcpy(offsets[i % OCTO_MAX_MORPHS], made.offsets, sizeof made.offsets);
        morph_weights[i % OCTO_MAX_MORPHS] = 0.125f;
    }
    made.skin = (octo_skin_desc){joints[0],       weights[0], OCTO_MAX_INFLUENCES,
                                 OCTO_MAX_JOINTS, offsets[0], .morph_count = OCTO_MAX_MORPHS};
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create(&made.desc, &mesh));
    const octo_object object = stage_object(*state, NULL, mesh, VEC3(0, 0, 0));
    const octo_pose pose = {matrices[0], OCTO_MAX_JOINTS, morph_weights, .morph_count = OCTO_MAX_MORPHS};
    assert_ok(octo_object_set_pose(*state, object, &pose));
    assert_hit(pick_at(*state, 2, 0.125f * OCTO_MAX_MORPHS, NULL), object, 10);
    test_free(matrices);
    test_free(morph_weights);
    test_free(offsets);
}

static void pose_of_any_size_raises_no_exception_and_loses_no_hit(uint64_t seed)
{
    static const float sizes[] = {1, 1e17f, 1e-20f, 1e-38f, 0, 1e9f};
    rng source = {seed};
    twins both;
    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    make_twins(&both, seed, &source, OCTO_SHAPE_TRIANGLES);
    random_pose pose;
    make_random_pose(&source, both.skin.desc.joint_count, both.skin.desc.morph_count, 0.9f, &pose);
    for (size_t i = 0; i < 16 * pose.pose.joint_count; i++) {
        pose.matrices[i] *= i % 4 < 3 ? sizes[seed / 3 % COUNT_OF(sizes)] : 1;
    }
    assert_ok(octo_object_set_pose(both.scenes[0], both.object, &pose.pose));
    oracle_skin(&both.desc, &pose.pose, both.posed);
    for (int i = 0; i < 40; i++) {
        const octo_ray ray = ray_at_vertex(&both, &source);
        const octo_hit hit = pick_ray(both.scenes[0], ray, NULL);
        octo_hit linear;
        assert_ok(octo_raycast(both.scenes[0], &ray, &both.object, 1, NULL, &linear));
        assert_true(same_hit(&hit, &linear));
    }
    assert_int_equal(fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW), 0);
    free_twins(&both);
}

/* The ray starts inside the tube, which a gentle pose leaves around its start. */
static void no_ray_escapes_from_a_posed_mesh(uint64_t seed)
{
    rng source = {seed};
    twins both;
    make_twins(&both, seed, &source, OCTO_SHAPE_TRIANGLES);
    pose_twins(&both, &source, 0.08f);
    assert_ok(octo_object_set_matrix(both.scenes[0], both.object, TRANSLATION(0, 0, 0)));
    for (int i = 0; i < 2000; i++) {
        const uint32_t *corners = &both.desc.indices[3 * random_below(&source, both.desc.index_count / 3)];
        const dvec from = dvec_of(&both.posed[3 * (size_t)corners[i % 3]]);
        const dvec edge = dvec_sub(dvec_of(&both.posed[3 * (size_t)corners[(i + 1) % 3]]), from);
        const dvec target = dvec_step(from, edge, i % 2 ? 0 : random_between(&source, 0, 1));
        octo_ray ray = {.origin = {1, 0, 0}};
        dvec_store(dvec_sub(target, dvec_of(ray.origin)), ray.direction);
        assert_int_equal(pick_ray(both.scenes[0], ray, NULL).outcome, OCTO_HIT);
    }
    free_twins(&both);
}

static void object_can_take_its_own_pose_as_its_mesh(uint64_t seed)
{
    rng source = {seed};
    twins both;
    make_twins(&both, seed, &source, OCTO_SHAPE_TRIANGLES);
    pose_twins(&both, &source, 1);
    octo_object_info info;
    assert_ok(octo_object_get_info(both.scenes[0], both.object, &info));
    assert_ok(seed % 2 ? octo_object_set_mesh(both.scenes[0], both.object, info.posed_mesh)
                       : octo_scene_replace_mesh(both.scenes[0], info.mesh, info.posed_mesh));
    for (int i = 0; i < 50; i++) {
        const octo_ray ray = ray_at_vertex(&both, &source);
        const octo_hit frozen = pick_ray(both.scenes[0], ray, NULL);
        const octo_hit plain = pick_ray(both.scenes[1], ray, NULL);
        assert_true(same_hit(&frozen, &plain));
    }
    free_twins(&both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(rays_give_the_bits_of_brute_force_and_of_the_twin, 24),
        seeded_test(screen_queries_find_what_they_find_on_the_twin, 18),
        seeded_test(ray_skins_only_the_triangles_near_it, 6),
        seeded_test(pose_of_any_size_raises_no_exception_and_loses_no_hit, 36),
        seeded_test(no_ray_escapes_from_a_posed_mesh, 12),
        seeded_test(object_can_take_its_own_pose_as_its_mesh, 2),
        stage_test(morphs_come_before_joints_and_joints_before_the_transform),
        stage_test(each_object_has_its_own_pose_until_its_mesh_changes),
        cmocka_unit_test(only_a_first_or_retained_pose_allocates),
        stage_test(pose_is_followed_inside_a_large_group_that_has_moved),
        stage_test(hover_follows_an_animation_under_a_still_pointer),
        cmocka_unit_test(bad_skin_is_refused_with_its_cause),
        stage_test(bad_pose_is_refused_with_its_cause_and_the_last_one_stays),
        stage_test(skin_at_every_limit_is_picked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
