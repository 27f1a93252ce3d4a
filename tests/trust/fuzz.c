/* libFuzzer's entry point. Given files, the program replays them. */
#include "trust/model/interpreter.h"
#include "trust/require.h"

#include <stdio.h>
#include <stdlib.h>

void report_violation(const char *what, const char *file, int line)
{
    (void)fprintf(stderr, "%s:%d: violated: %s\n", file, line, what);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    interpret(bytes, size, &(tally){0});
    return 0;
}
