/* Callbacks that leave by longjmp. The rig's teardown checks that nothing leaked. */
#include "rig.h"

#include <setjmp.h>

/* Every callback is a chance to unwind, and the one with a chosen number takes it. */
typedef struct fuse {
    jmp_buf landing;
    int calls, unwinds_at;
    int added, removed, ends, starts, detaches, destroyed;
    octo_object follower;
} fuse;

static void burn(void *user)
{
    fuse *self = user;
    if (++self->calls == self->unwinds_at) {
        longjmp(self->landing, 1);
    }
}

static void on_any(octo_event *event, void *user)
{
    (void)event;
    burn(user);
}

static void on_start(octo_event *event, void *user)
{
    (void)event;
    ((fuse *)user)->starts++;
}

static void on_removed(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)callback;
    (void)user;
    ((fuse *)context)->removed++;
    burn(context);
}

static void on_destroyed(octo_object object, void *user_data, void *context)
{
    (void)object;
    (void)user_data;
    ((fuse *)context)->destroyed++;
    burn(context);
}

static bool filter(octo_object object, void *user)
{
    (void)object;
    burn(user);
    return true;
}

static octo_status picker(const octo_pick_request *request, octo_hit *hit, void *user)
{
    burn(user);
    return octo_default_picker(request, hit, NULL);
}

static void on_move(const octo_drag *drag, void *user)
{
    (void)drag;
    burn(user);
}

static void select_follower(const octo_drag *drag, void *user)
{
    assert_ok(octo_drag_set_selection(drag, &((const fuse *)user)->follower, 1));
    burn(user);
}

static void on_end(const octo_drag *drag, void *user)
{
    (void)drag;
    ((fuse *)user)->ends++;
    burn(user);
}

static void on_detach(void *user)
{
    ((fuse *)user)->detaches++;
    burn(user);
}

typedef struct world {
    fuse fuse;
    octo_scene *scene;
    octo_manager *manager;
    octo_object piece, bin;
} world;

static void build(world *w, allocation_counts *memory)
{
    const octo_allocator allocator = counting_allocator(memory);
    const octo_camera camera = stage_orthographic();
    fuse *user = &w->fuse;
    assert_ok(octo_scene_create(
        &(octo_scene_desc){.allocator = &allocator, .on_object_destroyed = on_destroyed, .context = user}, &w->scene));
    assert_ok(octo_manager_create(
        w->scene, &(octo_manager_desc){.on_listener_removed = on_removed, .context = user, .edition = 2}, &w->manager));
    w->piece = stage_cube(w->scene, "Piece", 0, 0, 0);
    w->bin = stage_cube(w->scene, "Bin", 2, 0, 0);
    assert_ok(octo_object_set_parent(w->scene, stage_cube(w->scene, "Part", 0, 0, -2), w->piece));
    user->follower = stage_cube(w->scene, "Follower", -3, -2, 0);
    assert_ok(octo_manager_set_camera(w->manager, &camera));
    assert_ok(octo_manager_set_picker(w->manager, picker, user));
    assert_ok(
        octo_manager_set_pick_options(w->manager, &(octo_pick_options){.object_filter = filter, .filter_user = user}));
    assert_ok(octo_manager_watch(w->manager, on_any, user));
    assert_ok(octo_manager_on(w->manager, w->piece, OCTO_EVENT_DRAG_START, on_start, user));
    assert_ok(octo_manager_on(w->manager, w->bin, OCTO_EVENT_DRAG_ENTER, destroy_object, &w->piece));
    assert_ok(octo_manager_on(w->manager, w->piece, OCTO_EVENT_UP, on_any, user));
    user->added = 4;
    assert_ok(octo_hover_attach(w->manager, w->piece, NULL));
    assert_ok(octo_draggable_attach(w->manager, w->piece,
                                    &(octo_draggable_desc){.turns = true,
                                                           .on_start = select_follower,
                                                           .on_move = on_move,
                                                           .on_end = on_end,
                                                           .on_detach = on_detach,
                                                           .user = user}));
}

static void play(const world *w)
{
    octo_driver mouse = {w->manager, .steps = 2};
    assert_ok(octo_driver_click(&mouse, 400, 300));
    assert_ok(octo_driver_drag(&mouse, 400, 300, 400, 200));
    assert_ok(octo_draggable_spring_back(w->manager, w->piece));
    assert_ok(octo_driver_wait(&mouse, 0.5f));
    assert_ok(octo_driver_down(&mouse, 400, 300));
    assert_ok(octo_driver_move(&mouse, 400, 200));
    assert_ok(octo_driver_cancel(&mouse));
    assert_ok(octo_driver_pinch(&mouse, 100, 100, &(octo_pinch){.scale = 2}));
    assert_ok(octo_driver_pinch(&mouse, 400, 300, &(octo_pinch){.pan = {0, -30}, .twist = 0.5f}));
    assert_ok(octo_manager_set_gui_has_pointer(w->manager, true));
    assert_ok(octo_driver_down(&mouse, 400, 300));
    assert_ok(octo_manager_set_gui_has_pointer(w->manager, false));
    assert_ok(octo_manager_start_drag(w->manager, w->piece));
    assert_ok(octo_driver_up(&mouse, 400, 300));
    assert_ok(octo_driver_drag(&mouse, 400, 300, 600, 300));
}

static void play_and_recover(world *w)
{
    if (setjmp(w->fuse.landing) == 0) {
        play(w);
        return;
    }
    assert_ok(octo_manager_recover(w->manager));
    assert_ok(octo_manager_set_gui_has_pointer(w->manager, false));
    octo_driver mouse = {.manager = w->manager};
    assert_ok(octo_driver_wait(&mouse, 1));
    assert_true(octo_manager_is_idle(w->manager));
    assert_false(octo_manager_is_pressed(w->manager, w->piece));
    assert_near(octo_hover_amount(w->manager, w->piece), 0, 0);
    assert_ok(octo_driver_move(&mouse, 600, 300));
    assert_true(octo_manager_is_hovered(w->manager, w->bin));
}

static void destroy_manager(world *w)
{
    if (setjmp(w->fuse.landing) == 0) {
        octo_manager_destroy(w->manager);
    } else {
        assert_ok(octo_manager_recover(w->manager));
    }
}

static void the_manager_recovers_from_any_callback_that_unwinds(void **state)
{
    (void)state;
    int number = 0;
    for (bool has_unwound = true; has_unwound;) {
        allocation_counts memory = {0};
        world w = {.fuse.unwinds_at = ++number};
        build(&w, &memory);
        play_and_recover(&w);
        destroy_manager(&w);
        has_unwound = w.fuse.calls >= number;
        w.fuse.unwinds_at = 0;
        octo_scene_destroy(w.scene);
        assert_int_equal(w.fuse.removed, w.fuse.added);
        assert_int_equal(w.fuse.ends, w.fuse.starts);
        assert_int_equal(w.fuse.detaches, 1);
        assert_int_equal(w.fuse.destroyed, 4);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(number > 100);
}

static void always_unwind(octo_event *event, void *user)
{
    (void)event;
    longjmp(((fuse *)user)->landing, 1);
}

static void count_cleanup(void *user)
{
    ((fuse *)user)->calls++;
}

static void recovery_ends_even_if_a_watcher_always_unwinds(void **state)
{
    rig *r = *state;
    static fuse shared;
    assert_ok(octo_manager_set_drag_source(r->manager, r->a, BUTTON(LEFT)));
    assert_ok(octo_driver_down(&r->mouse, 400, 300));
    assert_ok(octo_driver_move(&r->mouse, 600, 300));
    rig_forget(r);
    assert_ok(octo_manager_watch(r->manager, always_unwind, &shared));
    if (setjmp(shared.landing) == 0) {
        (void)octo_manager_feed_with_cleanup(r->manager, &(octo_input){OCTO_INPUT_UP, .x = 600, .y = 300}, NULL,
                                             count_cleanup, &shared);
        fail();
    }
    assert_ok(octo_manager_recover(r->manager));
    assert_log(r, "up A\ndrag_leave B with A\ndrag_end A cancelled\nleave A\n");
    assert_int_equal(shared.calls, 1);
    assert_status(octo_manager_recover(NULL), OCTO_ERROR_NULL_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_manager_recovers_from_any_callback_that_unwinds),
        rig_test(recovery_ends_even_if_a_watcher_always_unwinds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
