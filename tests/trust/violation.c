#include "trust/require.h"

#include "support/check.h"

#include <stdlib.h>

void report_violation(const char *what, const char *file, int line)
{
    print_error("violated: %s\n", what);
    _fail(file, line);
    abort();
}
