/* Following a crowd of 100,000 objects as it changes. */
#include "benches.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

enum { OBJECTS = 100000, MOVES_A_FRAME = 1000, BIRTHS_A_FRAME = 100, WANDER_STEPS = 60, FRAMES = 6000 };

static const table churn_table = {"churn",
                                  "Move some objects a step, or make them jump anywhere, and then pick",
                                  {"us", "embree_us", "ratio", "target", "disagree"}};
static const table wander_table = {"wander",
                                   "Nearest pick after every object has crossed the scene, 1,000 steps a frame",
                                   {"ns", "fresh_ns", "ratio", "target"}};
static const table frame_table = {"frames",
                                  "Each frame 1,000 objects jump, 100 appear and 100 disappear, and then a pick",
                                  {"median_us", "p99_us", "worst_us", "fresh_build_us"}};

typedef enum motion { STEP, JUMP, STEP_AND_TURN } motion;

typedef struct moving_crowd {
    workload work;
    octo_object *objects;
    octo_scene *scene;
    peer *embree;
    rng source;
    size_t *movers; /* those that move in this round */
    size_t mover_count;
    motion way;
    bool sets_all_at_once;
} moving_crowd;

static moving_crowd start_crowd(void)
{
    moving_crowd run = {.work = crowd(OBJECTS),
                        .objects = must_allocate(OBJECTS, sizeof(octo_object)),
                        .source = {5},
                        .movers = must_allocate(OBJECTS, sizeof(size_t))};
    run.scene = load_scene(&run.work, false, run.objects);
    return run;
}

static void end_crowd(moving_crowd *run)
{
    octo_scene_destroy(run->scene);
    free(run->objects);
    free(run->movers);
    free_workload(&run->work);
}

static float *position_of(const moving_crowd *run, size_t object)
{
    return &run->work.placements[object].matrix[12];
}

static void turn_a_little(placement *spot, rng *source)
{
    mat4 matrix;
    vec3 axis;
    memcpy(matrix, spot->matrix, sizeof matrix);
    random_direction(source, axis);
    mat4 turn;
    glm_rotate_make(turn, 0.05f, axis);
    for (int column = 0; column < 3; column++) {
        glm_mat4_mulv3(turn, matrix[column], 0, matrix[column]);
    }
    memcpy(spot->matrix, matrix, sizeof matrix);
}

static void choose_moves(moving_crowd *run)
{
    for (size_t i = 0; i < run->mover_count; i++) {
        run->movers[i] = run->mover_count == OBJECTS ? i : random_below(&run->source, OBJECTS);
        float *position = position_of(run, run->movers[i]);
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = run->way == JUMP ? run->work.side * random_between(&run->source, -0.5f, 0.5f)
                                              : position[axis] + random_between(&run->source, -0.5f, 0.5f);
        }
        if (run->way == STEP_AND_TURN) {
            turn_a_little(&run->work.placements[run->movers[i]], &run->source);
        }
    }
}

static void move_and_pick(moving_crowd *run)
{
    if (run->sets_all_at_once) {
        must(octo_object_set_matrices(run->scene, run->objects, OBJECTS, run->work.placements[0].matrix,
                                      sizeof(placement)));
    }
    for (size_t i = 0; i < run->mover_count && !run->sets_all_at_once; i++) {
        must(octo_object_set_position(run->scene, run->objects[run->movers[i]], position_of(run, run->movers[i])));
    }
    octo_hit hit;
    must(octo_pick(run->scene, &run->work.rays[random_below(&run->source, RAY_COUNT)], NULL, &hit));
}

static double time_moves(void *context)
{
    choose_moves(context);
    const double start = seconds_now();
    move_and_pick(context);
    return seconds_now() - start;
}

static double time_peer_moves(void *context)
{
    const moving_crowd *run = context;
    const double start = seconds_now();
    for (size_t i = 0; i < run->mover_count; i++) {
        peer_move(run->embree, run->movers[i], run->work.placements[run->movers[i]].matrix);
    }
    peer_commit(run->embree);
    (void)peer_pick(run->embree, run->work.rays);
    return seconds_now() - start;
}

static void bench_churn(report *results, const char *name, size_t mover_count, motion way, bool sets_all_at_once,
                        double target)
{
    if (!report_wants(results, &churn_table, name)) {
        return;
    }
    moving_crowd run = start_crowd();
    run.embree = peer_load_with(&run.work, PEER_DYNAMIC);
    run.mover_count = mover_count;
    run.way = way;
    run.sets_all_at_once = sets_all_at_once;
    const duel times = alternate((contender){time_moves, &run}, (contender){time_peer_moves, &run}, 21);
    const double disagreements =
        compare_hits(results, &(pick_run){run.work.rays, RAY_COUNT, run.scene, run.embree}, NULL);
    report_row(results, &churn_table, name,
               (const double[MOST_COLUMNS]){1e6 * times.first, 1e6 * times.second, times.ratio, target, disagreements});
    peer_destroy(run.embree);
    end_crowd(&run);
}

static void bench_wander(report *results)
{
    moving_crowd run = start_crowd();
    float(*steps)[3] = must_allocate(OBJECTS, sizeof *steps);
    for (size_t i = 0; i < OBJECTS; i++) {
        random_vector(&run.source, -run.work.side / 2, run.work.side / 2, steps[i]);
        for (int axis = 0; axis < 3; axis++) {
            steps[i][axis] = (steps[i][axis] - position_of(&run, i)[axis]) / WANDER_STEPS;
        }
    }
    run.mover_count = MOVES_A_FRAME;
    for (size_t move = 0; move < (size_t)OBJECTS * WANDER_STEPS; move++) {
        const size_t object = move % OBJECTS;
        for (int axis = 0; axis < 3; axis++) {
            position_of(&run, object)[axis] += steps[object][axis];
        }
        run.movers[move % MOVES_A_FRAME] = object;
        if ((move + 1) % MOVES_A_FRAME == 0) {
            move_and_pick(&run);
        }
    }
    pick_run wandered = {run.work.rays, RAY_COUNT, run.scene, NULL};
    pick_run fresh = {run.work.rays, RAY_COUNT, load_scene(&run.work, true, NULL), NULL};
    const duel times = alternate((contender){time_picks, &wandered}, (contender){time_picks, &fresh}, 9);
    report_row(results, &wander_table, "crowd-100000",
               (const double[MOST_COLUMNS]){1e9 * times.first, 1e9 * times.second, times.ratio, 1.5});
    octo_scene_destroy(fresh.scene);
    free(steps);
    end_crowd(&run);
}

static void replace_some(moving_crowd *run)
{
    for (size_t i = 0; i < BIRTHS_A_FRAME; i++) {
        const size_t object = random_below(&run->source, OBJECTS);
        const placement *spot = &run->work.placements[object];
        random_vector(&run->source, -run->work.side / 2, run->work.side / 2, position_of(run, object));
        must(octo_object_destroy(run->scene, run->objects[object]));
        const octo_object_desc desc = {
            .mesh = run->work.meshes[spot->mesh], .matrix = spot->matrix, .is_pickable = true};
        must(octo_object_create(run->scene, &desc, &run->objects[object]));
    }
}

static void bench_frames(report *results)
{
    moving_crowd run = start_crowd();
    run.mover_count = MOVES_A_FRAME;
    run.way = JUMP;
    double times[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        choose_moves(&run);
        const double start = seconds_now();
        replace_some(&run);
        move_and_pick(&run);
        times[frame] = 1e6 * (seconds_now() - start);
    }
    const double start = seconds_now();
    octo_scene *fresh = load_scene(&run.work, true, NULL);
    const double build_time = 1e6 * (seconds_now() - start);
    report_row(results, &frame_table, "crowd-100000",
               (const double[MOST_COLUMNS]){percentile(times, FRAMES, 0.5), percentile(times, FRAMES, 0.99),
                                            percentile(times, FRAMES, 1), build_time});
    octo_scene_destroy(fresh);
    end_crowd(&run);
}

void bench_edits(report *results)
{
    bench_churn(results, "1-steps", 1, STEP, false, 0.001);
    bench_churn(results, "1-jumps", 1, JUMP, false, 0.001);
    bench_churn(results, "1000-step", 1000, STEP, false, 0.05);
    bench_churn(results, "1000-jump", 1000, JUMP, false, 0.05);
    bench_churn(results, "all-step", OBJECTS, STEP, false, 0.05);
    bench_churn(results, "all-step-matrices", OBJECTS, STEP, true, 0.05);
    bench_churn(results, "all-turn-matrices", OBJECTS, STEP_AND_TURN, true, 0.1);
    bench_churn(results, "all-jump", OBJECTS, JUMP, false, 0.3);
    if (report_wants(results, &wander_table, "crowd-100000")) {
        bench_wander(results);
    }
    if (report_wants(results, &frame_table, "crowd-100000")) {
        bench_frames(results);
    }
}
