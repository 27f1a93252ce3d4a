/*
 * What is not drawn for a batch's positions: lines, points, pick margins, section caps and shapes without primitives.
 * Which line or margin wins depends on distances in pixels and on what hides each at its own place, which no texel can
 * tell. No shader moves any of these, so the core picks them, at the submit.
 */
#include "gl/picker.h"

#include <octopick/pick.h>

typedef struct ray_filter {
    const octo_gl_picker *picker;
    const octo_pick_options *options;
} ray_filter;

/* What a drawer hides is known only after the read-back. */
static bool has_no_drawer(octo_object object, void *user)
{
    const ray_filter *filter = user;
    const octo_pick_options *options = filter->options;
    return !octo_gl_find_drawer(filter->picker, object) &&
           (!options->object_filter || options->object_filter(object, options->filter_user));
}

/* A region's candidates end at the viewport, but something beyond it may be in reach. */
static bool needs_ray(const octo_gl_batch *batch, const octo_gl_sample *sample)
{
    const float reach = fmaxf(batch->radius, batch->tolerance) + 1;
    const float x = (float)sample->pixel[0];
    const float y = (float)sample->pixel[1];
    const octo_gl_pick_region *region = sample->region != OCTO_NO_INDEX ? &batch->regions.items[sample->region] : NULL;
    return region && (region->needs_rays || region->trusts_rays ||
                      !octo_rect_contains(&batch->camera.viewport, x - reach, y - reach) ||
                      !octo_rect_contains(&batch->camera.viewport, x + reach, y + reach));
}

static octo_status pick_sample(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options,
                               size_t number)
{
    octo_gl_sample *sample = &batch->samples.items[number];
    const octo_gl_pick_region *region = &batch->regions.items[sample->region];
    octo_hit hit;
    OCTO_TRY(octo_pick_screen(picker->scene, &batch->camera, (float)sample->pixel[0] + 0.5f,
                              (float)sample->pixel[1] + 0.5f, options, &hit));
    octo_object_info object;
    octo_mesh_info mesh;
    if (hit.outcome == OCTO_MISS || octo_object_get_info(picker->scene, hit.object, &object) != OCTO_OK ||
        octo_mesh_get_info(object.mesh, &mesh) != OCTO_OK) {
        return OCTO_OK;
    }
    /* A near miss of a custom shape is on its box, which is not drawn either. */
    const bool is_exact = hit.precision == OCTO_PRECISION_TRIANGLES;
    sample->has_ray_hit = is_exact ? mesh.corner_count < 3 : mesh.shape == OCTO_SHAPE_CUSTOM && hit.pixel_distance > 0;
    sample->has_ray_hit |= region->trusts_rays;
    sample->ray = (octo_gl_ranking){object.priority, octo_gl_appearance_of(batch, picker->scene, hit.object),
                                    .is_line = is_exact && mesh.corner_count > 0 && mesh.corner_count < 3};
    batch->hits.items[number] = hit;
    return OCTO_OK;
}

/*
 * If a drawer hides a near miss, the texels answer, so they must show all that is under the pointer. They must also
 * show all that may hide a drawer within its margin.
 */
static octo_status cast_beside_drawers(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options,
                                       const octo_gl_sample *sample)
{
    const int32_t reach = (int32_t)batch->drawer_margin;
    if (picker->drawers.count == 0 || (!sample->ray.is_line && sample->ray.appearance.margin == 0 && reach == 0)) {
        return OCTO_OK;
    }
    const int32_t *pixel = sample->pixel;
    const octo_gl_window around = {{pixel[0] - reach, pixel[1] - reach}, {pixel[0] + reach + 1, pixel[1] + reach + 1}};
    return octo_gl_cast_layer(picker, batch, &batch->regions.items[sample->region], &around, 0, options);
}

octo_status octo_gl_pick_by_rays(octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options)
{
    ray_filter filter = {picker, options};
    octo_pick_options nearest = *options;
    nearest.any_hit = false;
    if (picker->drawers.count > 0) {
        nearest.object_filter = has_no_drawer;
        nearest.filter_user = &filter;
    }
    for (size_t i = 0; i < batch->samples.count; i++) {
        if (needs_ray(batch, &batch->samples.items[i])) {
            OCTO_TRY(pick_sample(picker, batch, &nearest, i));
            OCTO_TRY(cast_beside_drawers(picker, batch, &nearest, &batch->samples.items[i]));
        }
    }
    return OCTO_OK;
}
