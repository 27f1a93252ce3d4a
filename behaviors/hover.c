#include "checks.h"
#include "easing.h"

#include <octopick/behavior.h>
#include <octopick/hover.h>
#include <octopick/manager.h>
#include <octopick/pointer.h>
#include <octopick/transform.h>

typedef struct hover {
    float scale;
    float glow[3]; /* at full amount */
    float rate;
    float amount;
} hover;

static const float default_glow[3] = {0.2f, 0.5f, 1};

static void on_event(const octo_behavior *behavior, const octo_event *event);
static bool on_update(const octo_behavior *behavior, float seconds);
static void on_destroy(const octo_behavior *behavior);

static const octo_behavior_type hover_type = {
    .state_size = sizeof(hover), .on_event = on_event, .on_update = on_update, .on_destroy = on_destroy};

static void set_amount(const octo_behavior *behavior, float amount)
{
    hover *self = behavior->state;
    /* Setting a scale makes every pointer pick again, so it is not set without need. */
    if (amount != self->amount && self->scale != 1) {
        const float scale = amount == 1 ? self->scale : 1 + (self->scale - 1) * amount;
        (void)octo_object_set_effect_scale(behavior->scene, behavior->object, (float[]){scale, scale, scale});
    }
    self->amount = amount;
}

static void on_event(const octo_behavior *behavior, const octo_event *event)
{
    if (event->type == OCTO_EVENT_ENTER || event->type == OCTO_EVENT_LEAVE) {
        (void)octo_behavior_wake(behavior->manager, behavior->object, &hover_type);
    }
}

static bool on_update(const octo_behavior *behavior, float seconds)
{
    const hover *self = behavior->state;
    const float goal = octo_manager_is_hovered(behavior->manager, behavior->object) ? 1 : 0;
    set_amount(behavior, octo_ease(self->amount, goal, self->rate, seconds));
    return self->amount != goal;
}

static void on_destroy(const octo_behavior *behavior)
{
    set_amount(behavior, 0);
}

static float or_default(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

static hover resolve(const octo_hover_desc *desc)
{
    hover self = {.scale = or_default(desc->scale, 1.5f), .rate = or_default(desc->rate, OCTO_DEFAULT_EASING_RATE)};
    const bool has_colour = desc->glow[0] != 0 || desc->glow[1] != 0 || desc->glow[2] != 0;
    const float intensity = desc->no_glow ? 0 : or_default(desc->glow_intensity, 2);
    for (size_t channel = 0; channel < 3; channel++) {
        self.glow[channel] = (has_colour ? desc->glow : default_glow)[channel] * intensity;
    }
    return self;
}

octo_status octo_hover_attach(octo_manager *manager, octo_object object, const octo_hover_desc *desc)
{
    const octo_hover_desc given = desc ? *desc : (octo_hover_desc){0};
    const float numbers[] = {given.scale,   given.glow[0],        given.glow[1],
                             given.glow[2], given.glow_intensity, given.rate};
    const octo_status status = octo_check_at_least(numbers, sizeof numbers / sizeof numbers[0], 0);
    if (status != OCTO_OK) {
        return status;
    }
    const hover self = resolve(&given);
    const octo_behavior_desc start = {.state = &self, .is_awake = octo_manager_is_hovered(manager, object)};
    return octo_behavior_attach(manager, object, &hover_type, &start);
}

octo_status octo_hover_detach(octo_manager *manager, octo_object object)
{
    return octo_behavior_detach(manager, object, &hover_type);
}

float octo_hover_amount(const octo_manager *manager, octo_object object)
{
    const hover *self = octo_behavior_state(manager, object, &hover_type);
    return self ? self->amount : 0;
}

octo_status octo_hover_get_glow(const octo_manager *manager, octo_object object, float glow[3])
{
    if (!manager || !glow) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_scene *scene = octo_manager_scene(manager);
    if (!octo_object_exists(scene, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    glow[0] = glow[1] = glow[2] = 0;
    for (; object != OCTO_NONE; object = octo_object_parent(scene, object)) {
        const hover *self = octo_behavior_state(manager, object, &hover_type);
        for (size_t channel = 0; self && channel < 3; channel++) {
            glow[channel] = fmaxf(glow[channel], self->glow[channel] * self->amount);
        }
    }
    return OCTO_OK;
}
