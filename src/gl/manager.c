/*
 * The manager's picker callback. It returns a pointer's latest hit at once, and keeps at most one batch in flight for
 * each pick. Whenever a new pick could give another hit, the manager is told to pick again.
 */
#include "gl/picker.h"

#include <octopick/picker.h>
#include <octopick/pointer.h>

#include <math.h>

static octo_gl_pointer_pick *find_pointer_pick(octo_gl_picker *picker, const octo_pick_request *request)
{
    octo_gl_pointer_pick *picks = picker->pointer_picks.items;
    for (size_t i = 0; i < picker->pointer_picks.count; i++) {
        if (picks[i].kind == request->kind && picks[i].pointer == request->pointer && picks[i].view == request->view &&
            picks[i].exclude == request->options->exclude) {
            return &picks[i];
        }
    }
    octo_gl_pointer_pick *added = OCTO_ARRAY_PUSH(&picker->heap, &picker->pointer_picks);
    if (added) {
        *added = (octo_gl_pointer_pick){.kind = request->kind,
                                        .pointer = request->pointer,
                                        .view = request->view,
                                        .exclude = request->options->exclude,
                                        .hit = octo_miss(),
                                        .is_hit_stale = request->options->exclude != OCTO_NONE};
    }
    return added;
}

static octo_pointer_info pointer_of(const octo_gl_picker *picker, const octo_gl_pointer_pick *entry)
{
    octo_pointer_info info = {0};
    (void)octo_manager_get_pointer(picker->manager, entry->kind, entry->pointer, &info);
    return info;
}

static void cancel_batch(octo_gl_picker *picker, octo_gl_pointer_pick *entry)
{
    if (entry->ticket != 0) {
        (void)octo_gl_picker_cancel(picker, entry->ticket);
    }
    entry->ticket = 0;
    entry->is_outdated = false;
}

static octo_status collect(octo_gl_picker *picker, octo_gl_pointer_pick *entry)
{
    bool is_ready = false;
    const octo_status status = octo_gl_picker_poll(picker, entry->ticket, &entry->hit, 1, NULL, &is_ready);
    entry->ticket = 0;
    entry->is_outdated = false;
    return status;
}

static octo_status pick_on_gpu(octo_gl_picker *picker, const octo_pick_request *request, const float pixel[2],
                               octo_hit *hit)
{
    octo_gl_pointer_pick *entry = find_pointer_pick(picker, request);
    if (!entry) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const bool must_wait = request->is_decisive || entry->is_hit_stale;
    if (must_wait) {
        cancel_batch(picker, entry);
    }
    entry->is_recent = true;
    entry->is_outdated = entry->ticket != 0;
    if (entry->ticket == 0) {
        octo_pick_options options = *request->options;
        options.radius = fminf(options.radius, OCTO_GL_MAX_RADIUS);
        const octo_gl_batch_desc desc = {.camera = request->camera, .pixels = pixel, .count = 1, .options = &options};
        OCTO_TRY(octo_gl_picker_submit(picker, &desc, &entry->ticket));
    }
    if (must_wait) {
        OCTO_TRY(octo_gl_picker_wait(picker, entry->ticket));
        OCTO_TRY(collect(picker, entry));
    }
    /* A dragged object moves after this pick, so the hit is wrong for the hover that follows its release. */
    entry->is_hit_stale = request->is_decisive && pointer_of(picker, entry).dragged != OCTO_NONE;
    *hit = entry->hit;
    return OCTO_OK;
}

static octo_status pick_pixel(octo_gl_picker *picker, const octo_pick_request *request, octo_hit *hit)
{
    if (!request->camera) {
        return octo_default_picker(request, hit, NULL); /* A ray pointer has no pixel. */
    }
    float pixel[2] = {request->x, request->y};
    const octo_display *display = request->display;
    if (display && octo_distortion_undistort(display->distortion, request->x - display->area.x,
                                             request->y - display->area.y, pixel) != OCTO_OK) {
        return OCTO_OK;
    }
    return pick_on_gpu(picker, request, pixel, hit);
}

static octo_status pick(const octo_pick_request *request, octo_hit *hit, void *user)
{
    octo_gl_picker *picker = user;
    OCTO_TRY(octo_gl_check_picker(picker));
    octo_gl_hold(picker);
    const octo_status status = pick_pixel(picker, request, hit);
    octo_gl_release(picker);
    return status;
}

/* A hit is dropped when its pointer leaves the view, or it would be reported when the pointer returns. */
static void remove_stale_picks(octo_gl_picker *picker)
{
    octo_gl_pointer_pick *picks = picker->pointer_picks.items;
    for (size_t i = picker->pointer_picks.count; i > 0; i--) {
        octo_gl_pointer_pick *entry = &picks[i - 1];
        const octo_pointer_info info = pointer_of(picker, entry);
        const bool is_wanted = entry->exclude == OCTO_NONE || info.buttons != 0 || entry->is_recent;
        entry->is_recent = false;
        if (!info.is_active || info.view != entry->view || !is_wanted) {
            cancel_batch(picker, entry);
            *entry = picks[--picker->pointer_picks.count];
        }
    }
}

static bool is_same_hit(const octo_hit *a, const octo_hit *b)
{
    return a->object == b->object && a->triangle == b->triangle && a->point[0] == b->point[0] &&
           a->point[1] == b->point[1] && a->point[2] == b->point[2];
}

/* The hits are collected together, so that two pointers cannot keep outdating each other's picks. */
octo_status octo_gl_collect_pointer_picks(octo_gl_picker *picker)
{
    remove_stale_picks(picker);
    octo_gl_pointer_pick *picks = picker->pointer_picks.items;
    for (size_t i = 0; i < picker->pointer_picks.count; i++) {
        if (!octo_gl_is_ready(picker, picks[i].ticket)) {
            return OCTO_OK;
        }
    }
    /* A shader can move what a drawer draws with no change to the scene. */
    bool may_differ = picker->drawers.count > 0 && picker->pointer_picks.count > 0;
    octo_status status = OCTO_OK;
    for (size_t i = 0; i < picker->pointer_picks.count; i++) {
        const octo_gl_pointer_pick before = picks[i];
        const octo_status collected = before.ticket != 0 ? collect(picker, &picks[i]) : OCTO_OK;
        status = status == OCTO_OK ? collected : status;
        may_differ |= before.is_outdated || !is_same_hit(&before.hit, &picks[i].hit);
    }
    if (may_differ) {
        (void)octo_manager_pick_again(picker->manager);
    }
    return status;
}

octo_status octo_gl_picker_set_manager(octo_gl_picker *picker, octo_manager *manager)
{
    OCTO_TRY(octo_gl_check_picker(picker));
    if (manager && octo_manager_scene(manager) != picker->scene) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    octo_gl_leave_manager(picker);
    for (size_t i = 0; i < picker->pointer_picks.count; i++) {
        cancel_batch(picker, &picker->pointer_picks.items[i]);
    }
    picker->pointer_picks.count = 0;
    picker->manager = manager;
    return manager ? octo_manager_set_picker(manager, pick, picker) : OCTO_OK;
}
