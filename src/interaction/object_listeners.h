/* What a manager stores for each object: its listeners, its behaviors and its flags. */
#ifndef OCTO_INTERACTION_OBJECT_LISTENERS_H
#define OCTO_INTERACTION_OBJECT_LISTENERS_H

#include "interaction/listener_list.h"
#include "scene/scene.h"

/* It fills one cache line. */
typedef struct octo_object_listeners {
    octo_object object; /* OCTO_NONE while it is unused */
    octo_listener_list behaviors;
    octo_listener_list listeners;
    uint32_t drag_buttons;
    bool is_blocker;
} octo_object_listeners;

/* Entries are indexed by the object's slot, in pages that are made on demand and never move. It starts zeroed. */
typedef struct octo_listener_table {
    octo_object_listeners **pages;
    size_t page_count;
    size_t page_capacity;
} octo_listener_table;

/* The address of an object's entry, which is not read. It is NULL if that page has not been made. */
static inline octo_object_listeners *octo_listener_table_address(const octo_listener_table *table, octo_object object)
{
    const size_t page = octo_slot_of(object) / OCTO_PAGE_SIZE;
    if (object == OCTO_NONE || page >= table->page_count || !table->pages[page]) {
        return NULL;
    }
    return &table->pages[page][octo_slot_of(object) % OCTO_PAGE_SIZE];
}

/* NULL if the object has no entry. */
static inline octo_object_listeners *octo_listener_table_find(const octo_listener_table *table, octo_object object)
{
    octo_object_listeners *entry = octo_listener_table_address(table, object);
    return entry && entry->object == object ? entry : NULL;
}

/* NULL if the object has none. The `user` of each is its octo_attachment. */
static inline const octo_subscriber *octo_first_behavior(const octo_listener_table *table, octo_object object)
{
    const octo_object_listeners *entry = octo_listener_table_find(table, object);
    return entry ? entry->behaviors.first : NULL;
}

/* Finds or makes the entry of a living object. */
octo_status octo_listener_table_ensure(octo_manager *manager, octo_object object, octo_object_listeners **entry);

/* Removes an object's listeners, behaviors and flags. That may run callbacks. */
void octo_listener_table_remove(octo_manager *manager, octo_object object);

void octo_listener_table_clear(octo_manager *manager);
void octo_listener_table_free(octo_manager *manager);

#endif
