/* Who hears what: the listeners, watchers and behaviors of a manager, and its flags on objects. */
#ifndef OCTO_INTERACTION_REGISTRY_H
#define OCTO_INTERACTION_REGISTRY_H

#include "base/map.h"

#include <octopick/event.h>

enum { OCTO_EVENT_TYPE_COUNT = OCTO_EVENT_DROP + 1, OCTO_ALL_EVENT_TYPES = (1 << OCTO_EVENT_TYPE_COUNT) - 1 };

/*
 * A listener, a watcher, or the head of a behavior. One that is removed keeps its memory and its `next` until the
 * outermost call into the manager ends, so a callback may remove anything from a chain that is being walked.
 */
typedef struct octo_subscriber {
    struct octo_subscriber *next;
    struct octo_subscriber *next_removed;
    octo_object object;
    octo_callback callback;
    void *user;
    void (*on_removed)(octo_manager *manager, struct octo_subscriber *subscriber);
    uint64_t serial; /* grows with each one added, so that an event can skip those added since it began */
    size_t size;     /* of the block that it heads */
    uint32_t types;  /* 1 << type for each that it hears */
    bool is_removed;
} octo_subscriber;

typedef struct octo_chain {
    octo_subscriber *first;
    octo_subscriber *last;
    size_t count;
} octo_chain;

/* An object has a record only while something here is set. */
typedef struct octo_record {
    octo_object object;
    octo_chain behaviors;
    octo_chain listeners;
    uint32_t drag_buttons;
    bool is_blocker;
} octo_record;

typedef struct octo_registry {
    octo_record scene;
    octo_chain watchers;
    octo_record *records;
    size_t record_capacity;
    octo_map positions; /* from objects to their places in `records` */
    octo_subscriber *removed;
    octo_subscriber *running;
    uint64_t serial;
    uint32_t heard_types; /* all that anyone ever subscribed to */
} octo_registry;

/* NULL if the object has none. The address holds until a record is next made or dropped. */
octo_record *octo_record_find(const octo_manager *manager, octo_object object);

/* Finds or makes the record of a living object. */
octo_status octo_record_make(octo_manager *manager, octo_object object, octo_record **record);

void octo_record_drop_if_empty(octo_manager *manager, octo_record *record);

/* Allocates `model->size` bytes that start as `model`, and appends them to a chain. `added` may be NULL. */
octo_status octo_subscribe(octo_manager *manager, octo_chain *chain, const octo_subscriber *model,
                           octo_subscriber **added);

/* Takes a subscriber off a chain of a record, which may be NULL, and tells its owner. That may run callbacks. */
void octo_unsubscribe(octo_manager *manager, octo_record *record, octo_chain *chain, octo_subscriber *subscriber);

/* These two bracket a call to a subscriber, so that its owner hears of a removal only once it has returned. */
bool octo_subscriber_begin(octo_manager *manager, octo_subscriber *subscriber);
void octo_subscriber_end(octo_manager *manager, octo_subscriber *subscriber);

/* Removes all that an object has. */
void octo_registry_forget(octo_manager *manager, octo_object object);

/* Frees the subscribers that were removed. No chain may be in the middle of a walk. */
void octo_registry_sweep(octo_manager *manager);

/* Removes everything, and frees the registry. */
void octo_registry_close(octo_manager *manager);

#endif
