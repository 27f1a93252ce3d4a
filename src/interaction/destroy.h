/* Destroying a manager, which is deferred while anything holds its guard. */
#ifndef OCTO_INTERACTION_DESTROY_H
#define OCTO_INTERACTION_DESTROY_H

#include "interaction/state.h"

/* Only for when the guard says so. It runs the removal hooks of all listeners and behaviors. */
void octo_manager_free(octo_manager *manager);

/* While a manager is held, octo_manager_destroy is deferred until the last release. Holds nest. */
static inline void octo_manager_hold(octo_manager *manager)
{
    octo_guard_hold(&manager->guard);
}

static inline void octo_manager_release(octo_manager *manager)
{
    if (octo_guard_release(&manager->guard)) {
        octo_manager_free(manager);
    }
}

#endif
