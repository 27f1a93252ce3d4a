#include "gizmo_frame.h"

#include "checks.h"

static bool read_world_matrix(octo_scene *scene, octo_object object, float matrix[16])
{
    return octo_object_get_world_matrix(scene, object, matrix) == OCTO_OK && octo_are_finite(matrix, 16);
}

static bool set_pivot(octo_gizmo_frame *frame, const double point[3])
{
    if (!(fmax(fabs(point[0]), fmax(fabs(point[1]), fabs(point[2]))) <= OCTO_MAX_COORDINATE)) {
        return false;
    }
    frame->pivot = (vec3s){{(float)point[0], (float)point[1], (float)point[2]}};
    return true;
}

static bool find_pivot(octo_scene *scene, const octo_selection *targets, octo_pivot rule, octo_gizmo_frame *frame)
{
    double sum[3] = {0};
    octo_box all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    size_t count = 0;
    for (size_t i = 0; i < targets->count && !(rule == OCTO_PIVOT_FIRST && count > 0); i++) {
        const octo_object target = targets->changes[i].object;
        float world[16];
        if (!read_world_matrix(scene, target, world)) {
            continue;
        }
        octo_box box;
        const bool has_box = rule == OCTO_PIVOT_BOUNDS &&
                             octo_object_get_world_bounds(scene, target, &box) == OCTO_OK &&
                             octo_are_finite(box.min, 3) && octo_are_finite(box.max, 3);
        glm_vec3_minv(all.min, has_box ? box.min : &world[12], all.min);
        glm_vec3_maxv(all.max, has_box ? box.max : &world[12], all.max);
        for (size_t axis = 0; axis < 3; axis++) {
            sum[axis] += world[12 + axis];
        }
        count++;
    }
    for (size_t axis = 0; count > 0 && axis < 3; axis++) {
        sum[axis] = rule == OCTO_PIVOT_BOUNDS ? ((double)all.min[axis] + all.max[axis]) / 2 : sum[axis] / (double)count;
    }
    return count > 0 && set_pivot(frame, sum);
}

/* Makes right angles from the first two of the matrix's axes that span a plane. With none, the axes stay. */
static void align_axes(const float world[16], octo_gizmo_frame *frame)
{
    for (size_t first = 0; first < 3; first++) {
        const vec3s along = octo_unit(octo_vec3(&world[4 * first]));
        const vec3s normal = glms_vec3_cross(along, octo_unit(octo_vec3(&world[4 * ((first + 1) % 3)])));
        if (glms_vec3_norm(normal) > 1e-3f) {
            frame->axes[first] = along;
            frame->axes[(first + 1) % 3] = octo_unit(glms_vec3_cross(normal, along));
            frame->axes[(first + 2) % 3] = glms_vec3_cross(along, frame->axes[(first + 1) % 3]);
            return;
        }
    }
}

octo_object octo_first_target(const octo_scene *scene, const octo_selection *targets)
{
    for (size_t i = 0; targets && i < targets->count; i++) {
        if (octo_object_exists(scene, targets->changes[i].object)) {
            return targets->changes[i].object;
        }
    }
    return OCTO_NONE;
}

bool octo_gizmo_frame_of(octo_scene *scene, const octo_selection *targets, const octo_gizmo_desc *desc,
                         octo_gizmo_frame *frame)
{
    *frame = (octo_gizmo_frame){.axes = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}};
    float world[16];
    if (desc->is_local && read_world_matrix(scene, octo_first_target(scene, targets), world)) {
        align_axes(world, frame);
    }
    return targets && find_pivot(scene, targets, desc->pivot, frame);
}

void octo_gizmo_frame_pin(octo_scene *scene, octo_object object, vec3s point, octo_gizmo_frame *frame)
{
    float world[16];
    if (read_world_matrix(scene, object, world)) {
        double pivot[3];
        for (size_t i = 0; i < 3; i++) {
            pivot[i] = (double)world[i] * point.x + (double)world[4 + i] * point.y + (double)world[8 + i] * point.z +
                       world[12 + i];
        }
        (void)set_pivot(frame, pivot);
    }
}
