/* Recovery after a callback has unwound. Each step notes its progress before it runs a callback, so it can be repeated.
 */
#include "interaction/call.h"
#include "interaction/dispatch.h"
#include "interaction/press.h"

static void run_cleanup(octo_manager *manager)
{
    if (manager->cleanup) {
        manager->cleanup(manager->cleanup_user);
        manager->cleanup = NULL;
    }
}

static void finish_callbacks(octo_manager *manager)
{
    octo_behaviors_recover(manager);
    if (manager->subscriptions.running) {
        octo_subscriber_end(manager, manager->subscriptions.running);
    }
    octo_scene_recover(manager->scene);
}

/* An interrupted release may have left a drag or a capture with no button, which a plain cancel would not look for. */
static void cancel_gestures(octo_manager *manager)
{
    manager->drag_request.object = OCTO_NONE;
    octo_pointers_request_cancel(manager);
    for (size_t i = 0; i < manager->pointers.active_count; i++) {
        octo_presses_cancel(manager, manager->pointers.items[i], OCTO_ALL_BUTTONS);
        manager->pointers.items[i]->drag.is_released = false;
    }
    for (size_t kind = 0; kind < OCTO_POINTER_KIND_COUNT; kind++) {
        manager->kinds[kind].click.can_be_doubled = false;
    }
}

octo_status octo_manager_recover(octo_manager *manager)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    /* This takes the place of the calls that never ended. */
    octo_guard_take_over(&manager->guard);
    manager->call_depth = 1;
    manager->queue_count = 0;
    manager->drag_request.is_being_served = false;
    manager->failure = OCTO_OK;
    manager->clock.now.time = 0;
    manager->scene->move_observer = (octo_move_observer){0};
    run_cleanup(manager);
    finish_callbacks(manager);
    if (manager->is_being_freed) {
        octo_manager_free(manager);
        return OCTO_OK;
    }
    octo_dispatch_recover(manager);
    cancel_gestures(manager);
    return octo_call_end(manager);
}
