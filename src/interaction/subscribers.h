/* Listeners, watchers and behaviors as members of chains that callbacks may change in the middle of a walk. */
#ifndef OCTO_INTERACTION_SUBSCRIBERS_H
#define OCTO_INTERACTION_SUBSCRIBERS_H

#include <octopick/event.h>

enum { OCTO_EVENT_TYPE_COUNT = OCTO_EVENT_DROP + 1, OCTO_ALL_EVENT_TYPES = (1 << OCTO_EVENT_TYPE_COUNT) - 1 };

/* One that is removed keeps its memory and its `next` until the outermost call into the manager ends. */
typedef struct octo_subscriber {
    struct octo_subscriber *next;
    uint32_t types; /* 1 << type for each that it hears */
    uint32_t size;  /* of the block that it heads */
    /* It grows with each one added, so that an event can skip those added since it began. 0 once it is removed. */
    uint64_t serial;
    octo_object object;
    octo_callback callback;
    void *user;
    void (*on_removed)(octo_manager *manager, struct octo_subscriber *subscriber);
    struct octo_subscriber *next_removed;
} octo_subscriber;

typedef struct octo_chain {
    octo_subscriber *first;
    octo_subscriber *last;
    uint32_t count;
    uint32_t types; /* all that a member has ever heard */
} octo_chain;

/* What all the chains of a manager share. */
typedef struct octo_subscriptions {
    octo_subscriber *removed;
    octo_subscriber *running;
    uint64_t serial;
    uint32_t types;
} octo_subscriptions;

/* Allocates `model->size` bytes that start as `model`, and appends them to a chain. `added` may be NULL. */
octo_status octo_subscribe(octo_manager *manager, octo_chain *chain, const octo_subscriber *model,
                           octo_subscriber **added);

/* Takes a subscriber off its chain and tells its owner, which may run callbacks. */
void octo_unsubscribe(octo_manager *manager, octo_chain *chain, octo_subscriber *subscriber);

/* The caller is within a call into the manager. */
void octo_chain_clear(octo_manager *manager, octo_chain *chain);

/* Frees those that were removed. No chain may be in the middle of a walk. */
void octo_subscribers_sweep(octo_manager *manager);

#endif
