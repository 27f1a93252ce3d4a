/* Programs that a test starts, and whose output it waits for. */
#ifndef TESTS_DEMOS_PROCESS_H
#define TESTS_DEMOS_PROCESS_H

#include "demos/scratch.h"

#include <sys/types.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Only a failing test waits this long, so it can be generous to a busy machine. */
enum { PATIENCE_MILLISECONDS = 90000 };

typedef struct process {
    pid_t id; /* 0: none is running. */
    int pipe;
    char output[1 << 16]; /* The standard output and error together. */
    size_t length, awaited;
    char line[512];
} process;

void process_start(process *self, const char *const *arguments);

/* Waits for the next line that starts with `prefix`, and returns the rest of it. The test fails if none comes. */
const char *process_await(process *self, const char *prefix);

/* Reads the output to its end, and returns the exit status, or -1 if a signal killed the program. */
int process_finish(process *self);

/* Likewise, but ends the program if it is still running. */
int process_stop(process *self);

/* Runs a program to its end and returns its output, which lasts until the next call. */
const char *process_run(const char *const *arguments, int expected_status);

/* Reads numbers that are apart by anything but digits and signs. */
void read_numbers(const char *text, float *numbers, size_t count);

#endif
