#include "interaction/call.h"

#include "interaction/input.h"
#include "interaction/tracking.h"

static void run_cancels(octo_manager *manager)
{
    manager->has_cancels = false;
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        if (manager->pointers.items[i]->must_cancel || manager->pointers.items[i]->is_gone) {
            octo_track_scene(manager, manager->pointers.items[i]);
        }
    }
    octo_pointers_retire_idle(manager);
}

static bool has_deferred(const octo_manager *manager, size_t next_input)
{
    return manager->has_cancels || manager->drag_request.object != OCTO_NONE || next_input < manager->queue_count ||
           manager->has_lost_release;
}

/* Runs the cancels, drags and inputs that callbacks deferred, and any that those lead to. */
static void run_deferred(octo_manager *manager)
{
    /* The queue is emptied only at the end, so its limit also stops callbacks that feed input for ever. */
    size_t next = 0;
    while (has_deferred(manager, next)) {
        if (manager->has_cancels) {
            run_cancels(manager);
        } else if (manager->drag_request.object != OCTO_NONE) {
            octo_input_serve_drag_request(manager);
        } else if (next < manager->queue_count) {
            const octo_input input = manager->queue[next++];
            (void)octo_input_process(manager, &input);
        } else {
            /* This comes last, since the down that the lost input should have ended may itself have been queued. */
            manager->has_lost_release = false;
            octo_pointers_request_cancel(manager);
        }
    }
    manager->queue_count = 0;
}

octo_status octo_call_end(octo_manager *manager)
{
    octo_status failure = OCTO_OK;
    if (manager->call_depth == 1) {
        if (has_deferred(manager, 0)) {
            run_deferred(manager);
        }
        if (manager->subscriptions.removed) {
            octo_subscribers_free_removed(manager);
        }
        failure = manager->failure;
        manager->failure = OCTO_OK;
        /* The teardown that is about to follow may still unwind. */
        if (!manager->guard.is_destroy_pending) {
            manager->cleanup = NULL;
        }
    }
    manager->call_depth--;
    octo_manager_release(manager);
    return failure;
}
