/* Affine transforms, and their inverses in double precision. */
#ifndef OCTO_GEOMETRY_AFFINE_H
#define OCTO_GEOMETRY_AFFINE_H

#include "base/compiler.h"
#include "base/result.h"
#include "geometry/box.h"
#include "geometry/checks.h"

#include <float.h>

typedef struct octo_affine {
    float axes[3][3]; /* The columns of the linear part. */
    float origin[3];
} octo_affine;

/* The inverse of a transform's linear part. */
typedef struct octo_inverse {
    octo_dvec3 rows[3];
} octo_inverse;

static inline octo_affine octo_affine_identity(void)
{
    return (octo_affine){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static inline bool octo_affine_is_finite(const octo_affine *transform)
{
    float entries[12];
    memcpy(entries, transform, sizeof entries);
    return octo_all_finite(entries, 12);
}

static inline octo_dvec3 octo_affine_direction(const octo_affine *transform, octo_dvec3 v)
{
    const octo_dvec3 along_x = octo_scale(octo_to_double(transform->axes[0]), v.x);
    return octo_add_scaled(octo_add_scaled(along_x, octo_to_double(transform->axes[1]), v.y),
                           octo_to_double(transform->axes[2]), v.z);
}

static inline octo_dvec3 octo_affine_point(const octo_affine *transform, octo_dvec3 point)
{
    return octo_add(octo_affine_direction(transform, point), octo_to_double(transform->origin));
}

/* Returns the half size of the axis-aligned box around a transformed box. */
static inline octo_dvec3 octo_affine_extent(const octo_affine *transform, octo_dvec3 half_size)
{
    octo_dvec3 extent = octo_scale(octo_abs(octo_to_double(transform->axes[0])), half_size.x);
    extent = octo_add_scaled(extent, octo_abs(octo_to_double(transform->axes[1])), half_size.y);
    return octo_add_scaled(extent, octo_abs(octo_to_double(transform->axes[2])), half_size.z);
}

/* Returns the axis-aligned box around a transformed box, rounded to nearest. */
static inline octo_box octo_affine_box(const octo_affine *transform, const octo_box *box)
{
    const octo_dvec3 centre = octo_affine_point(transform, octo_box_centre(box));
    const octo_dvec3 extent = octo_affine_extent(transform, octo_box_half_size(box));
    octo_box image;
    octo_to_float(octo_sub(centre, extent), image.min);
    octo_to_float(octo_add(centre, extent), image.max);
    return image;
}

/* The infinity norm: the most that the transform can multiply a vector's largest component by. */
static inline double octo_affine_norm(const octo_affine *transform)
{
    return octo_max_abs(octo_affine_extent(transform, (octo_dvec3){1, 1, 1}));
}

/* False if either holds a NaN. */
static inline bool octo_affine_equal(const octo_affine *a, const octo_affine *b)
{
    /* Flat arrays and no branches let the compiler use vectors. */
    float first[12];
    float second[12];
    memcpy(first, a, sizeof first);
    memcpy(second, b, sizeof second);
    int differs = 0;
    for (int i = 0; i < 4; i++) {
        differs |= -(first[i] != second[i]) | -(first[i + 4] != second[i + 4]) | -(first[i + 8] != second[i + 8]);
    }
    return differs == 0;
}

static inline octo_dvec3 octo_inverse_row_sums(const octo_inverse *inverse)
{
    const octo_dvec3 ones = {1, 1, 1};
    return (octo_dvec3){octo_dot(octo_abs(inverse->rows[0]), ones), octo_dot(octo_abs(inverse->rows[1]), ones),
                        octo_dot(octo_abs(inverse->rows[2]), ones)};
}

static inline double octo_inverse_norm(const octo_inverse *inverse)
{
    return octo_max_abs(octo_inverse_row_sums(inverse));
}

static inline octo_dvec3 octo_inverse_direction(const octo_inverse *inverse, octo_dvec3 v)
{
    return (octo_dvec3){octo_dot(inverse->rows[0], v), octo_dot(inverse->rows[1], v), octo_dot(inverse->rows[2], v)};
}

static inline octo_dvec3 octo_inverse_point(const octo_inverse *inverse, const octo_affine *transform, octo_dvec3 point)
{
    return octo_inverse_direction(inverse, octo_sub(point, octo_to_double(transform->origin)));
}

/* Transforms a normal by the inverse transpose. It stays on its side under a mirror, but its length changes. */
static inline octo_dvec3 octo_inverse_normal(const octo_inverse *inverse, octo_dvec3 normal)
{
    const octo_dvec3 along_x = octo_scale(inverse->rows[0], normal.x);
    return octo_add_scaled(octo_add_scaled(along_x, inverse->rows[1], normal.y), inverse->rows[2], normal.z);
}

/* Returns the transform that applies `inner` and then `outer`. An entry too large for a float is NaN. */
octo_affine octo_affine_multiply(const octo_affine *outer, const octo_affine *inner);

/* Engines that invert or multiply in floats leave this much noise in an affine matrix's last row. */
#define OCTO_LAST_ROW_NOISE 1e-5f

/* These two take the 16 floats of a matrix at any alignment. Reading ignores the last row. */
OCTO_ALWAYS_INLINE void octo_affine_read_matrix(const void *matrix, octo_affine *transform)
{
    const char *columns = matrix;
    OCTO_UNROLLED
    for (size_t axis = 0; axis < 3; axis++) {
        memcpy(transform->axes[axis], columns + axis * sizeof(float[4]), sizeof transform->axes[axis]);
    }
    memcpy(transform->origin, columns + 3 * sizeof(float[4]), sizeof transform->origin);
}

OCTO_ALWAYS_INLINE octo_status octo_check_affine_matrix(const void *matrix)
{
    /* As octo_all_finite, a column at a time. Compilers do not keep that in vectors when entries are read too. */
    uint32_t carries[4] = {0};
    OCTO_UNROLLED
    for (size_t column = 0; column < 4; column++) {
        uint32_t bits[4];
        memcpy(bits, (const char *)matrix + column * sizeof bits, sizeof bits);
        for (size_t i = 0; i < 4; i++) {
            carries[i] |= (bits[i] & 0x7f800000u) + 0x00800000u;
        }
    }
    uint64_t halves[2];
    memcpy(halves, carries, sizeof halves);
    if (((halves[0] | halves[1]) & 0x8000000080000000u) != 0) {
        return OCTO_ERROR_NOT_FINITE;
    }
    float row[4];
    OCTO_UNROLLED
    for (size_t i = 0; i < 4; i++) {
        memcpy(&row[i], (const char *)matrix + (4 * i + 3) * sizeof(float), sizeof(float));
    }
    const float noise = fabsf(row[0]) + fabsf(row[1]) + fabsf(row[2]) + fabsf(row[3] - 1);
    return noise > OCTO_LAST_ROW_NOISE ? OCTO_ERROR_NOT_AFFINE : OCTO_OK;
}

/* Refuses NULL, NaN, infinity and a projective last row. */
static inline octo_status octo_affine_from_matrix(const float matrix[16], octo_affine *transform)
{
    OCTO_TRY(matrix ? octo_check_affine_matrix(matrix) : OCTO_ERROR_NULL_ARGUMENT);
    octo_affine_read_matrix(matrix, transform);
    return OCTO_OK;
}

void octo_affine_to_matrix(const octo_affine *transform, float matrix[16]);

/* Sets the axes from a quaternion of any length but zero, and a scale. */
void octo_affine_compose(octo_affine *transform, const float rotation[4], const float scale[3]);

/* The rotation and scale that give these axes, but for shear. A mirror shows as a negative x scale. */
void octo_affine_decompose(const octo_affine *transform, float rotation[4], float scale[3]);

/* A determinant below this fraction of the terms that it sums is only float rounding error. */
#define OCTO_SINGULAR 0x1p-20

OCTO_ALWAYS_INLINE octo_inverse octo_adjugate(const octo_dvec3 axes[3])
{
    return (octo_inverse){{octo_cross(axes[1], axes[2]), octo_cross(axes[2], axes[0]), octo_cross(axes[0], axes[1])}};
}

OCTO_ALWAYS_INLINE bool octo_divide_by_determinant(octo_inverse *adjugate, double determinant)
{
    if (fabs(determinant) < DBL_MIN) {
        return false;
    }
    const double factor = 1 / determinant;
    OCTO_UNROLLED
    for (int row = 0; row < 3; row++) {
        adjugate->rows[row] = octo_scale(adjugate->rows[row], factor);
    }
    return true;
}

/* Returns false if the transform is singular to within float precision. */
OCTO_ALWAYS_INLINE bool octo_affine_invert(const octo_affine *transform, octo_inverse *inverse)
{
    const octo_dvec3 axes[3] = {octo_to_double(transform->axes[0]), octo_to_double(transform->axes[1]),
                                octo_to_double(transform->axes[2])};
    *inverse = octo_adjugate(axes);
    const double determinant = octo_dot(axes[0], inverse->rows[0]);
    const double terms = octo_dot(octo_abs(axes[0]), octo_abs(inverse->rows[0]));
    return isgreater(fabs(determinant), OCTO_SINGULAR * terms) && octo_divide_by_determinant(inverse, determinant);
}

/* Whether the axes lie in one plane, but for the rounding of floats. */
bool octo_affine_is_flat(const octo_affine *transform);

/*
 * As octo_affine_invert, but a transform that flattens space into a plane is first given a thickness far below the
 * rounding error of anything in `bounds`. False only if it collapses space to a line or a point.
 */
bool octo_affine_invert_flat(const octo_affine *transform, const octo_box *bounds, octo_inverse *inverse);

#endif
