/* Steps that make a manager and set it up. Its listeners, hooks and behaviors take further steps. */
#include "trust/model/steps.h"

#include <string.h>

octo_manager *given_manager(call *step)
{
    note_fault(step, !step->state->manager, OCTO_ERROR_NULL_ARGUMENT);
    return GIVEN(step, 1, step->state->manager);
}

static void end_subscription(void *user)
{
    model *state = user;
    require(state->subscriptions-- > 0);
    step_from_callback(state);
}

static void forget_listener(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)context;
    if (callback == hear_event) {
        end_subscription(user);
    }
}

static void create_manager(model *state)
{
    const size_t refusals = state->counts.refused;
    const octo_manager_desc desc = {.on_listener_removed = forget_listener};
    const octo_camera camera = random_scene_camera(&state->world);
    octo_view inset = {.camera = camera};
    inset.camera.viewport = (octo_rect){0, 0, 8, 6};
    octo_manager *manager = NULL;
    octo_event_log_destroy(state->log);
    state->log = NULL;
    if (octo_manager_create(state->world.scene, &desc, &manager) != OCTO_OK ||
        octo_manager_watch(manager, watch_event, state) != OCTO_OK ||
        octo_manager_set_camera(manager, &camera) != OCTO_OK ||
        octo_manager_set_view(manager, MODEL_INSET, &inset) != OCTO_OK ||
        octo_event_log_create(manager, NULL, &state->log) != OCTO_OK) {
        require(state->counts.refused > refusals);
        octo_manager_destroy(manager);
        return;
    }
    state->manager = manager;
    memset(state->pointers, 0, sizeof state->pointers);
    for (size_t i = 0; i < state->object_count; i++) {
        state->objects[i].entered = 0;
    }
}

void step_replace_manager(call *step)
{
    model *state = step->state;
    octo_manager *old = state->manager;
    if (old && draw(step, 4) == 3) {
        state->manager = NULL;
        octo_manager_destroy(old);
    }
    if (!state->manager) {
        create_manager(state);
    }
}

static octo_status set_pick_options(call *step)
{
    octo_pick_options storage;
    const octo_pick_options *options = draw_options(step, &storage);
    note_fault(step,
               options &&
                   (options->radius != 0 || options->exclude != OCTO_NONE || options->at_rest || options->any_hit),
               OCTO_ERROR_CONFLICTING_FIELDS);
    return octo_manager_set_pick_options(given_manager(step), options);
}

static octo_status configure(call *step)
{
    const unsigned which = draw(step, 8);
    octo_object handle = OCTO_NONE;
    float length = (float)draw(step, 16);
    switch (which) {
    case 0:
        return set_pick_options(step);
    case 1:
        return octo_manager_set_gui_has_pointer(given_manager(step), length > 12);
    case 2:
    case 3:
        spoil_length(step, &length);
        return (which == 2 ? octo_manager_set_threshold : octo_manager_set_radius)(
            given_manager(step), (octo_pointer_kind)spoil_enum(step, draw(step, 4), OCTO_POINTER_RAY + 1), length);
    case 4:
        (void)draw_object(step, &handle);
        return octo_manager_set_blocker(given_manager(step), handle, length > 8);
    case 5:
        return octo_manager_pick_again(given_manager(step));
    default:
        (void)draw_object(step, &handle);
        return octo_manager_set_drag_source(given_manager(step), handle, draw(step, 8));
    }
}

void step_configure(call *step)
{
    (void)succeeds(step, configure(step));
}

void step_set_view(call *step)
{
    const uint32_t number = spoils(step) ? OCTO_MAX_VIEWS : draw(step, MODEL_INSET);
    note_fault(step, number == OCTO_MAX_VIEWS, OCTO_ERROR_UNKNOWN_VIEW);
    const unsigned kind = draw(step, 4);
    if (kind == 3) {
        note_excuse(step, true, OCTO_ERROR_UNKNOWN_VIEW);
        (void)succeeds(step, octo_manager_remove_view(given_manager(step), number));
        return;
    }
    octo_distortion distortion;
    const octo_display display = {&distortion, {0, 0, 800, 600}};
    octo_view view = {0};
    if (kind == 2) {
        distortion = draw_distortion(step);
        view.display = &display;
    } else {
        view.camera = draw_camera(step);
    }
    step->state->is_extreme |= step->is_extreme;
    (void)succeeds(step, octo_manager_set_view(given_manager(step), number, GIVEN(step, 2, &view)));
}

/* The caller counts a subscription first, since a hook may hear of its end before the call returns. */
static void subscribe(call *step, octo_status status)
{
    step->state->subscriptions -= !succeeds(step, status);
}

void step_listen(call *step)
{
    octo_object handle = OCTO_NONE;
    (void)draw_object_or_none(step, &handle);
    const octo_event_type type =
        (octo_event_type)spoil_enum(step, draw(step, OCTO_EVENT_DROP + 1), OCTO_EVENT_DROP + 1);
    if (draw(step, 4) == 3) {
        note_excuse(step, true, OCTO_ERROR_UNKNOWN_LISTENER);
        (void)succeeds(step, octo_manager_off(given_manager(step), handle, type, hear_event, step->state));
    } else {
        step->state->subscriptions++;
        subscribe(step, octo_manager_on(given_manager(step), handle, type, GIVEN(step, 2, hear_event), step->state));
    }
}

static model *model_of(const octo_behavior *behavior)
{
    return *(model **)behavior->state;
}

static void meddle_on_event(const octo_behavior *behavior, const octo_event *event)
{
    require(event->current == behavior->object && model_find(model_of(behavior), behavior->object));
    step_from_callback(model_of(behavior));
}

static bool meddle_on_update(const octo_behavior *behavior, float seconds)
{
    step_from_callback(model_of(behavior));
    return seconds > 0.2f;
}

static void meddle_on_destroy(const octo_behavior *behavior)
{
    end_subscription(model_of(behavior));
}

static const octo_behavior_type meddler = {sizeof(model *), meddle_on_event, meddle_on_update, meddle_on_destroy};

static void meddle_in_drag(const octo_drag *drag, void *state)
{
    (void)drag;
    step_from_callback(state);
}

static octo_object draw_driven(call *step)
{
    octo_object handle = OCTO_NONE;
    model_object *object = draw_object(step, &handle);
    if (object) {
        object->is_driven = true;
    }
    return handle;
}

static void attach_draggable(call *step, octo_object handle)
{
    octo_draggable_desc desc = {.on_detach = end_subscription, .user = step->state};
    const unsigned extras = draw(step, 8);
    desc.mode = (octo_drag_mode)spoil_enum(step, draw(step, 4), OCTO_DRAG_SURFACE + 1);
    desc.on_move = extras == 1 ? meddle_in_drag : NULL;
    desc.on_end = extras == 2 ? meddle_in_drag : NULL;
    desc.moves = extras == 3 && step->state->world.count > 0 ? draw_driven(step) : OCTO_NONE;
    note_excuse(step, extras == 3 && desc.moves == OCTO_NONE, OCTO_OK);
    desc.limits = extras == 4 ? &(octo_box){{-3, -3, -3}, {3, 3, 3}} : NULL;
    desc.grid[0] = extras == 5 ? 0.5f : 0;
    spoil_floats(step, desc.direction, 3);
    spoil_floats(step, &desc.lift, 1);
    spoil_length(step, &desc.grid[1]);
    step->state->subscriptions++;
    subscribe(step, octo_draggable_attach(given_manager(step), handle, &desc));
}

static void undo_behavior(call *step, octo_object handle)
{
    note_excuse(step, true, OCTO_ERROR_NOT_ATTACHED);
    note_excuse(step, true, OCTO_ERROR_NOT_DRAGGED);
    octo_manager *manager = given_manager(step);
    const unsigned which = draw(step, 5);
    if (which < 2) {
        (void)succeeds(step, (which ? octo_behavior_wake : octo_behavior_detach)(manager, handle, &meddler));
    } else if (which < 4) {
        (void)succeeds(step, (which == 2 ? octo_hover_detach : octo_draggable_detach)(manager, handle));
    } else {
        (void)succeeds(step, octo_draggable_spring_back(manager, handle));
    }
}

void step_attach(call *step)
{
    model *state = step->state;
    const octo_object handle = draw_driven(step);
    const unsigned which = draw(step, 6);
    note_excuse(step, which < 4, OCTO_ERROR_ALREADY_ATTACHED);
    if (which < 2) {
        attach_draggable(step, handle);
    } else if (which == 2) {
        octo_hover_desc desc = {.scale = 1.25f};
        spoil_length(step, &desc.scale);
        spoil_length(step, &desc.rate);
        (void)succeeds(step, octo_hover_attach(given_manager(step), handle, &desc));
    } else if (which == 3) {
        const octo_behavior_desc desc = {.state = &state, .drag_buttons = draw(step, 2), .is_awake = draw(step, 2)};
        state->subscriptions++;
        subscribe(step, octo_behavior_attach(given_manager(step), handle, GIVEN(step, 2, &meddler), &desc));
    } else {
        undo_behavior(step, handle);
    }
    state->is_extreme |= step->is_extreme;
}
