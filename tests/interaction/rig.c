#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rig_log_only(rig *r, uint32_t types)
{
    octo_event_log_destroy(r->log);
    assert_ok(octo_event_log_create(r->manager, &(octo_event_log_desc){.only = types}, &r->log));
}

void rig_replace_manager(rig *r, const octo_manager_desc *desc)
{
    octo_manager_destroy(r->manager);
    assert_ok(octo_manager_create(r->scene, desc, &r->manager));
    r->mouse = (octo_driver){.manager = r->manager};
    r->finger = (octo_driver){.manager = r->manager, .kind = OCTO_POINTER_TOUCH, .pointer = 1};
    rig_move_camera(r, 0);
    rig_log_only(r, ALL_TYPES & ~(CROSSINGS | MOTIONS));
}

int rig_setup(void **state)
{
    rig *r = calloc(1, sizeof *r);
    if (!r) {
        return -1;
    }
    *state = r;
    const octo_allocator allocator = counting_allocator(&r->memory);
    assert_ok(octo_scene_create(&(octo_scene_desc){.allocator = &allocator}, &r->scene));
    r->a = stage_cube(r->scene, "A", 0, 0, 0);
    r->b = stage_cube(r->scene, "B", 2, 0, 0);
    rig_replace_manager(r, NULL);
    return 0;
}

int rig_teardown(void **state)
{
    rig *r = *state;
    octo_event_log_destroy(r->log);
    octo_manager_destroy(r->manager);
    octo_scene_destroy(r->scene);
    const size_t leaked = r->memory.live_bytes;
    free(r);
    assert_int_equal(leaked, 0);
    return 0;
}

void rig_forget(rig *r)
{
    (void)octo_event_log_take(r->log);
}

void rig_move_camera(rig *r, float x)
{
    octo_camera camera = stage_orthographic();
    assert_ok(octo_camera_look_at(&camera, VEC3(x, 0, 10), VEC3(x, 0, 0), VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_camera(r->manager, &camera));
}

void rig_use_perspective(rig *r, const float eye[3], const float target[3])
{
    octo_camera camera = stage_perspective();
    assert_ok(octo_camera_look_at(&camera, eye, target, VEC3(0, 1, 0)));
    assert_ok(octo_manager_set_camera(r->manager, &camera));
}

void rig_on(rig *r, octo_object object, uint32_t types, octo_callback callback, void *user)
{
    for (unsigned type = 0; type <= OCTO_EVENT_PINCH_END; type++) {
        if ((types >> type & 1u) != 0) {
            assert_ok(octo_manager_on(r->manager, object, (octo_event_type)type, callback, user));
        }
    }
}

octo_object rig_group(rig *r, const char *name, octo_object first, octo_object second)
{
    octo_object group = OCTO_NONE;
    assert_ok(octo_object_create(r->scene, &(octo_object_desc){.name = name}, &group));
    const octo_object members[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i] != OCTO_NONE) {
            assert_ok(octo_object_set_parent(r->scene, members[i], group));
        }
    }
    return group;
}

octo_object rig_ring(rig *r, const char *name)
{
    octo_mesh *mesh = NULL;
    assert_ok(octo_mesh_create_torus(&(octo_torus_desc){.radius = 1, .tube_radius = 0.1f}, &mesh));
    const octo_object ring = stage_object(r->scene, name, mesh, VEC3(0, 0, 0));
    assert_ok(octo_object_set_rotation(r->scene, ring, (float[]){1, 0, 0, 1}));
    return ring;
}

octo_pointer_info rig_mouse_info(const rig *r)
{
    octo_pointer_info info;
    assert_ok(octo_manager_get_pointer(r->manager, OCTO_POINTER_MOUSE, 0, &info));
    return info;
}

octo_transform rig_transform(const rig *r, octo_object object)
{
    octo_transform transform;
    assert_ok(octo_object_get_transform(r->scene, object, &transform));
    return transform;
}

void rig_feed(rig *r, octo_input input)
{
    assert_ok(octo_manager_feed(r->manager, &input, NULL));
}

void note(octo_event *event, void *record)
{
    heard *notes = record;
    notes->count++;
    notes->last = *event;
    const size_t length = strlen(notes->trail);
    (void)snprintf(notes->trail + length, sizeof notes->trail - length, "%s@%s ", octo_event_type_name(event->type),
                   event->current != OCTO_NONE ? octo_object_name(event->scene, event->current) : "scene");
}

void claim(octo_event *event, void *unused)
{
    (void)unused;
    octo_event_claim(event);
}

void stop_bubbling(octo_event *event, void *unused)
{
    (void)unused;
    octo_event_stop(event);
}

void capture_current(octo_event *event, void *unused)
{
    (void)unused;
    assert_ok(octo_event_capture(event, event->current));
}

void destroy_object(octo_event *event, void *object)
{
    (void)octo_object_destroy(event->scene, *(const octo_object *)object);
}

void hide_object(octo_event *event, void *object)
{
    assert_ok(octo_object_set_visible(event->scene, *(const octo_object *)object, false));
}

void poison_stack(octo_event *event, void *unused)
{
    (void)event;
    (void)unused;
    volatile uint32_t words[1024];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        words[i] = 0x7fa00000;
    }
}
