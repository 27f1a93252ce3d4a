#include "geometry/affine.h"

#include "base/scalar_cglm.h"
#include "geometry/checks.h"

#include <string.h>

/* The least thickness that doubles can invert well, as fractions of those terms and of the transform's size. */
#define THICKNESS_OF_TERMS 0x1p-30
#define THICKNESS_OF_SIZE 0x1p-40

octo_affine octo_affine_multiply(const octo_affine *outer, const octo_affine *inner)
{
    octo_affine product;
    for (int axis = 0; axis < 3; axis++) {
        octo_to_float_or_nan(octo_affine_direction(outer, octo_to_double(inner->axes[axis])), product.axes[axis]);
    }
    octo_to_float_or_nan(octo_affine_point(outer, octo_to_double(inner->origin)), product.origin);
    return product;
}

void octo_affine_to_matrix(const octo_affine *transform, float matrix[16])
{
    for (size_t axis = 0; axis < 3; axis++) {
        memcpy(matrix + 4 * axis, transform->axes[axis], sizeof transform->axes[axis]);
        matrix[4 * axis + 3] = 0;
    }
    memcpy(matrix + 12, transform->origin, sizeof transform->origin);
    matrix[15] = 1;
}

void octo_affine_compose(octo_affine *transform, const float rotation[4], const float scale[3])
{
    const octo_dvec3 imaginary = octo_to_double(rotation);
    const double length = sqrt(octo_dot(imaginary, imaginary) + (double)rotation[3] * rotation[3]);
    versor unit;
    for (int i = 0; i < 4; i++) {
        unit[i] = (float)(rotation[i] / length);
    }
    mat3 matrix;
    glm_quat_mat3(unit, matrix);
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(matrix[axis], scale[axis], transform->axes[axis]);
    }
}

void octo_affine_decompose(const octo_affine *transform, float rotation[4], float scale[3])
{
    octo_dvec3 axes[3];
    int longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = octo_to_double(transform->axes[axis]);
        scale[axis] = (float)octo_min(octo_length(axes[axis]), FLT_MAX);
        longest = scale[axis] > scale[longest] ? axis : longest;
    }
    mat3 matrix = GLM_MAT3_IDENTITY_INIT;
    if (scale[longest] > 0) {
        if (octo_dot(axes[0], octo_cross(axes[1], axes[2])) < 0) {
            axes[0] = octo_scale(axes[0], -1);
            scale[0] = -scale[0];
        }
        /* Starting from the longest axis lets the others make up for one that is flattened. */
        const int second = (longest + 1) % 3;
        const int third = (longest + 2) % 3;
        const octo_dvec3 first_unit = octo_normalize(axes[longest]);
        const octo_dvec3 second_unit =
            octo_unit_across(scale[second] != 0 ? axes[second] : octo_cross(axes[third], first_unit), first_unit);
        octo_to_float(first_unit, matrix[longest]);
        octo_to_float(second_unit, matrix[second]);
        octo_to_float(octo_cross(first_unit, second_unit), matrix[third]);
    }
    versor quaternion;
    glm_mat3_quat(matrix, quaternion);
    memcpy(rotation, quaternion, sizeof quaternion);
}

bool octo_affine_is_flat(const octo_affine *transform)
{
    const octo_dvec3 x = octo_to_double(transform->axes[0]);
    const octo_dvec3 y = octo_to_double(transform->axes[1]);
    const octo_dvec3 z = octo_to_double(transform->axes[2]);
    return fabs(octo_dot(x, octo_cross(y, z))) <= OCTO_SINGULAR * octo_length(x) * octo_length(y) * octo_length(z);
}

bool octo_affine_invert_flat(const octo_affine *transform, const octo_box *bounds, octo_inverse *inverse)
{
    /*
     * Every row of a flat transform's adjugate is parallel to the plane's normal, and the longest is the most accurate.
     */
    octo_dvec3 axes[3] = {octo_to_double(transform->axes[0]), octo_to_double(transform->axes[1]),
                          octo_to_double(transform->axes[2])};
    const octo_inverse adjugate = octo_adjugate(axes);
    int flat_axis = 0;
    for (int row = 1; row < 3; row++) {
        flat_axis = octo_length(adjugate.rows[row]) > octo_length(adjugate.rows[flat_axis]) ? row : flat_axis;
    }
    if (!(octo_length(adjugate.rows[flat_axis]) > 0)) {
        return false;
    }
    const octo_dvec3 normal = octo_normalize(adjugate.rows[flat_axis]);
    const octo_dvec3 max_abs = octo_box_max_abs(bounds);
    const double size = octo_max_abs(octo_affine_extent(transform, max_abs)) / octo_max(octo_max_abs(max_abs), DBL_MIN);
    const double least =
        octo_max(THICKNESS_OF_SIZE * size, THICKNESS_OF_TERMS * octo_dot(octo_abs(axes[flat_axis]), octo_abs(normal)));
    const double thickness = octo_dot(axes[flat_axis], normal);
    if (fabs(thickness) < least) {
        axes[flat_axis] = octo_add_scaled(axes[flat_axis], normal, (thickness < 0 ? -least : least) - thickness);
    }
    *inverse = octo_adjugate(axes);
    return octo_divide_by_determinant(inverse, octo_dot(axes[flat_axis], inverse->rows[flat_axis]));
}
