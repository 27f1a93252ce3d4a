/* Bad input, no memory, and an OpenGL that fails. The rig's teardown finds what any of them leaks. */
#include "faults.h"
#include "rig.h"
#include "wave.h"

#include <math.h>

static void assert_not_made(rig *on, gl_faults fault, octo_status expected)
{
    octo_gl_picker *picker = NULL;
    *faults() = fault;
    assert_status(make_picker(on, 0, &picker), expected);
    assert_null(picker);
}

static void a_missing_function_or_an_old_context_makes_no_picker(void **state)
{
    const char *functions[] = {"glGetString", "glActiveTexture", "glFenceSync", "glViewport",
                               is_es() ? "glDepthRangef" : "glPolygonMode"};
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        assert_not_made(*state, (gl_faults){.missing_function = functions[i]}, OCTO_ERROR_GL_FUNCTION_MISSING);
    }
    const char *versions[] = {"", "2.1 Mesa", "3.2.0", "OpenGL ES 2.0", "OpenGL ES-CM 1.1", "4"};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        assert_not_made(*state, (gl_faults){.version = versions[i]}, OCTO_ERROR_GL_TOO_OLD);
    }
    assert_not_made(*state, (gl_faults){.refuses_targets = true}, OCTO_ERROR_GL_FAILED);
}

static void a_refused_buffer_or_fence_fails_the_submit_alone(void **state)
{
    const rig *on = *state;
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    const octo_gl_batch_desc desc = {.camera = &on->camera, .pixels = (const float[]){400, 300}, .count = 1};
    const gl_faults kinds[] = {
        {.refused_storage = GL_PIXEL_PACK_BUFFER}, {.refused_storage = GL_ARRAY_BUFFER}, {.refuses_fences = true}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        octo_ticket ticket = 0;
        *faults() = kinds[i];
        assert_status(octo_gl_picker_submit(on->picker, &desc, &ticket), OCTO_ERROR_GL_FAILED);
        assert_int_equal(stats_of(on).batches, 0);
    }
    *faults() = (gl_faults){0};
    assert_picks(on, 400, 300, NULL, a);
}

static void count_misses(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    (void)ticket;
    *(size_t *)user += count == 1 && hits[0].outcome == OCTO_MISS;
}

static void a_lost_read_back_gives_misses_and_a_status(void **state)
{
    const rig *on = *state;
    stage_cube(on->scene, NULL, 0, 0, 0);
    size_t misses = 0;
    const octo_gl_batch_desc desc = {.camera = &on->camera,
                                     .pixels = (const float[]){400, 300},
                                     .count = 1,
                                     .callback = count_misses,
                                     .user = &misses};
    const gl_faults kinds[] = {{.fences_break = true}, {.refuses_maps = true}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        octo_hit hit;
        bool ready = false;
        *faults() = kinds[i];
        assert_status(octo_gl_picker_poll(on->picker, submit_pixel(on, 400, 300, NULL), &hit, 1, NULL, &ready),
                      OCTO_ERROR_GL_FAILED);
        assert_true(ready);
        assert_int_equal(hit.outcome, OCTO_MISS);
        assert_ok(octo_gl_picker_submit(on->picker, &desc, NULL));
        assert_status(octo_gl_picker_process(on->picker), OCTO_ERROR_GL_FAILED);
        assert_int_equal(misses, i + 1);
    }
    assert_int_equal(stats_of(on).batches, 0);
}

/* Fails each of a call's allocations in turn, until it needs no more. */
#define assert_survives_no_memory(on, call)                                                                            \
    for (size_t nth = 1, is_done = false; !is_done; nth++) {                                                           \
        const size_t refused = (on)->counts.refused;                                                                   \
        (on)->counts.fail_at = (on)->counts.requests + nth;                                                            \
        const octo_status status = (call);                                                                             \
        is_done = (on)->counts.refused == refused;                                                                     \
        assert_status(status, is_done ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY);                                           \
        (on)->counts.fail_at = 0;                                                                                      \
    }

/* With a fresh picker each time, since a failed submit may leave the arrays that it grew. */
static octo_status pick_afresh(rig *on, const wave *drawn, const octo_gl_batch_desc *desc)
{
    octo_ticket ticket = 0;
    octo_gl_picker_destroy(on->picker);
    on->picker = NULL;
    octo_status status = make_picker(on, 0, &on->picker);
    status = status == OCTO_OK ? octo_gl_picker_set_drawer(on->picker, drawn->object, &drawn->drawer) : status;
    return status == OCTO_OK ? octo_gl_picker_submit(on->picker, desc, &ticket) : status;
}

static void any_allocation_may_fail(void **state)
{
    rig *on = *state;
    wave drawn;
    add_wave(on, &drawn);
    const octo_object cube = stage_cube(on->scene, NULL, 0, 0, 0);
    octo_mesh *hidden_ball = NULL;
    assert_ok(octo_mesh_create_collider(&(octo_collider_desc){OCTO_SHAPE_SPHERE, .radius = 0.1f}, &hidden_ball));
    stage_object(on->scene, NULL, hidden_ball, VEC3(0.15f, 0, -2));
    octo_alpha_mask *mask = right_half_mask();
    assert_ok(octo_object_set_alpha_mask(on->scene, cube, mask));
    octo_alpha_mask_release(mask);
    const octo_gl_batch_desc pixel = {.camera = &on->camera, .pixels = (const float[]){425, 300}, .count = 1};
    assert_survives_no_memory(on, pick_afresh(on, &drawn, &pixel));
    octo_hit hits[2];
    collect(on, 1, hits, 1);
    assert_int_equal(hits[0].object, cube);

    const octo_gl_batch_desc rectangle = {.camera = &on->camera, .rectangle = &(octo_rect){390, 290, 20, 20}};
    octo_ticket ticket = 0;
    assert_survives_no_memory(on, octo_gl_picker_submit(on->picker, &rectangle, &ticket));
    assert_int_equal(stats_of(on).batches, 1);
    assert_int_equal(collect(on, ticket, hits, 2), 2);
    free_wave(&drawn);
}

static bool accept_all(const octo_hit *hit, void *user)
{
    (void)user;
    return hit != NULL;
}

static void a_bad_batch_is_refused_with_its_cause(void **state)
{
    const rig *on = *state;
    const octo_camera *camera = &on->camera;
    const octo_camera wide = {.viewport = {0, 0, OCTO_GL_MAX_VIEWPORT + 1, 1},
                              .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                              .projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    const float pixels[] = {1, 2, 3, NAN};
    const struct {
        octo_gl_batch_desc desc;
        octo_status expected;
    } batches[] = {
        {{.pixels = pixels, .count = 1}, OCTO_ERROR_NULL_ARGUMENT},
        {{camera, .count = 1}, OCTO_ERROR_NULL_ARGUMENT},
        {{camera, .pixels = pixels, .count = 2}, OCTO_ERROR_NOT_FINITE},
        {{camera, .pixels = pixels, .count = OCTO_MAX_BATCH_RAYS + 1}, OCTO_ERROR_TOO_MANY_RAYS},
        {{camera, .pixels = pixels, .rectangle = &camera->viewport}, OCTO_ERROR_CONFLICTING_FIELDS},
        {{camera, .rectangle = &(octo_rect){0, 0, INFINITY, 1}}, OCTO_ERROR_NOT_FINITE},
        {{&(octo_camera){.viewport = camera->viewport}, .pixels = pixels, .count = 1}, OCTO_ERROR_NO_RAY},
        {{&wide, .pixels = pixels, .count = 1}, OCTO_ERROR_OUT_OF_RANGE},
        {{camera, .options = &(octo_pick_options){.hit_filter = accept_all}}, OCTO_ERROR_UNSUPPORTED_OPTION},
        {{camera, .options = &(octo_pick_options){.at_rest = true}}, OCTO_ERROR_UNSUPPORTED_OPTION},
        {{camera, .options = &(octo_pick_options){.radius = OCTO_GL_MAX_RADIUS + 1}}, OCTO_ERROR_OUT_OF_RANGE},
        {{camera, .options = &(octo_pick_options){.tolerance = NAN}}, OCTO_ERROR_NOT_FINITE},
        {{camera, .options = &(octo_pick_options){.faces = (octo_faces)9}}, OCTO_ERROR_UNKNOWN_ENUM},
        {{camera, .options = &(octo_pick_options){.section_plane_count = 1}}, OCTO_ERROR_NULL_ARGUMENT},
    };
    for (size_t i = 0; i < COUNT_OF(batches); i++) {
        octo_ticket ticket = 0;
        assert_status(octo_gl_picker_submit(on->picker, &batches[i].desc, &ticket), batches[i].expected);
        assert_int_equal(ticket, 0);
    }
    assert_int_equal(stats_of(on).batches, 0);
}

static void one_batch_too_many_is_refused(void **state)
{
    const rig *on = *state;
    const octo_gl_batch_desc empty = {.camera = &on->camera};
    octo_ticket ticket = 0;
    for (size_t i = 0; i < OCTO_MAX_BATCHES; i++) {
        assert_ok(octo_gl_picker_submit(on->picker, &empty, &ticket));
    }
    assert_status(octo_gl_picker_submit(on->picker, &empty, &ticket), OCTO_ERROR_TOO_MANY_BATCHES);
    assert_int_equal(collect(on, ticket, NULL, 0), 0);
    assert_ok(octo_gl_picker_submit(on->picker, &empty, &ticket));
}

static void null_arguments_are_refused(void **state)
{
    const rig *on = *state;
    octo_gl_picker_desc desc = {0};
    octo_gl_picker *picker = NULL;
    octo_ticket ticket = 0;
    bool ready = false;
    assert_status(octo_gl_picker_create(on->scene, NULL, &picker), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_create(on->scene, &desc, &picker), OCTO_ERROR_NULL_ARGUMENT);
    desc.get_proc_address = faulty_loader;
    assert_status(octo_gl_picker_create(NULL, &desc, &picker), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_create(on->scene, &desc, NULL), OCTO_ERROR_NULL_ARGUMENT);
    desc.allocator = &(octo_allocator){.allocate = on->allocator.allocate};
    assert_status(octo_gl_picker_create(on->scene, &desc, &picker), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_submit(NULL, &(octo_gl_batch_desc){0}, &ticket), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_submit(on->picker, NULL, &ticket), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_submit(on->picker, &(octo_gl_batch_desc){.camera = &on->camera}, NULL),
                  OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_poll(on->picker, 1, NULL, 1, NULL, &ready), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_poll(on->picker, 1, NULL, 0, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_poll(on->picker, 1, NULL, 0, NULL, &ready), OCTO_ERROR_UNKNOWN_TICKET);
    assert_status(octo_gl_picker_process(NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_wait(NULL, 1), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_set_manager(NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_gl_picker_get_stats(on->picker, NULL), OCTO_ERROR_NULL_ARGUMENT);
    octo_gl_picker_destroy(NULL);
}

static void with_no_allocator_the_c_librarys_serves(void **state)
{
    rig *on = *state;
    octo_gl_picker_destroy(on->picker);
    assert_ok(octo_gl_picker_create(on->scene, &(octo_gl_picker_desc){.get_proc_address = faulty_loader}, &on->picker));
    const octo_object a = stage_cube(on->scene, NULL, 0, 0, 0);
    assert_picks(on, 400, 300, NULL, a);
    assert_int_equal(on->counts.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_missing_function_or_an_old_context_makes_no_picker),
        rig_test(a_refused_buffer_or_fence_fails_the_submit_alone),
        rig_test(a_lost_read_back_gives_misses_and_a_status),
        rig_test(any_allocation_may_fail),
        rig_test(a_bad_batch_is_refused_with_its_cause),
        rig_test(one_batch_too_many_is_refused),
        rig_test(null_arguments_are_refused),
        rig_test(with_no_allocator_the_c_librarys_serves),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
