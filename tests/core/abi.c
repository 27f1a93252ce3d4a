/* What lets a compiled program run with a later library: the version, and the structs' reserved space. */
#include "support/picks.h"

#include <string.h>

static const uint64_t zeros[16] = {0};

#define assert_reserved_zero(value) assert_memory_equal((value).reserved, zeros, sizeof(value).reserved)

static void library_reports_the_version_of_its_headers(void **state)
{
    (void)state;
    assert_int_equal(octo_version() / 1000000, OCTO_VERSION_MAJOR);
    assert_int_equal(octo_version() / 1000 % 1000, OCTO_VERSION_MINOR);
    assert_int_equal(octo_version() % 1000, OCTO_VERSION_PATCH);
}

/* It dirties the event afterwards, since the next one may be built in the same memory. */
static void check_event(octo_event *event, void *count)
{
    assert_reserved_zero(*event);
    assert_reserved_zero(event->hit);
    memset(event->reserved, 0xff, sizeof event->reserved);
    ++*(int *)count;
}

static void filled_structs_have_their_reserved_space_zeroed(void **state)
{
    (void)state;
    octo_object_desc desc = {.is_pickable = true};
    octo_scene *scene = NULL;
    octo_manager *manager = NULL;
    octo_object cube = OCTO_NONE;
    assert_ok(octo_mesh_create_box(NULL, &desc.mesh));
    assert_ok(octo_scene_create(NULL, &scene));
    assert_ok(octo_object_create(scene, &desc, &cube));
    assert_ok(octo_manager_create(scene, NULL, &manager));

    const octo_input move = {.kind = OCTO_POINTER_RAY, .ray = {.origin = {0, 0, 5}, .direction = {0, 0, -1}}};
    int event_count = 0;
    assert_ok(octo_manager_on(manager, cube, OCTO_EVENT_MOVE, check_event, &event_count));
    assert_ok(octo_manager_feed(manager, &move, NULL));
    assert_ok(octo_manager_feed(manager, &move, NULL));
    assert_int_equal(event_count, 2);

    struct {
        octo_hit hit, miss;
        octo_mesh_info mesh;
        octo_object_info object;
        octo_scene_stats stats;
        octo_pointer_info pointer;
    } filled;
    memset(&filled, 0xff, sizeof filled);
    assert_ok(octo_pick(scene, &move.ray, NULL, &filled.hit));
    assert_ok(octo_pick(scene, &move.ray, OPTIONS(.exclude = cube), &filled.miss));
    assert_ok(octo_mesh_get_info(desc.mesh, &filled.mesh));
    assert_ok(octo_object_get_info(scene, cube, &filled.object));
    assert_ok(octo_scene_get_stats(scene, &filled.stats));
    assert_ok(octo_manager_get_pointer(manager, OCTO_POINTER_RAY, 0, &filled.pointer));
    assert_reserved_zero(filled.hit);
    assert_reserved_zero(filled.miss);
    assert_reserved_zero(filled.mesh);
    assert_reserved_zero(filled.object);
    assert_reserved_zero(filled.stats);
    assert_reserved_zero(filled.pointer);

    octo_manager_destroy(manager);
    octo_scene_destroy(scene);
    octo_mesh_release(desc.mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(library_reports_the_version_of_its_headers),
        cmocka_unit_test(filled_structs_have_their_reserved_space_zeroed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
