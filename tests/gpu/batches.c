/* Tickets, callbacks, late answers, rectangles and the cache. */
#include "faults.h"
#include "rig.h"

#include <math.h>

typedef struct inbox {
    rig *on;
    octo_ticket tickets[4];
    octo_object objects[4];
    size_t count;
} inbox;

static void receive(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    inbox *received = user;
    assert_int_equal(count, 1);
    received->tickets[received->count] = ticket;
    received->objects[received->count++] = hits[0].object;
}

static octo_ticket submit_for(inbox *received, float x, octo_batch_callback callback)
{
    const float pixel[2] = {x, 300};
    const octo_gl_batch_desc desc = {
        .camera = &received->on->camera, .pixels = pixel, .count = 1, .callback = callback, .user = received};
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(received->on->picker, &desc, &ticket));
    return ticket;
}

static void each_position_gets_its_hit_in_order_and_those_outside_miss(void **state)
{
    const rig *on = *state;
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object wall = stage_quad(on->scene, NULL, 99, 99, VEC3(0, 0, -2));
    const float pixels[][2] = {{400.9f, 300.1f}, {-0.1f, 5},      {0, 0},    {800, 5},
                               {799.9f, 599.9f}, {1e30f, -1e30f}, {400, 300}};
    const octo_object expected[] = {a, OCTO_NONE, wall, OCTO_NONE, wall, OCTO_NONE, a};
    const octo_gl_batch_desc desc = {.camera = &on->camera, .pixels = pixels[0], .count = COUNT_OF(pixels)};
    octo_hit hits[COUNT_OF(pixels)];
    octo_ticket ticket = 0;
    assert_ok(octo_gl_picker_submit(on->picker, &desc, &ticket));
    assert_int_equal(collect(on, ticket, hits, COUNT_OF(hits)), COUNT_OF(hits));
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_int_equal(hits[i].object, expected[i]);
    }
    assert_vec3_near(hits[0].point, VEC3(0.005f, -0.005f, 0.5f), 1e-5);
    assert_vec3_near(hits[0].normal, VEC3(0, 0, 1), 1e-6);
    assert_true(hits[1].distance == INFINITY);
    assert_status(octo_gl_picker_wait(on->picker, ticket), OCTO_ERROR_UNKNOWN_TICKET);
}

static void a_fence_that_is_not_ready_delays_the_answer_and_stalls_nothing(void **state)
{
    inbox received = {.on = *state};
    const rig *on = received.on;
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const size_t maps = buffers_mapped();
    faults()->is_slow = true;
    const octo_ticket polled = submit_pixel(on, 400, 300, NULL);
    const octo_ticket first = submit_for(&received, 400, receive);
    const octo_ticket second = submit_for(&received, -5, receive);
    octo_hit hit;
    bool ready = true;
    assert_ok(octo_gl_picker_poll(on->picker, polled, &hit, 1, NULL, &ready));
    assert_ok(octo_gl_picker_process(on->picker));
    assert_false(ready);
    assert_int_equal(received.count, 0);
    assert_int_equal(buffers_mapped(), maps);

    faults()->is_slow = false;
    assert_ok(octo_gl_picker_process(on->picker));
    assert_memory_equal(received.tickets, ((octo_ticket[4]){first, second}), sizeof received.tickets);
    assert_memory_equal(received.objects, ((octo_object[4]){a, OCTO_NONE}), sizeof received.objects);
    assert_ok(octo_gl_picker_poll(on->picker, polled, &hit, 1, NULL, &ready));
    assert_true(ready);
    assert_int_equal(hit.object, a);
    assert_int_equal(stats_of(on).waits, 0);
    assert_int_equal(stats_of(on).batches, 0);
}

static void a_late_answer_is_right_for_its_own_frame(void **state)
{
    rig *on = *state;
    const octo_object old = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_ticket before = submit_pixel(on, 400, 300, NULL);

    assert_ok(octo_object_destroy(on->scene, old));
    assert_ok(octo_gl_picker_clear_cache(on->picker));
    const octo_object new = stage_quad(on->scene, NULL, 1, 1, VEC3(0, 0, 3));
    on->camera = stage_perspective();
    on->camera.viewport = (octo_rect){0, 0, 4000, 3000};
    const octo_ticket after = submit_pixel(on, 2000, 1500, NULL);

    octo_hit hit;
    collect(on, after, &hit, 1);
    assert_int_equal(hit.object, new);
    assert_near(hit.point[2], 3, 1e-4);
    collect(on, before, &hit, 1);
    assert_int_equal(hit.object, old);
    assert_false(octo_object_exists(on->scene, hit.object));
    assert_vec3_near(hit.point, VEC3(0.005f, -0.005f, 0.5f), 1e-5);
}

static void an_empty_viewport_misses_and_picking_resumes_after(void **state)
{
    rig *on = *state;
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_rect viewports[] = {
        {0, 0, 0, 0}, {0, 0, 800, 0}, {0, 0, -800, 600}, {0, 0, NAN, 600}, {0, 0, INFINITY, 1}};
    for (size_t i = 0; i < COUNT_OF(viewports); i++) {
        on->camera.viewport = viewports[i];
        assert_picks(on, 0, 0, NULL, OCTO_NONE);
        assert_int_equal(gpu_select(on, (octo_rect){0, 0, 800, 600}, NULL, 0), 0);
    }
    on->camera.viewport = (octo_rect){0, 0, 1, 1};
    assert_picks(on, 0, 0, NULL, a);
    on->camera.viewport = (octo_rect){0, 0, OCTO_GL_MAX_VIEWPORT, OCTO_GL_MAX_VIEWPORT};
    assert_picks(on, 9215, 8192, NULL, a);
    assert_picks(on, 9216, 8192, NULL, OCTO_NONE);
}

static void a_rectangle_gives_each_visible_object_once_and_the_nearest_first(void **state)
{
    const rig *on = *state;
    const octo_object wall = stage_quad(on->scene, NULL, 7, 5, VEC3(0, 0, -2));
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_object b = stage_cube(on->scene, NULL, 2, 0, 3);
    stage_cube(on->scene, "covered", 1, 1, -5);
    octo_hit hits[4];
    assert_int_equal(gpu_select(on, (octo_rect){-1e9f, -1e9f, 2e9f, 2e9f}, hits, 4), 3);
    assert_int_equal(hits[0].object, b);
    assert_int_equal(hits[1].object, a);
    assert_int_equal(hits[2].object, wall);
    assert_near(hits[0].point[2], 3.5, 1e-5);

    assert_int_equal(gpu_select(on, (octo_rect){450, 250, 100, 100}, hits, 4), 1);
    assert_int_equal(gpu_select(on, (octo_rect){551, 350, -102, -100}, hits, 4), 3);
    assert_int_equal(gpu_select(on, (octo_rect){400, 300, 0, 10}, hits, 4), 0);
    assert_int_equal(gpu_select(on, (octo_rect){0, 0, 20, 20}, hits, 4), 0);
}

static void a_buffer_that_is_too_small_is_told_the_count_and_keeps_the_ticket(void **state)
{
    const rig *on = *state;
    stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_ticket ticket = submit_pixel(on, 400, 300, NULL);
    octo_hit hit;
    size_t count = 0;
    bool ready = true;
    assert_status(octo_gl_picker_poll(on->picker, ticket, NULL, 0, &count, &ready), OCTO_ERROR_BUFFER_TOO_SMALL);
    assert_false(ready);
    assert_int_equal(count, 1);
    assert_int_equal(collect(on, ticket, &hit, 1), 1);
}

static void a_cancelled_or_abandoned_batch_is_never_delivered(void **state)
{
    inbox received = {.on = *state};
    octo_gl_picker *picker = received.on->picker;
    stage_cube(received.on->scene, NULL, 0, 0, 0);
    const octo_ticket ticket = submit_for(&received, 400, receive);
    assert_ok(octo_gl_picker_cancel(picker, ticket));
    assert_status(octo_gl_picker_cancel(picker, ticket), OCTO_ERROR_UNKNOWN_TICKET);
    assert_ok(octo_gl_picker_process(picker));
    assert_true(submit_for(&received, 400, receive) > ticket);
    octo_gl_picker_destroy(picker);
    received.on->picker = NULL;
    assert_int_equal(received.count, 0);
}

static void rearrange(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    inbox *received = user;
    assert_status(octo_gl_picker_process(received->on->picker), OCTO_ERROR_IN_CALLBACK);
    assert_ok(octo_gl_picker_cancel(received->on->picker, ticket + 1));
    assert_ok(octo_object_destroy(received->on->scene, hits[0].object));
    submit_for(received, 400, receive);
    receive(ticket, hits, count, user);
}

static void a_callback_may_cancel_and_submit_and_what_it_submits_waits(void **state)
{
    inbox received = {.on = *state};
    const octo_object a = stage_cube(received.on->scene, NULL, 0, 0, 0);
    submit_for(&received, 400, rearrange);
    submit_for(&received, 400, receive);
    assert_ok(octo_gl_picker_process(received.on->picker));
    assert_int_equal(received.count, 1);
    assert_ok(octo_gl_picker_process(received.on->picker));
    assert_int_equal(received.count, 2);
    assert_memory_equal(received.objects, ((octo_object[4]){a, OCTO_NONE}), sizeof received.objects);
}

static void destroy_picker(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    inbox *received = user;
    octo_gl_picker_destroy(received->on->picker);
    received->on->picker = NULL;
    receive(ticket, hits, count, user);
}

static void a_callback_may_destroy_the_picker(void **state)
{
    inbox received = {.on = *state};
    submit_for(&received, 400, destroy_picker);
    submit_for(&received, 400, receive);
    assert_ok(octo_gl_picker_process(received.on->picker));
    assert_int_equal(received.count, 1);
}

static void the_cache_keeps_what_is_in_use_and_no_more_than_its_size(void **state)
{
    rig *on = *state;
    const octo_object cube = stage_cube(on->scene, NULL, 0, 0, 0);
    assert_picks(on, 400, 300, NULL, cube);
    const size_t one_cube = stats_of(on).cached_bytes;
    assert_picks(on, 400, 300, NULL, cube);
    assert_int_equal(stats_of(on).cached_bytes, one_cube);

    octo_gl_picker_destroy(on->picker);
    assert_ok(make_picker(on, 3 * one_cube, &on->picker));
    for (int i = 1; i <= 6; i++) {
        octo_mesh *mesh = NULL;
        assert_ok(octo_mesh_create_box(&(octo_box_desc){.size = {1, 1, (float)i}}, &mesh));
        assert_ok(octo_object_set_mesh(on->scene, cube, mesh));
        octo_mesh_release(mesh);
        assert_near(gpu_pick(on, 400, 300, NULL).point[2], i / 2.0, 1e-5);
        assert_in_range(stats_of(on).cached_bytes, one_cube, 3 * one_cube);
    }
    assert_ok(octo_gl_picker_clear_cache(on->picker));
    assert_int_equal(stats_of(on).cached_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_position_gets_its_hit_in_order_and_those_outside_miss),
        rig_test(a_fence_that_is_not_ready_delays_the_answer_and_stalls_nothing),
        rig_test(a_late_answer_is_right_for_its_own_frame),
        rig_test(an_empty_viewport_misses_and_picking_resumes_after),
        rig_test(a_rectangle_gives_each_visible_object_once_and_the_nearest_first),
        rig_test(a_buffer_that_is_too_small_is_told_the_count_and_keeps_the_ticket),
        rig_test(a_cancelled_or_abandoned_batch_is_never_delivered),
        rig_test(a_callback_may_cancel_and_submit_and_what_it_submits_waits),
        rig_test(a_callback_may_destroy_the_picker),
        rig_test(the_cache_keeps_what_is_in_use_and_no_more_than_its_size),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
