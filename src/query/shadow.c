/* Triangles stay in homogeneous pixels (Olano and Greer, 1997), so one that reaches behind the eye needs no clipping.
 */
#include "query/shadow.h"

/* A triangle that an orthographic camera sees at a smaller angle than this, in radians, casts no shadow. */
#define LEAST_ANGLE 0x1p-10

static bool is_opaque(const octo_candidate *candidate)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    const octo_dvec3 size = octo_box_half_size(&mesh->bounds);
    /* A ray sees a flattened solid a little thickened, which turns its faces. */
    const bool has_true_normals = !candidate->proxy.is_ill_conditioned || size.x == 0 || size.y == 0 || size.z == 0;
    return has_true_normals && mesh->ops->is_solid == octo_has_no_holes && !candidate->data->settings.alpha_mask;
}

bool octo_make_occluder(octo_occluder *occluder, const octo_screen_query *screen, const octo_candidate *candidate,
                        octo_dvec3 point)
{
    const octo_projection *projection = &screen->projection;
    const double w = octo_half_space_at(&projection->w, point);
    if (w <= 0 || candidate->proxy.mesh->primitive_count == 0 || !is_opaque(candidate)) {
        return false;
    }
    const octo_dvec3 position = octo_to_double(candidate->world.origin);
    const octo_dvec3 eye = projection->is_perspective ? screen->exact.origin : position;
    const double reach = octo_max_abs(octo_box_max_abs(&candidate->proxy.mesh->bounds));
    const double size = octo_length(octo_affine_extent(&candidate->world, (octo_dvec3){reach, reach, reach}));
    const double error =
        OCTO_RAY_SPREAD * (octo_length(octo_sub(eye, position)) + 2 * size) + 0x1p-23 * octo_length(eye);
    *occluder = (octo_occluder){
        .screen = screen,
        .candidate = candidate,
        .error = error,
        .depth_error = 2 * error + 0x1p-20 * octo_length(position),
        .margin = 2 * error / octo_pixel_size(screen, point),
        .margin_slope = 2 * error * octo_length(projection->w.gradient) / w,
        .least_w = w / 2,
    };
    octo_pixel_steps(screen, occluder->steps);
    return true;
}

/* Adds a side if a half-space cuts the triangle. Returns false if it leaves nothing, or there is no room. */
static bool cut(octo_shadow *shadow, const octo_half_space *kept, double margin, const octo_dvec3 corners[3])
{
    const octo_dvec3 heights = {octo_half_space_at(kept, corners[2]) - margin,
                                octo_half_space_at(kept, corners[0]) - margin,
                                octo_half_space_at(kept, corners[1]) - margin};
    if (heights.x >= 0 && heights.y >= 0 && heights.z >= 0) {
        return true;
    }
    if ((heights.x <= 0 && heights.y <= 0 && heights.z <= 0) || shadow->side_count == OCTO_MAX_SHADOW_SIDES) {
        return false;
    }
    /* An edge's function is the weight of the opposite corner. */
    shadow->sides[shadow->side_count++] = octo_blend(shadow->sides, heights);
    return true;
}

static bool cut_by_planes(octo_shadow *shadow, const octo_occluder *occluder, const octo_dvec3 corners[3])
{
    const octo_projection *projection = &occluder->screen->projection;
    const octo_half_space *near_plane = &projection->near_plane;
    bool is_left = cut(shadow, &projection->w, occluder->least_w, corners) &&
                   cut(shadow, near_plane, occluder->error * octo_length(near_plane->gradient), corners);
    for (size_t i = 0; is_left && i < occluder->candidate->section_plane_count; i++) {
        const octo_half_space kept = octo_half_space_from_section(&occluder->candidate->section_planes[i]);
        is_left = cut(shadow, &kept, occluder->error * octo_length(kept.gradient), corners);
    }
    return is_left;
}

/* The nearness of the triangle's plane, less twice the slack that octo_behind_surface allows. */
static bool set_nearness(octo_shadow *shadow, const octo_occluder *occluder, const octo_dvec3 corners[3])
{
    const octo_screen_query *screen = occluder->screen;
    const octo_dvec3 area = octo_cross(octo_sub(corners[1], corners[0]), octo_sub(corners[2], corners[0]));
    if (octo_length(area) == 0) {
        return false;
    }
    const octo_dvec3 normal = octo_normalize(area);
    const octo_dvec3 rates = {octo_dot(normal, occluder->steps[0]), octo_dot(normal, occluder->steps[1]),
                              octo_dot(normal, occluder->steps[2])};
    const double height = octo_dot(normal, octo_sub(corners[0], screen->exact.origin));
    const double offset = 2 * OCTO_POLYGON_OFFSET_PIXELS * octo_pixel_size_at_unit_w(screen);
    const double slack = 2 * occluder->depth_error;
    if (screen->projection.is_perspective) {
        if (fabs(height) <= 2 * slack) {
            return false;
        }
        shadow->facing = copysign(1, height);
        shadow->nearness = octo_scale(rates, (1 - slack / fabs(height)) / height);
        shadow->nearness.z -= offset / fabs(height);
        return true;
    }
    if (fabs(rates.z) < LEAST_ANGLE) {
        return false;
    }
    const double w = screen->projection.w.offset;
    shadow->facing = copysign(1, rates.z);
    shadow->nearness = octo_scale((octo_dvec3){w * rates.x, w * rates.y, -height}, 1 / rates.z);
    shadow->nearness.z -= (w * offset + slack) / fabs(rates.z);
    return true;
}

bool octo_make_shadow(octo_shadow *shadow, const octo_occluder *occluder, const octo_dvec3 corners[3])
{
    if (!set_nearness(shadow, occluder, corners) || shadow->facing == -occluder->facing) {
        return false;
    }
    const octo_projection *projection = &occluder->screen->projection;
    const octo_dvec3 *steps = occluder->steps;
    const double winding = shadow->facing * copysign(1, octo_dot(octo_cross(steps[0], steps[1]), steps[2]));
    octo_dvec3 pixels[3];
    for (int i = 0; i < 3; i++) {
        pixels[i] =
            (octo_dvec3){octo_half_space_at(&projection->x, corners[i]), octo_half_space_at(&projection->y, corners[i]),
                         octo_half_space_at(&projection->w, corners[i])};
    }
    for (int i = 0; i < 3; i++) {
        shadow->sides[i] = octo_scale(octo_cross(pixels[i], pixels[(i + 1) % 3]), winding);
    }
    shadow->side_count = 3;
    shadow->margin = occluder->margin;
    shadow->margin_slope = occluder->margin_slope;
    shadow->priority = octo_candidate_priority(occluder->candidate);
    return cut_by_planes(shadow, occluder, corners);
}

bool octo_shadow_hides(const octo_shadow *shadow, const octo_screen_box *box)
{
    const double farthest = octo_max(octo_max(-box->x.low, box->x.high), octo_max(-box->y.low, box->y.high));
    const double margin = shadow->margin + shadow->margin_slope * farthest;
    for (size_t i = 0; i < shadow->side_count; i++) {
        if (octo_range_on_screen(shadow->sides[i], box, margin).low <= 0) {
            return false;
        }
    }
    return box->nearness < octo_range_on_screen(shadow->nearness, box, 0).low;
}
