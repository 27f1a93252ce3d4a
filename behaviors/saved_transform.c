#include "saved_transform.h"

bool octo_matrices_equal(const float a[16], const float b[16])
{
    for (size_t i = 0; i < 16; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

bool octo_saved_transform_read(const octo_scene *scene, octo_object object, octo_saved_transform *saved)
{
    return octo_object_get_transform(scene, object, &saved->parts) == OCTO_OK &&
           octo_object_get_matrix(scene, object, saved->matrix) == OCTO_OK;
}

static bool has_transform(const octo_scene *scene, octo_object object, const octo_saved_transform *saved)
{
    float matrix[16];
    return octo_object_get_matrix(scene, object, matrix) == OCTO_OK && octo_matrices_equal(matrix, saved->matrix);
}

void octo_saved_transform_restore(octo_scene *scene, octo_object object, const octo_saved_transform *saved)
{
    /* Restoring the position is enough unless a callback turned or scaled the object. Only shear needs the matrix. */
    (void)octo_object_set_position(scene, object, saved->parts.position);
    if (!has_transform(scene, object, saved)) {
        (void)octo_object_set_transform(scene, object, &saved->parts);
    }
    if (!has_transform(scene, object, saved)) {
        (void)octo_object_set_matrix(scene, object, saved->matrix);
    }
}

void octo_parent_matrix(octo_scene *scene, octo_object object, float matrix[16])
{
    static const mat4 identity = GLM_MAT4_IDENTITY_INIT;
    if (octo_object_get_world_matrix(scene, octo_object_parent(scene, object), matrix) != OCTO_OK) {
        memcpy(matrix, identity, sizeof identity);
    }
}

octo_saved_parent octo_saved_parent_of(octo_scene *scene, octo_object object)
{
    octo_saved_parent parent = {.object = octo_object_parent(scene, object)};
    octo_parent_matrix(scene, object, parent.matrix);
    return parent;
}
