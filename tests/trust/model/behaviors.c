/* Steps that attach and detach behaviors, whose hooks take further steps. */
#include "trust/model/steps.h"

static model *model_of(const octo_behavior *behavior)
{
    return *(model **)behavior->state;
}

static void step_on_event(const octo_behavior *behavior, const octo_event *event)
{
    require(event->current == behavior->object && model_find(model_of(behavior), behavior->object));
    step_from_callback(model_of(behavior));
}

static bool step_on_update(const octo_behavior *behavior, float seconds)
{
    step_from_callback(model_of(behavior));
    return seconds > 0.2f;
}

static void step_on_destroy(const octo_behavior *behavior)
{
    end_subscription(model_of(behavior));
}

static const octo_behavior_type scripted_behavior = {sizeof(model *), step_on_event, step_on_update,
                                                     .on_destroy = step_on_destroy};

static void step_in_drag(const octo_drag *drag, void *state)
{
    (void)drag;
    step_from_callback(state);
}

static octo_object draw_behavior_object(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    if (object) {
        object->has_had_behavior = true;
    }
    return handle;
}

static void select_in_drag(const octo_drag *drag, void *user)
{
    model *state = user;
    call step = begin_call(state);
    if (!state->is_muted && drag->manager == state->manager) {
        const octo_object selection[] = {draw_behavior_object(&step), draw_behavior_object(&step)};
        (void)succeeds(&step, octo_drag_set_selection(GIVEN(&step, 1, drag), GIVEN(&step, 2, selection), 2));
    }
}

static void attach_draggable(call *step, octo_object handle)
{
    octo_draggable_desc desc = {.on_detach = end_subscription, .user = step->state};
    const unsigned extras = draw(step, 8);
    desc.mode = (octo_drag_mode)corrupt_enum(step, draw(step, 4), OCTO_DRAG_SURFACE + 1);
    desc.on_move = extras == 1 ? step_in_drag : NULL;
    desc.on_end = extras == 2 ? step_in_drag : NULL;
    desc.moves = extras == 3 && step->state->world.count > 0 ? draw_behavior_object(step) : OCTO_NONE;
    allow_status(step, extras == 3 && desc.moves == OCTO_NONE, OCTO_OK);
    desc.limits = extras == 4 ? &(octo_box){{-3, -3, -3}, {3, 3, 3}} : NULL;
    desc.grid[0] = extras == 5 ? 0.5f : 0;
    desc.on_start = extras == 6 ? select_in_drag : extras == 7 ? step_in_drag : NULL;
    const unsigned options = draw(step, 16);
    desc.turns = (options & 1) != 0;
    desc.scales = (options & 2) != 0;
    desc.ignores_camera = (options & 4) != 0;
    desc.align_axis[1] = (options & 8) != 0 ? 1.0f : 0.0f;
    corrupt_floats(step, desc.align_axis, 3);
    corrupt_length(step, &desc.scale_limits[0]);
    corrupt_length(step, &desc.threshold);
    corrupt_floats(step, desc.direction, 3);
    corrupt_floats(step, &desc.lift, 1);
    corrupt_length(step, &desc.grid[1]);
    step->state->subscriptions++;
    subscribe(step, octo_draggable_attach(given_manager(step), handle, &desc));
}

static void undo_behavior(call *step, octo_object handle)
{
    allow_status(step, true, OCTO_ERROR_NOT_ATTACHED);
    allow_status(step, true, OCTO_ERROR_NOT_DRAGGED);
    octo_manager *manager = given_manager(step);
    const unsigned which = draw(step, 7);
    if (which == 6) {
        allow_status(step, true, OCTO_ERROR_NOT_PRESSED);
        allow_status(step, step->state->nesting > 0, OCTO_ERROR_IN_CALLBACK);
        step->may_dispatch = true;
        (void)succeeds(step, octo_manager_start_drag(manager, handle));
    } else if (which == 5) {
        float direction[3] = {1, 0, 0};
        corrupt_floats(step, direction, 3);
        const octo_drag_mode mode = (octo_drag_mode)corrupt_enum(step, draw(step, 4), OCTO_DRAG_SURFACE + 1);
        (void)succeeds(step, octo_draggable_set_mode(manager, handle, mode, direction));
    } else if (which < 2) {
        (void)succeeds(step, (which ? octo_behavior_wake : octo_behavior_detach)(manager, handle, &scripted_behavior));
    } else if (which < 4) {
        (void)succeeds(step, (which == 2 ? octo_hover_detach : octo_draggable_detach)(manager, handle));
    } else {
        (void)succeeds(step, octo_draggable_spring_back(manager, handle));
    }
}

void step_attach(call *step)
{
    model *state = step->state;
    const octo_object handle = draw_behavior_object(step);
    const unsigned which = draw(step, 6);
    allow_status(step, which < 4, OCTO_ERROR_ALREADY_ATTACHED);
    if (which < 2) {
        attach_draggable(step, handle);
    } else if (which == 2) {
        octo_hover_desc desc = {.scale = 1.25f};
        corrupt_length(step, &desc.scale);
        corrupt_length(step, &desc.rate);
        (void)succeeds(step, octo_hover_attach(given_manager(step), handle, &desc));
    } else if (which == 3) {
        const octo_behavior_desc desc = {.state = &state, .drag_buttons = draw(step, 2), .is_awake = draw(step, 2)};
        state->subscriptions++;
        subscribe(step, octo_behavior_attach(given_manager(step), handle, GIVEN(step, 2, &scripted_behavior), &desc));
    } else {
        undo_behavior(step, handle);
    }
    state->is_extreme |= step->is_extreme;
}

void step_read_behaviors(call *step)
{
    octo_object handle = OCTO_NONE;
    const model_object *object = draw_object(step, &handle);
    const octo_manager *manager = given_manager(step);
    float glow[3] = {0};
    (void)succeeds(step, octo_hover_get_glow(manager, handle, GIVEN(step, 2, glow)));
    require(octo_manager_scene(manager) == (manager ? step->scene : NULL));
    const float amount = octo_hover_amount(manager, handle);
    require(amount >= 0 && amount <= 1 && glow[2] >= 0 && glow[2] <= 2);
    model *const *kept = octo_behavior_state(manager, handle, &scripted_behavior);
    require(!kept || (*kept == step->state && object && object->has_had_behavior));
    require(object || !(octo_manager_is_pressed(manager, handle) || octo_manager_is_dragged(manager, handle)));
}
