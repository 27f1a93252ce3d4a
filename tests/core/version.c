/* The version that the running library reports. */
#include "support/picks.h"

static void library_reports_the_version_of_its_headers(void **state)
{
    (void)state;
    assert_int_equal(octo_version() / 1000000, OCTO_VERSION_MAJOR);
    assert_int_equal(octo_version() / 1000 % 1000, OCTO_VERSION_MINOR);
    assert_int_equal(octo_version() % 1000, OCTO_VERSION_PATCH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(library_reports_the_version_of_its_headers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
