/* The inspector's command line, and its answer to --pick. */
#ifndef DEMOS_INSPECTOR_REQUEST_H
#define DEMOS_INSPECTOR_REQUEST_H

#include "inspector/inspector.h"

typedef struct request {
    settings settings;
    method method;
    bool is_orthographic;
    LIST_OF(vec2s) picks;
} request;

request request_read(int argc, char **argv);

/* Prints what the window would show at each pixel when the model opens. Only the GPU method needs OpenGL. */
void request_print_picks(const request *asked);

#endif
