#include "interaction/capture.h"

#include "interaction/dispatch.h"

void octo_capture_send_change(octo_manager *manager, octo_pointer *pointer)
{
    octo_path *path = &pointer->capture_path;
    if (path->count > 0) {
        const octo_path lost = *path;
        path->count = 0;
        octo_bubble_button(manager, pointer, OCTO_EVENT_LOST_CAPTURE, OCTO_BUTTON_LEFT, &lost);
    }
    /* A change that these listeners make waits for the next input or update, so they cannot trade it for ever. */
    const octo_object capturer = pointer->capture.object;
    if (octo_object_is_alive(manager, capturer) &&
        octo_record_status(manager, octo_path_build(path, &manager->heap, manager->scene, capturer))) {
        octo_bubble_button(manager, pointer, OCTO_EVENT_GOT_CAPTURE, OCTO_BUTTON_LEFT, path);
    }
}
