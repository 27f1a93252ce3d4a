/* The GPU against rays, at every pixel of a real model. */
#include "agreement.h"

#include "model/model.h"
#include "model/samples.h"

#include <math.h>

/* Returns the diagonal of the engine's bounds. */
static float show_engine(rig *on)
{
    model engine;
    if (!model_load(on->scene, SAMPLE_ENGINE, &(model_options){.is_static = true}, &engine)) {
        fail_msg("%s", engine.error);
    }
    model_free(&engine);
    octo_box box;
    assert_ok(octo_object_get_world_bounds(on->scene, OCTO_NONE, &box));
    const float size = hypotf(hypotf(box.max[0] - box.min[0], box.max[1] - box.min[1]), box.max[2] - box.min[2]);
    const float offset[3] = {0.35f, 0.4f, 0.7f};
    float centre[3];
    float eye[3];
    for (size_t axis = 0; axis < 3; axis++) {
        centre[axis] = (box.min[axis] + box.max[axis]) / 2;
        eye[axis] = centre[axis] + size * offset[axis];
    }
    on->camera.viewport = (octo_rect){0, 0, 560, 320};
    assert_ok(octo_camera_look_at(&on->camera, eye, centre, VEC3(0, 1, 0)));
    return size;
}

static void every_pixel_agrees_in_perspective(void **state)
{
    rig *on = *state;
    const float size = show_engine(on);
    assert_ok(octo_camera_perspective(&on->camera, 0.6f, size / 10, size * 2));
    assert_true(assert_agrees_with_rays(on, NULL, 1) > 50000);
}

static void every_pixel_agrees_in_orthographic(void **state)
{
    rig *on = *state;
    const float size = show_engine(on);
    const octo_view_volume volume = {-0.49f * size, 0.49f * size, -0.28f * size, 0.28f * size, size / 10, size * 2};
    assert_ok(octo_camera_orthographic(&on->camera, &volume));
    assert_true(assert_agrees_with_rays(on, NULL, 1) > 50000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(every_pixel_agrees_in_perspective),
        rig_test(every_pixel_agrees_in_orthographic),
    };
    return cmocka_run_group_tests(tests, open_context, NULL);
}
