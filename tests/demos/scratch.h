/* A temporary folder for a test's files. */
#ifndef TESTS_DEMOS_SCRATCH_H
#define TESTS_DEMOS_SCRATCH_H

#include "support/check.h"

/* cmocka group fixtures. Between them the folder is the working directory, of any program that is started too. */
int scratch_setup(void **state);
int scratch_teardown(void **state);

void scratch_write(const char *name, const char *text);
void scratch_write_bytes(const char *name, const void *bytes, size_t size);

/* Two parts: "Outer", a cube from -1 to 1, and within it "Inner", a quarter as large. All is multiplied by `unit`. */
void scratch_write_nested_cubes(const char *name, double unit);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
