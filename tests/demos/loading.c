#include "demos/loading.h"

#include <stdio.h>
#include <string.h>

model loaded;
char warnings[4 * MODEL_MESSAGE_SIZE];

static void note_warning(const char *line, void *user)
{
    (void)user;
    const size_t used = strlen(warnings);
    (void)snprintf(warnings + used, sizeof warnings - used, "%s\n", line);
}

static bool try_load(octo_scene *scene, const char *path, model_options options)
{
    (void)octo_object_destroy(scene, loaded.root);
    model_free(&loaded);
    warnings[0] = '\0';
    options.on_warning = note_warning;
    return model_load(scene, path, &options, &loaded);
}

void load(octo_scene *scene, const char *path)
{
    if (!try_load(scene, path, (model_options){0})) {
        fail_msg("%s", loaded.error);
    }
}

void assert_refused(octo_scene *scene, const char *path, const model_options *options, const char *cause)
{
    assert_false(try_load(scene, path, options ? *options : (model_options){0}));
    assert_contains(loaded.error, cause);
    assert_null(strchr(loaded.error, '\n'));
    assert_string_equal(warnings, "");
    assert_int_equal(octo_object_next(scene, OCTO_NONE, OCTO_NONE), OCTO_NONE);
}

int unload(void **state)
{
    model_free(&loaded);
    return stage_teardown(state);
}

octo_hit pick(octo_scene *scene, float x, float y)
{
    const octo_ray ray = stage_ray(x, y);
    octo_hit hit;
    assert_ok(octo_pick(scene, &ray, NULL, &hit));
    return hit;
}
