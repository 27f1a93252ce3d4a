#include "trust/model/interpreter.h"

#include "scene/scene.h"
#include "trust/invariants.h"
#include "trust/model/steps.h"

#include <stdlib.h>

enum { DEEPEST_NESTING = 4 };

static void count_node(const octo_box *box, uint32_t depth, void *count)
{
    require(box->min[0] <= box->max[0] && (depth == 0) == (*(size_t *)count == 0));
    ++*(size_t *)count;
}

static void step_refresh(call *step)
{
    size_t nodes = 0;
    octo_status status = OCTO_OK;
    switch (draw(step, 3)) {
    case 0:
        status = (random_chance(step->source, 0.5f) ? octo_scene_trim : octo_scene_refresh)(SCENE(step));
        break;
    case 1:
        status = octo_scene_update_static_octree(SCENE(step));
        break;
    default:
        status = octo_scene_visit_static_octree(SCENE(step), GIVEN(step, 2, count_node), &nodes);
    }
    if (succeeds(step, status)) {
        octo_scene_stats stats;
        require(octo_scene_get_stats(step->scene, &stats) == OCTO_OK && stats.pending == 0 && nodes <= stats.nodes);
    }
}

static void step_fail_an_allocation(call *step)
{
    step->state->counts.fail_at = step->state->counts.requests + 1 + draw(step, 8);
}

/* A step that is listed twice is taken twice as often. */
static void (*const steps[])(call *step) = {
    step_create,
    step_create,
    step_create,
    step_create,
    step_create_instances,
    step_destroy,
    step_set_parent,
    step_set_parent,
    step_set_transform,
    step_set_transform,
    step_set_transform,
    step_move_many,
    step_set_flag,
    step_set_flag,
    step_set_value,
    step_set_value,
    step_set_appearance,
    step_hold,
    step_read_object,
    step_walk,
    step_create_mesh,
    step_build_mesh,
    step_create_grid,
    step_refit,
    step_index_creases,
    step_skin,
    step_pose,
    step_pose,
    step_create_mask,
    step_split,
    step_hide_parts,
    step_hide_parts,
    step_pick,
    step_pick,
    step_pick,
    step_pick,
    step_pick_all,
    step_pick_all,
    step_pick_strict,
    step_pick_tile,
    step_closest_point,
    step_select_in_sphere,
    step_pick_screen,
    step_select,
    step_snap,
    step_pick_batch,
    step_submit,
    step_process,
    step_collect,
    step_set_camera,
    step_use_camera,
    step_use_ray,
    step_use_distortion,
    step_refresh,
    step_fail_an_allocation,
    step_feed,
    step_feed,
    step_feed,
    step_feed,
    step_feed,
    step_feed,
    step_feed,
    step_feed_mouse,
    step_update,
    step_update,
    step_drive,
    step_drive,
    step_cancel,
    step_replace_manager,
    step_configure,
    step_set_view,
    step_listen,
    step_listen,
    step_attach,
    step_read_behaviors,
    step_use_gizmo,
    step_decode_mask,
    step_attach,
};

static void take_step(model *state)
{
    call step = begin_call(state);
    steps[draw(&step, LENGTH(steps))](&step);
    require(octo_scene_revision(state->world.scene) >= step.revision);
    require_same_properties(state);
    require_sound_scene(state->world.scene);
    if (state->manager && state->nesting == 0) {
        require_same_pointers(state);
    }
}

void step_from_callback(model *state)
{
    if (state->size > 0 && state->nesting < DEEPEST_NESTING && !state->is_muted) {
        state->nesting++;
        take_step(state);
        state->nesting--;
    }
}

static void on_object_destroyed(octo_object handle, void *user_data, void *context)
{
    model *state = context;
    model_object *object = state->objects;
    while (object->handle != handle) {
        require(++object < state->objects + state->object_count);
    }
    require(!object->is_destroy_notified && user_data == object->info.user_data);
    require(state->is_closing || !object->is_alive);
    require(!octo_object_exists(state->world.scene, handle));
    object->is_destroy_notified = true;
    if (user_data) {
        step_from_callback(state);
    }
}

static void open_scene(model *state)
{
    state->allocator = counting_allocator(&state->counts);
    const random_scene_desc assets = {.allocator = &state->allocator, .has_lines_and_points = true};
    require(random_scene_create(&assets, &state->world) == OCTO_OK);
    octo_scene_destroy(state->world.scene);

    call step = {.state = state};
    octo_scene_desc desc = {
        .allocator = &state->allocator, .on_object_destroyed = on_object_destroyed, .context = state};
    desc.has_repeatable_handles = true; /* so that a script always replays alike */
    desc.object_capacity = draw(&step, 256);
    desc.instruction_set = (octo_instruction_set)draw(&step, OCTO_INSTRUCTIONS_SIMD128 + 1);
    if (!octo_instruction_set_supported(desc.instruction_set)) {
        require(octo_scene_create(&desc, &state->world.scene) == OCTO_ERROR_UNSUPPORTED_INSTRUCTIONS);
        desc.instruction_set = OCTO_INSTRUCTIONS_BEST;
    }
    require(octo_scene_create(&desc, &state->world.scene) == OCTO_OK);
    /* These scenes are small, so half of them give a space to every group that moves. */
    state->world.scene->spaces.min_members = desc.object_capacity % 2 ? 1 : OCTO_MIN_MEMBERS;
    require(octo_batch_queue_create(state->world.scene, &state->queue) == OCTO_OK);
    step_replace_manager(&step);
}

static void close_scene(model *state)
{
    state->is_closing = state->is_muted = true;
    octo_manager_destroy(state->manager);
    octo_event_log_destroy(state->log);
    octo_batch_queue_destroy(state->queue);
    random_scene_destroy(&state->world);
    for (size_t i = 0; i < state->object_count; i++) {
        require(state->objects[i].is_destroy_notified);
    }
    require(state->counts.live_bytes == 0 && state->subscriptions == 0);
}

void interpret(const uint8_t *bytes, size_t size, tally *totals)
{
    model *state = calloc(1, sizeof *state);
    require(state);
    state->bytes = bytes;
    state->size = size;
    state->totals = totals;
    open_scene(state);
    while (state->size > 0) {
        take_step(state);
    }
    close_scene(state);
    free(state);
}
