/* Long use: memory stays flat, and a handle that has died stays dead. */
#include "scene/scene.h"
#include "support/counting_allocator.h"
#include "support/picks.h"
#include "support/random.h"
#include "trust/invariants.h"

#include <stdlib.h>

enum { FRAME_RATE = 60, MINUTE = 60 * FRAME_RATE, HOUR = 60 * MINUTE, POPULATION = 200 };

typedef struct app {
    allocation_counts counts;
    octo_allocator allocator;
    rng source;
    octo_scene *scene;
    octo_mesh *mesh;
    octo_batch_queue *queue;
    octo_event_log *log;
    octo_driver mouse, finger;
    octo_object living[POPULATION];
    octo_object dead[HOUR];
    size_t dead_count, drag_ends, batches;
} app;

static void count_event(octo_event *event, void *count)
{
    (void)event;
    ++*(size_t *)count;
}

static void count_batch(octo_ticket ticket, const octo_hit *hits, size_t hit_count, void *count)
{
    (void)ticket;
    (void)hits;
    *(size_t *)count += hit_count;
}

static octo_object spawn(app *run)
{
    octo_object_desc desc = {run->mesh, .scale = {0.4f, 0.4f, 0.4f}, .is_pickable = true, .name = "Thing"};
    desc.is_static = random_chance(&run->source, 0.5f);
    random_vector(&run->source, -3, 3, desc.position);
    const octo_object object = new_object(run->scene, &desc);
    if (random_chance(&run->source, 0.1f)) {
        (void)new_object(run->scene, &(octo_object_desc){run->mesh, object, .position = {1}});
    }
    assert_ok(octo_manager_on(run->mouse.manager, object, OCTO_EVENT_DRAG_END, count_event, &run->drag_ends));
    assert_ok(octo_hover_attach(run->mouse.manager, object, NULL));
    assert_ok(octo_draggable_attach(run->mouse.manager, object, NULL));
    return object;
}

static void start(app *run)
{
    const octo_camera camera = stage_orthographic();
    run->allocator = counting_allocator(&run->counts);
    run->scene = new_scene(&(octo_scene_desc){.allocator = &run->allocator});
    assert_ok(octo_mesh_create_box(&(octo_box_desc){.allocator = &run->allocator}, &run->mesh));
    assert_ok(octo_batch_queue_create(run->scene, &run->queue));
    assert_ok(octo_manager_create(run->scene, NULL, &run->mouse.manager));
    assert_ok(octo_manager_set_camera(run->mouse.manager, &camera));
    assert_ok(octo_event_log_create(run->mouse.manager, NULL, &run->log));
    run->finger = (octo_driver){run->mouse.manager, .kind = OCTO_POINTER_TOUCH};
    for (size_t i = 0; i < POPULATION; i++) {
        run->living[i] = spawn(run);
    }
}

static void swap_in_a_refit(app *run)
{
    const octo_mesh_info info = mesh_info(run->mesh);
    octo_mesh *refitted = NULL;
    assert_ok(octo_mesh_refit(run->mesh, info.positions, info.vertex_count, 0, &refitted));
    assert_ok(octo_scene_replace_mesh(run->scene, run->mesh, refitted));
    octo_mesh_release(run->mesh);
    run->mesh = refitted;
}

/* The mouse circles and drags for half of each second, and each tap is by a finger with a new id. */
static void use_pointers(app *run, int frame)
{
    const float x = 400 + 250 * cosf((float)frame / 37);
    const float y = 300 + 250 * sinf((float)frame / 53);
    if (frame % FRAME_RATE == 0) {
        assert_ok(octo_driver_down(&run->mouse, x, y));
    } else if (frame % FRAME_RATE == FRAME_RATE / 2) {
        assert_ok(octo_driver_up(&run->mouse, x, y));
        run->finger.pointer++;
        assert_ok(octo_driver_tap(&run->finger, y, x - 100));
    } else {
        assert_ok(octo_driver_move(&run->mouse, x, y));
    }
}

static void play_frame(app *run, int frame)
{
    octo_object *replaced = &run->living[random_below(&run->source, POPULATION)];
    assert_ok(octo_object_destroy(run->scene, *replaced));
    run->dead[run->dead_count++] = *replaced;
    *replaced = spawn(run);
    assert_false(octo_object_exists(run->scene, run->dead[random_below(&run->source, run->dead_count)]));

    use_pointers(run, frame);
    if (frame % (10 * FRAME_RATE) == 0) {
        const octo_ray ray = stage_ray(0, 0);
        const octo_batch_desc batch = {&ray, 1, .callback = count_batch, .user = &run->batches};
        assert_ok(octo_batch_queue_submit(run->queue, &batch, NULL));
        swap_in_a_refit(run);
    }
    assert_ok(octo_batch_queue_process(run->queue, 0));
    assert_ok(octo_manager_update(run->mouse.manager, 1.0f / FRAME_RATE));
    (void)octo_event_log_take(run->log);
}

static int compare_handles(const void *a, const void *b)
{
    return (*(const octo_object *)a > *(const octo_object *)b) - (*(const octo_object *)a < *(const octo_object *)b);
}

static void assert_none_came_back(app *run)
{
    qsort(run->dead, run->dead_count, sizeof *run->dead, compare_handles);
    for (size_t i = 0; i < run->dead_count; i++) {
        assert_false(octo_object_exists(run->scene, run->dead[i]));
        assert_true(i == 0 || run->dead[i] != run->dead[i - 1]);
    }
}

static void an_hour_of_use_keeps_memory_flat_and_revives_no_handle(void **state)
{
    (void)state;
    app *run = test_calloc(1, sizeof *run);
    start(run);
    size_t early_peak = 0;
    size_t late_peak = 0;
    for (int frame = 0; frame < HOUR; frame++) {
        play_frame(run, frame);
        size_t *peak = frame < 5 * MINUTE ? &early_peak : &late_peak;
        *peak = run->counts.live_bytes > *peak ? run->counts.live_bytes : *peak;
        if (frame % MINUTE == 0) {
            require_sound_scene(run->scene);
        }
    }
    print_message("peak bytes: %zu in the first five minutes, %zu after; %zu drags\n", early_peak, late_peak,
                  run->drag_ends);
    /* The room is for an array that a rare busy frame grows once more. It is under a byte for ten frames. */
    assert_true(late_peak <= early_peak + HOUR / 10);
    assert_true(run->drag_ends > 500);
    assert_int_equal(run->batches, HOUR / (10 * FRAME_RATE));
    assert_none_came_back(run);

    octo_event_log_destroy(run->log);
    octo_manager_destroy(run->mouse.manager);
    octo_batch_queue_destroy(run->queue);
    octo_scene_destroy(run->scene);
    octo_mesh_release(run->mesh);
    assert_int_equal(run->counts.live_bytes, 0);
    test_free(run);
}

static void a_slot_that_has_used_up_its_generations_is_retired(void **state)
{
    octo_scene *scene = *state;
    octo_object handles[6] = {stage_cube(scene, "First", 0, 0, 0)};
    const octo_slot slot = octo_slot_of(handles[0]);
    assert_ok(octo_object_destroy(scene, handles[0]));
    octo_data_at(scene, slot)->generation = UINT32_MAX - 2;

    for (size_t i = 1; i < COUNT_OF(handles); i++) {
        handles[i] = stage_cube(scene, "Later", 0, 0, 0);
        assert_int_equal(octo_slot_of(handles[i]) == slot, i <= 2);
        assert_hit(pick_at(scene, 0, 0, NULL), handles[i], 9.5);
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_false(octo_object_exists(scene, handles[earlier]));
        }
        assert_ok(octo_object_destroy(scene, handles[i]));
        require_sound_scene(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_use_keeps_memory_flat_and_revives_no_handle),
        stage_test(a_slot_that_has_used_up_its_generations_is_retired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
