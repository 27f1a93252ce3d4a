/* Creating a manager, and its settings. */
#include "base/result.h"
#include "geometry/checks.h"
#include "interaction/call.h"

enum { LATEST_EDITION = 2 };

static const float default_seconds = 0.5f;
static const float double_tap_points = 30;

static const float default_thresholds[OCTO_POINTER_KIND_COUNT] = {
    [OCTO_POINTER_MOUSE] = 5, [OCTO_POINTER_TOUCH] = 10, [OCTO_POINTER_PEN] = 5, [OCTO_POINTER_RAY] = 0.03f};

static void on_object_destroyed(octo_object object, octo_object parent, void *context)
{
    (void)parent;
    octo_manager *manager = context;
    octo_pointers_request_pick(manager);
    octo_call_begin(manager);
    octo_listener_table_remove(manager, object);
    (void)octo_call_end(manager);
}

/* Infinity is allowed. */
static octo_status resolve_seconds(float *seconds)
{
    if (isnan(*seconds)) {
        return OCTO_ERROR_NOT_FINITE;
    }
    *seconds = *seconds == 0 ? default_seconds : *seconds;
    return *seconds < 0 ? OCTO_ERROR_OUT_OF_RANGE : OCTO_OK;
}

octo_status octo_manager_create(octo_scene *scene, const octo_manager_desc *desc, octo_manager **manager)
{
    if (!scene || !manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_manager_desc resolved = desc ? *desc : (octo_manager_desc){0};
    OCTO_TRY(resolve_seconds(&resolved.double_click_seconds));
    OCTO_TRY(resolve_seconds(&resolved.long_press_seconds));
    if (resolved.edition > LATEST_EDITION) {
        return OCTO_ERROR_OUT_OF_RANGE;
    }
    octo_heap heap;
    OCTO_TRY(octo_heap_init(&heap, octo_scene_allocator(scene)));
    octo_manager *made = octo_allocate(&heap, 1, sizeof *made);
    if (!made) {
        return OCTO_ERROR_OUT_OF_MEMORY;
    }
    *made = (octo_manager){
        .scene = scene,
        .heap = heap,
        .observer = {.on_object_destroyed = on_object_destroyed, .context = made},
        .desc = resolved,
    };
    for (size_t kind = 0; kind < OCTO_POINTER_KIND_COUNT; kind++) {
        made->kinds[kind].threshold = default_thresholds[kind];
        made->kinds[kind].double_click_distance = -1;
    }
    if (octo_follows_edition_2(made)) {
        made->kinds[OCTO_POINTER_TOUCH].double_click_distance = double_tap_points;
    }
    octo_list_init(&made->update_marker);
    octo_list_init(&made->awake_behaviors);
    octo_list_init(&made->picking_behaviors);
    octo_scene_observe(scene, &made->observer);
    octo_scene_hold(scene);
    *manager = made;
    return OCTO_OK;
}

octo_scene *octo_manager_scene(const octo_manager *manager)
{
    return manager ? manager->scene : NULL;
}

static octo_status check_kind_setting(const octo_manager *manager, octo_pointer_kind kind, float length)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    return (unsigned)kind < OCTO_POINTER_KIND_COUNT ? octo_check_length(length) : OCTO_ERROR_UNKNOWN_ENUM;
}

octo_status octo_manager_set_gui_has_pointer_kind(octo_manager *manager, octo_pointer_kind kind, bool has_pointer)
{
    OCTO_TRY(check_kind_setting(manager, kind, 0));
    if (octo_gui_has(manager, kind) != has_pointer) {
        manager->kinds[kind].is_for_gui = has_pointer;
        octo_pointers_request_pick(manager);
    }
    return OCTO_OK;
}

octo_status octo_manager_set_gui_has_pointer(octo_manager *manager, bool has_pointer)
{
    for (octo_pointer_kind kind = 0; (unsigned)kind < OCTO_POINTER_KIND_COUNT; kind++) {
        OCTO_TRY(octo_manager_set_gui_has_pointer_kind(manager, kind, has_pointer));
    }
    return OCTO_OK;
}

octo_status octo_manager_set_double_click_distance(octo_manager *manager, octo_pointer_kind kind, float distance)
{
    OCTO_TRY(check_kind_setting(manager, kind, distance));
    manager->kinds[kind].double_click_distance = distance;
    return OCTO_OK;
}

octo_status octo_manager_set_threshold(octo_manager *manager, octo_pointer_kind kind, float threshold)
{
    OCTO_TRY(check_kind_setting(manager, kind, threshold));
    manager->kinds[kind].threshold = threshold;
    return OCTO_OK;
}

octo_status octo_manager_set_radius(octo_manager *manager, octo_pointer_kind kind, float radius)
{
    OCTO_TRY(check_kind_setting(manager, kind, radius));
    manager->kinds[kind].radius = radius;
    octo_pointers_request_pick(manager);
    return OCTO_OK;
}

octo_status octo_manager_set_drag_source(octo_manager *manager, octo_object object, uint32_t buttons)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    if (buttons > OCTO_ALL_BUTTONS) {
        return OCTO_ERROR_UNKNOWN_ENUM;
    }
    octo_object_listeners *entry = NULL;
    OCTO_TRY(octo_listener_table_ensure(manager, object, &entry));
    entry->drag_buttons = buttons;
    return OCTO_OK;
}

octo_status octo_manager_set_blocker(octo_manager *manager, octo_object object, bool blocks)
{
    if (!manager) {
        return OCTO_ERROR_NULL_ARGUMENT;
    }
    octo_object_listeners *entry = NULL;
    OCTO_TRY(octo_listener_table_ensure(manager, object, &entry));
    entry->is_blocker = blocks;
    manager->has_blockers |= blocks;
    octo_pointers_request_pick(manager);
    return OCTO_OK;
}
