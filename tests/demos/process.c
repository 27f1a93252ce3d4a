#include "demos/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

void process_start(process *self, const char *const *arguments)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    char *const *unqualified = NULL; /* posix_spawnp() changes no argument, but predates const. */
    memcpy(&unqualified, &arguments, sizeof unqualified);
    *self = (process){.pipe = ends[0]};
    const int error = posix_spawnp(&self->id, arguments[0], &actions, NULL, unqualified, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        fail_msg("%s does not start: %s", arguments[0], strerror(error));
    }
}

/* Returns false at the end of the output. */
static bool read_more(process *self)
{
    const size_t room = sizeof self->output - 1 - self->length;
    if (room == 0 || poll(&(struct pollfd){.fd = self->pipe, .events = POLLIN}, 1, PATIENCE_MILLISECONDS) != 1) {
        (void)fputs(self->output + self->awaited, stderr);
        (void)kill(self->id, SIGKILL);
        fail_msg("the program %s", room == 0 ? "says too much" : "has fallen silent");
    }
    const ssize_t count = read(self->pipe, self->output + self->length, room);
    self->length += count > 0 ? (size_t)count : 0;
    return count > 0;
}

const char *process_await(process *self, const char *prefix)
{
    for (size_t next = self->awaited;;) {
        const char *line = self->output + next;
        const char *end = strchr(line, '\n');
        if (end && strncmp(line, prefix, strlen(prefix)) == 0) {
            line += strlen(prefix);
            self->awaited = (size_t)(end + 1 - self->output);
            (void)snprintf(self->line, sizeof self->line, "%.*s", (int)(end - line), line);
            return self->line;
        }
        if (end) {
            next = (size_t)(end + 1 - self->output);
        } else if (!read_more(self)) {
            (void)fputs(self->output + self->awaited, stderr);
            fail_msg("the program ended without saying \"%s\"", prefix);
        }
    }
}

int process_finish(process *self)
{
    while (read_more(self)) {
    }
    int status = 0;
    assert_int_equal(waitpid(self->id, &status, 0), self->id);
    close(self->pipe);
    self->id = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int process_stop(process *self)
{
    if (self->id == 0) {
        return 0;
    }
    (void)kill(self->id, SIGTERM);
    return process_finish(self);
}

const char *process_run(const char *const *arguments, int expected_status)
{
    static process program;
    process_start(&program, arguments);
    const int status = process_finish(&program);
    if (status != expected_status) {
        (void)fputs(program.output, stderr);
        fail_msg("%s ended with status %d, not %d", arguments[0], status, expected_status);
    }
    return program.output;
}

void read_numbers(const char *text, float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *start = text + strcspn(text, "-0123456789");
        char *end = NULL;
        numbers[i] = strtof(start, &end);
        assert_true(end > start);
        text = end;
    }
}
