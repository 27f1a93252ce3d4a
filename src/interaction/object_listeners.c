#include "interaction/object_listeners.h"

#include "interaction/state.h"

#include <string.h>

static octo_status make_page(octo_listener_table *table, octo_heap *heap, size_t page)
{
    OCTO_TRY(octo_reserve(heap, &table->pages, &table->page_capacity, page + 1, sizeof(octo_object_listeners *)));
    while (table->page_count <= page) {
        table->pages[table->page_count++] = NULL;
    }
    table->pages[page] = octo_allocate(heap, OCTO_PAGE_SIZE, sizeof(octo_object_listeners));
    if (!table->pages[page]) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(table->pages[page], 0, OCTO_PAGE_SIZE * sizeof(octo_object_listeners));
    return OCTO_OK;
}

octo_status octo_listener_table_ensure(octo_manager *manager, octo_object object, octo_object_listeners **entry)
{
    if (!octo_object_is_alive(manager, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    if (!octo_listener_table_address(&manager->object_listeners, object)) {
        OCTO_TRY(make_page(&manager->object_listeners, &manager->heap, octo_slot_of(object) / OCTO_PAGE_SIZE));
    }
    /* The entry of the slot's previous object was removed before the scene reused the slot. */
    *entry = octo_listener_table_address(&manager->object_listeners, object);
    (*entry)->object = object;
    return OCTO_OK;
}

void octo_listener_table_remove(octo_manager *manager, octo_object object)
{
    octo_object_listeners *entry = octo_listener_table_find(&manager->object_listeners, object);
    if (entry) {
        octo_listener_list_clear(manager, &entry->behaviors);
        octo_listener_list_clear(manager, &entry->listeners);
        *entry = (octo_object_listeners){0};
    }
}

void octo_listener_table_clear(octo_manager *manager)
{
    const octo_listener_table *table = &manager->object_listeners;
    for (size_t page = 0; page < table->page_count; page++) {
        for (size_t i = 0; table->pages[page] && i < OCTO_PAGE_SIZE; i++) {
            octo_listener_table_remove(manager, table->pages[page][i].object);
        }
    }
}

void octo_listener_table_free(octo_manager *manager)
{
    const octo_listener_table *table = &manager->object_listeners;
    for (size_t page = 0; page < table->page_count; page++) {
        octo_free(&manager->heap, table->pages[page], OCTO_PAGE_SIZE, sizeof(octo_object_listeners));
    }
    octo_free(&manager->heap, table->pages, table->page_capacity, sizeof(octo_object_listeners *));
}
