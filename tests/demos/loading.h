/* The model that a test of the loader has open. */
#ifndef TESTS_DEMOS_LOADING_H
#define TESTS_DEMOS_LOADING_H

#include "demos/scratch.h"
#include "model/model.h"
#include "support/stage.h"

extern model loaded;
extern char warnings[4 * MODEL_MESSAGE_SIZE]; /* One a line. */

/* These replace the open model. */
void load(octo_scene *scene, const char *path);
void assert_refused(octo_scene *scene, const char *path, const model_options *options, const char *cause);

int unload(void **state);
#define model_test(function) cmocka_unit_test_setup_teardown(function, stage_setup, unload)

/* Along -z. */
octo_hit pick(octo_scene *scene, float x, float y);
#define assert_solid(scene, x, y) assert_int_equal(pick(scene, x, y).outcome, OCTO_HIT)
#define assert_clear(scene, x, y) assert_int_equal(pick(scene, x, y).outcome, OCTO_MISS)

#endif
