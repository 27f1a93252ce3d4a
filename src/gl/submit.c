/* Checks a batch, and puts it on the queue as a frame that is being drawn. */
#include "maths.h"
#include "picker.h"

#include <octopick/pick.h>

/* Wide enough that a line leaves no gaps between pixels. A rectangle asks what shows, not what is near. */
#define THINNEST_BAND 0.75f
#define DEFAULT_TOLERANCE 5.0f

static bool is_finite_rect(const octo_rect *area)
{
    return octo_gl_all_finite((const float[]){area->x, area->y, area->width, area->height}, 4);
}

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
    const bool is_finite = area ? is_finite_rect(area) : octo_gl_all_finite(desc->pixels, 2 * desc->count);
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

/* Leaves `depth_sign` 0 if the viewport is empty or not finite, as a minimised window's is. */
static octo_status take_camera(octo_gl_frame *frame, const octo_camera *camera)
{
    const octo_rect *view = &camera->viewport;
    if (!is_finite_rect(view) || view->width <= 0 || view->height <= 0) {
        return OCTO_OK;
    }
    float forward[3];
    OCTO_GL_TRY(octo_camera_forward(camera, forward));
    if (fmaxf(fmaxf(fabsf(view->x), fabsf(view->y)), fmaxf(view->width, view->height)) > OCTO_GL_MAX_VIEWPORT) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    frame->camera = *camera;
    frame->depth_sign = glms_mat4_mulv3(octo_gl_matrix(camera->view), octo_gl_vector(forward), 0).z < 0 ? 1 : -1;
    return OCTO_OK;
}

static float band_reach(const octo_gl_batch_desc *desc, float tolerance)
{
    const float pixels_per_point = desc->camera->pixels_per_point > 0 ? desc->camera->pixels_per_point : 1;
    if (desc->rectangle) {
        return THINNEST_BAND;
    }
    return tolerance > 0 ? tolerance : DEFAULT_TOLERANCE * pixels_per_point;
}

static octo_status start_frame(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_gl_frame *frame)
{
    octo_pick_options options = desc->options ? *desc->options : (octo_pick_options){0};
    *frame = (octo_gl_frame){
        .callback = desc->callback,
        .user = desc->user,
        .radius = desc->rectangle ? 0 : options.radius,
        .max_distance = options.max_distance > 0 ? options.max_distance : INFINITY,
        .is_rectangle = desc->rectangle != NULL,
        .windows = OCTO_GL_ARRAY(&picker->allocator, octo_gl_window),
        .queries = OCTO_GL_ARRAY(&picker->allocator, octo_gl_query),
        .records = OCTO_GL_ARRAY(&picker->allocator, octo_gl_record),
        .hits = OCTO_GL_ARRAY(&picker->allocator, octo_hit),
    };
    OCTO_GL_TRY(check_positions(desc));
    OCTO_GL_TRY(check_options(picker->scene, options));
    OCTO_GL_TRY(take_camera(frame, desc->camera));
    OCTO_GL_TRY(octo_gl_array_reserve(&picker->frames, picker->frames.count + 1));
    OCTO_GL_TRY(octo_gl_lay_out(frame, desc));
    if (frame->windows.count > 0) {
        options.tolerance = band_reach(desc, options.tolerance);
        octo_gl_forget_dead_drawers(picker);
        OCTO_GL_TRY(octo_gl_draw_frame(picker, frame, &options));
    }
    /* One more, so that even a callback with no hits gets an array. */
    return octo_gl_array_reserve(&frame->hits, (desc->rectangle ? frame->records.count : desc->count) + 1);
}

octo_status octo_gl_picker_submit(octo_gl_picker *picker, const octo_gl_batch_desc *desc, octo_ticket *ticket)
{
    OCTO_GL_TRY(octo_gl_check_picker(picker));
    if (!desc || !desc->camera || (!ticket && !desc->callback)) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (picker->frames.count >= OCTO_MAX_BATCHES) {
        return OCTO_ERROR_TOO_MANY_BATCHES;
    }
    octo_gl_begin_call(picker);
    octo_gl_frame frame;
    const octo_status status = start_frame(picker, desc, &frame);
    if (status == OCTO_OK) {
        frame.ticket = ++picker->last_ticket;
        ((octo_gl_frame *)picker->frames.items)[picker->frames.count++] = frame;
        if (ticket) {
            *ticket = frame.ticket;
        }
    } else {
        octo_gl_free_frame(&picker->gl, &frame);
    }
    octo_gl_end_call(picker);
    return status;
}
