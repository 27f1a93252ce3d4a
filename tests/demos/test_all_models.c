/* The inspector, with no window, on every file of assimp-testmodels that may be a model. */
#include "demos/process.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static size_t opened, refused;

static bool may_be_a_model(const char *path)
{
    static const char *const others[] = {".png", ".jpg", ".tga", ".bmp", ".txt", ".md", ".bin", ".mtl", ".glsl"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(others); i++) {
        if (strcasecmp(dot, others[i]) == 0) {
            return false;
        }
    }
    return !strstr(path, "/invalid/");
}

/* In the folders of the common formats, only a few files are damaged or hold no geometry. */
static bool must_open(const char *path)
{
    static const char folders[] = " 3DS 3MF Collada DXF FBX IFC OBJ PLY STL ";
    static const char exceptions[] = " cameras.dae lights.dae transparentTest.fbx pond.0.ply ";
    const char *folder = path + sizeof ASSIMP_MODELS;
    char words[2][256];
    (void)snprintf(words[0], sizeof words[0], " %.*s ", (int)strcspn(folder, "/"), folder);
    (void)snprintf(words[1], sizeof words[1], " %s ", strrchr(path, '/') + 1);
    return strstr(folders, words[0]) && !strstr(exceptions, words[1]);
}

static int inspect(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)place;
    if (kind != FTW_F || !may_be_a_model(path)) {
        return 0;
    }
    static process program;
    process_start(&program, ARGUMENTS(INSPECTOR, path, "--pick", "640,360"));
    const int result = process_finish(&program);
    const char *error = strstr(program.output, "error: ");
    if (result == 0 && strstr(program.output, "640,360: ")) {
        opened++;
    } else if (result == 1 && !must_open(path) && error && strstr(error, path) && strchr(error, '\n')[1] == '\0') {
        refused++;
    } else {
        fail_msg("%s ended with status %d: %s", path, result, program.output);
    }
    return 0;
}

static void each_file_opens_or_is_refused_in_one_line(void **state)
{
    (void)state;
    assert_int_equal(nftw(ASSIMP_MODELS, inspect, 16, 0), 0);
    printf("%zu opened, %zu refused\n", opened, refused);
    assert_true(opened > 3 * refused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_file_opens_or_is_refused_in_one_line)};
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
