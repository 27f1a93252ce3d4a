/* A manager on the orthographic stage, with a driver, a log, and listeners that do simple things. */
#ifndef TESTS_INTERACTION_RIG_H
#define TESTS_INTERACTION_RIG_H

#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/stage.h"

#define TYPE(name) (1u << OCTO_EVENT_##name)
#define BUTTON(name) (1u << OCTO_BUTTON_##name)

enum {
    ALL_TYPES = (2u << OCTO_EVENT_PINCH_END) - 1,
    CAPTURES = TYPE(GOT_CAPTURE) | TYPE(LOST_CAPTURE),
    PINCHES = TYPE(PINCH_START) | TYPE(PINCH) | TYPE(PINCH_END),
    CROSSINGS = TYPE(OVER) | TYPE(OUT),
    MOTIONS = TYPE(MOVE) | TYPE(DRAG) | TYPE(DRAG_OVER) | TYPE(PINCH),
};

typedef struct rig {
    allocation_counts memory;
    octo_scene *scene;
    octo_manager *manager;
    octo_event_log *log; /* of all but crossings and motions, to begin with */
    octo_driver mouse;
    octo_driver finger; /* 1 */
    octo_object a;      /* a cube at the origin: pixels 350 to 450 */
    octo_object b;      /* the same at x = 2: pixels 550 to 650 */
} rig;

/* The teardown checks that nothing leaked. */
int rig_setup(void **state);
int rig_teardown(void **state);
#define rig_test(function) cmocka_unit_test_setup_teardown(function, rig_setup, rig_teardown)

void rig_replace_manager(rig *r, const octo_manager_desc *desc);
void rig_log_only(rig *r, uint32_t types);
void rig_forget(rig *r);
void rig_move_camera(rig *r, float x);
void rig_use_perspective(rig *r, const float eye[3], const float target[3]);
void rig_on(rig *r, octo_object object, uint32_t types, octo_callback callback, void *user);

/* A group that is not pickable, around up to two objects. */
octo_object rig_group(rig *r, const char *name, octo_object first, octo_object second);

/* A ring that faces the camera at the origin, from 0.9 to 1.1 away from its middle. */
octo_object rig_ring(rig *r, const char *name);

octo_pointer_info rig_mouse_info(const rig *r);
octo_transform rig_transform(const rig *r, octo_object object);
void rig_feed(rig *r, octo_input input);

#define assert_log(r, expected) assert_string_equal(octo_event_log_take((r)->log), expected)
#define assert_position(r, object, x, y, z) assert_vec3_near(rig_transform(r, object).position, VEC3(x, y, z), 1e-4)

/* What a listener has heard. */
typedef struct heard {
    int count;
    octo_event last;
    char trail[512]; /* "click@A " for each event, naming the object whose listener it was */
} heard;

void note(octo_event *event, void *record);
void claim(octo_event *event, void *unused);
void stop_bubbling(octo_event *event, void *unused);
void capture_current(octo_event *event, void *unused);
void destroy_object(octo_event *event, void *object);
void hide_object(octo_event *event, void *object);

/* As a watcher, it leaves signalling NaNs on the stack, which the behaviors' structs then have in their padding. */
void poison_stack(octo_event *event, void *unused);

#endif
