/* cmocka, with the assertions that it lacks. Its own float assertion takes NaN as equal to anything. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <octopick/octopick.h>

/* cmocka 2 deprecates this name, and cmocka 1 has no other. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range assert_uint_in_range
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define VEC3(x, y, z) ((const float[3]){x, y, z})

#define assert_status(call, expected) check_status(call, expected, __FILE__, __LINE__)
#define assert_ok(call) assert_status(call, OCTO_OK)
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_vec3_near(actual, expected, tolerance) check_vec3_near(actual, expected, tolerance, __FILE__, __LINE__)

void check_status(octo_status actual, octo_status expected, const char *file, int line);
void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_vec3_near(const float actual[3], const float expected[3], double tolerance, const char *file, int line);

#endif
