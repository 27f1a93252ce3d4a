#include "inspector/loading.h"

#include "common/parts.h"

#include <sys/stat.h>

enum {
    LARGE_FILE_SIZE = 8 << 20, /* From here on, the stages are printed too. */
    STACK_SIZE = 256 << 20     /* Assimp recurses over a file's hierarchy. */
};

static void on_progress(const char *stage, float fraction, void *user)
{
    loading *self = user;
    SDL_AtomicLock(&self->lock);
    const bool is_new = strcmp(stage, self->progress.stage) != 0;
    self->progress.stage = stage;
    self->progress.fraction = fraction;
    SDL_AtomicUnlock(&self->lock);
    if (is_new && self->is_large) {
        (void)fprintf(stderr, "%s...\n", stage);
    }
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
                                   .on_warning = on_warning,
                                   .on_progress = on_progress,
                                   .user = self};
    const bool is_open = document_open(&self->loaded, self->path, &options);
    SDL_AtomicLock(&self->lock);
    self->progress.is_finished = true;
    SDL_AtomicUnlock(&self->lock);
    return is_open;
}

void loading_start(loading *self, const char *path)
{
    struct stat file;
    *self = (loading){
        .progress = {.stage = "Opening"},
        .path = memcpy(allocate(strlen(path) + 1, 1), path, strlen(path)),
        .is_large = stat(path, &file) == 0 && file.st_size >= LARGE_FILE_SIZE,
    };
    self->thread = SDL_CreateThreadWithStackSize(load, "loading", STACK_SIZE, self);
    if (!self->thread) {
        die("no thread to load with: %s", SDL_GetError());
    }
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
