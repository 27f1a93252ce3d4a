/*
 * Every stated limit, in a process with caps on its memory and processor time. The huge counts come with tiny
 * arrays, so a call that began the work before refusing it would crash.
 */
#include "scene/scene.h"
#include "support/counting_allocator.h"
#include "support/picks.h"

#include <sys/resource.h>

enum { CAP_SECONDS = 20, CAP_BYTES = 32 << 20, CAP_ADDRESS_SPACE = 256 << 20 };

static const float floats[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
static const uint32_t numbers[4] = {0};

typedef struct fixture {
    allocation_counts counts;
    octo_allocator allocator;
    octo_scene *scene;
    octo_object cube;
    octo_manager *manager;
    octo_batch_queue *queue;
} fixture;

static int set_up(void **state)
{
    fixture *f = test_calloc(1, sizeof *f);
    f->counts.byte_limit = CAP_BYTES;
    f->allocator = counting_allocator(&f->counts);
    f->scene = new_scene(&(octo_scene_desc){.allocator = &f->allocator});
    f->cube = stage_cube(f->scene, "Cube", 0, 0, 0);
    const octo_camera camera = stage_orthographic();
    assert_ok(octo_manager_create(f->scene, NULL, &f->manager));
    assert_ok(octo_manager_set_camera(f->manager, &camera));
    assert_ok(octo_batch_queue_create(f->scene, &f->queue));
    assert_ok(octo_scene_refresh(f->scene));
    f->counts.requests = 0;
    *state = f;
    return 0;
}

/* After each refusal the scene still works, and nothing leaks. */
static int tear_down(void **state)
{
    fixture *f = *state;
    assert_hit(pick_at(f->scene, 0, 0, NULL), f->cube, 9.5);
    octo_batch_queue_destroy(f->queue);
    octo_manager_destroy(f->manager);
    octo_scene_destroy(f->scene);
    assert_int_equal(f->counts.live_bytes, 0);
    test_free(f);
    return 0;
}

static void too_large_a_mesh_is_refused_before_any_allocation(void **state)
{
    fixture *f = *state;
    const octo_allocator *heap = &f->allocator;
    const octo_mesh_desc descs[] = {
        {floats, OCTO_MAX_VERTICES + 1, .shape = OCTO_SHAPE_BOUNDS, .allocator = heap},
        {floats, OCTO_MAX_PRIMITIVES + 1, .shape = OCTO_SHAPE_POINTS, .allocator = heap},
        {floats, 2 * OCTO_MAX_PRIMITIVES + 2, .shape = OCTO_SHAPE_LINES, .allocator = heap},
        {floats, 3, .indices = numbers, .index_count = 3 * OCTO_MAX_PRIMITIVES + 3, .allocator = heap},
        {floats, SIZE_MAX, .allocator = heap},
    };
    octo_mesh *mesh = NULL;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_row_status(i, octo_mesh_create(&descs[i], &mesh), OCTO_ERROR_MESH_TOO_LARGE);
    }
    static const uint32_t sides[][2] = {{1 << 15, 1 << 14}, {1 << 16, 1 << 16}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const uint32_t a = sides[i][0];
        const uint32_t b = sides[i][1];
        const octo_status statuses[] = {
            octo_mesh_create_height_field(&(octo_height_field_desc){floats, a, b, .allocator = heap}, &mesh),
            octo_mesh_create_tile_map(&(octo_tile_map_desc){numbers, a, b, .allocator = heap}, &mesh),
            octo_mesh_create_tile_map(&(octo_tile_map_desc){numbers, a, 1, b, .allocator = heap}, &mesh),
            octo_mesh_create_sphere(&(octo_sphere_desc){1, a, b, .allocator = heap}, &mesh),
            octo_mesh_create_torus(&(octo_torus_desc){1, 0, a, b, .allocator = heap}, &mesh),
            octo_mesh_create_cylinder(&(octo_cylinder_desc){1, 1, a | 1 << 26, .allocator = heap}, &mesh),
        };
        for (size_t j = 0; j < COUNT_OF(statuses); j++) {
            assert_row_status(j, statuses[j], OCTO_ERROR_MESH_TOO_LARGE);
        }
    }
    assert_int_equal(f->counts.requests, 0);
}

static void too_large_an_image_is_refused_before_it_is_decoded(void **state)
{
    fixture *f = *state;
    const octo_alpha_mask_desc desc = {.allocator = &f->allocator};
    static const uint32_t sizes[][2] = {{OCTO_MAX_IMAGE_SIDE + 1, 1}, {8193, 8192}, {UINT16_MAX, UINT16_MAX}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const uint32_t width = sizes[i][0];
        const uint32_t height = sizes[i][1];
        const uint8_t tga[32] = {[2] = 10,        [12] = (uint8_t)width,  (uint8_t)(width >> 8),
                                 (uint8_t)height, (uint8_t)(height >> 8), 32};
        octo_alpha_mask *mask = NULL;
        assert_row_status(i, octo_alpha_mask_decode(tga, sizeof tga, &desc, &mask), OCTO_ERROR_IMAGE_TOO_LARGE);
        assert_row_status(i, octo_alpha_mask_create(&(octo_pixels){tga, width, .height = height}, &desc, &mask),
                          OCTO_ERROR_IMAGE_TOO_LARGE);
    }
    assert_int_equal(f->counts.requests, 0);
}

static void too_large_a_query_or_setting_is_refused_before_any_allocation(void **state)
{
    fixture *f = *state;
    static const octo_behavior_type bloated = {.state_size = OCTO_MAX_BEHAVIOR_STATE + 1};
    const octo_camera camera = stage_orthographic();
    const octo_ray ray = stage_ray(0, 0);
    const octo_pick_options sliced = {.section_planes = &(octo_plane){.normal = {1}},
                                      .section_plane_count = OCTO_MAX_SECTION_PLANES + 1};
    const octo_region lasso = {&camera, OCTO_REGION_LASSO, .lasso = floats, .lasso_count = OCTO_MAX_LASSO_POINTS + 1};
    const octo_batch_desc batch = {.rays = &ray, .count = OCTO_MAX_BATCH_RAYS + 1};
    octo_driver driver = {.manager = f->manager, .steps = OCTO_MAX_DRIVER_STEPS + 1};
    octo_hit hit;
    octo_ticket ticket = 0;
    size_t count = 0;
    const octo_status pairs[][2] = {
        {octo_pick_batch(f->scene, &ray, batch.count, NULL, &hit), OCTO_ERROR_TOO_MANY_RAYS},
        {octo_batch_queue_submit(f->queue, &batch, &ticket), OCTO_ERROR_TOO_MANY_RAYS},
        {octo_pick(f->scene, &ray, &sliced, &hit), OCTO_ERROR_OUT_OF_RANGE},
        {octo_manager_set_pick_options(f->manager, &sliced), OCTO_ERROR_OUT_OF_RANGE},
        {octo_select(f->scene, &lasso, NULL, 0, &count), OCTO_ERROR_OUT_OF_RANGE},
        {octo_manager_set_view(f->manager, OCTO_MAX_VIEWS, &(octo_view){.camera = camera}), OCTO_ERROR_UNKNOWN_VIEW},
        {octo_behavior_attach(f->manager, f->cube, &bloated, NULL), OCTO_ERROR_OUT_OF_RANGE},
        {octo_driver_drag(&driver, 400, 300, 0, 0), OCTO_ERROR_OUT_OF_RANGE},
        {octo_driver_wait(&driver, 1e30f), OCTO_ERROR_OUT_OF_RANGE},
    };
    assert_statuses(pairs);
    assert_int_equal(f->counts.requests, 0);
}

static void too_many_objects_are_refused_at_once_or_one_by_one(void **state)
{
    fixture *f = *state;
    octo_scene *other = NULL;
    assert_status(octo_object_create_instances(f->scene, NULL, floats, OCTO_MAX_OBJECTS + 1, NULL),
                  OCTO_ERROR_TOO_MANY_OBJECTS);
    assert_status(octo_scene_create(&(octo_scene_desc){&f->allocator, .object_capacity = SIZE_MAX}, &other),
                  OCTO_ERROR_TOO_MANY_OBJECTS);

    /* A full scene would take many gigabytes, so this one only claims to be. Slot 0 is no object's. */
    const size_t slot_count = f->scene->slot_count;
    f->scene->slot_count = OCTO_MAX_OBJECTS + 1;
    const octo_status past_the_limit = octo_object_create(f->scene, NULL, NULL);
    f->scene->slot_count = OCTO_MAX_OBJECTS;
    const octo_status at_the_limit = octo_object_create(f->scene, NULL, NULL);
    f->scene->slot_count = slot_count;
    assert_status(past_the_limit, OCTO_ERROR_TOO_MANY_OBJECTS);
    assert_status(at_the_limit, OCTO_ERROR_OUT_OF_MEMORY);
}

static void a_request_within_a_limit_that_memory_cannot_meet_says_so(void **state)
{
    fixture *f = *state;
    const octo_allocator *heap = &f->allocator;
    octo_scene *other = NULL;
    octo_mesh *mesh = NULL;
    const octo_status statuses[] = {
        octo_scene_create(&(octo_scene_desc){heap, .object_capacity = OCTO_MAX_OBJECTS}, &other),
        octo_mesh_create(&(octo_mesh_desc){floats, 3 * OCTO_MAX_PRIMITIVES, .allocator = heap}, &mesh),
        octo_mesh_create_height_field(&(octo_height_field_desc){floats, 16385, 8193, .allocator = heap}, &mesh),
        octo_mesh_create_tile_map(&(octo_tile_map_desc){numbers, 16384, 16384, .allocator = heap}, &mesh),
        octo_mesh_create_cylinder(&(octo_cylinder_desc){1, 1, OCTO_MAX_PRIMITIVES / 16, .allocator = heap}, &mesh),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++) {
        assert_row_status(i, statuses[i], OCTO_ERROR_OUT_OF_MEMORY);
    }
}

static void an_object_beyond_the_largest_coordinate_is_never_hit(void **state)
{
    fixture *f = *state;
    const octo_object remote = stage_cube(f->scene, "Remote", OCTO_MAX_COORDINATE / 2, 0, 0);
    assert_hit(pick_at(f->scene, OCTO_MAX_COORDINATE / 2, 0, NULL), remote, 9.5);
    assert_ok(octo_object_set_position(f->scene, remote, VEC3(2 * OCTO_MAX_COORDINATE, 0, 0)));
    assert_miss(pick_ray(f->scene, (octo_ray){.origin = {100, 0, 0}, .direction = {1, 0, 0}}, NULL));
    const octo_ray from_beyond = stage_ray(2 * OCTO_MAX_COORDINATE, 0);
    assert_status(octo_pick(f->scene, &from_beyond, NULL, &(octo_hit){0}), OCTO_ERROR_OUT_OF_RANGE);
}

static void ignore(octo_event *event, void *user)
{
    (void)event;
    (void)user;
}

static octo_status add_batch(fixture *f, size_t number)
{
    const octo_ray ray = stage_ray((float)number, 0);
    octo_ticket ticket = 0;
    return octo_batch_queue_submit(f->queue, &(octo_batch_desc){.rays = &ray, .count = 1}, &ticket);
}

static octo_status add_pointer(fixture *f, size_t number)
{
    return octo_driver_down(&(octo_driver){f->manager, OCTO_POINTER_TOUCH, .pointer = number}, 400, 300);
}

static octo_status add_listener(fixture *f, size_t number)
{
    return octo_manager_on(f->manager, f->cube, (octo_event_type)(number % OCTO_EVENT_DROP), ignore, NULL);
}

static octo_status add_behavior(fixture *f, size_t number)
{
    static const octo_behavior_type types[OCTO_MAX_BEHAVIORS + 1];
    return octo_behavior_attach(f->manager, f->cube, &types[number], NULL);
}

static void assert_limit(fixture *f, octo_status (*add)(fixture *, size_t), size_t limit, octo_status refusal)
{
    for (size_t number = 0; number < limit; number++) {
        assert_ok(add(f, number));
    }
    const size_t live_bytes = f->counts.live_bytes;
    assert_status(add(f, limit), refusal);
    assert_int_equal(f->counts.live_bytes, live_bytes);
}

static void each_count_can_be_reached_and_one_more_is_refused(void **state)
{
    assert_limit(*state, add_batch, OCTO_MAX_BATCHES, OCTO_ERROR_TOO_MANY_BATCHES);
    assert_limit(*state, add_pointer, OCTO_MAX_POINTERS, OCTO_ERROR_TOO_MANY_POINTERS);
    assert_limit(*state, add_listener, OCTO_MAX_LISTENERS, OCTO_ERROR_TOO_MANY_LISTENERS);
    assert_limit(*state, add_behavior, OCTO_MAX_BEHAVIORS, OCTO_ERROR_TOO_MANY_LISTENERS);
}

static void feed_twice(octo_event *event, void *user)
{
    size_t *accepted = user;
    for (int i = 0; i < 2; i++) {
        const octo_status status = octo_manager_feed(event->manager, &(octo_input){.x = 400, .y = 300}, NULL);
        assert_status(status, *accepted < OCTO_MAX_QUEUED_INPUTS ? OCTO_OK : OCTO_ERROR_INPUT_QUEUE_FULL);
        *accepted += status == OCTO_OK;
    }
}

static void input_that_doubles_in_callbacks_stops_at_the_limit(void **state)
{
    fixture *f = *state;
    size_t accepted = 0;
    assert_ok(octo_manager_on(f->manager, f->cube, OCTO_EVENT_MOVE, feed_twice, &accepted));
    assert_ok(octo_driver_move(&(octo_driver){.manager = f->manager}, 400, 300));
    assert_int_equal(accepted, OCTO_MAX_QUEUED_INPUTS);
}

static int cap_the_process(void **state)
{
    (void)state;
    assert_int_equal(setrlimit(RLIMIT_CPU, &(struct rlimit){CAP_SECONDS, CAP_SECONDS}), 0);
#if !defined(HAS_SANITIZER) /* which reserves terabytes of address space */
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){CAP_ADDRESS_SPACE, CAP_ADDRESS_SPACE}), 0);
#endif
    return 0;
}

#define capped_test(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        capped_test(too_large_a_mesh_is_refused_before_any_allocation),
        capped_test(too_large_an_image_is_refused_before_it_is_decoded),
        capped_test(too_large_a_query_or_setting_is_refused_before_any_allocation),
        capped_test(too_many_objects_are_refused_at_once_or_one_by_one),
        capped_test(a_request_within_a_limit_that_memory_cannot_meet_says_so),
        capped_test(an_object_beyond_the_largest_coordinate_is_never_hit),
        capped_test(each_count_can_be_reached_and_one_more_is_refused),
        capped_test(input_that_doubles_in_callbacks_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, cap_the_process, NULL);
}
