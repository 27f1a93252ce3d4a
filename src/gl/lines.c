/*
 * Lines and points near a batch's positions. Which of them wins depends on distances in pixels and on what hides each
 * at its own place, which no texel can tell. No shader moves them, so the core picks them, at the submit.
 */
#include "gl/picker.h"

#include <octopick/pick.h>

typedef struct line_filter {
    const octo_gl_picker *picker;
    const octo_pick_options *options;
} line_filter;

/* What a drawer hides is known only after the read-back. */
static bool has_no_drawer(octo_object object, void *user)
{
    const line_filter *filter = user;
    const octo_pick_options *options = filter->options;
    return !octo_gl_find_drawer(filter->picker, object) &&
           (!options->object_filter || options->object_filter(object, options->filter_user));
}

/* A region's candidates end at the viewport, but a line beyond it may be in reach. */
static bool may_reach_lines(const octo_gl_batch *batch, const octo_gl_sample *sample)
{
    const float reach = fmaxf(batch->radius, batch->tolerance) + 1;
    const float x = (float)sample->pixel[0];
    const float y = (float)sample->pixel[1];
    return sample->region != OCTO_NO_INDEX && (batch->regions.items[sample->region].has_lines ||
                                               !octo_gl_is_in_viewport(&batch->camera, x - reach, y - reach) ||
                                               !octo_gl_is_in_viewport(&batch->camera, x + reach, y + reach));
}

static octo_status pick_line(const octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options,
                             size_t number)
{
    octo_gl_sample *sample = &batch->samples.items[number];
    octo_hit hit;
    OCTO_TRY(octo_pick_screen(picker->scene, &batch->camera, (float)sample->pixel[0] + 0.5f,
                              (float)sample->pixel[1] + 0.5f, options, &hit));
    octo_object_info object;
    octo_mesh_info mesh;
    if (hit.outcome == OCTO_HIT && hit.precision == OCTO_PRECISION_TRIANGLES &&
        octo_object_get_info(picker->scene, hit.object, &object) == OCTO_OK &&
        octo_mesh_get_info(object.mesh, &mesh) == OCTO_OK && mesh.corner_count < 3) {
        batch->hits.items[number] = hit;
        sample->has_line = true;
        sample->line_priority = object.priority;
    }
    return OCTO_OK;
}

octo_status octo_gl_pick_lines(const octo_gl_picker *picker, octo_gl_batch *batch, const octo_pick_options *options)
{
    line_filter filter = {picker, options};
    octo_pick_options nearest = *options;
    nearest.any_hit = false;
    if (picker->drawers.count > 0) {
        nearest.object_filter = has_no_drawer;
        nearest.filter_user = &filter;
    }
    for (size_t i = 0; i < batch->samples.count; i++) {
        if (may_reach_lines(batch, &batch->samples.items[i])) {
            OCTO_TRY(pick_line(picker, batch, &nearest, i));
        }
    }
    return OCTO_OK;
}
