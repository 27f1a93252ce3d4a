#include "interaction/roster.h"

#include "interaction/state.h"

#include <string.h>

static octo_status make_page(octo_roster_table *table, octo_heap *heap, size_t page)
{
    OCTO_TRY(octo_reserve(heap, &table->pages, &table->page_capacity, page + 1, sizeof(octo_roster *)));
    while (table->page_count <= page) {
        table->pages[table->page_count++] = NULL;
    }
    table->pages[page] = octo_allocate(heap, OCTO_PAGE_SIZE, sizeof(octo_roster));
    if (!table->pages[page]) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    memset(table->pages[page], 0, OCTO_PAGE_SIZE * sizeof(octo_roster));
    return OCTO_OK;
}

octo_status octo_roster_make(octo_manager *manager, octo_object object, octo_roster **roster)
{
    if (!octo_lives(manager, object)) {
        return OCTO_ERROR_DEAD_OBJECT;
    }
    if (!octo_roster_place(&manager->rosters, object)) {
        OCTO_TRY(make_page(&manager->rosters, &manager->heap, octo_slot_of(object) / OCTO_PAGE_SIZE));
    }
    /* The slot's last object was forgotten before the scene gave the slot out again. */
    *roster = octo_roster_place(&manager->rosters, object);
    (*roster)->object = object;
    return OCTO_OK;
}

void octo_roster_forget(octo_manager *manager, octo_object object)
{
    octo_roster *roster = octo_roster_find(&manager->rosters, object);
    if (roster) {
        octo_chain_clear(manager, &roster->behaviors);
        octo_chain_clear(manager, &roster->listeners);
        *roster = (octo_roster){0};
    }
}

void octo_rosters_forget_all(octo_manager *manager)
{
    const octo_roster_table *table = &manager->rosters;
    for (size_t page = 0; page < table->page_count; page++) {
        for (size_t i = 0; table->pages[page] && i < OCTO_PAGE_SIZE; i++) {
            octo_roster_forget(manager, table->pages[page][i].object);
        }
    }
}

void octo_rosters_free(octo_manager *manager)
{
    const octo_roster_table *table = &manager->rosters;
    for (size_t page = 0; page < table->page_count; page++) {
        octo_free(&manager->heap, table->pages[page], OCTO_PAGE_SIZE, sizeof(octo_roster));
    }
    octo_free(&manager->heap, table->pages, table->page_capacity, sizeof(octo_roster *));
}
