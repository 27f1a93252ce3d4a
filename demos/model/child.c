/* Runs the reader as a child process, and takes the asset from it, or finds out why there is none. */
#include "model/loader.h"
#include "model/protocol.h"
#include "reader_path.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_WARNINGS = 20 };

typedef struct child {
    const loader *load;
    pid_t id;
    int pipe;
    message suspicion;
    message warnings[MOST_WARNINGS]; /* They are held back, since a failure is one line. */
    size_t warning_count;
    bool has_more_warnings;
} child;

/* Returns 0 or an errno. The reader's libraries print what they like, so its standard error goes nowhere. */
static int start(child *self)
{
    const model_options *options = &self->load->options;
    char limits[2][32];
    (void)snprintf(limits[0], sizeof limits[0], "%g", options->time_limit);
    (void)snprintf(limits[1], sizeof limits[1], "%g", options->memory_limit);
    const char *const words[] = {options->reader ? options->reader : READER_PATH, self->load->path, limits[0],
                                 limits[1], NULL};
    char *arguments[COUNT_OF(words)]; /* posix_spawn() changes none, but predates const. */
    memcpy(arguments, words, sizeof arguments);

    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    const int error = posix_spawn(&self->id, words[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
    }
    self->pipe = ends[0];
    return error;
}

static bool receive(const child *self, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(self->pipe, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

typedef struct cursor {
    char *next;
    size_t left;
} cursor;

static void *take_array(void *items, size_t count, size_t item_size, void *user)
{
    (void)items;
    cursor *place = user;
    if (count > place->left / item_size || protocol_padded(count * item_size) > place->left) {
        return NULL;
    }
    char *array = place->next;
    place->next += protocol_padded(count * item_size);
    place->left -= protocol_padded(count * item_size);
    return array;
}

static void receive_asset(const child *self, size_t size)
{
    model *result = self->load->result;
    result->block = size < SIZE_MAX / 2 ? malloc(sizeof *result->block + size) : NULL;
    if (!result->block) {
        (void)loader_fail(self->load, "%s", octo_status_message(OCTO_ERROR_OUT_OF_MEMORY));
        return;
    }
    atomic_init(&result->block->references, 1);
    if (receive(self, result->block->bytes, size)) {
        result->asset = asset_visit(NULL, take_array, &(cursor){(char *)result->block->bytes, size});
    }
}

static void hold_warning(child *self, const message *warning)
{
    for (size_t i = 0; i < self->warning_count; i++) {
        if (strcmp(self->warnings[i].text, warning->text) == 0) {
            return;
        }
    }
    self->has_more_warnings = self->warning_count == MOST_WARNINGS;
    if (!self->has_more_warnings) {
        self->warnings[self->warning_count++] = *warning;
    }
}

static bool fail_with_suspicion(const child *self, const char *cause)
{
    return self->suspicion.text[0] ? loader_fail(self->load, "%s (%s)", self->suspicion.text, cause)
                                   : loader_fail(self->load, "%s", cause);
}

/* Returns false when no more messages are wanted. */
static bool handle(child *self, const message *received)
{
    switch (received->kind) {
    case MESSAGE_PROGRESS:
        return loader_progress(self->load, received->text, received->fraction);
    case MESSAGE_WARNING:
        hold_warning(self, received);
        return true;
    case MESSAGE_SUSPICION:
        self->suspicion = *received;
        return true;
    case MESSAGE_FAILURE:
        return fail_with_suspicion(self, received->text);
    case MESSAGE_ASSET:
        receive_asset(self, received->size);
        break;
    }
    return false;
}

/* For a reader that ended without a word. */
static bool explain_end(const child *self, int status)
{
    char cause[128];
    if (WIFSIGNALED(status)) {
        (void)snprintf(cause, sizeof cause, "the reader crashed on it: %s", strsignal(WTERMSIG(status)));
    } else {
        (void)snprintf(cause, sizeof cause, "the reader crashed on it: exit status %d", WEXITSTATUS(status));
    }
    return fail_with_suspicion(self, cause);
}

bool loader_run_reader(const loader *load)
{
    child self = {.load = load};
    const int error = start(&self);
    if (error != 0) {
        return loader_fail(load, "the reader program does not start: %s", strerror(error));
    }
    for (message received; receive(&self, &received, sizeof received);) {
        received.text[sizeof received.text - 1] = '\0';
        if (!handle(&self, &received)) {
            break;
        }
    }
    close(self.pipe);
    if (load->result->error[0]) {
        (void)kill(self.id, SIGKILL);
    }
    int status = 0;
    while (waitpid(self.id, &status, 0) < 0 && errno == EINTR) {
    }
    if (!load->result->asset) {
        return !load->result->error[0] && explain_end(&self, status);
    }
    for (size_t i = 0; i < self.warning_count; i++) {
        loader_warn(load, self.warnings[i].text);
    }
    if (self.has_more_warnings) {
        loader_warn(load, "further warnings are left out");
    }
    return true;
}
