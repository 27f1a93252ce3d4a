/* What a texel cannot say, such as the normal and the UV, comes from the primitive that it names. */
#include "gl/batch.h"
#include "gl/cache.h"
#include "gl/maths.h"

void octo_gl_plane_normal(const float first[3], const float second[3], float normal[3])
{
    const vec3s cross =
        glms_vec3_cross(octo_gl_scale_to_one(octo_gl_vector(first)), octo_gl_scale_to_one(octo_gl_vector(second)));
    const vec3s scaled = octo_gl_scale_to_one(cross);
    if (octo_all_finite(scaled.raw, 3)) {
        octo_gl_store_vector(glms_vec3_normalize(scaled), normal);
    }
}

static vec3s mix_corners(const vec3s corners[3], const float weights[3])
{
    vec3s sum = glms_vec3_zero();
    for (size_t i = 0; i < 3; i++) {
        sum = glms_vec3_muladds(corners[i], weights[i], sum);
    }
    return sum;
}

/* The rasteriser rounds vertices, so the point may lie just outside the triangle. */
static void weigh_triangle(const vec3s corners[3], octo_hit *hit)
{
    const vec3s point = octo_gl_vector(hit->point);
    double areas[3];
    double total = 0;
    for (size_t i = 0; i < 3; i++) {
        const vec3s from = glms_vec3_sub(corners[(i + 1) % 3], point);
        const vec3s to = glms_vec3_sub(corners[(i + 2) % 3], point);
        areas[i] = fmax(glms_vec3_dot(glms_vec3_cross(from, to), octo_gl_vector(hit->normal)), 0);
        total += areas[i];
    }
    for (size_t i = 0; i < 3; i++) {
        hit->barycentric[i] = total > 0 && isfinite(total) ? (float)(areas[i] / total) : 1.0f / 3;
    }
}

static void meet_triangle(const octo_gl_drawn_object *drawn, const vec3s corners[3], const octo_ray *ray, octo_hit *hit)
{
    const vec3s first = glms_vec3_sub(corners[1], corners[0]);
    const vec3s second = glms_vec3_sub(corners[2], corners[0]);
    octo_gl_plane_normal(first.raw, second.raw, hit->normal);
    weigh_triangle(corners, hit);
    const bool points_away = glms_vec3_dot(octo_gl_vector(hit->normal), octo_gl_vector(ray->direction)) > 0;
    const bool is_box = drawn->precision != OCTO_PRECISION_TRIANGLES;
    if (is_box ? points_away : drawn->is_mirrored) {
        glm_vec3_negate(hit->normal);
    }
    hit->is_back_face = !is_box && points_away != drawn->is_mirrored;
}

/* Moves the hit from the line_params that was drawn onto the segment or point itself. */
static void meet_segment(const vec3s corners[3], const octo_ray *ray, octo_hit *hit)
{
    const vec3s direction = octo_gl_vector(ray->direction);
    const vec3s along = glms_vec3_sub(corners[1], corners[0]);
    const vec3s across = glms_vec3_muladds(direction, -glms_vec3_dot(along, direction), along);
    const float reach = glms_vec3_dot(glms_vec3_sub(octo_gl_vector(hit->point), corners[0]), across);
    const float length = glms_vec3_norm2(across);
    const float nearer_end = glms_vec3_dot(along, direction) < 0 ? 1 : 0;
    hit->barycentric[1] = length > 0 ? glm_clamp_zo(reach / length) : nearer_end;
    hit->barycentric[0] = 1 - hit->barycentric[1];
    const vec3s point = mix_corners(corners, hit->barycentric);
    octo_gl_store_vector(point, hit->point);
    hit->distance = glms_vec3_dot(glms_vec3_sub(point, octo_gl_vector(ray->origin)), direction);
}

/* A flattened object has no inverse, and leaves the local point zero. */
static void set_local_point(const octo_gl_drawn_object *drawn, vec3s point, octo_hit *hit)
{
    const vec3s local = glms_mat4_mulv3(octo_gl_matrix(drawn->to_local), point, 1);
    if (octo_all_finite(local.raw, 3)) {
        octo_gl_store_vector(local, hit->local_point);
    }
}

static void set_coordinates(const octo_mesh_info *info, const octo_primitive *primitive, octo_hit *hit)
{
    hit->has_uv = octo_gl_has_uvs(info);
    for (size_t i = 0; i < 3; i++) {
        hit->uv[0] += hit->barycentric[i] * primitive->uvs[i][0];
        hit->uv[1] += hit->barycentric[i] * primitive->uvs[i][1];
    }
    if (info->shape == OCTO_SHAPE_HEIGHT_FIELD) {
        hit->grid[0] = hit->local_point[0] / info->bounds.max[0] * (float)(info->columns - 1);
        hit->grid[1] = hit->local_point[2] / info->bounds.max[2] * (float)(info->rows - 1);
    } else if (info->shape == OCTO_SHAPE_TILE_MAP) {
        hit->grid[0] = hit->local_point[0] / info->bounds.max[0] * (float)info->columns;
        hit->grid[1] = hit->local_point[1] / info->bounds.max[1] * (float)info->rows;
    }
}

void octo_gl_describe_hit(const octo_gl_drawn_object *drawn, const octo_ray *ray, octo_hit *hit)
{
    octo_mesh_info info;
    octo_primitive primitive;
    if (!drawn->mesh || octo_mesh_get_info(drawn->mesh, &info) != OCTO_OK ||
        octo_mesh_get_primitive(drawn->mesh, hit->triangle, &primitive) != OCTO_OK) {
        set_local_point(drawn, octo_gl_vector(hit->point), hit);
        return;
    }
    vec3s own[3];
    vec3s placed[3];
    for (size_t i = 0; i < 3; i++) {
        own[i] = octo_gl_vector(primitive.positions[i]);
        placed[i] = glms_mat4_mulv3(octo_gl_matrix(drawn->to_world), own[i], 1);
    }
    if (octo_gl_is_wide_lines(&info)) {
        meet_segment(placed, ray, hit);
    } else {
        meet_triangle(drawn, placed, ray, hit);
    }
    set_local_point(drawn, mix_corners(own, hit->barycentric), hit);
    if (drawn->precision == OCTO_PRECISION_TRIANGLES) {
        set_coordinates(&info, &primitive, hit);
    } else {
        hit->triangle = OCTO_NO_INDEX;
        glm_vec3_zero(hit->barycentric);
    }
}
