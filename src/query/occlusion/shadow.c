/* Triangles stay in homogeneous pixels (Olano and Greer, 1997), so none needs clipping at the eye. */
#include "query/occlusion/shadow.h"

#include "scene/inheritance.h"
#include "shape/alpha_mask.h"

/* A triangle that an orthographic camera sees at a smaller angle than this, in radians, casts no shadow. */
#define LEAST_ANGLE 0x1p-10

/* The angle by which a facet's normal is meant to differ at most from the surface's. */
#define FACET_TILT 0.05

static bool casts_shadows(const octo_candidate *candidate)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    const octo_dvec3 size = octo_box_half_size(&mesh->bounds);
    /* A ray sees a flattened solid a little thickened, which turns its faces. */
    const bool is_flat = mesh->primitive_count > 0 && (size.x == 0 || size.y == 0 || size.z == 0);
    return (!candidate->proxy.is_ill_conditioned || is_flat) && mesh->ops->visit_primitives;
}

/* Chooses how fine a curved shape's facets are, and returns how far in the world they may be from its surface. */
static double choose_facets(octo_occluder *occluder, octo_dvec3 point)
{
    const octo_candidate *candidate = occluder->candidate;
    const octo_inverse inverse = octo_proxy_inverse(&candidate->proxy);
    const octo_stretch stretch = octo_stretch_of(&candidate->world, &inverse);
    const octo_dvec3 size = octo_box_half_size(&candidate->proxy.mesh->bounds);
    const double least_radius = octo_max(octo_min(size.x, octo_min(size.y, size.z)), FLT_MIN);
    /* Facets within t of a radius r tilt by up to 2 sqrt(t / r), and an uneven scale multiplies that. */
    const double gain = 2 * (1 + (double)stretch.unevenness);
    const double wanted = octo_min(least_radius * (FACET_TILT / gain) * (FACET_TILT / gain),
                                   octo_pixel_size(occluder->screen, point) / (8 * (double)stretch.factor));
    occluder->tolerance = octo_max(wanted, 0x1p-18 * octo_max_abs(size));
    occluder->least_cosine = 3 * gain * sqrt(occluder->tolerance / least_radius);
    return occluder->tolerance * stretch.factor;
}

/* It follows octo_behind_surface, which takes even a billboard's rounding from its world matrix. */
double octo_occluder_slack(const octo_scene *scene, const octo_candidate *candidate)
{
    const octo_affine world = octo_world_of(scene, candidate->slot);
    const octo_dvec3 extent = octo_affine_extent(&world, octo_box_max_abs(&candidate->proxy.mesh->bounds));
    return 0x1p-20 * (octo_length(octo_to_double(world.origin)) + octo_length(extent)) +
           octo_maxf(-octo_candidate_bias(candidate), 0);
}

bool octo_make_occluder(octo_occluder *occluder, const octo_scene *scene, const octo_screen_query *screen,
                        const octo_candidate *candidate, octo_dvec3 point)
{
    const octo_projection *projection = &screen->projection;
    const double w = octo_half_space_at(&projection->w, point);
    if (w <= 0 || !casts_shadows(candidate)) {
        return false;
    }
    *occluder = (octo_occluder){.screen = screen, .candidate = candidate, .least_w = w / 2};
    const octo_dvec3 position = octo_to_double(candidate->world.origin);
    const octo_dvec3 eye = projection->is_perspective ? screen->exact.origin : position;
    const double reach = octo_max_abs(octo_box_max_abs(&candidate->proxy.mesh->bounds));
    const double size = octo_length(octo_affine_extent(&candidate->world, (octo_dvec3){reach, reach, reach}));
    const double error = OCTO_RAY_SPREAD * (octo_length(octo_sub(eye, position)) + 2 * size) +
                         0x1p-23 * octo_length(eye) +
                         (candidate->proxy.mesh->primitive_count == 0 ? choose_facets(occluder, point) : 0);
    occluder->error = error;
    occluder->depth_error = 2 * error + octo_occluder_slack(scene, candidate);
    occluder->margin = 2 * error / octo_pixel_size(screen, point);
    occluder->margin_slope = 2 * error * octo_length(projection->w.gradient) / w;
    octo_pixel_steps(screen, occluder->steps);
    return true;
}

octo_interval octo_view_ray_lengths(const octo_dvec3 steps[3], const octo_screen_box *box)
{
    const double middle =
        octo_length(octo_blend(steps, (octo_dvec3){(box->x.low + box->x.high) / 2, (box->y.low + box->y.high) / 2, 1}));
    const double spread =
        (octo_length(steps[0]) * (box->x.high - box->x.low) + octo_length(steps[1]) * (box->y.high - box->y.low)) / 2;
    return (octo_interval){middle - spread, middle + spread};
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
        shadow->approach = octo_scale(rates, shadow->facing);
        shadow->nearness = octo_scale(rates, (1 - slack / fabs(height)) / height);
        shadow->nearness.z -= offset / fabs(height);
        return true;
    }
    if (fabs(rates.z) < octo_max(LEAST_ANGLE, occluder->least_cosine)) {
        return false;
    }
    const double w = screen->projection.w.offset;
    shadow->facing = copysign(1, rates.z);
    shadow->nearness = octo_scale((octo_dvec3){w * rates.x, w * rates.y, -height}, 1 / rates.z);
    shadow->nearness.z -= (w * offset + slack) / fabs(rates.z);
    return true;
}

static octo_interval range_of_corners(octo_dvec3 values)
{
    return (octo_interval){octo_min(values.x, octo_min(values.y, values.z)),
                           octo_max(values.x, octo_max(values.y, values.z))};
}

/* It cuts the ranges down to the triangle's own, and allows for the rounding of a hit's UV. */
static bool is_solid_in_uv_ranges(const octo_shadow *shadow, const octo_interval ranges[2])
{
    octo_interval uv[2];
    for (int axis = 0; axis < 2; axis++) {
        const octo_interval own = range_of_corners(shadow->uvs[axis]);
        const double rounding = 0x1p-20 * octo_max_abs(shadow->uvs[axis]);
        uv[axis] = (octo_interval){octo_clamp(ranges[axis].low, own.low, own.high) - rounding,
                                   octo_clamp(ranges[axis].high, own.low, own.high) + rounding};
    }
    const octo_mesh *mesh = shadow->mesh_with_holes;
    return (!mesh->ops->is_solid_within || mesh->ops->is_solid_within(mesh, uv)) &&
           (!shadow->mask || octo_alpha_mask_is_solid_within(shadow->mask, uv));
}

static void find_holes(octo_shadow *shadow, const octo_candidate *candidate, uint32_t triangle)
{
    const octo_mesh *mesh = candidate->proxy.mesh;
    shadow->mask = candidate->data->settings.alpha_mask;
    shadow->mesh_with_holes = NULL;
    if (triangle == OCTO_NO_INDEX || (!shadow->mask && !mesh->ops->is_solid_within)) {
        return;
    }
    octo_primitive read = {0};
    mesh->ops->get_primitive(mesh, triangle, &read);
    for (int axis = 0; axis < 2; axis++) {
        shadow->uvs[axis] = (octo_dvec3){read.uvs[2][axis], read.uvs[0][axis], read.uvs[1][axis]};
    }
    shadow->mesh_with_holes = mesh;
    if (is_solid_in_uv_ranges(shadow, (const octo_interval[]){{-INFINITY, INFINITY}, {-INFINITY, INFINITY}})) {
        shadow->mesh_with_holes = NULL;
    }
}

bool octo_make_shadow(octo_shadow *shadow, const octo_occluder *occluder, uint32_t triangle,
                      const octo_dvec3 corners[3])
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
    find_holes(shadow, occluder->candidate, triangle);
    return cut_by_planes(shadow, occluder, corners);
}

/* A UV is the ratio of two linear functions of the pixel, so the rectangle's corners bound it. */
bool octo_shadow_is_solid(const octo_shadow *shadow, const octo_screen_box *box, double margin)
{
    if (!shadow->mesh_with_holes) {
        return true;
    }
    octo_interval uv[2] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        const octo_dvec3 pixel = {corner % 2 ? box->x.high + margin : box->x.low - margin,
                                  corner / 2 ? box->y.high + margin : box->y.low - margin, 1};
        const octo_dvec3 weights = {octo_dot(shadow->sides[0], pixel), octo_dot(shadow->sides[1], pixel),
                                    octo_dot(shadow->sides[2], pixel)};
        const double sum = weights.x + weights.y + weights.z;
        if (sum <= 0) {
            return false; /* The plane's horizon crosses the rectangle. */
        }
        for (int axis = 0; axis < 2; axis++) {
            const double value = octo_dot(weights, shadow->uvs[axis]) / sum;
            uv[axis] = (octo_interval){octo_min(uv[axis].low, value), octo_max(uv[axis].high, value)};
        }
    }
    return is_solid_in_uv_ranges(shadow, uv);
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
    return box->nearness < octo_range_on_screen(shadow->nearness, box, 0).low &&
           octo_shadow_is_solid(shadow, box, margin);
}
