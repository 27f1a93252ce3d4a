#include "interaction/drag_source.h"

uint32_t octo_drag_buttons(const octo_manager *manager, octo_object object)
{
    const octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    if (!entry) {
        return 0;
    }
    uint32_t buttons = entry->drag_buttons;
    for (const octo_subscriber *head = entry->behaviors.first; head; head = head->next) {
        buttons |= ((const octo_attachment *)head->user)->drag_buttons;
    }
    return buttons;
}

octo_object octo_drag_source_in(const octo_manager *manager, const octo_path *path, uint32_t buttons)
{
    for (size_t i = 0; i < path->count; i++) {
        const octo_object object = path->steps[i].object;
        if ((octo_drag_buttons(manager, object) & buttons) != 0 && octo_object_is_alive(manager, object)) {
            return object;
        }
    }
    return OCTO_NONE;
}

bool octo_drag_is_valid(const octo_manager *manager, const octo_pointer *pointer)
{
    const octo_drag_state *drag = &pointer->drag;
    return !pointer->must_cancel && !drag->is_aborted && octo_weak_ref_is_valid(manager->scene, &drag->source) &&
           (octo_drag_buttons(manager, drag->source.object) >> drag->button & 1u) != 0;
}
