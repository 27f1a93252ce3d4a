#include "scene/billboard.h"

#include "base/result.h"
#include "scene/pick_proxy.h"

octo_status octo_viewpoint_from_camera(const octo_camera *camera, octo_viewpoint *viewpoint)
{
    octo_projection projection;
    octo_dray ray;
    OCTO_TRY(octo_pixel_ray(camera, camera->viewport.x + 0.5 * camera->viewport.width,
                            camera->viewport.y + 0.5 * camera->viewport.height, &projection, &ray));
    const octo_dvec3 back =
        octo_scale(projection.is_perspective ? octo_normalize(projection.w.gradient) : ray.direction, -1);
    const octo_dvec3 x = octo_reject(projection.x.gradient, back);
    const octo_dvec3 y = octo_reject(projection.y.gradient, back);
    const octo_dvec3 right = octo_unit_across(x, back);
    const octo_dvec3 up = octo_cross(back, right);
    const double pixels_per_point = octo_pixels_per_point(camera);
    *viewpoint = (octo_viewpoint){
        .has_screen = true,
        .has_eye = projection.is_perspective,
        .eye = ray.origin,
        .right = right,
        .up = octo_scale(up, -copysign(1, octo_dot(up, y))), /* Pixel rows run downwards. */
        .back = back,
        .point_size = octo_half_space_mix(&projection.w, pixels_per_point / octo_length(y), &projection.w, 0),
    };
    return OCTO_OK;
}

octo_viewpoint octo_viewpoint_at(const float eye[3])
{
    return (octo_viewpoint){.has_eye = true, .eye = octo_to_double(eye)};
}

static double point_size_at(const octo_viewpoint *viewpoint, octo_dvec3 point)
{
    return viewpoint->has_screen ? octo_max(octo_half_space_at(&viewpoint->point_size, point), 0)
                                 : octo_length(octo_sub(point, viewpoint->eye)) / OCTO_PIXELS_PER_RADIAN;
}

/* Turns `axes`, which keep their lengths. */
static void turn(octo_dvec3 axes[3], octo_facing facing, octo_dvec3 position, const octo_viewpoint *viewpoint)
{
    const octo_dvec3 to_eye = viewpoint->has_eye ? octo_sub(viewpoint->eye, position) : viewpoint->back;
    octo_dvec3 turned[3] = {viewpoint->right, viewpoint->up, viewpoint->back};
    if (facing == OCTO_FACING_UPRIGHT || !viewpoint->has_screen) {
        if (octo_max_abs(to_eye) == 0 || octo_max_abs(axes[1]) == 0) {
            return;
        }
        /* In a left-handed view or a mirror, the x axis still has to run right on the screen. */
        const bool is_mirrored = octo_dot(octo_cross(turned[0], turned[1]), turned[2]) < 0;
        if (facing == OCTO_FACING_UPRIGHT) {
            turned[1] = octo_normalize(axes[1]);
            turned[2] = octo_unit_across(to_eye, turned[1]);
        } else {
            turned[2] = octo_normalize(to_eye);
            turned[1] = octo_unit_across(axes[1], turned[2]);
        }
        turned[0] = octo_scale(octo_cross(turned[1], turned[2]), is_mirrored ? -1 : 1);
    }
    for (int axis = 0; axis < 3; axis++) {
        axes[axis] = octo_scale(turned[axis], octo_length(axes[axis]));
    }
}

octo_affine octo_billboard_matrix(const octo_extras *extras, const octo_affine *world, const octo_viewpoint *viewpoint)
{
    octo_affine drawn = *world;
    if (!octo_affine_is_finite(world)) {
        return drawn;
    }
    const octo_dvec3 position = octo_to_double(world->origin);
    octo_dvec3 axes[3] = {octo_to_double(world->axes[0]), octo_to_double(world->axes[1]),
                          octo_to_double(world->axes[2])};
    if (extras->facing != OCTO_FACING_FIXED) {
        turn(axes, extras->facing, position, viewpoint);
    }
    const double scale = extras->points_per_unit > 0 ? extras->points_per_unit * point_size_at(viewpoint, position) : 1;
    for (int axis = 0; axis < 3; axis++) {
        octo_to_float_or_nan(octo_scale(axes[axis], scale), drawn.axes[axis]);
    }
    return drawn;
}

float octo_billboard_box(const octo_extras *extras, const octo_affine *world, const octo_box *bounds, octo_box *box)
{
    const octo_dvec3 lengths = {octo_length(octo_to_double(world->axes[0])),
                                octo_length(octo_to_double(world->axes[1])),
                                octo_length(octo_to_double(world->axes[2]))};
    /* However it turns, it stays within this, and so does the padding that octo_make_pick_proxy gives it. */
    const octo_dvec3 reach = octo_box_max_abs(bounds);
    const double radius = octo_dot(lengths, reach) + 4 * OCTO_RAY_SPREAD * octo_max_abs(lengths) * octo_max_abs(reach);
    const bool is_sized_on_screen = extras->points_per_unit > 0;
    *box = octo_empty_box();
    octo_box_add_point(box, world->origin);
    const double margin = (is_sized_on_screen ? 0 : radius) + 0x1p-21 * octo_max_abs(octo_to_double(world->origin));
    octo_box_pad(box, (float)octo_min(margin, 2 * OCTO_MAX_COORDINATE));
    return (float)octo_min(radius * extras->points_per_unit, FLT_MAX);
}

octo_box octo_widen_for_billboards(const octo_box *box, float points, octo_stretch stretch,
                                   const octo_viewpoint *viewpoint)
{
    const double point_size = viewpoint->has_screen
                                  ? octo_max(octo_half_space_range(&viewpoint->point_size, box).high, 0)
                                  : point_size_at(viewpoint, octo_box_centre(box)) +
                                        octo_length(octo_box_half_size(box)) / OCTO_PIXELS_PER_RADIAN;
    /* The box holds each billboard's ball, shrunk at worst by the least stretch, so none is wider than its least side.
     */
    const octo_dvec3 size = octo_box_half_size(box);
    const double margin =
        points * point_size * stretch.factor + octo_min(size.x, octo_min(size.y, size.z)) * stretch.unevenness;
    octo_box wide = *box;
    octo_box_pad(&wide, (float)octo_min(margin * (1 + 0x1p-20), 2 * OCTO_MAX_COORDINATE));
    return wide;
}
