/* Steps that make a manager and set it up. Its listeners and hooks take further steps. */
#include "trust/model/steps.h"

#include <string.h>

octo_manager *given_manager(call *step)
{
    note_fault(step, !step->state->manager, OCTO_ERROR_NULL_ARGUMENT);
    return GIVEN(step, 1, step->state->manager);
}

void end_subscription(void *user)
{
    model *state = user;
    require(state->subscriptions-- > 0);
    step_from_callback(state);
}

static void on_listener_removed(octo_object object, octo_callback callback, void *user, void *context)
{
    (void)object;
    (void)context;
    if (callback == scripted_listener) {
        end_subscription(user);
    }
}

static void create_manager(model *state, uint32_t edition)
{
    const size_t refusals = state->counts.refused;
    const octo_manager_desc desc = {
        .on_listener_removed = on_listener_removed, .edition = edition, .pinch_overrides_drags = state->size % 2 == 1};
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
        create_manager(state, draw(step, 3));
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

/* A picker whose answers come late may name an object that has died since. */
static octo_status pick_late(const octo_pick_request *request, octo_hit *hit, void *user)
{
    model *state = user;
    *hit = state->late_hit;
    return octo_default_picker(request, &state->late_hit, NULL);
}

static octo_pointer_kind draw_kind(call *step)
{
    return (octo_pointer_kind)corrupt_enum(step, draw(step, 4), OCTO_POINTER_RAY + 1);
}

static octo_status configure(call *step)
{
    const unsigned which = draw(step, 11);
    octo_object handle = OCTO_NONE;
    float length = (float)draw(step, 16);
    switch (which) {
    case 0:
        return set_pick_options(step);
    case 1:
        return octo_manager_set_gui_has_pointer(given_manager(step), length > 12);
    case 2:
    case 3:
        corrupt_length(step, &length);
        return (which == 2 ? octo_manager_set_threshold : octo_manager_set_radius)(given_manager(step), draw_kind(step),
                                                                                   length);
    case 4:
        (void)draw_object(step, &handle);
        return octo_manager_set_blocker(given_manager(step), handle, length > 8);
    case 5:
        return octo_manager_pick_again(given_manager(step));
    case 6:
        return octo_manager_set_picker(given_manager(step), length > 8 ? pick_late : NULL, step->state);
    case 9:
        corrupt_length(step, &length);
        return octo_manager_set_double_click_distance(given_manager(step), draw_kind(step), length);
    case 10:
        return octo_manager_set_gui_has_pointer_kind(given_manager(step), draw_kind(step), length > 12);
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
    const uint32_t number = should_corrupt(step) ? OCTO_MAX_VIEWS : draw(step, MODEL_INSET);
    note_fault(step, number == OCTO_MAX_VIEWS, OCTO_ERROR_UNKNOWN_VIEW);
    const unsigned kind = draw(step, 4);
    if (kind == 3) {
        allow_status(step, true, OCTO_ERROR_UNKNOWN_VIEW);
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

void subscribe(call *step, octo_status status)
{
    step->state->subscriptions -= !succeeds(step, status);
}

static void watch(call *step)
{
    if (draw(step, 2)) {
        allow_status(step, true, OCTO_ERROR_UNKNOWN_LISTENER);
        (void)succeeds(step, octo_manager_unwatch(given_manager(step), scripted_listener, step->state));
    } else {
        step->state->subscriptions++;
        subscribe(step, octo_manager_watch(given_manager(step), GIVEN(step, 2, scripted_listener), step->state));
    }
}

void step_listen(call *step)
{
    if (draw(step, 16) == 15) {
        watch(step);
        return;
    }
    octo_object handle = OCTO_NONE;
    (void)draw_object_or_none(step, &handle);
    const octo_event_type type =
        (octo_event_type)corrupt_enum(step, draw(step, OCTO_EVENT_PINCH_END + 1), OCTO_EVENT_PINCH_END + 1);
    if (draw(step, 4) == 3) {
        allow_status(step, true, OCTO_ERROR_UNKNOWN_LISTENER);
        (void)succeeds(step, octo_manager_off(given_manager(step), handle, type, scripted_listener, step->state));
    } else {
        step->state->subscriptions++;
        subscribe(step,
                  octo_manager_on(given_manager(step), handle, type, GIVEN(step, 2, scripted_listener), step->state));
    }
}
