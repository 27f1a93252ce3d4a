/* This works in doubles, since a parent's determinant is the cube of its scale, which a float may not hold. */
#include "placement.h"

#include "checks.h"

/* Position, rotation and scale stand for a matrix if they match each of its axes to this part of its length. */
static const double shear_tolerance = 1e-5;

/* A gesture shrinks no axis below this length, and no solid below this part of the volume that its axes could span. */
static const double least_length = 1e-18;
static const double least_solidity = 1e-4;

typedef struct basis {
    double axes[3][3];
} basis;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double length_of(const double vector[3])
{
    return sqrt(dot(vector, vector));
}

static double triple_product(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static double determinant(const basis *m)
{
    return triple_product(m->axes[0], m->axes[1], m->axes[2]);
}

/* The volume that the axes span, as a part of the most that they could: 1 at right angles, and 0 if flat. */
static double solidity(const basis *m)
{
    const double box = length_of(m->axes[0]) * length_of(m->axes[1]) * length_of(m->axes[2]);
    return box > 0 ? fabs(determinant(m)) / box : 0;
}

static bool stays_solid(const basis *before, const basis *after)
{
    return solidity(after) >= fmin(least_solidity, solidity(before) * 0.99);
}

static basis basis_of(const float matrix[16])
{
    basis m;
    for (size_t i = 0; i < 9; i++) {
        m.axes[i / 3][i % 3] = matrix[i / 3 * 4 + i % 3];
    }
    return m;
}

static void multiply(const basis *m, const double vector[3], double result[3])
{
    for (size_t i = 0; i < 3; i++) {
        result[i] = m->axes[0][i] * vector[0] + m->axes[1][i] * vector[1] + m->axes[2][i] * vector[2];
    }
}

/* Adds a world vector to one in the parent's space, by Cramer's rule. */
static void add_from_world(const basis *parent, const double world[3], double local[3])
{
    for (size_t i = 0; i < 3; i++) {
        local[i] += triple_product(world, parent->axes[(i + 1) % 3], parent->axes[(i + 2) % 3]) / determinant(parent);
    }
}

/* What the gesture's turn and then its scale add to a world vector. With neither, it is exactly 0. */
static void displacement(const octo_gesture_motion *gesture, const double vector[3], double added[3])
{
    const double axis[] = {gesture->axis.x, gesture->axis.y, gesture->axis.z};
    const double along = dot(axis, vector) / dot(axis, axis);
    const double sine = sin((double)gesture->angle) / length_of(axis);
    const double versine = 1 - cos((double)gesture->angle);
    for (size_t i = 0; i < 3; i++) {
        const double across = axis[(i + 1) % 3] * vector[(i + 2) % 3] - axis[(i + 2) % 3] * vector[(i + 1) % 3];
        const double turn = sine * across - versine * (vector[i] - along * axis[i]);
        const double scaled = gesture->is_uniform ? vector[i] + turn : along * axis[i];
        added[i] = turn + (gesture->scale - 1.0) * scaled;
    }
}

static bool to_float(const double values[3], float floats[3])
{
    if (!(length_of(values) <= OCTO_MAX_COORDINATE)) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        floats[i] = (float)values[i];
    }
    return true;
}

static bool find_position(const basis *parent, const float parent_origin[3], const float start[3],
                          const octo_gesture_motion *gesture, float position[3])
{
    double local[] = {start[0], start[1], start[2]};
    double arm[3];
    multiply(parent, local, arm);
    for (size_t i = 0; i < 3; i++) {
        /* A target that is at the pivot but for rounding must not drift. */
        const double noise = 0x1p-21 * (fabs(arm[i]) + fabsf(parent_origin[i]));
        arm[i] += (double)parent_origin[i] - gesture->pivot.raw[i];
        arm[i] = fabs(arm[i]) > noise ? arm[i] : 0;
    }
    double step[3];
    displacement(gesture, arm, step);
    for (size_t i = 0; i < 3; i++) {
        step[i] += gesture->offset.raw[i];
    }
    add_from_world(parent, step, local);
    return to_float(local, position);
}

static bool find_axes(const basis *parent, const basis *start, const octo_gesture_motion *gesture, basis *axes,
                      float matrix[16])
{
    *axes = *start;
    for (size_t i = 0; i < 3; i++) {
        double world[3];
        double added[3];
        multiply(parent, start->axes[i], world);
        displacement(gesture, world, added);
        add_from_world(parent, added, axes->axes[i]);
        if (length_of(axes->axes[i]) < fmin(least_length, length_of(start->axes[i]) * (1 - shear_tolerance)) ||
            !to_float(axes->axes[i], &matrix[4 * i])) {
            return false;
        }
    }
    return stays_solid(start, axes);
}

/* The parts that the target would have if the gesture caused no shear. What it does not change is kept exactly. */
static octo_transform parts_after(const basis *parent, const octo_transform *start, const basis *axes,
                                  const octo_gesture_motion *gesture)
{
    octo_transform parts = *start;
    double axis[3] = {0};
    add_from_world(parent, (const double[]){gesture->axis.x, gesture->axis.y, gesture->axis.z}, axis);
    const float *q = start->rotation;
    const double norm = sqrt((double)q[0] * q[0] + (double)q[1] * q[1] + (double)q[2] * q[2] + (double)q[3] * q[3]);
    if (gesture->angle != 0) {
        /* A mirror reverses the sense of a turn. */
        const double sine = sin(0.5 * gesture->angle) * copysign(1, determinant(parent)) / length_of(axis);
        versor turn = {(float)(sine * axis[0]), (float)(sine * axis[1]), (float)(sine * axis[2]),
                       (float)cos(0.5 * gesture->angle)};
        versor rotation = {(float)(q[0] / norm), (float)(q[1] / norm), (float)(q[2] / norm), (float)(q[3] / norm)};
        versor turned;
        glm_quat_mul(turn, rotation, turned);
        for (size_t i = 0; i < 4; i++) {
            parts.rotation[i] = turned[i];
        }
    }
    for (size_t i = 0; gesture->scale != 1 && i < 3; i++) {
        const double length = length_of(axes->axes[i]);
        const double scaled = fabs((double)start->scale[i]) * gesture->scale;
        if (fabs(length - fabsf(start->scale[i])) > 0.1 * shear_tolerance * length) {
            parts.scale[i] =
                (float)copysign(fabs(length - scaled) < shear_tolerance * length ? scaled : length, start->scale[i]);
        }
    }
    return parts;
}

static bool has_axes(const octo_scene *scene, octo_object target, const basis *wanted)
{
    float matrix[16];
    bool is_same = octo_object_get_matrix(scene, target, matrix) == OCTO_OK;
    for (size_t i = 0; is_same && i < 9; i++) {
        const double *axis = wanted->axes[i / 3];
        is_same = fabs(matrix[i / 3 * 4 + i % 3] - axis[i % 3]) <= shear_tolerance * length_of(axis);
    }
    return is_same;
}

/* Rewrites a transform so that it is the same in the world under another parent, and gives it to the target. */
static bool change_parent(octo_scene *scene, octo_object target, const float from[16], const float to[16],
                          octo_saved_transform *saved)
{
    const basis old_parent = basis_of(from);
    const basis new_parent = basis_of(to);
    const basis before = basis_of(saved->matrix);
    basis columns = {0};
    double origin[3] = {0};
    for (size_t i = 0; i < 4; i++) {
        float *column = &saved->matrix[4 * i];
        double *local = i < 3 ? columns.axes[i] : origin;
        double world[3];
        multiply(&old_parent, (const double[]){column[0], column[1], column[2]}, world);
        for (size_t k = 0; i == 3 && k < 3; k++) {
            world[k] += (double)from[12 + k] - to[12 + k];
        }
        add_from_world(&new_parent, world, local);
        if (!to_float(local, column)) {
            return false;
        }
    }
    return stays_solid(&before, &columns) && octo_object_set_matrix(scene, target, saved->matrix) == OCTO_OK &&
           octo_saved_transform_read(scene, target, saved);
}

void octo_place_object(octo_scene *scene, octo_object target, const octo_saved_transform *start,
                       const octo_saved_parent *start_parent, const octo_gesture_motion *gesture)
{
    const octo_saved_parent now = octo_saved_parent_of(scene, target);
    const basis parent = basis_of(now.matrix);
    octo_saved_transform placed = *start;
    if (!octo_are_finite(now.matrix, 16) || solidity(&parent) < 1e-6 ||
        (now.object != start_parent->object &&
         !change_parent(scene, target, start_parent->matrix, now.matrix, &placed)) ||
        !find_position(&parent, &now.matrix[12], placed.parts.position, gesture, &placed.matrix[12])) {
        return;
    }
    glm_vec3_copy(&placed.matrix[12], placed.parts.position);
    if (gesture->angle == 0 && gesture->scale == 1) {
        octo_saved_transform_restore(scene, target, &placed);
        return;
    }
    const basis start_axes = basis_of(placed.matrix);
    basis axes;
    if (find_axes(&parent, &start_axes, gesture, &axes, placed.matrix)) {
        const octo_transform parts = parts_after(&parent, &placed.parts, &axes, gesture);
        if (octo_object_set_transform(scene, target, &parts) != OCTO_OK || !has_axes(scene, target, &axes)) {
            (void)octo_object_set_matrix(scene, target, placed.matrix);
        }
    }
}
