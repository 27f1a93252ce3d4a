/*
 * Brackets for the public functions that may run callbacks. The files below this one only record what must wait for
 * the callbacks to return: queued input, cancels, removed listeners and the first failure. The outermost call acts on
 * those when it ends.
 */
#ifndef OCTO_INTERACTION_CALL_H
#define OCTO_INTERACTION_CALL_H

#include "interaction/destroy.h"

static inline void octo_call_begin(octo_manager *manager)
{
    octo_manager_hold(manager);
    manager->call_depth++;
}

/* The outermost call does the deferred work, and returns the first failure. It may free the manager. */
octo_status octo_call_end(octo_manager *manager);

#endif
