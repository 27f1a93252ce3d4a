#include "query/common/section_cap.h"

void octo_find_section_crossings(const octo_candidate *candidate, const octo_dray *ray,
                                 octo_section_crossing crossings[2])
{
    octo_interval span = {-INFINITY, INFINITY};
    crossings[0].plane = crossings[1].plane = NULL;
    for (size_t i = 0; i < candidate->section_plane_count; i++) {
        const octo_plane *plane = &candidate->section_planes[i];
        const octo_half_space kept = octo_half_space_from_section(plane);
        const octo_interval before = span;
        octo_half_space_clip(&kept, ray->origin, ray->direction, &span);
        if (span.low >= span.high) {
            crossings[0].plane = crossings[1].plane = NULL;
            return;
        }
        crossings[0] = span.low > before.low ? (octo_section_crossing){span.low, plane} : crossings[0];
        crossings[1] = span.high < before.high ? (octo_section_crossing){span.high, plane} : crossings[1];
    }
}

/* Counts a shape's faces along a whole line: those that it enters, less those that it leaves. */
typedef struct winding_count {
    octo_shape_ray ray; /* first, so that the shape's callback can find the rest */
    const octo_candidate *candidate;
    int64_t behind, ahead; /* of the line's origin */
    bool meets_edge;       /* so a crossing may have been counted twice */
    double nearest_t;
    uint32_t nearest_primitive;
} winding_count;

static void count_face(octo_shape_ray *ray, double t, const octo_surface_point *point)
{
    winding_count *count = (winding_count *)ray;
    if (octo_candidate_hides(count->candidate, point->primitive)) {
        return;
    }
    const bool has_edges = count->candidate->proxy.mesh->corner_count == 3;
    count->meets_edge |= has_edges && (point->weights[0] == 0 || point->weights[1] == 0 || point->weights[2] == 0);
    *(t < 0 ? &count->behind : &count->ahead) += point->is_back_face ? -1 : 1;
    if (fabs(t) < count->nearest_t || (fabs(t) == count->nearest_t && point->primitive < count->nearest_primitive)) {
        count->nearest_t = fabs(t);
        count->nearest_primitive = point->primitive;
    }
}

/* A point is inside if its winding number is not zero. If entries and exits do not balance, the shape is open. */
static bool is_inside_shape(octo_search_settings *search, const octo_candidate *candidate, octo_dvec3 direction,
                            octo_surface_point *cap)
{
    static const octo_dvec3 other_directions[] = {{0.5477, 0.3162, 0.7746}, {-0.6708, 0.7071, 0.2236}};
    const octo_mesh *mesh = candidate->proxy.mesh;
    const double length = 4 * octo_length(octo_box_half_size(&mesh->bounds));
    for (size_t attempt = 0;; attempt++) {
        winding_count count = {.ray = {.min_t = -length, .max_t = length, .search = search, .on_hit = count_face},
                               .candidate = candidate,
                               .nearest_t = INFINITY};
        memcpy(count.ray.line.origin, cap->position, sizeof cap->position);
        octo_to_float(octo_normalize(direction), count.ray.line.direction);
        mesh->ops->cast_ray(mesh, &count.ray);
        if (!count.meets_edge || attempt == sizeof other_directions / sizeof *other_directions) {
            cap->primitive = count.nearest_primitive;
            return count.behind != 0 && count.behind + count.ahead == 0;
        }
        direction = other_directions[attempt];
    }
}

bool octo_find_cap(octo_search_settings *search, const octo_candidate *candidate, const octo_dray *ray,
                   const octo_section_crossing *crossing, octo_surface_point *cap)
{
    octo_affine to_world;
    const octo_box box = octo_candidate_box(candidate, &to_world);
    octo_inverse inverse;
    if (!crossing->plane || !octo_affine_invert(&to_world, &inverse)) {
        return false;
    }
    const octo_dvec3 point = octo_inverse_point(&inverse, &to_world, octo_dray_at(ray, crossing->t));
    if (octo_max_abs(octo_sub(point, octo_box_clamp(&box, point))) > 0) {
        return false;
    }
    const octo_dvec3 normal = octo_to_double(crossing->plane->normal);
    *cap = (octo_surface_point){.primitive = OCTO_NO_INDEX,
                                .is_cap = true,
                                .is_back_face = octo_dot(normal, ray->direction) > 0,
                                .normal = normal};
    octo_to_float(point, cap->position);
    return candidate->precision != OCTO_PRECISION_TRIANGLES ||
           is_inside_shape(search, candidate, octo_inverse_direction(&inverse, ray->direction), cap);
}
