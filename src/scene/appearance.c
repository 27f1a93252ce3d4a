#include "scene/billboard.h"
#include "scene/hierarchy.h"

#include <math.h>

static octo_status check_screen_size(float points)
{
    OCTO_TRY(octo_check_length(points));
    return points <= OCTO_MAX_SCREEN_SIZE ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE;
}

static octo_status read_extras(const octo_scene *scene, octo_object object, octo_extras *extras)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    *extras = *octo_extras_of(data);
    return OCTO_OK;
}

static octo_status write_extras(octo_scene *scene, octo_object object, const octo_extras *extras)
{
    octo_object_data *data = octo_data_at(scene, octo_slot_of(object));
    if (!octo_extras_equal(extras, octo_extras_of(data))) {
        OCTO_TRY(octo_store_extras(&scene->heap, data, extras));
        octo_mark_changed(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}

octo_status octo_object_set_billboard(octo_scene *scene, octo_object object, const octo_billboard *billboard)
{
    octo_extras extras;
    OCTO_TRY(read_extras(scene, object, &extras));
    extras.facing = billboard ? billboard->facing : OCTO_FACING_FIXED;
    extras.points_per_unit = billboard ? billboard->points_per_unit : 0;
    OCTO_TRY((unsigned)extras.facing > OCTO_FACING_UPRIGHT ? OCTO_ERROR_UNKNOWN_ENUM
                                                           : check_screen_size(extras.points_per_unit));
    return write_extras(scene, object, &extras);
}

octo_status octo_object_set_drawn_size(octo_scene *scene, octo_object object, float points)
{
    octo_extras extras;
    OCTO_TRY(read_extras(scene, object, &extras));
    OCTO_TRY(check_screen_size(points));
    extras.drawn_size = points;
    return write_extras(scene, object, &extras);
}

octo_status octo_object_set_pick_margin(octo_scene *scene, octo_object object, float points)
{
    octo_extras extras;
    OCTO_TRY(read_extras(scene, object, &extras));
    OCTO_TRY(check_screen_size(points));
    extras.pick_margin = points;
    return write_extras(scene, object, &extras);
}

octo_status octo_object_set_depth_bias(octo_scene *scene, octo_object object, float distance)
{
    octo_extras extras;
    OCTO_TRY(read_extras(scene, object, &extras));
    OCTO_TRY(octo_check_length(fabsf(distance)));
    OCTO_TRY(fabsf(distance) <= OCTO_MAX_COORDINATE ? OCTO_OK : OCTO_ERROR_OUT_OF_RANGE);
    extras.depth_bias = distance;
    return write_extras(scene, object, &extras);
}

octo_status octo_object_get_appearance(const octo_scene *scene, octo_object object, octo_appearance *appearance)
{
    octo_extras extras;
    OCTO_TRY(appearance ? read_extras(scene, object, &extras) : OCTO_ERROR_NULL_ARGUMENT);
    *appearance = (octo_appearance){.billboard = {.facing = extras.facing, .points_per_unit = extras.points_per_unit},
                                    .drawn_size = extras.drawn_size,
                                    .pick_margin = extras.pick_margin,
                                    .depth_bias = extras.depth_bias};
    return OCTO_OK;
}

octo_status octo_object_get_drawn_matrix(octo_scene *scene, octo_object object, const octo_camera *camera,
                                         float matrix[16])
{
    octo_object_data *data = NULL;
    OCTO_TRY(camera && matrix ? octo_find_data(scene, object, &data) : OCTO_ERROR_NULL_ARGUMENT);
    octo_affine drawn = octo_world_of(scene, octo_slot_of(object));
    if (octo_is_billboard(data)) {
        octo_viewpoint viewpoint;
        OCTO_TRY(octo_viewpoint_from_camera(camera, &viewpoint));
        drawn = octo_billboard_matrix(data->settings.extras, &drawn, &viewpoint);
    }
    octo_affine_to_matrix(&drawn, matrix);
    return OCTO_OK;
}
