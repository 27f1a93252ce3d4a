/*
 * Guesses what is wrong with a camera. Almost any two matrices give rays, so this goes by the shapes that real views
 * and projections have. Element 4 * column + row is the one in that column and row.
 */
#include "geometry/checks.h"
#include "geometry/projection.h"

#define TRANSPOSE_ADVICE "transposed: the translation belongs at elements 12, 13 and 14"

/* Allows for the rounding in a matrix that came from a general inverse. */
static bool is_roughly(double value, double expected)
{
    return fabs(value - expected) <= 1e-5;
}

static octo_dvec3 matrix_row(const float matrix[16], size_t row)
{
    return (octo_dvec3){matrix[row], matrix[4 + row], matrix[8 + row]};
}

static bool has_projective_row(const float matrix[16])
{
    return octo_max_abs(matrix_row(matrix, 3)) > 1e-5 * fabsf(matrix[15]);
}

static bool is_transposed_affine(const float matrix[16])
{
    return has_projective_row(matrix) && is_roughly(matrix[15], 1) &&
           is_roughly(octo_max_abs(octo_to_double(&matrix[12])), 0);
}

static bool is_perspective_from_origin(const float matrix[16])
{
    return has_projective_row(matrix) && matrix[12] == 0 && matrix[13] == 0 && matrix[15] == 0;
}

/* The 1 or -1 that copies the distance to w has changed places with the depth's offset. */
static bool is_transposed_perspective(const float matrix[16])
{
    return is_perspective_from_origin(matrix) && fabsf(matrix[14]) == 1 &&
           !is_roughly(octo_length(matrix_row(matrix, 3)), 1);
}

static bool is_identity_matrix(const float matrix[16])
{
    bool is_identity = true;
    for (size_t i = 0; i < 16; i++) {
        is_identity &= matrix[i] == (i % 5 == 0 ? 1.0f : 0.0f);
    }
    return is_identity;
}

static bool has_unit_rows(const float matrix[16])
{
    bool are_unit = true;
    for (size_t row = 0; row < 3; row++) {
        are_unit &= is_roughly(octo_length(matrix_row(matrix, row)), 1);
    }
    return are_unit;
}

/* It scales depth apart from width, which a view has no reason to do, and turns nothing. */
static bool is_like_orthographic(const float matrix[16])
{
    const float off_diagonal[] = {matrix[1], matrix[2], matrix[4], matrix[6], matrix[8], matrix[9]};
    return octo_all_zero(off_diagonal, 6) && fabsf(matrix[0]) != fabsf(matrix[10]) && !has_unit_rows(matrix);
}

static const char *diagnose_numbers(const octo_camera *camera)
{
    if (!octo_rect_has_area(&camera->viewport)) {
        return "the viewport is empty or not finite: give it the framebuffer's width and height";
    }
    if ((unsigned)camera->depth_range > OCTO_DEPTH_ONE_TO_ZERO) {
        return "depth_range is not one of its enum's values";
    }
    if (octo_check_length(camera->pixels_per_point) != OCTO_OK) {
        return "pixels_per_point is negative or not finite";
    }
    if (!octo_all_finite(camera->view, 16)) {
        return "the view is not finite: the eye may be at the target, or looking along its up vector";
    }
    if (!octo_all_finite(camera->projection, 16)) {
        return "the projection is not finite: its angle or aspect ratio may be zero, or its planes equal";
    }
    if (octo_all_zero(camera->view, 16)) {
        return "the view is all zeros: it has not been set";
    }
    return octo_all_zero(camera->projection, 16) ? "the projection is all zeros: it has not been set" : NULL;
}

static const char *diagnose_transposition(const octo_camera *camera)
{
    const bool is_view = is_transposed_affine(camera->view);
    if (is_transposed_affine(camera->projection) || is_transposed_perspective(camera->projection)) {
        return is_view ? "both matrices look " TRANSPOSE_ADVICE
                       : "the projection, and perhaps the view, looks " TRANSPOSE_ADVICE;
    }
    return is_view ? "the view looks " TRANSPOSE_ADVICE : NULL;
}

static const char *diagnose_roles(const octo_camera *camera)
{
    /* A pick needs only the product, so `view` may hold all of it. */
    if (is_identity_matrix(camera->projection)) {
        return NULL;
    }
    const bool is_projection_rigid = !has_projective_row(camera->projection) && has_unit_rows(camera->projection);
    if (is_projection_rigid && (is_perspective_from_origin(camera->view) || is_like_orthographic(camera->view))) {
        return "the view and the projection look swapped";
    }
    return has_projective_row(camera->view) ? "the view includes a projection, so two are applied" : NULL;
}

static const char *diagnose_rays(const octo_camera *camera)
{
    const float *view = camera->view;
    const double volume = octo_dot(matrix_row(view, 0), octo_cross(matrix_row(view, 1), matrix_row(view, 2)));
    if (!has_projective_row(view) && (volume == 0 || view[15] == 0)) {
        return "the view is singular: it may lack an axis, or the 1 at element 15";
    }
    /* Depth is a constant plus this element divided by the distance. */
    const float falloff = is_perspective_from_origin(camera->projection) ? camera->projection[14] : 0;
    if (falloff > 0 && camera->depth_range != OCTO_DEPTH_ONE_TO_ZERO) {
        return "the projection's depth is reversed, but depth_range is not OCTO_DEPTH_ONE_TO_ZERO";
    }
    if (falloff < 0 && camera->depth_range == OCTO_DEPTH_ONE_TO_ZERO) {
        return "depth_range is OCTO_DEPTH_ONE_TO_ZERO, but the projection's depth is not reversed";
    }
    octo_projection projection;
    octo_dray ray;
    if (octo_pixel_ray(camera, camera->viewport.x, camera->viewport.y, &projection, &ray) != OCTO_OK) {
        return "the projection gives no ray: it is singular, or nothing lies between its planes";
    }
    return NULL;
}

static const char *diagnose_visible_point(const octo_camera *camera, const float point[3])
{
    octo_projection projection;
    if (!octo_all_finite(point, 3) || octo_projection_from_camera(camera, 0, 0, &projection) != OCTO_OK) {
        return "the point is not finite";
    }
    const octo_dvec3 at = octo_to_double(point);
    double pixel[2];
    if (!octo_project(&projection, at, pixel)) {
        return "the point is behind the camera: the two matrices may differ in handedness, or the view may be the "
               "camera's world matrix and not its inverse";
    }
    const octo_rect *area = &camera->viewport;
    if (pixel[0] < area->x || pixel[0] - area->x > area->width || pixel[1] < area->y ||
        pixel[1] - area->y > area->height) {
        return "the point is outside the viewport: the view may be the camera's world matrix and not its inverse, or "
               "the projection may include the view already";
    }
    if (octo_half_space_at(&projection.near_plane, at) < 0 || octo_half_space_at(&projection.far_plane, at) < 0) {
        return "the point is not between the near and far planes: depth_range may be wrong, or the two matrices may "
               "differ in handedness";
    }
    return NULL;
}

const char *octo_camera_diagnose(const octo_camera *camera, const float visible_point[3])
{
    if (!camera) {
        return "the camera is NULL";
    }
    const char *problem = diagnose_numbers(camera);
    problem = problem ? problem : diagnose_transposition(camera);
    problem = problem ? problem : diagnose_roles(camera);
    problem = problem ? problem : diagnose_rays(camera);
    return problem || !visible_point ? problem : diagnose_visible_point(camera, visible_point);
}
