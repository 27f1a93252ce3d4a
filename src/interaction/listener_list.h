/* Linked lists of subscribers (listeners, watchers and behaviors), which callbacks may change during a dispatch. */
#ifndef OCTO_INTERACTION_LISTENER_LIST_H
#define OCTO_INTERACTION_LISTENER_LIST_H

#include <octopick/event.h>

enum {
    OCTO_EVENT_TYPE_COUNT = OCTO_EVENT_PINCH_END + 1,
    OCTO_PINCH_TYPES = 1 << OCTO_EVENT_PINCH_START | 1 << OCTO_EVENT_PINCH | 1 << OCTO_EVENT_PINCH_END
};

/* A removed subscriber keeps its memory and its `next` until the outermost call into the manager ends. */
typedef struct octo_subscriber {
    struct octo_subscriber *next;
    uint32_t types; /* 1 << type for each event type that it receives */
    uint32_t size;  /* in bytes, of the allocation that starts with this struct */
    /*
     * Subscribers and events are numbered in one sequence. This is its own number, or that of the last event that it
     * heard, so an event skips those that have heard it or were added during it. It is 0 once it is removed.
     */
    uint64_t serial;
    octo_object object;
    octo_callback callback;
    void *user;
    void (*on_removed)(octo_manager *manager, struct octo_subscriber *subscriber);
    struct octo_subscriber *next_removed;
} octo_subscriber;

typedef struct octo_listener_list {
    octo_subscriber *first;
    octo_subscriber *last;
    uint32_t count;
    uint32_t types; /* the union of the types of all members, past and present */
} octo_listener_list;

/* The state that all the listener lists of a manager share. */
typedef struct octo_subscriptions {
    octo_subscriber *removed;
    octo_subscriber *running;
    uint64_t serial;
    uint32_t types;
} octo_subscriptions;

/* Allocates `prototype->size` bytes that start with a copy of `prototype`, and appends them. `added` may be NULL. */
octo_status octo_listener_list_append(octo_manager *manager, octo_listener_list *list, const octo_subscriber *prototype,
                                      octo_subscriber **added);

/* Unlinks a subscriber and runs its removal hook. The caller is between octo_call_begin and octo_call_end. */
void octo_listener_list_remove(octo_manager *manager, octo_listener_list *list, octo_subscriber *subscriber);

/* Removes every subscriber, as octo_listener_list_remove does. */
void octo_listener_list_clear(octo_manager *manager, octo_listener_list *list);

/* Frees the removed subscribers. No list may be in the middle of a dispatch. */
void octo_subscribers_free_removed(octo_manager *manager);

#endif
