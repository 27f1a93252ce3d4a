#include "interaction/subscribers.h"

#include "interaction/state.h"

octo_status octo_subscribe(octo_manager *manager, octo_chain *chain, const octo_subscriber *model,
                           octo_subscriber **added)
{
    if (manager->is_closing) {
        return OCTO_ERROR_IN_CALLBACK;
    }
    octo_subscriber *subscriber = octo_allocate(&manager->heap, model->size, 1);
    if (!subscriber) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *subscriber = *model;
    subscriber->serial = ++manager->subscriptions.serial;
    manager->subscriptions.types |= subscriber->types;
    *(chain->last ? &chain->last->next : &chain->first) = subscriber;
    chain->last = subscriber;
    chain->count++;
    chain->types |= subscriber->types;
    if (added) {
        *added = subscriber;
    }
    return OCTO_OK;
}

static void remove_from(octo_manager *manager, octo_chain *chain, octo_subscriber *subscriber)
{
    octo_subscriber *previous = NULL;
    octo_subscriber **link = &chain->first;
    while (*link != subscriber) {
        previous = *link;
        link = &previous->next;
    }
    *link = subscriber->next;
    if (chain->last == subscriber) {
        chain->last = previous;
    }
    chain->count--;

    subscriber->serial = 0;
    subscriber->next_removed = manager->subscriptions.removed;
    manager->subscriptions.removed = subscriber;
    if (subscriber != manager->subscriptions.running) {
        subscriber->on_removed(manager, subscriber);
    }
}

void octo_unsubscribe(octo_manager *manager, octo_chain *chain, octo_subscriber *subscriber)
{
    octo_call_begin(manager);
    remove_from(manager, chain, subscriber);
    (void)octo_call_end(manager);
}

void octo_chain_clear(octo_manager *manager, octo_chain *chain)
{
    /* One at a time, so that a hook can still remove those that follow. */
    while (chain->first) {
        remove_from(manager, chain, chain->first);
    }
}

void octo_subscribers_sweep(octo_manager *manager)
{
    while (manager->subscriptions.removed) {
        octo_subscriber *subscriber = manager->subscriptions.removed;
        manager->subscriptions.removed = subscriber->next_removed;
        octo_free(&manager->heap, subscriber, subscriber->size, 1);
    }
}
