#include "support/oracle.h"
#include "support/picks.h"
#include "support/random_scene.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 3, MANY_RAYS = 1500 };

typedef struct shared_work {
    atomic_size_t next;
    size_t count;
    octo_task task;
    void *context;
} shared_work;

static void *take_tasks(void *argument)
{
    shared_work *work = argument;
    for (size_t index; (index = work->next++) < work->count;) {
        work->task(work->count - 1 - index, work->context);
    }
    return NULL;
}

/* Runs the tasks on several threads, last first, and counts them in `user`. */
static void threaded_for(size_t count, octo_task task, void *context, void *user)
{
    shared_work work = {.count = count, .task = task, .context = context};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, take_tasks, &work), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    *(size_t *)user += count;
}

static octo_batch_queue *new_queue(octo_scene *scene)
{
    octo_batch_queue *queue = NULL;
    assert_ok(octo_batch_queue_create(scene, &queue));
    return queue;
}

static octo_ticket submit(octo_batch_queue *queue, const octo_batch_desc *desc)
{
    octo_ticket ticket = 0;
    assert_ok(octo_batch_queue_submit(queue, desc, &ticket));
    assert_int_not_equal(ticket, 0);
    return ticket;
}

static bool collect(octo_batch_queue *queue, octo_ticket ticket, octo_hit *hits, size_t capacity)
{
    bool ready = false;
    assert_ok(octo_batch_queue_poll(queue, ticket, hits, capacity, &ready));
    return ready;
}

static void direct_threaded_and_queued_batches_equal_single_picks(uint64_t seed)
{
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){seed, 200, .has_lines_and_points = true}, &world));
    static octo_ray rays[MANY_RAYS];
    for (size_t i = 0; i < MANY_RAYS; i++) {
        rays[i] = random_scene_ray(&world);
    }
    octo_query_stats stats[4] = {{0}};
    static octo_hit hits[3][MANY_RAYS];
    octo_pick_options options = random_scene_options(&world);
    size_t tasks = 0;
    const octo_batch_options threaded = {&options, threaded_for, .parallel_user = &tasks};
    options.stats = &stats[0];
    assert_ok(octo_pick_batch(world.scene, rays, MANY_RAYS, &threaded, hits[0]));
    assert_true(tasks >= THREADS);
    options.stats = &stats[1];
    assert_ok(octo_pick_batch(world.scene, rays, MANY_RAYS, &(octo_batch_options){.pick = &options}, hits[1]));

    options.stats = &stats[2];
    octo_batch_queue *queue = new_queue(world.scene);
    const octo_ticket ticket = submit(queue, &(octo_batch_desc){rays, MANY_RAYS, .options = threaded});
    while (!collect(queue, ticket, hits[2], MANY_RAYS)) {
        assert_ok(octo_batch_queue_process(queue, 1 + random_below(&world.source, 700)));
    }
    octo_batch_queue_destroy(queue);

    options.stats = &stats[3];
    for (size_t i = 0; i < MANY_RAYS; i++) {
        const octo_hit hit = pick_ray(world.scene, rays[i], &options);
        assert_true(same_hit(&hit, &hits[0][i]) && same_hit(&hit, &hits[1][i]) && same_hit(&hit, &hits[2][i]));
    }
    for (size_t i = 0; i < 3; i++) {
        assert_memory_equal(&stats[i], &stats[3], sizeof stats[i]);
    }
    random_scene_destroy(&world);
}

/* Small cubes all through a random scene. A few are billboards, and a few are in a group that has moved. */
static void add_crowd(random_scene *world)
{
    octo_mesh *cube = new_cube_mesh();
    const octo_object group = new_object(world->scene, NULL);
    for (size_t i = 0; i < 60000; i++) {
        float matrix[16] = {[0] = 0.05f, [5] = 0.05f, [10] = 0.05f, [15] = 1};
        random_vector(&world->source, -RANDOM_SCENE_EXTENT, RANDOM_SCENE_EXTENT, &matrix[12]);
        const octo_object_desc desc = {.mesh = cube,
                                       .parent = i % 20 == 0 ? group : OCTO_NONE,
                                       .matrix = matrix,
                                       .is_pickable = true,
                                       .is_static = i % 3 == 0};
        const octo_object object = new_object(world->scene, &desc);
        if (i % 20 == 1) {
            assert_ok(octo_object_set_billboard(world->scene, object, &(octo_billboard){.facing = OCTO_FACING_SCREEN}));
        }
    }
    assert_ok(octo_scene_refresh(world->scene));
    assert_ok(octo_object_set_position(world->scene, group, VEC3(0, 0.5f, 0)));
    octo_mesh_release(cube);
}

static void scattered_rays_in_a_large_scene_equal_single_picks(uint64_t seed)
{
    octo_instruction_set sets[MAX_INSTRUCTION_SETS];
    const size_t set_count = supported_instruction_sets(sets);
    random_scene world;
    assert_ok(random_scene_create(&(random_scene_desc){seed, 60, sets[seed % set_count], .has_lines_and_points = true},
                                  &world));
    add_crowd(&world);
    static octo_ray rays[MANY_RAYS];
    for (size_t i = 0; i < MANY_RAYS; i++) {
        rays[i] = random_scene_ray(&world);
    }
    octo_query_stats stats[2] = {{0}};
    octo_hit *hits = test_calloc(MANY_RAYS, sizeof *hits);
    octo_pick_options options = {.radius = seed % 2 == 0 ? 0.01f : 0, .stats = &stats[0]};
    assert_ok(octo_pick_batch(world.scene, rays, MANY_RAYS, &(octo_batch_options){.pick = &options}, hits));
    options.stats = &stats[1];
    for (size_t i = 0; i < MANY_RAYS; i++) {
        const octo_hit hit = pick_ray(world.scene, rays[i], &options);
        assert_true(same_hit(&hit, &hits[i]));
    }
    assert_memory_equal(&stats[0], &stats[1], sizeof stats[0]);
    test_free(hits);
    random_scene_destroy(&world);
}

static void one_bad_ray_refuses_the_whole_batch(void **state)
{
    octo_scene *scene = *state;
    octo_batch_queue *queue = new_queue(scene);
    const octo_ray rays[2] = {stage_ray(0, 0)};
    octo_hit hits[2];
    octo_ticket ticket = 0;
    bool ready = false;
    const octo_status statuses[][2] = {
        {octo_pick_batch(scene, NULL, 0, NULL, NULL), OCTO_OK},
        {octo_pick_batch(scene, rays, 2, NULL, hits), OCTO_ERROR_ZERO_DIRECTION},
        {octo_pick_batch(scene, rays, OCTO_MAX_BATCH_RAYS + 1, NULL, hits), OCTO_ERROR_TOO_MANY_RAYS},
        {octo_pick_batch(NULL, rays, 1, NULL, hits), OCTO_ERROR_NULL_ARGUMENT},
        {octo_pick_batch(scene, NULL, 1, NULL, hits), OCTO_ERROR_NULL_ARGUMENT},
        {octo_pick_batch(scene, rays, 1, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_create(NULL, &(octo_batch_queue *){NULL}), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_submit(queue, &(octo_batch_desc){rays, .count = 2}, &ticket), OCTO_ERROR_ZERO_DIRECTION},
        {octo_batch_queue_submit(queue, &(octo_batch_desc){rays, .count = SIZE_MAX}, &ticket),
         OCTO_ERROR_TOO_MANY_RAYS},
        {octo_batch_queue_submit(queue, &(octo_batch_desc){rays, 1, {.pick = OPTIONS(.root = 7)}, NULL, .user = NULL},
                                 &ticket),
         OCTO_ERROR_DEAD_OBJECT},
        {octo_batch_queue_submit(queue, &(octo_batch_desc){rays, .count = 1}, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_submit(NULL, &(octo_batch_desc){rays, .count = 1}, &ticket), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_process(NULL, 0), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_poll(queue, 1, hits, 2, NULL), OCTO_ERROR_NULL_ARGUMENT},
        {octo_batch_queue_poll(queue, 1, hits, 2, &ready), OCTO_ERROR_UNKNOWN_TICKET},
        {octo_batch_queue_cancel(queue, 0), OCTO_ERROR_UNKNOWN_TICKET},
        {octo_batch_queue_cancel(NULL, 1), OCTO_ERROR_NULL_ARGUMENT},
    };
    assert_statuses(statuses);
    octo_batch_queue_destroy(queue);
    octo_batch_queue_destroy(NULL);
}

static void queue_copies_a_batch_and_casts_it_later_within_the_budget(void **state)
{
    octo_scene *scene = *state;
    const octo_object cube = stage_cube(scene, NULL, 0, 0, 0);
    octo_batch_queue *queue = new_queue(scene);
    octo_ray rays[] = {stage_ray(0, 0), stage_ray(5, 0), stage_ray(0, 0)};
    octo_plane plane = {.normal = {0, 0, 1}};
    octo_pick_options options = {.section_planes = &plane, .section_plane_count = 1};
    const octo_batch_desc desc = {rays, 3, .options.pick = &options};
    const octo_ticket tickets[] = {submit(queue, &desc), submit(queue, &desc)};
    rays[0] = rays[2] = stage_ray(9, 9);
    plane.normal[2] = -1;
    options.layers = 2;

    octo_hit hits[3];
    assert_false(collect(queue, tickets[0], hits, 3));
    assert_int_equal(scene_stats(scene).index_updates, 0);
    assert_ok(octo_batch_queue_process(queue, 2));
    assert_false(collect(queue, tickets[0], hits, 3));
    assert_ok(octo_object_set_position(scene, cube, VEC3(0, 0, -2)));
    assert_ok(octo_batch_queue_process(queue, 3));
    assert_false(collect(queue, tickets[1], hits, 3));
    bool ready = false;
    assert_status(octo_batch_queue_poll(queue, tickets[0], hits, 2, &ready), OCTO_ERROR_BUFFER_TOO_SMALL);
    assert_true(collect(queue, tickets[0], hits, 3));
    assert_hit(hits[0], cube, 10.5);
    assert_miss(hits[1]);
    assert_hit(hits[2], cube, 11.5);
    assert_status(octo_batch_queue_poll(queue, tickets[0], hits, 3, &ready), OCTO_ERROR_UNKNOWN_TICKET);
    octo_batch_queue_destroy(queue);
}

static void delivered_hits_name_living_objects(void **state)
{
    octo_scene *scene = *state;
    const octo_object back = stage_cube(scene, NULL, 0, 0, 0);
    const octo_object front = stage_cube(scene, NULL, 0, 0, 2);
    octo_batch_queue *queue = new_queue(scene);
    const octo_ray ray = stage_ray(0, 0);
    const octo_ticket cast = submit(queue, &(octo_batch_desc){&ray, .count = 1});
    assert_ok(octo_batch_queue_process(queue, 0));
    const octo_ticket rooted = submit(queue, &(octo_batch_desc){&ray, 1, .options.pick = OPTIONS(.root = front)});
    const octo_ticket excluding = submit(queue, &(octo_batch_desc){&ray, 1, .options.pick = OPTIONS(.exclude = front)});
    assert_ok(octo_object_destroy(scene, front));

    octo_hit hit;
    assert_true(collect(queue, cast, &hit, 1));
    assert_hit(hit, back, 9.5);
    assert_ok(octo_batch_queue_process(queue, 0));
    assert_true(collect(queue, rooted, &hit, 1));
    assert_miss(hit);
    assert_true(collect(queue, excluding, &hit, 1));
    assert_hit(hit, back, 9.5);
    octo_batch_queue_destroy(queue);
}

typedef struct listener {
    octo_scene *scene;
    octo_batch_queue *queue;
    void (*react)(struct listener *self); /* to the first call */
    octo_ticket tickets[2], called[4];
    octo_object objects[4]; /* that each call named */
    size_t calls;
} listener;

static void on_batch(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    listener *self = user;
    assert_int_equal(count, 1);
    assert_status(octo_batch_queue_process(self->queue, 0), OCTO_ERROR_IN_CALLBACK);
    self->called[self->calls] = ticket;
    self->objects[self->calls] = hits[0].object;
    if (self->calls++ == 0) {
        self->react(self);
        assert_int_equal(hits[0].object, self->objects[0]);
    }
}

static octo_ticket submit_for(listener *self)
{
    const octo_ray ray = stage_ray(0, 0);
    return submit(self->queue, &(octo_batch_desc){&ray, 1, .callback = on_batch, self});
}

/* Processes two batches that both hit the nearer of two cubes. */
static void run_two_batches(listener *self, void (*react)(listener *))
{
    *self = (listener){.scene = new_scene(NULL), .react = react};
    stage_cube(self->scene, "back", 0, 0, 0);
    stage_cube(self->scene, "front", 0, 0, 2);
    self->queue = new_queue(self->scene);
    self->tickets[0] = submit_for(self);
    self->tickets[1] = submit_for(self);
    assert_ok(octo_batch_queue_process(self->queue, 0));
    assert_int_equal(self->called[0], self->tickets[0]);
}

static void destroy_all(listener *self)
{
    octo_batch_queue_destroy(self->queue);
    octo_scene_destroy(self->scene);
}

static void destroy_what_was_hit(listener *self)
{
    assert_ok(octo_object_destroy(self->scene, self->objects[0]));
}

static void callback_may_destroy_what_the_next_batch_hit(void **state)
{
    (void)state;
    listener self;
    run_two_batches(&self, destroy_what_was_hit);
    assert_true(self.calls == 2 && self.called[1] == self.tickets[1]);
    assert_string_equal(octo_object_name(self.scene, self.objects[1]), "back");
    destroy_all(&self);
}

static void replace_second(listener *self)
{
    assert_ok(octo_batch_queue_cancel(self->queue, self->tickets[1]));
    assert_status(octo_batch_queue_cancel(self->queue, self->tickets[0]), OCTO_ERROR_UNKNOWN_TICKET);
    self->tickets[1] = submit_for(self);
}

static void callback_may_cancel_and_what_it_submits_waits(void **state)
{
    (void)state;
    listener self;
    run_two_batches(&self, replace_second);
    assert_int_equal(self.calls, 1);
    assert_ok(octo_batch_queue_process(self.queue, 0));
    assert_true(self.calls == 2 && self.called[1] == self.tickets[1]);
    destroy_all(&self);
}

static void callback_may_destroy_the_queue_and_the_scene(void **state)
{
    (void)state;
    listener self;
    run_two_batches(&self, destroy_all);
    assert_int_equal(self.calls, 1);
}

static void full_queue_refuses_until_a_batch_is_cancelled(void **state)
{
    octo_batch_queue *queue = new_queue(*state);
    const octo_batch_desc empty = {0};
    octo_ticket last = 0;
    for (int i = 0; i < OCTO_MAX_BATCHES; i++) {
        last = submit(queue, &empty);
    }
    assert_ok(octo_batch_queue_process(queue, 1));
    assert_status(octo_batch_queue_submit(queue, &empty, &(octo_ticket){0}), OCTO_ERROR_TOO_MANY_BATCHES);
    assert_ok(octo_batch_queue_cancel(queue, last));
    const octo_ticket next = submit(queue, &empty);
    assert_status(octo_batch_queue_cancel(queue, last), OCTO_ERROR_UNKNOWN_TICKET);
    assert_ok(octo_batch_queue_process(queue, 0));
    assert_true(collect(queue, next, NULL, 0));
    octo_batch_queue_destroy(queue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        seeded_test(direct_threaded_and_queued_batches_equal_single_picks, 3),
        seeded_test(scattered_rays_in_a_large_scene_equal_single_picks, 3),
        stage_test(one_bad_ray_refuses_the_whole_batch),
        stage_test(queue_copies_a_batch_and_casts_it_later_within_the_budget),
        stage_test(delivered_hits_name_living_objects),
        cmocka_unit_test(callback_may_destroy_what_the_next_batch_hit),
        cmocka_unit_test(callback_may_cancel_and_what_it_submits_waits),
        cmocka_unit_test(callback_may_destroy_the_queue_and_the_scene),
        stage_test(full_queue_refuses_until_a_batch_is_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
