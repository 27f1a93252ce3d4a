/* Checks a batch, draws it, and puts it on the queue. */
#include "geometry/checks.h"
#include "gl/picker.h"

#include <octopick/id_buffer.h>
#include <octopick/pick.h>

#include <string.h>

/*
 * A rectangle asks what shows, not what is near. This is just wide enough to reach a pixel on each side of a line, so
 * the line shows on one side or the other of any surface that it lies on.
 */
#define LEAST_HALF_WIDTH 1.0f

static octo_status check_positions(const octo_gl_batch_desc *desc)
{
    const octo_rect *area = desc->rectangle;
    if (area && (desc->pixels || desc->count > 0)) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    if (desc->count > OCTO_MAX_BATCH_RAYS) {
        return OCTO_ERROR_TOO_MANY_RAYS;
    }
    if (desc->count > 0 && !desc->pixels) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const bool is_finite = area ? octo_all_finite((const float[]){area->x, area->y, area->width, area->height}, 4)
                                : octo_all_finite(desc->pixels, 2 * desc->count);
    return is_finite ? OCTO_OK : OCTO_ERROR_NOT_FINITE;
}

/* A raycast over no objects has the core check the options, so that both pickers refuse the same ones. */
static octo_status check_options(octo_scene *scene, octo_pick_options options)
{
    if (options.hit_filter || options.at_rest) {
        return OCTO_ERROR_UNSUPPORTED_OPTION;
    }
    const octo_object none = OCTO_NONE;
    octo_hit hit;
    options.stats = NULL;
    const octo_status status = octo_raycast(scene, &(octo_ray){.direction = {0, 0, 1}}, &none, 0, &options, &hit);
    const bool is_too_wide = options.radius > OCTO_GL_MAX_RADIUS || options.tolerance > OCTO_GL_MAX_RADIUS;
    return status == OCTO_OK && is_too_wide ? OCTO_ERROR_OUT_OF_RANGE : status;
}

/* An orthographic camera's eye is only the origin of its view space. */
static octo_half_space orthographic_depth(const octo_camera *camera, octo_dvec3 forward)
{
    octo_affine view;
    octo_inverse inverse;
    const bool has_eye = octo_affine_from_matrix(camera->view, &view) == OCTO_OK && octo_affine_invert(&view, &inverse);
    return (octo_half_space){forward,
                             has_eye ? -octo_dot(forward, octo_inverse_point(&inverse, &view, (octo_dvec3){0})) : 0, 0};
}

/* Leaves the batch's viewport empty if the camera's is empty or not finite, as a minimised window's is. */
static octo_status take_camera(octo_gl_batch *batch, const octo_camera *camera)
{
    const octo_rect *view = &camera->viewport;
    if (!octo_rect_has_area(view)) {
        return OCTO_OK;
    }
    octo_dray ray;
    OCTO_TRY(octo_pixel_ray(camera, 0, 0, &batch->projection, &ray));
    if (fmaxf(fmaxf(fabsf(view->x), fabsf(view->y)), fmaxf(view->width, view->height)) > OCTO_GL_MAX_VIEWPORT) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    const octo_half_space *w = &batch->projection.w;
    batch->camera = *camera;
    batch->depth = batch->projection.is_perspective ? octo_half_space_mix(w, 1 / octo_length(w->gradient), w, 0)
                                                    : orthographic_depth(camera, ray.direction);
    return OCTO_OK;
}

static octo_status take_section_planes(octo_gl_batch *batch, octo_heap *heap, const octo_pick_options *options)
{
    const size_t count = options->section_plane_count;
    if (count > 0) {
        OCTO_TRY(OCTO_ARRAY_RESERVE(heap, &batch->section_planes, count));
        memcpy(batch->section_planes.items, options->section_planes, count * sizeof(octo_plane));
        batch->section_planes.count = count;
    }
    return OCTO_OK;
}

static bool has_app_programs(const octo_gl_picker *picker)
{
    for (size_t i = 0; i < picker->drawers.count; i++) {
        if (picker->drawers.items[i].program.name == 0) {
            return true;
        }
    }
    return false;
}

static octo_status measure_reach(const octo_gl_picker *picker, octo_gl_batch *batch)
{
    float points = 0;
    OCTO_TRY(octo_scene_get_pick_reach(picker->scene, &points));
    batch->reach = octo_gl_to_pixels(batch, points);
    for (size_t i = 0; i < picker->drawers.count && !batch->is_rectangle; i++) {
        const float margin = octo_gl_appearance_of(batch, picker->scene, picker->drawers.items[i].object).margin;
        batch->drawer_margin = fmaxf(batch->drawer_margin, fminf(margin, OCTO_GL_MAX_RADIUS));
    }
    return OCTO_OK;
}

/*
 * A region's margin holds the radius, the drawers' pick margins, the near misses that a drawer may hide, and one pixel
 * more from which normals are found.
 */
static int32_t margin_of(const octo_gl_picker *picker, const octo_gl_batch *batch)
{
    const float widest = fmaxf(batch->drawer_margin, fmaxf(batch->tolerance, batch->reach));
    const float near_misses = picker->drawers.count > 0 && !batch->is_rectangle ? ceilf(widest) : 0;
    return (int32_t)fminf(fmaxf(batch->radius, near_misses), OCTO_GL_MAX_RADIUS) + 1;
}

static octo_status start_batch(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_gl_batch *batch)
{
    octo_pick_options options = desc->options ? *desc->options : (octo_pick_options){0};
    options.tolerance = desc->rectangle ? LEAST_HALF_WIDTH : octo_pick_tolerance(&options, desc->camera);
    octo_gl_remove_dead_drawers(picker);
    *batch = (octo_gl_batch){
        .callback = desc->callback,
        .user = desc->user,
        .radius = desc->rectangle ? 0 : options.radius,
        .tolerance = options.tolerance,
        .max_distance = options.max_distance > 0 ? options.max_distance : INFINITY,
        .is_rectangle = desc->rectangle != NULL,
        .has_app_layer = has_app_programs(picker),
    };
    OCTO_TRY(take_camera(batch, desc->camera));
    OCTO_TRY(measure_reach(picker, batch));
    OCTO_TRY(take_section_planes(batch, &picker->heap, &options));
    OCTO_TRY(octo_gl_lay_out(batch, &picker->heap, desc, margin_of(picker, batch)));
    /* One more, so that even a callback with no hits gets an array. */
    OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &batch->hits, desc->count + 1));
    if (batch->regions.count > 0) {
        OCTO_TRY(octo_gl_draw_batch(picker, batch, &options));
    }
    if (!desc->rectangle) {
        return OCTO_OK;
    }
    OCTO_TRY(OCTO_ARRAY_RESERVE(&picker->heap, &batch->selected, batch->objects.count + 1));
    return OCTO_ARRAY_RESERVE(&picker->heap, &batch->hits, batch->objects.count);
}

octo_status octo_gl_picker_submit(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_ticket *ticket)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    if (!desc || !desc->camera || (!ticket && !desc->callback)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    OCTO_TRY(octo_ticket_queue_reserve(&picker->batches, &picker->heap));
    OCTO_TRY(check_positions(desc));
    OCTO_TRY(check_options(picker->scene, desc->options ? *desc->options : (octo_pick_options){0}));
    octo_gl_batch *batch = octo_allocate(&picker->heap, 1, sizeof *batch);
    if (!batch) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    octo_gl_hold(picker);
    const octo_status status = start_batch(picker, desc, batch);
    if (status == OCTO_OK) {
        batch->ticket = octo_ticket_queue_push(&picker->batches, batch);
        if (ticket) {
            *ticket = batch->ticket;
        }
    } else {
        octo_gl_free_batch(&picker->gl, &picker->heap, batch);
    }
    octo_gl_release(picker);
    return status;
}
