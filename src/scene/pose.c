/* An object's pose is a mesh of its own, which queries test in place of the shared one. */
#include "scene/extras.h"
#include "scene/inheritance.h"
#include "shape/posed_mesh.h"

octo_status octo_object_set_pose(octo_scene *scene, octo_object object, const octo_pose *pose)
{
    octo_object_data *data = NULL;
    OCTO_TRY(octo_find_data(scene, object, &data));
    if (!octo_skin_of(data->mesh)) {
        return OCTO_ERROR_WRONG_SHAPE;
    }
    const octo_allocator *allocator = &scene->heap.allocator;
    bool is_change = octo_extras_of(data)->posed_mesh != NULL;
    if (!pose) {
        octo_drop_pose(&scene->heap, data);
    } else if (data->settings.extras) {
        OCTO_TRY(octo_pose_mesh(data->mesh, pose, allocator, &data->settings.extras->posed_mesh, &is_change));
    } else {
        octo_extras extras = {0};
        OCTO_TRY(octo_pose_mesh(data->mesh, pose, allocator, &extras.posed_mesh, &is_change));
        const octo_status status = octo_store_extras(&scene->heap, data, &extras);
        if (status != OCTO_OK) {
            octo_mesh_release(extras.posed_mesh);
            return status;
        }
    }
    if (is_change) {
        octo_mark_changed(scene, octo_slot_of(object));
    }
    return OCTO_OK;
}
