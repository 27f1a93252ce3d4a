/* What a manager keeps on each object: who hears its events, and its flags. */
#ifndef OCTO_INTERACTION_ROSTER_H
#define OCTO_INTERACTION_ROSTER_H

#include "interaction/subscribers.h"
#include "scene/scene.h"

/* One cache line. */
typedef struct octo_roster {
    octo_object object; /* OCTO_NONE while it is unused */
    octo_chain behaviors;
    octo_chain listeners;
    uint32_t drag_buttons;
    bool is_blocker;
} octo_roster;

/* By the object's slot, in pages that are made on demand and never move. It starts zeroed. */
typedef struct octo_roster_table {
    octo_roster **pages;
    size_t page_count;
    size_t page_capacity;
} octo_roster_table;

/* Where an object's roster would be, without reading it. NULL if that page has not been made. */
static inline octo_roster *octo_roster_place(const octo_roster_table *table, octo_object object)
{
    const size_t page = octo_slot_of(object) / OCTO_PAGE_SIZE;
    if (object == OCTO_NONE || page >= table->page_count || !table->pages[page]) {
        return NULL;
    }
    return &table->pages[page][octo_slot_of(object) % OCTO_PAGE_SIZE];
}

/* NULL if the object has none. */
static inline octo_roster *octo_roster_find(const octo_roster_table *table, octo_object object)
{
    octo_roster *roster = octo_roster_place(table, object);
    return roster && roster->object == object ? roster : NULL;
}

/* Finds or makes the roster of a living object. */
octo_status octo_roster_make(octo_manager *manager, octo_object object, octo_roster **roster);

/* Removes all that an object has. That may run callbacks. */
void octo_roster_forget(octo_manager *manager, octo_object object);

void octo_rosters_forget_all(octo_manager *manager);
void octo_rosters_free(octo_manager *manager);

#endif
