#include "interaction/destroy.h"

void octo_manager_free(octo_manager *manager)
{
    octo_scene *scene = manager->scene;
    manager->is_being_freed = true;
    /* The removal hooks are callbacks, so input that they feed must only be queued. */
    manager->call_depth++;
    octo_listener_table_clear(manager);
    octo_listener_list_clear(manager, &manager->scene_listeners);
    octo_listener_list_clear(manager, &manager->watchers);
    octo_scene_unobserve(scene, &manager->observer);
    octo_subscribers_free_removed(manager);
    octo_listener_table_free(manager);
    octo_pointers_free(manager);
    octo_views_free(manager);
    octo_path_free(&manager->scratch, &manager->heap);
    octo_free(&manager->heap, manager->queue, manager->queue_capacity, sizeof *manager->queue);
    octo_free(&manager->heap, manager, 1, sizeof *manager);
    octo_scene_release(scene);
}

void octo_manager_destroy(octo_manager *manager)
{
    if (manager && octo_guard_request_destroy(&manager->guard)) {
        octo_manager_free(manager);
    }
}
