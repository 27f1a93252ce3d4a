#include "adapters/common/adapter.h"

#include "base/result.h"

#include <string.h>

/* Events pushed by other threads may be stamped a little out of order. */
enum { MOST_MILLISECONDS_BACK = 60000 };

octo_status octo_adapter_create(octo_manager *manager, uint32_t view_window, const octo_allocator *allocator,
                                size_t size, octo_adapter **adapter)
{
    octo_heap heap;
    OCTO_TRY(octo_heap_init(&heap, allocator));
    octo_adapter *made = octo_allocate(&heap, size, 1);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(made, 0, size);
    *made = (octo_adapter){.manager = manager, .view_window = view_window, .heap = heap, .size = size};
    *adapter = made;
    return OCTO_OK;
}

void octo_adapter_destroy(octo_adapter *adapter)
{
    if (octo_guard_request_destroy(&adapter->guard)) {
        octo_free(&adapter->heap, adapter, adapter->size, 1);
    }
}

void octo_adapter_hold(octo_adapter *adapter)
{
    octo_guard_hold(&adapter->guard);
}

void octo_adapter_release(octo_adapter *adapter)
{
    if (octo_guard_release(&adapter->guard)) {
        octo_free(&adapter->heap, adapter, adapter->size, 1);
    }
}

/* Timestamps wrap after 49.7 days, so only their differences count. */
void octo_adapter_advance_clock(octo_adapter *adapter, uint32_t timestamp)
{
    const uint32_t elapsed = timestamp - adapter->latest_timestamp;
    if (adapter->milliseconds == 0 || elapsed <= UINT32_MAX - MOST_MILLISECONDS_BACK) {
        adapter->milliseconds += elapsed;
        adapter->latest_timestamp = timestamp;
    }
}

static void release_after_unwinding(void *user)
{
    octo_adapter *adapter = user;
    octo_guard_take_over(&adapter->guard);
    octo_adapter_release(adapter);
}

octo_status octo_adapter_send(octo_adapter *adapter, octo_input input, bool *handled)
{
    if (adapter->guard.is_destroy_pending) {
        return OCTO_OK; /* The callback that destroyed it may have destroyed the manager too. */
    }
    input.time = (double)adapter->milliseconds / 1000;
    input.modifiers = adapter->modifiers;
    input.window = adapter->view_window;
    return octo_manager_feed_with_cleanup(adapter->manager, &input, handled, release_after_unwinding, adapter);
}

bool octo_adapter_find_view(const octo_adapter *adapter, octo_rect *area)
{
    for (uint32_t number = 0; number < OCTO_MAX_VIEWS; number++) {
        octo_view view;
        if (octo_manager_get_view(adapter->manager, number, &view) == OCTO_OK && view.window == adapter->view_window) {
            *area = view.display ? view.display->area : view.camera.viewport;
            return true;
        }
    }
    return false;
}
