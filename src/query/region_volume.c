#include "query/region_volume.h"

#include "base/result.h"
#include "geometry/checks.h"

static octo_status read_outline(const octo_region *region, octo_outline *lasso, octo_box *extent)
{
    *extent = octo_empty_box();
    switch (region->kind) {
    case OCTO_REGION_FRUSTUM:
        *extent = (octo_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
        return OCTO_OK;
    case OCTO_REGION_RECTANGLE:
        octo_box_add_point(extent, (const float[]){region->from[0], region->from[1], 0});
        octo_box_add_point(extent, (const float[]){region->to[0], region->to[1], 0});
        return octo_all_finite(region->from, 2) && octo_all_finite(region->to, 2) ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
    case OCTO_REGION_LASSO:
        if (region->lasso_count > OCTO_MAX_LASSO_POINTS) {
            return OCTO_ERROR_OUT_OF_RANGE;
        }
        OCTO_TRY(region->lasso_count > 0 ? octo_check_floats(region->lasso, 2 * region->lasso_count) : OCTO_OK);
        if (region->lasso_count >= 3) {
            octo_outline_init(lasso, region->lasso, region->lasso_count);
            const octo_octagon *all = &lasso->nodes[1];
            *extent = (octo_box){{all->low[0], all->low[1]}, {all->high[0], all->high[1]}};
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
    const octo_outline *lasso = volume->lasso;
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
        const octo_interval column = {pixels[i][0], pixels[i][0]};
        const octo_interval row = {pixels[i][1], pixels[i][1]};
        const bool is_in_region = !lasso || octo_outline_rectangle_overlap(lasso, column, row) != OCTO_OUTSIDE;
        if (is_in_region && try_ray(volume, pixels[i][0], pixels[i][1])) {
            return;
        }
    }
    volume->some_ray.span = (octo_interval){INFINITY, -INFINITY};
}

octo_status octo_volume_from_region(octo_region_volume *volume, const octo_region *region, octo_outline *lasso)
{
    octo_box extent;
    volume->is_empty = true;
    volume->lasso = region->kind == OCTO_REGION_LASSO ? lasso : NULL;
    OCTO_TRY(read_outline(region, lasso, &extent));
    if (!region->camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!octo_rect_has_area(&region->camera->viewport)) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_projection_from_camera(region->camera, 0, 0, &volume->projection));
    const octo_rect *viewport = &region->camera->viewport;
    const octo_interval x = {octo_max(extent.min[0], viewport->x),
                             octo_min(extent.max[0], (double)viewport->x + viewport->width)};
    const octo_interval y = {octo_max(extent.min[1], viewport->y),
                             octo_min(extent.max[1], (double)viewport->y + viewport->height)};
    const octo_projection *projection = &volume->projection;
    if (x.low > x.high || y.low > y.high) {
        return OCTO_OK;
    }
    OCTO_TRY(octo_pixel_ray(region->camera, 0, 0, &volume->projection, &volume->some_ray));
    find_some_ray(volume, x, y);
    volume->is_empty = false;
    volume->planes[0] = projection->near_plane;
    volume->planes[1] = octo_half_space_mix(&projection->x, 1, &projection->w, -x.low);
    volume->planes[2] = octo_half_space_mix(&projection->x, -1, &projection->w, x.high);
    volume->planes[3] = octo_half_space_mix(&projection->y, 1, &projection->w, -y.low);
    volume->planes[4] = octo_half_space_mix(&projection->y, -1, &projection->w, y.high);
    volume->planes[5] = projection->far_plane;
    return OCTO_OK;
}

octo_region_volume octo_volume_to_local(const octo_region_volume *volume, const octo_affine *transform)
{
    octo_region_volume local = {.projection = octo_projection_to_local(&volume->projection, transform),
                                .lasso = volume->lasso};
    for (size_t i = 0; i < OCTO_FRUSTUM_PLANES; i++) {
        local.planes[i] = octo_half_space_to_local(&volume->planes[i], transform);
    }
    return local;
}

/* Tests the rectangle around the box's image. */
static octo_overlap lasso_box_overlap(const octo_region_volume *volume, const octo_box *box)
{
    octo_interval x = {INFINITY, -INFINITY};
    octo_interval y = x;
    for (unsigned corner = 0; corner < 8; corner++) {
        double pixel[2];
        if (!octo_project(&volume->projection, octo_box_corner(box, corner), pixel)) {
            return OCTO_INTERSECTING;
        }
        const double margin = 1e-6;
        x = (octo_interval){octo_min(x.low, pixel[0] - margin), octo_max(x.high, pixel[0] + margin)};
        y = (octo_interval){octo_min(y.low, pixel[1] - margin), octo_max(y.high, pixel[1] + margin)};
    }
    return octo_outline_rectangle_overlap(volume->lasso, x, y);
}

/* How something lies against the volume, given how it lies against the frustum and against the lasso. */
static octo_overlap combine(bool crosses_plane, octo_overlap in_lasso)
{
    return crosses_plane && in_lasso == OCTO_INSIDE ? OCTO_INTERSECTING : in_lasso;
}

octo_overlap octo_volume_box_overlap(const octo_region_volume *volume, const octo_box *box)
{
    bool crosses_plane = false;
    for (size_t i = 0; i < OCTO_FRUSTUM_PLANES; i++) {
        const octo_interval heights = octo_half_space_range(&volume->planes[i], box);
        if (heights.high < 0) {
            return OCTO_OUTSIDE;
        }
        crosses_plane |= heights.low < 0;
    }
    return combine(crosses_plane, volume->lasso ? lasso_box_overlap(volume, box) : OCTO_INSIDE);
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
