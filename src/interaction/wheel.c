#include "interaction/wheel.h"

#include "interaction/dispatch.h"

static const float pause_seconds = 0.3f;

static bool continues_run(const octo_manager *manager, const octo_pointer *pointer)
{
    const octo_wheel_latch *latch = &pointer->wheel;
    return latch->is_set && pointer->capture.object == OCTO_NONE &&
           !octo_time_has_passed(octo_seconds_between(&latch->moment, &manager->clock.now), pause_seconds) &&
           octo_weak_ref_is_valid(manager->scene, &latch->target);
}

void octo_wheel_send(octo_manager *manager, octo_pointer *pointer)
{
    octo_wheel_latch *latch = &pointer->wheel;
    const octo_path *path = &pointer->hover;
    if (continues_run(manager, pointer)) {
        path = &manager->scratch;
        if (!octo_record_status(
                manager, octo_path_build(&manager->scratch, &manager->heap, manager->scene, latch->target.object))) {
            return;
        }
    } else {
        latch->is_set = octo_follows_edition_2(manager);
        latch->target = octo_weak_ref_to(manager->scene, octo_path_target(path));
        latch->pick = pointer->pick;
    }
    latch->moment = manager->clock.now;
    if (octo_target_is_alive(manager, path)) {
        octo_event *event = octo_next_event(manager, pointer, OCTO_EVENT_WHEEL);
        event->wheel[0] = pointer->input.wheel[0];
        event->wheel[1] = pointer->input.wheel[1];
        octo_bubble(manager, path);
    }
}
