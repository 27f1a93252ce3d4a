#include "support/check.h"

#include <math.h>

void check_status(octo_status actual, octo_status expected, const char *file, int line)
{
    if (actual != expected) {
        print_error("got \"%s\", expected \"%s\"\n", octo_status_message(actual), octo_status_message(expected));
        _fail(file, line);
    }
}

void check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(actual == expected || fabs(actual - expected) <= tolerance)) {
        print_error("got %.9g, expected %.9g within %g\n", actual, expected, tolerance);
        _fail(file, line);
    }
}

void check_vec3_near(const float actual[3], const float expected[3], double tolerance, const char *file, int line)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabsf(actual[axis] - expected[axis]) <= tolerance)) {
            print_error("got (%.9g, %.9g, %.9g), expected (%.9g, %.9g, %.9g) within %g\n", actual[0], actual[1],
                        actual[2], expected[0], expected[1], expected[2], tolerance);
            _fail(file, line);
        }
    }
}
