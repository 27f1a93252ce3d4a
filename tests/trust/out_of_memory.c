/* One scenario uses every feature, and each of its allocations is refused in turn. */
#include "base/result.h"
#include "support/counting_allocator.h"
#include "support/picks.h"
#include "support/random_scene.h"
#include "support/random_skin.h"
#include "trust/invariants.h"

#include <string.h>

enum { INSTANCES = 140, BATCH_RAYS = 4, PIECE_LAYER = 1 << 8 };

typedef struct scenario {
    allocation_counts counts;
    octo_allocator allocator;
    random_scene world;
    octo_batch_queue *queue;
    size_t delivered_hits;
    octo_manager *manager;
    octo_event_log *log;
    octo_object group, piece, tray; /* on a layer of their own, which is all that the manager picks */
    size_t drops;
    octo_status callback_status;
} scenario;

static octo_status make_world(scenario *run)
{
    random_scene_destroy(&run->world);
    const random_scene_desc desc = {7, 24, .allocator = &run->allocator, .has_lines_and_points = true};
    return random_scene_create(&desc, &run->world);
}

static octo_status add_instances(scenario *run)
{
    random_scene *world = &run->world;
    float matrices[INSTANCES][16];
    for (size_t i = 0; i < INSTANCES; i++) {
        memcpy(matrices[i], TRANSLATION(0, 0, 0), sizeof matrices[i]);
        random_vector(&world->source, -RANDOM_SCENE_EXTENT, RANDOM_SCENE_EXTENT, matrices[i] + 12);
    }
    const octo_object_desc desc = {.mesh = world->meshes[0], .is_pickable = true, .is_static = true};
    OCTO_TRY(octo_object_create_instances(world->scene, &desc, matrices[0], INSTANCES, world->objects + world->count));
    world->count += INSTANCES;
    return OCTO_OK;
}

static octo_status build_octree(scenario *run)
{
    return octo_scene_update_static_octree(run->world.scene);
}

static octo_status decode_mask(scenario *run)
{
    static const uint8_t tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 8, 9, 9, 9, 0, 9, 9, 9, 255};
    octo_alpha_mask *mask = NULL;
    OCTO_TRY(octo_alpha_mask_decode(tga, sizeof tga, &(octo_alpha_mask_desc){.allocator = &run->allocator}, &mask));
    const octo_status status = octo_object_set_alpha_mask(run->world.scene, random_scene_object(&run->world), mask);
    octo_alpha_mask_release(mask);
    return status;
}

static octo_status refit_sphere(scenario *run)
{
    octo_mesh *sphere = run->world.meshes[2];
    const octo_mesh_info info = mesh_info(sphere);
    octo_mesh *refitted = NULL;
    OCTO_TRY(octo_mesh_refit(sphere, info.positions, info.vertex_count, 0, &refitted));
    const octo_status status = octo_scene_replace_mesh(run->world.scene, sphere, refitted);
    octo_mesh_release(refitted);
    return status;
}

/* The second pose finds the first one retained, so it allocates too. */
static octo_status skin_and_pose(scenario *run)
{
    rng source = {3};
    octo_mesh *mesh = NULL;
    OCTO_TRY(new_skinned_torus(&source, &run->allocator, &mesh));
    assert_true(mesh_info(mesh).joint_count > 0 && mesh_info(mesh).morph_count > 0);
    const octo_status status = octo_object_set_mesh(run->world.scene, run->world.objects[0], mesh);
    octo_mesh_release(mesh);
    OCTO_TRY(status);
    OCTO_TRY(pose_at_random(&source, run->world.scene, run->world.objects[0], 0.5f));
    octo_mesh *first = octo_mesh_retain(object_info(run->world.scene, run->world.objects[0]).posed_mesh);
    const octo_status second = pose_at_random(&source, run->world.scene, run->world.objects[0], 0.5f);
    octo_mesh_release(first);
    return second;
}

/* Rounds of a few edits graft and split nodes, and the large one rebuilds. */
static octo_status edit_and_pick(scenario *run)
{
    static const int rounds[] = {1, 3, 20, 20, 150, 5};
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        for (int i = 0; i < rounds[round]; i++) {
            OCTO_TRY(random_scene_edit(&run->world));
        }
        const octo_ray ray = random_scene_ray(&run->world);
        octo_hit hit;
        OCTO_TRY(octo_pick(run->world.scene, &ray, NULL, &hit));
    }
    return OCTO_OK;
}

static octo_status move_all_and_trim(scenario *run)
{
    random_scene *world = &run->world;
    octo_object objects[INSTANCES];
    float matrices[INSTANCES][16];
    for (size_t i = 0; i < INSTANCES; i++) {
        objects[i] = random_scene_object(world);
        assert_ok(octo_object_get_matrix(world->scene, objects[i], matrices[i]));
        matrices[i][12] += 0.25f;
    }
    assert_ok(octo_object_set_matrices(world->scene, objects, INSTANCES, matrices[0], 0));
    return octo_scene_trim(world->scene);
}

static octo_status select_and_snap(scenario *run)
{
    const octo_camera camera = stage_perspective();
    size_t count = 0;
    OCTO_TRY(random_scene_edit(&run->world));
    OCTO_TRY(octo_select(run->world.scene, &(octo_region){.camera = &camera}, NULL, 0, &count));
    assert_true(count > 0);
    octo_snap_point point;
    OCTO_TRY(octo_mesh_index_creases(run->world.meshes[0]));
    OCTO_TRY(random_scene_edit(&run->world));
    OCTO_TRY(octo_snap(run->world.scene, &(octo_snap_query){&camera, .x = 400, .y = 300}, &point, 1, &count));
    assert_int_equal(count, 1);
    return OCTO_OK;
}

static octo_status add_pieces(scenario *run)
{
    octo_scene *scene = run->world.scene;
    octo_object_desc desc = {.name = "Group", .layers = PIECE_LAYER, .is_pickable = true, .priority = 5};
    OCTO_TRY(run->group ? OCTO_OK : octo_object_create_instances(scene, &desc, TRANSLATION(0, 0, 0), 1, &run->group));
    desc.mesh = run->world.meshes[0];
    desc.parent = run->group;
    OCTO_TRY(run->piece ? OCTO_OK : octo_object_create(scene, &desc, &run->piece));
    desc.matrix = TRANSLATION(2, 0, -2);
    OCTO_TRY(run->tray ? OCTO_OK : octo_object_create(scene, &desc, &run->tray));
    OCTO_TRY(octo_object_set_name(scene, run->piece, "Piece"));
    return octo_object_set_name(scene, run->tray, "Tray");
}

/* The oracle knows nothing of these, so they go to an object on the manager's layer. */
static octo_status set_appearance(scenario *run)
{
    OCTO_TRY(octo_object_set_depth_bias(run->world.scene, run->piece, 0.01f));
    OCTO_TRY(octo_object_set_pick_margin(run->world.scene, run->tray, 2));
    OCTO_TRY(octo_object_set_billboard(run->world.scene, run->tray, &(octo_billboard){.facing = OCTO_FACING_UPRIGHT}));
    OCTO_TRY(octo_object_set_drawn_size(run->world.scene, run->group, 2));
    return octo_scene_refresh(run->world.scene);
}

static void count_delivered(octo_ticket ticket, const octo_hit *hits, size_t count, void *user)
{
    (void)ticket;
    scenario *run = user;
    for (size_t i = 0; i < count; i++) {
        run->delivered_hits += hits[i].object == run->piece;
    }
}

static octo_status submit_batch(scenario *run)
{
    const octo_ray rays[BATCH_RAYS] = {stage_ray(0, 0), stage_ray(0.1f, 0), stage_ray(0, 0.1f), stage_ray(-0.1f, 0)};
    OCTO_TRY(run->queue ? OCTO_OK : octo_batch_queue_create(run->world.scene, &run->queue));
    const octo_batch_desc desc = {rays, BATCH_RAYS, .callback = count_delivered, .user = run};
    return octo_batch_queue_submit(run->queue, &desc, NULL);
}

static octo_status process_batch(scenario *run)
{
    OCTO_TRY(octo_batch_queue_process(run->queue, 0));
    assert_int_equal(run->delivered_hits, BATCH_RAYS);
    return OCTO_OK;
}

static void count_drop(octo_event *event, void *user)
{
    scenario *run = user;
    run->drops += event->related == run->piece;
}

static void feed_a_pen(octo_event *event, void *user)
{
    scenario *run = user;
    const octo_input move = {.kind = OCTO_POINTER_PEN, .x = 600, .y = 300};
    run->callback_status = octo_manager_feed(event->manager, &move, NULL);
}

static void select_tray(const octo_drag *drag, void *user)
{
    scenario *run = user;
    if (drag->is_from_code) {
        run->callback_status = octo_drag_set_selection(drag, &run->tray, 1);
    }
}

static octo_status make_manager(scenario *run)
{
    static const octo_behavior_type custom = {.state_size = 100};
    octo_event_log_destroy(run->log);
    octo_manager_destroy(run->manager);
    run->log = NULL;
    run->manager = NULL;
    const octo_camera camera = stage_orthographic();
    const octo_distortion distortion = {camera, 100, 75, .strength = 0.2f};
    const octo_plane far_cut = {{50, 0, 0}, {1, 0, 0}};
    OCTO_TRY(octo_manager_create(run->world.scene, NULL, &run->manager));
    OCTO_TRY(octo_manager_set_camera(run->manager, &camera));
    OCTO_TRY(
        octo_manager_set_view(run->manager, 3, &(octo_view){.display = &(octo_display){&distortion, {0, 0, 100, 75}}}));
    OCTO_TRY(octo_manager_set_pick_options(
        run->manager, OPTIONS(.layers = PIECE_LAYER, .section_planes = &far_cut, .section_plane_count = 1)));
    OCTO_TRY(octo_manager_on(run->manager, run->tray, OCTO_EVENT_DROP, count_drop, run));
    OCTO_TRY(octo_manager_on(run->manager, OCTO_NONE, OCTO_EVENT_CLICK, feed_a_pen, run));
    OCTO_TRY(octo_manager_set_blocker(run->manager, random_scene_object(&run->world), true));
    OCTO_TRY(octo_manager_set_drag_source(run->manager, run->group, 1 << OCTO_BUTTON_RIGHT));
    OCTO_TRY(octo_hover_attach(run->manager, run->piece, NULL));
    OCTO_TRY(octo_draggable_attach(
        run->manager, run->piece,
        &(octo_draggable_desc){.grid = {0.5f, 0.5f}, .turns = true, .on_start = select_tray, .user = run}));
    OCTO_TRY(octo_behavior_attach(run->manager, run->group, &custom, NULL));
    return octo_event_log_create(run->manager, NULL, &run->log);
}

/* The log and the listener that feeds have no status to return, so theirs is passed on here. */
static octo_status end_gesture(scenario *run, octo_status status, const char *expected_line)
{
    const char *text = octo_event_log_take(run->log);
    const octo_status callback_status = run->callback_status;
    run->callback_status = OCTO_OK;
    OCTO_TRY(status);
    OCTO_TRY(callback_status);
    OCTO_TRY(strcmp(text, "(out of memory)\n") == 0 ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_OK);
    assert_non_null(strstr(text, expected_line));
    return OCTO_OK;
}

static octo_status click_piece(scenario *run)
{
    return end_gesture(run, octo_driver_click_object(&(octo_driver){.manager = run->manager}, run->piece),
                       "click Piece\n");
}

/* Each attempt starts afresh, with the mouse outside and its buttons up. */
static octo_status poll_a_click(scenario *run)
{
    float pixel[2];
    OCTO_TRY(octo_driver_find(&(octo_driver){.manager = run->manager}, run->piece, pixel));
    const octo_mouse_state frames[] = {
        {.is_outside = true, .is_unfocused = true},
        {.x = pixel[0], .y = pixel[1], .buttons = 1},
        {.x = pixel[0], .y = pixel[1]},
    };
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < COUNT_OF(frames) && status == OCTO_OK; i++) {
        status = octo_manager_feed_mouse(run->manager, &frames[i], NULL);
    }
    return end_gesture(run, status, "click Piece\n");
}

static octo_status drag_piece(scenario *run)
{
    assert_ok(octo_object_set_position(run->world.scene, run->piece, VEC3(0, 0, 0)));
    octo_driver finger = {.manager = run->manager, .kind = OCTO_POINTER_TOUCH};
    OCTO_TRY(end_gesture(run, octo_driver_drag_onto(&finger, run->piece, run->tray), "drop Tray with Piece"));
    assert_true(run->drops > 0);
    return OCTO_OK;
}

static octo_status spring_back(scenario *run)
{
    OCTO_TRY(octo_draggable_spring_back(run->manager, run->piece));
    OCTO_TRY(
        end_gesture(run, octo_driver_wait(&(octo_driver){.manager = run->manager, .frame_seconds = 0.25f}, 3), ""));
    octo_transform transform;
    assert_ok(octo_object_get_transform(run->world.scene, run->piece, &transform));
    assert_vec3_near(transform.position, VEC3(0, 0, 0), 0);
    return OCTO_OK;
}

static octo_status drag_selection_from_gui(scenario *run)
{
    octo_driver pen = {.manager = run->manager, .kind = OCTO_POINTER_PEN, .pointer = 5};
    assert_ok(octo_manager_set_gui_has_pointer(run->manager, true));
    octo_status status = octo_driver_down(&pen, 200, 200);
    status = status != OCTO_OK ? status : octo_manager_start_drag(run->manager, run->piece);
    assert_ok(octo_manager_set_gui_has_pointer(run->manager, false));
    assert_ok(octo_driver_cancel(&pen));
    return end_gesture(run, status, "drag_end Piece cancelled");
}

static octo_status pinch_piece(scenario *run)
{
    assert_ok(octo_object_set_position(run->world.scene, run->piece, VEC3(0, 0, 0)));
    octo_driver fingers = {.manager = run->manager, .pointer = 10};
    return end_gesture(run, octo_driver_pinch(&fingers, 400, 300, &(octo_pinch){.twist = 1}), "drag_end Piece touch");
}

static octo_status move_by_gizmo(scenario *run)
{
    octo_object gizmo = OCTO_NONE;
    OCTO_TRY(octo_gizmo_create(run->manager, NULL, &gizmo));
    octo_status status = octo_gizmo_set_targets(run->manager, gizmo, (octo_object[]){run->piece, run->group}, 2);
    if (status == OCTO_OK) {
        status = octo_driver_drag_handle(&(octo_driver){.manager = run->manager}, gizmo, OCTO_HANDLE_MOVE_X, 9, 0);
    }
    assert_ok(octo_object_destroy(run->world.scene, gizmo));
    return end_gesture(run, status, "drag_end gizmo\n");
}

/* Each can be repeated after it has failed. */
static octo_status (*const stages[])(scenario *run) = {
    make_world,    add_instances,     build_octree,    decode_mask, refit_sphere,   skin_and_pose,
    edit_and_pick, move_all_and_trim, select_and_snap, add_pieces,  set_appearance, submit_batch,
    process_batch, make_manager,      click_piece,     drag_piece,  spring_back,    drag_selection_from_gui,
    pinch_piece,   move_by_gizmo,     poll_a_click,
};

static void assert_all_is_well(scenario *run)
{
    random_scene *world = &run->world;
    if (!world->scene) {
        return;
    }
    require_sound_scene(world->scene);
    for (int i = 0; i < 8; i++) {
        const octo_ray ray = random_scene_ray(world);
        (void)verified_pick(world->scene, world->objects, world->count, &ray, OPTIONS(.layers = PIECE_LAYER - 1));
    }
    require_sound_scene(world->scene);
    assert_false(octo_manager_is_pressed(run->manager, run->group));
    assert_false(octo_manager_is_dragged(run->manager, run->piece));
}

/* Returns the number of allocations that were asked for. */
static size_t play(size_t failing_request, bool gives_up)
{
    scenario run = {.counts.fail_at = failing_request};
    run.allocator = counting_allocator(&run.counts);
    size_t failures = 0;
    for (size_t stage = 0; stage < COUNT_OF(stages) && !(gives_up && failures > 0);) {
        const octo_status status = stages[stage](&run);
        assert_row_status(stage, status, run.counts.refused > failures ? OCTO_ERROR_OUT_OF_MEMORY : OCTO_OK);
        failures = run.counts.refused;
        stage += status == OCTO_OK;
        if (!gives_up && (status != OCTO_OK || stage == COUNT_OF(stages))) {
            assert_all_is_well(&run);
        }
    }
    assert_int_equal(failures, failing_request > 0);

    const size_t requests = run.counts.requests;
    octo_manager_destroy(run.manager);
    octo_event_log_destroy(run.log);
    octo_batch_queue_destroy(run.queue);
    random_scene_destroy(&run.world);
    assert_int_equal(run.counts.requests, requests);
    assert_int_equal(run.counts.live_bytes, 0);
    return requests;
}

static void sweep(bool gives_up)
{
    const size_t requests = play(0, gives_up);
    print_message("%zu allocations\n", requests);
    assert_true(requests > 100);
    for (size_t failing = 1; failing <= requests; failing++) {
        (void)play(failing, gives_up);
    }
}

static void after_any_failed_allocation_picks_are_right_and_the_work_can_go_on(void **state)
{
    (void)state;
    sweep(false);
}

static void after_any_failed_allocation_all_can_be_destroyed_without_memory_or_a_leak(void **state)
{
    (void)state;
    sweep(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_any_failed_allocation_picks_are_right_and_the_work_can_go_on),
        cmocka_unit_test(after_any_failed_allocation_all_can_be_destroyed_without_memory_or_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
