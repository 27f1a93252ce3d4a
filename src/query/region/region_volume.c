#include "query/region/region_volume.h"

#include "base/result.h"
#include "geometry/checks.h"

/* They come before the near and far planes. */
enum { SIDE_PLANES = 4 };

static octo_status read_outline(const octo_region *region, octo_pixel_bounds *extent)
{
    *extent = octo_no_pixels();
    switch (region->kind) {
    case OCTO_REGION_FRUSTUM:
        *extent = (octo_pixel_bounds){{-INFINITY, INFINITY}, {-INFINITY, INFINITY}};
        return OCTO_OK;
    case OCTO_REGION_RECTANGLE:
        octo_add_pixel(extent, region->from[0], region->from[1]);
        octo_add_pixel(extent, region->to[0], region->to[1]);
        return octo_all_finite(region->from, 2) && octo_all_finite(region->to, 2) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
    case OCTO_REGION_LASSO:
        if (region->lasso_count > OCTO_MAX_LASSO_POINTS) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
        OCTO_TRY(region->lasso_count > 0 ? octo_check_floats(region->lasso, 2 * region->lasso_count) : OCTO_OK);
        for (size_t i = 0; region->lasso_count >= 3 && i < region->lasso_count; i++) {
            octo_add_pixel(extent, region->lasso[2 * i], region->lasso[2 * i + 1]);
        }
        return OCTO_OK;
    default:
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
}

static bool try_ray(octo_region_volume *volume, double x, double y)
{
    return octo_unproject(&volume->projection, x, y, &volume->some_ray) &&
           volume->some_ray.span.low < volume->some_ray.span.high;
}

/* Looks for a pixel of the region that shows something: a point of its lasso, or else its middle or a corner. */
static void find_some_ray(octo_region_volume *volume, octo_interval x, octo_interval y)
{
    octo_outline *lasso = volume->lasso;
    for (size_t i = 0; lasso && i < lasso->count; i++) {
        const float *point = &lasso->points[2 * i];
        if (point[0] >= x.low && point[0] <= x.high && point[1] >= y.low && point[1] <= y.high &&
            try_ray(volume, point[0], point[1])) {
            return;
        }
    }
    const double middle[2] = {(x.low + x.high) / 2, (y.low + y.high) / 2};
    const double pixels[][2] = {
        {middle[0], middle[1]}, {x.low, y.low}, {x.high, y.low}, {x.low, y.high}, {x.high, y.high}};
    for (size_t i = 0; i < sizeof pixels / sizeof pixels[0]; i++) {
        const bool is_in_region =
            !lasso || octo_outline_point_overlap(lasso, pixels[i][0], pixels[i][1]) != OCTO_OUTSIDE;
        if (is_in_region && try_ray(volume, pixels[i][0], pixels[i][1])) {
            return;
        }
    }
    volume->some_ray.span = (octo_interval){INFINITY, -INFINITY};
}

octo_status octo_volume_from_region(octo_region_volume *volume, const octo_region *region, octo_outline *lasso)
{
    volume->is_empty = true;
    volume->lasso = region->kind == OCTO_REGION_LASSO ? lasso : NULL;
    OCTO_TRY(read_outline(region, &volume->extent));
    if (!region->camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!octo_rect_has_area(&region->camera->viewport)) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_projection_from_camera(region->camera, 0, 0, &volume->projection));
    const octo_rect *viewport = &region->camera->viewport;
    if (!octo_clip_pixels(&volume->extent,
                          &(octo_pixel_bounds){{viewport->x, (double)viewport->x + viewport->width},
                                               {viewport->y, (double)viewport->y + viewport->height}})) {
        return OCTO_OK;
    }
    if (volume->lasso) {
        octo_outline_init(lasso, region->lasso, region->lasso_count, &volume->extent);
    }
    const octo_interval x = volume->extent.x;
    const octo_interval y = volume->extent.y;
    const octo_projection *projection = &volume->projection;
    OCTO_TRY(octo_pixel_ray(region->camera, 0, 0, &volume->projection, &volume->some_ray));
    find_some_ray(volume, x, y);
    volume->is_empty = false;
    volume->planes[0] = octo_half_space_mix(&projection->x, 1, &projection->w, -x.low);
    volume->planes[1] = octo_half_space_mix(&projection->x, -1, &projection->w, x.high);
    volume->planes[2] = octo_half_space_mix(&projection->y, 1, &projection->w, -y.low);
    volume->planes[3] = octo_half_space_mix(&projection->y, -1, &projection->w, y.high);
    volume->planes[4] = projection->near_plane;
    volume->planes[5] = projection->far_plane;
    return OCTO_OK;
}

void octo_volume_to_local(const octo_region_volume *volume, const octo_affine *transform, octo_region_volume *local)
{
    local->projection = octo_projection_to_local(&volume->projection, transform);
    local->extent = volume->extent;
    local->lasso = volume->lasso;
    for (size_t i = 0; i < SIDE_PLANES; i++) {
        local->planes[i] = octo_half_space_to_local(&volume->planes[i], transform);
    }
    local->planes[SIDE_PLANES] = local->projection.near_plane;
    local->planes[SIDE_PLANES + 1] = local->projection.far_plane;
}

/* How far from `pixel` a row of the projection can put a point of the box, times that point's w. */
static double reach_from_pixel(const octo_half_space *row, const octo_half_space *w, double pixel, octo_dvec3 half_size,
                               octo_dvec3 magnitude)
{
    const double terms = octo_dot(octo_abs(row->gradient), magnitude) + fabs(row->offset) + row->cancelled +
                         fabs(pixel) * (octo_dot(octo_abs(w->gradient), magnitude) + fabs(w->offset) + w->cancelled);
    return octo_dot(octo_abs(octo_add_scaled(row->gradient, w->gradient, -pixel)), half_size) + 0x1p-44 * terms;
}

bool octo_project_box_to_pixels(const octo_projection *projection, const octo_box *box, octo_pixel_bounds *bounds)
{
    const double least_w = octo_half_space_range(&projection->w, box).low;
    const octo_dvec3 centre = octo_box_centre(box);
    double pixel[2];
    if (least_w <= 0 || !octo_project(projection, centre, pixel)) {
        return false;
    }
    const octo_dvec3 half_size = octo_box_half_size(box);
    const octo_dvec3 magnitude = octo_add(octo_abs(centre), half_size);
    const double across = reach_from_pixel(&projection->x, &projection->w, pixel[0], half_size, magnitude) / least_w;
    const double down = reach_from_pixel(&projection->y, &projection->w, pixel[1], half_size, magnitude) / least_w;
    *bounds = (octo_pixel_bounds){{pixel[0] - across, pixel[0] + across}, {pixel[1] - down, pixel[1] + down}};
    return true;
}

/* How something lies against the volume, given how it lies against the frustum and against the lasso. */
static octo_overlap combine(bool crosses_plane, octo_overlap in_lasso)
{
    return crosses_plane && in_lasso == OCTO_INSIDE ? OCTO_INTERSECTING : in_lasso;
}

octo_overlap octo_volume_box_overlap(const octo_region_volume *volume, const octo_box *box)
{
    octo_pixel_bounds image;
    const bool has_image = volume->lasso && octo_project_box_to_pixels(&volume->projection, box, &image);
    const octo_pixel_bounds *extent = &volume->extent;
    const bool is_within_sides = has_image && image.x.low > extent->x.low && image.x.high < extent->x.high &&
                                 image.y.low > extent->y.low && image.y.high < extent->y.high;
    if (has_image && !octo_clip_pixels(&image, extent)) {
        return OCTO_OUTSIDE;
    }
    bool crosses_plane = false;
    for (size_t i = is_within_sides ? SIDE_PLANES : 0; i < OCTO_FRUSTUM_PLANES; i++) {
        const octo_interval heights = octo_half_space_range(&volume->planes[i], box);
        if (heights.high < 0) {
            return OCTO_OUTSIDE;
        }
        crosses_plane |= heights.low < 0;
    }
    if (!volume->lasso) {
        return combine(crosses_plane, OCTO_INSIDE);
    }
    return has_image ? combine(crosses_plane, octo_outline_rectangle_overlap(volume->lasso, &image))
                     : OCTO_INTERSECTING;
}

octo_overlap octo_volume_point_overlap(const octo_region_volume *volume, octo_dvec3 point)
{
    const octo_projection *projection = &volume->projection;
    const octo_pixel_bounds *extent = &volume->extent;
    double pixel[2];
    if (!octo_project(projection, point, pixel) || pixel[0] < extent->x.low || pixel[0] > extent->x.high ||
        pixel[1] < extent->y.low || pixel[1] > extent->y.high ||
        octo_half_space_at(&projection->near_plane, point) < 0 ||
        octo_half_space_at(&projection->far_plane, point) < 0) {
        return OCTO_OUTSIDE;
    }
    return volume->lasso ? octo_outline_point_overlap(volume->lasso, pixel[0], pixel[1]) : OCTO_INSIDE;
}

octo_overlap octo_volume_polygon_overlap(const octo_region_volume *volume, octo_polygon *polygon)
{
    bool crosses_plane = false;
    for (size_t i = 0; i < OCTO_FRUSTUM_PLANES; i++) {
        crosses_plane |= octo_polygon_clip(polygon, &volume->planes[i]);
    }
    if (polygon->count == 0) {
        return OCTO_OUTSIDE;
    }
    if (!volume->lasso) {
        return combine(crosses_plane, OCTO_INSIDE);
    }
    for (size_t i = 0; i < polygon->count; i++) {
        double pixel[2] = {0, 0};
        (void)octo_project(&volume->projection, polygon->corners[i], pixel);
        polygon->corners[i] = (octo_dvec3){pixel[0], pixel[1], 0};
    }
    return combine(crosses_plane, octo_outline_overlap(volume->lasso, polygon));
}
