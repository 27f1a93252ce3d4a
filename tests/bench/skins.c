/* Animating 1,000 characters of 20,000 triangles, against skinning them and refitting in Embree. */
#include "benches.h"

#include <cglm/cglm.h>
#include <string.h>

/* A character is a star of eight tubes, each bent by a chain of eight joints. Every vertex has four influences. */
enum { CHARACTERS = 1000, ROW = 32, LIMBS = 8, LIMB_JOINTS = 8, SIDES = 25, RINGS = 51, INFLUENCES = 4 };
enum { JOINTS = LIMBS * LIMB_JOINTS, VERTICES = LIMBS * SIDES * RINGS, TRIANGLES = 2 * LIMBS * SIDES * (RINGS - 1) };
enum { ROUNDS = 7, RAYS = 20000 };

static const table skin_table = {"skins",
                                 "Pose 1,000 characters of 20,000 triangles and 64 joints; then pick among them",
                                 {"frame_ms", "embree_ms", "frame_ratio", "frame_target", "pick_ns", "embree_ns",
                                  "pick_ratio", "pick_target", "hit_percent", "disagree", "bytes_a_triangle"}};

typedef struct herd {
    vec3 positions[VERTICES];
    uint16_t joints[VERTICES][INFLUENCES];
    float weights[VERTICES][INFLUENCES];
    uint32_t indices[TRIANGLES][3];
    mat4 poses[CHARACTERS][JOINTS];
    octo_object objects[CHARACTERS];
    workload work;
    octo_scene *scene;
    peer *embree;
    float seconds;
} herd;

static float limb_angle(size_t limb)
{
    return 2 * GLM_PIf * (float)limb / LIMBS;
}

/* The weights are those of a cubic B-spline along the limb. */
static void make_vertex(herd *run, size_t vertex)
{
    const size_t ring = vertex / SIDES % RINGS;
    const size_t limb = vertex / SIDES / RINGS;
    const float along = (float)ring / RINGS;
    const float around = 2 * GLM_PIf * (float)(vertex % SIDES) / SIDES;
    const float radius = 0.11f - 0.07f * along;
    glm_vec3_copy((vec3){0.1f + along, 0.6f + radius * cosf(around), radius * sinf(around)}, run->positions[vertex]);
    glm_vec3_rotate(run->positions[vertex], limb_angle(limb), GLM_YUP);
    const float place = along * (LIMB_JOINTS - INFLUENCES + 1);
    const float t = place - floorf(place);
    const float s = 1 - t;
    const float spline[INFLUENCES] = {s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t), t * t * t};
    for (size_t i = 0; i < INFLUENCES; i++) {
        run->joints[vertex][i] = (uint16_t)(limb * LIMB_JOINTS + (size_t)place + i);
        run->weights[vertex][i] = spline[i] / 6;
    }
}

static octo_mesh *make_character(herd *run, octo_storage storage)
{
    uint32_t(*triangle)[3] = run->indices;
    for (uint32_t vertex = 0; vertex < VERTICES; vertex++) {
        make_vertex(run, vertex);
        if (vertex / SIDES % RINGS + 1 < RINGS) {
            const uint32_t next = vertex - vertex % SIDES + (vertex + 1) % SIDES;
            memcpy(triangle, (const uint32_t[]){vertex, next, next + SIDES, vertex, next + SIDES, vertex + SIDES},
                   2 * sizeof *triangle);
            triangle += 2;
        }
    }
    const octo_skin_desc skin = {run->joints[0], run->weights[0], .joint_count = JOINTS};
    octo_mesh *mesh = NULL;
    must(octo_mesh_create(&(octo_mesh_desc){run->positions[0], VERTICES, .indices = run->indices[0],
                                            .index_count = 3 * (size_t)TRIANGLES, .storage = storage, .skin = &skin},
                          &mesh));
    return mesh;
}

/* Each joint bends by up to 0.35 radians about two axes. Neither contender is timed for this. */
static void animate(herd *run)
{
    run->seconds += 1.0f / 60;
    for (size_t i = 0; i < (size_t)CHARACTERS * JOINTS; i++) {
        const size_t link = i % LIMB_JOINTS;
        const size_t limb = i / LIMB_JOINTS;
        const float phase = 3 * run->seconds + 1.7f * (float)limb + 0.6f * (float)link;
        vec3 pivot = {0.1f + ((float)link - 1.5f) / (LIMB_JOINTS - INFLUENCES + 1), 0.6f, 0};
        vec3 side = {0, 0, 1};
        glm_vec3_rotate(pivot, limb_angle(limb % LIMBS), GLM_YUP);
        glm_vec3_rotate(side, limb_angle(limb % LIMBS), GLM_YUP);
        mat4 *joint = &run->poses[i / JOINTS][i % JOINTS];
        glm_mat4_copy(link > 0 ? joint[-1] : GLM_MAT4_IDENTITY, *joint);
        glm_rotate_at(*joint, pivot, 0.35f * sinf(phase), side);
        glm_rotate_at(*joint, pivot, 0.35f * cosf(1.3f * phase), GLM_YUP);
    }
}

static double time_poses(void *context)
{
    herd *run = context;
    animate(run);
    const double start = seconds_now();
    for (size_t i = 0; i < CHARACTERS; i++) {
        const octo_pose pose = {run->poses[i][0][0], .joint_count = JOINTS};
        must(octo_object_set_pose(run->scene, run->objects[i], &pose));
    }
    octo_hit hit;
    must(octo_pick(run->scene, run->work.rays, NULL, &hit));
    return seconds_now() - start;
}

/* In floats, with cglm's vector code, straight into Embree's buffer. */
static void skin_character(herd *run, size_t character)
{
    mat4 world;
    mat4 joints[JOINTS];
    memcpy(world, run->work.placements[character].matrix, sizeof world);
    for (size_t i = 0; i < JOINTS; i++) {
        glm_mul(world, run->poses[character][i], joints[i]);
    }
    float *positions = peer_deform(run->embree, character);
    for (size_t vertex = 0; vertex < VERTICES; vertex++) {
        vec4 point;
        vec4 sum = {0};
        glm_vec4(run->positions[vertex], 1, point);
        for (size_t i = 0; i < INFLUENCES; i++) {
            vec4 image;
            glm_mat4_mulv(joints[run->joints[vertex][i]], point, image);
            glm_vec4_muladds(image, run->weights[vertex][i], sum);
        }
        glm_vec3_copy(sum, &positions[3 * vertex]);
    }
}

static double time_peer_refit(void *context)
{
    herd *run = context;
    const double start = seconds_now();
    for (size_t i = 0; i < CHARACTERS; i++) {
        skin_character(run, i);
    }
    peer_commit(run->embree);
    (void)peer_pick(run->embree, run->work.rays);
    return seconds_now() - start;
}

static void measure(report *results, herd *run, const char *name)
{
    (void)time_poses(run);
    (void)time_peer_refit(run);
    const duel frame = alternate((contender){time_poses, run}, (contender){time_peer_refit, run}, ROUNDS);
    pick_run ours = {run->work.rays, RAYS, run->scene, NULL};
    pick_run theirs = {run->work.rays, RAYS, NULL, run->embree};
    const duel pick = alternate((contender){time_picks, &ours}, (contender){time_picks, &theirs}, ROUNDS);
    double hit_percentage = 0;
    ours.embree = run->embree;
    const double disagreements = compare_hits(results, &ours, &hit_percentage);
    octo_mesh_info info;
    must(octo_mesh_get_info(run->work.meshes[0], &info));
    report_row(results, &skin_table, name,
               (const double[MOST_COLUMNS]){1e3 * frame.first, 1e3 * frame.second, frame.ratio, 0.005, 1e9 * pick.first,
                                            1e9 * pick.second, pick.ratio, 20, hit_percentage, disagreements,
                                            (double)info.memory / TRIANGLES});
}

void bench_skins(report *results)
{
    static const char *const names[] = {[OCTO_STORAGE_FAST] = "fast", [OCTO_STORAGE_COMPACT] = "compact"};
    for (octo_storage storage = OCTO_STORAGE_FAST; storage <= OCTO_STORAGE_COMPACT; storage++) {
        if (!report_wants(results, &skin_table, names[storage])) {
            continue;
        }
        static herd run;
        run.seconds = 0;
        run.work = parade(make_character(&run, storage), CHARACTERS, ROW);
        run.scene = load_scene(&run.work, false, run.objects);
        run.embree = peer_create(&run.work, PEER_REFIT);
        measure(results, &run, names[storage]);
        peer_destroy(run.embree);
        octo_scene_destroy(run.scene);
        free_workload(&run.work);
    }
}
