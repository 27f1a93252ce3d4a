/* The playground's static objects: a lagoon and its mountains, in hexagonal columns, with trees. */
#ifndef DEMOS_PLAYGROUND_ISLAND_H
#define DEMOS_PLAYGROUND_ISLAND_H

#include "common/renderer.h"

enum { ISLAND_RADIUS = 86 };

/* Every object glows when it is hovered. The caller frees the looks, which the objects point to. */
look *island_build(octo_manager *manager, renderer *painter);

environment island_environment(void);

#endif
