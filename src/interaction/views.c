#include "interaction/views.h"

#include "geometry/checks.h"
#include "interaction/state.h"

const octo_stored_view *octo_view_find(const octo_manager *manager, uint32_t number)
{
    return number < OCTO_MAX_VIEWS ? manager->views.items[number] : NULL;
}

uint32_t octo_view_at(const octo_manager *manager, const octo_input *input)
{
    if (input->kind == OCTO_POINTER_RAY) {
        return OCTO_NO_INDEX;
    }
    for (uint32_t number = manager->views.end; number-- > 0;) {
        const octo_stored_view *stored = manager->views.items[number];
        if (stored && stored->view.window == input->window && octo_rect_contains(&stored->area, input->x, input->y)) {
            return number;
        }
    }
    return OCTO_NO_INDEX;
}

/* Gives a ray for a pixel where nothing can be picked, so that a drag can go on outside the image. */
static bool extrapolate_ray(const octo_stored_view *stored, octo_pointer_pick *pick)
{
    const octo_rect *area = &stored->area;
    const octo_distortion *distortion = &stored->distortion;
    if (!stored->view.display) {
        return octo_camera_ray(&stored->view.camera, pick->x, pick->y, &pick->ray) == OCTO_OK;
    }
    return distortion->width == area->width && distortion->height == area->height &&
           octo_distortion_ray(distortion, pick->x - area->x, pick->y - area->y, &pick->ray) == OCTO_OK;
}

static octo_status init_screen_query(const octo_view *view, float x, float y, octo_screen_query *query)
{
    return view->display ? octo_screen_query_from_display(query, view->display, x, y)
                         : octo_screen_query_from_camera(query, &view->camera, x, y);
}

static bool compute_ray(const octo_stored_view *stored, octo_pointer_pick *pick, octo_screen_query *query)
{
    pick->can_pick = init_screen_query(&stored->view, pick->x, pick->y, query) == OCTO_OK && query->is_on_screen;
    if (!pick->can_pick) {
        return extrapolate_ray(stored, pick);
    }
    pick->ray = query->ray;
    return true;
}

void octo_pointer_pick_init(const octo_manager *manager, const octo_input *input, uint32_t number,
                            octo_pointer_pick *pick, octo_screen_query *query)
{
    pick->kind = input->kind;
    pick->pointer = input->pointer;
    pick->x = input->x;
    pick->y = input->y;
    pick->view = number;
    pick->pixels_per_point = 1;
    pick->is_decisive = false;
    pick->touch_radius = input->kind == OCTO_POINTER_RAY ? input->touch_radius : 0;
    memset(pick->orientation, 0, sizeof pick->orientation);
    if (input->kind == OCTO_POINTER_RAY) {
        pick->ray = input->ray;
        memcpy(pick->orientation, input->orientation, sizeof pick->orientation);
        pick->anchor = octo_to_double(input->ray.origin);
        pick->can_pick = true;
        return;
    }
    const octo_stored_view *stored = octo_view_find(manager, number);
    if (!stored || !compute_ray(stored, pick, query)) {
        pick->ray = (octo_ray){0};
        pick->can_pick = false;
    } else {
        pick->pixels_per_point = octo_pixels_per_point(&stored->view.camera);
    }
    pick->anchor = pick->can_pick ? query->exact.origin : octo_to_double(pick->ray.origin);
}

/* NaN equals NaN here, so that a broken camera does not count as a new one in every frame. */
static bool same_floats(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i] && !(isnan(a[i]) && isnan(b[i]))) {
            return false;
        }
    }
    return true;
}

static bool same_rect(const octo_rect *a, const octo_rect *b)
{
    return same_floats((float[]){a->x, a->y, a->width, a->height}, (float[]){b->x, b->y, b->width, b->height}, 4);
}

static bool same_camera(const octo_camera *a, const octo_camera *b)
{
    return same_floats(a->view, b->view, 16) && same_floats(a->projection, b->projection, 16) &&
           same_rect(&a->viewport, &b->viewport) && a->depth_range == b->depth_range &&
           a->clip_y_down == b->clip_y_down && same_floats(&a->pixels_per_point, &b->pixels_per_point, 1);
}

static bool same_distortion(const octo_distortion *a, const octo_distortion *b)
{
    return same_floats((float[]){a->width, a->height, a->strength, a->zoom},
                       (float[]){b->width, b->height, b->strength, b->zoom}, 4);
}

static bool same_view(const octo_stored_view *a, const octo_stored_view *b)
{
    return a->view.window == b->view.window && a->view.display == b->view.display && same_rect(&a->area, &b->area) &&
           same_camera(&a->view.camera, &b->view.camera) && same_distortion(&a->distortion, &b->distortion);
}

/* A copy of a view whose pointers point into `storage`. */
static octo_stored_view copy_for(const octo_stored_view *storage, const octo_view *view)
{
    octo_stored_view copy = {.view = *view, .area = view->camera.viewport};
    if (view->display) {
        if (view->display->distortion) {
            copy.distortion = *view->display->distortion;
            copy.display.distortion = &storage->distortion;
        }
        copy.area = copy.display.area = view->display->area;
        copy.view.camera = copy.distortion.camera;
        copy.view.display = &storage->display;
    }
    return copy;
}

/* Refuses the views that a pick would refuse, except for a camera that gives no ray. */
static octo_status check_view(const octo_view *view)
{
    octo_screen_query query;
    const octo_status status = init_screen_query(view, 0, 0, &query);
    if (status != OCTO_OK && status != OCTO_ERROR_NO_RAY) {
        return status;
    }
    const octo_camera *camera = &view->camera;
    if (view->display) {
        camera = view->display->distortion ? &view->display->distortion->camera : NULL;
    }
    /* A minimised window may give 0 / 0 as its pixels per point. */
    return camera && octo_rect_has_area(&camera->viewport) ? octo_check_length(camera->pixels_per_point) : OCTO_OK;
}

octo_status octo_manager_set_view(octo_manager *manager, uint32_t number, const octo_view *view)
{
    if (!manager || !view) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (number >= OCTO_MAX_VIEWS) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    OCTO_TRY(check_view(view));
    octo_view_table *table = &manager->views;
    octo_stored_view *stored = table->items[number];
    const bool is_new = !stored;
    if (is_new) {
        stored = number == 0 ? &table->first : octo_allocate(&manager->heap, 1, sizeof *stored);
    }
    if (!stored) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    const octo_stored_view copy = copy_for(stored, view);
    if (is_new || !same_view(stored, &copy)) {
        *stored = copy;
        table->items[number] = stored;
        table->end = number < table->end ? table->end : number + 1;
        octo_pointers_request_pick(manager);
    }
    return OCTO_OK;
}

octo_status octo_manager_set_camera(octo_manager *manager, const octo_camera *camera)
{
    if (!manager || !camera) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_stored_view *old = octo_view_find(manager, 0);
    return octo_manager_set_view(manager, 0, &(octo_view){.camera = *camera, .window = old ? old->view.window : 0});
}

octo_status octo_manager_remove_view(octo_manager *manager, uint32_t number)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (!octo_view_find(manager, number)) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    if (number != 0) {
        octo_free(&manager->heap, manager->views.items[number], 1, sizeof(octo_stored_view));
    }
    manager->views.items[number] = NULL;
    octo_pointers_request_pick(manager);
    return OCTO_OK;
}

octo_status octo_manager_get_view(const octo_manager *manager, uint32_t number, octo_view *view)
{
    if (!manager || !view) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    const octo_stored_view *stored = octo_view_find(manager, number);
    if (!stored) {
        return OCTO_ERROR_UNKNOWN_VIEW;
    }
    *view = stored->view;
    return OCTO_OK;
}

void octo_views_free(octo_manager *manager)
{
    for (uint32_t number = 1; number < manager->views.end; number++) {
        octo_free(&manager->heap, manager->views.items[number], 1, sizeof(octo_stored_view));
    }
}
