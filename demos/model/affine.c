#include "model/affine.h"

affine affine_identity(void)
{
    return (affine){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

/* The quaternion may have any length. Zero is no rotation. */
affine affine_from_parts(const transform_parts *parts)
{
    const double *q = parts->rotation;
    const double squared_length = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
    const double twice = squared_length > 0 ? 2 / squared_length : 0;
    affine made = affine_identity();
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        made.at[4 * i + i] = parts->scale[i] * (1 - twice * (q[j] * q[j] + q[k] * q[k]));
        made.at[4 * i + j] = parts->scale[i] * twice * (q[i] * q[j] + q[k] * q[3]);
        made.at[4 * i + k] = parts->scale[i] * twice * (q[i] * q[k] - q[j] * q[3]);
        made.at[12 + i] = parts->translation[i];
    }
    return made;
}

bool affine_mirrors(const affine *matrix)
{
    const double *m = matrix->at;
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        determinant += m[i] * (m[4 + (i + 1) % 3] * m[8 + (i + 2) % 3] - m[4 + (i + 2) % 3] * m[8 + (i + 1) % 3]);
    }
    return determinant < 0;
}

/* The bottom rows are taken to be 0, 0, 0, 1. */
affine affine_multiply(const affine *left, const affine *right)
{
    affine product = affine_identity();
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            double sum = column == 3 ? left->at[12 + row] : 0;
            for (int k = 0; k < 3; k++) {
                sum += left->at[4 * k + row] * right->at[4 * column + k];
            }
            product.at[4 * column + row] = sum;
        }
    }
    return product;
}
