/* Opens a document on a thread of its own, so that the window stays alive and can show how far it has come. */
#ifndef DEMOS_INSPECTOR_LOADING_H
#define DEMOS_INSPECTOR_LOADING_H

#include "inspector/document.h"

#include <SDL.h>

typedef struct progress {
    char stage[32];
    float fraction; /* Of the stage. */
    size_t warning_count;
    bool is_finished, is_cancelled;
} progress;

typedef struct loading {
    SDL_Thread *thread; /* NULL: nothing is being loaded. */
    SDL_SpinLock lock;  /* Guards `progress`. */
    progress progress;
    char *path;
    model_options limits;
    uint32_t start_ticks;
    int printed_tenths; /* Of the stage. -1: its name has not been printed. */
    bool is_large;
    document loaded;
} loading;

/* Only the limits in `limits` are used. */
void loading_start(loading *self, const char *path, const model_options *limits);
void loading_cancel(loading *self);
progress loading_progress(loading *self);

/* Waits for the thread, and hands over what document_open() gave. */
bool loading_finish(loading *self, document *opened);

#endif
