#include "gizmo_pick.h"

/* In gizmo units. No handle reaches farther from the pivot. */
static const float outer_radius = 1.5f;

/* A handle that has faded further cannot be grabbed. */
static const float least_opacity = 0.5f;

/* The line passes through `origin`, which is its nearest point to the pivot, in gizmo units. */
typedef struct local_line {
    vec3s origin, direction;
    vec3s side; /* unit, at right angles to the direction */
} local_line;

/* From the line to a point, by the shortest way. */
static vec3s offset_of(const local_line *line, vec3s point)
{
    return octo_remove_component(glms_vec3_sub(point, line->origin), line->direction);
}

/* Whether an edge crosses the half plane that starts at the line and extends towards `side`. */
static bool crosses(const local_line *line, vec3s from, vec3s to)
{
    const vec3s normal = glms_vec3_cross(line->direction, line->side);
    const float from_height = glms_vec3_dot(from, normal);
    const float to_height = glms_vec3_dot(to, normal);
    const float turning = glms_vec3_dot(glms_vec3_cross(from, to), line->direction);
    return (from_height > 0) != (to_height > 0) && (turning > 0) == (to_height > from_height);
}

/* Returns the distance from the line to a shape in points, and gives the shape's nearest point. */
static float gap_to(const local_line *line, const octo_handle_shape *shape, float point_size, vec3s *nearest)
{
    const bool is_polygon = shape->width == 0;
    bool is_inside = false;
    float least = INFINITY;
    for (size_t i = 0; i < shape->count - !is_polygon; i++) {
        const vec3s next = shape->points[(i + 1) % shape->count];
        const vec3s from = offset_of(line, shape->points[i]);
        const vec3s to = offset_of(line, next);
        const vec3s edge = glms_vec3_sub(to, from);
        const float part = glm_clamp_zo(-glms_vec3_dot(from, edge) / fmaxf(glms_vec3_norm2(edge), 1e-12f));
        const float distance = glms_vec3_norm(glms_vec3_muladds(edge, part, from));
        if (distance < least) {
            least = distance;
            *nearest = glms_vec3_lerp(shape->points[i], next, part);
        }
        is_inside ^= is_polygon && crosses(line, from, to);
    }
    if (is_inside) {
        *nearest = glms_vec3_sub(*nearest, offset_of(line, *nearest));
        return 0;
    }
    return fmaxf(least / point_size - shape->width / 2, 0);
}

bool octo_gizmo_pick(const octo_gizmo_layout *layout, uint32_t handles, const octo_sight_line *line, float margin,
                     octo_handle_hit *hit)
{
    const vec3s from_pivot = glms_vec3_sub(line->origin, layout->frame.pivot);
    const vec3s passing = octo_remove_component(from_pivot, line->direction);
    if (octo_vec3_max_abs(passing) > (outer_radius + margin * layout->point) * layout->unit) {
        return false;
    }
    const local_line local = {glms_vec3_divs(passing, layout->unit), line->direction,
                              octo_unit(octo_vec3_perpendicular(line->direction))};
    octo_handle order[OCTO_HANDLE_COUNT];
    const size_t count = octo_handles_sorted(layout, handles, order);
    bool is_found = false;
    for (size_t i = 0; i < count; i++) {
        if (octo_handle_opacity(layout, order[i]) < least_opacity) {
            continue;
        }
        octo_handle_shapes shapes;
        octo_handle_get_shapes(layout, handles, order[i], NULL, &shapes);
        for (size_t k = 0; k < shapes.count; k++) {
            vec3s nearest = {{0}};
            const float gap = gap_to(&local, &shapes.items[k], layout->point, &nearest);
            const vec3s offset = glms_vec3_scale(nearest, layout->unit);
            const float distance = glms_vec3_dot(glms_vec3_sub(offset, from_pivot), line->direction);
            if (gap <= (is_found ? hit->gap : margin) && distance >= line->reach[0] && distance <= line->reach[1]) {
                *hit = (octo_handle_hit){order[i], gap, glms_vec3_add(layout->frame.pivot, offset)};
                is_found = true;
            }
        }
    }
    return is_found;
}
