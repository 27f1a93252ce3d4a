/* Turns any bytes into calls of the public API, valid and not, and reports where the library and a model disagree. */
#ifndef TESTS_TRUST_MODEL_INTERPRETER_H
#define TESTS_TRUST_MODEL_INTERPRETER_H

#include <stddef.h>
#include <stdint.h>

/* How often each outcome came up, so that a test can tell that its scripts reach them. */
typedef struct tally {
    size_t steps, hits;
    uint64_t statuses; /* bit n: some call returned status n */
} tally;

/* Adds to `totals`. */
void interpret(const uint8_t *bytes, size_t size, tally *totals);

#endif
