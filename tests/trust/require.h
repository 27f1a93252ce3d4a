/* A check that needs no test framework, so that the fuzzer shares it. */
#ifndef TESTS_TRUST_REQUIRE_H
#define TESTS_TRUST_REQUIRE_H

#define require(condition) ((condition) ? (void)0 : report_violation(#condition, __FILE__, __LINE__))

/* Says what does not hold. In a test it fails the test, and in the fuzzer it aborts. */
_Noreturn void report_violation(const char *what, const char *file, int line);

#endif
