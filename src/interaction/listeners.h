/* Adding and removing listeners and watchers. */
#ifndef OCTO_INTERACTION_LISTENERS_H
#define OCTO_INTERACTION_LISTENERS_H

#include "interaction/listener_list.h"

/* Removes a subscriber on behalf of a public function. The removal hook may destroy the manager. */
void octo_unsubscribe(octo_manager *manager, octo_listener_list *list, octo_subscriber *subscriber);

#endif
