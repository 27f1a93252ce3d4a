/* As much of cmocka's interface as the tests of picks use. Without longjmp, the first failure ends the program. */
#ifndef TESTS_INSTALL_WASM_CMOCKA_H
#define TESTS_INSTALL_WASM_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    int (*setup_func)(void **state);
    int (*teardown_func)(void **state);
    void *initial_state;
};

#define cmocka_unit_test_setup_teardown(test, setup, teardown)                                                         \
    {                                                                                                                  \
#test, test, setup, teardown, NULL                                                                             \
    }
#define cmocka_unit_test(test)                                                                                         \
    {                                                                                                                  \
#test, test, NULL, NULL, NULL                                                                                  \
    }
#define cmocka_run_group_tests(tests, setup, teardown) run_each(tests, sizeof(tests) / sizeof((tests)[0]))

#define test_calloc calloc
#define test_free free
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define _fail(file, line) (print_error("%s:%d: an assertion failed\n", file, line), exit(EXIT_FAILURE))
#define assert_true(condition) ((condition) ? (void)0 : _fail(__FILE__, __LINE__))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_in_range(value, low, high) assert_true(is_in_range(value, low, high))

static inline int is_in_range(uintmax_t value, uintmax_t low, uintmax_t high)
{
    return low <= value && value <= high;
}

static inline int run_each(const struct CMUnitTest *tests, size_t count)
{
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        void *state = test->initial_state;
        print_error("%s\n", test->name);
        assert_true(!test->setup_func || test->setup_func(&state) == 0);
        test->test_func(&state);
        assert_true(!test->teardown_func || test->teardown_func(&state) == 0);
    }
    return 0;
}

#endif
