/* What the interaction manager adds to a pick, and what it costs when nothing happens. */
#include "benches.h"

#include <stdlib.h>

static const table move_table = {"moves",
                                 "A pointer move through the manager, with callbacks on every object",
                                 {"ns", "pick_ns", "ratio", "target"}};
static const table idle_table = {"idle",
                                 "An update in which nothing changed, with two behaviors on every object",
                                 {"ns_at_1000000", "ns_at_1000", "ratio"}};

static const table group_table = {"groups",
                                  "A frame of 16 pointer moves on one group, and a pick on its parts once it has moved",
                                  {"at_100000", "at_1000_or_flat", "ratio", "target"}};

typedef struct managed_crowd {
    workload work;
    octo_object *objects;
    octo_scene *scene;
    octo_manager *manager;
    size_t events;
} managed_crowd;

static managed_crowd start_crowd(size_t size)
{
    managed_crowd run = {.work = crowd(size), .objects = must_allocate(size, sizeof(octo_object))};
    run.scene = load_scene(&run.work, true, run.objects);
    must(octo_manager_create(run.scene, NULL, &run.manager));
    must(octo_manager_set_camera(run.manager, &run.work.camera));
    return run;
}

static void end_crowd(managed_crowd *run)
{
    octo_manager_destroy(run->manager);
    octo_scene_destroy(run->scene);
    free(run->objects);
    free_workload(&run->work);
}

static void count_event(octo_event *event, void *count)
{
    (void)event;
    ++*(size_t *)count;
}

static double time_moves(void *context)
{
    const managed_crowd *run = context;
    const double start = seconds_now();
    for (size_t i = 0; i < RAY_COUNT; i++) {
        must(octo_manager_feed(run->manager, &(octo_input){.x = run->work.pixels[i][0], .y = run->work.pixels[i][1]},
                               NULL));
    }
    return (seconds_now() - start) / RAY_COUNT;
}

/* Each move is to a random pixel, so most of them change what is hovered: the dearest kind. */
static void bench_moves(report *results)
{
    static const octo_event_type types[] = {OCTO_EVENT_ENTER, OCTO_EVENT_LEAVE, OCTO_EVENT_MOVE};
    managed_crowd run = start_crowd(100000);
    for (size_t i = 0; i < run.work.count * 3; i++) {
        must(octo_manager_on(run.manager, run.objects[i / 3], types[i % 3], count_event, &run.events));
    }
    pick_run bare = {run.work.rays, RAY_COUNT, run.scene, NULL};
    const duel times = alternate((contender){time_moves, &run}, (contender){time_picks, &bare}, 15);
    must(run.events > 0 ? OCTO_OK : OCTO_ERROR_UNKNOWN_LISTENER);
    report_row(results, &move_table, "crowd-100000",
               (const double[MOST_COLUMNS]){1e9 * times.first, 1e9 * times.second, times.ratio, 1.5});
    end_crowd(&run);
}

static double time_updates(void *context)
{
    enum { UPDATES = 100000 };
    const managed_crowd *run = context;
    const double start = seconds_now();
    for (size_t i = 0; i < UPDATES; i++) {
        must(octo_manager_update(run->manager, 1.0f / 60));
    }
    return (seconds_now() - start) / UPDATES;
}

static managed_crowd start_idle_crowd(size_t size)
{
    managed_crowd run = start_crowd(size);
    for (size_t i = 0; i < size; i++) {
        must(octo_hover_attach(run.manager, run.objects[i], NULL));
        must(octo_draggable_attach(run.manager, run.objects[i], NULL));
    }
    must(octo_manager_feed(run.manager, &(octo_input){.x = 0.5f * SCREEN_WIDTH, .y = 0.5f * SCREEN_HEIGHT}, NULL));
    return run;
}

static void bench_idle(report *results)
{
    managed_crowd large = start_idle_crowd(1000000);
    managed_crowd small = start_idle_crowd(1000);
    const duel times = alternate((contender){time_updates, &large}, (contender){time_updates, &small}, 15);
    report_row(results, &idle_table, "crowd",
               (const double[MOST_COLUMNS]){1e9 * times.first, 1e9 * times.second, times.ratio});
    end_crowd(&large);
    end_crowd(&small);
}

static managed_crowd start_group(size_t size)
{
    managed_crowd run = start_crowd(size);
    octo_object group = OCTO_NONE;
    must(octo_object_create(run.scene, NULL, &group));
    for (size_t i = 0; i < size; i++) {
        must(octo_object_set_parent(run.scene, run.objects[i], group));
    }
    must(octo_hover_attach(run.manager, group, NULL));
    must(octo_draggable_attach(run.manager, group, NULL));
    return run;
}

static double time_frames(void *context)
{
    enum { FRAMES = 500, MOVES = 16 };
    const managed_crowd *run = context;
    octo_driver mouse = {.manager = run->manager};
    const double start = seconds_now();
    for (size_t i = 0; i < (size_t)FRAMES * MOVES; i++) {
        must(octo_driver_move(&mouse, run->work.pixels[i][0], run->work.pixels[i][1]));
        must(i % MOVES == 0 ? octo_manager_update(run->manager, 1.0f / 60) : OCTO_OK);
    }
    return (seconds_now() - start) / FRAMES;
}

static void report_group(report *results, const char *name, contender first, contender second, double target)
{
    const duel times = alternate(first, second, 9);
    report_row(results, &group_table, name,
               (const double[MOST_COLUMNS]){1e6 * times.first, 1e6 * times.second, times.ratio, target});
}

static void bench_groups(report *results)
{
    managed_crowd runs[2] = {start_group(100000), start_group(1000)};
    const contender frames[2] = {{time_frames, &runs[0]}, {time_frames, &runs[1]}};
    report_group(results, "hover-us", frames[0], frames[1], 3);
    for (size_t i = 0; i < 2; i++) {
        octo_driver mouse = {.manager = runs[i].manager};
        float pixel[2];
        must(octo_driver_find(&mouse, octo_object_parent(runs[i].scene, runs[i].objects[0]), pixel));
        must(octo_driver_down(&mouse, pixel[0], pixel[1]));
    }
    report_group(results, "drag-us", frames[0], frames[1], 3);

    managed_crowd flat = start_crowd(100000);
    const octo_object group = octo_object_parent(runs[0].scene, runs[0].objects[0]);
    must(octo_object_set_position(runs[0].scene, group, (const float[]){0.5f, 0, 0}));
    pick_run moved = {flat.work.rays, RAY_COUNT, runs[0].scene, NULL};
    pick_run at_rest = {flat.work.rays, RAY_COUNT, flat.scene, NULL};
    report_group(results, "pick-us", (contender){time_picks, &moved}, (contender){time_picks, &at_rest}, 2);
    end_crowd(&flat);
    end_crowd(&runs[0]);
    end_crowd(&runs[1]);
}

void bench_manager(report *results)
{
    if (report_wants(results, &move_table, "crowd-100000")) {
        bench_moves(results);
    }
    if (report_wants(results, &group_table, "")) {
        bench_groups(results);
    }
    if (report_wants(results, &idle_table, "crowd")) {
        bench_idle(results);
    }
}
