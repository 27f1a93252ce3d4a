#include "interaction/picking.h"

#include "query/pick/pick.h"
#include "query/proximity/closest_point.h"
#include "scene/extras.h"
#include "shape/parts.h"

#include <octopick/pick.h>

#include <float.h>
#include <string.h>

static octo_status pick_by_hand(const octo_pick_request *request, octo_hit *hit)
{
    OCTO_TRY(hit ? octo_check_length(request->touch_radius) : OCTO_ERROR_NULL_ARGUMENT);
    /* A hand has no pixels, and one that sinks into a surface still touches it. */
    octo_pick_options options = request->options ? *request->options : (octo_pick_options){0};
    options.tolerance = options.radius = 0;
    options.faces = OCTO_FACES_BOTH;
    const float *hand = request->ray.origin;
    OCTO_TRY(octo_find_touched(request->scene, hand, request->touch_radius, false, &options, hit));
    if (hit->outcome == OCTO_MISS) {
        OCTO_TRY(octo_pick(request->scene, &request->ray, request->options, hit));
    }
    return hit->outcome == OCTO_MISS ? octo_find_touched(request->scene, hand, 0, true, &options, hit) : OCTO_OK;
}

octo_status octo_default_picker(const octo_pick_request *request, octo_hit *hit, void *user)
{
    (void)user;
    if (!request) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (request->display) {
        return octo_pick_display(request->scene, request->display, request->x, request->y, request->options, hit);
    }
    if (request->camera) {
        return octo_pick_screen(request->scene, request->camera, request->x, request->y, request->options, hit);
    }
    return request->touch_radius != 0 ? pick_by_hand(request, hit)
                                      : octo_pick(request->scene, &request->ray, request->options, hit);
}

static octo_pick_options options_for(const octo_manager *manager, const octo_pointer_pick *pick)
{
    octo_pick_options options = manager->options;
    options.radius = (float)octo_min((double)manager->kinds[pick->kind].radius * pick->pixels_per_point, FLT_MAX);
    return options;
}

static void ask_behaviors(const octo_manager *manager, const octo_pick_request *request, octo_hit *hit)
{
    const octo_list_node *head = &manager->picking_behaviors;
    for (const octo_list_node *node = head->next; node != head; node = node->next) {
        const octo_attachment *attached = (const void *)((const char *)node - offsetof(octo_attachment, picking));
        if (octo_object_is_alive(manager, attached->behavior.object)) {
            attached->type->on_pick(&attached->behavior, request, hit);
        }
    }
}

static octo_status run_picker(const octo_manager *manager, octo_picker picker, const octo_pointer_pick *pick,
                              const octo_pick_options *options, octo_hit *hit)
{
    *hit = octo_miss();
    if (!pick->can_pick || (options->root != OCTO_NONE && !octo_object_is_alive(manager, options->root))) {
        return OCTO_OK;
    }
    const octo_stored_view *stored = octo_view_find(manager, pick->view);
    const octo_pick_request request = {
        .scene = manager->scene,
        .kind = pick->kind,
        .pointer = pick->pointer,
        .view = pick->view,
        .camera = stored ? &stored->view.camera : NULL,
        .display = stored ? stored->view.display : NULL,
        .x = pick->x,
        .y = pick->y,
        .ray = pick->ray,
        .options = options,
        .is_decisive = pick->is_decisive,
        .touch_radius = pick->touch_radius,
    };
    const octo_status status = (picker ? picker : octo_default_picker)(&request, hit, manager->picker_user);
    /* A pick of one subtree, or behind an object, is about the scene alone. */
    if (options->exclude == OCTO_NONE && options->root == manager->options.root && !options->at_rest) {
        ask_behaviors(manager, &request, hit);
    }
    if (status != OCTO_OK || hit->outcome == OCTO_MISS || !octo_object_is_alive(manager, hit->object)) {
        *hit = octo_miss();
    } else if (picker && hit->part >= octo_part_count(octo_data_at(manager->scene, octo_slot_of(hit->object))->mesh)) {
        /* A picker that knows nothing of parts may have left it zero. */
        hit->part = OCTO_NO_INDEX;
    }
    return status;
}

octo_status octo_pick_at_pointer(const octo_manager *manager, const octo_pointer_pick *pick, octo_object exclude,
                                 octo_hit *hit)
{
    octo_pick_options options = options_for(manager, pick);
    options.exclude = exclude;
    return run_picker(manager, manager->picker, pick, &options, hit);
}

static bool is_skipped(const octo_manager *manager, octo_object object)
{
    while (object != OCTO_NONE && !octo_map_find(manager->skipped, object)) {
        object = octo_object_parent(manager->scene, object);
    }
    return object != OCTO_NONE;
}

static bool filter_object(octo_object object, void *user)
{
    const octo_manager *manager = user;
    const octo_pick_options *own = &manager->options;
    return !is_skipped(manager, object) && (!own->object_filter || own->object_filter(object, own->filter_user));
}

/* The two filters share their user pointer, so this one has to be wrapped too. */
static bool filter_hit(const octo_hit *hit, void *user)
{
    const octo_pick_options *own = &((const octo_manager *)user)->options;
    return !own->hit_filter || own->hit_filter(hit, own->filter_user);
}

octo_status octo_pick_behind_drag(octo_manager *manager, const octo_pointer_pick *pick, octo_object exclude,
                                  const octo_map *moved, octo_hit *hit)
{
    if (moved->count == 0) {
        return octo_pick_at_pointer(manager, pick, exclude, hit);
    }
    manager->skipped = moved;
    octo_pick_options options = options_for(manager, pick);
    options.exclude = exclude;
    options.object_filter = filter_object;
    options.hit_filter = options.hit_filter ? filter_hit : NULL;
    options.filter_user = manager;
    const octo_status status = run_picker(manager, manager->picker, pick, &options, hit);
    /* A replaced picker may ignore filters, or give an answer from before the object moved. */
    if (is_skipped(manager, hit->object)) {
        *hit = octo_miss();
    }
    return status;
}

octo_status octo_pick_at_pointer_on_screen(const octo_manager *manager, octo_pointer_pick *pick,
                                           const octo_screen_query *query)
{
    if (manager->picker || !pick->can_pick || pick->kind == OCTO_POINTER_RAY || manager->options.root != OCTO_NONE ||
        octo_has_picking_behaviors(manager)) {
        return octo_pick_at_pointer(manager, pick, OCTO_NONE, &pick->hit);
    }
    if (!manager->has_options && manager->kinds[pick->kind].radius == 0) {
        return octo_pick_on_screen(manager->scene, query, NULL, &pick->hit);
    }
    const octo_pick_options options = options_for(manager, pick);
    return octo_pick_on_screen(manager->scene, query, &options, &pick->hit);
}

octo_status octo_pick_subtree_at_pointer(const octo_manager *manager, const octo_pointer_pick *pick, octo_object root,
                                         bool at_rest, octo_hit *hit)
{
    octo_pick_options options = options_for(manager, pick);
    options.root = root;
    options.root_only = false;
    options.at_rest = at_rest;
    const octo_status status = run_picker(manager, NULL, pick, &options, hit);
    const octo_object options_root = manager->options.root;
    const bool is_allowed = manager->options.root_only
                                ? hit->object == options_root
                                : octo_object_is_within(manager->scene, hit->object, options_root);
    if (options_root != OCTO_NONE && !is_allowed) {
        *hit = octo_miss();
    }
    return status;
}

bool octo_is_hit_hidden(const octo_manager *manager, const octo_pointer_pick *pick, const octo_hit *hit,
                        octo_object exclude)
{
    const octo_object_data *data = octo_living_data(manager->scene, hit->object);
    const octo_stored_view *stored = octo_view_find(manager, pick->view);
    octo_pick_options options = manager->options;
    options.exclude = exclude;
    /* The slack keeps a surface that the point lies on from hiding it. */
    options.max_distance = octo_maxf(hit->distance * (1 - 0x1p-12f) - octo_extras_of(data)->depth_bias, FLT_MIN);
    octo_hit cover = octo_miss();
    float pixel[2];
    if (!stored) {
        octo_ray ray = pick->ray;
        octo_to_float(octo_sub(octo_to_double(hit->point), octo_to_double(ray.origin)), ray.direction);
        (void)octo_pick(manager->scene, &ray, &options, &cover);
    } else if (octo_camera_world_to_screen(&stored->view.camera, hit->point, pixel) == OCTO_OK) {
        (void)octo_pick_screen(manager->scene, &stored->view.camera, pixel[0], pixel[1], &options, &cover);
    }
    return cover.object != OCTO_NONE && cover.pixel_distance == 0 &&
           octo_living_data(manager->scene, cover.object)->settings.priority >= data->settings.priority;
}

octo_status octo_manager_pick_again(octo_manager *manager)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_pointers_request_pick(manager);
    return OCTO_OK;
}

octo_status octo_manager_set_picker(octo_manager *manager, octo_picker picker, void *user)
{
    OCTO_TRY(octo_manager_pick_again(manager));
    manager->picker = picker;
    manager->picker_user = user;
    return OCTO_OK;
}

octo_status octo_manager_set_pick_options(octo_manager *manager, const octo_pick_options *options)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_pick_options copy = options ? *options : (octo_pick_options){0};
    if (copy.radius != 0 || copy.exclude != OCTO_NONE || copy.at_rest || copy.any_hit) {
        return OCTO_ERROR_CONFLICTING_FIELDS;
    }
    OCTO_TRY(octo_check_options(manager->scene, &copy));
    if (copy.section_plane_count > 0) {
        memmove(manager->section_planes, copy.section_planes, copy.section_plane_count * sizeof(octo_plane));
    }
    copy.section_planes = manager->section_planes;
    manager->options = copy;
    manager->has_options = options != NULL;
    return octo_manager_pick_again(manager);
}
