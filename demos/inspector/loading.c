#include "inspector/loading.h"

#include "common/parts.h"

#include <sys/stat.h>

/* A large file's stages are printed too, and after a long wait so are any file's, with percentages. */
enum { LARGE_FILE_SIZE = 8 << 20, LONG_MILLISECONDS = 5000 };

static bool is_slow(const loading *self)
{
    return SDL_GetTicks() - self->start_ticks > LONG_MILLISECONDS;
}

static void print_progress(loading *self, const char *stage, float fraction)
{
    const int tenths = (int)(10.0f * fraction);
    if (self->printed_tenths < 0) {
        (void)fprintf(stderr, "%s...\n", stage);
        self->printed_tenths = tenths;
    } else if (tenths > self->printed_tenths && is_slow(self)) {
        (void)fprintf(stderr, "%s: %d%%\n", stage, 10 * tenths);
        self->printed_tenths = tenths;
    }
}

static bool on_progress(const char *stage, float fraction, void *user)
{
    loading *self = user;
    SDL_AtomicLock(&self->lock);
    self->printed_tenths = strcmp(stage, self->progress.stage) == 0 ? self->printed_tenths : -1;
    (void)snprintf(self->progress.stage, sizeof self->progress.stage, "%s", stage);
    self->progress.fraction = fraction;
    const bool is_cancelled = self->progress.is_cancelled;
    SDL_AtomicUnlock(&self->lock);
    if (self->is_large || is_slow(self)) {
        print_progress(self, stage, fraction);
    }
    return !is_cancelled;
}

static void on_warning(const char *line, void *user)
{
    loading *self = user;
    parts_print_warning(line, NULL);
    SDL_AtomicLock(&self->lock);
    self->progress.warning_count++;
    SDL_AtomicUnlock(&self->lock);
}

static int load(void *user)
{
    loading *self = user;
    const model_options options = {.storage = OCTO_STORAGE_BORROWED,
                                   .is_static = true,
                                   .time_limit = self->limits.time_limit,
                                   .memory_limit = self->limits.memory_limit,
                                   .on_warning = on_warning,
                                   .on_progress = on_progress,
                                   .user = self};
    const bool is_open = document_open(&self->loaded, self->path, &options);
    SDL_AtomicLock(&self->lock);
    self->progress.is_finished = true;
    SDL_AtomicUnlock(&self->lock);
    return is_open;
}

void loading_start(loading *self, const char *path, const model_options *limits)
{
    struct stat file;
    *self = (loading){
        .progress = {.stage = "Opening"},
        .path = memcpy(allocate(strlen(path) + 1, 1), path, strlen(path)),
        .limits = *limits,
        .printed_tenths = -1,
        .start_ticks = SDL_GetTicks(),
        .is_large = stat(path, &file) == 0 && file.st_size >= LARGE_FILE_SIZE,
    };
    self->thread = SDL_CreateThread(load, "loading", self);
    if (!self->thread) {
        die("no thread to load with: %s", SDL_GetError());
    }
}

void loading_cancel(loading *self)
{
    SDL_AtomicLock(&self->lock);
    self->progress.is_cancelled = true;
    SDL_AtomicUnlock(&self->lock);
}

progress loading_progress(loading *self)
{
    SDL_AtomicLock(&self->lock);
    const progress now = self->progress;
    SDL_AtomicUnlock(&self->lock);
    return now;
}

bool loading_finish(loading *self, document *opened)
{
    int is_open = false;
    SDL_WaitThread(self->thread, &is_open);
    free(self->path);
    self->thread = NULL;
    self->path = NULL;
    *opened = self->loaded;
    return is_open;
}
