/* Transforms in double precision, which cglm lacks and a model far from the origin needs. */
#ifndef DEMOS_MODEL_AFFINE_H
#define DEMOS_MODEL_AFFINE_H

#include <stdbool.h>

/* Column by column. */
typedef struct affine {
    double at[16];
} affine;

typedef struct transform_parts {
    double translation[3], rotation[4], scale[3]; /* The quaternion is x, y, z, w. */
} transform_parts;

affine affine_identity(void);
affine affine_from_parts(const transform_parts *parts);
bool affine_mirrors(const affine *matrix);
affine affine_multiply(const affine *left, const affine *right);

#endif
