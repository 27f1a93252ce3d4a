#include "interaction/picking.h"

#include "query/pick.h"

#include <octopick/pick.h>

#include <float.h>
#include <string.h>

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
    return octo_pick(request->scene, &request->ray, request->options, hit);
}

static octo_pick_options options_for(const octo_manager *manager, const octo_aim *aim)
{
    octo_pick_options options = manager->options;
    options.radius = octo_minf(manager->kinds[aim->kind].radius * aim->pixels_per_point, FLT_MAX);
    return options;
}

static octo_status ask(const octo_manager *manager, octo_picker picker, const octo_aim *aim,
                       const octo_pick_options *options, octo_hit *hit)
{
    *hit = octo_miss();
    if (!aim->can_pick || (options->root != OCTO_NONE && !octo_lives(manager, options->root))) {
        return OCTO_OK;
    }
    const octo_stored_view *stored = octo_view_find(manager, aim->view);
    const octo_pick_request request = {
        .scene = manager->scene,
        .kind = aim->kind,
        .pointer = aim->pointer,
        .view = aim->view,
        .camera = stored ? &stored->view.camera : NULL,
        .display = stored ? stored->view.display : NULL,
        .x = aim->x,
        .y = aim->y,
        .ray = aim->ray,
        .options = options,
        .is_decisive = aim->is_decisive,
    };
    const octo_status status = (picker ? picker : octo_default_picker)(&request, hit, manager->picker_user);
    if (status != OCTO_OK || hit->outcome == OCTO_MISS || !octo_lives(manager, hit->object)) {
        *hit = octo_miss();
    }
    return status;
}

octo_status octo_aim_pick(const octo_manager *manager, const octo_aim *aim, octo_object exclude, octo_hit *hit)
{
    octo_pick_options options = options_for(manager, aim);
    options.exclude = exclude;
    return ask(manager, manager->picker, aim, &options, hit);
}

octo_status octo_aim_pick_in_sight(const octo_manager *manager, octo_aim *aim, const octo_screen_query *sight)
{
    if (manager->picker || !aim->can_pick || aim->kind == OCTO_POINTER_RAY || manager->options.root != OCTO_NONE) {
        return octo_aim_pick(manager, aim, OCTO_NONE, &aim->hit);
    }
    if (!manager->has_options && manager->kinds[aim->kind].radius == 0) {
        return octo_pick_on_screen(manager->scene, sight, NULL, &aim->hit);
    }
    const octo_pick_options options = options_for(manager, aim);
    return octo_pick_on_screen(manager->scene, sight, &options, &aim->hit);
}

octo_status octo_aim_pick_within(const octo_manager *manager, const octo_aim *aim, octo_object root, bool at_rest,
                                 octo_hit *hit)
{
    octo_pick_options options = options_for(manager, aim);
    options.root = root;
    options.root_only = false;
    options.at_rest = at_rest;
    const octo_status status = ask(manager, NULL, aim, &options, hit);
    const octo_object scope = manager->options.root;
    const bool is_in_scope =
        manager->options.root_only ? hit->object == scope : octo_object_is_within(manager->scene, hit->object, scope);
    if (scope != OCTO_NONE && !is_in_scope) {
        *hit = octo_miss();
    }
    return status;
}

octo_status octo_manager_pick_again(octo_manager *manager)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_pointers_mark_stale(manager);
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
