/* The inspector's command line, and its answer to --pick. */
#ifndef DEMOS_INSPECTOR_REQUEST_H
#define DEMOS_INSPECTOR_REQUEST_H

#include "inspector/inspector.h"

typedef struct request {
    settings settings;
    method method;
    bool is_orthographic;
    char up;          /* 'y' or 'z'. 0: as the file's format has it. */
    size_t animation; /* From 1. 0: none was named. */
    float seconds;
    bool has_time;
    model_options limits;
    LIST_OF(vec2s) picks;
} request;

request request_read(int argc, char **argv);

/* Gives the command line's document the up axis and the pose that it asks for. */
void request_apply(const request *asked, document *open);

/* Prints what the window would show at each pixel when the model opens. Only the GPU method needs OpenGL. */
void request_print_picks(const request *asked);

#endif
