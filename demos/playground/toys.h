/* What can be dragged in the playground: a few shapes, or the parts of a model. */
#ifndef DEMOS_PLAYGROUND_TOYS_H
#define DEMOS_PLAYGROUND_TOYS_H

#include "common/demo.h"
#include "model/model.h"

enum { TOY_RING, TOY_BALL, TOY_CRATE, TOY_DRUM, TOY_GEM, TOY_PEARL, TOY_COUNT };

/* The middle of the toys, where the ball starts. */
#define TOYS_CENTRE xyz(0.0f, 5.2f, 0.0f)

/* The caller frees the looks that these return. */
look *toys_add_shapes(demo *app, octo_manager *manager, octo_object toys[TOY_COUNT]);
look *toys_add_model(demo *app, octo_manager *manager, const model *loaded);

#endif
