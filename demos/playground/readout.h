/* The playground's overlay: what the latest pick cost, what it found, and the events that followed. */
#ifndef DEMOS_PLAYGROUND_READOUT_H
#define DEMOS_PLAYGROUND_READOUT_H

#include "common/demo.h"

typedef struct readout {
    double microseconds;
    octo_query_stats work;
} readout;

/* An #octo_picker that measures the default one. `user` is the readout. */
octo_status readout_pick(const octo_pick_request *request, octo_hit *hit, void *user);

void readout_draw(demo *app, const readout *latest);

#endif
