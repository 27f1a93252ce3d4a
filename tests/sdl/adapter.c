/* The adapter's life, and the sizes that it is given. SDL is never initialised. */
#include "desk.h"

#include "support/counting_allocator.h"

#include <setjmp.h>

/* The right half of the window shows x from -2 to 2. */
static void show_right_half(const desk *at, float scale)
{
    const octo_sdl_window window = {.size = {800, 600}, .drawable_size = {(int)(800 * scale), (int)(600 * scale)}};
    octo_camera camera = stage_orthographic();
    assert_ok(octo_sdl_set_window(at->sdl, &window));
    assert_ok(octo_sdl_fit_camera(at->sdl, &camera));
    assert_near(camera.viewport.height, 600 * scale, 0);
    camera.viewport.x = camera.viewport.width /= 2;
    assert_ok(octo_camera_orthographic(&camera, &(octo_view_volume){-2, 2, -3, 3, 0.1f, 100}));
    assert_ok(octo_manager_set_camera(at->manager, &camera));
}

static void points_and_fractions_become_drawable_pixels(void **state)
{
    desk *at = *state;
    const float scales[] = {2, 1.5f};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        show_right_half(at, scales[i]);
        click(at, 600, 300);
        assert_vec3_near(at->latest[OCTO_EVENT_CLICK].hit.point, VEC3(0, 0, 0.5f), 1e-5);
        tap(at, 0, 0.75f, 0.5f);
        assert_int_equal(at->latest[OCTO_EVENT_CLICK].kind, OCTO_POINTER_TOUCH);
        assert_vec3_near(at->latest[OCTO_EVENT_CLICK].hit.point, VEC3(0, 0, 0.5f), 1e-5);
    }
}

static void the_threshold_stays_five_window_points(void **state)
{
    desk *at = *state;
    const float scales[] = {2, 1.5f};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        show_right_half(at, scales[i]);
        for (int points = 5; points <= 6; points++) {
            press(at, 600, 300);
            release(at, 600 + points, 300);
            assert_int_equal(at->counts[OCTO_EVENT_CLICK], i + 1);
        }
    }
}

static void each_axis_has_its_own_scale(void **state)
{
    desk *at = *state;
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {400, 200}, .drawable_size = {800, 600}}));
    move(at, 300, 100);
    assert_near(at->latest[OCTO_EVENT_MOVE].x, 600, 0);
    assert_near(at->latest[OCTO_EVENT_MOVE].y, 300, 0);
}

static void a_camera_fits_the_logical_size_or_nothing(void **state)
{
    desk *at = *state;
    octo_camera camera = {.viewport = {1, 2, 3, 4}};
    assert_ok(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {1000, 400}, .logical_size = {200, 100}}));
    assert_ok(octo_sdl_fit_camera(at->sdl, &camera));
    assert_memory_equal(&camera.viewport, (&(octo_rect){0, 0, 200, 100}), sizeof(octo_rect));
    assert_near(camera.pixels_per_point, 0.25, 0);

    assert_ok(octo_sdl_set_window(at->sdl, NULL));
    assert_ok(octo_sdl_fit_camera(at->sdl, &camera));
    assert_near(camera.viewport.width, 0, 0);
    assert_near(camera.pixels_per_point, 1, 0);
}

static void windows_that_share_a_manager_keep_their_own_views_and_mice(void **state)
{
    desk *at = *state;
    desk other = *at;
    octo_view view = {.camera = stage_orthographic(), .window = 1};
    assert_ok(octo_camera_look_at(&view.camera, VEC3(2, 0, 10), VEC3(2, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_view(at->manager, 1, &view));
    assert_ok(octo_sdl_create(at->manager, &(octo_sdl_desc){.view_window = 1}, &other.sdl));
    assert_ok(octo_sdl_set_window(other.sdl, &(octo_sdl_window){.id = OTHER_WINDOW_ID, .size = {800, 600}}));
    other.window_id = OTHER_WINDOW_ID;

    press(&other, 400, 300);
    feed(at, finger_event(at, SDL_FINGERDOWN, 0, 0.5f, 0.5f));
    feed(&other, finger_event(&other, SDL_FINGERDOWN, 0, 0.5f, 0.5f));
    feed(at, window_event(at, SDL_WINDOWEVENT_FOCUS_LOST));
    assert_int_equal(at->counts[OCTO_EVENT_CANCEL], 1);
    assert_true(at->latest[OCTO_EVENT_CANCEL].target == at->a);
    release(&other, 400, 300);
    assert_true(at->latest[OCTO_EVENT_CLICK].target == at->b);
    octo_sdl_destroy(other.sdl);
}

static void destroy_everything(octo_event *event, void *user)
{
    desk *at = user;
    octo_sdl_destroy(at->sdl);
    octo_manager_destroy(event->manager);
    at->sdl = NULL;
    at->manager = NULL;
}

static void a_callback_may_destroy_the_adapter_and_its_manager(void **state)
{
    desk *at = *state;
    assert_ok(octo_manager_on(at->manager, at->a, OCTO_EVENT_CANCEL, destroy_everything, at));
    press(at, 400, 300);
    feed(at, finger_event(at, SDL_FINGERDOWN, 0, 0.75f, 0.5f));
    feed(at, window_event(at, SDL_WINDOWEVENT_FOCUS_LOST));
    assert_null(at->sdl);
    assert_int_equal(at->counts[OCTO_EVENT_CANCEL], 1);
}

static void unwind(octo_event *event, void *landing)
{
    (void)event;
    longjmp(*(jmp_buf *)landing, 1);
}

static void it_works_and_can_be_freed_after_a_listener_unwinds(void **state)
{
    desk *at = *state;
    static jmp_buf landing;
    static allocation_counts counts;
    const octo_allocator allocator = counting_allocator(&counts);
    replace_adapter(at, &(octo_sdl_desc){.allocator = &allocator});
    assert_ok(octo_manager_on(at->manager, at->a, OCTO_EVENT_DOWN, unwind, &landing));
    if (setjmp(landing) == 0) {
        press(at, 400, 300);
        fail();
    }
    assert_ok(octo_manager_recover(at->manager));
    click(at, 600, 300);
    assert_int_equal(at->counts[OCTO_EVENT_CLICK], 1);
    replace_adapter(at, NULL);
    assert_int_equal(counts.live_bytes, 0);
}

static void its_memory_comes_from_the_allocator(void **state)
{
    desk *at = *state;
    allocation_counts counts = {.fail_at = 1};
    octo_allocator allocator = counting_allocator(&counts);
    const octo_sdl_desc desc = {.allocator = &allocator};
    octo_sdl *sdl = NULL;
    assert_status(octo_sdl_create(at->manager, &desc, &sdl), OCTO_ERROR_OUT_OF_MEMORY);
    assert_null(sdl);
    assert_ok(octo_sdl_create(at->manager, &desc, &sdl));
    assert_true(counts.live_bytes > 0);
    octo_sdl_destroy(sdl);
    assert_int_equal(counts.live_bytes, 0);
    allocator.release = NULL;
    assert_status(octo_sdl_create(at->manager, &desc, &sdl), OCTO_ERROR_NULL_ARGUMENT);
}

static void other_events_and_cursors_without_video_do_nothing(void **state)
{
    desk *at = *state;
    replace_adapter(at, &(octo_sdl_desc){.changes_cursor = true});
    assert_false(feed(at, (SDL_Event){.type = SDL_QUIT}));
    assert_false(feed(at, window_event(at, SDL_WINDOWEVENT_EXPOSED)));
    move(at, 400, 300);
    assert_ok(octo_sdl_update(at->sdl));
    assert_log(at, "enter A\n");
}

static void bad_arguments_are_refused(void **state)
{
    desk *at = *state;
    const SDL_Event event = motion_event(at, 400, 300);
    octo_camera camera;
    octo_sdl *sdl = NULL;
    bool handled = true;
    assert_status(octo_sdl_create(NULL, NULL, &sdl), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_create(at->manager, NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_feed(NULL, &event, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_feed(at->sdl, NULL, &handled), OCTO_ERROR_NULL_ARGUMENT);
    assert_false(handled);
    assert_status(octo_sdl_update(NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_fit_camera(NULL, &camera), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_fit_camera(at->sdl, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_set_window(NULL, NULL), OCTO_ERROR_NULL_ARGUMENT);
    assert_status(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.size = {800, 0}}), OCTO_ERROR_OUT_OF_RANGE);
    assert_status(octo_sdl_set_window(at->sdl, &(octo_sdl_window){.logical_size = {-1, -1}}), OCTO_ERROR_OUT_OF_RANGE);
    octo_sdl_destroy(NULL);
    assert_ok(octo_sdl_feed(at->sdl, &event, NULL));
    assert_log(at, "enter A\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(points_and_fractions_become_drawable_pixels),
        desk_test(the_threshold_stays_five_window_points),
        desk_test(each_axis_has_its_own_scale),
        desk_test(a_camera_fits_the_logical_size_or_nothing),
        desk_test(windows_that_share_a_manager_keep_their_own_views_and_mice),
        desk_test(a_callback_may_destroy_the_adapter_and_its_manager),
        desk_test(it_works_and_can_be_freed_after_a_listener_unwinds),
        desk_test(its_memory_comes_from_the_allocator),
        desk_test(other_events_and_cursors_without_video_do_nothing),
        desk_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
