/* What threads may share. Workers only record their answers, since an assertion must fail on the main thread. */
#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, QUERIES = 60, BATCH_RAYS = 1000, ROUNDS = 40 };

static void run_on_threads(void *(*work)(void *), void *jobs, size_t job_size)
{
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, (char *)jobs + i * job_size), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

/* Edits leave marks, and a refresh must clear every one that a query would otherwise write to. */
static random_scene *new_refreshed_world(uint64_t seed)
{
    random_scene *world = test_malloc(sizeof *world);
    assert_ok(random_scene_create(&(random_scene_desc){seed, 150, .has_lines_and_points = true}, world));
    assert_ok(octo_scene_update_static_octree(world->scene));
    for (int i = 0; i < 60; i++) {
        assert_ok(random_scene_edit(world));
    }
    assert_ok(octo_scene_refresh(world->scene));
    return world;
}

static void free_world(random_scene *world)
{
    random_scene_destroy(world);
    test_free(world);
}

typedef struct answers {
    octo_hit nearest, on_screen, strict, linear, listed[3];
    size_t counts[5];
    bool has_failed;
} answers;

typedef struct inquiry {
    random_scene world; /* a copy, so that each thread draws the same queries from its own random numbers */
    answers found[QUERIES];
} inquiry;

static answers ask(random_scene *world)
{
    octo_scene *scene = world->scene;
    const octo_ray ray = random_scene_ray(world);
    const octo_camera camera = random_scene_camera(world);
    octo_pick_options options = random_scene_options(world);
    options.radius = random_chance(&world->source, 0.3f) ? 10 : 0;
    options.at_rest = options.root != OCTO_NONE;
    const octo_region region = {&camera, OCTO_REGION_RECTANGLE, {300, 200}, {400, 300}, .options = &options};
    const octo_snap_query snap = {&camera, .x = 350, .y = 250, .radius = 30, .unoccluded_only = true};
    octo_snap_point point;
    octo_box bounds;
    answers found = {0};
    found.has_failed = octo_pick(scene, &ray, &options, &found.nearest) ||
                       octo_pick_screen(scene, &camera, 350, 250, &options, &found.on_screen) ||
                       octo_pick_strict(scene, &ray, &options, &found.strict, NULL, 0, &found.counts[0]) ||
                       octo_raycast(scene, &ray, world->objects, world->count, &options, &found.linear) ||
                       octo_pick_all(scene, &ray, &options, found.listed, COUNT_OF(found.listed), &found.counts[1]) ||
                       octo_scene_query_ray(scene, &ray, NULL, 0, &found.counts[2]) ||
                       octo_select(scene, &region, NULL, 0, &found.counts[3]) ||
                       octo_snap(scene, &snap, &point, 1, &found.counts[4]) ||
                       octo_object_get_world_bounds(scene, options.root, &bounds) || octo_scene_refresh(scene);
    return found;
}

static void *ask_all(void *job)
{
    inquiry *work = job;
    for (size_t i = 0; i < QUERIES; i++) {
        work->found[i] = ask(&work->world);
    }
    return NULL;
}

static void threads_that_query_a_refreshed_scene_get_the_answers_of_one(uint64_t seed)
{
    random_scene *world = new_refreshed_world(seed);
    inquiry *jobs = test_calloc(THREADS + 1, sizeof *jobs);
    for (size_t i = 0; i <= THREADS; i++) {
        jobs[i].world = *world;
    }
    run_on_threads(ask_all, jobs, sizeof *jobs);
    (void)ask_all(&jobs[THREADS]);
    size_t hits = 0;
    for (size_t i = 0; i < (size_t)THREADS * QUERIES; i++) {
        const answers *found = &jobs[i / QUERIES].found[i % QUERIES];
        const answers *alone = &jobs[THREADS].found[i % QUERIES];
        assert_false(found->has_failed);
        assert_true(same_hit(&found->nearest, &alone->nearest) && same_hit(&found->on_screen, &alone->on_screen));
        assert_true(same_hit(&found->strict, &alone->strict) && same_hit(&found->linear, &alone->linear));
        assert_true(same_hit(&found->listed[0], &alone->listed[0]));
        assert_memory_equal(found->counts, alone->counts, sizeof found->counts);
        hits += found->nearest.outcome == OCTO_HIT;
    }
    assert_true(hits > QUERIES);
    test_free(jobs);
    free_world(world);
}

typedef struct pool {
    atomic_size_t next;
    size_t count;
    octo_task task;
    void *context;
} pool;

static void *take_tasks(void *job)
{
    pool *shared = job;
    /* Relaxed, so that handing out tasks orders nothing that the library should have ordered itself. */
    for (size_t index = 0;
         (index = atomic_fetch_add_explicit(&shared->next, 1, memory_order_relaxed)) < shared->count;) {
        shared->task(index, shared->context);
    }
    return NULL;
}

static void spread_over_threads(size_t count, octo_task task, void *context, void *task_count)
{
    *(size_t *)task_count = count;
    run_on_threads(take_tasks, &(pool){0, count, task, context}, 0);
}

static void a_batch_spread_over_threads_gives_each_ray_its_own_pick(uint64_t seed)
{
    random_scene *world = new_refreshed_world(seed);
    octo_ray *rays = test_calloc(BATCH_RAYS, sizeof *rays);
    octo_hit *hits = test_calloc(BATCH_RAYS, sizeof *hits);
    for (size_t i = 0; i < BATCH_RAYS; i++) {
        rays[i] = random_scene_ray(world);
    }
    for (int i = 0; i < 20; i++) {
        assert_ok(random_scene_edit(world)); /* The batch has to refresh before it shares out. */
    }
    octo_query_stats stats = {0};
    size_t task_count = 0;
    const octo_batch_options options = {OPTIONS(.stats = &stats), spread_over_threads, .parallel_user = &task_count};
    assert_ok(octo_pick_batch(world->scene, rays, BATCH_RAYS, &options, hits));
    assert_true(task_count >= THREADS);
    assert_int_equal(stats.queries, BATCH_RAYS);
    for (size_t i = 0; i < BATCH_RAYS; i++) {
        const octo_hit alone = pick_ray(world->scene, rays[i], NULL);
        assert_true(same_hit(&hits[i], &alone));
    }
    test_free(hits);
    test_free(rays);
    free_world(world);
}

typedef struct tenant {
    octo_mesh *mesh; /* one reference each, which the thread drops */
    octo_alpha_mask *mask;
    size_t clicks;
} tenant;

static void count_click(octo_event *event, void *clicks)
{
    *(size_t *)clicks += event->target != OCTO_NONE;
}

static void use_a_scene_of_its_own(tenant *own)
{
    const octo_camera camera = stage_orthographic();
    const octo_object_desc desc = {own->mesh, .is_pickable = true, .alpha_mask = own->mask};
    const octo_mesh_info info = mesh_info(own->mesh);
    octo_scene *scene = NULL;
    octo_mesh *refitted = NULL;
    octo_driver mouse = {0};
    (void)(octo_scene_create(NULL, &scene) || octo_object_create(scene, &desc, NULL) ||
           octo_manager_create(scene, NULL, &mouse.manager) || octo_manager_set_camera(mouse.manager, &camera) ||
           octo_manager_on(mouse.manager, OCTO_NONE, OCTO_EVENT_CLICK, count_click, &own->clicks) ||
           octo_driver_click(&mouse, 400, 300) ||
           octo_mesh_refit(own->mesh, info.positions, info.vertex_count, 0, &refitted) ||
           octo_scene_replace_mesh(scene, own->mesh, refitted) || octo_driver_click(&mouse, 400, 300));
    octo_mesh_release(refitted);
    octo_manager_destroy(mouse.manager);
    octo_scene_destroy(scene);
}

static void *use_shared_assets(void *job)
{
    tenant *own = job;
    for (int round = 0; round < ROUNDS; round++) {
        use_a_scene_of_its_own(own);
    }
    octo_mesh_release(own->mesh);
    octo_alpha_mask_release(own->mask);
    return NULL;
}

static void scenes_on_several_threads_share_a_mesh_and_a_mask_and_the_last_frees_them(void **state)
{
    (void)state;
    tenant tenants[THREADS] = {{.mesh = new_cube_mesh()}};
    const octo_pixels solid = {(const uint8_t[]){255}, 1, 1, OCTO_PIXELS_ALPHA, 0};
    assert_ok(octo_alpha_mask_create(&solid, NULL, &tenants[0].mask));
    for (size_t i = 1; i < THREADS; i++) {
        tenants[i] = (tenant){octo_mesh_retain(tenants[0].mesh), octo_alpha_mask_retain(tenants[0].mask), 0};
    }
    run_on_threads(use_shared_assets, tenants, sizeof tenants[0]);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(tenants[i].clicks, 2 * ROUNDS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(threads_that_query_a_refreshed_scene_get_the_answers_of_one, 3),
        seeded_test(a_batch_spread_over_threads_gives_each_ray_its_own_pick, 3),
        cmocka_unit_test(scenes_on_several_threads_share_a_mesh_and_a_mask_and_the_last_frees_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
